use cardc_source::{Diagnostic, Excerpt, FileId, Sources};

use super::columns::{self, Columns};
use super::list::unknown_section;
use super::{DeckEntry, MAX_COPIES, Section};
use crate::Game;
use crate::cells::{self, Form};
use crate::phrase::Phrase;
use crate::spelling::{plain, quoted, whole_number};

pub(crate) fn is_like_entry(line: &str) -> bool {
    split_count(line.trim()).is_some() || csv_form(line).is_some() || labelled(line, Game::Swu).is_some()
}

pub(crate) fn read(sources: &Sources, file: FileId, game: Game, diagnostics: &mut Vec<Diagnostic>) -> Vec<DeckEntry> {
    let mut entries = Vec::new();
    let (mut section, mut columns) = (Section::Main, None);
    let mut is_first = true;
    let csv = sources.lines(file).find_map(|(_, line)| columns::header_form(line).or_else(|| csv_form(line)));
    let form = if sources.is_sheet(file) { Form::Sheet } else { csv.unwrap_or(Form::Tabs) };
    let lines = sources.lines(file).map(|(start, line)| {
        let cells = cells::split_line(file, start, line, form);
        let mut filled = cells.iter().filter(|cell| !cell.is_empty());
        // A spreadsheet pads a blank line, a heading or a title with separators.
        let line = match (filled.next(), filled.next()) {
            (None, _) => Excerpt::new(file, start, ""),
            (Some(only), None) => only.clone(),
            (Some(_), Some(_)) => Excerpt::new(file, start, line).trim(),
        };
        (line, cells)
    });
    let mut lines = lines.peekable();
    while let Some((line, cells)) = lines.next() {
        let text = line.text();
        if let Some(header) = Columns::from_header(&cells) {
            columns = Some(header);
            continue;
        }
        // The deck itself needs no heading after a leader or a base.
        if text.is_empty()
            && section.is_single()
            && entries.last().is_some_and(|last: &DeckEntry| last.section == section)
        {
            section = Section::Main;
        }
        if text.is_empty() || text.starts_with("//") || is_hash_comment(text) || is_column_header(text) {
            continue;
        }
        let parts = match &columns {
            Some(columns) => columns.parts(&cells),
            None if matches!(form, Form::Commas | Form::Semicolons) => Columns::USUAL.parts(&cells),
            None => None,
        };
        let is_apart = |(next, cells): &(Excerpt, Vec<_>)| {
            next.is_empty()
                || labelled(next.text(), game).is_some()
                || Section::from_name(next.text(), game).is_some()
                || Columns::from_header(cells).is_some()
        };
        let counted = parts.filter(|parts| digits(parts.count.text()).is_some()).or_else(|| parts_of(&line));
        let listed = match (counted, labelled(text, game)) {
            (Some(parts), _) => Some((section, parts)),
            (None, Some((own, name))) => Some((own, single(&line.around(name, 0).1))),
            (None, None) if section.is_single() && Section::from_name(text, game).is_none() => {
                Some((section, single(&line)))
            }
            (None, None) => None,
        };
        if let Some((section, parts)) = listed {
            match entry(section, parts) {
                Ok(entry) if game == Game::Swu => entries.push(DeckEntry { name: with_commas(&entry.name), ..entry }),
                Ok(entry) => entries.push(entry),
                Err(fault) => diagnostics.push(*fault),
            }
        } else if let Some(named) = Section::from_name(text, game) {
            section = named;
        } else if is_first && !text.contains('\t') && csv_form(text).is_none() && lines.peek().is_some_and(is_apart) {
            let message = format!("{} has no count, and is read as the deck's title", quoted(text));
            diagnostics.push(Diagnostic::warning("deck-title", line.span(), message).help("start a comment with //"));
        } else if let Some(heading) = text.strip_suffix(':') {
            diagnostics.push(unknown_section(heading, line.span(), game));
        } else {
            let message = format!("{} is not a count and a card's name", quoted(text));
            let error = Diagnostic::error("missing-count", line.span(), message);
            diagnostics.push(error.help("write the number of copies first; start a comment with //"));
        }
        is_first = false;
    }
    entries
}

