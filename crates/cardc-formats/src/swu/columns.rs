//! The columns of a table of Unlimited cards.

use crate::spelling::is_heading;

/// Each heading as it is written, the field of a record that it stands for, and its other spellings.
const COLUMNS: [(&str, &str, &[&str]); 18] = [
    ("Name", "name", &["Title", "CardName"]),
    ("Subtitle", "subtitle", &[]),
    ("Set", "set", &[]),
    ("Number", "number", &["CardNo", "CardNumber"]),
    ("Type", "type", &["CardType"]),
    ("Traits", "subtype", &["Trait", "Subtype"]),
    ("Arena", "arena", &["Arenas"]),
    ("Aspects", "aspects", &["Aspect"]),
    ("Cost", "cost", &[]),
    ("Power", "power", &[]),
    ("HP", "health", &["Health"]),
    ("Upgrade Power", "upgrade power", &[]),
    ("Upgrade HP", "upgrade hp", &[]),
    ("Unique", "unique", &[]),
    ("Rarity", "rarity", &[]),
    ("Text", "text", &["FrontText"]),
    ("Epic", "epic", &["EpicAction"]),
    ("Back", "back", &["BackText", "DeployBox", "Deployed"]),
];

pub(crate) fn usual() -> impl Iterator<Item = &'static str> {
    COLUMNS.iter().map(|(title, ..)| *title)
}

/// The usual spelling of a heading, and its field.
pub(crate) fn known(heading: &str) -> Option<(&'static str, &'static str)> {
    let is_it = |spelling: &&str| is_heading(heading, &spelling.replace(' ', ""));
    let column = COLUMNS.iter().find(|(title, _, others)| is_it(title) || others.iter().any(is_it));
    column.map(|(title, field, _)| (*title, *field))
}

/// The columns that decide how a card plays, each with its field.
pub(crate) fn of_rules() -> impl Iterator<Item = (&'static str, &'static str)> {
    let columns = COLUMNS.iter().map(|(title, field, _)| (*title, *field));
    columns.filter(|(_, field)| !["set", "number", "rarity"].contains(field))
}

/// A table of the TCG has a Side, and neither Aspects nor HP.
pub(crate) fn is_header<'a>(mut headings: impl Iterator<Item = &'a str> + Clone) -> bool {
    let is_ours = |heading: &str| ["Aspects", "Aspect", "HP"].iter().any(|own| is_heading(heading, own));
    headings.clone().any(is_ours) && !headings.any(|heading| is_heading(heading, "Side"))
}
