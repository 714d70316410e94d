//! What a seat sees of the table.

use std::collections::BTreeMap;

use cardc_ir::swu::Pool;
use cardc_swu::{CardView, Position, SEATS, Step, View};
use serde_json::{Value, json};

use super::{Observer, arena_key, seat_key};

pub(super) fn tell(observer: &Observer, view: &View, pool: &Pool) -> Value {
    let players = SEATS.map(|seat| {
        let counts = json!({
            "resources": view.resources[seat], "ready_resources": view.ready_resources[seat],
            "hand_size": view.hand_size[seat], "deck_size": view.deck_size[seat],
        });
        (seat_key(seat), counts)
    });
    let step = match view.step {
        Step::Setup => "setup",
        Step::Action => "action",
        Step::Regroup => "regroup",
    };
    let mut cards: Vec<&CardView> = view.cards.iter().collect();
    cards.sort_by_key(|card| observer.id(card.id));
    let attack = view
        .attack
        .as_ref()
        .map(|it| json!({ "attacker": observer.id(it.attacker), "defender": observer.id(it.defender) }));
    json!({
        "turn": view.round,
        "step": step,
        "active": seat_key(view.active),
        "initiative": seat_key(view.initiative),
        "initiative_taken": view.initiative_taken,
        "players": BTreeMap::from(players),
        "cards": cards.into_iter().map(|it| card(observer, it, pool)).collect::<Vec<_>>(),
        "attack": attack,
    })
}

fn card(observer: &Observer, card: &CardView, pool: &Pool) -> Value {
    let zone = match card.position {
        Position::Deck => "deck",
        Position::Hand => "hand",
        Position::Discard => "discard",
        Position::Resource => "resource",
        Position::BaseZone => "base_zone",
        Position::Arena(arena) => arena_key(arena),
        Position::Attached(_) => "attached",
        Position::Captured(_) => "captured",
        Position::SetAside => "set_aside",
    };
    let keywords = card.keywords.iter().map(|(name, value)| json!({ "name": name, "value": value }));
    json!({
        "id": observer.id(card.id), "name": pool.cards[card.card].name, "set": pool.cards[card.card].set,
        "owner": seat_key(card.owner), "controller": seat_key(card.controller),
        "zone": zone, "host": card.position.host().and_then(|host| observer.id(host)),
        "power": card.stats.power, "hp": card.stats.hp, "damage": card.damage, "exhausted": card.exhausted,
        "epic_used": card.epic_used, "keywords": keywords.collect::<Vec<_>>(),
    })
}
