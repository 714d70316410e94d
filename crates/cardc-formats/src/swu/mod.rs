//! The cards and decks of Star Wars: Unlimited: the JSON in which they are published, and their form in `.cards` files
//! and tables.
//!
//! Every form gives the same [`CardRecord`](crate::CardRecord). It has the name as `Title, Subtitle`, the traits as
//! `subtype` and the HP as `health`. Its `text` is the first text box. Its other fields are these.
//!
//! | Field | Value |
//! |---|---|
//! | `subtitle` | the end of the name, if that has one |
//! | `unique` | `true` or `false`, if the source says |
//! | `arena`, `aspects` | names, with commas between |
//! | `upgrade power`, `upgrade hp` | what an upgrade or a pilot adds to its unit, with no plus sign |
//! | `epic` | the box below the first: an Epic Action, or what a pilot has as an upgrade |
//! | `back` | the text of a leader's other side |
//! | `ids` | the ids of the card's other printings, such as `RIM_301`, with commas between |
//! | `number`, `rarity`, `location`, `artist`, `rulings` | as in the source |

mod block;
mod boxes;
pub(crate) mod columns;
mod deck;
mod id;
mod json;
mod record;
mod set;
#[cfg(test)]
mod tests;

pub(crate) use block::{FIELDS, block_of, split_field};
pub use boxes::Boxes;
pub use deck::read_deck;
pub use id::Id;
pub use json::Shape;
pub(crate) use json::write_json;
pub(crate) use record::{is_leader, settle, stated_subtitle};
pub(crate) use set::{is_like_set, read_json};
