//! Sets as rows under a header: LackeyCCG's files, CSV files and sheets.

pub(crate) mod edit;
mod header;
mod set_code;
mod shift;
#[cfg(test)]
mod tests;
mod value;

use cardc_source::{Diagnostic, Excerpt, FileId, Sources, Span};

use crate::cells::{self, Form, Row};
use crate::phrase::Phrase;
use crate::spelling::{NO_BREAK_SPACE, quoted};
use crate::{CardRecord, Game, SetFile, column};
use header::Header;
pub(crate) use header::is_header;
use shift::Layout;

/// Whether a line has about as many cells as a card needs.
pub(crate) fn is_like_row(line: &str, separators: &[char]) -> bool {
    line.matches(separators).count() >= 9
}

fn is_header_row(row: &Row) -> bool {
    is_header(row.cells.iter().map(Excerpt::text))
}

pub(crate) fn read(sources: &Sources, file: FileId, form: Form, stem: &str) -> SetFile {
    let rows = cells::split(file, sources.text(file), form);
    let mut set = SetFile::default();
    let Some(first) = rows.iter().position(is_header_row) else {
        let error = Diagnostic::error("missing-header", Span::new(file, 0..0), "this set file has no header row");
        set.diagnostics.push(error.help("start the file with a row that names the columns: Name, Set, ... Text"));
        return set;
    };
    // Sorting a sheet can carry the header below some cards.
    let mut above: Vec<_> = rows[..first].iter().filter(|row| !is_title(row, &mut set)).collect();
    let mut game = None;
    // Files that were joined end to end have a header each.
    for table in rows[first..].chunk_by(|_, next| !is_header_row(next)) {
        let rows: Vec<_> = above.drain(..).chain(&table[1..]).collect();
        let header = Header::new(&table[0]);
        if *game.get_or_insert(header.game) == header.game {
            read_table(&header, &rows, form, stem, &mut set);
        } else {
            let message = format!("this header is for {}, and the one above it is not", header.game.title());
            set.diagnostics.push(Diagnostic::error("second-game", table[0].span, message));
        }
    }
    let told = game.filter(|game| *game != Game::default());
    SetFile { game: told.map(|game| Excerpt::standing_for(rows[first].span, game.name())), ..set }
}

fn is_title(row: &Row, set: &mut SetFile) -> bool {
    let filled = row.cells.iter().filter(|cell| !cell.is_empty()).count();
    if (3..5).contains(&filled) {
        let message = "this row stands above the header, and is not read as a card";
        set.diagnostics.push(Diagnostic::warning("row-above-header", row.span, message));
    }
    if filled < 5 {
        set.remarks.push(row.span);
    }
    filled < 5
}

fn read_table(header: &Header, rows: &[&Row], form: Form, stem: &str, set: &mut SetFile) {
    let header_faults = header.faults();
    let layout = Layout::new(header, rows, form);
    set.columns.extend(header.extras());
    set.diagnostics.extend(set_code::strays(header, rows));
    set.cards.reserve(rows.len());
    let mut rows = rows.iter().copied().peekable();
    while let Some(row) = rows.next() {
        let name = header.cell(row, "name");
        if header.cell(row, "type").is_some_and(|kind| column::is_reminder(kind.text())) {
            match name {
                Some(name) => set.add(record(header, row, name, form, stem)),
                None => set.remarks.push(row.span),
            }
            continue;
        }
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
                let broken = header.cell(row, "text").filter(|cell| cell.text().contains(['\r', '\n']));
                if let Some(cell) = broken.filter(|_| form == Form::Tabs) {
                    let message = format!("each line break in the text of {} is read as \" | \"", quoted(name.text()));
                    let warning = Diagnostic::warning("line-break-in-cell", cell.span(), message);
                    set.diagnostics.push(warning.help("LackeyCCG needs each card on one line").card(name.text()));
                }
                match header.game.settle(record(header, row, name, form, stem)) {
                    Ok(record) => set.add(record),
                    Err(fault) => set.diagnostics.push(fault.card(name.text())),
                }
            }
        }
    }
    set.diagnostics.extend(header_faults);
}

fn record(header: &Header, row: &Row, name: &Excerpt, form: Form, stem: &str) -> CardRecord {
    let mut card = CardRecord::named(name.clone(), stem);
    for (index, cell) in row.cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
        let column = header.column(index);
        card.fill(&column, value::read(&column, cell));
    }
    if form != Form::Tabs {
        card.name = card.name.replacing(NO_BREAK_SPACE, " ");
    }
    card
}
