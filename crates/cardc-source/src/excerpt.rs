use std::fmt;
use std::ops::Range;

use compact_str::CompactString;
use smallvec::SmallVec;

use crate::{FileId, Span};

/// A piece of text that remembers where each byte came from, such as a cell with its quoting undone or an ability
/// that runs over several lines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Excerpt {
    text: CompactString,
    /// In the order of the text. There is always one, and only that of an empty excerpt is empty.
    runs: SmallVec<[Run; 1]>,
}

/// Text that is a copy of its source, or else stands for the source as a whole.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Run {
    text: Range<usize>,
    file: FileId,
    source: Range<usize>,
    is_copy: bool,
}

impl Excerpt {
    /// Text that stands in the file just so, from the offset `start` on.
    pub fn new(file: FileId, start: usize, text: impl Into<CompactString>) -> Self {
        let text = text.into();
        let run = Run { text: 0..text.len(), file, source: start..start + text.len(), is_copy: true };
        Self { runs: [run].into(), text }
    }

    /// Text that stands for other text in the file, as one quote does for a doubled one.
    pub fn standing_for(span: Span, text: impl Into<CompactString>) -> Self {
        let text = text.into();
        let run = Run { text: 0..text.len(), file: span.file, source: span.range(), is_copy: false };
        Self { runs: [run].into(), text }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    pub fn span(&self) -> Span {
        self.span_of(0..self.text.len())
    }

    /// Where a range of [`text`](Self::text) came from. A range that runs past the text is cut to it, and one that
    /// runs on into another file is cut to its first.
    pub fn span_of(&self, range: Range<usize>) -> Span {
        let range = self.clamp(range);
        let runs = self.runs_of(&range);
        let (file, start) = (runs[0].file, runs[0].start_of(range.start));
        let last = runs.iter().rfind(|run| run.file == file).unwrap_or(&runs[0]);
        let end = if range.is_empty() { start } else { last.end_of(range.end.min(last.text.end)) };
        Span::new(file, start..end.max(start))
    }

    /// The place in [`text`](Self::text) of an offset in the file, if that lies within the excerpt or at its end.
    pub fn offset_of(&self, source: usize) -> Option<usize> {
        let run = self.runs.iter().rfind(|run| (run.source.start..=run.source.end).contains(&source))?;
        Some(if run.is_copy { run.text.start + (source - run.source.start) } else { run.text.start })
    }

    /// A part of the text. A range that runs past the text is cut to it, and one that splits a character takes it in.
    pub fn slice(&self, range: Range<usize>) -> Excerpt {
        let range = self.clamp(range);
        if range.is_empty() {
            let place = self.span_of(range);
            return Self::new(place.file, place.start, "");
        }
        let cut = |run: &Run| {
            let (start, end) = (run.text.start.max(range.start), run.text.end.min(range.end));
            Run { text: start - range.start..end - range.start, source: run.start_of(start)..run.end_of(end), ..*run }
        };
        let runs = self.runs_of(&range).iter().map(cut).collect();
        Self { text: self.text[range].into(), runs }
    }

    /// The text without the white space around it.
    pub fn trim(&self) -> Excerpt {
        let start = self.text.len() - self.text.trim_start().len();
        self.slice(start..start + self.text.trim().len())
    }

    pub fn push(&mut self, next: &Excerpt) {
        if next.is_empty() {
            return;
        }
        if self.is_empty() {
            self.runs.clear();
        }
        let shift = self.text.len();
        let shifted = |run: &Run| Run { text: run.text.start + shift..run.text.end + shift, ..run.clone() };
        self.runs.extend(next.runs.iter().map(shifted));
        self.text.push_str(&next.text);
    }

    fn clamp(&self, range: Range<usize>) -> Range<usize> {
        let is_boundary = |offset: &usize| self.text.is_char_boundary(*offset);
        let start = (0..=range.start.min(self.text.len())).rfind(is_boundary).unwrap_or(0);
        let end = (range.end.max(start)..self.text.len()).find(is_boundary).unwrap_or(self.text.len());
        start..end
    }

    /// The runs that a range touches: at least one.
    fn runs_of(&self, range: &Range<usize>) -> &[Run] {
        let first = self.runs.partition_point(|run| run.text.start <= range.start) - 1;
        let after = self.runs.partition_point(|run| run.text.start < range.end);
        &self.runs[first..after.max(first + 1)]
    }
}

impl Run {
    fn start_of(&self, offset: usize) -> usize {
        if self.is_copy {
            self.source.start + (offset - self.text.start)
        } else if offset == self.text.end {
            self.source.end
        } else {
            self.source.start
        }
    }

    fn end_of(&self, offset: usize) -> usize {
        if self.is_copy { self.start_of(offset) } else { self.source.end }
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FILE: FileId = FileId(0);

    /// `ab"cd` out of `ab""cd` at offset 10.
    fn unquoted() -> Excerpt {
        let mut excerpt = Excerpt::new(FILE, 10, "ab");
        excerpt.push(&Excerpt::standing_for(Span::new(FILE, 12..14), "\""));
        excerpt.push(&Excerpt::new(FILE, 14, "cd"));
        excerpt
    }

    #[test]
    fn ranges_lead_back_to_the_source() {
        let excerpt = unquoted();
        assert_eq!(excerpt.text(), "ab\"cd");
        let spans = [0..5, 0..2, 2..3, 3..4, 3..3, 5..5, 4..99].map(|range| excerpt.span_of(range).range());
        assert_eq!(spans, [10..16, 10..12, 12..14, 14..15, 14..14, 16..16, 15..16]);
    }

    #[test]
    fn each_part_keeps_its_file() {
        let mut excerpt = Excerpt::new(FILE, 10, "ab");
        excerpt.push(&Excerpt::new(FileId(1), 0, "cd"));
        assert_eq!(
            [3..4, 1..4].map(|range| excerpt.span_of(range)),
            [Span::new(FileId(1), 1..2), Span::new(FILE, 11..12)]
        );
    }

    #[test]
    fn a_slice_keeps_its_origins() {
        let slice = unquoted().slice(1..4);
        assert_eq!((slice.text(), slice.span().range(), slice.span_of(2..3).range()), ("b\"c", 11..15, 14..15));
        assert_eq!(unquoted().slice(7..9).span().range(), 16..16);
    }

    #[test]
    fn slices_hold_whole_characters() {
        assert_eq!(Excerpt::new(FILE, 0, "a→b").slice(2..3), Excerpt::new(FILE, 1, "→"));
        assert_eq!(Excerpt::new(FILE, 4, "\u{A0}a b ").trim(), Excerpt::new(FILE, 6, "a b"));
        assert_eq!(Excerpt::new(FILE, 4, "  ").trim(), Excerpt::new(FILE, 6, ""));
    }
}
