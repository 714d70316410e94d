//! A card of Unlimited as a form.

use cardc_compiler::swu::face_of;
use cardc_formats::CardRecord;
use cardc_ir::swu::{Arena, Aspect, CardType};

use crate::editor::Facets;
use crate::editor::FieldKind::{self, Line, List, Number, Text, Word};

pub(super) const FIELDS: &[(&str, &str, FieldKind)] = &[
    ("name", "Name, with its subtitle after a comma", Line),
    ("type", "Type", Word),
    ("arena", "Arena", Word),
    ("unique", "Unique", Word),
    ("rarity", "Rarity", Word),
    ("subtype", "Traits", List),
    ("aspects", "Aspects", List),
    ("cost", "Cost", Number),
    ("power", "Power", Number),
    ("health", "HP", Number),
    ("upgrade power", "+ Power", Number),
    ("upgrade hp", "+ HP", Number),
    ("number", "Number", Number),
    ("text", "Text", Text),
    ("epic", "Epic Action, or a pilot's text as an upgrade", Text),
    ("back", "A leader's other side", Text),
    ("flavor", "Flavor", Line),
];

pub(super) fn choices(key: &str) -> Vec<String> {
    let types = CardType::ALL.iter().map(|card_type| card_type.name()).chain(["Token Unit", "Token Upgrade"]);
    match key {
        "type" => types.map(String::from).collect(),
        "arena" => Arena::ALL.map(|arena| arena.name().into()).into(),
        "aspects" => Aspect::ALL.map(|aspect| aspect.name().into()).into(),
        "unique" => ["yes", "no"].map(String::from).into(),
        "rarity" => ["Common", "Uncommon", "Rare", "Legendary", "Special"].map(String::from).into(),
        _ => Vec::new(),
    }
}

pub(super) fn facets(card: &CardRecord) -> Option<Facets> {
    let face = face_of(card)?;
    let mut sides: Vec<String> = face.aspects.iter().map(|aspect| aspect.name().into()).collect();
    sides.dedup();
    let kind = if face.token {
        Some("Token")
    } else {
        face.arena.filter(|_| face.card_type == CardType::Unit).map(Arena::name)
    };
    Some(Facets {
        sides: if sides.is_empty() { vec!["Neutral".into()] } else { sides },
        card_type: Vec::from_iter(kind.into_iter().chain([face.card_type.name()])).join(" "),
        cost: face.cost.filter(|_| face.card_type != CardType::Leader),
    })
}
