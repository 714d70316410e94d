//! LackeyCCG set files and CSV files.

use csv::{Terminator, WriterBuilder};

use crate::spelling::quoted;
use crate::{CardRecord, Game, column, swu};

pub(super) fn lackey(game: Game, titles: &[String], records: &[&CardRecord], notes: &mut Vec<String>) -> String {
    let rows = rows(game, titles, records);
    for record in records.iter().filter(|record| for_lackey(record.name.text()) != record.name.text()) {
        let name = record.name.text();
        notes.push(format!("{} is spelt {}, as LackeyCCG can show it", quoted(name), quoted(&for_lackey(name))));
    }
    let line = |row: &Vec<String>| row.iter().map(|cell| for_lackey(cell)).collect::<Vec<_>>().join("\t") + "\n";
    rows.iter().map(line).collect()
}

pub(super) fn csv(
    game: Game,
    titles: &[String],
    records: &[&CardRecord],
) -> Result<String, Box<dyn std::error::Error>> {
    let mut writer = WriterBuilder::new().terminator(Terminator::CRLF).from_writer(Vec::new());
    for row in rows(game, titles, records) {
        writer.write_record(
            row.into_iter().map(|cell| if column::is_like_formula(&cell) { format!("'{cell}") } else { cell }),
        )?;
    }
    let text = String::from_utf8(writer.into_inner()?)?;
    // Without the mark, Excel takes the file for Windows-1252.
    Ok(if text.is_ascii() { text } else { format!("\u{FEFF}{text}") })
}

/// The header, and a row for each card.
fn rows(game: Game, titles: &[String], records: &[&CardRecord]) -> Vec<Vec<String>> {
    let columns: Vec<_> = titles.iter().map(|title| game.column_name(title)).collect();
    let cell = |record, column: &str| match (game, column) {
        (Game::Swu, "subtitle") => swu::stated_subtitle(record).to_owned(),
        _ => usual(column, record.value(column)),
    };
    let row = |&record| columns.iter().map(|column| cell(record, column)).collect();
    [titles.to_vec()].into_iter().chain(records.iter().map(row)).collect()
}

/// A value as a table spells it.
pub(crate) fn usual(column: &str, value: &str) -> String {
    column::usual_spelling(column, value).unwrap_or_else(|| value.to_owned())
}

/// The text without the marks of a word processor, which LackeyCCG hides, and without tabs.
pub(crate) fn for_lackey(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '‘' | '’' | '‚' | '‛' | '′' => plain.push('\''),
            '“' | '”' | '„' | '‟' | '″' => plain.push('"'),
            '‐'..='―' | '−' => plain.push('-'),
            '…' => plain.push_str("..."),
            '→' => plain.push_str("->"),
            '•' => plain.push('*'),
            c if c.is_whitespace() => plain.push(' '),
            c => plain.push(c),
        }
    }
    plain
}
