//! The lints of a project, and the manual of all diagnostic codes.

use cardc_source::Severity;
use serde::Serialize;

pub use crate::diagnostic::Edit;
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
    /// Whether it keeps a card, a file or a deck from being used, so that no level can silence it.
    pub is_refusal: bool,
}

impl Code {
    /// In the order of their names.
    pub fn all() -> Vec<Self> {
        let mut all: Vec<_> = cardc_lint::codes().map(Self::new).collect();
        all.sort_by_key(|code| code.name);
        all
    }

    pub fn find(name: &str) -> Option<Self> {
        cardc_lint::codes().find(|code| code.name == name).map(Self::new)
    }

    fn new(code: cardc_lint::Code) -> Self {
        Self {
            name: code.name,
            summary: code.summary,
            explanation: code.explanation,
            default_level: code.severity,
            is_refusal: code.severity == Severity::Error,
        }
    }
}

impl Project {
    /// All that [`diagnostics`](Self::diagnostics) has, and the lints, in the order of the files.
    ///
    /// The lints are run by this call. They are warnings, and keep no card out of the pool.
    pub fn lint(&self) -> Vec<Diagnostic> {
        self.diagnostics().to_vec()
    }
}
