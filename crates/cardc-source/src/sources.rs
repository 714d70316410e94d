use std::ops::Range;
use std::sync::OnceLock;

use crate::decode::decode;
use crate::{DecodeError, Encoding, FileId, Span};

/// The files of one run, as text. Line ends stay as they are; a byte order mark is not part of the text.
///
/// A [`FileId`] is good only for the `Sources` that gave it out.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    files: Vec<File>,
}

/// Stands for a line break within a cell of a sheet, whose text has one line for each row.
pub const CELL_BREAK: char = '\u{21B5}';

/// A line and a column in characters, both counted from 1. In a sheet, they are the row and the cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

#[derive(Clone, Debug)]
struct File {
    name: String,
    text: String,
    encoding: Encoding,
    line_starts: Vec<usize>,
    /// The columns before each [`STRETCH`], as if all were one line. JSON often is, and has a fault in each of its cards.
    milestones: OnceLock<Vec<usize>>,
    /// The name of the spreadsheet file, if this is one of its sheets.
    workbook: Option<String>,
    /// The file into which this text is to go, if it is a field of a card that is being edited.
    home: Option<FileId>,
}

/// In bytes.
const STRETCH: usize = 4096;

impl Sources {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add_text(&mut self, name: impl Into<String>, text: impl Into<String>) -> FileId {
        self.add(name.into(), text.into(), Encoding::Utf8)
    }

    /// Adds a file in UTF-8, UTF-16, Windows-1252, or a mix of the first and the last.
    pub fn add_bytes(&mut self, name: impl Into<String>, bytes: &[u8]) -> Result<FileId, DecodeError> {
        let (text, encoding) = decode(bytes)?;
        Ok(self.add(name.into(), text, encoding))
    }

    /// Adds a sheet of the file `workbook`, as a line for each row, with a tab between cells.
    pub fn add_sheet<Row>(&mut self, workbook: &str, name: impl Into<String>, rows: impl Iterator<Item = Row>) -> FileId
    where
        Row: IntoIterator<Item: AsRef<str>>,
    {
        let mut text = String::new();
        for row in rows {
            for (index, cell) in row.into_iter().enumerate() {
                text.extend((index > 0).then_some('\t'));
                text.extend(cell.as_ref().replace("\r\n", "\n").chars().map(|c| match c {
                    '\r' | '\n' => CELL_BREAK,
                    '\t' => ' ',
                    c => c,
                }));
            }
            text.push('\n');
        }
        let file = self.add_text(name, text);
        self.files[file.0].workbook = Some(workbook.to_owned());
        file
    }

    /// Adds the text of one field of a card that is being edited, and is to go into the file `home`.
    pub fn add_field(&mut self, home: FileId, name: impl Into<String>, text: impl Into<String>) -> FileId {
        let file = self.add_text(name, text);
        self.files[file.0].home = Some(home);
        file
    }

    /// The file that a [field](Self::add_field) is to go into, and for any other file that file.
    pub fn home(&self, file: FileId) -> FileId {
        self.files[file.0].home.unwrap_or(file)
    }

    /// Gives a file other content. All spans in it are void afterwards.
    pub fn replace(&mut self, file: FileId, bytes: &[u8]) -> Result<(), DecodeError> {
        self.add_bytes(self.name(file).to_owned(), bytes)?;
        self.files.swap_remove(file.0);
        Ok(())
    }

    /// Whether this is a sheet of a spreadsheet. Its text is not in the file's bytes, so no fix applies to it.
    pub fn is_sheet(&self, file: FileId) -> bool {
        self.files[file.0].workbook.is_some()
    }

    /// The name of the file that holds the text. It differs from [`name`](Self::name) for one of several sheets.
    pub fn path(&self, file: FileId) -> &str {
        self.files[file.0].workbook.as_deref().unwrap_or(self.name(file))
    }

    /// In the order in which they were added.
    pub fn files(&self) -> impl Iterator<Item = FileId> + use<> {
        (0..self.files.len()).map(FileId)
    }

    pub fn name(&self, file: FileId) -> &str {
        &self.files[file.0].name
    }

    pub fn text(&self, file: FileId) -> &str {
        &self.files[file.0].text
    }

    pub fn encoding(&self, file: FileId) -> Encoding {
        self.files[file.0].encoding
    }

