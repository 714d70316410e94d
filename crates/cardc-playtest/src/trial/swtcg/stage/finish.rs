//! Settles all that no wish has settled.

use cardc_ir::swtcg::{Affiliation, Arena, CardType, Face, Side};
use cardc_swtcg::{CardId, PerSide, Position, Setup, Step};

use super::cards::fill_decks;
use super::{Errand, Opening, Stage, Staged};
use crate::trial::stage::Stagehand;

/// Enough Force or build points for any real card.
const PLENTY: u32 = 20;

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
        Staged { pool: self.pool.with_cards(cards), setup, plan: self.plan }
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
}
