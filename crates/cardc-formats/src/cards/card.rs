use std::collections::BTreeSet;

use cardc_source::{Diagnostic, Excerpt};

use super::block::Block;
use super::body::Body;
use crate::phrase::Phrase;
use crate::spelling::{NO_BREAK_SPACE, plain, quoted};
use crate::{CardRecord, Game, swu};

/// The fields of a `card` block of the TCG, in their standard order.
pub(crate) const FIELDS: [&str; 17] = [
    "side",
    "type",
    "subtype",
    "cost",
    "stats",
    "speed",
    "power",
    "health",
    "set",
    "rarity",
    "number",
    "flavor",
    "imagefile",
    "usage",
    "script",
    "classification",
    "draftrarity",
];

type Fields = Vec<(&'static str, Excerpt)>;

pub(super) fn read(
    block: &Block,
    game: Game,
    set: &str,
    declared: &BTreeSet<String>,
) -> Result<CardRecord, Vec<Diagnostic>> {
    let mut body = Body::read(block, game.card_fields(), declared);
    let split = match game {
        Game::Swtcg => split_field,
        Game::Swu => swu::split_field,
    };
    for (name, value) in std::mem::take(&mut body.fields) {
        match split(name, value) {
            Ok(fields) => fields.into_iter().for_each(|(name, value)| body.set(name, value)),
            Err(fault) => body.faults.push(*fault),
        }
    }
    let body = body.sound()?;
    let mut card = CardRecord::named(block.title.replacing(NO_BREAK_SPACE, " "), set);
    for (name, value) in body.fields.into_iter().chain([("text", body.text)]) {
        card.fill(name, value);
    }
    body.extras.into_iter().for_each(|(name, value)| card.fill(&name, value));
    game.settle(card).map_err(|fault| vec![*fault])
}

/// The fields of a record that one field of a block gives.
fn split_field(name: &'static str, value: Excerpt) -> Result<Fields, Box<Diagnostic>> {
    match name {
        "type" => {
            let (card_type, subtype) = split_type(&value);
            Ok(vec![("type", card_type), ("subtype", subtype)])
        }
        "stats" => {
            split_numbers(&value, &["speed", "power", "health"], "speed/power/health", "write all three, as in 40/4/4")
        }
        _ => Ok(vec![(name, value)]),
    }
}

/// Traps and Campaigns are types of their own, as in LackeyCCG's files. A type in quotes is taken whole.
pub(crate) fn split_type(line: &Excerpt) -> (Excerpt, Excerpt) {
    if let Some(whole) = line.unquoted() {
        return (whole, line.slice(0..0));
    }
    let (mut card_type, rest) = split_at_dash(line);
    let (kind, subtype) = split_at_dash(&rest);
    if plain(card_type.text()) == "mission" && matches!(plain(kind.text()).as_str(), "trap" | "campaign") {
        card_type.join(" - ", &kind);
        return (card_type, subtype);
    }
    (card_type, rest)
}

/// A word processor turns a hyphen between spaces into a longer dash.
fn split_at_dash(line: &Excerpt) -> (Excerpt, Excerpt) {
    let text = line.text();
    let mut dashes = text.match_indices(['-', '–', '—']);
    let dash = dashes.find(|(offset, dash)| {
        text[..*offset].ends_with(char::is_whitespace) || text[offset + dash.len()..].starts_with(char::is_whitespace)
    });
    dash.map_or_else(|| line.around(text.len(), 0), |(offset, dash)| line.around(offset, dash.len()))
}

/// One value for each of the `fields`, with slashes between.
pub(crate) fn split_numbers(
    line: &Excerpt,
    fields: &[&'static str],
    form: &str,
    help: &str,
) -> Result<Fields, Box<Diagnostic>> {
    let ends = line.text().match_indices('/').map(|(end, _)| end).chain([line.text().len()]);
    let values: Vec<_> =
        ends.scan(0, |start, end| Some(line.slice(std::mem::replace(start, end + 1)..end).trim())).collect();
    if values.len() != fields.len() || values.iter().any(Excerpt::is_empty) {
        let message = format!("{} is not {form}", quoted(line.text()));
        return Err(Diagnostic::error("malformed-stats", line.span(), message).help(help).into());
    }
    Ok(fields.iter().copied().zip(values).collect())
}
