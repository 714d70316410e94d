use derive_visitor::{Drive, DriveMut};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Amount, Comparison, Game};

/// A set of objects, and equally a test of one object. It never involves a choice.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
#[serde(bound = "", deny_unknown_fields)]
pub enum Selector<G: Game> {
    Is(Reference<G>),
    /// All of these. They are sorted, and none is itself an `And`.
    And(Vec<Selector<G>>),
    Or(Vec<Selector<G>>),
    Not(Box<Selector<G>>),
    Has(G::Trait),
    /// A card that is not in play is controlled by its owner.
    ControlledBy(Player<G>),
    /// `amount` may mention [`Reference::Candidate`].
    Compare {
        measure: G::Measure,
        comparison: Comparison,
        amount: Box<Amount<G>>,
    },
    /// Took part in such an event this turn. The event mentions [`Reference::Candidate`].
    Past(Box<G::Event>),
    /// In a keyword's definition, the cards that the card lists.
    Parameter,
    /// Selects the same objects, and binds `slot` to them: in an action or a lasting effect to all that it finds
    /// before acting, and in a trigger's event to the one that took part. It stands only outermost in those places.
    Remember {
        selector: Box<Selector<G>>,
        slot: Slot,
    },
}

/// Objects that are already known.
///
/// A reference is to one stay in a zone. It follows the card when its own effect (or cost) moves it, and from the
/// event that triggered the ability to where that event put it; other moves lose it. An object that has left play is
/// tested and measured as it last was there, except for where it is now.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
#[serde(bound = "")]
pub enum Reference<G: Game> {
    /// The object that has the ability, printed or granted.
    This,
    /// In a granted ability, the card that grants it.
    Grantor,
    Slot(Slot),
    /// The object that the innermost [`Selector::Compare`] or [`Selector::Past`] is testing.
    Candidate,
    /// In the condition or changes of a [`Modifier::Objects`](crate::Modifier::Objects), the object being changed.
    Affected,
    Role(G::Role),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
#[serde(bound = "")]
pub enum Player<G: Game> {
    /// The controller of the ability.
    You,
    Opponent,
    /// Only in events, selectors and rules, where it matches every player.
    Anyone,
    /// The player who acted in the event that triggered the ability.
    Triggering,
    Slot(Slot),
    Seat(G::Seat),
    ControllerOf(Reference<G>),
    OwnerOf(Reference<G>),
}

/// Where a running ability keeps objects, a number, a player or another choice. Unbound, it is no objects, or 0.
/// A granted ability starts with a copy of the slots of the effect that granted it.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, Drive, DriveMut,
)]
pub struct Slot(pub u16);

impl<G: Game> Selector<G> {
    pub const THIS: Self = Self::Is(Reference::This);

    pub fn slot(slot: Slot) -> Self {
        Self::Is(Reference::Slot(slot))
    }

    /// All of `parts`, in the one form that the IR allows.
    pub fn and(parts: impl IntoIterator<Item = Self>) -> Self {
        let mut flat = Vec::new();
        parts
            .into_iter()
            .for_each(|part| if let Self::And(inner) = part { flat.extend(inner) } else { flat.push(part) });
        Self::sorted(flat, Self::And)
    }

    /// Any of `parts`, in the one form that the IR allows.
    pub fn or(parts: impl IntoIterator<Item = Self>) -> Self {
        let mut flat = Vec::new();
        parts
            .into_iter()
            .for_each(|part| if let Self::Or(inner) = part { flat.extend(inner) } else { flat.push(part) });
        Self::sorted(flat, Self::Or)
    }

    pub fn negated(self) -> Self {
        if let Self::Not(inner) = self { *inner } else { Self::Not(Box::new(self)) }
    }

    /// The tests that an object must all pass.
    pub fn conjuncts(&self) -> &[Self] {
        match self {
            Self::And(parts) => parts,
            Self::Remember { selector, .. } => selector.conjuncts(),
            _ => std::slice::from_ref(self),
        }
    }

    fn sorted(mut parts: Vec<Self>, join: fn(Vec<Self>) -> Self) -> Self {
        parts.sort();
        parts.dedup();
        match <[Self; 1]>::try_from(parts) {
            Ok([only]) => only,
            Err(parts) => join(parts),
        }
    }
}
