use cardc_source::{FileId, Sources};

use crate::{cards, deck, lackey};

/// What a file is, as far as its name and content tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Cards,
    Lackey,
    /// A set with commas or semicolons between its cells, which [`read_set`](crate::read_set) refuses.
    Csv,
    Deck,
    Unrelated,
}

impl FileKind {
    /// Whether a file of this kind in a folder is meant for [`read_set`](crate::read_set).
    pub fn is_set(self) -> bool {
        match self {
            Self::Cards | Self::Lackey | Self::Csv => true,
            Self::Deck | Self::Unrelated => false,
        }
    }
}

pub fn file_kind(sources: &Sources, file: FileId) -> FileKind {
    let extension = stem_and_extension(sources.name(file)).1.to_lowercase();
    let lines = || sources.lines(file).map(|(_, line)| line).filter(|line| !line.trim().is_empty());
    let has_header = |separator| lines().take(20).any(|line| lackey::is_header(line.split(separator)));
    if has_header('\t') {
        FileKind::Lackey
    } else if extension == "cards" || cards::opens_like_cards(lines()) {
        FileKind::Cards
    } else if has_header(',') || has_header(';') {
        FileKind::Csv
    } else if extension == "dek" || deck::is_xml(sources.text(file)) {
        FileKind::Deck
    } else if most(lines(), lackey::is_like_row) {
        FileKind::Lackey
    } else if most(lines(), deck::is_like_entry) {
        FileKind::Deck
    } else {
        FileKind::Unrelated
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
            ("a.txt", "", FileKind::Unrelated),
        ];
        for (name, text, kind) in cases {
            let mut sources = Sources::new();
            let file = sources.add_text(name, text);
            assert_eq!(file_kind(&sources, file), kind, "{text}");
        }
    }
}
