use cardc_source::{FileId, Sources};

use crate::cells::Form;
use crate::json::{Json, is_like_json};
use crate::{cards, deck, limits, swu, table};

/// What a file is, as far as its name and content tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Cards,
    Lackey,
    /// A set with commas or semicolons between its cells, or in a sheet of a spreadsheet.
    Csv,
    /// A set as SWU Base or swu-db.com gives it.
    Json,
    Deck,
    Unrelated,
}

impl FileKind {
    /// Whether a file of this kind in a folder is meant for [`read_set`](crate::read_set).
    pub fn is_set(self) -> bool {
        match self {
            Self::Cards | Self::Lackey | Self::Csv | Self::Json => true,
            Self::Deck | Self::Unrelated => false,
        }
    }
}

pub fn file_kind(sources: &Sources, file: FileId) -> FileKind {
    let (text, extension) = (sources.text(file), stem_and_extension(sources.name(file)).1.to_lowercase());
    if (is_like_json(text) || extension == "json" && text.contains('{')) && !sources.is_sheet(file) {
        return json_kind(file, text);
    }
    let lines = || sources.lines(file).map(|(_, line)| line).filter(|line| !line.trim().is_empty());
    let is_sheet = sources.is_sheet(file);
    let tabbed = if is_sheet { FileKind::Csv } else { FileKind::Lackey };
    let first_header =
        lines().take(HEADER_LINES).find(|line| deck::is_header(line) || table::is_header(line.split('\t')));
    if first_header.is_some_and(deck::is_header) && extension != "cards" {
        FileKind::Deck
    } else if has_header(sources, file, '\t') {
        tabbed
    } else if !is_sheet && (extension == "cards" || cards::opens_like_cards(lines())) {
        FileKind::Cards
    } else if !is_sheet && (has_header(sources, file, ',') || has_header(sources, file, ';')) {
        FileKind::Csv
    } else if extension == "dek" || deck::is_xml(sources.text(file)) {
        FileKind::Deck
    } else if most(lines(), |line| table::is_like_row(line, &['\t'])) {
        tabbed
    } else if extension == "csv" && most(lines(), |line| table::is_like_row(line, &[',', ';'])) {
        FileKind::Csv
    } else if most(lines(), deck::is_like_entry) {
        FileKind::Deck
    } else {
        FileKind::Unrelated
    }
}

fn json_kind(file: FileId, text: &str) -> FileKind {
    // A pool is large, and shows in its first bytes. Nothing else can be past the limits.
    if text.starts_with("{\"format\":") || limits::excess(text).is_some() {
        return FileKind::Unrelated;
    }
    let root = Json::parse(file, text).map_err(|_| text);
    if root.is_ok_and(|root| root.members().is_some_and(|it| it.get("deck").is_some())) {
        FileKind::Deck
    } else if swu::is_like_set(root) {
        FileKind::Json
    } else {
        FileKind::Unrelated
    }
}

/// A header is looked for among so many lines that are not blank.
const HEADER_LINES: usize = 50;

fn has_header(sources: &Sources, file: FileId, separator: char) -> bool {
    let lines = sources.lines(file).filter(|(_, line)| line.contains(char::is_alphanumeric));
    lines.take(HEADER_LINES).any(|(_, line)| table::is_header(line.split(separator)))
}

/// How a file that holds a table divides its cells.
pub(crate) fn form_of(sources: &Sources, file: FileId, kind: FileKind) -> Form {
    match kind {
        _ if sources.is_sheet(file) => Form::Sheet,
        FileKind::Csv if has_header(sources, file, ';') => Form::Semicolons,
        FileKind::Csv => Form::Commas,
        FileKind::Lackey | FileKind::Cards | FileKind::Json | FileKind::Deck | FileKind::Unrelated => Form::Tabs,
    }
}

fn most<'a>(lines: impl Iterator<Item = &'a str>, test: fn(&str) -> bool) -> bool {
    let (passing, failing): (Vec<_>, Vec<_>) = lines.take(100).partition(|line| test(line));
    !passing.is_empty() && passing.len() >= failing.len()
}

/// A name may come from either kind of system, so both slashes end a folder.
pub(crate) fn stem_and_extension(path: &str) -> (&str, &str) {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    name.rsplit_once('.').unwrap_or((name, ""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn kinds_by_name_and_content() {
        let cases = [
            ("a.CARDS", "", FileKind::Cards),
            ("a.txt", "// Rim\ngame: swtcg\n", FileKind::Cards),
            ("a.txt", "card Dhowl\n  side: Dark\n", FileKind::Cards),
            ("a.txt", "Rim set\n\nTEXT\tname\tType\n", FileKind::Lackey),
            ("a.txt", "Dhowl\tRIM\ti\tD\tSpace\tTransport\t2\t30\t1\t2\tC\t1\t\tArmor\n", FileKind::Lackey),
            ("a.csv", "\"Name\";\"Type\";\"Text\"\n", FileKind::Csv),
            ("a.txt", "3\tDhowl\nSideboard:\n2x Tug\n", FileKind::Deck),
            ("a.xml", "<?xml version=\"1.0\"?>\n<deck></deck>", FileKind::Deck),
            ("notes.txt", "card ideas for later\nMore ships.\n", FileKind::Unrelated),
            ("cardc.toml", "game = \"swtcg\"\n", FileKind::Unrelated),
            ("a.json", r#"{"tug": {"title": "Tug"}}"#, FileKind::Json),
            ("a.json", r#"[{"Name": "Tug", "#, FileKind::Json),
            ("a.json", r#"{"deck": []}"#, FileKind::Deck),
            ("a.json", r#"{"name": "Tug"}"#, FileKind::Unrelated),
            ("a.txt", "", FileKind::Unrelated),
        ];
        for (name, text, kind) in cases {
            let mut sources = Sources::new();
            let file = sources.add_text(name, text);
            assert_eq!(file_kind(&sources, file), kind, "{text}");
        }
    }
}
