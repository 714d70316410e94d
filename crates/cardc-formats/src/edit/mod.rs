//! What an editor needs of a set file: where its parts stand, what belongs at a place, and one card written back.

mod draft;
#[cfg(test)]
mod tests;

use std::ops::Range;

use cardc_source::{Diagnostic, Excerpt, FileId, Sources, Span, rewrite};

use crate::cells::Form;
use crate::file_kind::{form_of, stem_and_extension};
use crate::spelling::quoted;
use crate::write::records_of;
use crate::write::table::{for_lackey, usual};
use crate::{CardRecord, FileKind, Game, SetFile, cards, file_kind, read_set, table};
pub use draft::{Changes, drafted, keys_of, shown_value};

/// A block or a row.
#[derive(Clone, Debug)]
pub struct Item {
    pub kind: ItemKind,
    pub title: Excerpt,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ItemKind {
    Card,
    Keyword,
    Errata,
    Scenario,
}

/// What belongs where the cursor is, with as much of it as stands before the cursor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Spot {
    Text(String),
    /// One of some fixed words, such as the names of the fields.
    Word(String, Vec<String>),
    /// The value of the field with this key.
    Value(String, String),
    /// Words that may end in a card's name.
    Name(String),
    Elsewhere,
}

/// Replacements in the text of a file.
pub(crate) type Edits = Vec<(Range<usize>, String)>;

/// A card of a set that was read from a file, or with no `old` record a new one, and what it is to become.
#[derive(Clone, Copy)]
pub struct Revision<'r> {
    pub game: Game,
    pub set: &'r SetFile,
    pub old: Option<&'r CardRecord>,
    pub new: &'r CardRecord,
}

enum Shape {
    Blocks,
    Table(Form),
    Other,
}

impl Shape {
    fn of(sources: &Sources, file: FileId) -> Self {
        match file_kind(sources, file) {
            FileKind::Cards => Self::Blocks,
            kind @ (FileKind::Lackey | FileKind::Csv) => Self::Table(form_of(sources, file, kind)),
            FileKind::Json | FileKind::Deck | FileKind::Unrelated => Self::Other,
        }
    }
}

/// The blocks of a `.cards` file or the rows of a table, those with faults included.
pub fn outline(sources: &Sources, file: FileId) -> Vec<Item> {
    match Shape::of(sources, file) {
        Shape::Blocks => cards::edit::outline(sources, file),
        Shape::Table(form) => table::edit::Table::read(sources, file, form).outline(),
        Shape::Other => Vec::new(),
    }
}

/// The words of a `.cards` file that open its blocks, its fields and the lines of its scenarios.
pub fn labels(sources: &Sources, file: FileId) -> Vec<Span> {
    match Shape::of(sources, file) {
        Shape::Blocks => cards::edit::labels(sources, file),
        Shape::Table(_) | Shape::Other => Vec::new(),
    }
}

/// The cursor is at the start of the span.
pub fn spot(sources: &Sources, game: Game, cursor: Span) -> Spot {
    match Shape::of(sources, cursor.file) {
        _ if !sources.text(cursor.file).is_char_boundary(cursor.start) => Spot::Elsewhere,
        Shape::Blocks => cards::edit::spot(sources, game, cursor),
        Shape::Table(form) => table::edit::Table::read(sources, cursor.file, form).spot(cursor.start),
        Shape::Other => Spot::Elsewhere,
    }
}

/// The keys of the fields that a table has room for, each with its heading. `None` for any other file.
pub fn columns(sources: &Sources, file: FileId) -> Option<Vec<(String, String)>> {
    match Shape::of(sources, file) {
        Shape::Table(form) => Some(table::edit::Table::read(sources, file, form).columns()),
        Shape::Blocks | Shape::Other => None,
    }
}

/// The set of a card that is added to a file which has none yet.
pub fn set_code(sources: &Sources, file: FileId) -> String {
    cards::opening_code(sources, file).unwrap_or_else(|| stem_and_extension(sources.path(file)).0.to_owned())
}

