//! The cards that a game can need beside those of its pool.

use std::collections::{BTreeMap, BTreeSet};

use cardc_ir::swu::{Ability, Arena, Card, CardType, Face, Pool};

const BLANK_COST: i32 = 99;
const BASE_HP: i32 = 30;

/// Indices into the pool's cards.
#[derive(Debug)]
pub(super) struct Supply {
    pub printed_cards: usize,
    pub tokens: BTreeMap<String, usize>,
    pub titles: Vec<String>,
    pub blank: usize,
    pub base: usize,
    pub leader: usize,
}

impl Supply {
    /// Adds them to the end of the pool's cards.
    pub fn stock(pool: &mut Pool) -> Self {
        let printed_cards = pool.cards.len();
        let mut tokens = BTreeMap::new();
        for (index, card) in pool.cards.iter().enumerate().filter(|(_, card)| card.face.token) {
            tokens.entry(card.face.title.clone()).or_insert(index);
        }
        for token in pool.setting.tokens.clone() {
            tokens.entry(token.face.title.clone()).or_insert_with(|| add(pool, token.face, token.abilities));
        }
        let titles: BTreeSet<String> = pool.cards.iter().map(|card| card.face.title.clone()).collect();
        let blank = Face { cost: Some(BLANK_COST), ..Face::plain("Blank", CardType::Event) };
        let base = Face { hp: Some(BASE_HP), ..Face::plain("Base", CardType::Base) };
        let leader =
            Face { arena: Some(Arena::Ground), power: Some(0), hp: Some(1), ..Face::plain("Leader", CardType::Leader) };
        let [blank, base, leader] = [blank, base, leader].map(|face| add(pool, face, Vec::new()));
        Self { printed_cards, tokens, titles: titles.into_iter().collect(), blank, base, leader }
    }
}

fn add(pool: &mut Pool, face: Face, abilities: Vec<Ability>) -> usize {
    pool.cards.push(Card { abilities, ..Card::bare(face.title.clone(), face) });
    pool.cards.len() - 1
}
