//! The lines of a file, and how each kind is spelt.

use cardc_formats::{depth_of, squeezed};
use cardc_source::{FileId, Sources};

/// A line that is not blank.
#[derive(Clone, Copy)]
pub(super) struct Line<'t> {
    /// Among all lines of the file, from 0.
    pub index: usize,
    pub depth: usize,
    pub text: &'t str,
    /// Empty at the end of a file that has no final line end.
    pub end: &'t str,
    pub after_blank: bool,
}

pub(super) fn all(sources: &Sources, file: FileId) -> Vec<Line<'_>> {
    let (mut lines, mut after_blank) = (Vec::new(), false);
    for (index, (start, raw)) in sources.lines(file).enumerate() {
        let rest = &sources.text(file)[start + raw.len()..];
        let end = ["\r\n", "\n", "\r"].into_iter().find(|end| rest.starts_with(end)).unwrap_or_default();
        // Files that were joined end to end have a byte order mark each.
        let raw = raw.trim_start_matches('\u{FEFF}');
        let (depth, text) = (depth_of(raw), raw.trim());
        if !text.is_empty() {
            lines.push(Line { index, depth, text, end, after_blank });
        }
        after_blank = text.is_empty();
    }
    lines
}

impl<'t> Line<'t> {
    pub fn is_comment(&self) -> bool {
        self.text.starts_with("//")
    }

    /// The first word in lower case, with its colon if it has one, and the rest.
    pub fn opening(&self) -> (String, &'t str) {
        match self.text.split_once(':') {
            Some((word, rest)) if !word.trim_end().contains(char::is_whitespace) => {
                (format!("{}:", word.trim_end().to_lowercase()), rest.trim())
            }
            Some(_) | None => {
                let (word, rest) = self.text.split_once(char::is_whitespace).unwrap_or((self.text, ""));
                (word.to_lowercase(), rest.trim())
            }
        }
    }

    /// The text of an ability, if this line starts one.
    pub fn ability(&self) -> Option<&'t str> {
        let after = |opener: &str| {
            self.text.split_at_checked(opener.len()).filter(|(start, _)| start.eq_ignore_ascii_case(opener))
        };
        after("|").or_else(|| after("text:")).map(|(_, text)| text.trim())
    }

    pub fn as_heading(&self) -> String {
        let (word, rest) = self.opening();
        spaced(&word, rest)
    }

    /// The field's place among `known`, and its line. A declared column comes last, and keeps its spelling.
    pub fn as_field(&self, known: &[&str]) -> (usize, String) {
        let (name, value) = self.text.split_once(':').unwrap_or((self.text, ""));
        let is_quoted = name.starts_with('"');
        let name = squeezed(name);
        let Some(place) = known.iter().position(|field| field.replace(' ', "") == name && !is_quoted) else {
            return (known.len(), self.text.to_owned());
        };
        let value = match name.as_str() {
            "stats" | "upgrade" => value.split('/').map(str::trim).collect::<Vec<_>>().join("/"),
            "type" if !value.contains('"') => type_line(value.trim()),
            _ => value.trim().to_owned(),
        };
        (place, spaced(&format!("{}:", known[place]), &value))
    }

    pub fn as_scenario_line(&self) -> String {
        let (word, rest) = self.opening();
        // Of several colons, some are in card names.
        match rest.split_once(':').filter(|(_, value)| !value.contains(':')) {
            Some((subject, value)) if word == "given" || word == "expect" => {
                spaced(&format!("{word} {}:", subject.trim_end()), value.trim_start())
            }
            Some(_) | None => spaced(&word, rest),
        }
    }
}

pub(super) fn spaced(word: &str, rest: &str) -> String {
    if rest.is_empty() { word.to_owned() } else { format!("{word} {rest}") }
}

/// Only the first dash is layout. Any later one is a part of the subtype as written.
fn type_line(line: &str) -> String {
    let mut sides = line.match_indices(['-', '–', '—']).map(|(at, dash)| (&line[..at], &line[at + dash.len()..]));
    match sides.find(|(before, after)| before.ends_with(char::is_whitespace) || after.starts_with(char::is_whitespace))
    {
        Some((before, after)) if !before.is_empty() && !after.is_empty() => {
            format!("{} - {}", before.trim_end(), after.trim_start())
        }
        Some(_) | None => line.to_owned(),
    }
}
