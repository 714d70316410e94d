//! Names for the cards of one game, and for their abilities.

use serde::{Deserialize, Serialize};

use crate::Origin;

/// One physical card in one game.
///
/// It is the card's index in the setup from which the game began. Cards that effects bring in take the next ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct CardId(pub u16);

/// A printed ability of one card. A granted ability goes by the printed ability that granted it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Source {
    pub card: CardId,
    /// An index into the card's `abilities`.
    pub ability: usize,
}

impl CardId {
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

#[inline]
pub fn source_of(origin: Origin) -> Source {
    Source { card: CardId(origin.card), ability: origin.ability as usize }
}
