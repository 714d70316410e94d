use cardc_source::{Diagnostic, Excerpt, FileId, Sources, Span};

use super::GAME;
use crate::file_kind::stem_and_extension;
use crate::json::{Json, Members};
use crate::phrase::Phrase;
use crate::{CardRecord, SetFile};

type Fault = Box<Diagnostic>;

/// What a key holds.
#[derive(Clone, Copy)]
enum Value {
    Plain,
    List,
    /// A text box, whose lines are abilities.
    Lines,
}

/// Each field with its key in SWU Base's files, and its key in swu-db's.
const KEYS: [(&str, Option<&str>, Option<&str>, Value); 16] = [
    ("subtitle", Some("subtitle"), Some("Subtitle"), Value::Plain),
    ("type", Some("type"), Some("Type"), Value::Plain),
    ("subtype", Some("traits"), Some("Traits"), Value::List),
    ("unique", Some("unique"), Some("Unique"), Value::Plain),
    ("arena", Some("arenas"), Some("Arenas"), Value::List),
    ("aspects", Some("aspects"), Some("Aspects"), Value::List),
    ("cost", Some("cost"), Some("Cost"), Value::Plain),
    ("power", Some("power"), Some("Power"), Value::Plain),
    ("health", Some("hp"), Some("HP"), Value::Plain),
    ("upgrade power", Some("upgradePower"), None, Value::Plain),
    ("upgrade hp", Some("upgradeHp"), None, Value::Plain),
    ("text", Some("text"), Some("FrontText"), Value::Lines),
    ("epic", Some("epicAction"), Some("EpicAction"), Value::Lines),
    ("back", Some("deployBox"), Some("BackText"), Value::Lines),
    ("rarity", Some("rarity"), Some("Rarity"), Value::Plain),
    ("number", None, Some("Number"), Value::Plain),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    /// An object with a key for each card.
    SwuBase,
    /// A list of printings, by itself or under `data`.
    SwuDb,
}

/// Reads a file of SWU Base or a response of swu-db.com. One bad card never hides the next. The error is why the file is
/// neither.
pub fn read_set(sources: &Sources, file: FileId) -> Result<SetFile, String> {
    let (shape, cards) = cards_of(Json::parse(file, sources.text(file))?)
        .ok_or("this JSON holds no cards as SWU Base or swu-db.com gives them")?;
    let stem = stem_and_extension(sources.path(file)).0;
    let mut set = SetFile { game: Some(Excerpt::standing_for(Span::new(file, 0..0), GAME)), ..SetFile::default() };
    for card in cards {
        match read_card(card, shape, stem) {
            Ok(record) => set.cards.extend(record),
            Err(fault) => set.diagnostics.push(*fault),
        }
    }
    Ok(set)
}

fn cards_of(root: Json) -> Option<(Shape, Vec<Json>)> {
    let members = root.members();
    let (shape, cards) = match members.as_ref().and_then(|it| it.get("data")).unwrap_or(root).items() {
        Some(printings) => (Shape::SwuDb, printings),
        None => (Shape::SwuBase, members?.0.into_iter().map(|(_, card)| card).collect()),
    };
    cards
        .iter()
        .any(|card| card.members().is_some_and(|it| it.get(shape.title_key()).is_some()))
        .then_some((shape, cards))
}

impl Shape {
    fn title_key(self) -> &'static str {
        match self {
            Self::SwuBase => "title",
            Self::SwuDb => "Name",
        }
    }
}

/// `None` for a further printing of a card, such as a foil.
fn read_card(card: Json, shape: Shape, stem: &str) -> Result<Option<CardRecord>, Fault> {
    let start = Span::new(card.span().file, card.span().start..card.span().start + 1);
    let members = card.members().ok_or_else(|| misfit(start, "a card is an object, in braces"))?;
    let plain = |key| members.get(key).map(|value| read(value, key, Value::Plain)).transpose();
    if plain("VariantType")?.is_some_and(|variant| variant.text() != "Normal") {
        return Ok(None);
    }
    let mut name = plain(shape.title_key())?.filter(|title| !title.is_empty()).ok_or_else(|| {
        Diagnostic::error("missing-name", start, format!("this card has no \"{}\"", shape.title_key()))
    })?;
    let mut record = CardRecord::named(name.clone(), stem.to_uppercase());
    for (field, base_key, db_key, kind) in KEYS {
        let key = if shape == Shape::SwuBase { base_key } else { db_key };
        let Some((key, value)) = key.and_then(|key| Some((key, members.get(key)?))) else { continue };
        let value = read(value, key, kind).map_err(|fault| fault.card(name.text()))?;
        if field == "subtitle" && !value.is_empty() {
            name = Excerpt::standing_for(name.span(), format!("{name}, {value}"));
        }
        // swu-db has an upgrade's numbers where a unit's are.
        let is_upgrade = shape == Shape::SwuDb && record.value("type").ends_with("Upgrade");
        let field = match field {
            "power" if is_upgrade => "upgrade power",
            "health" if is_upgrade => "upgrade hp",
            _ => field,
        };
        record.fill(field, value);
    }
    let (set, number) = if shape == Shape::SwuBase { printing(&members, stem).unzip() } else { (plain("Set")?, None) };
    record.set = set.filter(|set| !set.is_empty()).map_or(record.set, |set| set.text().to_uppercase());
    record.others.extend(number.map(|number| ("number".to_owned(), number)));
    Ok(Some(CardRecord { name, ..record }))
}

/// The set and number of a standard printing. A reprint lists those of all its sets, and the file's name says which is meant.
fn printing(card: &Members, stem: &str) -> Option<(Excerpt, Excerpt)> {
    let standard = |(_, variant): (String, Json)| {
        let variant = variant.members()?;
        let text = |key| variant.get(key)?.text();
        (text("variantName")?.text() == "Standard").then_some((text("set")?, text("cardNo")?))
    };
    let printings = card.get("variants")?.members()?.0.into_iter().filter_map(standard);
    printings.min_by_key(|(set, _)| !set.text().eq_ignore_ascii_case(stem))
}

fn read(value: Json, key: &str, kind: Value) -> Result<Excerpt, Fault> {
    let text = |value: Json| {
        value.text().ok_or_else(|| misfit(value.span(), &format!("\"{key}\" takes a text or a number here")))
    };
    let (parts, separator) = match kind {
        Value::Plain => return Ok(text(value)?.trim()),
        Value::List => (value.items().unwrap_or(vec![value]).into_iter().map(text).collect::<Result<_, _>>()?, ", "),
        Value::Lines => (lines(&text(value)?), " | "),
    };
    let mut whole = Excerpt::new(value.span().file, value.span().start, "");
    parts.iter().for_each(|part: &Excerpt| whole.join(separator, &part.trim()));
    Ok(whole)
}

fn lines(text: &Excerpt) -> Vec<Excerpt> {
    let ends = text.text().match_indices(['\n', '\r']).map(|(end, _)| end).chain([text.text().len()]);
    ends.scan(0, |start, end| Some(text.slice(std::mem::replace(start, end + 1)..end))).collect()
}

fn misfit(span: Span, message: &str) -> Fault {
    Diagnostic::error("unreadable-row", span, message).into()
}
