//! What the manual says of a diagnostic code.

use cardc_source::Severity;

#[derive(Clone, Copy, Debug)]
pub struct Code {
    pub name: &'static str,
    pub severity: Severity,
    pub summary: &'static str,
    pub explanation: &'static str,
}

/// Every code.
pub fn codes() -> impl Iterator<Item = Code> {
    let warning = |name, summary, explanation| Code { name, severity: Severity::Warning, summary, explanation };
    let error = |name, summary, explanation| Code { name, severity: Severity::Error, summary, explanation };
    [
        warning("misspelling", "A word is misspelt.", "The card compiles with the word that was meant."),
        warning("slip", "A small slip of grammar.", "The card compiles with the words that were meant."),
        warning("near-name", "A name nearly matches a card's.", "The text is compiled with the name as written."),
        error("unknown-wording", "The language does not have this wording.", "The card is refused."),
    ]
    .into_iter()
}
