//! The TCG's questions, options and views, in the protocol's words.

mod options;
mod view;

use std::collections::{BTreeMap, BTreeSet};

use cardc_ir::swtcg::{Affiliation, Card, Printed, Side};
use cardc_swtcg::{CardId, Decision, Game, Logged, Position, View};
use serde::Serialize;
use serde_json::{Value, json};

/// What one seat has been told.
#[derive(Clone, Debug)]
pub struct Seat {
    side: Side,
    /// The engine's ids follow the deck lists, and stay with a card through a hand or a shuffle, so they would tell too
    /// much. A seat numbers the cards as they come into its sight, and forgets those that leave it.
    ids: BTreeMap<CardId, u32>,
    last_id: u32,
    /// Indices into the pool's `cards`.
    described: BTreeSet<usize>,
    entries_read: usize,
}

/// The TCG's part of a decision.
#[derive(Clone, Debug, Serialize)]
pub struct Details {
    question: Value,
    options: Vec<Value>,
    view: Value,
    /// What is printed on each card that this seat has not seen before.
    pub new_cards: Vec<Value>,
}

/// `dark` or `light`.
pub fn seat_key(side: Side) -> &'static str {
    match side {
        Side::Dark => "dark",
        Side::Light => "light",
    }
}

impl Seat {
    pub fn new(side: Side) -> Self {
        Self { side, ids: BTreeMap::new(), last_id: 0, described: BTreeSet::new(), entries_read: 0 }
    }

    /// `offered` holds each option's index in the decision, and its English.
    pub fn details(&mut self, game: &Game, decision: &Decision, offered: &[(usize, &str)]) -> Details {
        let (view, pool) = (game.view(self.side), game.library().pool());
        self.renumber(game, &view);
        let mut new_cards: Vec<usize> = view.cards.iter().map(|card| card.card).collect();
        new_cards.retain(|card| self.described.insert(*card));
        new_cards.sort_unstable();
        let option = |(index, &(option, text)): (usize, &(usize, &str))| {
            with(self.option(&decision.options[option]), json!({ "index": index, "text": text }))
        };
        Details {
            question: with(
                self.question(&decision.context),
                json!({ "text": game.describe_context(&decision.context) }),
            ),
            options: offered.iter().enumerate().map(option).collect(),
            view: self.view(&view, pool),
            new_cards: new_cards.into_iter().map(|card| printed(&pool.cards[card])).collect(),
        }
    }

    fn renumber(&mut self, game: &Game, view: &View) {
        // A card may have gone out of sight and come back since the last decision.
        for entry in game.log().skip(self.entries_read) {
            if let Logged::Moved { card, to, .. } = entry.event
                && (to == Position::Deck || to == Position::Hand && game.owner(card) != self.side)
            {
                self.ids.remove(&card);
            }
        }
        self.entries_read = game.log_len();
        self.ids.retain(|id, _| view.card(*id).is_some());
        let mut new: Vec<_> = view.cards.iter().filter(|card| !self.ids.contains_key(&card.id)).collect();
        new.sort_by_key(|card| card.card);
        for card in new {
            self.last_id += 1;
            self.ids.insert(card.id, self.last_id);
        }
    }

    /// `None` for a card that this seat can't see.
    fn id(&self, card: CardId) -> Option<u32> {
        self.ids.get(&card).copied()
    }
}

/// The keys of both objects.
fn with(mut object: Value, more: Value) -> Value {
    if let (Value::Object(object), Value::Object(more)) = (&mut object, more) {
        object.extend(more);
    }
    object
}

fn printed(card: &Card) -> Value {
    let face = &card.face;
    let number = |printed: Option<Printed>| match printed {
        Some(Printed::Number(number)) => json!(number),
        Some(Printed::Variable) => json!("*"),
        None => Value::Null,
    };
    let side = match face.side {
        Affiliation::Dark => "dark",
        Affiliation::Light => "light",
        Affiliation::Neutral => "neutral",
        Affiliation::YuuzhanVong => "yuuzhan_vong",
    };
    let types: Vec<_> = face.types.iter().map(|card_type| card_type.name().to_lowercase()).collect();
    json!({
        "name": card.name, "set": card.set, "side": side, "types": types, "subtypes": face.subtypes,
        "cost": number(face.cost), "speed": number(face.speed), "power": number(face.power),
        "health": number(face.health), "text": card.errata.as_ref().unwrap_or(&card.text),
    })
}
