//! Readers of set files, scenarios, decks and play formats, and writers of set files. They know nothing of what card
//! text means.
//!
//! Internal to cardc: it may change in any release. Depend on `cardc-api`.

mod cards;
mod cells;
mod column;
mod deck;
pub mod edit;
mod file_kind;
mod game;
mod json;
pub mod limits;
mod phrase;
mod play_format;
mod records;
pub mod scenario;
mod set;
mod spelling;
pub mod swu;
mod table;
pub mod usage;
mod workbook;
mod write;
mod xml;

pub use cards::{KEYWORD_FIELDS, depth_of};
pub use deck::{DeckEntry, DeckList, MAX_COPIES, MAX_DECK_CARDS, Section, read_deck};
pub use file_kind::{FileKind, file_kind};
pub use game::Game;
pub use play_format::{PlayFormat, read_play_formats};
pub use records::{CardRecord, ErrataRecord, KeywordRecord, SetFile};
pub use scenario::Scenario;
pub use set::read_set;
pub use spelling::squeezed;
pub use workbook::{add_workbook, is_workbook};
pub use write::{SetFormat, Written, write_sets};
