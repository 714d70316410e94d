//! Card text to IR, and IR back to English.
//!
//! A text box is lexed into canonical words, parsed a line at a time, and lowered to abilities. A card compiles whole
//! or is refused.

mod compile;
mod errata;
mod face;
mod keywords;
mod lex;
mod lexicon;
mod lower;
mod near;
mod parse;
mod phrasebook;
mod print;
mod refusal;
mod rules_used;
mod text_box;
mod vocabulary;

pub use compile::{Compiled, Refused, compile};
pub use errata::Errata;
pub use face::{face_of, title_and_version};
pub use lex::is_english;
pub use lexicon::Lexicon;
pub use near::{Near, are_one_edit_apart};
pub use print::{Details, details, english, english_of_card};
pub use refusal::RefusalKind;
pub use rules_used::rules_used;
pub use vocabulary::fold;
