//! What is asked, and each answer that can be given.

use cardc_swu::{Context, Move, Play, Question, Share, Usable};
use serde_json::{Value, json};

use super::{Observer, arena_key, seat_key, with};

pub(super) fn question(observer: &Observer, context: &Context) -> Value {
    match context {
        Context::Action => json!({ "kind": "action" }),
        Context::Triggers => json!({ "kind": "trigger_order" }),
        Context::Question { source, keyword, question } => {
            let (kind, more) = asked(observer, question);
            with(json!({ "kind": kind, "source": source.and_then(|it| observer.source(it)), "keyword": keyword }), more)
        }
    }
}

fn asked(observer: &Observer, question: &Question) -> (&'static str, Value) {
    let plain = json!({});
    match *question {
        Question::FirstPlayer => ("first_player", plain),
        Question::Mulligan => ("mulligan", plain),
        Question::Resource { picked, min, max } => ("resource", json!({ "picked": picked, "min": min, "max": max })),
        Question::FirstToResolve => ("first_to_resolve", plain),
        Question::May => ("may", plain),
        Question::Cards { picked, min, max } => ("cards", json!({ "picked": picked, "min": min, "max": max })),
        Question::Order { picked } => ("card_order", json!({ "picked": picked })),
        Question::OneOf => ("mode", plain),
        Question::Number => ("number", plain),
        Question::Divide { share, picked, left } => {
            let share = match share {
                Share::Damage => "damage",
                Share::IndirectDamage => "indirect_damage",
                Share::Healing => "healing",
            };
            ("divide", json!({ "share": share, "picked": picked, "left": left }))
        }
        Question::Attack => ("extra_attack", plain),
        Question::Play => ("extra_play", plain),
        Question::Exploit { card, picked, max } => {
            ("exploit", json!({ "card": observer.id(card), "picked": picked, "max": max }))
        }
        Question::Replacement(card) => ("replacement", json!({ "card": observer.id(card) })),
        Question::Ability => ("ability", plain),
        Question::Duplicate => ("duplicate", plain),
        Question::Arena => ("arena", plain),
        Question::Player => ("player", plain),
        Question::Name => ("name", plain),
    }
}

pub(super) fn option(observer: &Observer, option: &Move) -> Value {
    let (plain, id) = (json!({}), |card| observer.id(card));
    let ability =
        |card, source, keyword| json!({ "card": id(card), "source": observer.source(source), "keyword": keyword });
    let (action, more) = match *option {
        Move::Pass => ("pass", plain),
        Move::TakeInitiative => ("take_initiative", plain),
        Move::Accept => ("accept", plain),
        Move::Decline => ("decline", plain),
        Move::Done => ("done", plain),
        Move::Play(Play { card, on, cost, ref keyword, way }) => {
            let (target, other_cost) = (on.and_then(id), way.is_some());
            (
                "play",
                json!({ "card": id(card), "target": target, "cost": cost, "keyword": keyword, "other_cost": other_cost }),
            )
        }
        Move::Attack { attacker, defender } => ("attack", json!({ "card": id(attacker), "target": id(defender) })),
        Move::Use(Usable { card, source, ref keyword, deploys, .. }) => {
            (if deploys { "deploy" } else { "use" }, ability(card, source, keyword))
        }
        Move::Resolve { card, source, ref keyword } => ("resolve", ability(card, source, keyword)),
        Move::Card(card) => ("card", json!({ "card": id(card) })),
        Move::Hidden(_) => ("hidden", plain),
        Move::Number(number) => ("number", json!({ "value": number })),
        Move::Option(index) => ("mode", json!({ "value": index + 1 })),
        Move::Assign { to, amount } => ("assign", json!({ "target": id(to), "value": amount })),
        Move::Arena(arena) => ("arena", json!({ "value": arena_key(arena) })),
        Move::Player(seat) => ("player", json!({ "value": seat_key(seat) })),
        Move::Name(ref name) => ("name", json!({ "value": name })),
    };
    with(json!({ "action": action }), more)
}
