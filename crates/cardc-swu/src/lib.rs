//! The rules engine of Star Wars: Unlimited, for two players.
//!
//! `state` is the plain data of a game. `board` reads it with all continuous effects applied, `offer` lists the legal
//! moves, and `flow` changes it, one task at a time. Rule numbers are those of the comprehensive rules 4.0.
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
mod view;

pub use cardc_interp::{CardId, ChoiceError, Seat, SetupError, Source};
pub use decision::{Checkpoint, Context, Decision, Errand, Move, Outcome, Play, Question, Share, Usable};
pub use game::{CurrentAbility, Game, Saved};
pub use library::Library;
pub use log::{Entry, Logged, Sees};
pub use position::{PerSeat, Position, SEATS, Stats, Step, opponent, seat_name};
pub use setup::{Deck, Placed, Setup};
pub use sight::{Seen, Sight, Underway};
pub use view::{AttackView, CardView, View};