/// The section of a line such as `Leader: Name`, and the offset of the name.
fn labelled(line: &str, game: Game) -> Option<(Section, usize)> {
    let (label, name) = line.split_once([':', ',', ';', '\t'])?;
    let section = Section::from_name(label, game).filter(|section| section.is_single())?;
    name.contains(char::is_alphanumeric).then_some((section, label.len() + 1))
}

/// A name, which may have a count all the same.
fn single(name: &Excerpt) -> Parts {
    let name = name.slice(0..name.text().trim_end_matches([',', ';']).len());
    let count = Excerpt::standing_for(name.span(), "1");
    let counted = parts_of(&name).filter(|parts| digits(parts.count.text()).as_deref() == Some("1"));
    counted.unwrap_or(Parts { count, name: name.unquoted().unwrap_or(name), set: None, stray: None })
}

/// Tournament software writes `3 | Title | Subtitle`.
fn with_commas(name: &str) -> String {
    name.split('|').map(str::trim).filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
}

/// A spreadsheet's `#N/A` in place of a count is no comment.
fn is_hash_comment(line: &str) -> bool {
    line.split_whitespace().next().is_some_and(|word| word.chars().all(|c| c == '#')) && !line.contains('\t')
}

fn is_column_header(line: &str) -> bool {
    plain(line).split(' ').all(|word| matches!(word, "count" | "quantity" | "qty" | "copies" | "card" | "name" | "set"))
}

/// The pieces of an entry, unquoted.
pub(super) struct Parts {
    pub count: Excerpt,
    pub name: Excerpt,
    pub set: Option<Excerpt>,
    /// A cell that belongs to no column.
    pub stray: Option<Excerpt>,
}

/// The form of `3,Name` or `3;Name`.
fn csv_form(line: &str) -> Option<Form> {
    let starts =
        |form: &Form| line.split_once(form.separator()).is_some_and(|(count, _)| digits(count.trim()).is_some());
    [Form::Semicolons, Form::Commas].into_iter().find(starts).filter(|_| {
        split_count(line.trim()).is_none_or(|(_, name)| line.trim()[name..].trim_start().starts_with([',', ';']))
    })
}

/// The digits of `3`, `"3"`, `3x` or `3.0`.
fn digits(count: &str) -> Option<String> {
    let count = count.strip_prefix('"').and_then(|inner| inner.strip_suffix('"')).unwrap_or(count);
    let digits = count.strip_suffix(['x', 'X', '×']).unwrap_or(count);
    let is_plain = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    if is_plain { Some(digits.to_owned()) } else { whole_number(digits) }
}

/// The length of the count in `3 Name`, `3x Name` or `3 x Name`, and the offset of the name.
fn split_count(line: &str) -> Option<(usize, usize)> {
    let (count, rest) = line.split_once(char::is_whitespace)?;
    let rest = rest.trim_start();
    let name = rest.strip_prefix(['x', '×']).filter(|name| name.starts_with(char::is_whitespace)).unwrap_or(rest);
    digits(count).map(|_| (count.len(), line.len() - name.len()))
}

fn parts_of(line: &Excerpt) -> Option<Parts> {
    let (count_length, name_offset) = split_count(line.text())?;
    let rest = line.around(name_offset, 0).1;
    let unquoted = |cell: Excerpt| cell.unquoted().unwrap_or(cell);
    let (name, set) = rest.split_at_first('\t').map_or((rest, None), |(name, set)| (name, Some(unquoted(set))));
    let stray = set.clone().filter(|set| set.text().contains(['\t', '"']));
    Some(Parts { count: line.slice(0..count_length), name: unquoted(name), set, stray })
}

fn entry(section: Section, Parts { count, name, set, stray }: Parts) -> Result<DeckEntry, Box<Diagnostic>> {
    let digits = digits(count.text()).unwrap_or_default();
    let count = digits.parse().ok().filter(|count| (1..=MAX_COPIES).contains(count)).ok_or_else(|| {
        let message = format!("{} is not a count from 1 to {MAX_COPIES}", quoted(&digits));
        Diagnostic::error("count-out-of-range", count.span(), message)
    })?;
    if let Some(stray) = stray {
        return Err(Diagnostic::error("extra-cells", stray.span(), "only a set's code may follow the name").into());
    }
    Ok(DeckEntry { section, count, name: name.to_string(), set: set.map(|set| set.to_string()), span: name.span() })
}
