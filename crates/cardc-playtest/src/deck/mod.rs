//! Decks: from a list of names to cards, the deck rules, and who sits where.

mod lookup;
pub mod swtcg;
pub mod swu;

use std::fmt::Debug;
use std::sync::Arc;

use cardc_formats::DeckList;
use cardc_interp::{Seat, SetupError};
use cardc_ir::{Card, Pool};
use cardc_source::Diagnostic;

use crate::engine::Engine;

/// A game's decks.
pub trait Decks: Engine {
    /// The cards that a player brings. It need not be legal.
    type Deck: Clone + Debug + PartialEq + Send + Sync;
    /// A set of deck rules other than the usual one.
    type Format;

    /// Looks up a list, and leaves out the lines that name no playable card. Each of those is an error, or only a
    /// warning if no game needs it. `refused` holds the names of the cards that did not compile.
    fn read_deck(pool: &Pool<Self>, list: &DeckList, refused: &[&str]) -> (Self::Deck, Vec<Diagnostic>);
    /// Every rule that the deck breaks.
    fn faults(pool: &Pool<Self>, deck: &Self::Deck, format: Option<&Self::Format>) -> Vec<Fault>;
    /// What of the deck a game can start with, or why none can.
    fn for_play(pool: &Pool<Self>, deck: Self::Deck) -> Result<Self::Deck, String>;
    /// The seat of each deck, or why they can't meet. There is one deck for each seat.
    fn seating(decks: &[Self::Deck]) -> Result<Vec<Seat>, String>;
    /// The decks are in the order of their seats.
    fn start(library: Arc<Self::Library>, decks: &[&Self::Deck], seed: u64) -> Result<Self::Game, SetupError>;
}

/// A deck rule that a deck breaks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// Kebab-case, as a diagnostic's is.
    pub code: &'static str,
    pub message: String,
    /// Whether cards that are missing from the count might mend it.
    pub needs_full_count: bool,
}

/// As [`Decks::read_deck`], but any error refuses the deck.
pub fn resolve<G: Decks>(pool: &Pool<G>, list: &DeckList, refused: &[&str]) -> Result<G::Deck, Vec<Diagnostic>> {
    let (deck, mut errors) = G::read_deck(pool, list, refused);
    errors.retain(Diagnostic::is_error);
    if errors.is_empty() { Ok(deck) } else { Err(errors) }
}

fn distinct_names<'c, G: cardc_ir::Game>(cards: impl IntoIterator<Item = &'c Card<G>>) -> Vec<String> {
    let mut names: Vec<String> = cards.into_iter().map(|card| card.name.clone()).collect();
    names.sort();
    names.dedup();
    names
}
