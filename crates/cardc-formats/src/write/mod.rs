//! Writing sets. What is written is read back, so that no card and no value is lost unseen.

pub(crate) mod cards;
pub(crate) mod table;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use cardc_source::{Excerpt, FileId, Sources};

use crate::spelling::{NO_BREAK_SPACE, quoted};
use crate::swu::{Shape, write_json};
use crate::{CardRecord, FileKind, Game, SetFile, column, file_kind, read_set};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SetFormat {
    Lackey,
    Csv,
    Cards,
    /// Only for Unlimited.
    Json(Shape),
}

#[derive(Clone, Debug)]
pub struct Written {
    pub text: String,
    /// What the format can't hold, each in a few words.
    pub left_out: Vec<String>,
    /// Sentences on the values that are spelt or read otherwise than before.
    pub notes: Vec<String>,
}

/// Writes sets of one game that were read without errors as one file, or says which card the format can't hold. Each set comes with
/// the file that it was read from, if there is one.
pub fn write_sets(sources: &Sources, sets: &[(Option<FileId>, SetFile)], format: SetFormat) -> Result<Written, String> {
    let records: Vec<_> = sets.iter().flat_map(|(_, set)| records_of(set)).collect();
    let game = sets.iter().find_map(|(_, set)| set.known_game()).unwrap_or_default();
    let titles = titles(game, sets.iter().map(|(_, set)| set));
    let (mut left_out, mut notes) = (Vec::new(), Vec::new());
    let mut parts = Vec::new();
    for (file, set) in sets {
        let own = file.filter(|file| format == SetFormat::Cards && file_kind(sources, *file) == FileKind::Cards);
        if own.is_none() {
            left_out.extend(remarks(sources, set));
            let keys = file
                .filter(|_| !set.unread_keys.is_empty())
                .map(|file| (set.unread_keys.join(", "), sources.name(file)));
            left_out.extend(keys.map(|(keys, file)| format!("the keys {keys} of {file}")));
        }
        match (format, own) {
            (SetFormat::Cards, Some(file)) => parts.push(cards::copy(sources, file, parts.is_empty())),
            (SetFormat::Cards, None) => parts.push(cards::write(game, set, parts.is_empty())),
            (SetFormat::Lackey | SetFormat::Csv | SetFormat::Json(_), _) => left_out.extend(beyond_cards(set)),
        }
    }
    let text = match format {
        SetFormat::Cards => parts.join("\n"),
        SetFormat::Lackey => table::lackey(game, &titles, &records, &mut notes),
        SetFormat::Csv => table::csv(game, &titles, &records).map_err(|error| error.to_string())?,
        SetFormat::Json(shape) if game == Game::Swu => {
            write_json(&records, shape).map_err(|error| error.to_string())?
        }
        SetFormat::Json(_) => {
            return Err(format!("cards of {} are not written as JSON; `cardc build` writes a pool", game.title()));
        }
    };
    read_back(&text, game, format, &titles, &records, &mut notes)?;
    Ok(Written { text, left_out, notes })
}

/// Cards and reminders, in the order of their file.
pub(crate) fn records_of(set: &SetFile) -> Vec<&CardRecord> {
    let mut records: Vec<_> = set.cards.iter().chain(&set.reminders).collect();
    records.sort_by_key(|record| record.name.span());
    records
}

/// The headings of all columns: the game's own in their order, and then the others as they come.
fn titles<'a>(game: Game, sets: impl Iterator<Item = &'a SetFile>) -> Vec<String> {
    let usual = game.usual_columns();
    let mut titles: Vec<_> = usual.iter().map(|title| (*title).to_owned()).collect();
    for set in sets {
        let filled = records_of(set).into_iter().flat_map(|record| &record.others).map(|(name, _)| {
            let mut letters = name.chars();
            column::title(
                &letters.next().map(|c| c.to_ascii_uppercase()).into_iter().chain(letters).collect::<String>(),
            )
        });
        titles.extend(set.columns.iter().cloned().chain(filled));
    }
    let mut seen = BTreeSet::new();
    titles.retain(|title| seen.insert(game.column_name(title)));
    let known = || usual.iter().chain(&column::OPTIONAL);
    titles.sort_by_key(|title| known().position(|known| known == title).unwrap_or(usize::MAX));
    titles
}

