//! Readers of set files, scenarios and decks. They know nothing of what card text means.

mod deck;
mod records;
pub mod scenario;
mod spelling;

pub use deck::{DeckEntry, DeckList, MAX_COPIES, MAX_DECK_CARDS, Section};
pub use records::{CardRecord, ErrataRecord, KeywordRecord, SetFile};
pub use scenario::Scenario;
