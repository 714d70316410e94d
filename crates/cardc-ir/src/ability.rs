use derive_visitor::{Drive, DriveMut};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Condition, Continuous, Effect, Game, Keyword};

/// One ability of a card. Its [slots](crate::Slot) are numbered from 0, through all that is nested in it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
#[serde(bound = "", deny_unknown_fields)]
pub struct Ability<G: Game> {
    #[serde(default, skip_serializing_if = "is_default")]
    pub works: G::Works,
    pub kind: AbilityKind<G>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
#[serde(bound = "")]
pub enum AbilityKind<G: Game> {
    /// Stands for the abilities of its definition, each of which says where it works.
    Keyword(Keyword<G>),
    /// In force while the ability works. Objects and amounts are worked out afresh at each moment.
    Static(Vec<Continuous<G>>),
    Triggered(Triggered<G>),
    Played(Played<G>),
    Frame(G::Frame),
}

/// "When EVENT, if CONDITION, EFFECT". With an event that is only about to happen, it is a replacement effect.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
#[serde(bound = "", deny_unknown_fields)]
pub struct Triggered<G: Game> {
    pub event: G::Event,
    /// Tested once, as the event happens.
    pub condition: Option<Condition<G>>,
    pub effect: Effect<G>,
    /// A time when the whole effect is a "may" that is declined does not count.
    pub once_per_turn: bool,
}

/// What a player plays on purpose: an activated ability, or the effect of a card that is played.
///
/// It is offered only if its cost can be paid in full and the choices with which its effect begins can be made. Those
/// choices are made as it resolves, except that a leading [`Effect::OneOf`] is chosen as it is played.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
#[serde(bound = "", deny_unknown_fields)]
pub struct Played<G: Game> {
    /// A cost is an effect that must be carried out in full. Its slots stay bound for the effect.
    pub cost: Option<Effect<G>>,
    pub only_if: Option<Condition<G>>,
    pub effect: Effect<G>,
    pub timing: G::Timing,
}

impl<G: Game> From<AbilityKind<G>> for Ability<G> {
    fn from(kind: AbilityKind<G>) -> Self {
        Self { works: G::Works::default(), kind }
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
