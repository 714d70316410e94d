//! Discards, with their triggers and their chance.

use cardc_interp::Object;

use super::Task;
use super::triggers::Pool;
use crate::board::Subjects;
use crate::state::{Blow, Doom, Happened, Occurrence, count_of};
use crate::{CardId, Chance, Game, Logged, Position};

impl Game {
    pub(super) fn discard_by_effect(&mut self, subjects: Subjects) {
        let cards = subjects.cards.into_iter().map(|id| (id, Vec::new())).collect();
        self.doom(cards, false, Some(subjects.are_all));
    }

    /// Begins to discard the units with lethal damage, and returns whether there are any. `blows` is the damage that
    /// has just been done, by the unit that took it.
    pub(super) fn check_health(&mut self, blows: &[(Object, Blow)]) -> bool {
        let board = self.board();
        let falls = |id: &CardId| {
            board.has_lethal_damage(*id) && self.table.dooms.iter().all(|it| it.object != board.object(*id))
        };
        let blows_on = |id| blows.iter().filter(|(unit, _)| *unit == board.object(id)).map(|(_, blow)| *blow).collect();
        let cards: Vec<(CardId, Vec<Blow>)> = board.in_play().filter(falls).map(|id| (id, blows_on(id))).collect();
        let Some(&(first, _)) = cards.first() else { return false };
        self.by_the_rules();
        self.doom(cards, true, None);
        self.lap(first);
        true
    }

    /// For an action, `are_all` tells whether these are all the cards that it named.
    pub(super) fn doom(&mut self, cards: Vec<(CardId, Vec<Blow>)>, for_damage: bool, are_all: Option<bool>) {
        let batch = self.stamp();
        let has_chance = cards.iter().any(|(id, _)| self.table.is_in_play(*id));
        let mut warnings = Vec::new();
        for (card, blows) in cards {
            let (stamp, object) = (self.stamp(), self.table.object(card));
            self.table.dooms.push(Doom { stamp, batch, object, for_damage, blows: blows.clone(), spared: false });
            warnings.push(Happened::WouldDiscard { card: object, blows }.stamped(stamp));
        }
        for warning in warnings {
            let actor = self.flow.doer.player;
            self.announce_now(Occurrence { actor, agent: self.agent(), ..warning }, batch);
        }
        self.next([Task::Discard(batch, are_all)]);
        self.next(has_chance.then(|| Task::chance(Chance::Discard)));
        self.next_triggers(Pool::Now(batch));
    }

    pub(super) fn finish_discard(&mut self, batch: u32, are_all: Option<bool>) {
        let dooms: Vec<Doom> = self.table.dooms.extract_if(.., |doom| doom.batch == batch).collect();
        let named = count_of(&dooms);
        let board = self.board();
        let falls = |doom: Doom| {
            let card = self.table.current(doom.object)?;
            (!doom.spared && (!doom.for_damage || board.has_lethal_damage(card))).then_some((card, doom.blows))
        };
        let cards: Vec<_> = dooms.into_iter().filter_map(falls).collect();
        if let Some(are_all) = are_all {
            self.done(count_of(&cards), are_all && count_of(&cards) == named);
        }
        self.discard_now(cards);
    }

    /// The bearer of the effect that is being carried out, unless it is the rules that act.
    fn agent(&self) -> Option<Object> {
        self.flow.runs.last().filter(|_| self.flow.doer.source.is_some()).map(|it| it.run.scope().this)
    }

    /// All hear of it before any card moves. A unit's Pilots are discarded with it.
    pub(super) fn discard_now(&mut self, mut cards: Vec<(CardId, Vec<Blow>)>) {
        let pilots: Vec<CardId> = cards.iter().flat_map(|(id, _)| self.table.at(Position::Piloting(*id))).collect();
        for pilot in pilots {
            if cards.iter().all(|(id, _)| *id != pilot) {
                cards.push((pilot, Vec::new()));
            }
        }
        let fleeting: Vec<_> = cards.extract_if(.., |(card, _)| self.table[*card].status.is_fleeting).collect();
        for (card, _) in &fleeting {
            let (player, from) = (self.board().side(*card), self.table[*card].position);
            self.record(Logged::Moved { player, card: *card, from, to: Position::OutOfGame });
        }
        let (stamp, actor) = (self.stamp(), self.flow.doer.player);
        let mut moves: Vec<_> = cards.iter().map(|(card, _)| (*card, Position::Discard)).collect();
        moves.extend(fleeting.iter().map(|(card, _)| (*card, Position::OutOfGame)));
        for (card, blows) in cards {
            self.record(Logged::Discarded { card, from: self.table[card].position });
            let what = Happened::Discarded { card: self.table.object(card), blows };
            self.announce(Occurrence { actor, agent: self.agent(), ..what.stamped(stamp) });
        }
        self.shift(&moves, stamp);
    }
}
