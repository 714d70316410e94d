//! What has happened in a game.

mod english;
mod entry;
mod lasting;
mod options;

use cardc_interp::{counted, listed};
pub(crate) use english::counter_kind;
pub use entry::{Entry, Logged, Purpose};
pub(crate) use lasting::lasting;

pub(crate) type Log = cardc_interp::Log<Entry>;
