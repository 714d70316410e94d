//! Card text to IR.
//!
//! A text box is lexed into canonical words, parsed a line at a time, and lowered to abilities. A card compiles whole
//! or is refused.
//!
//! Internal to cardc: it may change in any release. Depend on `cardc-api`.

mod assist;
mod compile;
mod dialect;
mod english;
mod errata;
mod fields;
mod keywords;
mod near;
mod parse;
mod phrasebook;
mod refusal;
mod report;
mod rules_used;
mod swtcg;
pub mod swu;
mod text_box;
mod words;

pub use assist::{Assistant, Completion, Sort, Term};
pub use compile::{Compiled, Wanted};
pub use errata::Errata;
pub use near::{Near, are_one_edit_apart};
pub use refusal::RefusalKind;
pub use report::Refused;
pub use swtcg::{Lexicon, compile, face_of, rules_used, title_and_version};
pub use words::{fold, is_english};
