use derive_visitor::{Drive, DriveMut};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Ability;

/// What a card prints outside its text boxes.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
#[serde(deny_unknown_fields)]
pub struct Face {
    /// The name without its subtitle. Card text refers to this.
    pub title: String,
    pub subtitle: Option<String>,
    pub card_type: CardType,
    /// Made by effects, and in no deck.
    pub token: bool,
    pub unique: bool,
    /// Of a unit, or of a leader's unit side.
    pub arena: Option<Arena>,
    /// Sorted. An icon that is printed twice stands twice.
    pub aspects: Vec<Aspect>,
    /// Each with capital initials, as in `Bounty Hunter`.
    pub traits: Vec<String>,
    pub cost: Option<i32>,
    /// Of a unit, or of a leader's unit side.
    pub power: Option<i32>,
    /// Of those, or of a base.
    pub hp: Option<i32>,
    /// Of an upgrade, or of a unit or leader that can become one.
    pub upgrade: Option<Bonus>,
}

/// What an upgrade adds to its unit.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, Drive, DriveMut,
)]
#[serde(deny_unknown_fields)]
pub struct Bonus {
    pub power: i32,
    pub hp: i32,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, Drive, DriveMut,
)]
pub enum CardType {
    Unit,
    Event,
    Upgrade,
    Leader,
    Base,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, Drive, DriveMut,
)]
pub enum Arena {
    Ground,
    Space,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, Drive, DriveMut,
)]
pub enum Aspect {
    Vigilance,
    Command,
    Aggression,
    Cunning,
    Villainy,
    Heroism,
}

#[derive(
    Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut,
)]
#[serde(deny_unknown_fields)]
pub struct Setting {
    /// The game's standard tokens, sorted by title. A token among the pool's cards comes before one of these.
    pub tokens: Vec<Token>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
#[serde(deny_unknown_fields)]
pub struct Token {
    pub face: Face,
    pub abilities: Vec<Ability>,
}

impl Face {
    /// One that prints nothing but its title and type.
    pub fn plain(title: &str, card_type: CardType) -> Self {
        let (subtitle, token, unique, arena, aspects, traits, [cost, power, hp], upgrade) = Default::default();
        let title = title.to_owned();
        Self { title, subtitle, card_type, token, unique, arena, aspects, traits, cost, power, hp, upgrade }
    }
}

impl CardType {
    pub const ALL: [Self; 5] = [Self::Unit, Self::Event, Self::Upgrade, Self::Leader, Self::Base];

    pub fn name(self) -> &'static str {
        match self {
            Self::Unit => "Unit",
            Self::Event => "Event",
            Self::Upgrade => "Upgrade",
            Self::Leader => "Leader",
            Self::Base => "Base",
        }
    }
}

impl Arena {
    pub const ALL: [Self; 2] = [Self::Ground, Self::Space];

    pub fn name(self) -> &'static str {
        match self {
            Self::Ground => "Ground",
            Self::Space => "Space",
        }
    }
}

impl Aspect {
    pub const ALL: [Self; 6] =
        [Self::Vigilance, Self::Command, Self::Aggression, Self::Cunning, Self::Villainy, Self::Heroism];

    pub fn name(self) -> &'static str {
        match self {
            Self::Vigilance => "Vigilance",
            Self::Command => "Command",
            Self::Aggression => "Aggression",
            Self::Cunning => "Cunning",
            Self::Villainy => "Villainy",
            Self::Heroism => "Heroism",
        }
    }
}
