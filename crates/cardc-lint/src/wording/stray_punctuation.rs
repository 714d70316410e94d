use std::ops::Range;

use cardc_source::Diagnostic;

use crate::code::lint;
use crate::row::Row;
use crate::{Finding, finding};

lint! {
    /// A mark is doubled, or a space beside it is missing or astray.
    ///
    /// As in `turn..`, `unit , draw`, `turn.When` and `Force->Evade`. The fix is safe.
    Warning "stray-punctuation", text: check
}

fn check(card: &Row) -> Vec<Finding> {
    let text = card.text.text();
    let may_start = |at: &usize| matches!(text.as_bytes()[*at..], [b'.' | b',' | b'-', ..] | [b' ', b'.' | b',', ..]);
    let found = (0..text.len()).filter(may_start).filter_map(|at| fault(&text[..at], &text[at..]));
    finding::all(found.take(50).map(|(range, meant, message)| {
        let span = card.text.span_of(range);
        Diagnostic::warning(NAME, span, message).help(format!("write \"{meant}\"")).fix(span, meant)
    }))
}

/// The fault that starts where `before` ends and `rest` begins, and what should stand there.
fn fault(before: &str, rest: &str) -> Option<(Range<usize>, &'static str, &'static str)> {
    let ends_word = before.ends_with(char::is_alphanumeric);
    let then =
        |mark: &str, test: fn(char) -> bool| rest.strip_prefix(mark).is_some_and(|after| after.starts_with(test));
    let (length, meant, message) = if rest.starts_with("..") && !rest.starts_with("...") && !before.ends_with('.') {
        (2, ".", "this full stop is doubled")
    } else if rest.starts_with(",,") && !before.ends_with(',') {
        (2, ",", "this comma is doubled")
    } else if ends_word && rest.starts_with(" ,") {
        (2, ",", "a space stands before this comma")
    } else if ends_word && rest.starts_with(" .") && !rest.starts_with(" ..") {
        (2, ".", "a space stands before this full stop")
    } else if ends_word && then(",", char::is_alphabetic) {
        (1, ", ", "the space after this comma is missing")
    } else if before.ends_with(char::is_lowercase) && then(".", char::is_uppercase) {
        (1, ". ", "the space after this full stop is missing")
    } else if rest.starts_with("- >") {
        (3, "->", "a space splits this arrow")
    } else if rest.starts_with("->") {
        let lacks = (before.ends_with(|c: char| !c.is_whitespace()), then("->", |c| !c.is_whitespace()));
        let meant = match lacks {
            (true, true) => " -> ",
            (true, false) => " ->",
            (false, true) => "-> ",
            (false, false) => return None,
        };
        (2, meant, "an arrow has a space on each side")
    } else {
        return None;
    };
    Some((before.len()..before.len() + length, meant, message))
}
