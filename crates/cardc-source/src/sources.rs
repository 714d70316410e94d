use crate::decode::decode;
use crate::{DecodeError, Encoding, FileId, Span};

/// The files of one run, as text. Line ends stay as they are; a byte order mark is not part of the text.
///
/// A [`FileId`] is good only for the `Sources` that gave it out.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    files: Vec<File>,
}

/// A line and a column in characters, both counted from 1.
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
}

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
        let before = file.text[start..].char_indices().take_while(|(offset, _)| start + offset < span.start);
        Position { line, column: before.count() + 1 }
    }

    /// Each line with its offset and without its end, which is LF, CR LF or CR.
    pub fn lines(&self, file: FileId) -> impl Iterator<Item = (usize, &str)> {
        let File { text, line_starts, .. } = &self.files[file.0];
        let ends = line_starts[1..].iter().copied().chain([text.len()]);
        line_starts.iter().zip(ends).map(|(&start, end)| (start, text[start..end].trim_end_matches(['\r', '\n'])))
    }

    fn add(&mut self, name: String, mut text: String, encoding: Encoding) -> FileId {
        text.drain(..text.len() - text.trim_start_matches('\u{FEFF}').len());
        let ends = text.match_indices(['\r', '\n']).filter(|(offset, _)| !text[*offset..].starts_with("\r\n"));
        let line_starts = [0].into_iter().chain(ends.map(|(offset, _)| offset + 1)).collect();
        self.files.push(File { name, text, encoding, line_starts });
        FileId(self.files.len() - 1)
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
    fn columns_count_characters_after_the_byte_order_mark() {
        let mut sources = Sources::new();
        let file = sources.add_bytes("a", "\u{FEFF}ë→x".as_bytes()).unwrap();
        assert_eq!(sources.text(file), "ë→x");
        assert_eq!(sources.position(Span::new(file, 5..6)), Position { line: 1, column: 3 });
        assert_eq!(sources.position(Span::new(file, 99..99)), Position { line: 1, column: 4 });
    }
}
