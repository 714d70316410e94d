//! What a card prints outside its text boxes, in words.

use cardc_ir::swu::{Bonus, Face};

use crate::games::Fields;

pub(super) fn fields(face: &Face) -> Fields {
    let traits = if face.traits.is_empty() { String::new() } else { format!(" - {}", face.traits.join("/")) };
    let aspects: Vec<_> = face.aspects.iter().map(|aspect| aspect.name()).collect();
    let number = |number: Option<i32>| number.map(|number| number.to_string());
    vec![
        ("type", Some(format!("{}{}{traits}", if face.token { "Token " } else { "" }, face.card_type.name()))),
        ("arena", face.arena.map(|arena| arena.name().to_owned())),
        ("aspects", Some(aspects.join("/")).filter(|names| !names.is_empty())),
        ("cost", number(face.cost)),
        ("power", number(face.power)),
        ("hp", number(face.hp)),
        ("upgrade", face.upgrade.map(bonus)),
        ("unique", face.unique.then(|| "yes".to_owned())),
    ]
}

pub(super) fn bonus(Bonus { power, hp }: Bonus) -> String {
    format!("{power:+}/{hp:+}")
}

/// A unit or a leader gets an upgrade's numbers too, so that the text may make it one.
pub(super) fn made_up(type_line: &str) -> Vec<(&'static str, String)> {
    let (card_type, traits) = type_line.split_once(" - ").unwrap_or((type_line, ""));
    let numbers: &[&str] = match card_type.split_whitespace().next_back().unwrap_or_default().to_lowercase().as_str() {
        "unit" | "leader" => &["cost", "power", "health", "upgrade power", "upgrade hp"],
        "upgrade" => &["cost", "upgrade power", "upgrade hp"],
        "event" => &["cost"],
        "base" => &["health"],
        _ => &[],
    };
    let arena = if numbers.contains(&"power") { "Ground" } else { "" };
    let fields = [("type", card_type), ("subtype", traits), ("arena", arena)];
    let all = fields.into_iter().chain(numbers.iter().map(|name| (*name, "1")));
    all.map(|(name, value)| (name, value.to_owned())).collect()
}
