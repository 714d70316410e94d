//! The rules engine of the Star Wars TCG.

mod decision;
mod game;
mod log;
mod position;
mod setup;
mod view;

pub use decision::{
    Chance, Checkpoint, ChoiceError, Context, Decision, Move, Outcome, Pending, Price, Question, Spot, Usable,
};
pub use game::{CurrentAbility, Game, Library, Saved};
pub use log::{Entry, Logged, Purpose};
pub use position::{CardId, PerSide, Position, Source, Stats, Step, Zone};
pub use setup::{Placed, Setup, SetupError};
pub use view::{AttackView, CardView, FaceDown, RollView, View};
