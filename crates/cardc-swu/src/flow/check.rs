//! What the rules put right at once, in their order of priority (1.16.5).

use cardc_interp::{CardId, Going, Seat};

use super::Task;
use super::asking::Picking;
use super::threats::{Peril, Threat};
use crate::board::{Board, Staleness};
use crate::library::Layers;
use crate::{Game, Logged, Outcome, Position, Question, SEATS, Step, opponent};

impl Game {
    /// Nothing is checked while replacement effects answer what is about to happen.
    #[inline]
    pub(super) fn is_check_due(&self) -> bool {
        self.flow.unchecked != Staleness::Fresh && self.flow.batches.is_empty()
    }

    pub(super) fn check(&mut self) -> Going {
        if !self.is_check_due() {
            return Ok(());
        }
        while self.end_conditional_effects() {}
        let board = self.board();
        let is_lost = |seat: &Seat| board.remaining_hp(board.table.players[*seat].base) <= 0;
        if SEATS.iter().any(is_lost) {
            let losers: Vec<Seat> = SEATS.into_iter().filter(is_lost).collect();
            self.lose(&losers);
            return Ok(());
        }
        let mut threats = Vec::new();
        if self.flow.unchecked == Staleness::Layout {
            threats = self.misplaced()?;
            if threats.is_empty() && self.free_captives() {
                self.next([Task::Check]);
                return Ok(());
            }
        }
        if threats.is_empty() {
            threats = self.spent_units();
            self.flow.hurt.clear();
        }
        if let Some(threat) = threats.first() {
            self.lap(self.table.card_of(threat.target));
            self.next([Task::Check]);
            self.threaten(threats, false);
        } else {
            self.flow.unchecked = Staleness::Fresh;
        }
        Ok(())
    }

    pub(super) fn lose(&mut self, players: &[Seat]) {
        players.iter().for_each(|player| self.record(Logged::Loses(*player)));
        match players {
            [] => {}
            [loser] => self.finish(Outcome::Won(opponent(*loser))),
            [..] => self.finish(Outcome::Draw),
        }
    }

    /// One of several copies of a unique card, or else the upgrades that are on no unit.
    fn misplaced(&mut self) -> Going<Vec<Threat>> {
        if let Some(copies) = self.board().duplicates() {
            let player = self.table[copies[0]].controller;
            self.by_the_rules();
            let picked = self.pick(copies, Picking::new(player, (1, 1), |_| Question::Duplicate), |_, _, _| true)?;
            return Ok(picked
                .into_iter()
                .map(|id| Threat::new(self.object(id), Peril::Defeat, 1, Some(player)))
                .collect());
        }
        let is_loose =
            |id: &CardId| matches!(self.table[*id].position, Position::Attached(host) if !self.table[host].is_unit());
        let loose = self.table.in_play.iter().copied().filter(is_loose);
        Ok(loose.map(|id| Threat::new(self.object(id), Peril::Defeat, 1, self.flow.doer.player)).collect())
    }

    /// The units without remaining HP, each with the player who is responsible (1.18).
    fn spent_units(&self) -> Vec<Threat> {
        let board = self.last_board();
        // Without these, only damage can have used up a unit's HP.
        let is_any_suspect = self.flow.unchecked == Staleness::Layout
            || board.derived.layers.contains(Layers::HP)
            || board.derived.topics.contains(crate::library::Topics::ENDURE);
        if !is_any_suspect && self.flow.hurt.is_empty() {
            return Vec::new();
        }
        let is_in_action =
            self.table.step == Step::Action && !SEATS.iter().all(|seat| self.table.players[*seat].has_passed);
        let threat = |id: CardId| {
            let dealer = self.flow.hurt.iter().rfind(|(hurt, _)| *hurt == id).map(|(_, player)| *player);
            let player = dealer.or(self.flow.doer.player).or(is_in_action.then_some(self.table.active));
            Threat::new(self.object(id), Peril::Defeat, 1, player)
        };
        self.table.units().filter(|id| board.remaining_hp(*id) <= 0 && !board.endures(*id)).map(threat).collect()
    }
}

impl Board<'_> {
    /// The copies of a unique card of which one player controls several (8.30).
    fn duplicates(&self) -> Option<Vec<CardId>> {
        let likeness = |id: &CardId| (self.library.cards[self.table[*id].card].original, self.table[*id].controller);
        let uniques: smallvec::SmallVec<[_; 16]> =
            self.table.in_play.iter().filter(|id| self.face(**id).unique).map(likeness).collect();
        let twice = (1..uniques.len()).find(|index| uniques[..*index].contains(&uniques[*index]))?;
        Some(self.table.in_play.iter().filter(|id| likeness(id) == uniques[twice]).copied().collect())
    }
}
