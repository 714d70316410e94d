//! `.cards` files.

use cardc_source::{Excerpt, FileId, Sources};

use super::{records_of, titles};
use crate::cards::{FIELDS, opening_code, split_type};
use crate::file_kind::stem_and_extension;
use crate::spelling::squeezed;
use crate::{CardRecord, SetFile, column};

/// The game of every table and pool.
pub(super) const GAME: &str = "swtcg";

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

pub(super) fn write(set: &SetFile, is_first: bool) -> String {
    let (records, titles) = (records_of(set), titles([set].into_iter()));
    let mut code = records.first().map(|record| &record.set);
    let mut lines = Vec::from_iter(is_first.then(|| format!("game: {GAME}")));
    lines.extend(code.map(|code| format!("set: {code}")));
    let extras = titles[column::USUAL.len()..].iter().map(|title| heading(title)).collect();
    let names = |list: &[Excerpt]| list.iter().map(ToString::to_string).collect::<Vec<_>>();
    for (word, list) in [("columns", extras), ("subtypes", names(&set.subtypes)), ("counters", names(&set.counters))] {
        lines.extend((!list.is_empty()).then(|| format!("{word}: {}", list.join(", "))));
    }
    for keyword in &set.keywords {
        let fields = [("copies", &keyword.copies), ("cost", &keyword.cost)];
        let fields =
            fields.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value.as_ref()?.to_string())));
        block(&mut lines, "keyword", &keyword.header, fields.collect(), &keyword.text);
    }
    for record in &records {
        if code.replace(&record.set) != Some(&record.set) {
            lines.push(format!("\nset: {}", record.set));
        }
        block(&mut lines, "card", &record.name, fields(record, &titles), &record.text);
    }
    for errata in &set.errata {
        block(&mut lines, "errata", &errata.name, Vec::new(), &errata.text);
    }
    lines.join("\n") + "\n"
}

fn block(lines: &mut Vec<String>, word: &str, title: &Excerpt, fields: Vec<(String, String)>, text: &Excerpt) {
    lines.push(format!("\n{word} {title}"));
    lines
        .extend(fields.iter().filter(|(_, value)| !value.is_empty()).map(|(name, value)| format!("  {name}: {value}")));
    lines.extend(abilities(text.text()).into_iter().map(|ability| format!("  | {ability}")));
}

/// A bar with other spacing stays within its line, so that the text reads back to the letter.
fn abilities(text: &str) -> Vec<&str> {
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

fn fields(record: &CardRecord, titles: &[String]) -> Vec<(String, String)> {
    let own = |name: &str| (name.to_owned(), record.value(name).to_owned());
    let side = record.value("side");
    let mut fields = vec![("side".to_owned(), column::side(side).map_or(side, |(_, word)| word).to_owned())];

    let (card_type, subtype) = (record.value("type"), record.value("subtype"));
    let reads_as = |line: &str, subtype: &str| {
        let parts = split_type(&Excerpt::standing_for(record.name.span(), line));
        (parts.0.text(), parts.1.text()) == (card_type, subtype)
    };
    let line = format!("{card_type} - {subtype}");
    if !card_type.is_empty() && !subtype.is_empty() && reads_as(&line, subtype) {
        fields.push(("type".to_owned(), line));
    } else {
        let alone = if reads_as(card_type, "") { card_type.to_owned() } else { in_quotes(card_type) };
        fields.extend([("type".to_owned(), alone), own("subtype")]);
    }
    fields.push(own("cost"));

    let stats = ["speed", "power", "health"].map(own);
    if stats.iter().all(|(_, value)| !value.is_empty() && !value.contains('/')) {
        fields.push(("stats".to_owned(), stats.map(|(_, value)| value).join("/")));
    } else {
        fields.extend(stats);
    }
    let others = || FIELDS.iter().skip_while(|field| **field != "rarity");
    fields.extend(others().map(|field| own(field)));
    for title in &titles[column::USUAL.len()..] {
        let name = column::name(title);
        if !others().any(|field| *field == name) {
            let is_taken = FIELDS.contains(&squeezed(title).as_str());
            let key = if is_taken { in_quotes(&name) } else { heading(&name) };
            fields.push((key, record.value(&name).to_owned()));
        }
    }
    fields
}

fn heading(title: &str) -> String {
    if title.chars().all(|c| c.is_alphanumeric() || c == ' ') { title.to_owned() } else { in_quotes(title) }
}

fn in_quotes(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}
