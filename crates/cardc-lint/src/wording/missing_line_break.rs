use std::ops::Range;

use cardc_source::Diagnostic;

use crate::card::Card;
use crate::code::lint;
use crate::{Finding, Survey};

lint! {
    /// Two abilities stand on one line.
    ///
    /// Put ` | ` between them, or in a `.cards` file start a line with `|`. After a full stop the card still compiles.
    /// Without one, as in `Armor Shields 1`, it is refused.
    Warning "missing-line-break"
}

/// How many places are tried for each error.
const TRIES: usize = 4;

fn check(card: &Card, survey: &Survey) -> Vec<Finding> {
    let text = card.text.text();
    let fault = |(error, stop): (&Diagnostic, Range<usize>)| {
        let line = card.line_at(stop.start);
        let starts = card.words.iter().filter(|word| word.text.starts_with(char::is_uppercase) || word.text == "tap");
        let starts = starts.map(|word| word.range.start - usize::from(text[..word.range.start].ends_with('[')));
        let follows_keyword =
            |at: &usize| ends_in_keyword(text[line.start..*at].trim_end(), survey) && text[..*at].ends_with(' ');
        let mut places: Vec<usize> =
            starts.filter(|at| line.start < *at && *at < line.end).filter(follows_keyword).collect();
        places.sort_by_key(|at| at.abs_diff(stop.start));
        let at = places.into_iter().take(TRIES).find(|at| survey.mends(card, *at..*at, "| "))?;
        let message = "another ability starts here, and the line break before it is missing";
        let found = Diagnostic::warning(NAME, card.text.span_of(at..line.end), message).help("put \"|\" before it");
        Some(Finding::instead_of(found.fix(card.text.span_of(at..at), "| "), [error]))
    };
    let mut findings: Vec<Finding> = card.unread().into_iter().take(10).filter_map(fault).collect();
    if card.abilities.is_some() {
        findings.extend(card.lines().into_iter().flat_map(|line| before_costs(card, line, survey)));
    }
    findings
}

/// Whether the words end as an ability can without a full stop: in a keyword and its number, a reminder or a quote.
fn ends_in_keyword(words: &str, survey: &Survey) -> bool {
    let bare = words.trim_end_matches(|c: char| c.is_ascii_digit() || " +-X".contains(c));
    words.ends_with([')', '"']) || survey.pool.keywords.iter().any(|keyword| bare.ends_with(&keyword.name))
}

/// An activated ability that follows a full stop, outside any quotes, list or heading.
fn before_costs(card: &Card, line: Range<usize>, survey: &Survey) -> Vec<Finding> {
    let words = &card.text.text()[line.clone()];
    let start_of_cost = |arrow: usize| {
        let stop = words[..arrow].rfind(". ")? + 2;
        let is_plain = !words[..arrow].contains(['"', '“', '*', ':', '(']) && !words[..arrow].contains(" - ");
        let at = line.start + stop;
        (is_plain && survey.read_with(card, at..at, "| ").as_deref() == card.abilities).then(|| {
            let message = "another ability starts here, and the line break before it is missing";
            let warning = Diagnostic::warning(NAME, card.text.span_of(at..line.start + arrow + 2), message);
            warning.help("put \"|\" before it").fix(card.text.span_of(at..at), "| ").into()
        })
    };
    words.match_indices("->").filter_map(|(arrow, _)| start_of_cost(arrow)).collect()
}
