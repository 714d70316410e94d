//! What has happened in a game, and what can be done in it, in English.

mod english;
mod entry;
mod lasting;
mod options;

pub use entry::{Entry, Logged, Sees};
pub(crate) use lasting::lasting;
