use cardc_source::{Diagnostic, Excerpt, Span};

use crate::card::Card;
use crate::code::lint;
use crate::row::Form;
use crate::{Finding, Survey};

lint! {
    /// A spreadsheet has put quotes around a cell of a Lackey set file, and doubled those within it.
    ///
    /// cardc reads the cell as it was meant, but LackeyCCG knows no quoting, and shows `""` as it stands. The fix takes the
    /// quoting away. It is safe outside a name, on which decks depend.
    Warning "spreadsheet-quoting"
}

fn check(card: &Card, survey: &Survey) -> Vec<Finding> {
    let cells = card.cells().filter(|(_, cell)| card.form == Form::Lackey && !cell.is_empty());
    cells.filter_map(|(column, cell)| fault(column, cell, survey)).collect()
}

fn fault(column: &str, cell: &Excerpt, survey: &Survey) -> Option<Finding> {
    let (inner, text) = (cell.span(), cell.text());
    let source = survey.sources.text(inner.file);
    let start = source.get(..inner.start)?.trim_end_matches(' ').strip_suffix('"')?.len();
    let end = source.len() - source.get(inner.end..)?.trim_start_matches(' ').strip_prefix('"')?.len();
    // A line break within the quotes has a warning of its own.
    if source[start..end].contains(['\r', '\n']) {
        return None;
    }
    let span = Span::new(inner.file, start..end);
    let message = format!("a spreadsheet has quoted this card's {column}, and LackeyCCG shows the extra quotes");
    let warning = Diagnostic::warning(NAME, span, message)
        .help("take away the outer quotes, and write each doubled quote once")
        .fix(span, text);
    // A cell that still began with a quote could be taken for a quoted one.
    Some(Finding::from(warning).safe_if(column != "name" && !(text.starts_with('"') && text.ends_with('"'))))
}
