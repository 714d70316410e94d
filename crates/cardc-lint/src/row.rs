//! What the lints see of a card in any game: its record, and one text box.

use std::collections::BTreeSet;
use std::ops::Range;

use cardc_compiler::Wanted;
use cardc_formats::{CardRecord, FileKind, file_kind};
use cardc_source::{Diagnostic, Excerpt, FileId, Sources, Span};
use rustc_hash::FxHashMap;

use crate::words::{self, Word};

pub(crate) struct Row<'a> {
    pub record: &'a CardRecord,
    pub form: Form,
    /// The text that is compiled: that of its errata, if it has any.
    pub text: &'a Excerpt,
    /// Those of the text, and none for a card that is only compared with.
    pub words: Box<[Word<'a>]>,
    /// What the compiler says of it.
    pub diagnostics: Vec<&'a Diagnostic>,
}

/// The sort of file that a card stands in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Lackey,
    Cards,
    Json,
    Other,
}

impl Form {
    pub fn of(sources: &Sources, file: FileId) -> Self {
        let file = sources.home(file);
        match file_kind(sources, file) {
            FileKind::Lackey if !sources.is_sheet(file) => Self::Lackey,
            FileKind::Cards => Self::Cards,
            FileKind::Json => Self::Json,
            FileKind::Lackey | FileKind::Csv | FileKind::Deck | FileKind::Unrelated => Self::Other,
        }
    }
}

/// The diagnostics that name each card, sorted by place.
pub(crate) struct Said<'a>(FxHashMap<&'a str, Vec<&'a Diagnostic>>);

impl<'a> Said<'a> {
    pub fn new(diagnostics: &'a [Diagnostic]) -> Self {
        let mut said = FxHashMap::<&str, Vec<&Diagnostic>>::default();
        for diagnostic in diagnostics {
            said.entry(diagnostic.card.as_deref().unwrap_or_default()).or_default().push(diagnostic);
        }
        said.values_mut().for_each(|said| said.sort_by_key(|known| (known.span.file, known.span.start)));
        Self(said)
    }

    /// Namesakes are told apart by where a diagnostic points.
    pub fn within(&self, name: &str, spans: &[Span]) -> Vec<&'a Diagnostic> {
        let Some(said) = self.0.get(name) else { return Vec::new() };
        let within = |&span: &Span| {
            let first = said.partition_point(|known| (known.span.file, known.span.start) < (span.file, span.start));
            let starts_within =
                move |place: &usize| said[*place].span.file == span.file && said[*place].span.start <= span.end;
            (first..said.len()).take_while(starts_within).filter(move |place| said[*place].span.end <= span.end)
        };
        let places: BTreeSet<usize> = spans.iter().flat_map(within).collect();
        places.into_iter().map(|place| said[place]).collect()
    }
}

impl<'a> Row<'a> {
    pub fn new(
        record: &'a CardRecord,
        form: Form,
        text: &'a Excerpt,
        diagnostics: Vec<&'a Diagnostic>,
        is_wanted: Wanted,
    ) -> Self {
        let words = if is_wanted(record) { words::of(text.text()).into() } else { Box::default() };
        Self { record, form, text, words, diagnostics }
    }

    pub fn name(&self) -> &'a str {
        self.record.name.text()
    }

    /// A field that the compiler does not read, by the lower-case name of its column.
    pub fn field(&self, column: &str) -> Option<&'a Excerpt> {
        self.record.others.iter().find(|(name, _)| name == column).map(|(_, value)| value)
    }

    /// The fields that hold words, each with the name of its column.
    pub fn cells(&self) -> impl Iterator<Item = (&'a str, &'a Excerpt)> {
        let record = self.record;
        let known = [("name", Some(&record.name)), ("subtype", record.subtype.as_ref()), ("text", Some(&record.text))];
        let others = record.others.iter().map(|(name, value)| (name.as_str(), value));
        known.into_iter().filter_map(|(name, value)| Some((name, value?))).chain(others)
    }

    /// Its number in its set, which a spreadsheet may have written as `7.0`.
    pub fn number(&self) -> Option<u32> {
        let text = self.field("number")?.text();
        text.strip_suffix(".0").unwrap_or(text).parse().ok()
    }

    /// The errors that say only that a line of the text can't be read, each with its words in the text.
    pub fn unread(&self) -> Vec<(&'a Diagnostic, Range<usize>)> {
        let is_vague = |known: &&&Diagnostic| ["unknown-wording", "cut-short", "wrong-word"].contains(&known.code);
        self.diagnostics
            .iter()
            .filter(is_vague)
            .filter_map(|known| Some((*known, self.range_of(known.span)?)))
            .collect()
    }

    /// The part of [`text`](Self::text) that came from a span of its file.
    pub fn range_of(&self, span: Span) -> Option<Range<usize>> {
        let (whole, text) = (self.text.span(), self.text.text());
        if span.file != whole.file || span.start < whole.start || span.end > whole.end {
            return None;
        }
        let characters: Vec<_> = text.char_indices().map(|(at, character)| at..at + character.len_utf8()).collect();
        let source = |range: &Range<usize>| self.text.span_of(range.clone());
        let start = characters.get(characters.partition_point(|range| source(range).start < span.start))?.start;
        let last = characters[..characters.partition_point(|range| source(range).end <= span.end)].last();
        Some(start..last.map_or(start, |last| last.end.max(start)))
    }

    /// Each two words of the text with only spaces between them.
    pub fn pairs(&self) -> impl Iterator<Item = [&Word<'a>; 2]> {
        let text = self.text.text().as_bytes();
        let pairs = self.words.iter().zip(self.words.iter().skip(1)).map(<[_; 2]>::from);
        pairs.filter(|[first, second]| text[first.range.end..second.range.start].iter().all(|byte| *byte == b' '))
    }

    /// The lines of the text, without the spaces around them.
    pub fn lines(&self) -> Vec<Range<usize>> {
        let mut start = 0;
        let trimmed = |line: &str| {
            let first = start + line.len() - line.trim_start().len();
            start += line.len() + 1;
            first..first + line.trim().len()
        };
        self.text.text().split('|').map(trimmed).filter(|line| !line.is_empty()).collect()
    }

    /// The line that holds an offset of the text.
    pub fn line_at(&self, offset: usize) -> Range<usize> {
        self.lines().into_iter().rfind(|line| line.start <= offset).unwrap_or(0..0)
    }
}
