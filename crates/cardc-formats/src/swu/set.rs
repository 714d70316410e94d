//! Reading a set from JSON.

use std::collections::{BTreeMap, BTreeSet};

use cardc_source::{Diagnostic, Excerpt, FileId, Sources, Span};

use super::json::{Kind, OTHER_FIELDS, REPRINT, Shape};
use super::record::NO_SUBTITLE;
use super::{Id, settle};
use crate::json::{Json, Members};
use crate::phrase::Phrase;
use crate::spelling::{NO_BREAK_SPACE, is_heading};
use crate::{CardRecord, Game, SetFile};

type Fault = Box<Diagnostic>;

/// The printings that are numbered along with their set. Promos have numbers of their own, which repeat those.
const NUMBERED: [&str; 5] = ["Standard", "Hyperspace", "Showcase", "Foil", "Serialized"];
/// The keys that are read, but hold no field by themselves.
const OTHER_KEYS: [&str; 7] = ["name", "title", "variants", "Name", "Set", "VariantType", OTHER_FIELDS];

/// Whether JSON is meant as a set. Where it is damaged, its keys must tell.
pub(crate) fn is_like_set(root: Result<Json, &str>) -> bool {
    let has_key = |text: &str, key: &str| text.contains(&format!("\"{key}\""));
    match root {
        Ok(root) => cards_of(root).is_some(),
        // A pool has titles too.
        Err(text) => (has_key(text, "title") || has_key(text, "Name")) && !has_key(text, "abilities"),
    }
}

/// Reads a file of SWU Base or a response of swu-db.com. One bad card never hides the next. The error is why the file is
/// neither.
pub(crate) fn read_json(sources: &Sources, file: FileId, stem: &str) -> Result<SetFile, String> {
    let (shape, cards) = cards_of(Json::parse(file, sources.text(file))?)
        .ok_or("this JSON holds no cards as SWU Base or swu-db.com gives them")?;
    let mut set = SetFile::of(Game::Swu, Span::new(file, 0..0));
    let (mut variants, mut keys) = (Vec::new(), BTreeSet::new());
    for card in cards {
        let start = Span::new(file, card.span().start..card.span().start + 1);
        let Some(members) = card.members() else {
            set.diagnostics.push(*misfit(start, "a card is an object, in braces"));
            continue;
        };
        let is_variant = members.get("VariantType").and_then(Json::text).is_some_and(|it| it.text() != "Normal");
        match read_card(&members, start, shape, stem) {
            Ok(record) if is_variant => variants.push(record),
            Ok(record) => set.cards.push(record),
            Err(_) if is_variant => {}
            Err(fault) => set.diagnostics.push(*fault),
        }
        keys.extend(members.0.into_iter().map(|(key, _)| key));
    }
    add_variants(&mut set, variants);
    keys.retain(|key| !OTHER_KEYS.contains(&key.as_str()) && !shape.keys("").any(|(own, ..)| is_heading(key, own)));
    set.unread_keys = keys.into_iter().collect();
    Ok(set)
}

fn cards_of(root: Json) -> Option<(Shape, Vec<Json>)> {
    let shape_of = |card: &Json| {
        let members = card.members()?;
        [Shape::SwuBase, Shape::SwuDb].into_iter().find(|shape| members.get(shape.title_key()).is_some())
    };
    let cards = match root.members() {
        None => root.items()?,
        Some(members) => match members.get("data").and_then(Json::items) {
            Some(printings) => printings,
            None if members.get("Name").and(members.get("Type")).is_some() => vec![root],
            None => members.0.into_iter().map(|(_, card)| card).collect(),
        },
    };
    Some((cards.iter().find_map(shape_of)?, cards))
}

fn read_card(members: &Members, start: Span, shape: Shape, stem: &str) -> Result<CardRecord, Fault> {
    let plain = |key| members.get(key).map(|value| read(value, key, Kind::Words)).transpose();
    let title = plain(shape.title_key())?.filter(|title| !title.is_empty()).ok_or_else(|| {
        Diagnostic::error("missing-name", start, format!("this card has no \"{}\"", shape.title_key()))
    })?;
    let of_card = |fault: Fault| Box::new(fault.card(title.text()));
    let mut record = CardRecord::named(title.replacing(NO_BREAK_SPACE, " "), stem);
    let card_type = members.get("Type").and_then(Json::text).map(|it| it.to_string()).unwrap_or_default();
    for (key, field, kind) in shape.keys(&card_type) {
        let Some(value) = members.get_in_any_spelling(key) else { continue };
        let value = read(value, key, kind).map_err(of_card)?;
        record.fill(field, if field == "subtype" && shape == Shape::SwuDb { title_cased(&value) } else { value });
    }
    for (field, value) in members.get(OTHER_FIELDS).and_then(Json::members).into_iter().flat_map(|it| it.0) {
        if record.value(&field).is_empty() {
            record.fill(&field, read(value, &field, Kind::Words).map_err(of_card)?);
        }
    }
    if record.field("subtitle").is_none() {
        record.fill("subtitle", Excerpt::standing_for(title.span(), NO_SUBTITLE));
    }
    match shape {
        Shape::SwuBase => add_printings(&mut record, members, stem),
        Shape::SwuDb => plain("Set").map_err(of_card)?.into_iter().for_each(|set| record.fill("set", set)),
    }
    record.set = record.set.to_uppercase();
    settle(record).map_err(of_card)
}

