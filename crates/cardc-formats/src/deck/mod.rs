mod list;

pub use list::{DeckEntry, DeckList, MAX_COPIES, MAX_DECK_CARDS, Section};
