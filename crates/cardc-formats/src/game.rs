//! The games whose files are read.

use cardc_source::Diagnostic;

use crate::cards::FIELDS;
use crate::{CardRecord, swu};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Game {
    /// The game of a file that names none.
    #[default]
    Swtcg,
    Swu,
}

impl Game {
    pub const ALL: [Self; 2] = [Self::Swtcg, Self::Swu];

    /// As in a `game:` line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Swtcg => "swtcg",
            Self::Swu => "swu",
        }
    }

    /// As in a sentence.
    pub fn title(self) -> &'static str {
        match self {
            Self::Swtcg => "the Star Wars TCG",
            Self::Swu => "Star Wars: Unlimited",
        }
    }

    /// The game of this [name](Self::name), in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|game| game.name().eq_ignore_ascii_case(name))
    }

    /// The fields of a `card` block, in their standard order.
    pub fn card_fields(self) -> &'static [&'static str] {
        match self {
            Self::Swtcg => &FIELDS,
            Self::Swu => &swu::FIELDS,
        }
    }

    /// Gives a record that was read the game's one spelling.
    pub(crate) fn settle(self, record: CardRecord) -> Result<CardRecord, Box<Diagnostic>> {
        match self {
            Self::Swtcg => Ok(record),
            Self::Swu => swu::settle(record),
        }
    }
}
