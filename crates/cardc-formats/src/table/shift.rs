//! Telling that a tab is missing or has strayed in, so that no card is read with only a part of its text.

use std::collections::BTreeMap;

use cardc_source::{Diagnostic, Excerpt};

use super::header::Header;
use crate::cells::{Form, Row};
use crate::spelling::{quoted, whole_number};

/// The shape that the sound rows of a table have.
pub(super) struct Layout<'a> {
    header: &'a Header<'a>,
    form: Form,
    /// The header's number of cells, or more if most rows end in spare tabs.
    width: usize,
    /// Whether an editor has stripped the tabs from the ends of lines, so that a short row tells nothing.
    stripped: bool,
}

impl<'a> Layout<'a> {
    pub fn new(header: &'a Header<'a>, rows: &[&Row], form: Form) -> Self {
        let mut widths = BTreeMap::new();
        for row in rows {
            *widths.entry(row.cells.len()).or_insert(0_usize) += 1;
        }
        let usual = widths.into_iter().find(|(_, count)| *count > 1 && count * 2 > rows.len());
        let width = usual.map_or(0, |(width, _)| width).max(header.columns.len());
        let short = rows.iter().filter(|row| row.cells.len() < header.columns.len()).count();
        let stripped = short > 1 && !rows.iter().any(|row| row.cells.last().is_some_and(Excerpt::is_empty));
        Self { header, form, width, stripped }
    }

    /// Whether `next` is no row of its own, and would complete the line just above it.
    pub fn continues(&self, row: &Row, next: &Row) -> bool {
        let is_open = row.cells.len() < self.width || self.header.index("text") == Some(self.width - 1);
        is_open
            && self.form != Form::Sheet
            && next.index == row.index + 1
            && row.cells.len() + next.cells.len() - 1 <= self.width
            && self.fault(next).is_some()
    }

    pub fn fault(&self, row: &Row) -> Option<Diagnostic> {
        self.lost_value(row)
            .or_else(|| self.misplaced_value(row))
            .or_else(|| self.incomplete(row))
            .or_else(|| self.spilled_text(row))
            .or_else(|| self.text_too_early(row))
    }

    /// A spreadsheet takes text such as "+1 power" for a formula, and saves its complaint in place of the text.
    fn lost_value(&self, row: &Row) -> Option<Diagnostic> {
        let is_needed = |column: &str| self.header.is_of_rules(column) || column == "set";
        let mut cells = self.header.columns.iter().zip(&row.cells).enumerate();
        let (index, (_, cell)) = cells.find(|(_, (column, cell))| is_needed(column) && is_failure(cell.text()))?;
        let message = format!("a failed formula has left {} {}", quoted(cell.text()), self.place(index));
        let help = "type the value again; put an apostrophe before text that starts with =, + or -";
        Some(Diagnostic::error("unreadable-row", cell.span(), message).help(help))
    }

    fn incomplete(&self, row: &Row) -> Option<Diagnostic> {
        self.header.cell(row, "type").is_none().then(|| {
            Diagnostic::error("incomplete-row", row.span, "this row has no Type").help(match self.form {
                Form::Sheet => "each row under the header is a card".to_owned(),
                form => format!("each card is one line, with a {} between its cells", form.separator_name()),
            })
        })
    }

    /// In a row of the right width, an odd value is the compiler's to judge, unless only a shift explains it.
    fn misplaced_value(&self, row: &Row) -> Option<Diagnostic> {
        let is_odd = row.cells.len() != self.width && !(self.stripped && row.cells.len() < self.width);
        let lacks_text = self.header.cell(row, "text").is_none();
        let is_misplaced = |column: &str, value: &str| match column {
            "side" | "type" | "subtype" => is_number(value),
            "cost" | "speed" | "power" | "health" => {
                is_odd && !is_number(value) && !matches!(value, "X" | "x" | "*" | "-")
            }
            "rarity" => (is_odd || lacks_text) && is_number(value),
            "number" => lacks_text && is_like_text(value),
            _ => false,
        };
        let mut cells = self.header.columns.iter().zip(&row.cells).enumerate();
        let (index, (_, cell)) =
            cells.find(|(_, (column, cell))| !cell.is_empty() && is_misplaced(column, cell.text()))?;
        let message = format!("this row's columns are shifted: {} stands {}", quoted(cell.text()), self.place(index));
        Some(Diagnostic::error("shifted-columns", cell.span(), message).help(self.advice(row)))
    }

