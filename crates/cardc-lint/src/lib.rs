//! Lints, and the formatter of `.cards` files.
//!
//! A lint is one file, named for its fault. It looks at one card at a time, with a survey of the whole pool at hand.
//! It has a check for each game that it applies to, or one for the text boxes of all.
//! To add one, write it with `lint!`, list it in the `LINTS` of its folder, and give it a case under
//! `crates/cardc/tests/cli/diagnostics`.
//!
//! Internal to cardc: it may change in any release. Depend on `cardc-api`.

mod across;
mod card;
mod code;
mod finding;
pub mod format;
mod manual;
mod names;
mod row;
mod rows;
mod rules;
mod run;
mod safety;
mod survey;
pub mod swu;
mod titles;
mod wording;
mod words;

pub use code::{Code, codes};
pub use finding::Finding;
pub use manual::manual;
pub use run::{Compilation, lint};
use survey::Survey;
