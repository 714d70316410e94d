//! Telling that a slip in the Set column would put a card into a set of its own.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use cardc_source::Diagnostic;

use super::header::Header;
use crate::cells::Row;
use crate::spelling::{quoted, squeezed};

/// A warning at each code that differs from a commoner one only in letter case, spacing or punctuation.
pub(super) fn strays(header: &Header, rows: &[&Row]) -> Vec<Diagnostic> {
    let cells = || rows.iter().filter_map(|row| Some((header.cell(row, "set")?, header.cell(row, "name")?)));
    let mut spellings = BTreeMap::<String, BTreeMap<&str, usize>>::new();
    for (code, _) in cells() {
        *spellings.entry(squeezed(code.text())).or_default().entry(code.text()).or_default() += 1;
    }
    let commonest = |counts: BTreeMap<_, usize>| counts.into_iter().min_by_key(|(_, count)| Reverse(*count));
    let usual: BTreeMap<_, _> = spellings.into_iter().filter_map(|(key, all)| Some((key, commonest(all)?.0))).collect();
    let warnings = cells().filter_map(|(code, name)| {
        let usual = *usual.get(&squeezed(code.text())).filter(|usual| **usual != code.text())?;
        let message = format!("{} puts this card into another set than {}", quoted(code.text()), quoted(usual));
        let warning = Diagnostic::warning("stray-set-code", code.span(), message);
        Some(warning.help(format!("did you mean {}?", quoted(usual))).fix(code.span(), usual).card(name.text()))
    });
    warnings.collect()
}
