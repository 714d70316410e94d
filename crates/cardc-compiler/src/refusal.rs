use std::ops::Range;

use cardc_ir::limits::Excess;
use cardc_source::{Diagnostic, Excerpt};

/// Which of three things stops a card from compiling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RefusalKind {
    /// The card is wrong as it stands, in any wording.
    Mistake,
    /// The card may be fine, but the language does not have its wording.
    Wording,
    /// The card is understood, and the rules of the game do not allow it.
    Rules,
}

/// Why a text does not compile. `range` is in that text.
#[derive(Clone, Debug)]
pub(crate) struct Refusal {
    pub kind: RefusalKind,
    pub code: &'static str,
    pub range: Range<usize>,
    pub message: String,
    pub help: Option<String>,
    /// Words that may have been meant.
    pub guesses: Vec<String>,
}

/// Something that compiles, but should be put right. `range` is in the text.
#[derive(Clone, Debug)]
pub(crate) struct Slip {
    pub code: &'static str,
    pub range: Range<usize>,
    pub message: String,
    /// What was compiled in its place.
    pub read_as: Option<String>,
}

impl RefusalKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Mistake => "a mistake",
            Self::Wording => "wording that the language does not have",
            Self::Rules => "something that the rules do not allow",
        }
    }
}

impl Refusal {
    pub fn mistake(code: &'static str, range: Range<usize>, message: impl Into<String>) -> Self {
        Self { kind: RefusalKind::Mistake, code, range, message: message.into(), help: None, guesses: Vec::new() }
    }

    pub fn wording(range: Range<usize>, message: impl Into<String>) -> Self {
        Self { kind: RefusalKind::Wording, ..Self::mistake("unknown-wording", range, message) }
    }

    pub fn against_rules(code: &'static str, range: Range<usize>, message: impl Into<String>) -> Self {
        Self { kind: RefusalKind::Rules, ..Self::mistake(code, range, message) }
    }

    /// Of the whole of a text that has been read, and is past a limit.
    pub fn excessive(excess: &Excess, text: &str) -> Self {
        let code = if *excess == Excess::Number { "number-too-large" } else { "too-deep" };
        Self::mistake(code, 0..text.len(), format!("this text {excess}"))
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub fn guesses(self, guesses: Vec<String>) -> Self {
        Self { guesses, ..self }
    }

    pub fn diagnostic(&self, text: &Excerpt) -> Diagnostic {
        let error =
            Diagnostic::error(self.code, text.span_of(self.range.clone()), &self.message).label(self.kind.name());
        Diagnostic { help: self.help.clone(), ..error }.guesses(self.guesses.clone())
    }
}

impl Slip {
    pub fn repaired(code: &'static str, range: Range<usize>, printed: &str, read_as: &str) -> Self {
        Self { code, range, message: format!("\"{printed}\" is read as \"{read_as}\""), read_as: Some(read_as.into()) }
    }

    pub fn diagnostic(&self, text: &Excerpt) -> Diagnostic {
        let span = text.span_of(self.range.clone());
        let warning = Diagnostic::warning(self.code, span, &self.message);
        match &self.read_as {
            Some(read_as) if read_as.is_empty() => warning.fix(span, read_as).help("take it away"),
            Some(read_as) => warning.fix(span, read_as).help(format!("write \"{read_as}\"")),
            None => warning,
        }
    }
}
