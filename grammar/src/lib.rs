//! The grammar of card text.
//!
//! It reads the lexer's canonical words: lower case, without inflection, each followed by one space. Words that
//! begin with `$` stand for vocabulary, such as `$sub` for a subtype, and `<` and `>` are opening and closing quotes.

mod guard;

/// The parser of all grammar files, which pest generates in the build script.
///
/// An expected token of a detailed error may be several phrases, one on each line.
pub struct Grammar;

include!(concat!(env!("OUT_DIR"), "/parser.rs"));

/// Every word that a rule spells out, with repeats.
pub fn words() -> impl Iterator<Item = &'static str> {
    let rules = SOURCES.iter().flat_map(|source| source.lines()).filter(|line| !line.trim_start().starts_with("//"));
    rules.flat_map(|line| line.split('"').skip(1).step_by(2)).flat_map(str::split_whitespace)
}
