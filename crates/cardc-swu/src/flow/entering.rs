//! Cards that come into play without being played, move within it or change hands.

use cardc_interp::{CardId, Object, Seat};
use cardc_ir::swu::{Arena, CardType, Fate};
use smallvec::SmallVec;

use super::moving::seen_by;
use super::threats::Peril;
use super::triggers::Parties;
use crate::board::Staleness;
use crate::state::{MOST_CARDS, What};
use crate::{Game, Logged, Position};

impl Game {
    /// Where the card enters play: on that unit, or else in its arena.
    pub(super) fn entrance(&self, id: CardId, on: Option<CardId>) -> Position {
        on.map_or(Position::Arena(self.last_board().face(id).arena.unwrap_or(Arena::Ground)), Position::Attached)
    }

    /// Exhausts a unit that has just entered play, unless an effect has it enter ready.
    pub(super) fn enter_exhausted(&mut self, id: CardId) {
        if self.table[id].is_unit() && !self.board().enters_ready(id) {
            self.edit(Staleness::Details)[id].exhausted = true;
        }
    }

    /// The card has entered play at the current moment.
    pub(super) fn announce_entering(&mut self, id: CardId) {
        let parties = Parties::of(self.table[id].controller, self.object(id));
        self.emit(What::EntersPlay, parties);
        if let Position::Attached(unit) = self.table[id].position {
            self.emit(What::Attaches, parties.with(self.object(unit)));
        }
    }

    /// Makes `count` tokens in each place: on a unit, or as units. Says how many it made.
    pub(super) fn create(&mut self, title: &str, count: u32, places: &[(Seat, Option<CardId>)]) -> u32 {
        let Some(card) = self.library.token(title) else { return 0 };
        if places.len().saturating_mul(count as usize).saturating_add(self.table.pieces.len()) > MOST_CARDS {
            self.stop_loop(self.flow.doer.source.map(|source| source.card));
            return 0;
        }
        self.new_moment();
        let mut made = SmallVec::<[CardId; 4]>::new();
        for &(player, on) in places.iter().flat_map(|place| std::iter::repeat_n(place, count as usize)) {
            let id = self.table.add(card, player);
            self.shift(id, self.entrance(id, on), player);
            self.record(Logged::Created { player, card: id, on });
            self.seal(self.object(id), Fate::Created);
            made.push(id);
        }
        made.iter().for_each(|id| self.enter_exhausted(*id));
        for id in &made {
            self.emit(What::Creates, Parties::of(self.table[*id].controller, self.object(*id)));
            self.announce_entering(*id);
        }
        cardc_interp::count_of(&made)
    }

    pub(super) fn deploy(&mut self, card: CardId, on: Option<CardId>) {
        let player = self.table[card].controller;
        self.new_moment();
        let leader = self.put(card, self.entrance(card, on), player, None);
        self.record(Logged::Deployed { player, card, on });
        self.emit(What::Deploys, Parties::of(player, leader));
        self.announce_entering(card);
    }

    pub(super) fn rescue(&mut self, cards: &[CardId]) {
        self.new_moment();
        for id in cards {
            self.transfer(*id, self.entrance(*id, None), self.table[*id].owner, None);
        }
        cards.iter().for_each(|id| self.enter_exhausted(*id));
        cards.iter().for_each(|id| self.announce_entering(*id));
    }

    /// Rescues the cards whose guards are no longer units (8.34.4), and says whether there were any.
    pub(super) fn free_captives(&mut self) -> bool {
        let is_free = |id: &CardId| self.table[*id].position.host().is_some_and(|guard| !self.table[guard].is_unit());
        let cards: Vec<CardId> = self.table.captured.iter().copied().filter(is_free).collect();
        if !cards.is_empty() {
            let doer = std::mem::take(&mut self.flow.doer);
            self.rescue(&cards);
            self.flow.doer = doer;
        }
        !cards.is_empty()
    }

    /// A unit that becomes an upgrade loses its damage. The next check defeats its own upgrades.
    pub(super) fn attach(&mut self, card: CardId, unit: CardId, player: Seat) {
        self.new_moment();
        let (from, to) = (self.table[card].position, Position::Attached(unit));
        if !matches!(from, Position::Arena(_) | Position::Attached(_)) {
            self.transfer(card, to, player, None);
            return self.announce_entering(card);
        }
        self.relocate(card, to);
        self.table[card].damage = 0;
        self.table[card].exhausted = false;
        self.emit(What::Attaches, Parties::of(player, self.object(card)).with(self.object(unit)));
    }

    /// Moves a unit or an upgrade that stays in play.
    pub(super) fn relocate(&mut self, card: CardId, to: Position) {
        let (from, player) = (self.table[card].position, self.table[card].controller);
        if let Position::Attached(unit) = from {
            self.emit(What::Detaches, Parties::of(self.flow.doer.player, self.object(card)).with(self.object(unit)));
        }
        self.shift(card, to, player);
        self.record(Logged::Moved { player, card, from, to, seen_by: crate::Sees::Both });
    }

    /// A leader is defeated instead (3.4.6), and an attack by or on the unit is broken off (6.3.0.B).
    pub(super) fn take_control(&mut self, cards: &[CardId], player: Seat) {
        let mut leaders = Vec::new();
        for &card in cards {
            let board = self.board();
            let (piece, is_leader) = (board.table[card], board.is_leader(board.now(card)));
            if piece.controller == player {
                continue;
            }
            if is_leader && (piece.is_unit() || board.face(card).card_type == CardType::Leader) {
                leaders.push(self.doom(card, Peril::Defeat));
                continue;
            }
            let saw = self.witnesses(card);
            self.shift(card, piece.position, player);
            let sees = self.witnesses(card);
            self.record(Logged::Control { player, card, seen_by: seen_by([saw[0] || sees[0], saw[1] || sees[1]]) });
            self.break_attacks_of(piece.object);
            self.did(1, false);
        }
        self.threaten(leaders, false);
    }

    fn break_attacks_of(&mut self, unit: Object) {
        for attack in self.table.attacks.iter_mut().filter(|attack| attack.attacker == unit || attack.target == unit) {
            attack.is_broken = true;
        }
    }
}
