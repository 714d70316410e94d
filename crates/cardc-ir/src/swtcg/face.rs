use derive_visitor::{Drive, DriveMut};
use serde::{Deserialize, Serialize};

use super::Arena;

/// What a card prints outside its text box.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Drive, DriveMut)]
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, Drive, DriveMut)]
pub enum Printed {
    Number(i32),
    /// `*` or `X`. A stat is unknown until the card's text sets it; a build cost is the build counters on the card.
    Variable,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, Drive, DriveMut)]
pub enum CardType {
    Space,
    Ground,
    Character,
    Battle,
    Mission,
    Location,
    Equipment,
}

/// A seat at the table. The Dark Side goes first and wins ties.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, Drive, DriveMut)]
pub enum Side {
    Dark,
    Light,
}

/// A card's side symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, Drive, DriveMut)]
pub enum Affiliation {
    Dark,
    Light,
    Neutral,
}

/// What a pool holds beside its cards and keywords.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Drive, DriveMut)]
pub struct Setting {
    pub rules: Edition,
    /// Groups of titles that count as one name in the rules for unique cards, and only there.
    pub equivalent_names: Vec<Vec<String>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Drive, DriveMut)]
#[serde(rename_all = "lowercase")]
pub enum Edition {
    /// The Battle of Hoth rulebook.
    Hoth,
    #[default]
    Current,
}

impl Face {
    pub fn is(&self, card_type: CardType) -> bool {
        self.types.contains(&card_type)
    }

    pub fn is_unit(&self) -> bool {
        self.unit_arenas().next().is_some()
    }

    /// The arenas in which a unit can fight, in the order of the type line.
    pub fn unit_arenas(&self) -> impl Iterator<Item = Arena> + '_ {
        self.types.iter().filter_map(|card_type| card_type.arena())
    }
}

impl CardType {
    pub const ALL: [Self; 7] =
        [Self::Space, Self::Ground, Self::Character, Self::Battle, Self::Mission, Self::Location, Self::Equipment];

    pub fn arena(self) -> Option<Arena> {
        match self {
            Self::Space => Some(Arena::Space),
            Self::Ground => Some(Arena::Ground),
            Self::Character => Some(Arena::Character),
            Self::Battle | Self::Mission | Self::Location | Self::Equipment => None,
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
