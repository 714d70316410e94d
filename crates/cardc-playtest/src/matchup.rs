//! Two decks at the table. A single game and a simulation both start from here, so that they play the same games.

use std::sync::Arc;

use cardc_ir::swtcg::Side;
use cardc_swtcg::{Game, Library, SetupError};

use crate::bot::{Kind, Player};
use crate::deck::{self, Deck, SameSide};
use crate::play;

/// Each array is in the order in which the decks were given.
#[derive(Clone, Debug)]
pub struct Matchup {
    pub decks: [Deck; 2],
    pub seats: [Side; 2],
    pub bots: [Kind; 2],
}

impl Matchup {
    pub fn new(decks: [Deck; 2], bots: [Kind; 2]) -> Result<Self, SameSide> {
        Ok(Self { seats: deck::seats(&decks[0], &decks[1])?, decks, bots })
    }

    /// Which of the decks has that seat.
    pub fn deck_at(&self, side: Side) -> usize {
        usize::from(self.seats[0] != side)
    }

    /// The game at its first decision, and the bots of Dark and of Light.
    pub fn start(&self, library: &Arc<Library>, seed: u64) -> Result<(Game, [Player; 2]), SetupError> {
        let [dark, light] = Side::BOTH.map(|side| &self.decks[self.deck_at(side)]);
        let (cards, outside) = ([&dark.cards[..], &light.cards], [&dark.outside[..], &light.outside]);
        let bots = Side::BOTH.map(|side| self.bots[self.deck_at(side)].player(library, play::bot_seed(seed, side)));
        Ok((Game::with_outside_cards(Arc::clone(library), cards, outside, seed)?, bots))
    }
}
