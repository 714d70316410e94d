//! A text, and places in it as the protocol counts them: in lines and UTF-16 code units.

use std::path::PathBuf;

use cardc_core::{Diagnostic, InputError};
use lsp_types::{Position, Range, TextDocumentContentChangeEvent, TextDocumentItem, Uri};

/// A file that the editor has open.
pub struct Document {
    pub uri: Uri,
    pub path: Option<PathBuf>,
    pub version: i32,
    pub text: Text,
    /// What has been published for this text.
    pub published: Option<Result<Vec<Diagnostic>, InputError>>,
}

/// Its offsets are those of cardc, which leave out a byte order mark.
pub struct Text {
    whole: String,
    /// The length of that mark.
    mark: usize,
    line_starts: Vec<usize>,
}

impl Document {
    pub fn new(item: TextDocumentItem) -> Self {
        let (path, text) = (crate::uri::to_path(&item.uri), Text::new(item.text));
        Self { uri: item.uri, path, version: item.version, text, published: None }
    }

    pub fn change(&mut self, change: TextDocumentContentChangeEvent) {
        let mut whole = self.text.whole.clone();
        let [start, end] = change.range.map_or([0, whole.len()], |it| [it.start, it.end].map(|it| self.text.index(it)));
        whole.replace_range(start..end.max(start), &change.text);
        (self.text, self.published) = (Text::new(whole), None);
    }
}

impl Text {
    pub fn new(whole: String) -> Self {
        let ends = whole.match_indices(['\r', '\n']).filter(|(at, _)| !whole[*at..].starts_with("\r\n"));
        let line_starts = [0].into_iter().chain(ends.map(|(at, _)| at + 1)).collect();
        Self { mark: whole.len() - whole.trim_start_matches('\u{FEFF}').len(), line_starts, whole }
    }

    pub fn as_str(&self) -> &str {
        &self.whole[self.mark..]
    }

    /// A position past the end of its line or of the text is at that end.
    pub fn offset(&self, position: Position) -> usize {
        self.index(position).saturating_sub(self.mark)
    }

    pub fn position(&self, offset: usize) -> Position {
        let index = offset + self.mark;
        let line = self.line_starts.partition_point(|start| *start <= index) - 1;
        let start = self.line_starts[line];
        let before = self.whole[start..].char_indices().take_while(|(at, _)| start + at < index);
        Position::new(line as u32, before.map(|(_, c)| c.len_utf16() as u32).sum())
    }

    pub fn range(&self, range: &std::ops::Range<usize>) -> Range {
        Range::new(self.position(range.start), self.position(range.end))
    }

    fn index(&self, position: Position) -> usize {
        let Some(&start) = self.line_starts.get(position.line as usize) else { return self.whole.len() };
        let line = self.whole[start..].split(['\r', '\n']).next().unwrap_or_default();
        let mut units = 0;
        let is_past = |c: char| {
            units += c.len_utf16();
            units > position.character as usize
        };
        start + line.find(is_past).unwrap_or(line.len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_utf16_units_under_any_line_end() {
        let text = Text::new("\u{FEFF}ë“🎲x\r\nb\rc\n".into());
        for (offset, line, column) in [(0, 0, 1), (2, 0, 2), (5, 0, 3), (9, 0, 5), (12, 1, 0), (15, 2, 1), (16, 3, 0)] {
            assert_eq!(text.position(offset), Position::new(line, column));
            assert_eq!(text.offset(Position::new(line, column)), offset);
        }
        assert_eq!(
            [(0, 4), (0, 99), (9, 0)].map(|(line, column)| text.offset(Position::new(line, column))),
            [5, 10, 16]
        );
    }
}
