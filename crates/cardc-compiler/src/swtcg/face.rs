//! What a card prints outside its text box: name, side, type line and numbers.

use cardc_formats::CardRecord;
use cardc_ir::swtcg::{Affiliation, Arena, CardType, Face, Printed};
use cardc_source::{Diagnostic, Excerpt};

use crate::fields::{Fault, mistake, required, unknown, whole_number};

/// The type fields that stand for a type and a subtype. A Subordinate's types begin its subtype field.
const COMPOUND: [(&[&str], Option<CardType>, &str); 3] = [
    (&["subordinate"], None, Face::SUBORDINATE),
    (&["mission", "trap"], Some(CardType::Mission), Face::TRAP),
    (&["mission", "campaign"], Some(CardType::Mission), Face::CAMPAIGN),
];

/// What the card prints outside its text box, unless a field is at fault.
pub fn face_of(record: &CardRecord) -> Option<Face> {
    read(record).ok()
}

pub(crate) fn read(record: &CardRecord) -> Result<Face, Fault> {
    let (title, version) = title_and_version(record.name.text());
    let field = required(record, &record.card_type, "type")?;
    let compound = COMPOUND.into_iter().find(|(name, ..)| spells(field.text(), name));
    let line = record.subtype.as_ref().map_or("", Excerpt::text);
    let mut words = line
        .split_whitespace()
        .map(|word| word.trim_matches(['-', '–', '—']))
        .filter(|word| !word.is_empty())
        .peekable();
    let types = match compound {
        None => types(field)?,
        Some((_, Some(card_type), _)) => vec![card_type],
        Some((_, None, _)) => {
            let error = Diagnostic::error("missing-field", record.name.span(), "this Subordinate names no arena");
            let mut own = words
                .next()
                .and_then(arenas)
                .ok_or_else(|| mistake(error.help("begin its subtype with Space, Ground or Character")))?;
            own.sort();
            own.dedup();
            own.into_iter().map(Arena::unit_type).collect()
        }
    };
    let is_placed = matches!(types[..], [CardType::Location | CardType::Equipment]);
    let mut arenas = words.peek().filter(|_| is_placed).and_then(|first| arenas(first)).unwrap_or_default();
    arenas.sort();
    let face = Face {
        title,
        version,
        side: side(required(record, &record.side, "side")?)?,
        types,
        subtypes: words
            .skip(usize::from(!arenas.is_empty()))
            .chain(compound.map(|(.., subtype)| subtype))
            .map(str::to_owned)
            .collect(),
        arenas,
        cost: number(&record.cost, "cost")?,
        speed: number(&record.speed, "speed")?,
        power: number(&record.power, "power")?,
        health: number(&record.health, "health")?,
    };
    check_fields(record, &face)?;
    Ok(face)
}

/// Whether the field is these words, whatever its letter case, spaces and dashes.
fn spells(field: &str, words: &[&str]) -> bool {
    let mut found =
        field.split(|c: char| c.is_whitespace() || ['-', '–', '—'].contains(&c)).filter(|it| !it.is_empty());
    words.iter().all(|word| found.next().is_some_and(|it| it.eq_ignore_ascii_case(word))) && found.next().is_none()
}

/// Splits `Kessa Vane (Starter) (A) {RIM}` into `Kessa Vane` and `A`.
pub fn title_and_version(name: &str) -> (String, Option<String>) {
    let (mut title, mut version) = (name.trim(), None);
    while let Some((before, tag)) = title.strip_suffix([')', '}']).and_then(|rest| rest.rsplit_once(['(', '{'])) {
        let is_version =
            tag.starts_with(|c: char| c.is_ascii_alphabetic()) && tag.bytes().skip(1).all(|b| b.is_ascii_digit());
        if is_version && title.ends_with(')') {
            version = Some(tag.to_uppercase());
        }
        title = before.trim_end();
    }
    let is_tidy = title.bytes().all(|byte| (b' '..=b'~').contains(&byte)) && !title.contains("  ");
    (if is_tidy { title.to_owned() } else { title.split_whitespace().collect::<Vec<_>>().join(" ") }, version)
}

fn side(field: &Excerpt) -> Result<Affiliation, Fault> {
    match field.text().to_lowercase().trim_end_matches(" side") {
        "d" | "dark" => Ok(Affiliation::Dark),
        "l" | "light" => Ok(Affiliation::Light),
        "n" | "neutral" => Ok(Affiliation::Neutral),
        "y" | "yuuzhan vong" => Ok(Affiliation::YuuzhanVong),
        _ => Err(unknown(field, "unknown-side", "side", "Light, Dark, Neutral or Yuuzhan Vong")),
    }
}

fn types(field: &Excerpt) -> Result<Vec<CardType>, Fault> {
    let named = |name: &str| CardType::ALL.into_iter().find(|known| known.name().eq_ignore_ascii_case(name.trim()));
    let types: Option<Vec<CardType>> = field.text().split('/').map(named).collect();
    let combine = |types: &Vec<CardType>| {
        types.len() == 1
            || types.iter().enumerate().all(|(index, one)| one.arena().is_some() && !types[..index].contains(one))
    };
    let known = "Space, Ground or Character (or several, with slashes), Battle, Mission, Mission - Trap, \
        Mission - Campaign, Location, Equipment, Resource, Event or Subordinate";
    types.filter(combine).ok_or_else(|| unknown(field, "unknown-type", "card type", known))
}

fn arenas(word: &str) -> Option<Vec<Arena>> {
    word.split('/').map(|name| Arena::ALL.into_iter().find(|arena| arena.name().eq_ignore_ascii_case(name))).collect()
}

fn number(field: &Option<Excerpt>, what: &str) -> Result<Option<Printed>, Fault> {
    let Some(field) = field else { return Ok(None) };
    let text = field.text();
    if ["*", "X", "x"].contains(&text) {
        return Ok(Some(Printed::Variable));
    }
    whole_number(field, what, 0, ", X or *").map(|number| Some(Printed::Number(number)))
}

fn check_fields(record: &CardRecord, face: &Face) -> Result<(), Fault> {
    let kind = if face.is_subordinate() { Face::SUBORDINATE } else { face.types[0].name() };
    let stats = [(&record.speed, "speed"), (&record.power, "power"), (&record.health, "health")];
    let stray = |field: &Excerpt, what: &str| {
        Err(mistake(Diagnostic::error("stray-field", field.span(), format!("a {kind} card has no {what}"))))
    };
    if face.is(CardType::Mission)
        && record.cost.is_none()
        && record.subtype.as_ref().is_some_and(|s| s.text().parse::<f64>().is_ok())
    {
        let error = Diagnostic::error(
            "missing-field",
            record.name.span(),
            "this card has no cost, and a number for its subtype",
        );
        return Err(mistake(error.help("move the number to the Cost column")));
    }
    for (field, what) in stats {
        match field {
            Some(field) if !face.is_unit() => return stray(field, what),
            None if face.is_unit() => drop(required(record, field, what)?),
            _ => {}
        }
    }
    let is_free = face.is(CardType::Battle) || face.is(CardType::Event) || face.is_subordinate();
    match &record.cost {
        Some(cost) if is_free => stray(cost, "build cost"),
        None if !is_free && !face.is(CardType::Location) => required(record, &None, "cost").map(drop),
        _ if face.is(CardType::Location) && face.arenas.is_empty() => {
            let error = Diagnostic::error("missing-field", record.name.span(), "this Location names no arena");
            Err(mistake(error.help("begin its subtype with Space, Ground or Character")))
        }
        _ => Ok(()),
    }
}
