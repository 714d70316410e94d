//! Unlimited's questions, options and views, in the protocol's words.

mod options;
mod view;

use cardc_interp::{CardId, Seat};
use cardc_ir::swu::{Arena, Card, Swu};
use cardc_swu::{Decision, Game, Logged, Position, Sees, View};
use serde_json::{Value, json};

use super::observer::with;
use super::{Observer, Told};
use crate::engine::Engine;

impl Told for Swu {
    type View = View;

    fn view(game: &Game, seat: Seat) -> View {
        game.view(seat)
    }

    fn in_view(view: &View) -> impl Iterator<Item = (CardId, usize)> {
        view.cards.iter().map(|card| (card.id, card.card))
    }

    fn departures(game: &Game, seat: Seat) -> impl Iterator<Item = Option<CardId>> {
        game.log().map(move |entry| match entry.event {
            Logged::Moved { card, to: Position::Deck, .. } => Some(card),
            Logged::Moved { card, player, to: Position::Hand | Position::Resource, .. } if player != seat => Some(card),
            Logged::Control { card, seen_by, .. } if seen_by != Sees::Both => Some(card),
            _ => None,
        })
    }

    fn tell_question(observer: &Observer, game: &Game, decision: &Decision) -> Value {
        with(
            options::question(observer, &decision.context),
            json!({ "text": game.describe_context(&decision.context) }),
        )
    }

    fn tell_option(observer: &Observer, decision: &Decision, option: usize) -> Value {
        options::option(observer, &decision.options[option])
    }

    fn tell_view(observer: &Observer, game: &Game, view: &View) -> Value {
        view::tell(observer, view, game.library().pool())
    }

    fn tell_card(card: &Card) -> Value {
        let face = &card.face;
        let aspects: Vec<_> = face.aspects.iter().map(|aspect| aspect.name().to_lowercase()).collect();
        let upgrade = face.upgrade.map(|bonus| json!({ "power": bonus.power, "hp": bonus.hp }));
        let other_box = |field: &str| card.fields.get(field).filter(|_| card.errata.is_none());
        json!({
            "name": card.name, "set": card.set, "type": face.card_type.name().to_lowercase(), "token": face.token,
            "unique": face.unique, "arena": face.arena.map(arena_key), "aspects": aspects, "traits": face.traits,
            "cost": face.cost, "power": face.power, "hp": face.hp, "upgrade": upgrade,
            "text": card.errata.as_ref().unwrap_or(&card.text), "epic": other_box("epic"), "back": other_box("back"),
        })
    }
}

fn seat_key(seat: Seat) -> &'static str {
    Swu::seat_name(seat).key
}

fn arena_key(arena: Arena) -> &'static str {
    match arena {
        Arena::Ground => "ground",
        Arena::Space => "space",
    }
}
