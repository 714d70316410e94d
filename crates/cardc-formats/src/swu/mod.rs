//! The JSON in which the cards and decks of Star Wars: Unlimited are published.
//!
//! A [`CardRecord`](crate::CardRecord) of this game has its name as `Title, Subtitle`, its traits as `subtype` and its
//! HP as `health`. Its `text` is the first text box. Its other fields are these.
//!
//! | Field | Value |
//! |---|---|
//! | `subtitle` | the end of the name, if that has one |
//! | `unique` | `true` or `false`, if the source says |
//! | `arena`, `aspects` | names, with commas between |
//! | `upgrade power`, `upgrade hp` | what an upgrade or a pilot adds to its unit |
//! | `epic` | the box below the first: an Epic Action, or what a pilot has as an upgrade |
//! | `back` | the text of a leader's other side |
//! | `number`, `rarity` | as in the source |

mod deck;
mod set;
#[cfg(test)]
mod tests;

pub use deck::{Deck, Entry, read_deck};
pub use set::read_set;

/// As in a `game:` line.
const GAME: &str = "swu";
