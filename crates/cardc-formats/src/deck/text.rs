use cardc_source::{Diagnostic, Excerpt, FileId, Sources};

use super::list::unknown_section;
use super::{DeckEntry, MAX_COPIES, Section};
use crate::phrase::Phrase;
use crate::spelling::{plain, quoted};

pub(crate) fn is_like_entry(line: &str) -> bool {
    split_count(line.trim()).is_some()
}

pub(super) fn read(sources: &Sources, file: FileId, diagnostics: &mut Vec<Diagnostic>) -> Vec<DeckEntry> {
    let mut entries = Vec::new();
    let mut section = Section::Main;
    let mut is_first = true;
    let mut lines = sources.lines(file).map(|(start, line)| Excerpt::new(file, start, line).trim()).peekable();
    while let Some(line) = lines.next() {
        let text = line.text();
        if text.is_empty() || text.starts_with("//") || is_hash_comment(text) || is_column_header(text) {
            continue;
        }
        if let Some((count, name_offset)) = split_count(text) {
            match entry(section, count, &line, name_offset) {
                Ok(entry) => entries.push(entry),
                Err(fault) => diagnostics.push(*fault),
            }
        } else if let Some(named) = Section::from_name(text) {
            section = named;
        } else if text.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with([',', ';']) {
            let error =
                Diagnostic::error("csv-file", line.span(), "this line is in CSV form, which cardc does not read");
            diagnostics.push(error.help("put a tab or a space between the count and the name"));
        } else if is_first
            && !text.contains('\t')
            && lines.peek().is_some_and(|next| next.is_empty() || Section::from_name(next.text()).is_some())
        {
            let message = format!("{} has no count, and is read as the deck's title", quoted(text));
            diagnostics.push(Diagnostic::warning("deck-title", line.span(), message).help("start a comment with //"));
        } else if let Some(heading) = text.strip_suffix(':') {
            diagnostics.push(unknown_section(heading, line.span()));
        } else {
            let message = format!("{} is not a count and a card's name", quoted(text));
            let error = Diagnostic::error("missing-count", line.span(), message);
            diagnostics.push(error.help("write the number of copies first; start a comment with //"));
        }
        is_first = false;
    }
    entries
}

/// A spreadsheet's `#N/A` in place of a count is no comment.
fn is_hash_comment(line: &str) -> bool {
    line.split_whitespace().next().is_some_and(|word| word.chars().all(|c| c == '#')) && !line.contains('\t')
}

fn is_column_header(line: &str) -> bool {
    plain(line).split(' ').all(|word| matches!(word, "count" | "quantity" | "qty" | "copies" | "card" | "name" | "set"))
}

/// The digits of `3 Name`, `3x Name`, `3 x Name` or `3.0 Name`, and the offset of the name.
fn split_count(line: &str) -> Option<(&str, usize)> {
    let (count, rest) = line.split_once(char::is_whitespace)?;
    let count = count.strip_prefix('"').and_then(|inner| inner.strip_suffix('"')).unwrap_or(count);
    let digits = count.strip_suffix(['x', 'X', '×']).or(count.strip_suffix(".0")).unwrap_or(count);
    let rest = rest.trim_start();
    let name = rest.strip_prefix(['x', '×']).filter(|name| name.starts_with(char::is_whitespace)).unwrap_or(rest);
    (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())).then(|| (digits, line.len() - name.len()))
}

fn entry(section: Section, count: &str, line: &Excerpt, name_offset: usize) -> Result<DeckEntry, Box<Diagnostic>> {
    let (count_words, rest) = line.around(name_offset, 0);
    let count = count.parse().ok().filter(|count| (1..=MAX_COPIES).contains(count)).ok_or_else(|| {
        let message = format!("{} is not a count from 1 to {MAX_COPIES}", quoted(count));
        Diagnostic::error("count-out-of-range", count_words.span(), message)
    })?;
    let unquoted = |cell: Excerpt| cell.unquoted().unwrap_or(cell);
    let (name, set) = rest.split_at_first('\t').map_or((rest, None), |(name, set)| (name, Some(unquoted(set))));
    if let Some(set) = set.as_ref().filter(|set| set.text().contains(['\t', '"'])) {
        return Err(Diagnostic::error("extra-cells", set.span(), "only a set's code may follow the name").into());
    }
    let name = unquoted(name);
    Ok(DeckEntry { section, count, name: name.to_string(), set: set.map(|set| set.to_string()), span: name.span() })
}
