//! Runs the lints, and merges what they find with the compiler's diagnostics.

use std::collections::{BTreeMap, BTreeSet};

use cardc_source::{FileId, Span};

use crate::code::LINTS;
use crate::{Finding, Survey, safety};

/// The compiler's diagnostics and the lints, in the order of the files. Only the cards whose text is in a file that
/// passes `is_wanted` are linted; the others are there to be compared with.
pub fn lint(survey: &Survey, is_wanted: impl Fn(FileId) -> bool) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut taken = BTreeSet::new();
    for card in survey.cards.iter().filter(|card| is_wanted(card.record.text.span().file)) {
        let mut found: Vec<Finding> = Vec::new();
        let mut replaced = BTreeSet::<Span>::new();
        let mut marked = BTreeMap::new();
        for lint in LINTS.iter().flat_map(|(_, lints)| *lints) {
            for finding in (lint.check)(card, survey) {
                // Of two lints at the same words, or with a cause for the same error, the first has its say.
                let is_first = *marked.entry(finding.diagnostic.span).or_insert(lint.name) == lint.name;
                if is_first && finding.replaces.iter().all(|span| !replaced.contains(span)) {
                    replaced.extend(&finding.replaces);
                    found.push(finding);
                }
            }
        }
        let kept = || card.diagnostics.iter().filter(|known| !replaced.contains(&known.span));
        found.retain(|finding| !kept().any(|known| known.span == finding.diagnostic.span && known.fix.is_some()));
        found.extend(kept().map(|known| Finding::from((*known).clone())));
        taken.extend(card.diagnostics.iter().map(|known| (known.span, known.code)));
        for mut finding in found {
            finding.diagnostic.card = Some(card.name().to_owned());
            safety::settle(&mut finding, card, survey);
            findings.push(finding);
        }
    }
    let rest = survey.diagnostics.iter().filter(|known| !taken.contains(&(known.span, known.code)));
    findings.extend(rest.cloned().map(Finding::from));
    findings.sort_by_key(|finding| (finding.diagnostic.span.file, finding.diagnostic.span.start));
    findings
}
