//! Pools of cards without abilities, for tests that need no compiler.

use cardc_ir::swtcg::{Affiliation, Card, CardType, Edition, Face, Pool, Printed, Setting};

/// A Neutral card of cost 1. A letter in parentheses is its version, and any other parenthesis is a tag.
pub fn card(name: &str, set: &str, types: &[CardType]) -> Card {
    let mut parts = name.split('(').map(|part| part.trim().trim_end_matches(')'));
    let face = Face {
        title: parts.next().unwrap().into(),
        version: parts.find(|part| part.len() == 1).map(String::from),
        side: Affiliation::Neutral,
        types: types.to_vec(),
        arenas: Vec::new(),
        subtypes: Vec::new(),
        cost: Some(Printed::Number(1)),
        speed: None,
        power: None,
        health: None,
    };
    Card { set: set.into(), ..Card::bare(name, face) }
}

pub fn costing(cost: i32, mut card: Card) -> Card {
    card.face.cost = Some(Printed::Number(cost));
    card
}

pub fn pool(cards: impl IntoIterator<Item = Card>) -> Pool {
    let setting =
        Setting { rules: Edition::Current, equivalent_names: Vec::new(), subtypes: Vec::new(), counters: Vec::new() };
    let cards = cards.into_iter().collect();
    Pool { format: cardc_ir::FORMAT, game: "swtcg".into(), setting, keywords: Vec::new(), cards }
}