fn remarks(sources: &Sources, set: &SetFile) -> Vec<String> {
    let Some(first) = set.remarks.first() else { return Vec::new() };
    if file_kind(sources, first.file) == FileKind::Cards {
        return vec![format!("the comments of {}", sources.name(first.file))];
    }
    let words = |text: &str| text.trim_end_matches([',', ';']).split_whitespace().collect::<Vec<_>>().join(" ");
    let rows = set.remarks.iter().map(|span| words(&sources.text(span.file)[span.range()]));
    rows.map(|row| format!("the row {}, which is no card", quoted(&row))).collect()
}

/// What only a `.cards` file holds.
fn beyond_cards(set: &SetFile) -> Vec<String> {
    let named = |what: &str, name: &Excerpt| format!("{what} {}", quoted(name.text()));
    let game = set.game.iter().filter(|_| set.known_game().is_none());
    let mut all: Vec<_> = game.map(|game| named("the game", game)).collect();
    all.extend(set.keywords.iter().map(|keyword| named("the keyword", &keyword.header)));
    all.extend(set.subtypes.iter().map(|name| named("the declared subtype", name)));
    all.extend(set.counters.iter().map(|name| named("the declared counter", name)));
    all.extend(set.errata.iter().map(|errata| named("the errata of", &errata.name)));
    all.extend(set.scenarios.iter().map(|scenario| named("the scenario", &scenario.name)));
    all
}

fn read_back(
    text: &str,
    game: Game,
    format: SetFormat,
    titles: &[String],
    records: &[&CardRecord],
    notes: &mut Vec<String>,
) -> Result<(), String> {
    let mut sources = Sources::new();
    let file = sources.add_text(if format == SetFormat::Cards { "output.cards" } else { "output" }, text);
    let set = read_set(&sources, file);
    let mut read = records_of(&set).into_iter().peekable();
    let columns: Vec<_> = titles.iter().map(|title| (title, game.column_name(title))).collect();
    let meaning = |column: &str, value: &str| {
        let value = table::usual(column, value);
        match format {
            SetFormat::Lackey => table::for_lackey(&value),
            SetFormat::Csv | SetFormat::Cards if column == "name" => value.replace(NO_BREAK_SPACE, " "),
            SetFormat::Json(_) if column == "set" => value.to_uppercase(),
            SetFormat::Csv | SetFormat::Cards | SetFormat::Json(_) => value,
        }
    };
    // A table has its header, and then one line for each card.
    for (line, record) in (2..).zip(records) {
        let name = quoted(record.name.text());
        let is_its_error =
            |found: &&cardc_source::Diagnostic| found.is_error() && sources.position(found.span).line == line;
        if let Some(error) =
            set.diagnostics.iter().find(is_its_error).filter(|_| matches!(format, SetFormat::Lackey | SetFormat::Csv))
        {
            notes.push(format!("{name} is written, but is refused until its row is mended: {}", error.message));
            continue;
        }
        let has_name = |other: &&CardRecord| other.name.text() == meaning("name", record.name.text());
        let other = read.next_if(has_name).ok_or_else(|| format!("this format can't hold the card {name}"))?;
        for (title, column) in &columns {
            let (value, other) = (meaning(column, record.value(column)), other.value(column));
            if value == table::usual(column, other) {
                continue;
            } else if format != SetFormat::Lackey {
                return Err(format!("this format can't hold the {title} of {name}, {}", quoted(&value)));
            }
            notes.push(format!("the {title} of {name} is written as it is, but cardc reads it as {}", quoted(other)));
        }
    }
    Ok(())
}
