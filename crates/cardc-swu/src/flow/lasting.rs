//! Lasting and delayed effects, from their making to their end (7.7.3 and 7.7.4).

use cardc_interp::{Delayed, Evaluate, Lasting, Object, OpId, Scope, source_of};
use cardc_ir::swu::{Action, Duration, Event, Moment, Period};

use super::triggers::{Parties, Waiting};
use crate::board::Staleness;
use crate::state::{Happenings, Ongoing, Tie, What};
use crate::{Entry, Game, Logged, SEATS};

const END_OF_ATTACK: Moment = Moment::End(Period::Attack);

impl Game {
    pub(super) fn make_lasting(&mut self, mut lasting: Lasting) {
        let Some(tie) = self.tie(self.ends_with_attack(lasting.op)) else { return };
        if !self.log.is_off {
            let board = self.last_board();
            let cards = lasting.targets.iter().map(|(object, _)| self.table.card_of(*object));
            let cards = cards.filter(|id| SEATS.iter().all(|seat| board.sees(*seat, *id))).collect();
            self.record(Logged::Lasting { cards, what: crate::log::lasting(&self.library, &lasting) });
        }
        let stamp = self.stamp();
        lasting.scope.key = lasting.scope.key.with(stamp, 0);
        self.edit(Staleness::Layout).lasting.push(Ongoing { stamp, tie, plays: 0, effect: lasting });
    }

    pub(super) fn make_delayed(&mut self, mut delayed: Delayed) {
        let waits_for_attack = self.library.code[delayed.trigger].event == Event::At(END_OF_ATTACK);
        let Some(tie) = self.tie(waits_for_attack || self.ends_with_attack(delayed.op)) else { return };
        self.record(Logged::Delayed);
        let stamp = self.stamp();
        delayed.scope.key = delayed.scope.key.with(stamp, 0);
        if self.has_come_already(&delayed) {
            let waiting =
                Waiting { trigger: delayed.trigger, scope: delayed.scope, delayed: Some(stamp), used_as: None };
            return self.flow.waiting.push(waiting);
        }
        self.edit(Staleness::Layout).delayed.push(Ongoing { stamp, tie, plays: 0, effect: delayed });
    }

    /// Whether it waits for a card to leave play that has left already (7.7.4.F).
    fn has_come_already(&mut self, delayed: &Delayed) -> bool {
        let board = self.board();
        let Event::LeavesPlay(cards) = &board.library.code[delayed.trigger].event else { return false };
        let has_left = |object: &Object| board.look(*object, &delayed.scope).portrait.is_some();
        let cards =
            if cardc_interp::is_known(cards) { board.select(cards, delayed.scope.context()) } else { Vec::new() };
        !cards.is_empty() && cards.iter().all(has_left)
    }

    fn ends_with_attack(&self, op: OpId) -> bool {
        self.library.code.duration(op) == Some(&Duration::Until(END_OF_ATTACK))
    }

    /// `None` if the effect needs an attack, and has none.
    fn tie(&self, needs_attack: bool) -> Option<Tie> {
        if !needs_attack {
            return Some(Tie::None);
        }
        let run = &self.flow.runs.last()?.run;
        if run.may_yet(&self.library.code, |action| matches!(action, Action::Attack(_))) {
            return Some(Tie::Coming(run.scope().marks.run));
        }
        self.table.fight().map(|attack| Tie::Attack(attack.stamp))
    }

    /// The effects that the running ability has made for its attack become that attack's.
    pub(super) fn tie_to_attack(&mut self, stamp: u32) {
        let (coming, table) = (Tie::Coming(self.flow.doer.run), &mut self.table);
        let ties = table.lasting.iter_mut().map(|it| &mut it.tie).chain(table.delayed.iter_mut().map(|it| &mut it.tie));
        ties.filter(|tie| **tie == coming).for_each(|tie| *tie = Tie::Attack(stamp));
    }

    pub(super) fn drop_attack_effects(&mut self, tie: Tie) {
        self.end_effects(false, |_, own, _| own == tie);
    }

    /// The running ability's effects on a card follow it into play.
    pub(super) fn carry_effects(&mut self, from: Object, to: Object) {
        let run = self.flow.doer.run;
        for ongoing in self.table.lasting.iter_mut().filter(|it| it.effect.scope.marks.run == run) {
            ongoing
                .effect
                .targets
                .iter_mut()
                .filter(|(object, _)| *object == from)
                .for_each(|(object, _)| *object = to);
        }
    }

    /// Triggers what waits for these moments, which have come at once, and ends what lasts until them.
    pub(super) fn reach_moments(&mut self, moments: &[Moment]) {
        if self.board().derived.hears.contains(Happenings::AT) {
            self.new_moment();
            moments.iter().for_each(|moment| self.emit(What::At(*moment), Parties::default()));
        }
        let is_due = |game: &Self, op| matches!(game.library.code.duration(op), Some(Duration::Until(it)) if moments.contains(it));
        self.end_effects(true, |game, tie, (op, _)| tie == Tie::None && is_due(game, op));
    }

    /// Ends the effects whose conditions have failed, and says whether there were any.
    pub(super) fn end_conditional_effects(&mut self) -> bool {
        self.board();
        self.end_effects(true, |game, _, (op, scope)| {
            let Some(Duration::While(condition)) = game.library.code.duration(op) else { return false };
            let mut board = game.last_board();
            board.is_strict = true;
            !board.holds(condition, scope.context())
        })
    }

    /// A delayed effect that does not repeat goes away when it has been set off.
    pub(super) fn use_up_delayed(&mut self, waiting: &Waiting) {
        let is_it = |it: &Ongoing<Delayed>| Some(it.stamp) == waiting.delayed && !it.effect.repeats;
        if let Some(index) = self.table.delayed.iter().position(is_it) {
            self.edit(Staleness::Layout).delayed.remove(index);
        }
    }

    /// Says whether any has ended.
    #[inline]
    fn end_effects(&mut self, is_told: bool, ends: impl Fn(&Self, Tie, (OpId, &Scope)) -> bool) -> bool {
        if self.table.lasting.is_empty() && self.table.delayed.is_empty() {
            return false;
        }
        let lasting = self.table.lasting.iter().map(|it| (it.stamp, it.tie, it.effect.op, &it.effect.scope));
        let delayed = self.table.delayed.iter().map(|it| (it.stamp, it.tie, it.effect.op, &it.effect.scope));
        let due = lasting.chain(delayed).filter(|(_, tie, op, scope)| ends(self, *tie, (*op, scope)));
        let (stamps, mut sources): (Vec<u32>, Vec<_>) =
            due.map(|(stamp, .., scope)| (stamp, source_of(scope.origin))).unzip();
        if stamps.is_empty() {
            return false;
        }
        sources.dedup();
        for source in sources.into_iter().filter(|_| is_told) {
            self.log.push(Entry { cause: Some(source), cost: false, event: Logged::Expired });
        }
        let table = self.edit(Staleness::Layout);
        table.lasting.retain(|it| !stamps.contains(&it.stamp));
        table.delayed.retain(|it| !stamps.contains(&it.stamp));
        true
    }
}
