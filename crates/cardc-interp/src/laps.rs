//! The guard against effects that set one another off without end.

use serde::{Deserialize, Serialize};

use crate::CardId;

/// With no player choosing to go on, this many triggers, replacements or the like are an endless loop.
pub const MOST_LAPS: usize = 1000;
/// The same, for an engine's tasks of any kind.
const MOST_TASKS: u32 = 300_000;
/// A loop is blamed on the cards of this many of its last laps.
const LAPS_BLAMED: usize = 100;

/// What has happened since a player last chose to go on.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Laps {
    cards: Vec<CardId>,
    /// It counts work, of which a restored game may do a little more than the original. So it is not saved.
    #[serde(skip)]
    tasks: u32,
}

impl Laps {
    /// Counts a lap of the card's ability, and says whether that is too many.
    #[inline]
    pub fn lap(&mut self, card: CardId) -> bool {
        self.cards.push(card);
        self.cards.len() > MOST_LAPS
    }

    /// Counts a task, and says whether that is too many.
    #[inline]
    pub fn task(&mut self) -> bool {
        self.tasks += 1;
        self.tasks > MOST_TASKS
    }

    /// A loop that a player could leave must be left in the end: from now on each "may" is declined.
    #[inline]
    pub fn must_decline(&self) -> bool {
        self.cards.len() > MOST_LAPS / 2
    }

    #[inline]
    pub fn forget(&mut self) {
        self.cards.clear();
        self.tasks = 0;
    }

    pub fn blame(&mut self, cards: impl IntoIterator<Item = CardId>) {
        self.cards.extend(cards);
    }

    /// The cards of the loop.
    pub fn blamed(&self) -> Vec<CardId> {
        let mut cards: Vec<CardId> = self.cards.iter().rev().take(LAPS_BLAMED).copied().collect();
        cards.sort();
        cards.dedup();
        cards
    }
}
