//! One card as the lints see it: its row, and as much as the compiler made of it.

use std::ops::Range;

use cardc_formats::CardRecord;
use cardc_ir::swtcg::{Ability, Face};
use cardc_source::{Diagnostic, Excerpt, Span};

use crate::names::image::Image;
use crate::words::Word;

pub(crate) struct Card<'a> {
    /// Its place among the cards of all files.
    pub index: usize,
    pub record: &'a CardRecord,
    pub form: Form,
    pub title: String,
    /// The title, folded.
    pub key: String,
    pub version: Option<String>,
    /// What the name has in parentheses beside its version, in lower case.
    pub tags: Vec<String>,
    pub image: Option<Image<'a>>,
    /// The text that is compiled: that of its errata, if it has any.
    pub text: &'a Excerpt,
    /// Those of the text.
    pub words: Box<[Word<'a>]>,
    /// Unless a field is at fault.
    pub face: Option<Face>,
    /// Unless it is refused.
    pub abilities: Option<&'a [Ability]>,
    /// What the compiler says of it.
    pub diagnostics: Vec<&'a Diagnostic>,
}

/// The sort of file that a card stands in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Lackey,
    Cards,
    Other,
}

impl<'a> Card<'a> {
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

    pub fn is_subordinate(&self) -> bool {
        self.face.as_ref().is_some_and(Face::is_subordinate)
    }

    /// Whether it has a tag such as `(Promo)` or `(Starter)`, or the rarity of a promo.
    pub fn is_special_printing(&self) -> bool {
        !self.tags.is_empty() || self.field("rarity").is_some_and(|rarity| rarity.text().eq_ignore_ascii_case("P"))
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
