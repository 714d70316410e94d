use derive_visitor::{Drive, DriveMut};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Amount, CardType, Reference, Selector};
use crate::Slot;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, Drive, DriveMut,
)]
pub enum Arena {
    Space,
    Ground,
    Character,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
pub enum ArenaRef {
    Named(Arena),
    Slot(Slot),
    /// The arena that the object is in or, if it has left play or its own effect has moved it out, was last in.
    /// Pilots and Equipment are where their unit is.
    Of(Reference),
    /// The arena whose battle step it is.
    Battle,
}

/// Where an object can be. Whose hand, deck or build zone it is follows from who controls the object.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
pub enum Place {
    Arena(ArenaRef),
    AnyArena,
    /// Face up or partially built.
    BuildZone,
    /// Face up in an arena or the build zone.
    Play,
    Hand,
    Deck,
    DiscardPile,
}

/// Hands, decks and discard piles are always the owner's (the Global Zone Rule). A stack moves whole, and a unit takes
/// its Pilots along. Nothing that an effect moves is deployed.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
pub enum Destination {
    Hand,
    Deck(DeckPosition),
    Arena(ArenaRef),
    /// An arena that the card's type allows; its controller picks if there are several.
    OwnArena,
    /// Face up. Equipment is detached.
    BuildZone,
    /// Face down in the build zone, with that many build counters.
    PartiallyBuilt(Amount),
    /// Removed from the game.
    OutOfGame,
    /// Out of the game, but the slots of the effect that put it there still reach it, and a unit keeps its Pilots.
    SetAside,
    /// Face down under the unit.
    Under(Reference),
    /// Into the unit's stack if the stacking rules allow, or to another place in the stack that the card is in.
    Stack(Reference, StackPosition),
    /// A Pilot onto, or an Equipment attached to, the first of these units that can take it. No cost is paid.
    Onto(Selector),
}

/// The player who moves several cards picks their order.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, Drive, DriveMut,
)]
pub enum DeckPosition {
    Top,
    Bottom,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, Drive, DriveMut,
)]
pub enum StackPosition {
    Top,
    Bottom,
}

impl Arena {
    pub const ALL: [Self; 3] = [Self::Space, Self::Ground, Self::Character];

    pub fn unit_type(self) -> CardType {
        match self {
            Self::Space => CardType::Space,
            Self::Ground => CardType::Ground,
            Self::Character => CardType::Character,
        }
    }

    pub fn name(self) -> &'static str {
        self.unit_type().name()
    }
}
