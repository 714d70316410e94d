//! Decks: from a list of names to cards, the deck rules, and who sits where.

pub mod swtcg;
pub mod swu;

use std::fmt::Debug;
use std::sync::Arc;

use cardc_formats::{DeckEntry, DeckList};
use cardc_interp::{Seat, SetupError};
use cardc_ir::{Card, Pool};
use cardc_source::Diagnostic;

use crate::engine::Engine;
use crate::names::{self, NameError, Titled};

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

fn look_up<G: Titled>(pool: &Pool<G>, entry: &DeckEntry, refused: &[&str]) -> Result<usize, Box<Diagnostic>> {
    let found = names::find_preferring(pool, &entry.name, entry.set.as_deref());
    let set = names::split_set(&entry.name).1.or(entry.set.as_deref());
    // A namesake from another set must not stand in for the card that was refused.
    let is_settled = found.as_ref().is_ok_and(|&card| {
        let card = &pool.cards[card];
        set.map_or(!refused.contains(&entry.name.as_str()) || card.name == entry.name, |set| {
            card.set.eq_ignore_ascii_case(set)
        })
    });
    let is_ambiguous = matches!(found, Err(NameError::Ambiguous { .. }));
    if !is_settled && !is_ambiguous && refused.iter().any(|name| names::is_spelling_of(&entry.name, name)) {
        let message = format!("{} did not compile, and can't be played", entry.name);
        let error = Diagnostic::error("refused-card", entry.span, message);
        return Err(Box::new(error.help("`cardc check` on its set shows what is wrong with the card")));
    }
    let code = if is_ambiguous { "ambiguous-card" } else { "unknown-card" };
    found.map_err(|error| Box::new(Diagnostic::error(code, entry.span, error.to_string())))
}

fn distinct_names<'c, G: cardc_ir::Game>(cards: impl IntoIterator<Item = &'c Card<G>>) -> Vec<String> {
    let mut names: Vec<String> = cards.into_iter().map(|card| card.name.clone()).collect();
    names.sort();
    names.dedup();
    names
}
