//! The two shapes of JSON that sets are published in, and writing them.

use std::collections::BTreeSet;

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::Id;
use crate::CardRecord;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// An object with a key for each card.
    SwuBase,
    /// A list of printings, by itself or under `data`.
    SwuDb,
}

/// What a key holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Words,
    Number,
    Flag,
    List,
    /// A text box, whose lines are abilities.
    Lines,
}

/// Each field with its key in SWU Base's files, and its key in swu-db's.
const KEYS: [(&str, Option<&str>, Option<&str>, Kind); 18] = [
    ("type", Some("type"), Some("Type"), Kind::Words),
    ("subtitle", Some("subtitle"), Some("Subtitle"), Kind::Words),
    ("subtype", Some("traits"), Some("Traits"), Kind::List),
    ("unique", Some("unique"), Some("Unique"), Kind::Flag),
    ("arena", Some("arenas"), Some("Arenas"), Kind::List),
    ("aspects", Some("aspects"), Some("Aspects"), Kind::List),
    ("cost", Some("cost"), Some("Cost"), Kind::Number),
    ("power", Some("power"), Some("Power"), Kind::Number),
    ("health", Some("hp"), Some("HP"), Kind::Number),
    ("upgrade power", Some("upgradePower"), None, Kind::Number),
    ("upgrade hp", Some("upgradeHp"), None, Kind::Number),
    ("text", Some("text"), Some("FrontText"), Kind::Lines),
    ("epic", Some("epicAction"), Some("EpicAction"), Kind::Lines),
    ("back", Some("deployBox"), Some("BackText"), Kind::Lines),
    ("rarity", Some("rarity"), Some("Rarity"), Kind::Words),
    ("number", None, Some("Number"), Kind::Words),
    ("artist", None, Some("Artist"), Kind::Words),
    ("rulings", Some("rules"), None, Kind::Lines),
];

/// The key of our own under which a card has the fields that its shape has no key for.
pub(super) const OTHER_FIELDS: &str = "fields";
/// What a written file calls a printing of which only the id is known.
pub(super) const REPRINT: &str = "Reprint";

impl Shape {
    pub(super) fn title_key(self) -> &'static str {
        match self {
            Self::SwuBase => "title",
            Self::SwuDb => "Name",
        }
    }

    /// Each key, and the field that it holds on a card of this type.
    pub(super) fn keys(self, card_type: &str) -> impl Iterator<Item = (&'static str, &'static str, Kind)> + use<> {
        let (is_upgrade, is_base) = (card_type.ends_with("Upgrade"), card_type == "Base");
        KEYS.into_iter().filter_map(move |(field, base_key, db_key, kind)| match (self, field) {
            (Self::SwuBase, _) => Some((base_key?, field, kind)),
            // swu-db has an upgrade's numbers where a unit's are, and a base's location as its subtitle.
            (Self::SwuDb, "power") if is_upgrade => Some((db_key?, "upgrade power", kind)),
            (Self::SwuDb, "health") if is_upgrade => Some((db_key?, "upgrade hp", kind)),
            (Self::SwuDb, "subtitle") if is_base => Some((db_key?, "location", kind)),
            (Self::SwuDb, _) => Some((db_key?, field, kind)),
        })
    }
}

/// An object that keeps the order of its keys.
struct Object<V>(Vec<(String, V)>);

impl<V: Serialize> Serialize for Object<V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

pub(crate) fn write_json(records: &[&CardRecord], shape: Shape) -> serde_json::Result<String> {
    let cards = records.iter().map(|record| card(record, shape));
    let text = match shape {
        Shape::SwuBase => serde_json::to_string_pretty(&Object(slugs(records).into_iter().zip(cards).collect())),
        Shape::SwuDb => serde_json::to_string_pretty(&Object(vec![("data".to_owned(), cards.collect::<Vec<_>>())])),
    };
    Ok(text? + "\n")
}

/// A key for each card, and no two alike.
fn slugs(records: &[&CardRecord]) -> Vec<String> {
    let mut taken = BTreeSet::new();
    let slug = |(index, record): (usize, &&CardRecord)| {
        let slug = record.name.text().to_lowercase().replace(|c: char| !c.is_alphanumeric(), "-");
        if taken.insert(slug.clone()) { slug } else { format!("{slug}_{index}") }
    };
    records.iter().enumerate().map(slug).collect()
}

fn card(record: &CardRecord, shape: Shape) -> Object<Value> {
    let name = record.name.text();
    let title = name.strip_suffix(record.value("subtitle")).and_then(|rest| rest.strip_suffix(", ")).unwrap_or(name);
    let mut members = match shape {
        Shape::SwuBase => vec![("name", json!(name)), ("title", json!(title)), ("variants", variants(record))],
        Shape::SwuDb => vec![("Set", json!(record.set)), ("Name", json!(title)), ("VariantType", json!("Normal"))],
    };
    let mut written = if shape == Shape::SwuBase { vec!["number", "ids"] } else { Vec::new() };
    for (key, field, kind) in shape.keys(record.value("type")) {
        written.push(field);
        members.extend(Some(record.value(field)).filter(|it| !it.is_empty()).map(|it| (key, value(it, kind, shape))));
    }
    let all = ["power", "health"].into_iter().chain(record.others.iter().map(|(field, _)| field.as_str()));
    let others = all.filter(|field| !written.contains(field) && !record.value(field).is_empty());
    let others: serde_json::Map<_, _> = others.map(|field| (field.to_owned(), json!(record.value(field)))).collect();
    members.extend((!others.is_empty()).then_some((OTHER_FIELDS, Value::Object(others))));
    Object(members.into_iter().map(|(key, value)| (key.to_owned(), value)).collect())
}

fn variants(record: &CardRecord) -> Value {
    let number = Some(record.value("number")).filter(|number| !number.is_empty());
    let number = number.map(|number| value(number, Kind::Number, Shape::SwuBase));
    let own = json!({ "set": record.set.to_lowercase(), "cardNo": number, "variantName": "Standard" });
    let other =
        |id: Id| (id.to_string(), json!({ "set": id.set.to_lowercase(), "cardNo": id.number, "variantName": REPRINT }));
    Value::Object(
        [("standard".to_owned(), own)].into_iter().chain(Id::all_in(record.value("ids")).map(other)).collect(),
    )
}

fn value(text: &str, kind: Kind, shape: Shape) -> Value {
    match kind {
        Kind::Number if shape == Shape::SwuBase => {
            text.parse::<i32>().ok().filter(|number| number.to_string() == text).map_or(json!(text), Value::from)
        }
        Kind::Words | Kind::Number => json!(text),
        Kind::Flag => json!(text == "true"),
        Kind::List => text.split(", ").collect(),
        Kind::Lines => json!(text.replace(" | ", "\n")),
    }
}
