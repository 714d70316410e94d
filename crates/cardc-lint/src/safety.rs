//! Whether a fix in a text box is safe. It is never taken on trust: the card is compiled with it.

use crate::card::{Card, Form};
use crate::{Finding, Survey};

/// Tidies the spaces around the finding's fix, and marks it safe if it is in the card's text and keeps its IR.
pub(crate) fn settle(finding: &mut Finding, card: &Card, survey: &Survey) {
    let Some(fix) = &mut finding.diagnostic.fix else { return };
    let Some(mut range) = card.range_of(fix.span) else { return };
    let (text, source) = (card.text.text(), survey.sources.text(fix.span.file));
    let leaves_gap =
        fix.replacement.is_empty() && text[range.end..].starts_with(' ') || fix.replacement.starts_with(", ");
    if leaves_gap && text[..range.start].ends_with(' ') && source[..fix.span.start].ends_with(' ') {
        range.start -= 1;
        fix.span.start -= 1;
    }
    let is_quoted = source[..card.text.span().start].trim_end_matches(' ').ends_with('"');
    let breaks_cell = match card.form {
        Form::Cards => false,
        Form::Lackey => fix.replacement.contains('"') && (is_quoted || range.start == 0),
        Form::Other => fix.replacement.contains('"') || !is_quoted && fix.replacement.contains([',', ';']),
    };
    let is_verbatim = source.get(fix.span.range()) == Some(&text[range.clone()]);
    finding.is_safe = is_verbatim
        && !breaks_cell
        && card
            .abilities
            .is_some_and(|old| survey.read_with(card, range, &fix.replacement).is_some_and(|new| new == old));
}
