//! The TCG's questions, options and views, in the protocol's words.

mod options;
mod view;

use cardc_interp::Seat;
use cardc_ir::swtcg::{Affiliation, Card, Printed, Side, Swtcg};
use cardc_swtcg::{CardId, Decision, Game, Logged, Position, View};
use serde_json::{Value, json};

use super::observer::with;
use super::{Observer, Told};
use crate::engine::Engine;
use crate::engine::swtcg::{seat_of, side_of};

/// Puts the TCG's things in the words for one seat.
struct Teller<'o>(&'o Observer);

impl Told for Swtcg {
    type View = View;

    fn view(game: &Game, seat: Seat) -> View {
        game.view(side_of(seat))
    }

    fn in_view(view: &View) -> impl Iterator<Item = (CardId, usize)> {
        view.cards.iter().map(|card| (card.id, card.card))
    }

    fn departures(game: &Game, seat: Seat) -> impl Iterator<Item = Option<CardId>> {
        game.log().map(move |entry| match entry.event {
            Logged::Moved { card, to: Position::Deck, .. } => Some(card),
            Logged::Moved { card, to: Position::Hand, .. } if game.owner(card) != side_of(seat) => Some(card),
            _ => None,
        })
    }

    fn tell_question(observer: &Observer, game: &Game, decision: &Decision) -> Value {
        with(Teller(observer).question(&decision.context), json!({ "text": game.describe_context(&decision.context) }))
    }

    fn tell_option(observer: &Observer, decision: &Decision, option: usize) -> Value {
        Teller(observer).option(&decision.options[option])
    }

    fn tell_view(observer: &Observer, game: &Game, view: &View) -> Value {
        Teller(observer).view(view, game.library().pool())
    }

    fn tell_card(card: &Card) -> Value {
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
}

impl Teller<'_> {
    fn id(&self, card: CardId) -> Option<u32> {
        self.0.id(card)
    }
}

fn seat_key(side: Side) -> &'static str {
    Swtcg::seat_name(seat_of(side)).key
}
