//! Decks at the table. A single game and a simulation both start from here, so that they play the same games.

use std::sync::Arc;

use cardc_interp::{Seat, SetupError};

use crate::bot::{Kind, Player, Tactics};
use crate::deck::Decks;
use crate::play;

/// Each list is in the order in which the decks were given.
#[derive(Clone, Debug)]
pub struct Matchup<G: Decks> {
    pub decks: Vec<G::Deck>,
    pub seats: Vec<Seat>,
    pub bots: Vec<Kind>,
}

impl<G: Decks + Tactics> Matchup<G> {
    /// The decks are [ready for play](Decks::for_play). The error says why they can't meet.
    pub fn new(decks: impl Into<Vec<G::Deck>>, bots: impl Into<Vec<Kind>>) -> Result<Self, String> {
        let (decks, bots, seats) = (decks.into(), bots.into(), G::SEATS.len());
        if decks.len() != seats || bots.len() != seats {
            return Err(format!("a game needs {seats} decks, and a bot for each"));
        }
        Ok(Self { seats: G::seating(&decks)?, decks, bots })
    }

    /// Which of the decks has that seat.
    pub fn deck_at(&self, seat: Seat) -> usize {
        self.seats.iter().position(|taken| *taken == seat).unwrap_or(0)
    }

    /// The game at its first decision, and the bot of each seat.
    pub fn start(&self, library: &Arc<G::Library>, seed: u64) -> Result<(G::Game, Vec<Player<G>>), SetupError> {
        let decks: Vec<_> = G::seats().map(|seat| &self.decks[self.deck_at(seat)]).collect();
        let bots = G::seats().map(|seat| self.bots[self.deck_at(seat)].player(library, play::bot_seed(seed, seat)));
        Ok((G::start(Arc::clone(library), &decks, seed)?, bots.collect()))
    }
}
