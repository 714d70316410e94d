//! LackeyCCG set files: tab-separated rows under a header.

mod header;
mod row;
mod set_code;
mod shift;
#[cfg(test)]
mod tests;

use cardc_source::{Diagnostic, FileId, Sources, Span};

use crate::spelling::{plain, quoted};
use crate::{CardRecord, SetFile};
use header::Header;
pub(crate) use header::is_header;
use row::Row;
use shift::Layout;

/// Whether a line has about as many cells as a card needs.
pub(crate) fn is_like_row(line: &str) -> bool {
    line.matches('\t').count() >= 9
}

pub(crate) fn read(sources: &Sources, file: FileId, stem: &str) -> SetFile {
    let rows = row::split(file, sources.text(file));
    let mut set = SetFile::default();
    let Some(first) = rows.iter().position(Row::is_header) else {
        let error = Diagnostic::error("missing-header", Span::new(file, 0..0), "this set file has no header row");
        set.diagnostics.push(error.help("start the file with a row that names the columns: Name, Set, ... Text"));
        return set;
    };
    // Sorting a sheet can carry the header below some cards.
    let mut above: Vec<_> = rows[..first].iter().filter(|row| !is_title(row, &mut set)).collect();
    // Files that were joined end to end have a header each.
    for table in rows[first..].chunk_by(|_, next| !next.is_header()) {
        let rows: Vec<_> = above.drain(..).chain(&table[1..]).collect();
        read_table(&Header::new(&table[0]), &rows, stem, &mut set);
    }
    set
}

fn is_title(row: &Row, set: &mut SetFile) -> bool {
    let filled = row.cells.iter().filter(|cell| !cell.is_empty()).count();
    if (3..5).contains(&filled) {
        let message = "this row stands above the header, and is not read as a card";
        set.diagnostics.push(Diagnostic::warning("row-above-header", row.span, message));
    }
    filled < 5
}

fn read_table(header: &Header, rows: &[&Row], stem: &str, set: &mut SetFile) {
    let header_faults = header.faults();
    let layout = Layout::new(header, rows);
    set.diagnostics.extend(set_code::strays(header, rows));
    let mut rows = rows.iter().copied().peekable();
    while let Some(row) = rows.next() {
        if header.cell(row, "type").is_some_and(|kind| plain(kind.text()) == "reminder") {
            continue;
        }
        let name = header.cell(row, "name");
        let fault = if !header_faults.is_empty() {
            Some(Diagnostic::error("unreadable-row", row.span, "this card is left out until the header is mended"))
        } else if let Some(rest) = rows.next_if(|next| layout.continues(row, next)) {
            let error = Diagnostic::error("broken-row", rest.span, "a line break cuts this card's row in two");
            Some(error.label("this is no card of its own").help("join the two lines; put \" | \" between abilities"))
        } else {
            layout.fault(row)
        };
        match (name, fault) {
            (Some(name), Some(fault)) => set.diagnostics.push(fault.card(name.text())),
            (None, Some(fault)) => set.diagnostics.push(fault),
            (None, None) => {
                set.diagnostics.push(Diagnostic::error("missing-name", row.span, "this row has no card name"));
            }
            (Some(name), None) => {
                let mut card = CardRecord::named(name.clone(), stem);
                for (column, cell) in header.columns.iter().zip(&row.cells) {
                    if column == "text" && cell.text().contains(['\r', '\n']) {
                        let message =
                            format!("each line break in the text of {} is read as \" | \"", quoted(name.text()));
                        let warning = Diagnostic::warning("line-break-in-cell", cell.span(), message);
                        set.diagnostics.push(warning.help("LackeyCCG needs each card on one line").card(name.text()));
                    }
                    card.fill(column, row::on_one_line(cell, if column == "text" { " | " } else { " " }));
                }
                set.cards.push(card);
            }
        }
    }
    set.diagnostics.extend(header_faults);
}
