//! The rules engine of the Star Wars TCG.
//!
//! `state` is the plain data of a game. `board` reads it with all continuous effects applied, `offer` lists the legal
//! moves, and `flow` changes it, one task at a time. A stack goes by the id of its top card.
//!
//! Internal to cardc: it may change in any release. Depend on `cardc-api`.

mod board;
mod decision;
mod flow;
mod game;
mod library;
mod log;
mod offer;
mod position;
mod setup;
mod sight;
mod start;
mod state;
#[cfg(test)]
mod tests;
mod view;

pub use cardc_interp::{CardId, ChoiceError, SetupError, Source};
pub use decision::{Chance, Checkpoint, Context, Decision, Move, Outcome, Pending, Price, Question, Spot, Usable};
pub use game::{CurrentAbility, Game, Saved};
pub use library::Library;
pub use log::{Entry, Logged, Purpose};
pub use position::{PerSide, Position, Stats, Step, Zone};
pub use setup::{Placed, Setup};
pub use sight::{Disruptable, Seen, SeenRoll, Sight, Underway};
pub use view::{AttackView, CardView, FaceDown, RollView, View};
