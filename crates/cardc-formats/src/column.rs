//! The columns of a set, and the values that all its formats share.

use crate::spelling::{is_heading, plain, whole_number};

/// Every LackeyCCG set file has these, in this order.
pub(crate) const USUAL: [&str; 14] = [
    "Name",
    "Set",
    "ImageFile",
    "Side",
    "Type",
    "Subtype",
    "Cost",
    "Speed",
    "Power",
    "Health",
    "Rarity",
    "Number",
    "Usage",
    "Text",
];
/// Some go on with these.
pub(crate) const OPTIONAL: [&str; 3] = ["Script", "Classification", "DraftRarity"];

const SIDES: [(&str, &str); 4] = [("L", "Light"), ("D", "Dark"), ("N", "Neutral"), ("Y", "Yuuzhan Vong")];

/// LackeyCCG's spelling of a heading that it knows.
pub(crate) fn known_column(heading: &str) -> Option<&'static str> {
    if !(3..40).contains(&heading.len()) || heading.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    USUAL.iter().chain(&OPTIONAL).copied().find(|column| is_heading(heading, column))
}

/// A heading as it is written out.
pub(crate) fn title(heading: &str) -> String {
    known_column(heading).map_or_else(|| heading.split_whitespace().collect::<Vec<_>>().join(" "), str::to_owned)
}

/// What a record files the column's values under.
pub(crate) fn name(heading: &str) -> String {
    title(heading).to_lowercase()
}

pub(crate) fn is_reminder(card_type: &str) -> bool {
    card_type.eq_ignore_ascii_case("reminder")
}

/// The letter and the word for a side that is given as either.
pub(crate) fn side(value: &str) -> Option<(&'static str, &'static str)> {
    let value = plain(value);
    let value = value.strip_suffix(" side").unwrap_or(&value);
    SIDES.into_iter().find(|(letter, word)| value.eq_ignore_ascii_case(letter) || value.eq_ignore_ascii_case(word))
}

/// How LackeyCCG spells a side or a number.
pub(crate) fn usual_spelling(column: &str, value: &str) -> Option<String> {
    match column {
        "side" => side(value).map(|(letter, _)| letter.to_owned()),
        "cost" | "speed" | "power" | "health" | "number" => whole_number(value),
        _ => None,
    }
}

/// Whether a cell needs an apostrophe in front to stay text in a spreadsheet, or to keep the apostrophes that it has.
pub(crate) fn is_like_formula(value: &str) -> bool {
    value.trim_start_matches('\'').starts_with(['=', '+', '-', '@'])
}
