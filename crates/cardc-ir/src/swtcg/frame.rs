use derive_visitor::{Drive, DriveMut};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Ability, AbilityKind, Change, Effect, Selector};

/// An ability of a form that only this game has.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
#[serde(deny_unknown_fields)]
pub enum Frame {
    /// The card may pilot such units, and the unit that it is on gets `changes`.
    Pilot { units: Selector, changes: Vec<Change> },
    /// For each unit type in the type line, what the unit gets while it is in that arena.
    Switch(Vec<Vec<Change>>),
}

/// Where a card must be for an ability to work.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut,
)]
pub enum Works {
    /// A unit or Location: in an arena, and not as a Pilot on a unit. Equipment: completed and untapped.
    /// A Battle card or Mission: as it is played. A Trap's triggers: while it is face down.
    /// A Resource, Event or Campaign: in the build zone.
    #[default]
    Normally,
    /// Face up in the build zone, and only there. This is the Reserves keyword.
    InReserve,
    /// In an arena or the build zone, as a Pilot on a unit too.
    InPlay,
    /// In play, or anywhere in a stack. "This" is then the whole stack.
    InStack,
    InHand,
    InDiscardPile,
    /// In the hand or partially built.
    Unbuilt,
    Everywhere,
}

impl Ability {
    /// The keywords that make [`Trait::Keyword`](super::Trait::Keyword) true of this ability's bearer.
    pub fn keywords(&self) -> impl Iterator<Item = &str> {
        let own = match &self.kind {
            AbilityKind::Keyword(keyword) => Some(keyword.name.as_str()),
            AbilityKind::Played(played) => played.effect.steps().iter().find_map(|step| match step {
                Effect::Keyword(keyword) => Some(keyword.name.as_str()),
                _ => None,
            }),
            AbilityKind::Frame(Frame::Pilot { .. }) => Some(Frame::PILOT),
            AbilityKind::Frame(Frame::Switch(_)) => Some(Frame::SWITCH),
            AbilityKind::Static(_) | AbilityKind::Triggered(_) => None,
        };
        own.into_iter().chain((self.works == Works::InReserve).then_some(Works::RESERVES))
    }
}

impl Frame {
    pub const PILOT: &str = "Pilot";
    pub const SWITCH: &str = "Switch";
}

impl Works {
    pub const RESERVES: &str = "Reserves";
}
