//! Makes cards of the actors, and puts them in their places.

use cardc_ir::swtcg::{Affiliation, Arena, Card, CardType, Face, Printed, Resource, Side};
use cardc_swtcg::{CardId, Placed, Position, Setup};

use super::Stage;
use super::prop::Trick;
use crate::trial::stage::Stagehand;

const DECK_SIZE: usize = 8;

impl Stage<'_> {
    /// The usual value, or sometimes another of at least `least`, in steps of that size.
    fn usual(&mut self, value: i32, least: i32, step: i32) -> i32 {
        if self.sometimes(2) { least + step * self.random.below(8) as i32 } else { value }
    }

    pub(super) fn stand_in(&mut self, id: CardId) -> Card {
        let is_attacker = self.attacker == Some(id);
        let (cost, speed) = (self.usual(4, 1, 1), self.usual(if is_attacker { 70 } else { 20 }, 0, 10));
        let (power, health) = (self.usual(if is_attacker { 6 } else { 3 }, 1, 1), self.usual(8, 2, 1));
        let actor = &mut self[id];
        let least_health = actor.damage.unwrap_or(0) + actor.remaining_health.unwrap_or(1);
        let health = *actor.health.get_or_insert(health.max(least_health as i32));
        let is_unit = actor.may_be_unit();
        let stat = |wished: Option<i32>, usual| is_unit.then_some(Printed::Number(wished.unwrap_or(usual)));
        let is_placed = actor.is(CardType::Location) || actor.is(CardType::Equipment);
        let card_type = actor.types.first().map_or("", |card_type| card_type.name());
        let kind = if actor.subtypes.is_empty() { card_type.to_owned() } else { actor.subtypes.join(" ") };
        let partisan = if actor.side == Some(Side::Light) { Affiliation::Light } else { Affiliation::Dark };
        let is_free = actor.is(CardType::Battle) || actor.is(CardType::Event) || actor.has_subtype(Face::SUBORDINATE);
        let face = Face {
            title: actor.title.clone().unwrap_or_else(|| format!("{kind} Stand-in {}", id.0)),
            version: actor.version.clone(),
            side: actor.affiliation.unwrap_or(if actor.is_partisan { partisan } else { Affiliation::Neutral }),
            types: actor.types.clone(),
            arenas: if is_placed && actor.arenas.is_empty() { Arena::ALL.to_vec() } else { actor.arenas.clone() },
            subtypes: actor.subtypes.clone(),
            cost: (!is_free).then_some(Printed::Number(actor.cost.unwrap_or(cost))),
            speed: stat(actor.speed, speed),
            power: stat(actor.power, power),
            health: stat(None, health),
        };
        let needs_effect = actor.is(CardType::Battle) || actor.is(CardType::Mission);
        let trick = actor.trick.clone().or(needs_effect.then_some(Trick::Gain(Resource::Force)));
        let trick = trick.map(|trick| match actor.has_subtype(Face::TRAP) {
            true => trick.trap(),
            false => trick.ability(&actor.types, actor.force_cost.unwrap_or(3)),
        });
        let (texts, abilities): (Vec<_>, _) = actor.abilities.iter().cloned().chain(trick).unzip();
        Card { text: texts.join(" | "), abilities, ..blank(face) }
    }

    pub(super) fn placed(&self, id: CardId) -> Placed {
        let actor = &self[id];
        let mut placed =
            Placed::new(id.index(), actor.side.unwrap_or(Side::Dark), actor.position.unwrap_or(Position::Hand));
        // Only a card in play has a stack.
        if let Position::Beneath(top) = placed.position
            && let Some(position @ (Position::Deck | Position::Hand | Position::Discard)) = self[top].position
        {
            placed.position = position;
        }
        match placed.position {
            Position::Arena(_) | Position::BuildZone | Position::Piloting(_) | Position::Attached(_) => {
                let health = actor.health.map(i32::unsigned_abs).filter(|_| actor.may_be_unit());
                let wounds = health.zip(actor.remaining_health).map(|(health, left)| health.saturating_sub(left));
                let most = if actor.may_be_unit() { health.map_or(1, |health| health.saturating_sub(1)) } else { 0 };
                placed.damage = wounds.or(actor.damage).unwrap_or(0).min(most);
                (placed.tapped, placed.counters) = (actor.tapped == Some(true), actor.counters.clone());
            }
            Position::PartiallyBuilt => placed.build_counters = actor.build_counters.unwrap_or(1).max(1),
            _ => {}
        }
        placed
    }
}

fn blank(face: Face) -> Card {
    Card::bare(face.version.as_ref().map_or(face.title.clone(), |version| format!("{} ({version})", face.title)), face)
}

/// A draw step takes the top card, so a stand-in in a deck comes once more for each. Spare cards lie beneath those.
pub(super) fn fill_decks(setup: &mut Setup, cards: &mut Vec<Card>, draws: u32) {
    let in_decks = setup.cards.iter().skip(1).filter(|placed| placed.position == Position::Deck);
    let copies: Vec<Placed> = in_decks.cloned().collect();
    (0..draws).for_each(|_| setup.cards.extend(copies.clone()));
    let number = |value| Some(Printed::Number(value));
    cards.push(blank(Face {
        title: "Spare Card".into(),
        version: None,
        side: Affiliation::Neutral,
        types: vec![CardType::Ground],
        arenas: Vec::new(),
        subtypes: Vec::new(),
        cost: number(2),
        speed: number(20),
        power: number(2),
        health: number(2),
    }));
    for side in Side::BOTH {
        (0..DECK_SIZE).for_each(|_| _ = setup.place(cards.len() - 1, side, Position::Deck));
    }
}
