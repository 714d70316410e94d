//! The decks of Unlimited.

mod rules;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use cardc_formats::{DeckList, Section};
use cardc_interp::{Seat, SetupError};
use cardc_ir::swu::{CardType, Face, Pool, Swu};
use cardc_source::{Diagnostic, Severity};
use cardc_swu::{Game, Library, SEATS};

use super::lookup::Lookup;
use super::{Decks, Fault};
pub use rules::Format;

/// The cards that a player brings, with an index into the pool's `cards` for each copy, in the order of the list.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Deck {
    pub leaders: Vec<usize>,
    pub bases: Vec<usize>,
    pub cards: Vec<usize>,
    pub sideboard: Vec<usize>,
}

impl Decks for Swu {
    type Deck = Deck;
    type Format = Format;

    /// A leader or a base needs no heading.
    fn read_deck(pool: &Pool, list: &DeckList, refused: &[&str]) -> (Deck, Vec<Diagnostic>) {
        let (mut deck, mut diagnostics) = (Deck::default(), Vec::new());
        let mut lookup = Lookup::new(pool, refused);
        for entry in &list.entries {
            let is_aside = matches!(entry.section, Section::Sideboard | Section::Supply | Section::Outside);
            match lookup.card(entry) {
                Ok(card) => {
                    let part = match (entry.section, pool.cards[card].face.card_type) {
                        (Section::Sideboard | Section::Supply | Section::Outside, _) => &mut deck.sideboard,
                        (Section::Leader, _) | (Section::Main, CardType::Leader) => &mut deck.leaders,
                        (Section::Base, _) | (Section::Main, CardType::Base) => &mut deck.bases,
                        (Section::Main, CardType::Unit | CardType::Event | CardType::Upgrade) => &mut deck.cards,
                    };
                    part.extend((0..entry.count).map(|_| card));
                }
                Err(error) if is_aside => {
                    diagnostics.push(Diagnostic { severity: Severity::Warning, ..error.card(&entry.name) });
                }
                Err(error) => diagnostics.push(error.card(&entry.name)),
            }
        }
        (deck, diagnostics)
    }

    fn faults(pool: &Pool, deck: &Deck, format: Option<&Format>) -> Vec<Fault> {
        rules::check(pool, deck, format.copied().unwrap_or_default())
    }

    /// A game takes the first leader, the first base, and the true deck cards.
    fn for_play(pool: &Pool, mut deck: Deck) -> Result<Deck, String> {
        for (part, card_type) in [(&mut deck.leaders, CardType::Leader), (&mut deck.bases, CardType::Base)] {
            let first = part.iter().copied().find(|card| pool.cards[*card].face.card_type == card_type);
            let name = card_type.name();
            let missing = || format!("the deck has no {}; add a line such as \"{name}: NAME\"", name.to_lowercase());
            *part = vec![first.ok_or_else(missing)?];
        }
        deck.cards.retain(|card| is_deck_card(&pool.cards[*card].face));
        Ok(deck)
    }

    fn seating(_: &[Deck]) -> Result<Vec<Seat>, String> {
        Ok(SEATS.into())
    }

    fn start(library: Arc<Library>, decks: &[&Deck], seed: u64) -> Result<Game, SetupError> {
        Game::new(library, [decks[0].dealt()?, decks[1].dealt()?], seed)
    }
}

impl Deck {
    fn dealt(&self) -> Result<cardc_swu::Deck<'_>, SetupError> {
        let missing = || SetupError { card: None, message: "a deck needs a leader and a base".into() };
        let (leader, base) = self.leaders.first().zip(self.bases.first()).ok_or_else(missing)?;
        Ok(cardc_swu::Deck { leader: *leader, base: *base, cards: &self.cards })
    }
}

pub(crate) fn is_deck_card(face: &Face) -> bool {
    !face.token && matches!(face.card_type, CardType::Unit | CardType::Event | CardType::Upgrade)
}
