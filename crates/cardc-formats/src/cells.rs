//! Dividing text into rows and cells.

use std::ops::Range;

use cardc_source::{CELL_BREAK, Excerpt, FileId, Span};
use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use crate::phrase::Phrase;

/// What stands between the cells of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Tabs,
    Commas,
    Semicolons,
    /// The text that [`Sources`](cardc_source::Sources) makes of a sheet, in which nothing is quoted.
    Sheet,
}

/// A row that is not blank.
pub(crate) struct Row {
    pub span: Span,
    /// Trimmed and unquoted.
    pub cells: Vec<Excerpt>,
    /// Its place among all rows, blank ones included.
    pub index: usize,
}

/// Cells past this many stay together in the last one, so that a line of tabs alone takes little memory.
const MAX_CELLS: usize = 256;

impl Form {
    pub fn separator(self) -> char {
        match self {
            Self::Tabs | Self::Sheet => '\t',
            Self::Commas => ',',
            Self::Semicolons => ';',
        }
    }

    pub fn separator_name(self) -> &'static str {
        match self {
            Self::Tabs => "tab",
            Self::Commas => "comma",
            Self::Semicolons => "semicolon",
            Self::Sheet => "cell",
        }
    }
}

/// Quoting is undone only in a cell that is wholly quoted. A cell may merely start with a quote, and must then not run
/// on over the following rows.
pub(crate) fn split(file: FileId, text: &str, form: Form) -> Vec<Row> {
    rows(file, 0, text, form)
}

/// The cells of a line that starts at `offset`, or none if it is blank.
pub(crate) fn split_line(file: FileId, offset: usize, line: &str, form: Form) -> Vec<Excerpt> {
    rows(file, offset, line, form).pop().map(|row| row.cells).unwrap_or_default()
}

fn rows(file: FileId, offset: usize, text: &str, form: Form) -> Vec<Row> {
    let separator = form.separator();
    let mut csv = None;
    let (mut rows, mut cells) = (Vec::new(), Vec::new());
    let (mut row_start, mut start, mut index) = (0, 0, 0);
    while start <= text.len() {
        let rest = &text[start..];
        let ender = if cells.len() < MAX_CELLS { separator as u8 } else { b'\n' };
        let length = cell_length(rest, form, ender, &mut csv);
        let raw = if cells.len() < MAX_CELLS { &rest[..length] } else { rest[..length].trim_end_matches(separator) };
        let cell = Excerpt::new(file, offset + start + raw.len() - raw.trim_start().len(), raw.trim());
        cells.push(if form == Form::Sheet {
            cell.replacing(CELL_BREAK, "\n")
        } else {
            cell.unquoted().unwrap_or(cell)
        });
        let end = start + length;
        start = end + if rest[length..].starts_with("\r\n") { 2 } else { 1 };
        if !rest[length..].starts_with(separator) {
            if cells.iter().any(|cell| !cell.is_empty()) {
                let span = Span::new(file, offset + row_start..offset + end);
                rows.push(Row { span, cells: cells.split_off(0), index });
            }
            cells.clear();
            (row_start, index) = (start, index + 1);
        }
    }
    rows
}

/// Where each cell of a row stands in the file's text, with its quotes and its padding.
pub(crate) fn bounds(text: &str, row: &Row, form: Form) -> Vec<Range<usize>> {
    let (mut start, mut csv) = (row.span.start, None);
    let next = |_| {
        let end = start + cell_length(text.get(start..row.span.end)?, form, form.separator() as u8, &mut csv);
        Some(std::mem::replace(&mut start, end + 1)..end)
    };
    row.cells.iter().map_while(next).collect()
}

/// Of the cell with which `rest` starts.
#[inline]
fn cell_length(rest: &str, form: Form, ender: u8, csv: &mut Option<Reader>) -> usize {
    let quoted = rest.trim_start_matches(' ').starts_with('"').then(|| match form {
        Form::Tabs => quoted_length(rest),
        Form::Commas | Form::Semicolons => {
            csv_length(csv.get_or_insert_with(|| ReaderBuilder::new().delimiter(form.separator() as u8).build()), rest)
        }
        Form::Sheet => None,
    });
    quoted.flatten().or_else(|| memchr::memchr3(ender, b'\r', b'\n', rest.as_bytes())).unwrap_or(rest.len())
}

/// The length of a wholly quoted cell at the start of LackeyCCG's text. It may hold line breaks, but no tab: LackeyCCG
/// has no quoting, so tabs always divide cells.
fn quoted_length(text: &str) -> Option<usize> {
    let mut rest = text.strip_prefix('"')?;
    loop {
        rest = rest[rest.find(['"', '\t'])?..].strip_prefix('"')?;
        match rest.strip_prefix('"') {
            Some(after) => rest = after,
            None => return (rest.is_empty() || rest.starts_with(['\t', '\r', '\n'])).then(|| text.len() - rest.len()),
        }
    }
}

/// The length of a wholly quoted cell at the start of CSV text, with the spaces around it.
fn csv_length(reader: &mut Reader, text: &str) -> Option<usize> {
    reader.reset();
    let mut end = text.len() - text.trim_start_matches(' ').len();
    while end < text.len() {
        let (result, read, _) = reader.read_field(&text.as_bytes()[end..], &mut [0; 512]);
        end += read;
        if matches!(result, ReadFieldResult::Field { .. }) {
            end -= 1;
            break;
        }
    }
    let inner = text.get(..end)?.trim().strip_prefix('"')?.strip_suffix('"')?;
    inner.split("\"\"").all(|part| !part.contains('"')).then_some(end)
}
