//! What a seat sees of the table.

use std::collections::BTreeMap;

use cardc_ir::swtcg::{Arena, Pool, Side};
use cardc_swtcg::{AttackView, CardView, FaceDown, Pending, Position, Purpose, RollView, Step, View};
use serde_json::{Value, json};

use super::{Teller, seat_key, with};

impl Teller<'_> {
    pub(super) fn view(&self, view: &View, pool: &Pool) -> Value {
        let player = |side: Side| {
            json!({
                "force": view.force[side], "build_points": view.build_points[side],
                "hand_size": view.hand_size[side], "deck_size": view.deck_size[side],
            })
        };
        let mut cards: Vec<&CardView> = view.cards.iter().collect();
        cards.sort_by_key(|card| self.id(card.id));
        json!({
            "turn": view.turn,
            "step": step_key(view.step),
            "players": { "dark": player(Side::Dark), "light": player(Side::Light) },
            "cards": cards.into_iter().map(|card| self.card(card, pool)).collect::<Vec<_>>(),
            "face_down": view.face_down.iter().map(|card| self.face_down(card)).collect::<Vec<_>>(),
            "attack": view.attack.as_ref().map(|attack| self.attack(attack)),
            "roll": view.roll.as_ref().map(|roll| self.roll(roll)),
            "pending_damage": view.pending.iter().map(|damage| self.pending(damage)).collect::<Vec<_>>(),
            "disruptable": view.disruptable.map(|(card, side)| json!({ "card": self.id(card), "player": seat_key(side) })),
        })
    }

    pub(super) fn pending(&self, damage: &Pending) -> Value {
        let source = damage.source.and_then(|card| self.id(card));
        json!({ "card": source, "target": self.id(damage.target), "value": damage.amount })
    }

    fn card(&self, card: &CardView, pool: &Pool) -> Value {
        let counters: BTreeMap<_, _> = card.counters.iter().cloned().collect();
        let keywords = card.keywords.iter().map(|(name, value)| json!({ "name": name, "value": value }));
        let state = json!({
            "id": self.id(card.id), "name": pool.cards[card.card].name, "set": pool.cards[card.card].set,
            "owner": seat_key(card.owner), "controller": seat_key(card.controller),
            "speed": card.stats.speed, "power": card.stats.power, "health": card.stats.health,
            "tapped": card.tapped, "damage": card.damage, "build_counters": card.build_counters,
            "counters": counters, "keywords": keywords.collect::<Vec<_>>(),
        });
        with(state, self.position(card.position))
    }

    fn face_down(&self, card: &FaceDown) -> Value {
        with(
            json!({ "owner": seat_key(card.owner), "build_counters": card.build_counters }),
            self.position(card.position),
        )
    }

    fn position(&self, position: Position) -> Value {
        let zone = match position {
            Position::Deck => "deck",
            Position::Hand => "hand",
            Position::Discard => "discard",
            Position::PartiallyBuilt => "partially_built",
            Position::BuildZone => "build_zone",
            Position::Arena(arena) => arena_key(arena),
            Position::Piloting(_) => "piloting",
            Position::Attached(_) => "attached",
            Position::Beneath(_) => "beneath",
            Position::Under(_) => "under",
            Position::Resolving => "resolving",
            Position::SetAside => "set_aside",
            Position::OutOfGame => "out_of_game",
        };
        json!({ "zone": zone, "host": position.host().and_then(|host| self.id(host)) })
    }

    fn attack(&self, attack: &AttackView) -> Value {
        let (attacker, defender) = (self.id(attack.attacker), self.id(attack.defender));
        json!({ "attacker": attacker, "defender": defender, "keyword": attack.using, "dice": attack.dice })
    }

    fn roll(&self, roll: &RollView) -> Value {
        let (purpose, target) = match roll.purpose {
            Purpose::Build => ("build", None),
            Purpose::Attack => ("attack", None),
            Purpose::Damage(target) => ("damage", self.id(target)),
            Purpose::Effect => ("effect", None),
        };
        let player = seat_key(roll.player);
        json!({ "player": player, "purpose": purpose, "target": target, "dice": roll.dice, "hits_on": roll.hits_on })
    }
}

pub(super) fn arena_key(arena: Arena) -> &'static str {
    match arena {
        Arena::Space => "space",
        Arena::Ground => "ground",
        Arena::Character => "character",
    }
}

fn step_key(step: Step) -> String {
    match step {
        Step::Setup => "setup".into(),
        Step::Ready => "ready".into(),
        Step::Build(side) => format!("{}_build", seat_key(side)),
        Step::Retreat(side) => format!("{}_retreat", seat_key(side)),
        Step::BattleStart => "battle_start".into(),
        Step::Battle(arena) => format!("{}_battle", arena_key(arena)),
        Step::TurnEnd => "turn_end".into(),
    }
}
