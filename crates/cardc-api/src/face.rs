//! What a card prints outside its text box, in words.

use cardc_ir::swtcg::{Affiliation, Face, Printed};
use serde::Serializer;

/// Each field by name, with no value where the card has none.
pub(crate) fn fields(face: &Face) -> [(&'static str, Option<String>); 6] {
    let side = match face.side {
        Affiliation::Dark => "Dark",
        Affiliation::Light => "Light",
        Affiliation::Neutral => "Neutral",
        Affiliation::YuuzhanVong => "Yuuzhan Vong",
    };
    let types: Vec<_> = face.types.iter().map(|card_type| card_type.name()).collect();
    let arenas: Vec<_> = face.arenas.iter().map(|arena| arena.name()).collect();
    let mut type_line = vec![types.join("/"), arenas.join("/"), face.subtypes.join(" ")];
    type_line.retain(|part| !part.is_empty());
    let number = |printed: Option<Printed>, variable: &str| match printed? {
        Printed::Number(number) => Some(number.to_string()),
        Printed::Variable => Some(variable.to_owned()),
    };
    [
        ("side", Some(side.to_owned())),
        ("type", Some(type_line.join(" - "))),
        ("cost", number(face.cost, "X")),
        ("speed", number(face.speed, "*")),
        ("power", number(face.power, "*")),
        ("health", number(face.health, "*")),
    ]
}

pub(crate) fn serialize<S: Serializer>(fields: &[(&'static str, String)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(fields.iter().map(|(name, value)| (name, value)))
}
