//! What is asked, and each answer that can be given.

use cardc_swtcg::{Context, Move, Price, Question, Spot, Usable};
use serde_json::{Value, json};

use super::view::arena_key;
use super::{Teller, seat_key, with};

impl Teller<'_> {
    pub(super) fn question(&self, context: &Context) -> Value {
        match context {
            Context::Setup => json!({ "kind": "setup" }),
            Context::Build => json!({ "kind": "build" }),
            Context::Retreat => json!({ "kind": "retreat" }),
            Context::WouldAttack => json!({ "kind": "attack" }),
            Context::Chance(chance) => json!({ "kind": "chance", "chance": chance.name() }),
            Context::Triggers => json!({ "kind": "trigger_order" }),
            Context::Question { source, keyword, question } => {
                let (kind, more) = self.asked(question);
                with(
                    json!({ "kind": kind, "source": source.and_then(|it| self.0.source(it)), "keyword": keyword }),
                    more,
                )
            }
        }
    }

    fn asked(&self, question: &Question) -> (&'static str, Value) {
        let (plain, about) = (json!({}), |card| json!({ "card": self.id(card) }));
        match *question {
            Question::Mulligan { picked } => ("mulligan", json!({ "picked": picked })),
            Question::May => ("may", plain),
            Question::Cards { picked, min, max } => ("cards", json!({ "picked": picked, "min": min, "max": max })),
            Question::Order { picked } => ("card_order", json!({ "picked": picked })),
            Question::OneOf => ("mode", plain),
            Question::Number => ("number", plain),
            Question::Prevent(card) => ("prevent", about(card)),
            Question::Instance => ("damage", plain),
            Question::BuildCounters(card) => ("build_counters", about(card)),
            Question::Bid { own, other, other_bid } => {
                ("bid", json!({ "card": self.id(own), "other_card": self.id(other), "other_bid": other_bid }))
            }
            Question::SecretBid => ("secret_bid", plain),
            Question::Contest => ("contest_order", plain),
            Question::Reroll { picked, max } => ("reroll", json!({ "picked": picked, "max": max })),
            Question::DivideHits => ("divide_hits", plain),
            Question::Divide { picked, left } => ("divide", json!({ "picked": picked, "left": left })),
            Question::Attack => ("extra_attack", plain),
            Question::Trap => ("trap", plain),
            Question::Arena => ("arena", plain),
            Question::Player => ("player", plain),
            Question::Type => ("card_type", plain),
            Question::Name => ("name", plain),
            Question::StayTapped(card) => ("stay_tapped", about(card)),
            Question::Duplicate => ("duplicate", plain),
            Question::Unload(card) => ("unload", about(card)),
        }
    }

    pub(super) fn option(&self, option: &Move) -> Value {
        let (plain, about) = (json!({}), |card| json!({ "card": self.id(card) }));
        let on = |card, target| json!({ "card": self.id(card), "target": self.id(target) });
        let (action, more) = match *option {
            Move::Pass => ("pass", plain),
            Move::Accept => ("accept", plain),
            Move::Decline => ("decline", plain),
            Move::Done => ("done", plain),
            Move::Attack { attacker, defender } => ("attack", on(attacker, defender)),
            Move::Tap(card) => ("tap", about(card)),
            Move::TakeTurn(card) => ("take_turn", about(card)),
            Move::Play { card, ability, enhanced, way } => {
                let how = json!({ "ability": ability + 1, "enhanced": enhanced, "other_cost": way.is_some() });
                ("play", with(about(card), how))
            }
            Move::Use(ref usable) => ("use", self.usable(usable)),
            Move::Equip { ref ability, unit } => ("equip", with(self.usable(ability), on(ability.card, unit))),
            Move::Build(card) => ("build", about(card)),
            Move::Deploy { card, to, price } => ("deploy", with(with(about(card), self.spot(to)), cost(price))),
            Move::Complete { card, to, enhanced, price } => {
                let how = with(json!({ "card": self.id(card), "enhanced": enhanced }), cost(price));
                ("complete", with(how, to.map_or(plain, |to| self.spot(to))))
            }
            Move::Relocate { card, to } => ("move", with(about(card), self.spot(to))),
            Move::Pilot { pilot, unit } => ("pilot", on(pilot, unit)),
            Move::Detach(card) => ("detach", about(card)),
            Move::Rearrange { card, price } => ("rearrange", with(about(card), cost(price))),
            Move::Retreat(card) => ("retreat", about(card)),
            Move::Resolve { card, source, ref keyword } => {
                ("resolve", json!({ "card": self.id(card), "source": self.0.source(source), "keyword": keyword }))
            }
            Move::Draw => ("draw", plain),
            Move::Card(card) => ("card", about(card)),
            Move::Hidden(_) => ("hidden", plain),
            Move::Number(number) => ("number", json!({ "value": number })),
            Move::Option(index) => ("mode", json!({ "value": index + 1 })),
            Move::Die(face) => ("die", json!({ "value": face })),
            Move::Assign { to, amount } => ("assign", json!({ "target": self.id(to), "value": amount })),
            Move::Damage(pending) => ("damage", self.pending(&pending)),
            Move::Arena(arena) => ("arena", json!({ "value": arena_key(arena) })),
            Move::Player(side) => ("player", json!({ "value": seat_key(side) })),
            Move::Type(card_type) => ("card_type", json!({ "value": card_type.name().to_lowercase() })),
            Move::Name(ref name) => ("name", json!({ "value": name })),
        };
        with(json!({ "action": action }), more)
    }

    fn usable(&self, usable: &Usable) -> Value {
        json!({ "card": self.id(usable.card), "source": self.0.source(usable.source), "keyword": usable.keyword })
    }

    fn spot(&self, spot: Spot) -> Value {
        match spot {
            Spot::Arena(arena) => json!({ "to": arena_key(arena) }),
            Spot::BuildZone => json!({ "to": "build_zone" }),
            Spot::OnTop(top) => json!({ "to": "on_top", "target": self.id(top) }),
            Spot::Beneath(top) => json!({ "to": "beneath", "target": self.id(top) }),
        }
    }
}

fn cost(price: Price) -> Value {
    json!({ "build_points": price.build_points, "force": price.force, "other_cost": price.way.is_some() })
}
