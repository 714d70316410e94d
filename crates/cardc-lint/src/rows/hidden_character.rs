use cardc_source::Diagnostic;

use crate::card::Card;
use crate::code::lint;
use crate::row::Form;
use crate::{Finding, Survey};

lint! {
    /// A Lackey set file has a character that LackeyCCG does not show.
    ///
    /// Word processors and spreadsheets put curly quotes and long dashes in place of what is typed, and LackeyCCG hides
    /// them. The fix writes the plain character, and is safe outside a name. Other sorts of file are not checked, since
    /// `cardc convert` writes plain characters.
    Warning "hidden-character"
}

/// So many show that the cell must be typed again.
const MOST_IN_A_CELL: usize = 50;

fn check(card: &Card, survey: &Survey) -> Vec<Finding> {
    let mut findings = Vec::new();
    let is_shown = |column: &str| ["name", "subtype", "text", "usage", "flavor"].contains(&column);
    for (column, cell) in
        card.cells().filter(|(column, cell)| card.form == Form::Lackey && !cell.text().is_ascii() && is_shown(column))
    {
        let text = cell.text();
        let hidden = text.char_indices().filter_map(|(at, character)| Some((at, character, plain(character)?)));
        // What follows these is part of a damaged character.
        let is_damage = |at: usize| text[..at].ends_with(['€', 'â', 'Â', 'Ã']);
        for (at, character, (what, plain)) in hidden.filter(|(at, ..)| !is_damage(*at)).take(MOST_IN_A_CELL) {
            let span = cell.span_of(at..at + character.len_utf8());
            let help = match plain {
                "" => "take it away".to_owned(),
                " " => "write an ordinary space".to_owned(),
                _ => format!("write {plain}"),
            };
            let warning = Diagnostic::warning(NAME, span, format!("LackeyCCG does not show this {what}"));
            let is_quoted = survey.sources.text(span.file)[..cell.span().start].ends_with('"');
            let is_safe = ["usage", "flavor"].contains(&column) && (plain != "\"" || !is_quoted && at > 0);
            let caused = card.diagnostics.iter().copied().filter(|known| known.span == span && known.is_error());
            findings.push(Finding::instead_of(warning.help(help).fix(span, plain), caused).safe_if(is_safe));
        }
    }
    findings
}

fn plain(character: char) -> Option<(&'static str, &'static str)> {
    Some(match character {
        '“' | '”' | '„' => ("curly quote", "\""),
        '‘' | '’' => ("curly apostrophe", "'"),
        '–' | '—' | '−' | '\u{2011}' => ("long dash", "-"),
        '→' => ("arrow", "->"),
        '•' => ("bullet", "*"),
        '…' => ("ellipsis", "..."),
        '\u{A0}' => ("non-breaking space", " "),
        '\u{AD}' | '\u{200B}' | '\u{FEFF}' => ("invisible character", ""),
        _ => return None,
    })
}
