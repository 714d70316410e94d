//! Lints, and the formatter of `.cards` files.
//!
//! A lint is one file, named for its fault. It looks at one card at a time, with a [`Survey`] of the whole pool at hand.
//! To add one, write it with `lint!`, list it in the `LINTS` of its folder, and give it a case under
//! `crates/cardc/tests/cli/diagnostics`.

mod across;
mod card;
mod code;
mod finding;
pub mod format;
mod manual;
mod names;
mod rows;
mod rules;
mod run;
mod safety;
mod survey;
mod titles;
mod wording;
mod words;

pub use code::{Code, codes};
pub use finding::Finding;
pub use manual::manual;
pub use run::lint;
pub use survey::{Compilation, Survey};
