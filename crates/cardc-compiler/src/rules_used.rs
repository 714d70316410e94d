//! Which rules of the grammar read a card, for the tests that each rule has an example.

use std::collections::BTreeSet;

use cardc_ir::swtcg::{Card, Pool};

use crate::vocabulary::Vocabulary;
use crate::{lex, parse};

/// For each card of the pool, the names of the rules in the parse of its text.
#[doc(hidden)]
pub fn rules_used(pool: &Pool) -> Vec<BTreeSet<String>> {
    let mut vocabulary = Vocabulary::new(pool.cards.iter().map(|card| &card.face));
    for keyword in &pool.keywords {
        vocabulary.add_keyword(&keyword.name, keyword.parameter);
    }
    let of_card = |card: &Card| {
        let text = card.errata.as_ref().unwrap_or(&card.text);
        let lines = lex::lex(text, &vocabulary, Some(&card.face)).into_iter().flat_map(|lexed| lexed.lines);
        let lines = lines.filter_map(parse::attempt);
        lines.flat_map(|line| line.rules()).map(|rule| format!("{rule:?}")).collect()
    };
    pool.cards.iter().map(of_card).collect()
}
