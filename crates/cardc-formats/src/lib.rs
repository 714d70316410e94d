//! Readers of set files, scenarios and decks. They know nothing of what card text means.

mod cards;
mod deck;
mod file_kind;
mod lackey;
mod phrase;
mod records;
pub mod scenario;
mod set;
mod spelling;

pub use deck::{DeckEntry, DeckList, MAX_COPIES, MAX_DECK_CARDS, Section, read_deck};
pub use file_kind::{FileKind, file_kind};
pub use records::{CardRecord, ErrataRecord, KeywordRecord, SetFile};
pub use scenario::Scenario;
pub use set::read_set;
