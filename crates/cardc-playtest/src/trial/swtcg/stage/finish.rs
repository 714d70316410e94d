//! Settles all that no wish has settled, and makes cards of the actors.

use cardc_ir::swtcg::{Affiliation, Arena, Card, CardType, Face, Pool, Printed, Resource, Side};
use cardc_swtcg::{CardId, PerSide, Placed, Position, Setup, Step};

use super::prop::Trick;
use super::{Errand, Opening, Stage, Staged};
use crate::trial::stage::Stagehand;

/// Enough Force or build points for any real card.
const PLENTY: u32 = 20;
const DECK_SIZE: usize = 8;

impl Stage<'_> {
    pub fn finish(mut self) -> Staged {
        self.add_variety();
        self.settle_attack();
        self.settle_arrival();
        // Settling an Equipment may add its unit.
        let mut next = 0;
        while next < self.actors.len() {
            self.settle(CardId(next as u16));
            next += 1;
        }
        if self.plan.turns > 1 {
            self.prevent_a_win();
        }
        let step = match self.opening {
            Opening::Ready => Step::Ready,
            Opening::Build => Step::Build(Side::Dark),
            Opening::Battle => Step::BattleStart,
        };
        let plenty = |wished: PerSide<Option<u32>>, usual| PerSide {
            dark: wished.dark.unwrap_or(usual),
            light: wished.light.unwrap_or(usual),
        };
        let points = if self.opening == Opening::Battle { 0 } else { PLENTY };
        let (force, build_points) = (plenty(self.force, PLENTY), plenty(self.build_points, points));
        let mut setup = Setup { force, build_points, seed: self.attempt.into(), pausing: true, ..Setup::new(step) };
        let mut cards = Vec::new();
        for id in self.ids() {
            cards.push(if self[id].is_printed { self.card.clone() } else { self.stand_in(id) });
            setup.cards.push(self.placed(id));
        }
        fill_decks(&mut setup, &mut cards, self.plan.turns - u32::from(self.opening == Opening::Battle));
        let at_bottom = self.ids().filter(|id| self[*id].is_at_bottom && self[*id].position == Some(Position::Deck));
        setup.cards.extend(at_bottom.map(|id| self.placed(id)));
        let Pool { format, game, setting, keywords, .. } = self.pool;
        let pool =
            Pool { format: *format, game: game.clone(), setting: setting.clone(), keywords: keywords.clone(), cards };
        Staged { pool, setup, plan: self.plan }
    }

    /// Things that the IR did not ask for, in case staging has missed what the ability needs.
    fn add_variety(&mut self) {
        self.plan.is_lively = self.sometimes(4);
        self.needs_attack |= self.sometimes(4);
        // A game stops only in a chance in which something can be played, and only at a stop can values be compared.
        if self.sometimes(2) {
            let side = self.any_side();
            self.add_battle_card(side);
        }
        for (opening, odds) in [(Opening::Build, 5), (Opening::Ready, 8)] {
            if self.sometimes(odds) {
                self.opening = self.opening.min(opening);
            }
        }
        if self.sometimes(6) {
            self.plan.turns += 1;
        }
        for side in Side::BOTH {
            if self.sometimes(8) {
                self.force[side].get_or_insert(self.random.below(10) as u32);
            }
            let places = [Position::Hand, Position::Discard, Position::BuildZone];
            for position in places.into_iter().chain(Arena::ALL.map(Position::Arena)) {
                if self.sometimes(6) {
                    let card = self.add();
                    self[card].wish_side(Some(side));
                    self[card].wish_position(position);
                }
            }
        }
    }

    fn settle_attack(&mut self) {
        if !self.needs_attack {
            return;
        }
        let attacker = self.attacker.unwrap_or_else(|| self.fighter());
        self.attacker = Some(attacker);
        let defender = self.defender.unwrap_or_else(|| self.fighter());
        self.defender = Some(defender);
        self.oppose(attacker, defender);
        self[attacker].tapped = Some(false);
        self.plan.errands.push(Errand::Attack { attacker, defender });
    }

    /// The unit that is to arrive starts outside the arena in which it was wished.
    fn settle_arrival(&mut self) {
        let Some(card) = self.arriving else { return };
        self.arena_of(card);
        self.opening = self.opening.min(Opening::Build);
        let (position, errand) =
            if self.coin() { (Position::Hand, Errand::Play(card)) } else { (Position::BuildZone, Errand::Enter(card)) };
        self[card].position = Some(position);
        self.plan.errands.push(errand);
    }

    fn settle(&mut self, card: CardId) {
        let host = self[card].position.and_then(Position::host);
        let side = match (host, self[card].affiliation) {
            (Some(host), _) => Some(self.side_of(host)),
            (None, Some(Affiliation::Dark)) => Some(Side::Dark),
            (None, Some(Affiliation::Light)) => Some(Side::Light),
            (None, Some(Affiliation::Neutral | Affiliation::YuuzhanVong) | None) => None,
        };
        self[card].wish_side(side);
        self.side_of(card);
        if let Some(Position::Arena(arena)) = self[card].position {
            self.belong(card, arena);
        } else if self[card].may_be_unit() && self[card].types.is_empty() {
            let arena = self.arena_of(card);
            self.belong(card, arena);
        }
        let others: Vec<CardType> =
            CardType::ALL.into_iter().filter(|it| self[card].may_be(*it) && *it != CardType::Event).collect();
        let card_type = self.one_of(&others).copied().unwrap_or(CardType::Ground);
        if self[card].types.is_empty() {
            self[card].types.push(card_type);
        }
        // A Trap is completed only from the build zone, when its trigger happens.
        if self[card].has_subtype(Face::TRAP) && self.plan.errands.contains(&Errand::Play(card)) {
            self[card].position.take_if(|position| *position == Position::Hand);
        }
        if self[card].position.is_none() {
            self.settle_position(card);
        }
        let actor = &mut self[card];
        let is_never_face_up =
            actor.is(CardType::Mission) || actor.is(CardType::Location) || actor.is(CardType::Battle);
        if is_never_face_up && !actor.works_in_build_zone() && actor.position == Some(Position::BuildZone) {
            actor.position = Some(Position::PartiallyBuilt);
        }
    }

    fn settle_position(&mut self, card: CardId) {
        if self[card].is(CardType::Equipment) {
            self.host_of(card);
        } else if self[card].may_be_unit() || self[card].is(CardType::Location) {
            let arena = self.arena_of(card);
            self[card].wish_position(Position::Arena(arena));
        } else if self[card].works_in_build_zone() && !(self[card].is_printed && self.plan.is_card) {
            self[card].wish_position(Position::BuildZone);
        } else if self[card].has_subtype(Face::TRAP) {
            let cost = self[card].cost.get_or_insert(3).unsigned_abs();
            self.put_counters(card, &cardc_ir::swtcg::Counter::Build, cost);
        } else if self[card].is(CardType::Mission) && self[card].cost.is_none() && self[card].is_printed {
            (self[card].position, self[card].build_counters) = (Some(Position::PartiallyBuilt), Some(3));
        } else {
            self[card].wish_position(Position::Hand);
        }
    }

    /// A player who holds two arenas wins, so two of them get units of both players.
    fn prevent_a_win(&mut self) {
        let busy = self.main_arena();
        for arena in Arena::ALL.into_iter().filter(|arena| *arena != busy) {
            let has_unit = |side| {
                let is_there =
                    |actor: &super::Actor| actor.position == Some(Position::Arena(arena)) && actor.may_be_unit();
                self.actors.iter().any(|actor| actor.side == Some(side) && is_there(actor))
            };
            let [dark, light] = Side::BOTH.map(has_unit);
            if dark != light || dark && self.coin() {
                self.add_unit(if dark { Side::Light } else { Side::Dark }, arena);
            }
        }
    }

    /// The usual value, or sometimes another of at least `least`, in steps of that size.
    fn usual(&mut self, value: i32, least: i32, step: i32) -> i32 {
        if self.sometimes(2) { least + step * self.random.below(8) as i32 } else { value }
    }

    fn stand_in(&mut self, id: CardId) -> Card {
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

    fn placed(&self, id: CardId) -> Placed {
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
    Card {
        name: face.version.as_ref().map_or(face.title.clone(), |version| format!("{} ({version})", face.title)),
        set: String::new(),
        text: String::new(),
        errata: None,
        fields: Default::default(),
        face,
        abilities: Vec::new(),
        repairs: Vec::new(),
        reminders: Vec::new(),
    }
}

/// A draw step takes the top card, so a stand-in in a deck comes once more for each. Spare cards lie beneath those.
fn fill_decks(setup: &mut Setup, cards: &mut Vec<Card>, draws: u32) {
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
