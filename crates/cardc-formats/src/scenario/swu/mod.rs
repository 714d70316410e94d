//! The lines of Unlimited's scenarios.
//!
//! ```text
//! given|expect phase: setup|action|regroup
//! given|expect initiative|active player: PLAYER
//! given|expect PLAYER leader|base: CARD
//! given|expect PLAYER ground|space|hand|deck|discard|resources: CARD|N, ...
//! given|expect PLAYER ready resources: N
//! given|expect CARD damage: N
//! given|expect CARD exhausted: yes|no
//! given|expect CARD upgrades|captives: CARD, ...
//! given|expect CARD owner: PLAYER
//! expect CARD power|hp: N
//! expect CARD keywords: KEYWORD [N], ...
//! expect CARD controller: PLAYER
//! expect CARD zone: ZONE
//! expect winner: PLAYER|draw|none
//! until: action ends|regroup phase|next round
//! PLAYER MOVE
//! PLAYER cannot MOVE
//! ```
//!
//! The moves and their forms are the table `FORMS` in `moves.rs`. A `CARD` may also be a [`Fixture`].

mod facts;
mod moves;
mod names;
mod syntax;
mod terms;
#[cfg(test)]
mod tests;

use cardc_source::Excerpt;

use super::values::{Parsed, unknown_opener};
use super::{CardName, Part, Syntax};
use crate::phrase::Phrase;
use crate::spelling::{plain, quoted};
pub use syntax::*;

impl Syntax for Statement {
    const OPENERS: &'static [&'static str] = &["given", "expect", "until", "one", "two"];
    const NEEDS_UNTIL: bool = false;

    fn readings(line: &Excerpt) -> Parsed<Vec<Self>> {
        if let Some((_, value)) = line.split_at_first(':').filter(|(word, _)| plain(word.text()) == "until") {
            return Ok(vec![Self::Until(until(&value)?)]);
        }
        let (word, rest) = line.first_word();
        match plain(word.text()).as_str() {
            "given" => Ok(facts::given(&rest)?.into_iter().map(Self::Given).collect()),
            "expect" => Ok(facts::expected(&rest)?.into_iter().map(Self::Expect).collect()),
            "one" => moves::read(Player::One, &rest),
            "two" => moves::read(Player::Two, &rest),
            word => Err(unknown_opener(word, Self::OPENERS)),
        }
    }

    fn part(&self) -> Part {
        match self {
            Self::Given(_) => Part::Given,
            Self::Move(..) => Part::Move,
            Self::Cannot(..) => Part::Cannot,
            Self::Until(_) => Part::Until,
            Self::Expect(_) => Part::Expect,
        }
    }

    fn card_names(&self) -> Vec<&CardName> {
        let mut names = self.names();
        names.retain(|name| Fixture::from_name(&name.name).is_none());
        names
    }
}

fn until(value: &Excerpt) -> Parsed<Until> {
    Until::from_name(value.text()).ok_or_else(|| {
        format!("play cannot stop at {}; write action ends, regroup phase or next round", quoted(value.text()))
    })
}
