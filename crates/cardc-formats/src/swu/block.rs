//! A card as a block of a `.cards` file.

use cardc_source::{Diagnostic, Excerpt};

use super::record::is_leader;
use super::{Boxes, stated_subtitle};
use crate::CardRecord;
use crate::cards::{split_numbers, split_type};

/// The fields of a `card` block, in their standard order.
pub(crate) const FIELDS: [&str; 23] = [
    "subtitle",
    "type",
    "traits",
    "arena",
    "aspects",
    "cost",
    "stats",
    "power",
    "hp",
    "upgrade",
    "upgrade power",
    "upgrade hp",
    "unique",
    "set",
    "rarity",
    "number",
    "ids",
    "location",
    "flavor",
    "artist",
    "rulings",
    "epic",
    "back",
];

/// The fields of a record that one field of a block gives.
pub(crate) fn split_field(name: &'static str, value: Excerpt) -> Result<Vec<(&'static str, Excerpt)>, Box<Diagnostic>> {
    match name {
        "type" => {
            let (card_type, traits) = split_type(&value);
            Ok(vec![("type", card_type), ("subtype", traits)])
        }
        "stats" => split_numbers(&value, &["power", "health"], "power/HP", "write both, as in 3/4"),
        "upgrade" => split_numbers(&value, &["upgrade power", "upgrade hp"], "power/HP", "write both, as in +1/+2"),
        "traits" => Ok(vec![("subtype", value)]),
        "hp" => Ok(vec![("health", value)]),
        _ => Ok(vec![(name, value)]),
    }
}

/// The fields but for the type line, and the text with the lines that mark its boxes.
pub(crate) fn block_of(record: &CardRecord) -> (Vec<(&'static str, String)>, String) {
    let [text, epic, back] = CardRecord::TEXT_BOXES.map(|field| record.value(field));
    let joined = Boxes::join(text, epic, back, is_leader(record));
    let read = Boxes::split(&Excerpt::standing_for(record.name.span(), &joined), is_leader(record));
    let is_misnamed = !epic.is_empty() && record.value("type").eq_ignore_ascii_case("base");
    let has_marks = !is_misnamed && [read.text.text(), read.epic.text(), read.back.text()] == [text, epic, back];

    let pair =
        |values: [String; 2]| values.iter().all(|it| !it.is_empty() && !it.contains('/')).then(|| values.join("/"));
    let signed =
        |value: &str| if value.starts_with(|c: char| c.is_ascii_digit()) { format!("+{value}") } else { value.into() };
    let stats = pair(["power", "health"].map(|field| record.value(field).to_owned()));
    let upgrade = pair(["upgrade power", "upgrade hp"].map(|field| signed(record.value(field))));
    let value = |field| match field {
        "type" | "traits" | "set" => String::new(),
        "power" | "hp" if stats.is_some() => String::new(),
        "upgrade power" | "upgrade hp" if upgrade.is_some() => String::new(),
        "epic" | "back" if has_marks => String::new(),
        "stats" => stats.clone().unwrap_or_default(),
        "upgrade" => upgrade.clone().unwrap_or_default(),
        "subtitle" => stated_subtitle(record).to_owned(),
        "hp" => record.value("health").to_owned(),
        "unique" => record.value(field).replace("true", "yes").replace("false", "no"),
        _ => record.value(field).to_owned(),
    };
    (FIELDS.map(|field| (field, value(field))).into(), if has_marks { joined } else { text.to_owned() })
}
