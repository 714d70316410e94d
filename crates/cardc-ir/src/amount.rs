use derive_visitor::{Drive, DriveMut};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Game, Selector, Slot};

/// A whole number. Arithmetic saturates, and an action takes a negative amount as 0.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
#[serde(bound = "", deny_unknown_fields)]
pub enum Amount<G: Game> {
    Number(i32),
    Slot(Slot),
    /// In a keyword's definition, the number that the card prints.
    Parameter,
    /// The amount in the event that triggered the ability: the damage, the Force gained. A delayed trigger whose own
    /// event has none keeps that of the ability that made it.
    Triggering,
    Count(Box<Selector<G>>),
    /// Summed over the objects.
    Measure {
        measure: G::Measure,
        of: Box<Selector<G>>,
    },
    /// How many such events there have been this turn, with each object as it was then. In Unlimited, this phase.
    Times(Box<G::Event>),
    Quantity(G::Quantity),
    Sum(Box<Amount<G>>, Box<Amount<G>>),
    /// A factor of -1 negates.
    Multiple(i32, Box<Amount<G>>),
    /// The greater less the smaller.
    Difference(Box<Amount<G>>, Box<Amount<G>>),
    Half(Rounding, Box<Amount<G>>),
    /// Divided by the number, and rounded down. Divided by 0, it is 0.
    Quotient(Box<Amount<G>>, i32),
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, Drive, DriveMut,
)]
pub enum Rounding {
    Up,
    Down,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, Drive, DriveMut,
)]
pub enum Comparison {
    Less,
    AtMost,
    Equal,
    AtLeast,
    Greater,
}

/// How an amount falls on several objects.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, Drive, DriveMut,
)]
pub enum Share {
    /// Each object gets the whole amount.
    Each,
    /// The ability's controller divides it among them.
    Divided,
}

/// How much of what there is.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
#[serde(bound = "")]
pub enum Extent<G: Game> {
    All,
    /// That much, or all if there is less.
    Exactly(Amount<G>),
    /// As much as the player picks, from none to that much.
    UpTo(Amount<G>),
    /// As much as the player picks.
    Any,
    AllBut(Amount<G>),
}

impl<G: Game> Amount<G> {
    /// `factor` times this amount, in the one form that the IR allows.
    pub fn times(self, factor: i32) -> Self {
        match self {
            Self::Number(n) => Self::Number(n.saturating_mul(factor)),
            Self::Multiple(inner, amount) => amount.times(inner.saturating_mul(factor)),
            _ if factor == 1 => self,
            _ => Self::Multiple(factor, Box::new(self)),
        }
    }
}

impl Comparison {
    pub fn holds(self, left: i32, right: i32) -> bool {
        match self {
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Equal => left == right,
            Self::AtLeast => left >= right,
            Self::Greater => left > right,
        }
    }
}
