use cardc_source::Diagnostic;

use crate::card::Card;
use crate::code::lint;
use crate::{Finding, Survey};

lint! {
    /// A line break falls in mid-sentence.
    ///
    /// ` | ` stands between abilities, and a script that guesses it from a card's layout may put one where the line only
    /// wrapped. Where the sentence plainly goes on, the card compiles and the fix is safe. Where a capital follows, the card
    /// is refused. In a `.cards` file, go on in a line that is indented deeper and has no `|`.
    Warning "stray-line-break"
}

/// No ability ends in these.
const DANGLING: [&str; 8] = [" a", " an", " each", " gets", " get", " with", " other", " opponent's"];

fn check(card: &Card, survey: &Survey) -> Vec<Finding> {
    let text = card.text.text();
    let errors: Vec<_> = card
        .diagnostics
        .iter()
        .filter(|known| known.is_error())
        .filter_map(|error| Some((*error, card.range_of(error.span)?)))
        .collect();
    let fault = |pair: &[std::ops::Range<usize>]| {
        let caused: Vec<_> =
            errors.iter().filter(|(_, words)| (pair[0].start..pair[1].end).contains(&words.start)).collect();
        let gap = pair[0].end..pair[1].start;
        let is_open = !text[pair[0].clone()].ends_with(['.', '"', '”', ')']);
        let dangles = DANGLING.iter().any(|end| text[pair[0].clone()].ends_with(end));
        if caused.is_empty() || !is_open || !dangles && !survey.mends(card, gap.clone(), " ") {
            return None;
        }
        let bar = gap.start + text[gap].find('|')?;
        let span = card.text.span_of(bar..bar + 1);
        let error = Diagnostic::warning(NAME, span, "this line break falls in mid-sentence").help("take it away");
        Some(Finding::instead_of(error.fix(span, ""), caused.into_iter().map(|(error, _)| *error)))
    };
    if errors.is_empty() { Vec::new() } else { card.lines().windows(2).take(20).filter_map(fault).collect() }
}
