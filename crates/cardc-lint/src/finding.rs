//! A diagnostic, with what only a lint can say of it.

use cardc_source::{Diagnostic, Severity, Span};

#[derive(Clone, Debug)]
pub struct Finding {
    pub diagnostic: Diagnostic,
    /// Whether its fix changes no IR and renames no card.
    pub is_safe: bool,
    /// Where the compiler's diagnostics are that tell of the same fault less well.
    pub(crate) replaces: Vec<Span>,
}

impl From<Diagnostic> for Finding {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { diagnostic, is_safe: false, replaces: Vec::new() }
    }
}

impl Finding {
    /// A diagnostic that stands in place of `others`, and is an error if one of them is.
    pub(crate) fn instead_of<'d>(diagnostic: Diagnostic, others: impl IntoIterator<Item = &'d Diagnostic>) -> Self {
        let mut finding = Self::from(diagnostic);
        for other in others {
            finding.replaces.push(other.span);
            if other.is_error() {
                finding.diagnostic.severity = Severity::Error;
            }
        }
        finding
    }

    /// For a fix outside the text box. One within it is put to the test.
    pub(crate) fn safe_if(self, is_safe: bool) -> Self {
        Self { is_safe, ..self }
    }
}

/// The findings of a check that makes only plain diagnostics.
pub(crate) fn all(diagnostics: impl IntoIterator<Item = Diagnostic>) -> Vec<Finding> {
    diagnostics.into_iter().map(Finding::from).collect()
}
