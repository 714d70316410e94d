//! Makes cards of the actors, and puts them in their places.

use cardc_interp::CardId;
use cardc_ir::swu::{Arena, Bonus, Card, CardType, Face};
use cardc_swu::{Placed, Position};

use super::actor::{Actor, Place};
use super::finish::SPARE;
use super::{HOME, Stage, prop};
use crate::trial::SUBJECT;
use crate::trial::stage::Stagehand;

const BASE_HP: i32 = 30;

impl Stage<'_> {
    /// Each stand-in is named for its side and type, as the player of the card on trial sees it.
    pub(super) fn titles(&self) -> Vec<String> {
        let mut stems: Vec<String> = Vec::new();
        let title = |actor: &Actor| {
            if let Some(title) = &actor.title {
                return title.clone();
            }
            let side = if actor.side == Some(HOME) { "Friendly" } else { "Enemy" };
            let stem = format!("{side} {}", actor.settled_type().name());
            stems.push(stem.clone());
            let number = stems.iter().filter(|known| **known == stem).count();
            if number == 1 { stem } else { format!("{stem} {number}") }
        };
        self.actors.iter().map(title).collect()
    }

    pub(super) fn card_of(&mut self, id: CardId, titles: &[String]) -> Card {
        let (title, actor) = (&titles[id.index()], self[id].clone());
        if id == SUBJECT {
            return self.card.clone();
        }
        if let Some(token) = actor.is_printed.then(|| prop::token(title, self.pool)).flatten() {
            return token;
        }
        let card_type = actor.settled_type();
        let is_only_paid_with =
            actor.settled_start() == Place::Resource && actor.card_type.is_none() && actor.tricks.is_empty();
        if is_only_paid_with && actor.traits.is_empty() && actor.title.is_none() && !actor.is_played {
            return prop::plain_card(SPARE, CardType::Event);
        }
        let mut card = prop::plain_card(title, card_type);
        let (texts, abilities): (Vec<_>, _) =
            actor.tricks.iter().filter_map(|trick| trick.written(card_type, titles, self.pool)).unzip();
        (card.text, card.abilities) = (texts.join(" | "), abilities);
        let mut usual =
            |value: i32, most: usize| if self.sometimes(2) { 1 + self.random.below(most) as i32 } else { value };
        let (cost, power, hp) = (actor.cost.unwrap_or(usual(2, 6)), usual(2, 6), usual(6, 9));
        let damage = actor.damage.unwrap_or(0);
        let face = &mut card.face;
        match card_type {
            CardType::Leader if actor.place.is_none() && actor.tricks.is_empty() && actor.cost.is_none() => {}
            CardType::Unit | CardType::Leader => {
                let hp = actor.remaining_hp.map_or(hp.max(damage + 1), |remaining| remaining + damage);
                (face.cost, face.power, face.hp) = (Some(cost), actor.power.or(Some(power)), actor.hp.or(Some(hp)));
                face.arena = actor.arena.or(Some(self.arena));
                face.upgrade =
                    actor.host.filter(|_| actor.place == Some(Place::Attached)).map(|_| Bonus { power: 1, hp: 1 });
            }
            CardType::Upgrade => {
                face.cost = Some(cost);
                face.upgrade = Some(Bonus { power: actor.power.unwrap_or(0), hp: actor.hp.unwrap_or(0) });
            }
            CardType::Event => face.cost = Some(cost),
            CardType::Base => face.hp = Some(actor.hp.unwrap_or(BASE_HP).max(damage + 1)),
        }
        (face.traits, face.aspects, face.unique, face.token) =
            (actor.traits, actor.aspects, actor.is_unique, actor.is_token);
        face.aspects.sort();
        card
    }

    pub(super) fn placed(&self, id: CardId, face: &Face) -> Placed {
        let actor = &self[id];
        let position = match (actor.settled_start(), actor.host) {
            (Place::Arena, _) => Position::Arena(face.arena.unwrap_or(Arena::Ground)),
            (Place::Attached, Some(host)) => Position::Attached(host),
            (Place::Captured, Some(host)) => Position::Captured(host),
            (Place::BaseZone, _) => Position::BaseZone,
            (Place::Hand, _) | (Place::Attached | Place::Captured, None) => Position::Hand,
            (Place::Deck, _) => Position::Deck,
            (Place::Discard, _) => Position::Discard,
            (Place::Resource, _) => Position::Resource,
        };
        let side = actor.side.unwrap_or(HOME);
        let mut placed = Placed::new(id.index(), side, position);
        let can_change_hands = matches!(position, Position::Arena(_) | Position::Attached(_) | Position::Resource);
        if let Some(owner) = actor.owner.filter(|owner| *owner != side && face.card_type != CardType::Leader) {
            (placed.owner, placed.controller) = (owner, can_change_hands.then_some(side));
        }
        let is_base = face.card_type == CardType::Base;
        if let Some(hp) = face.hp.filter(|_| is_base || position.arena().is_some()) {
            let damage = actor.remaining_hp.map(|remaining| hp - remaining).or(actor.damage);
            placed.damage = damage.unwrap_or(0).min(hp - 1).max(0).unsigned_abs();
        }
        let can_exhaust = matches!(position, Position::Arena(_) | Position::Resource | Position::BaseZone) && !is_base;
        placed.exhausted = can_exhaust && actor.exhausted == Some(true);
        placed.epic_used = face.card_type == CardType::Leader && position != Position::BaseZone;
        placed
    }
}
