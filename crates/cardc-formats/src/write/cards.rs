//! `.cards` files.

use cardc_source::{Excerpt, FileId, Sources};

use super::{records_of, titles};
use crate::cards::{FIELDS, opening_code, split_type};
use crate::file_kind::stem_and_extension;
use crate::spelling::squeezed;
use crate::{CardRecord, Game, SetFile, column, swu};

/// A `.cards` file as it is, with a `set:` line if it would otherwise take its code from elsewhere.
pub(super) fn copy(sources: &Sources, file: FileId, is_first: bool) -> String {
    let heading = match opening_code(sources, file) {
        Some(_) if is_first => String::new(),
        Some(code) => format!("set: {code}\n"),
        None => format!("set: {}\n", stem_and_extension(sources.name(file)).0),
    };
    let text = sources.lines(file).map(|(_, line)| line).collect::<Vec<_>>().join("\n");
    format!("{heading}{}\n", text.trim_end())
}

pub(super) fn write(game: Game, set: &SetFile, is_first: bool) -> String {
    let (records, further) = (records_of(set), &further_titles(game, set));
    let mut code = records.first().map(|record| &record.set);
    let mut lines = Vec::from_iter(is_first.then(|| format!("game: {}", game.name())));
    lines.extend(code.map(|code| format!("set: {code}")));
    // LackeyCCG's files keep even their empty columns.
    let is_declared =
        |title: &&String| game == Game::Swtcg || !game.card_fields().contains(&column::name(title).as_str());
    let extras = further.iter().filter(is_declared).map(|title| heading(title)).collect();
    let names = |list: &[Excerpt]| list.iter().map(ToString::to_string).collect::<Vec<_>>();
    for (word, list) in [("columns", extras), ("subtypes", names(&set.subtypes)), ("counters", names(&set.counters))] {
        lines.extend((!list.is_empty()).then(|| format!("{word}: {}", list.join(", "))));
    }
    for keyword in &set.keywords {
        let fields = [("copies", &keyword.copies), ("cost", &keyword.cost)];
        let fields =
            fields.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value.as_ref()?.to_string())));
        block(&mut lines, "keyword", &keyword.header, fields.collect(), keyword.text.text());
    }
    for record in &records {
        if code.replace(&record.set) != Some(&record.set) {
            lines.push(format!("\nset: {}", record.set));
        }
        let (fields, text) = card_block(game, record, further);
        block(&mut lines, "card", &record.name, fields, &text);
    }
    for errata in &set.errata {
        block(&mut lines, "errata", &errata.name, Vec::new(), errata.text.text());
    }
    lines.join("\n") + "\n"
}

/// The headings of a set's columns that not every file of its game has.
pub(crate) fn further_titles(game: Game, set: &SetFile) -> Vec<String> {
    titles(game, [set].into_iter()).split_off(game.usual_columns().len())
}

/// The fields of a card's block in their order, some of them empty, and its text.
pub(crate) fn card_block(game: Game, record: &CardRecord, further: &[String]) -> (Vec<(String, String)>, String) {
    let (mut fields, text) = match game {
        Game::Swtcg => (fields(record), record.text.to_string()),
        Game::Swu => {
            let (own, text) = swu::block_of(record);
            let mut fields: Vec<_> = own.into_iter().map(|(name, value)| (name.to_owned(), value)).collect();
            fields.splice(1..1, type_line(record, "traits"));
            (fields, text)
        }
    };
    fields.extend(declared_fields(game, record, further));
    (fields, text)
}

fn block(lines: &mut Vec<String>, word: &str, title: &Excerpt, fields: Vec<(String, String)>, text: &str) {
    lines.push(format!("\n{word} {title}"));
    lines
        .extend(fields.iter().filter(|(_, value)| !value.is_empty()).map(|(name, value)| format!("  {name}: {value}")));
    lines.extend(abilities(text).into_iter().map(|ability| format!("  | {ability}")));
}

/// A bar with other spacing stays within its line, so that the text reads back to the letter.
pub(crate) fn abilities(text: &str) -> Vec<&str> {
    let (mut abilities, mut start) = (Vec::new(), 0);
    for (offset, bar) in text.match_indices(" | ") {
        let (before, after) = (&text[start..offset], &text[offset + bar.len()..]);
        if before.ends_with(|c: char| !c.is_whitespace()) && after.starts_with(|c: char| !c.is_whitespace()) {
            abilities.push(before);
            start = offset + bar.len();
        }
    }
    abilities.extend((!text.is_empty()).then(|| &text[start..]));
    abilities
}

/// Those of a card of the TCG.
fn fields(record: &CardRecord) -> Vec<(String, String)> {
    let own = |name: &str| (name.to_owned(), record.value(name).to_owned());
    let side = record.value("side");
    let mut fields = vec![("side".to_owned(), column::side(side).map_or(side, |(_, word)| word).to_owned())];
    fields.extend(type_line(record, "subtype"));
    fields.push(own("cost"));

    let stats = ["speed", "power", "health"].map(own);
    if stats.iter().all(|(_, value)| !value.is_empty() && !value.contains('/')) {
        fields.push(("stats".to_owned(), stats.map(|(_, value)| value).join("/")));
    } else {
        fields.extend(stats);
    }
    fields.extend(FIELDS.iter().skip_while(|field| **field != "rarity").map(|field| own(field)));
    fields
}

/// The subtype has a field of its own only where one line would be read otherwise.
fn type_line(record: &CardRecord, subtype_field: &str) -> Vec<(String, String)> {
    let (card_type, subtype) = (record.value("type"), record.value("subtype"));
    let reads_as = |line: &str, subtype: &str| {
        let parts = split_type(&Excerpt::standing_for(record.name.span(), line));
        (parts.0.text(), parts.1.text()) == (card_type, subtype)
    };
    let line = format!("{card_type} - {subtype}");
    if !card_type.is_empty() && !subtype.is_empty() && reads_as(&line, subtype) {
        return vec![("type".to_owned(), line)];
    }
    let alone = if reads_as(card_type, "") { card_type.to_owned() } else { in_quotes(card_type) };
    vec![("type".to_owned(), alone), (subtype_field.to_owned(), subtype.to_owned())]
}

/// The values of the columns that no field of the game holds.
fn declared_fields(game: Game, record: &CardRecord, titles: &[String]) -> Vec<(String, String)> {
    let known = game.card_fields();
    let field = |title: &String| {
        let name = column::name(title);
        let is_written = known.iter().skip_while(|field| **field != "rarity").any(|field| *field == name);
        let key = if known.contains(&squeezed(title).as_str()) { in_quotes(&name) } else { heading(&name) };
        (!is_written).then(|| (key, record.value(&name).to_owned()))
    };
    titles.iter().filter_map(field).collect()
}

fn heading(title: &str) -> String {
    if title.chars().all(|c| c.is_alphanumeric() || c == ' ') { title.to_owned() } else { in_quotes(title) }
}

pub(crate) fn in_quotes(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}