/// Why no card can be written into the file, if none can.
pub fn obstacle(sources: &Sources, file: FileId) -> Option<&'static str> {
    match Shape::of(sources, file) {
        Shape::Table(Form::Sheet) => Some("it is a spreadsheet, which cardc does not write"),
        Shape::Other => Some("it is JSON, which cardc writes only as a whole"),
        Shape::Blocks | Shape::Table(_) => None,
    }
}

/// The `bytes` of the file with one card changed or added, and all else as it was. They are read back, so that nothing
/// is lost unseen.
pub fn revise(sources: &Sources, file: FileId, bytes: &[u8], revision: Revision) -> Result<Vec<u8>, String> {
    let shape = Shape::of(sources, file);
    let edits = match shape {
        Shape::Table(Form::Sheet) | Shape::Other => return Err(obstacle(sources, file).unwrap_or_default().into()),
        Shape::Blocks => cards::edit::edits(sources, file, revision),
        Shape::Table(form) => table::edit::Table::read(sources, file, form).edits(revision)?,
    };
    let written = rewrite(bytes, &edits).map_err(|error| error.to_string())?;
    let mut again = Sources::new();
    let file = again.add_bytes(sources.name(file), &written).map_err(|error| error.to_string())?;
    revision.check(&read_set(&again, file), matches!(shape, Shape::Table(Form::Tabs)))?;
    Ok(written)
}

impl Revision<'_> {
    /// Whether a field with this key, or one that is written along with it, has another value than before.
    pub(crate) fn touches(&self, key: &str) -> bool {
        let Some(old) = self.old else { return true };
        let keys = keys_of(old).chain(keys_of(self.new));
        keys.filter(|other| group(other) == group(key))
            .any(|key| usual(key, old.value(key)) != usual(key, self.new.value(key)))
    }

    fn check(&self, read: &SetFile, is_lackey: bool) -> Result<(), String> {
        let errors = |set: &SetFile| set.diagnostics.iter().filter(|fault| fault.is_error()).cloned().collect();
        let (known, found): (Vec<Diagnostic>, Vec<Diagnostic>) = (errors(self.set), errors(read));
        if let Some(error) = found.iter().find(|error| known.iter().all(|it| it.message != error.message)) {
            return Err(format!("the card could not be read back: {}", error.message));
        }
        let is_old = |record| self.old.is_some_and(|old| std::ptr::eq(old, record));
        let wanted = records_of(self.set).into_iter().map(|record| if is_old(record) { self.new } else { record });
        let (wanted, found): (Vec<_>, _) =
            (wanted.chain(self.old.is_none().then_some(self.new)).collect(), records_of(read));
        if wanted.len() != found.len() {
            return Err("the card could not be read back".into());
        }
        let meaning = |key: &str, record: &CardRecord| {
            let value = usual(key, record.value(key));
            if is_lackey { for_lackey(&value) } else { value }
        };
        for (wanted, found) in wanted.into_iter().zip(found) {
            if let Some(key) =
                keys_of(wanted).chain(keys_of(found)).find(|key| meaning(key, wanted) != meaning(key, found))
            {
                let (name, value) = (quoted(wanted.name.text()), quoted(found.value(key)));
                return Err(format!("this format can't hold the {key} of {name}, which would be read as {value}"));
            }
        }
        Ok(())
    }
}

/// Fields that one line or cell can hold together have one name here.
pub(crate) fn group(key: &str) -> &str {
    match key {
        "subtitle" => "name",
        "subtype" | "traits" => "type",
        "speed" | "power" | "health" | "hp" => "stats",
        "upgrade power" | "upgrade hp" => "upgrade",
        "epic" | "back" => "text",
        other => other,
    }
}

/// That of the file's first line, or else LF.
pub(crate) fn line_end(text: &str) -> &'static str {
    let rest = text.trim_start_matches(|c| !matches!(c, '\r' | '\n'));
    ["\r\n", "\r"].into_iter().find(|end| rest.starts_with(end)).unwrap_or("\n")
}

/// Puts lines after the last one of a text that is not blank.
pub(crate) fn appended(text: &str, lines: &[String]) -> Edits {
    let end = text.trim_end_matches(['\r', '\n']).len();
    vec![(end..end, lines.iter().flat_map(|line| [line_end(text), line]).collect())]
}
