use cardc_source::{Excerpt, FileId, Span};

use crate::phrase::Phrase;

/// A row that is not blank.
pub(super) struct Row {
    pub span: Span,
    /// Trimmed and unquoted.
    pub cells: Vec<Excerpt>,
    /// Its place among all rows, blank ones included.
    pub index: usize,
}

impl Row {
    pub fn is_header(&self) -> bool {
        super::is_header(self.cells.iter().map(Excerpt::text))
    }
}

/// Cells past this many stay together in the last one, so that a line of tabs alone takes little memory.
const MAX_CELLS: usize = 256;

/// LackeyCCG has no quoting, and a cell may merely start with a quote, which a CSV reader would take to run on over
/// the following rows. So tabs always divide cells, and quoting is undone only in a cell that is wholly quoted.
pub(super) fn split(file: FileId, text: &str) -> Vec<Row> {
    let (mut rows, mut cells) = (Vec::new(), Vec::new());
    let (mut row_start, mut start, mut index) = (0, 0, 0);
    while start <= text.len() {
        let rest = &text[start..];
        let enders: &[char] = if cells.len() < MAX_CELLS { &['\t', '\r', '\n'] } else { &['\r', '\n'] };
        let length = quoted_length(rest).or_else(|| rest.find(enders)).unwrap_or(rest.len());
        let cell = Excerpt::new(file, start, &rest[..length]).trim();
        cells.push(cell.unquoted().unwrap_or(cell));
        let end = start + length;
        start = end + if rest[length..].starts_with("\r\n") { 2 } else { 1 };
        if !rest[length..].starts_with('\t') {
            if cells.iter().any(|cell| !cell.is_empty()) {
                rows.push(Row { span: Span::new(file, row_start..end), cells: std::mem::take(&mut cells), index });
            }
            cells.clear();
            (row_start, index) = (start, index + 1);
        }
    }
    rows
}

/// The length of a wholly quoted cell at the start of `text`. It may hold line breaks, but no tab.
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

/// The cell with `separator` for each line break.
pub(super) fn on_one_line(cell: &Excerpt, separator: &str) -> Excerpt {
    let mut joined = cell.slice(0..0);
    let mut offset = 0;
    for line in cell.text().split(['\r', '\n']) {
        let has_bar = joined.text().ends_with('|') || line.trim_start().starts_with('|');
        joined.join(if has_bar { " " } else { separator }, &cell.slice(offset..offset + line.len()).trim());
        offset += line.len() + 1;
    }
    joined
}
