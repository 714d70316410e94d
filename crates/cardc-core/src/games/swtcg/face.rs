//! What a card prints outside its text box, in words.

use cardc_ir::swtcg::{Arena, CardType, Face, Printed};

/// Each field by name, with no value where the card has none.
pub(super) fn fields(face: &Face) -> [(&'static str, Option<String>); 6] {
    let types: Vec<_> = face.types.iter().map(|card_type| card_type.name()).collect();
    let arenas: Vec<_> = face.arenas.iter().map(|arena| arena.name()).collect();
    let mut type_line = vec![types.join("/"), arenas.join("/"), face.subtypes.join(" ")];
    type_line.retain(|part| !part.is_empty());
    let number = |printed: Option<Printed>, variable: &str| match printed? {
        Printed::Number(number) => Some(number.to_string()),
        Printed::Variable => Some(variable.to_owned()),
    };
    [
        ("side", Some(face.side.name().to_owned())),
        ("type", Some(type_line.join(" - "))),
        ("cost", number(face.cost, "X")),
        ("speed", number(face.speed, "*")),
        ("power", number(face.power, "*")),
        ("health", number(face.health, "*")),
    ]
}

/// The fields that a card of this type must have.
pub(super) fn made_up(type_line: &str) -> Vec<(&'static str, String)> {
    let (types, subtype) = type_line.split_once(" - ").unwrap_or((type_line, ""));
    let starts = |text: &str, word: &str| text.trim().to_lowercase().starts_with(&word.to_lowercase());
    let card_type = CardType::ALL.into_iter().find(|known| starts(types, known.name()));
    let lacks_arena =
        card_type == Some(CardType::Location) && !Arena::ALL.iter().any(|arena| starts(subtype, arena.name()));
    let subtype = if lacks_arena { format!("{} {subtype}", Arena::Ground.name()) } else { subtype.to_owned() };
    let numbers: &[&str] = match card_type {
        Some(CardType::Space | CardType::Ground | CardType::Character) => &["cost", "speed", "power", "health"],
        Some(CardType::Mission | CardType::Location | CardType::Equipment | CardType::Resource) => &["cost"],
        Some(CardType::Battle | CardType::Event) | None => &[],
    };
    let fields = [("side", "Neutral".to_owned()), ("type", types.to_owned()), ("subtype", subtype)];
    fields.into_iter().chain(numbers.iter().map(|name| (*name, "1".to_owned()))).collect()
}
