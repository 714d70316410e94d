use derive_visitor::{Drive, DriveMut};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Ability, Condition, Game, Selector};

/// An effect that is in force for a time: a static ability's, or a lasting one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
#[serde(bound = "", deny_unknown_fields)]
pub struct Continuous<G: Game> {
    /// "As long as". For [`Modifier::Objects`] it is tested for each object.
    pub condition: Option<Condition<G>>,
    pub modifier: Modifier<G>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
#[serde(bound = "", deny_unknown_fields)]
pub enum Modifier<G: Game> {
    Objects { objects: Selector<G>, changes: Vec<Change<G>> },
    Rule(G::Rule),
}

/// Changes apply in layers: subtypes, grants, losses, set stats, added stats.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
#[serde(bound = "")]
pub enum Change<G: Game> {
    /// Each grant is a separate ability. The number of a granted keyword is read as the grantor's amounts are.
    Grant(Ability<G>),
    Lose(Loss<G>),
    Game(G::Change),
    /// In a keyword's definition, the abilities that the card prints.
    Parameter,
}

/// Abilities that an object does not have, whether printed or granted.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
#[serde(bound = "")]
pub enum Loss<G: Game> {
    /// The keyword, and each ability that consists of a cost and the keyword.
    Keyword(String),
    /// Each ability that is equal to this one.
    Ability(Box<Ability<G>>),
    /// All abilities but these keywords. What the same modifier grants is kept too.
    AllBut(Vec<String>),
}

/// An effect on an object also ends when the object leaves play.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
#[serde(bound = "")]
pub enum Duration<G: Game> {
    /// Until the moment next comes. It ends after the triggers and the chance of that moment.
    Until(G::Moment),
    /// Until the condition is first false.
    While(Condition<G>),
    Forever,
}
