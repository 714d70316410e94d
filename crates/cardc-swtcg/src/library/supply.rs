//! Finds or makes a card for each Subordinate that an effect can take.

use std::collections::BTreeMap;

use cardc_ir::swtcg::{Card, Face, Pool, Subordinate};
use cardc_ir::walk;

/// The index in the pool of each.
pub(crate) fn stock(pool: &mut Pool) -> BTreeMap<Subordinate, usize> {
    let mut wanted: BTreeMap<Subordinate, String> = BTreeMap::new();
    let mut note = |it: &Subordinate, set: &str| _ = wanted.entry(it.clone()).or_insert_with(|| set.to_owned());
    for card in &pool.cards {
        walk::each(&card.abilities, |it: &Subordinate| note(it, &card.set));
    }
    walk::each(&pool.keywords, |it: &Subordinate| note(it, ""));
    wanted
        .into_iter()
        .map(|(subordinate, set)| {
            let index = card_for(pool, &subordinate, set);
            (subordinate, index)
        })
        .collect()
}

fn card_for(pool: &mut Pool, wanted: &Subordinate, set: String) -> usize {
    let outline = |face: &Face| (face.title.to_lowercase(), face.speed, face.power, face.health);
    let is_printing = |card: &Card| card.face.is_subordinate() && outline(&card.face) == outline(&wanted.face);
    let is_same =
        |card: &Card| is_printing(card) && card.abilities == wanted.abilities && card.face.types == wanted.face.types;
    if let Some(index) = pool.cards.iter().position(is_same) {
        return index;
    }
    let mut face = wanted.face.clone();
    if let Some(Card { face: printed, .. }) = pool.cards.iter().find(|card| is_printing(card)) {
        (face.side, face.version) = (printed.side, printed.version.clone());
        face.subtypes.retain(|word| !printed.subtypes.contains(word));
        face.subtypes.extend(printed.subtypes.iter().cloned());
    }
    pool.cards.push(Card { set, abilities: wanted.abilities.clone(), ..Card::bare(face.title.clone(), face) });
    pool.cards.len() - 1
}
