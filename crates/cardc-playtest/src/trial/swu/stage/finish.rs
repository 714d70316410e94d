//! Settles what nobody wished for, and makes a pool, a setup and a plan of the stage.

use cardc_interp::{CardId, Seat};
use cardc_ir::swu::{Aspect, Card, CardType, Swu};
use cardc_swu::{Move, PerSeat, Position, SEATS, Setup, Step, opponent};

use super::actor::{Actor, Place};
use super::{Deed, Errand, HOME, Stage, Task, When, prop};
use crate::trial::stage::{MAX_ACTORS, Stagehand};
use crate::trial::{SUBJECT, Staged};

/// The title of the cards that fill the decks and the resources.
pub(in crate::trial::swu) const SPARE: &str = "Spare Card";
/// Enough for an opening hand, a search and two regroup phases.
const SPARES_IN_DECK: usize = 16;
const MAX_RESOURCES: i32 = 40;
const ASPECT_PENALTY: i32 = 2;

impl Stage<'_> {
    pub fn finish(mut self) -> Staged<Swu> {
        self.vary();
        self.settle_fights();
        self.settle_hosts();
        self.ids().for_each(|card| _ = self.side_of(card));
        self.add_leader();
        let titles = self.titles();
        let mut cards: Vec<Card> = self.ids().map(|id| self.card_of(id, &titles)).collect();
        let mut setup = Setup::new(if self.is_from_setup { Step::Setup } else { Step::Action });
        setup.cards = self.ids().map(|id| self.placed(id, &cards[id.index()].face)).collect();
        let (spare, resources) = (cards.len(), self.resources(&cards));
        cards.push(prop::plain_card(SPARE, CardType::Event));
        cards.extend(self.pool.cards.iter().filter(|card| card.face.token).cloned());
        for seat in SEATS {
            (0..SPARES_IN_DECK).for_each(|_| _ = setup.place(spare, seat, Position::Deck));
            (0..resources[seat]).for_each(|_| _ = setup.place(spare, seat, Position::Resource));
        }
        self.settle_plan();
        setup.initiative = self.initiative.unwrap_or(HOME);
        setup.active = self.plan.errands.first().map(|errand| errand.by);
        (setup.seed, setup.pausing) = (self.attempt.into(), true);
        Staged { pool: self.pool.with_cards(cards), setup, plan: self.plan }
    }

    /// The resources that a player pays for aspects that their leader does not provide.
    pub fn penalty(&self, seat: Seat, aspects: &[Aspect]) -> i32 {
        let leader = self.actors.iter().find(|actor| actor.is(CardType::Leader) && actor.side == Some(seat));
        let mut icons = leader.map_or(Vec::new(), |leader| leader.aspects.clone());
        let lacks =
            |aspect: &&Aspect| icons.iter().position(|icon| icon == *aspect).map(|at| icons.remove(at)).is_none();
        ASPECT_PENALTY * aspects.iter().filter(lacks).count() as i32
    }

    /// Adds what an ability may need without saying so.
    fn vary(&mut self) {
        for seat in SEATS {
            while self.sometimes(3) && self.actors.len() < MAX_ACTORS {
                let card = self.add();
                self[card].side = Some(seat);
                let place = self.one_of(&[Place::Arena, Place::Arena, Place::Hand, Place::Discard]).copied();
                self[card].place = place;
            }
        }
        if self[SUBJECT].settled_start() == Place::Arena && self.sometimes(6) {
            self.add_upgrade(SUBJECT, 2, 2);
        }
    }

    fn settle_fights(&mut self) {
        for index in 0..self.fights.len() {
            let attacker = self.fights[index].attacker.unwrap_or_else(|| self.add_unit());
            self.fights[index].attacker = Some(attacker);
            let side = opponent(self.side_of(attacker));
            let defender = match self.fights[index].defender {
                Some(defender) => defender,
                None if self.attempt % 3 == 2 => self.add_unit(),
                None => self.bases[side],
            };
            self.fights[index].defender = Some(defender);
            self[defender].wish_side(Some(side));
            let arena = self[attacker].arena.or(self[defender].arena).unwrap_or(self.arena);
            [attacker, defender].into_iter().for_each(|card| _ = self[card].arena.get_or_insert(arena));
            // An attack exhausts it, which is all that an ability that readies it needs.
            let is_later = self.tasks.contains(&(When::Later, Task::Fight(index)));
            if !self.fights[index].is_given && !is_later {
                self[attacker].exhausted = Some(false);
            }
        }
    }

    fn settle_hosts(&mut self) {
        for card in self.ids() {
            let actor = &self[card];
            let places = [actor.settled_place(), actor.settled_start()];
            if places.contains(&Place::Captured) && actor.host.is_none() {
                let (guard, side) = (self.add_unit(), opponent(self.side_of(card)));
                (self[card].host, self[guard].side) = (Some(guard), Some(side));
            } else if places.contains(&Place::Attached) || actor.is_played && actor.is(CardType::Upgrade) {
                let host = self.host_of(card);
                // An upgrade can't be on a unit before that unit is played.
                if places[1] == Place::Attached && self[host].settled_start() != Place::Arena {
                    self[card].start = None;
                    self.play(card);
                }
            }
        }
    }

    /// With a leader of its aspects, the card on trial costs what it prints.
    fn add_leader(&mut self) {
        let has_leader = self.actors.iter().any(|actor| actor.is(CardType::Leader) && actor.side == Some(HOME));
        let is_played = self.tasks.iter().any(|(_, task)| *task == Task::Play(SUBJECT));
        if self.covers_aspects && is_played && !has_leader && !self.card.face.aspects.is_empty() && !self.sometimes(4) {
            let (card_type, aspects) = (Some(CardType::Leader), self.card.face.aspects.clone());
            self.actors.push(Actor { card_type, aspects, side: Some(HOME), ..Actor::default() });
        }
    }

    /// How many spare resources each player needs. If the ability counts both players', they get the same number.
    fn resources(&mut self, cards: &[Card]) -> PerSeat<i32> {
        let mut needs = self.budget;
        for (actor, card) in self.actors.iter().zip(cards).filter(|(actor, _)| actor.is_played) {
            let side = actor.player.or(actor.side).unwrap_or(HOME);
            let price = card.face.cost.unwrap_or(0).saturating_add(self.penalty(side, &card.face.aspects));
            needs[side] = needs[side].saturating_add(price);
        }
        let has_resources = |actor: &Actor| actor.side != Some(HOME) && actor.settled_start() == Place::Resource;
        if self.actors.iter().any(has_resources) {
            needs = PerSeat([needs.0[0].max(needs.0[1]); 2]);
        }
        let more = if self.sometimes(3) { self.random.below(10) as i32 } else { 0 };
        PerSeat(needs.0.map(|need| need.saturating_add(more).clamp(0, MAX_RESOURCES)))
    }

    fn settle_plan(&mut self) {
        let side = |card: CardId| self[card].side.unwrap_or(HOME);
        let host = |card: CardId| self[card].host.filter(|_| self[card].place != Some(Place::Captured));
        let attack = |index: usize| self.fights[index].attacker.zip(self.fights[index].defender);
        let errand = |&(_, task): &(_, Task)| {
            let (by, deed) = match task {
                Task::Play(card) => (self[card].player.unwrap_or(side(card)), Deed::Play { card, on: host(card) }),
                Task::Fight(index) => {
                    let (attacker, defender) = attack(index).filter(|_| !self.fights[index].is_given)?;
                    (side(attacker), Deed::Attack { attacker, defender })
                }
                Task::Use { card, source, by } => (by.unwrap_or(side(card)), Deed::Use { card, source }),
                Task::TakeInitiative(by) => (by, Deed::TakeInitiative),
            };
            Some(Errand { by, deed })
        };
        let mut tasks = self.tasks.clone();
        tasks.sort_by_key(|(when, _)| *when);
        let errands = tasks.iter().filter_map(errand).collect();
        let plays = self.ids().filter(|&card| self[card].is_played).map(|card| (card, host(card))).collect();
        let attacks: Vec<_> = (0..self.fights.len()).filter_map(attack).collect();
        (self.plan.errands, self.plan.plays) = (errands, plays);
        self.plan.choices.extend(attacks.into_iter().map(|(attacker, defender)| Move::Attack { attacker, defender }));
    }
}
