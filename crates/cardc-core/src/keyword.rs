//! Keyword definitions, as a `keyword` block writes them.

use std::collections::BTreeSet;

use cardc_ir::{Copies, Game, Keyword, KeywordDefinition, Pool, walk};
use derive_visitor::Drive;

/// The definitions of the keywords in `root`, and of those that they use in turn.
pub(crate) fn used_in<'p, G: Game>(root: &impl Drive, pool: &'p Pool<G>) -> Vec<&'p KeywordDefinition<G>> {
    let (mut seen, mut found) = (BTreeSet::new(), Vec::new());
    let mut new = |used: &Keyword<G>| pool.keyword(&used.name).filter(|definition| seen.insert(&definition.name));
    walk::each(root, |used: &Keyword<G>| found.extend(new(used)));
    let mut next = 0;
    while let Some(&definition) = found.get(next) {
        walk::each(&definition.definition, |used: &Keyword<G>| found.extend(new(used)));
        next += 1;
    }
    found
}

pub(crate) fn header<G: Game>(keyword: &KeywordDefinition<G>) -> String {
    keyword.parameter.heading(&keyword.name)
}

pub(crate) fn copies<G: Game>(keyword: &KeywordDefinition<G>) -> &'static str {
    match keyword.copies {
        Copies::Cumulative => "cumulative",
        Copies::Layered => "layered",
        Copies::Isolated => "isolated",
    }
}
