//! The grammar of card text.
