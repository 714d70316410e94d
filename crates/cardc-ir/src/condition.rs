use derive_visitor::{Drive, DriveMut};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Amount, Comparison, Game, Reference, Selector};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
#[serde(bound = "", deny_unknown_fields)]
pub enum Condition<G: Game> {
    /// All of these. None is itself an `And`.
    And(Vec<Condition<G>>),
    Or(Vec<Condition<G>>),
    Not(Box<Condition<G>>),
    /// `subject` refers to at least one object, and each of them passes `test`.
    Is {
        subject: Reference<G>,
        test: Selector<G>,
    },
    Compare {
        left: Amount<G>,
        comparison: Comparison,
        right: Amount<G>,
    },
    Fact(G::Fact),
    /// In a keyword's definition, the condition that the card prints.
    Parameter,
}

impl<G: Game> Condition<G> {
    /// At least one object is selected.
    pub fn exists(selector: Selector<G>) -> Self {
        Self::at_least_one(Amount::Count(Box::new(selector)))
    }

    pub fn at_least_one(amount: Amount<G>) -> Self {
        Self::Compare { left: amount, comparison: Comparison::AtLeast, right: Amount::Number(1) }
    }

    /// All of `parts`, or `None` if there are none.
    pub fn and(parts: impl IntoIterator<Item = Self>) -> Option<Self> {
        let mut flat: Vec<Self> =
            parts.into_iter().flat_map(|part| if let Self::And(inner) = part { inner } else { vec![part] }).collect();
        if flat.len() > 1 { Some(Self::And(flat)) } else { flat.pop() }
    }

    pub fn negated(self) -> Self {
        if let Self::Not(inner) = self { *inner } else { Self::Not(Box::new(self)) }
    }
}
