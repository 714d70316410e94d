use std::fmt;

use serde::Serialize;

use crate::Span;

/// A fault in a user's file, told in a card designer's words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// Kebab-case, and named for the fault.
    pub code: &'static str,
    pub severity: Severity,
    pub message: String,
    pub span: Span,
    /// A few words to show at the span.
    pub label: Option<String>,
    pub help: Option<String>,
    pub fix: Option<Fix>,
    /// Words that may have been meant in place of those at the span. Unlike a fix, they are not known to mend the fault.
    pub guesses: Vec<String>,
    /// The card at fault, as the source spells its name.
    pub card: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

/// An edit that mends the fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    pub span: Span,
    pub replacement: String,
}

impl Diagnostic {
    pub fn error(code: &'static str, span: Span, message: impl Into<String>) -> Self {
        let message = message.into();
        Self {
            code,
            severity: Severity::Error,
            message,
            span,
            label: None,
            help: None,
            fix: None,
            guesses: Vec::new(),
            card: None,
        }
    }

    pub fn warning(code: &'static str, span: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(code, span, message) }
    }

    #[must_use]
    pub fn label(self, label: impl Into<String>) -> Self {
        Self { label: Some(label.into()), ..self }
    }

    #[must_use]
    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    #[must_use]
    pub fn fix(self, span: Span, replacement: impl Into<String>) -> Self {
        Self { fix: Some(Fix { span, replacement: replacement.into() }), ..self }
    }

    /// Asks in its help whether one of these was meant.
    #[must_use]
    pub fn guesses(self, guesses: Vec<String>) -> Self {
        let help = format!("did you mean \"{}\"?", guesses.join("\" or \""));
        if guesses.is_empty() { self } else { Self { guesses, ..self.help(help) } }
    }

    #[must_use]
    pub fn card(self, name: impl Into<String>) -> Self {
        Self { card: Some(name.into()), ..self }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
        })
    }
}
