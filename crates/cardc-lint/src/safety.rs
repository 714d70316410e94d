//! Whether a fix in a text box is safe. It is never taken on trust: the card is compiled with it.

use cardc_source::Sources;

use crate::Finding;
use crate::row::{Form, Row};

/// Tidies the spaces around the finding's fix. Gives the text box with the fix, if it is in that and can be written to
/// its file. The fix is safe if that text has the same IR.
pub(crate) fn mended_text(finding: &mut Finding, card: &Row, sources: &Sources) -> Option<String> {
    let fix = finding.diagnostic.fix.as_mut()?;
    let mut range = card.range_of(fix.span)?;
    let (text, source) = (card.text.text(), sources.text(fix.span.file));
    let leaves_gap =
        fix.replacement.is_empty() && text[range.end..].starts_with(' ') || fix.replacement.starts_with(", ");
    if leaves_gap && text[..range.start].ends_with(' ') && source[..fix.span.start].ends_with(' ') {
        range.start -= 1;
        fix.span.start -= 1;
    }
    let is_quoted = source[..card.text.span().start].trim_end_matches(' ').ends_with('"');
    let breaks_cell = match card.form {
        Form::Cards => false,
        Form::Json => fix.replacement.contains(['"', '\\']),
        Form::Lackey => fix.replacement.contains('"') && (is_quoted || range.start == 0),
        Form::Other => fix.replacement.contains('"') || !is_quoted && fix.replacement.contains([',', ';']),
    };
    let is_verbatim = source.get(fix.span.range()) == Some(&text[range.clone()]);
    finding.is_safe = false;
    (is_verbatim && !breaks_cell).then(|| [&text[..range.start], &fix.replacement, &text[range.end..]].concat())
}
