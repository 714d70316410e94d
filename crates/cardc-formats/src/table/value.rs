//! A cell's value, without what a spreadsheet has done to it.

use cardc_source::Excerpt;

use crate::column;
use crate::phrase::Phrase;

pub(super) fn read(column: &str, cell: &Excerpt) -> Excerpt {
    let cell = unguarded(cell);
    match column::usual_spelling(column, cell.text()) {
        Some(usual) => Excerpt::standing_for(cell.span(), usual),
        None if is_one_line(cell.text()) => cell,
        None => on_one_line(&cell, if matches!(column, "text" | "epic" | "back") { " | " } else { " " }),
    }
}

/// The cell without the apostrophe that keeps a spreadsheet from taking it for a formula.
pub(super) fn unguarded(cell: &Excerpt) -> Excerpt {
    let is_guarded = cell.text().starts_with('\'') && column::is_like_formula(cell.text());
    if is_guarded { cell.slice(1..cell.text().len()) } else { cell.clone() }
}

fn is_one_line(text: &str) -> bool {
    memchr::memchr2(b'\r', b'\n', text.as_bytes()).is_none()
}

/// The cell with `separator` for each line break.
fn on_one_line(cell: &Excerpt, separator: &str) -> Excerpt {
    let mut joined = cell.slice(0..0);
    let mut offset = 0;
    for line in cell.text().split(['\r', '\n']) {
        let has_bar = joined.text().ends_with('|') || line.trim_start().starts_with('|');
        joined.join(if has_bar { " " } else { separator }, &cell.slice(offset..offset + line.len()).trim());
        offset += line.len() + 1;
    }
    joined
}
