//! The TCG's decks, and the side that each takes.

mod printings;
mod rules;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::sync::Arc;

use cardc_formats::{DeckList, PlayFormat, Section};
use cardc_interp::Seat;
use cardc_ir::swtcg::{Affiliation, CardType, Face, Pool, Side, Swtcg};
use cardc_source::{Diagnostic, Severity};
use cardc_swtcg::{Game, Library, SetupError};

use super::Decks;
use super::lookup::Lookup;
use crate::engine::swtcg::seat_of;
pub use rules::{Fault, check};

/// The cards that a player brings. It need not be legal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deck {
    /// An index into the pool's `cards` for each copy in the main deck, in the order of the list.
    pub cards: Vec<usize>,
    /// The Resources and Events that start outside it.
    pub outside: Vec<usize>,
    /// The side that has the most of its cards, or Neutral if all of them are.
    pub side: Affiliation,
}

/// Two decks that cannot play each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("both decks are {} Side decks; one of them must be a {} Side, Yuuzhan Vong or Neutral deck", .0.name(), .0.opponent().name())]
pub struct SameSide(pub Side);

/// No two of these mix.
const SIDES: [Affiliation; 3] = [Affiliation::Dark, Affiliation::Light, Affiliation::YuuzhanVong];

impl Deck {
    /// `cards` and `outside` are indices into the pool's `cards`.
    pub fn new(pool: &Pool, cards: Vec<usize>, outside: Vec<usize>) -> Self {
        let count = |side| cards.iter().chain(&outside).filter(|&&card| pool.cards[card].face.side == side).count();
        let most = SIDES.into_iter().filter(|side| count(*side) > 0).min_by_key(|side| Reverse(count(*side)));
        Self { side: most.unwrap_or(Affiliation::Neutral), cards, outside }
    }

    /// What a game can start with: the main deck's true deck cards, and the first Resource and Event outside it.
    pub fn for_play(mut self, pool: &Pool) -> Self {
        let first = |card_type| self.outside.iter().copied().find(|&card| pool.cards[card].face.is(card_type));
        self.outside = [CardType::Resource, CardType::Event].into_iter().filter_map(first).collect();
        self.cards.retain(|&card| is_deck_card(&pool.cards[card].face));
        self
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = usize> {
        self.cards.iter().chain(&self.outside).copied()
    }
}

impl Decks for Swtcg {
    type Deck = Deck;
    type Format = PlayFormat;

    fn read_deck(pool: &Pool, list: &DeckList, refused: &[&str]) -> (Deck, Vec<Diagnostic>) {
        read(pool, list, refused)
    }

    fn faults(pool: &Pool, deck: &Deck, format: Option<&PlayFormat>) -> Vec<super::Fault> {
        let shared = |fault: Fault| super::Fault {
            code: fault.code(),
            message: fault.to_string(),
            needs_full_count: fault.needs_full_count(),
        };
        check(pool, deck, format).into_iter().map(shared).collect()
    }

    fn for_play(pool: &Pool, deck: Deck) -> Result<Deck, String> {
        Ok(deck.for_play(pool))
    }

    fn seating(decks: &[Deck]) -> Result<Vec<Seat>, String> {
        Ok(seats(&decks[0], &decks[1]).map_err(|same| same.to_string())?.map(seat_of).into())
    }

    fn start(library: Arc<Library>, decks: &[&Deck], seed: u64) -> Result<Game, SetupError> {
        let [dark, light] = [decks[0], decks[1]];
        Game::with_outside_cards(library, [&dark.cards, &light.cards], [&dark.outside, &light.outside], seed)
    }
}

fn read(pool: &Pool, list: &DeckList, refused: &[&str]) -> (Deck, Vec<Diagnostic>) {
    let (mut cards, mut outside, mut diagnostics) = (Vec::new(), Vec::new(), Vec::new());
    let mut lookup = Lookup::new(pool, refused);
    for entry in &list.entries {
        let copies = |card| (0..entry.count).map(move |_| card);
        let starts_outside = |face: &Face| face.is(CardType::Resource) || face.is(CardType::Event);
        match (lookup.card(entry), entry.section) {
            (Ok(card), Section::Main) => cards.extend(copies(card)),
            (Ok(card), Section::Outside | Section::Supply) if starts_outside(&pool.cards[card].face) => {
                outside.extend(copies(card));
            }
            (Ok(_), Section::Outside | Section::Supply | Section::Sideboard | Section::Leader | Section::Base) => {}
            (Err(error), Section::Main | Section::Outside | Section::Leader | Section::Base) => {
                diagnostics.push(error.card(&entry.name))
            }
            (Err(error), Section::Supply | Section::Sideboard) => {
                diagnostics.push(Diagnostic { severity: Severity::Warning, ..error.card(&entry.name) });
            }
        }
    }
    (Deck::new(pool, cards, outside), diagnostics)
}

/// The seats of `a` and of `b`. A Neutral or Yuuzhan Vong deck takes the seat that is left. Of two such decks, a Yuuzhan
/// Vong one sits Dark, or else the first.
pub fn seats(a: &Deck, b: &Deck) -> Result<[Side; 2], SameSide> {
    let seat = |deck: &Deck| match deck.side {
        Affiliation::Dark => Some(Side::Dark),
        Affiliation::Light => Some(Side::Light),
        Affiliation::Neutral | Affiliation::YuuzhanVong => None,
    };
    let first = match (seat(a), seat(b)) {
        (Some(a), Some(b)) if a == b => return Err(SameSide(a)),
        (Some(a), _) => a,
        (None, Some(b)) => b.opponent(),
        (None, None) if (a.side, b.side) == (Affiliation::Neutral, Affiliation::YuuzhanVong) => Side::Light,
        (None, None) => Side::Dark,
    };
    Ok([first, first.opponent()])
}

/// As it stands before "deck" or "cards".
pub fn side_name(side: Affiliation) -> &'static str {
    match side {
        Affiliation::Dark => "Dark Side",
        Affiliation::Light => "Light Side",
        Affiliation::Neutral => "Neutral",
        Affiliation::YuuzhanVong => "Yuuzhan Vong",
    }
}

fn is_deck_card(face: &Face) -> bool {
    !face.is_subordinate() && !face.is(CardType::Event)
}
