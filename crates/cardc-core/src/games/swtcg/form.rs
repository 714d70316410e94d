//! A card of the TCG as a form.

use cardc_compiler::face_of;
use cardc_formats::CardRecord;
use cardc_ir::swtcg::{Affiliation, CardType, Face, Printed};

use crate::editor::Facets;
use crate::editor::FieldKind::{self, Line, List, Number, Text, Word};

pub(super) const FIELDS: &[(&str, &str, FieldKind)] = &[
    ("name", "Name", Line),
    ("side", "Side", Word),
    ("type", "Type", Word),
    ("subtype", "Subtype", List),
    ("cost", "Cost", Number),
    ("speed", "Speed", Number),
    ("power", "Power", Number),
    ("health", "Health", Number),
    ("rarity", "Rarity", Number),
    ("number", "Number", Number),
    ("text", "Text", Text),
    ("flavor", "Flavor", Line),
];

const SEVERAL_ARENAS: [&str; 4] = ["Space/Ground", "Space/Character", "Ground/Character", "Space/Ground/Character"];

pub(super) fn choices(key: &str) -> Vec<String> {
    let missions = [Face::TRAP, Face::CAMPAIGN].map(|kind| format!("{} - {kind}", CardType::Mission.name()));
    let types = CardType::ALL.iter().map(|card_type| card_type.name()).chain([Face::SUBORDINATE]).chain(SEVERAL_ARENAS);
    match key {
        "side" => Affiliation::ALL.map(|side| side.name().into()).into(),
        "type" => types.map(String::from).chain(missions).collect(),
        "rarity" => ["C", "U", "R", "P", "S"].map(String::from).into(),
        _ => Vec::new(),
    }
}

pub(super) fn facets(card: &CardRecord) -> Option<Facets> {
    let face = face_of(card)?;
    let types: Vec<_> = face.types.iter().map(|card_type| card_type.name()).collect();
    Some(Facets {
        sides: vec![face.side.name().into()],
        card_type: if face.is_subordinate() { Face::SUBORDINATE.into() } else { types.join("/") },
        cost: face.cost.and_then(|cost| match cost {
            Printed::Number(cost) => Some(cost),
            Printed::Variable => None,
        }),
    })
}
