//! The syntax of `scenario` blocks.
//!
//! ```text
//! given|expect step: STEP
//! given|expect PLAYER force|build points: N
//! given|expect PLAYER space|ground|character|build zone|hand|deck|discard: CARD, ...
//! given|expect CARD damage|build counters|KIND counters: N
//! given|expect CARD tapped: yes|no
//! given|expect CARD controller: PLAYER
//! given|expect CARD pilot|equipment|beneath|under: CARD, ...
//! expect PLAYER out of game: CARD, ...
//! expect CARD speed|power|health: N
//! expect CARD zone: ZONE
//! expect winner: PLAYER|none
//! expect stopped: CARD, ...
//! dice: FACE ...
//! until: attack ends|step ends|turn ends|next choice|STEP
//! PLAYER MOVE
//! PLAYER cannot MOVE
//! ```
//!
//! The moves and their forms are the table `FORMS` in `moves.rs`; [`Move`] says what each does. Fixed words are read in
//! any letter case. A `CARD` is a name, in quotes if it stands in a list and holds a comma, and may end in `#N`.

mod facts;
mod lines;
mod moves;
mod settle;
mod syntax;
mod terms;
#[cfg(test)]
mod tests;
mod values;

pub(crate) use lines::{is_line_opener, read};
pub use settle::Unsettled;
pub use syntax::*;
