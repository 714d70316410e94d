use derive_visitor::{Drive, DriveMut};
use serde::{Deserialize, Serialize};

use crate::{Ability, Amount, Effect, Game, Played};

/// A use of a keyword. The pool holds its [`KeywordDefinition`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Drive, DriveMut)]
#[serde(bound = "")]
pub struct Keyword<G: Game> {
    pub name: String,
    pub argument: Argument<G>,
}

/// What a card prints after a keyword. It is read with the slots of the ability in which it stands, not those of
/// the definition.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Drive, DriveMut)]
#[serde(bound = "")]
pub enum Argument<G: Game> {
    None,
    /// Stands for [`Amount::Parameter`]. After a cost, it is worked out once, as the ability resolves.
    Number(Amount<G>),
    /// Stands for [`Effect::Parameter`]. It is an effect or a cost, as the definition's [`Parameter`] says.
    Effect(Box<Effect<G>>),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Drive, DriveMut)]
#[serde(bound = "")]
pub struct KeywordDefinition<G: Game> {
    pub name: String,
    pub parameter: Parameter,
    pub copies: Copies,
    /// The source of `definition`, so that a later release can compile it again.
    pub text: String,
    pub definition: Definition<G>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Drive, DriveMut)]
#[serde(bound = "")]
pub enum Definition<G: Game> {
    /// The keyword stands alone, as [`AbilityKind::Keyword`](crate::AbilityKind::Keyword).
    Abilities(Vec<Ability<G>>),
    /// The keyword stands after a cost, as [`Effect::Keyword`]. The card's ability is offered only while this
    /// `only_if` holds too. `cost` is the one that the compiler assumes when a card prints none, and is not paid again.
    Action(Played<G>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, Drive, DriveMut)]
pub enum Parameter {
    None,
    Number,
    Effect,
    Cost,
}

/// How several copies of a keyword on one object combine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, Drive, DriveMut)]
pub enum Copies {
    /// They act as one copy, whose number is their sum.
    Cumulative,
    /// Each is an ability of its own.
    Layered,
    /// Further copies do nothing.
    Isolated,
}