    fn spilled_text(&self, row: &Row) -> Option<Diagnostic> {
        let after_text = self.header.index("text")? + 1;
        let mut filled = row.cells.iter().enumerate().skip(after_text).filter(|(_, cell)| !cell.is_empty());
        let first = filled.clone().next()?.0;
        let (index, cell) = filled.find(|(index, cell)| {
            let is_pushed = *index == first && row.cells.len() > self.width;
            let value = cell.text();
            match self.header.heading(*index).map(|_| self.header.columns[*index].as_str()) {
                None => true,
                Some("script") => !value.starts_with(['<', '/']),
                Some("classification" | "draftrarity") => {
                    value.contains("->") || value.contains('|') || (is_pushed && value.contains(char::is_lowercase))
                }
                Some(_) => is_pushed,
            }
        })?;
        let message =
            format!("{} stands {}, so the card's text may be cut off", quoted(cell.text()), self.place(index));
        let help = if row.cells.len() < self.width && !self.stripped {
            self.advice(row)
        } else {
            match self.form {
                Form::Tabs => "look for a stray tab in or before the Text cell".to_owned(),
                Form::Sheet => "move it into the Text cell, or give it a column with a heading of its own".to_owned(),
                form => format!("put double quotes around a cell that holds a {}", form.separator_name()),
            }
        };
        Some(Diagnostic::error("spilled-text", cell.span(), message).help(help))
    }

    /// A missing tab puts the text into the column before its own, and the card would pass for one without text.
    fn text_too_early(&self, row: &Row) -> Option<Diagnostic> {
        let index = self.header.index("text")?.checked_sub(1)?;
        let cell = row.cells.get(index)?;
        let is_short = row.cells.len() < self.header.columns.len();
        let is_prose = !matches!(self.header.columns[index].as_str(), "name" | "set" | "side" | "type" | "subtype");
        let is_suspect = if self.stripped { cell.text().contains("->") } else { is_like_text(cell.text()) };
        (is_short && is_prose && is_suspect && self.header.cell(row, "text").is_none()).then(|| {
            let message =
                format!("this row is short and has no Text, but {} stands {}", quoted(cell.text()), self.place(index));
            Diagnostic::error("shifted-columns", cell.span(), message).help(self.advice(row))
        })
    }

    fn place(&self, index: usize) -> String {
        self.header.heading(index).map_or("under no heading".to_owned(), |heading| format!("under {heading}"))
    }

    fn advice(&self, row: &Row) -> String {
        match (row.cells.len(), self.header.columns.len()) {
            (cells, columns) if cells == columns => "move the values under their headings".to_owned(),
            (cells, columns) => {
                format!("the row has {cells} cells and the header {columns}; check its {}s", self.form.separator_name())
            }
        }
    }
}

fn is_failure(value: &str) -> bool {
    let name = value.strip_prefix('#').and_then(|rest| rest.strip_suffix(['!', '?'])).unwrap_or_default();
    value == "#N/A"
        || name.len() > 2 && name.chars().all(|c| c.is_uppercase() || "/0".contains(c))
        || value.strip_prefix("Err:").is_some_and(|code| code.len() == 3 && is_number(code))
}

fn is_number(value: &str) -> bool {
    let is_plain = value.chars().all(|c| c.is_ascii_digit() || ".,+-".contains(c));
    value.contains(|c: char| c.is_ascii_digit()) && (is_plain || whole_number(value).is_some())
}

/// Numbers and codes such as `12a` or `P` are not.
fn is_like_text(value: &str) -> bool {
    value.chars().filter(|c| c.is_lowercase()).count() > 2
}
