//! What has happened in a game.

mod entry;

pub use entry::{Entry, Logged, Purpose};
