//! Faults in the words of a text box. Those that can explain a refusal come first, the surest cause before the others.

mod doubled_word;
mod irregular_wording;
mod missing_arrow;
mod missing_line_break;
mod misspelling;
mod slip;
mod stray_line_break;
mod stray_punctuation;
mod wrong_word;

pub(crate) const LINTS: &[crate::code::Lint] = &[
    doubled_word::LINT,
    stray_line_break::LINT,
    missing_arrow::LINT,
    missing_line_break::LINT,
    wrong_word::LINT,
    misspelling::LINT,
    slip::LINT,
    irregular_wording::LINT,
    stray_punctuation::LINT,
];
