//! Runs the lints, and merges what they find with the compiler's diagnostics.

use std::collections::{BTreeMap, BTreeSet};

use cardc_compiler::{Lexicon, Wanted};
use cardc_formats::SetFile;
use cardc_ir::swtcg::Swtcg;
use cardc_ir::{Game, Pool};
use cardc_source::{Diagnostic, Sources, Span};

use crate::code::{Checks, LINTS};
use crate::row::Row;
use crate::{Finding, Survey, safety};

/// What the compiler was given, and what it gave back.
#[derive(Debug)]
pub struct Compilation<'a, G: Game = Swtcg, L = Lexicon> {
    pub sources: &'a Sources,
    pub sets: &'a [SetFile],
    pub pool: &'a Pool<G>,
    pub lexicon: &'a L,
    pub diagnostics: &'a [Diagnostic],
}

impl<G: Game, L> Clone for Compilation<'_, G, L> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Game, L> Copy for Compilation<'_, G, L> {}

/// The compiler's diagnostics and the lints for the TCG, in the order of the files. Only the cards that are
/// wanted are linted; the others are there to be compared with.
pub fn lint(compilation: Compilation, is_wanted: Wanted) -> Vec<Finding> {
    let (survey, mut run) = (Survey::new(compilation, is_wanted), Run::default());
    for card in survey.cards.iter().filter(|card| is_wanted(card.record)) {
        let found = run.check(card, |checks| checks.swtcg.map(|check| check(card, &survey)).unwrap_or_default());
        for finding in found {
            let Some(text) = safety::mended_text(finding, card, compilation.sources) else { continue };
            finding.is_safe = card.abilities.is_some_and(|old| survey.read(card, &text).is_some_and(|new| new == old));
        }
    }
    run.finish(compilation.diagnostics)
}

#[derive(Default)]
pub(crate) struct Run {
    pub findings: Vec<Finding>,
    /// The compiler's diagnostics that are among them, or have been replaced.
    taken: BTreeSet<(Span, &'static str)>,
}

impl Run {
    /// Lints one row, and gives what is found. `of_game` runs a lint's check for the row's game.
    pub fn check(&mut self, row: &Row, of_game: impl Fn(&Checks) -> Vec<Finding>) -> &mut [Finding] {
        let mut found: Vec<Finding> = Vec::new();
        let mut replaced = BTreeSet::<Span>::new();
        let mut marked = BTreeMap::new();
        for lint in LINTS.iter().flat_map(|(_, lints)| *lints) {
            for finding in lint.checks.text.into_iter().flat_map(|check| check(row)).chain(of_game(&lint.checks)) {
                // Of two lints at the same words, or with a cause for the same error, the first has its say.
                let is_first = *marked.entry(finding.diagnostic.span).or_insert(lint.name) == lint.name;
                if is_first && finding.replaces.iter().all(|span| !replaced.contains(span)) {
                    replaced.extend(&finding.replaces);
                    found.push(finding);
                }
            }
        }
        let kept = || row.diagnostics.iter().filter(|known| !replaced.contains(&known.span));
        found.retain(|finding| !kept().any(|known| known.span == finding.diagnostic.span && known.fix.is_some()));
        found.extend(kept().map(|known| Finding::from((*known).clone())));
        found.iter_mut().for_each(|finding| finding.diagnostic.card = Some(row.name().to_owned()));
        self.taken.extend(row.diagnostics.iter().map(|known| (known.span, known.code)));
        let first = self.findings.len();
        self.findings.extend(found);
        &mut self.findings[first..]
    }

    /// Adds the rest of the compiler's diagnostics.
    pub fn finish(mut self, diagnostics: &[Diagnostic]) -> Vec<Finding> {
        let rest = diagnostics.iter().filter(|known| !self.taken.contains(&(known.span, known.code)));
        self.findings.extend(rest.cloned().map(Finding::from));
        self.findings.sort_by_key(|finding| (finding.diagnostic.span.file, finding.diagnostic.span.start));
        self.findings
    }
}
