//! Which rules of the grammar read a card, for the tests that each rule has an example.

use std::collections::BTreeSet;

use cardc_ir::{Card, Pool};

use crate::dialect::{Dialect, Face};
use crate::parse;

/// For each card of the pool, the names of the rules in the parse of its `text`.
pub(crate) fn rules_used<'p, D: Dialect>(
    pool: &'p Pool<D::Game>,
    other_faces: impl Iterator<Item = &'p Face<D>>,
    text: impl Fn(&Card<D::Game>) -> String,
) -> Vec<BTreeSet<String>> {
    let mut vocabulary = D::new(pool.cards.iter().map(|card| &card.face).chain(other_faces));
    for keyword in &pool.keywords {
        vocabulary.add_keyword(&keyword.name, keyword.parameter);
    }
    let of_card = |card: &Card<D::Game>| {
        let text = card.errata.clone().unwrap_or_else(|| text(card));
        let lines = vocabulary.lex(&text, Some(&card.face)).into_iter().flat_map(|lexed| lexed.lines);
        let lines = lines.filter_map(|line| parse::attempt(D::words(), line));
        lines.flat_map(|line| line.rules()).map(|rule| format!("{rule:?}")).collect()
    };
    pool.cards.iter().map(of_card).collect()
}
