//! The grammar of card text.
//!
//! It reads the lexer's canonical words: lower case, without inflection, each followed by one space. Words that
//! begin with `$` stand for vocabulary, such as `$sub` for a subtype, and `<` and `>` are opening and closing quotes.

/// The parser of all grammar files, so that there is one [`Rule`].
#[derive(pest_derive::Parser)]
#[grammar = "english.pest"]
#[grammar = "swtcg_nouns.pest"]
#[grammar = "swtcg_time.pest"]
#[grammar = "swtcg_effects.pest"]
#[grammar = "swtcg_later.pest"]
#[grammar = "swtcg_rules.pest"]
#[grammar = "swtcg.pest"]
pub struct Grammar;

/// The text of the grammar files.
pub const SOURCES: [&str; 7] = [
    include_str!("english.pest"),
    include_str!("swtcg_nouns.pest"),
    include_str!("swtcg_time.pest"),
    include_str!("swtcg_effects.pest"),
    include_str!("swtcg_later.pest"),
    include_str!("swtcg_rules.pest"),
    include_str!("swtcg.pest"),
];

/// Every word that a rule spells out, with repeats.
pub fn words() -> impl Iterator<Item = &'static str> {
    let rules = SOURCES.into_iter().flat_map(str::lines).filter(|line| !line.trim_start().starts_with("//"));
    rules.flat_map(|line| line.split('"').skip(1).step_by(2)).flat_map(str::split_whitespace)
}