    /// Where a span starts.
    pub fn position(&self, span: Span) -> Position {
        let file = &self.files[span.file.0];
        let line = file.line_starts.partition_point(|&start| start <= span.start);
        let start = file.line_starts[line - 1];
        let end = span.start.min(file.text.len());
        let before = if end - start < STRETCH {
            file.columns(start..end)
        } else {
            file.columns_to(end) - file.columns_to(start)
        };
        Position { line, column: before + 1 }
    }

    /// Each line with its offset and without its end, which is LF, CR LF or CR.
    pub fn lines(&self, file: FileId) -> impl Iterator<Item = (usize, &str)> {
        let File { text, line_starts, .. } = &self.files[file.0];
        let ends = line_starts[1..].iter().copied().chain([text.len()]);
        line_starts.iter().zip(ends).map(|(&start, end)| (start, text[start..end].trim_end_matches(['\r', '\n'])))
    }

    fn add(&mut self, name: String, mut text: String, encoding: Encoding) -> FileId {
        text.drain(..text.len() - text.trim_start_matches('\u{FEFF}').len());
        let ends =
            memchr::memchr2_iter(b'\r', b'\n', text.as_bytes()).filter(|offset| !text[*offset..].starts_with("\r\n"));
        let line_starts = [0].into_iter().chain(ends.map(|offset| offset + 1)).collect();
        self.files.push(File {
            name,
            text,
            encoding,
            line_starts,
            milestones: OnceLock::new(),
            workbook: None,
            home: None,
        });
        FileId(self.files.len() - 1)
    }
}

impl File {
    /// How many characters start in a range, or in a sheet how many cells.
    fn columns(&self, range: Range<usize>) -> usize {
        let is_start = |byte: &&u8| if self.workbook.is_some() { **byte == b'\t' } else { **byte & 0xC0 != 0x80 };
        self.text.as_bytes()[range].iter().filter(is_start).count()
    }

    fn columns_to(&self, offset: usize) -> usize {
        let add = |sum: &mut usize, start: usize| {
            Some(std::mem::replace(sum, *sum + self.columns(start..(start + STRETCH).min(self.text.len()))))
        };
        let milestones = self.milestones.get_or_init(|| (0..=self.text.len()).step_by(STRETCH).scan(0, add).collect());
        milestones[offset / STRETCH] + self.columns(offset / STRETCH * STRETCH..offset)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_line_end_ends_a_line() {
        let mut sources = Sources::new();
        let file = sources.add_text("a", "a\r\nb\rc\n\nd");
        assert_eq!(sources.lines(file).collect::<Vec<_>>(), [(0, "a"), (3, "b"), (5, "c"), (7, ""), (8, "d")]);
        assert_eq!(sources.position(Span::new(file, 5..6)), Position { line: 3, column: 1 });
    }

    #[test]
    fn columns_are_right_far_into_a_line() {
        let mut sources = Sources::new();
        let file = sources.add_text("a", format!("ë\n{}", "→".repeat(5000)));
        let columns =
            [1365, 1366, 5000].map(|count| sources.position(Span::new(file, 3 + 3 * count..usize::MAX)).column);
        assert_eq!(columns, [1366, 1367, 5001]);
    }

    #[test]
    fn a_place_in_a_sheet_is_its_row_and_cell() {
        let mut sources = Sources::new();
        let file = sources.add_sheet("a.ods", "a.ods[Two]", [["a\r\nb", "c\td"], ["", "xyz"]].into_iter());
        assert_eq!((sources.text(file), sources.path(file)), ("a↵b\tc d\n\txyz\n", "a.ods"));
        assert_eq!(sources.position(Span::new(file, 13..14)), Position { line: 2, column: 2 });
    }

    #[test]
    fn columns_count_characters_after_the_byte_order_mark() {
        let mut sources = Sources::new();
        let file = sources.add_bytes("a", "\u{FEFF}ë→x".as_bytes()).unwrap();
        assert_eq!(sources.text(file), "ë→x");
        assert_eq!(sources.position(Span::new(file, 5..6)), Position { line: 1, column: 3 });
        assert_eq!(sources.position(Span::new(file, 99..99)), Position { line: 1, column: 4 });
    }
}
