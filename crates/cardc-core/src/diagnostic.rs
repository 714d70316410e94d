//! Diagnostics as plain data, which need no source file to be shown.

use std::ops::Range;

use cardc_source::{Severity, Sources, Span};
use serde::Serialize;

/// A fault in a user's file, told in a card designer's words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Kebab-case, and named for the fault.
    pub code: &'static str,
    pub severity: Severity,
    pub message: String,
    #[serde(flatten)]
    pub place: Place,
    /// The card at fault, as the source spells its name.
    pub card: Option<String>,
    /// A few words to show at the place.
    pub label: Option<String>,
    pub help: Option<String>,
    /// An edit that mends the fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fix: Option<Edit>,
    #[serde(skip)]
    guesses: Vec<Edit>,
}

/// One replacement in a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Edit {
    pub file: String,
    /// Bytes of the file's decoded text, which is UTF-8, keeps its line ends, and has no byte order mark.
    pub range: Range<usize>,
    pub replacement: String,
    /// Whether it changes no card's IR and renames no card. Any other edit is only a suggestion.
    /// It takes a lint run to tell, so only [`Project::lint`](crate::Project::lint) and a text box give safe edits.
    pub is_safe: bool,
}

/// Some words in a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Place {
    pub file: String,
    /// Counted from 1.
    pub line: usize,
    /// In characters, counted from 1.
    pub column: usize,
    /// The words themselves. Very many are cut short with `…`.
    pub words: String,
    /// Where they stand, as in an [`Edit`].
    #[serde(skip)]
    pub range: Range<usize>,
    /// The line, cut with `…` to what a terminal can show.
    #[serde(skip)]
    pub excerpt: String,
    /// The characters of `excerpt` to underline.
    #[serde(skip)]
    pub marked: Range<usize>,
}

const EXCERPT_WIDTH: usize = 100;
const MARKED_WIDTH: usize = 70;
/// A message may quote the user's text, which can be of any length.
const MESSAGE_WIDTH: usize = 400;

impl Diagnostic {
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Its fix, and then an edit for each further word that may have been meant.
    pub fn edits(&self) -> impl Iterator<Item = &Edit> {
        let is_new = |guess: &&Edit| {
            self.fix.as_ref().is_none_or(|fix| !fix.replacement.eq_ignore_ascii_case(&guess.replacement))
        };
        self.fix.iter().chain(self.guesses.iter().filter(is_new))
    }

    pub(crate) fn new(found: &cardc_source::Diagnostic, sources: &Sources) -> Self {
        let brief = |text: &String| shortened(text, MESSAGE_WIDTH);
        Self {
            code: found.code,
            severity: found.severity,
            message: brief(&found.message),
            place: Place::new(found.span, sources),
            card: found.card.clone(),
            label: found.label.as_ref().map(brief),
            help: found.help.as_ref().map(brief),
            fix: found.fix.as_ref().and_then(|fix| Edit::new(fix.span, &fix.replacement, sources)),
            guesses: found.guesses.iter().filter_map(|guess| Edit::new(found.span, guess, sources)).collect(),
        }
    }
}

impl Edit {
    /// What it does, in a few words for a menu.
    pub fn title(&self) -> String {
        match shortened(self.replacement.trim(), 40).as_str() {
            "|" | ". |" | "" | "." if self.replacement.contains(['|', '\n']) => "Start a new line here".to_owned(),
            "" => "Take it away".to_owned(),
            words if self.range.is_empty() => format!("Put in \"{words}\""),
            words => format!("Write \"{words}\""),
        }
    }

    /// `None` in a sheet, whose text is not in its file's bytes.
    fn new(span: Span, replacement: &str, sources: &Sources) -> Option<Self> {
        // Where a line break is taken away, the words on its two sides stay apart.
        let joins_lines = replacement.is_empty() && sources.text(span.file).get(span.range())?.contains(['\r', '\n']);
        (!sources.is_sheet(span.file)).then(|| Self {
            file: sources.name(span.file).to_owned(),
            range: span.range(),
            replacement: if joins_lines { " " } else { replacement }.to_owned(),
            is_safe: false,
        })
    }
}

impl Place {
    pub(crate) fn new(span: Span, sources: &Sources) -> Self {
        let text = sources.text(span.file);
        let position = sources.position(span);
        let (head, tail) = text.split_at_checked(span.start).unwrap_or((text, ""));
        let words = text.get(span.range()).unwrap_or_default();
        let (excerpt, marked) = excerpt(head, words, tail);
        let (file, words) = (sources.name(span.file).to_owned(), shortened(words, MESSAGE_WIDTH));
        Self { file, line: position.line, column: position.column, words, range: span.range(), excerpt, marked }
    }
}

/// `tail` starts with `words`.
fn excerpt(head: &str, words: &str, tail: &str) -> (String, Range<usize>) {
    let on_line = |c: &char| !matches!(c, '\r' | '\n');
    let before: Vec<char> = head.chars().rev().take_while(on_line).take(EXCERPT_WIDTH + 1).collect();
    let onward: Vec<char> = tail.chars().take_while(on_line).take(EXCERPT_WIDTH + 1).collect();
    let marked = words.chars().take_while(on_line).take(MARKED_WIDTH).count();
    // What comes before the words says more about them than what follows.
    let least_after = (onward.len() - marked).min((EXCERPT_WIDTH - marked) / 2);
    let kept_before = before.len().min(EXCERPT_WIDTH - marked - least_after);
    let kept_onward = onward.len().min(EXCERPT_WIDTH - kept_before);

    let mut line: Vec<char> = (kept_before < before.len()).then_some('…').into_iter().collect();
    line.extend(before[..kept_before].iter().rev());
    let start = line.len();
    line.extend(&onward[..kept_onward]);
    line.extend((kept_onward < onward.len()).then_some('…'));
    (line.into_iter().collect(), start..start + marked)
}

pub fn shortened(text: &str, width: usize) -> String {
    text.char_indices().nth(width).map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn place(text: &str, range: Range<usize>) -> Place {
        let mut sources = Sources::new();
        let file = sources.add_text("a", text);
        Place::new(Span::new(file, range), &sources)
    }

    #[test]
    fn an_excerpt_is_the_line_on_which_the_words_start() {
        let place = place("one\r\ntwö three\r\nfour", 10..20);
        assert_eq!((place.line, place.column, place.words.as_str()), (2, 5, "three\r\nfou"));
        assert_eq!((place.excerpt.as_str(), place.marked), ("twö three", 4..9));
    }

    #[test]
    fn a_long_line_is_cut_around_the_words() {
        let place = place(&format!("{}xy{}", "a".repeat(5000), "b".repeat(5000)), 5000..5002);
        assert_eq!(place.excerpt, format!("…{}xy{}…", "a".repeat(49), "b".repeat(49)));
        assert_eq!((place.column, place.marked), (5001, 50..52));
    }
}
