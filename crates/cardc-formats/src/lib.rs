//! Readers of set files, scenarios and decks.
