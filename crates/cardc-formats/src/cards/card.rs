use std::collections::BTreeSet;

use cardc_source::{Diagnostic, Excerpt};

use super::block::Block;
use super::body::Body;
use crate::CardRecord;
use crate::phrase::Phrase;
use crate::spelling::{NO_BREAK_SPACE, plain, quoted};

/// The fields of a `card` block, in their standard order.
pub const FIELDS: [&str; 17] = [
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

pub(super) fn read(block: &Block, set: &str, declared: &BTreeSet<String>) -> Result<CardRecord, Vec<Diagnostic>> {
    let mut body = Body::read(block, &FIELDS, declared);
    for (name, value) in std::mem::take(&mut body.fields) {
        match name {
            "type" => {
                let (card_type, subtype) = split_type(&value);
                body.set("type", card_type);
                body.set("subtype", subtype);
            }
            "stats" => match split_stats(&value) {
                Some(stats) => stats.into_iter().for_each(|(name, value)| body.set(name, value)),
                None => {
                    let message = format!("{} is not speed/power/health", quoted(value.text()));
                    let error = Diagnostic::error("malformed-stats", value.span(), message);
                    body.faults.push(error.help("write all three, as in 40/4/4"));
                }
            },
            _ => body.set(name, value),
        }
    }
    let body = body.sound()?;
    let mut card = CardRecord::named(block.title.replacing(NO_BREAK_SPACE, " "), set);
    for (name, value) in body.fields.into_iter().chain([("text", body.text)]) {
        card.fill(name, value);
    }
    body.extras.into_iter().for_each(|(name, value)| card.fill(&name, value));
    Ok(card)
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

fn split_stats(stats: &Excerpt) -> Option<[(&'static str, Excerpt); 3]> {
    let (speed, rest) = stats.split_at_first('/')?;
    let (power, health) = rest.split_at_first('/')?;
    let stats = [("speed", speed), ("power", power), ("health", health)];
    stats.iter().all(|(_, value)| !value.is_empty() && !value.text().contains('/')).then_some(stats)
}
