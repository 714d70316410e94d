//! What a card prints outside its text boxes.

use cardc_formats::CardRecord;
use cardc_ir::swu::{Arena, Aspect, Bonus, CardType, Face};
use cardc_source::{Diagnostic, Excerpt};

use crate::fields::{Fault, mistake, required, unknown, whole_number};
use crate::words::MAX_NUMBER;
use cardc_printer::capitalised;

/// What the card prints outside its text boxes, unless a field is at fault.
pub fn face_of(record: &CardRecord) -> Option<Face> {
    read(record).ok()
}

pub(super) fn read(record: &CardRecord) -> Result<Face, Fault> {
    let (card_type, token) = card_type(required(record, &record.card_type, "type")?)?;
    let name = record.name.text();
    let subtitle = field(record, "subtitle").map(|subtitle| subtitle.text().to_owned());
    let title = subtitle.as_ref().and_then(|subtitle| name.strip_suffix(subtitle.as_str())?.strip_suffix(", "));
    let is_unit = matches!(card_type, CardType::Unit | CardType::Leader);
    let number = |field: &Option<Excerpt>, what: &str, is_printed: bool| match field {
        Some(field) if !is_printed => Err(stray(field, card_type, what)),
        None if !is_printed || token && what == "cost" => Ok(None),
        _ => whole_number(required(record, field, what)?, what, 0, "").map(Some),
    };
    let mut aspects = list(field(record, "aspects")).map(|name| aspect(&name)).collect::<Result<Vec<_>, _>>()?;
    aspects.sort();
    Ok(Face {
        title: title.unwrap_or(name).to_owned(),
        unique: match field(record, "unique") {
            Some(field) => truth(field)?,
            None => card_type == CardType::Leader || subtitle.is_some() && card_type != CardType::Base,
        },
        subtitle,
        card_type,
        token,
        aspects,
        traits: list(record.subtype.as_ref()).map(|name| trait_name(name.text())).collect(),
        cost: number(&record.cost, "cost", card_type != CardType::Base)?,
        power: number(&record.power, "power", is_unit)?,
        hp: number(&record.health, "HP", is_unit || card_type == CardType::Base)?,
        arena: match field(record, "arena") {
            Some(field) if !is_unit => return Err(stray(field, card_type, "arena")),
            None if !is_unit => None,
            field => Some(arena(required(record, &field.cloned(), "arena")?)?),
        },
        upgrade: bonus(record, card_type, token)?,
    })
}

/// One of the fields that only this game has.
pub(super) fn field<'r>(record: &'r CardRecord, name: &str) -> Option<&'r Excerpt> {
    record.others.iter().find(|(known, _)| known == name).map(|(_, value)| value)
}

fn card_type(field: &Excerpt) -> Result<(CardType, bool), Fault> {
    let lower = field.text().to_lowercase();
    let (name, token) = lower.strip_prefix("token ").map_or((lower.as_str(), false), |name| (name.trim(), true));
    let found = CardType::ALL.into_iter().find(|known| known.name().eq_ignore_ascii_case(name));
    let found = found.filter(|found| !token || matches!(found, CardType::Unit | CardType::Upgrade));
    let known = "Unit, Event, Upgrade, Leader, Base, Token Unit or Token Upgrade";
    Ok((found.ok_or_else(|| unknown(field, "unknown-type", "card type", known))?, token))
}

/// A token upgrade may print no numbers, and a unit or a leader has them only if it can become an upgrade.
fn bonus(record: &CardRecord, card_type: CardType, token: bool) -> Result<Option<Bonus>, Fault> {
    let fields = [field(record, "upgrade power"), field(record, "upgrade hp")];
    match fields.into_iter().flatten().next() {
        None if card_type != CardType::Upgrade || token => return Ok(None),
        Some(field) if matches!(card_type, CardType::Event | CardType::Base) => {
            return Err(stray(field, card_type, "numbers as an upgrade"));
        }
        _ => {}
    }
    let number =
        |field: Option<&Excerpt>, what| whole_number(required(record, &field.cloned(), what)?, what, -MAX_NUMBER, "");
    Ok(Some(Bonus { power: number(fields[0], "upgrade power")?, hp: number(fields[1], "upgrade HP")? }))
}

fn list(field: Option<&Excerpt>) -> impl Iterator<Item = Excerpt> {
    let items = field.into_iter().flat_map(|field| {
        let ends = field.text().match_indices(',').map(|(end, _)| end).chain([field.text().len()]);
        ends.scan(0, |start, end| Some(field.slice(std::mem::replace(start, end + 1)..end).trim()))
    });
    items.filter(|item| !item.is_empty())
}

/// Some sources write traits in capitals.
fn trait_name(written: &str) -> String {
    written.split_whitespace().map(|word| capitalised(&word.to_lowercase())).collect::<Vec<_>>().join(" ")
}

fn aspect(field: &Excerpt) -> Result<Aspect, Fault> {
    let known = "Vigilance, Command, Aggression, Cunning, Villainy or Heroism";
    let found = Aspect::ALL.into_iter().find(|aspect| aspect.name().eq_ignore_ascii_case(field.text()));
    found.ok_or_else(|| unknown(field, "unknown-type", "known aspect", known))
}

fn arena(field: &Excerpt) -> Result<Arena, Fault> {
    let found = Arena::ALL.into_iter().find(|arena| arena.name().eq_ignore_ascii_case(field.text()));
    found.ok_or_else(|| unknown(field, "unknown-type", "known arena", "Ground or Space"))
}

fn truth(field: &Excerpt) -> Result<bool, Fault> {
    match field.text().to_lowercase().as_str() {
        "true" | "yes" => Ok(true),
        "false" | "no" => Ok(false),
        _ => Err(unknown(field, "unknown-type", "value of `unique`", "yes or no")),
    }
}

fn stray(field: &Excerpt, card_type: CardType, what: &str) -> Fault {
    mistake(Diagnostic::error(
        "stray-field",
        field.span(),
        format!("a card of the type {} has no {what}", card_type.name()),
    ))
}
