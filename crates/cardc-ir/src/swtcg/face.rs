use derive_visitor::{Drive, DriveMut};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Ability, Arena};

/// What a card prints outside its text box.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
#[serde(deny_unknown_fields)]
pub struct Face {
    /// The name without version or tags. Card text refers to this.
    pub title: String,
    /// The version letter, which makes a card unique.
    pub version: Option<String>,
    pub side: Affiliation,
    /// Several only for a multi-arena unit, in the order of the type line.
    pub types: Vec<CardType>,
    /// The arenas that a Location can stand in, or whose units an Equipment fits.
    pub arenas: Vec<Arena>,
    /// The words of the subtype, one by one.
    pub subtypes: Vec<String>,
    pub cost: Option<Printed>,
    pub speed: Option<Printed>,
    pub power: Option<Printed>,
    pub health: Option<Printed>,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, Drive, DriveMut,
)]
pub enum Printed {
    Number(i32),
    /// `*` or `X`. A stat is unknown until the card's text sets it; a build cost is the build counters on the card.
    Variable,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, Drive, DriveMut,
)]
pub enum CardType {
    Space,
    Ground,
    Character,
    Battle,
    Mission,
    Location,
    Equipment,
    /// Built like Equipment. It stays in the build zone, where its text works. A player has one at most.
    Resource,
    /// In no deck. It is face up in the build zone for the whole game, and no effect moves it.
    Event,
}

/// A seat at the table. The Dark Side goes first and wins ties.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, Drive, DriveMut,
)]
pub enum Side {
    Dark,
    Light,
}

/// A card's side symbol.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, Drive, DriveMut,
)]
pub enum Affiliation {
    Dark,
    Light,
    Neutral,
    /// A third side, which mixes only with Neutral and takes either seat.
    YuuzhanVong,
}

/// What a pool holds beside its cards and keywords.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
#[serde(deny_unknown_fields)]
pub struct Setting {
    pub rules: Edition,
    /// Groups of titles that count as one name in the rules for unique cards, and only there.
    pub equivalent_names: Vec<Vec<String>>,
    /// What the sets declare, so that a later release can compile their text again.
    #[serde(default)]
    pub subtypes: Vec<String>,
    #[serde(default)]
    pub counters: Vec<String>,
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut,
)]
#[serde(rename_all = "lowercase")]
pub enum Edition {
    /// The Battle of Hoth rulebook.
    Hoth,
    #[default]
    Current,
}

/// A unit that an effect takes from the supply.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
#[serde(deny_unknown_fields)]
pub struct Subordinate {
    pub face: Face,
    pub abilities: Vec<Ability>,
}

impl Face {
    /// The subtype of a unit that has no cost and is in no deck. Out of play it goes back to the supply, which is
    /// outside the game.
    pub const SUBORDINATE: &str = "Subordinate";
    /// The subtype of a Mission that its player may complete when one of its triggers happens, if it is fully built.
    pub const TRAP: &str = "Trap";
    /// The subtype of a Mission that stays in the build zone once completed, where its text works.
    pub const CAMPAIGN: &str = "Campaign";

    pub fn is_subordinate(&self) -> bool {
        self.is_unit() && self.subtypes.iter().any(|word| word == Self::SUBORDINATE)
    }

    pub fn is_trap(&self) -> bool {
        self.is(CardType::Mission) && self.subtypes.iter().any(|word| word == Self::TRAP)
    }

    pub fn is_campaign(&self) -> bool {
        self.is(CardType::Mission) && self.subtypes.iter().any(|word| word == Self::CAMPAIGN)
    }

    /// Whether it is a Resource, an Event or a Campaign.
    pub fn works_in_build_zone(&self) -> bool {
        self.is(CardType::Resource) || self.is(CardType::Event) || self.is_campaign()
    }

    pub fn is(&self, card_type: CardType) -> bool {
        self.types.contains(&card_type)
    }

    /// Whether the title has these words in a row. "Rey" is in "Rey's Speeder", and not in "Grey Wing".
    pub fn title_has(&self, words: &str) -> bool {
        let split = |text: &str| {
            text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
        };
        let (title, wanted): (Vec<String>, Vec<String>) = (split(&self.title), split(words));
        !wanted.is_empty() && title.windows(wanted.len()).any(|run| run == wanted)
    }

    pub fn is_unit(&self) -> bool {
        self.unit_arenas().next().is_some()
    }

    /// The arenas in which a unit can fight, in the order of the type line.
    pub fn unit_arenas(&self) -> impl Iterator<Item = Arena> + '_ {
        self.types.iter().filter_map(|card_type| card_type.arena())
    }
}

impl Printed {
    pub fn number(self) -> Option<i32> {
        match self {
            Self::Number(number) => Some(number),
            Self::Variable => None,
        }
    }
}

impl Affiliation {
    pub const ALL: [Self; 4] = [Self::Light, Self::Dark, Self::Neutral, Self::YuuzhanVong];

    pub fn name(self) -> &'static str {
        match self {
            Self::Dark => "Dark",
            Self::Light => "Light",
            Self::Neutral => "Neutral",
            Self::YuuzhanVong => "Yuuzhan Vong",
        }
    }
}

impl Edition {
    pub const ALL: [Self; 2] = [Self::Hoth, Self::Current];

    /// As options and files spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Hoth => "hoth",
            Self::Current => "current",
        }
    }
}

impl CardType {
    pub const ALL: [Self; 9] = [
        Self::Space,
        Self::Ground,
        Self::Character,
        Self::Battle,
        Self::Mission,
        Self::Location,
        Self::Equipment,
        Self::Resource,
        Self::Event,
    ];

    pub fn arena(self) -> Option<Arena> {
        match self {
            Self::Space => Some(Arena::Space),
            Self::Ground => Some(Arena::Ground),
            Self::Character => Some(Arena::Character),
            Self::Battle | Self::Mission | Self::Location | Self::Equipment | Self::Resource | Self::Event => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Space => "Space",
            Self::Ground => "Ground",
            Self::Character => "Character",
            Self::Battle => "Battle",
            Self::Mission => "Mission",
            Self::Location => "Location",
            Self::Equipment => "Equipment",
            Self::Resource => "Resource",
            Self::Event => "Event",
        }
    }
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Dark, Self::Light];

    pub fn opponent(self) -> Self {
        match self {
            Self::Dark => Self::Light,
            Self::Light => Self::Dark,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Dark => "Dark",
            Self::Light => "Light",
        }
    }
}
