use derive_visitor::{Drive, DriveMut};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Selector;

/// An ability of a form that only this game has.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
pub enum Frame {
    /// The upgrade can be played on, or moved to, only such a unit.
    AttachTo(Selector),
    /// Added to the least number of cards in its owner's deck.
    DeckSize(i32),
    /// A deck may hold that many copies of the card.
    Copies(u32),
    /// Added to the number of cards in its owner's opening hand.
    OpeningHand(i32),
    NoMulligan,
}

/// Where a card must be, and as what, for an ability to work. A granted ability works wherever its bearer is.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    JsonSchema,
    Drive,
    DriveMut,
)]
pub enum Works {
    /// A unit: in play as a unit. An upgrade or a base: in play. A leader: not deployed. An event: as it is played.
    #[default]
    Normally,
    /// A leader that is deployed as a unit.
    Deployed,
    /// A unit or leader that is in play as an upgrade.
    AsUpgrade,
    /// While the card is being played, or is weighed for playing, from any zone. "You" is the player who plays it.
    WhilePlayed,
    InDiscardPile,
    InResources,
}

/// What kind of [`Played`](crate::Played) ability it is.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, Drive, DriveMut,
)]
#[serde(deny_unknown_fields)]
pub enum Timing {
    /// The whole text of an event. It resolves as far as it can, and the card can be played even if that is not at all.
    Event,
    /// It can be used if its cost or its effect would change the game, whether or not its choices can be made.
    Action { once_each_round: bool, any_player: bool },
    /// Once in a game.
    EpicAction,
}
