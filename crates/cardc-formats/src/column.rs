//! The columns of a set, and the values that all its formats share.

use crate::spelling::{is_heading, plain, whole_number};
use crate::{Game, swu};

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

/// The columns that decide how a card of the TCG plays.
const OF_RULES: [(&str, &str); 9] = [
    ("Name", "name"),
    ("Side", "side"),
    ("Type", "type"),
    ("Subtype", "subtype"),
    ("Cost", "cost"),
    ("Speed", "speed"),
    ("Power", "power"),
    ("Health", "health"),
    ("Text", "text"),
];

const SIDES: [(&str, &str); 4] = [("L", "Light"), ("D", "Dark"), ("N", "Neutral"), ("Y", "Yuuzhan Vong")];

impl Game {
    /// The game of a table with these headings.
    pub(crate) fn of_table<'a>(headings: impl Iterator<Item = &'a str> + Clone) -> Self {
        if swu::columns::is_header(headings) { Self::Swu } else { Self::Swtcg }
    }

    /// The headings that every written table has, in their order.
    pub(crate) fn usual_columns(self) -> Vec<&'static str> {
        match self {
            Self::Swtcg => USUAL.into(),
            Self::Swu => swu::columns::usual().collect(),
        }
    }

    /// The columns that decide how a card plays: each heading, and the field of a record.
    pub(crate) fn rules_columns(self) -> Vec<(&'static str, &'static str)> {
        match self {
            Self::Swtcg => OF_RULES.into(),
            Self::Swu => swu::columns::of_rules().collect(),
        }
    }

    /// As [`title`], with the game's own headings.
    pub(crate) fn column_title(self, heading: &str) -> String {
        self.own_column(heading).map_or_else(|| title(heading), |(title, _)| title.to_owned())
    }

    /// As [`name`], with the game's own headings.
    pub(crate) fn column_name(self, heading: &str) -> String {
        self.own_column(heading).map_or_else(|| name(heading), |(_, field)| field.to_owned())
    }

    fn own_column(self, heading: &str) -> Option<(&'static str, &'static str)> {
        match self {
            Self::Swtcg => None,
            Self::Swu => swu::columns::known(heading),
        }
    }
}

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
        "upgrade power" | "upgrade hp" => match value.split_at_checked(1) {
            Some((sign @ ("+" | "-"), digits)) => whole_number(digits).map(|digits| format!("{sign}{digits}")),
            Some(_) | None => whole_number(value),
        },
        _ => None,
    }
}

/// Whether a cell needs an apostrophe in front to stay text in a spreadsheet, or to keep the apostrophes that it has.
pub(crate) fn is_like_formula(value: &str) -> bool {
    value.trim_start_matches('\'').starts_with(['=', '+', '-', '@'])
}
