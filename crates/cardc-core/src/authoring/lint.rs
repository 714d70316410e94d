//! The lints of a project, and the manual of all diagnostic codes.

use std::collections::BTreeSet;

use cardc_compiler::Wanted;
use cardc_formats::SetFile;
use cardc_lint::{Compilation, Finding};
use cardc_source::{FileId, Severity, Sources};
use serde::Serialize;

use crate::authoring::Compiling;
use crate::diagnostic::shortened;
use crate::games::{AnyCards, Cards, with_cards};
use crate::project::ForLints;
use crate::{Diagnostic, Project};

/// A kind of diagnostic: one of a reader, the compiler, the deck rules or a lint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Code {
    /// As in [`Diagnostic::code`].
    pub name: &'static str,
    /// One line.
    pub summary: &'static str,
    /// Markdown, which goes on from the summary and does not repeat it.
    pub explanation: &'static str,
    pub default_level: Severity,
    /// Whether it keeps a card, a file or a deck from being used, so that no level can silence it. Some other
    /// codes are errors now and then, and [`Diagnostic::is_error`] has the last word.
    pub is_refusal: bool,
}

impl Code {
    /// In the order of their names.
    pub fn all() -> Vec<Self> {
        let mut all: Vec<_> = cardc_lint::codes().iter().map(Self::new).collect();
        all.sort_by_key(|code| code.name);
        all
    }

    pub fn find(name: &str) -> Option<Self> {
        cardc_lint::codes().iter().find(|code| code.name == name).map(Self::new)
    }

    /// The code of this name, or a sentence that offers the nearest one.
    pub fn named(name: &str) -> Result<Self, String> {
        Self::find(name).ok_or_else(|| {
            let likeness = |code: &Self| (strsim::jaro_winkler(code.name, &name.to_lowercase()), code.name);
            let nearest = Self::all().iter().map(likeness).max_by(|a, b| a.0.total_cmp(&b.0));
            let help = match nearest {
                Some((likeness, meant)) if likeness > 0.85 => format!("did you mean \"{meant}\"?"),
                Some(_) | None => "`cardc check --explain` lists them".to_owned(),
            };
            format!("there is no code \"{}\"; {help}", shortened(name, 80))
        })
    }

    /// The manual of all codes, in Markdown.
    pub fn manual() -> String {
        cardc_lint::manual()
    }

    fn new(code: &'static cardc_lint::Code) -> Self {
        Self {
            name: code.name,
            summary: &code.summary,
            explanation: &code.explanation,
            default_level: code.severity,
            is_refusal: code.severity == Severity::Error,
        }
    }
}

impl Project {
    /// All that [`diagnostics`](Self::diagnostics) has, and the lints, in the order of the files.
    ///
    /// The lints are run by this call, and keep no card out of the pool. They are warnings, but for one that finds the
    /// cause of an error: it stands in place of that error, and is one itself. The cards of a compiled pool are compared
    /// with, and not linted.
    pub fn lint(&self) -> Vec<Diagnostic> {
        let kept = &self.for_lints;
        let cards = kept.sets.iter().take(kept.editable).flat_map(|set| &set.cards);
        let files: BTreeSet<FileId> = cards.map(|card| card.text.span().file).collect();
        self.lint_files(|file| files.contains(&file))
    }

    pub(crate) fn lint_files(&self, is_wanted: impl Fn(FileId) -> bool) -> Vec<Diagnostic> {
        let ForLints { sets, diagnostics, .. } = &self.for_lints;
        let findings = self.cards.lint(&self.sources, sets, diagnostics, &|card| is_wanted(card.text.span().file));
        findings.iter().map(|finding| Diagnostic::of_finding(finding, &self.sources)).collect()
    }
}

impl AnyCards {
    /// `diagnostics` are those that compiling the `sets` into these cards gave.
    pub fn lint(
        &self,
        sources: &Sources,
        sets: &[SetFile],
        diagnostics: &[cardc_source::Diagnostic],
        is_wanted: Wanted,
    ) -> Vec<Finding> {
        with_cards!(self, Cards { pool, lexicon, .. } => {
            Compiling::lint(Compilation { sources, sets, pool, lexicon: &**lexicon, diagnostics }, is_wanted)
        })
    }
}

impl Diagnostic {
    pub(crate) fn of_finding(finding: &Finding, sources: &Sources) -> Self {
        let mut diagnostic = Self::new(&finding.diagnostic, sources);
        diagnostic.fix.iter_mut().for_each(|fix| fix.is_safe = finding.is_safe);
        diagnostic
    }
}