/// A reprint lists the printings of all its sets, and the file's name says which is meant.
fn add_printings(record: &mut CardRecord, card: &Members, stem: &str) {
    let printing = |(_, variant): (String, Json)| {
        let variant = variant.members()?;
        let text = |key| Some(variant.get(key)?.text()?.as_whole_number());
        Some((text("variantName")?, text("set")?, text("cardNo")))
    };
    let variants = card.get("variants").and_then(Json::members).into_iter().flat_map(|it| it.0);
    let printings: Vec<_> = variants.filter_map(printing).collect();
    let standard = printings.iter().filter(|(kind, ..)| kind.text() == "Standard");
    if let Some((_, set, number)) = standard.min_by_key(|(_, set, _)| !set.text().eq_ignore_ascii_case(stem)) {
        record.fill("set", set.clone());
        number.iter().for_each(|number| record.fill("number", number.clone()));
    }
    let ids_of = |kinds: &[&str]| -> Vec<_> {
        let own = printings.iter().filter(|(kind, ..)| kinds.iter().any(|start| kind.text().starts_with(start)));
        own.filter_map(|(_, set, number)| Id::new(set.text(), number.as_ref()?.text())).collect()
    };
    // Some promos are listed as Hyperspace. A true one is numbered after the standard printing.
    let standard = ids_of(&["Standard"]);
    let is_promo = |id: &Id| standard.iter().filter(|own| own.set == id.set).min().is_some_and(|own| id < own);
    add_ids(record, ids_of(&NUMBERED).into_iter().filter(|id| !is_promo(id)).chain(ids_of(&[REPRINT])));
}

/// A foil or another treatment lends its id to the card. It stands for the card if that has no row of its own.
fn add_variants(set: &mut SetFile, variants: Vec<CardRecord>) {
    let key = |card: &CardRecord| (card.set.clone(), card.name.text().to_lowercase());
    let mut places: BTreeMap<_, _> = set.cards.iter().map(key).zip(0..).collect();
    let refused: BTreeSet<&str> = set.diagnostics.iter().filter_map(|fault| fault.card.as_deref()).collect();
    for variant in variants {
        let id = Id::new(&variant.set, variant.value("number"));
        let name = variant.name.text();
        // A refused row is known by as much of its name as could be read.
        let is_refused = || name.char_indices().any(|(at, letter)| refused.contains(&name[..at + letter.len_utf8()]));
        match places.get(&key(&variant)) {
            Some(place) => add_ids(&mut set.cards[*place], id.into_iter()),
            None if is_refused() => {}
            None => {
                places.insert(key(&variant), set.cards.len());
                set.cards.push(variant);
            }
        }
    }
}

fn add_ids(record: &mut CardRecord, more: impl Iterator<Item = Id>) {
    let own = Id::new(&record.set, record.value("number"));
    let ids: BTreeSet<_> = Id::all_in(record.value("ids")).chain(more).filter(|id| Some(id) != own.as_ref()).collect();
    let ids: Vec<_> = ids.iter().map(Id::to_string).collect();
    record.others.retain(|(field, _)| field != "ids");
    record.fill("ids", Excerpt::standing_for(record.name.span(), ids.join(", ")));
}

/// swu-db has traits in capitals.
fn title_cased(traits: &Excerpt) -> Excerpt {
    if traits.text().contains(char::is_lowercase) {
        return traits.clone();
    }
    let word = |word: &str| word.chars().take(1).chain(word.chars().skip(1).flat_map(char::to_lowercase)).collect();
    Excerpt::standing_for(traits.span(), traits.text().split(' ').map(word).collect::<Vec<String>>().join(" "))
}

fn read(value: Json, key: &str, kind: Kind) -> Result<Excerpt, Fault> {
    let text = |value: Json| {
        value.text().ok_or_else(|| misfit(value.span(), &format!("\"{key}\" takes a text or a number here")))
    };
    let (parts, separator) = match kind {
        Kind::Words | Kind::Flag => (lines(&text(value)?), " "),
        Kind::Number => return Ok(text(value)?.as_whole_number()),
        Kind::List => (value.items().unwrap_or(vec![value]).into_iter().map(text).collect::<Result<_, _>>()?, ", "),
        Kind::Lines => (lines(&text(value)?), " | "),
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
