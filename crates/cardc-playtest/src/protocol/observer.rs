//! What one seat has been told.

use std::collections::{BTreeMap, BTreeSet};

use cardc_interp::{CardId, Seat, Source};
use cardc_ir::Card;
use serde::Serialize;
use serde_json::{Value, json};

use crate::engine::Engine;

/// A game's questions, options and views, in the protocol's words.
pub trait Told: Engine {
    /// All that a player sees, as plain data.
    type View;

    fn view(game: &Self::Game, seat: Seat) -> Self::View;
    /// Each card of the view, with its index in the pool.
    fn in_view(view: &Self::View) -> impl Iterator<Item = (CardId, usize)>;
    /// For each entry of the log, the card that it takes out of the player's sight.
    fn departures(game: &Self::Game, seat: Seat) -> impl Iterator<Item = Option<CardId>>;

    fn tell_question(observer: &Observer, game: &Self::Game, decision: &Self::Decision) -> Value;
    fn tell_option(observer: &Observer, decision: &Self::Decision, option: usize) -> Value;
    fn tell_view(observer: &Observer, game: &Self::Game, view: &Self::View) -> Value;
    fn tell_card(card: &Card<Self>) -> Value;
}

/// One seat of a client.
#[derive(Clone, Debug)]
pub struct Observer {
    seat: Seat,
    /// The engine's ids follow the deck lists, and stay with a card through a hand or a shuffle, so they would tell too
    /// much. A seat numbers the cards as they come into its sight, and forgets those that leave it.
    ids: BTreeMap<CardId, u32>,
    last_id: u32,
    /// Indices into the pool's `cards`.
    described: BTreeSet<usize>,
    entries_read: usize,
}

/// The game's part of a decision.
#[derive(Clone, Debug, Serialize)]
pub struct Details {
    question: Value,
    options: Vec<Value>,
    view: Value,
    /// What is printed on each card that this seat has not seen before.
    pub new_cards: Vec<Value>,
}

impl Observer {
    pub fn new(seat: Seat) -> Self {
        Self { seat, ids: BTreeMap::new(), last_id: 0, described: BTreeSet::new(), entries_read: 0 }
    }

    /// `offered` holds each option's index in the decision, and its English.
    pub fn details<G: Told>(&mut self, game: &G::Game, decision: &G::Decision, offered: &[(usize, &str)]) -> Details {
        let (view, pool) = (G::view(game, self.seat), G::pool(G::library_of(game)));
        let mut cards: Vec<_> = G::in_view(&view).collect();
        cards.sort_by_key(|(_, card)| *card);
        self.renumber(&cards, G::departures(game, self.seat));
        cards.retain(|(_, card)| self.described.insert(*card));
        let option = |(index, &(option, text)): (usize, &(usize, &str))| {
            with(G::tell_option(self, decision, option), json!({ "index": index, "text": text }))
        };
        Details {
            question: G::tell_question(self, game, decision),
            options: offered.iter().enumerate().map(option).collect(),
            view: G::tell_view(self, game, &view),
            new_cards: cards.into_iter().map(|(_, card)| G::tell_card(&pool.cards[card])).collect(),
        }
    }

    fn renumber(&mut self, cards: &[(CardId, usize)], departures: impl Iterator<Item = Option<CardId>>) {
        // A card may have gone out of sight and come back since the last decision.
        for card in departures.skip(self.entries_read) {
            self.entries_read += 1;
            card.and_then(|card| self.ids.remove(&card));
        }
        self.ids.retain(|known, _| cards.iter().any(|(id, _)| id == known));
        for (id, _) in cards {
            self.ids.entry(*id).or_insert_with(|| {
                self.last_id += 1;
                self.last_id
            });
        }
    }

    /// `None` for a card that this seat can't see.
    pub(super) fn id(&self, card: CardId) -> Option<u32> {
        self.ids.get(&card).copied()
    }

    pub(super) fn source(&self, source: Source) -> Option<Value> {
        self.id(source.card).map(|card| json!({ "card": card, "ability": source.ability + 1 }))
    }
}

/// The keys of both objects.
pub(super) fn with(mut object: Value, more: Value) -> Value {
    if let (Value::Object(object), Value::Object(more)) = (&mut object, more) {
        object.extend(more);
    }
    object
}
