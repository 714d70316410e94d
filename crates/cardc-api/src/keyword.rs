//! Keyword definitions, as a `keyword` block writes them.

use std::collections::BTreeSet;

use cardc_ir::swtcg::{Keyword, KeywordDefinition, Pool};
use cardc_ir::{Copies, walk};
use derive_visitor::Drive;

/// The definitions of the keywords in `root`, and of those that they use in turn.
pub(crate) fn used_in<'p>(root: &impl Drive, pool: &'p Pool) -> Vec<&'p KeywordDefinition> {
    let (mut seen, mut found) = (BTreeSet::new(), Vec::new());
    let mut new = |used: &Keyword| pool.keyword(&used.name).filter(|definition| seen.insert(&definition.name));
    walk::each(root, |used: &Keyword| found.extend(new(used)));
    let mut next = 0;
    while let Some(&definition) = found.get(next) {
        walk::each(&definition.definition, |used: &Keyword| found.extend(new(used)));
        next += 1;
    }
    found
}

pub(crate) fn header(keyword: &KeywordDefinition) -> String {
    keyword.parameter.heading(&keyword.name)
}

pub(crate) fn copies(keyword: &KeywordDefinition) -> &'static str {
    match keyword.copies {
        Copies::Cumulative => "cumulative",
        Copies::Layered => "layered",
        Copies::Isolated => "isolated",
    }
}
