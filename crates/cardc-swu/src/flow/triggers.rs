//! Tells abilities what has happened, and resolves those that it sets off (7.6).

use cardc_interp::{CardId, Evaluate, Form, Going, MOST_LAPS, Object, Scope, Seat, TriggerId, source_of};
use cardc_ir::swu::{Event, Moment, Period, Reusable};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::Task;
use super::resolving::{Ending, Resolution};
use crate::board::{Board, Staleness};
use crate::library::{Line, Place};
use crate::state::{Occurrence, Tie, What};
use crate::{Context, Decision, Game, Logged, Move, Question, opponent};

/// An ability that has been set off.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Waiting {
    pub(super) trigger: TriggerId,
    pub(super) scope: Scope,
    /// The stamp of the delayed effect that it is.
    pub(super) delayed: Option<u32>,
    /// The kind of ability that it is used as.
    pub(super) used_as: Option<Reusable>,
}

/// Who and what took part in something that happens.
#[derive(Clone, Copy, Default)]
pub(super) struct Parties {
    pub player: Option<Seat>,
    pub subject: Option<Object>,
    pub other: Option<Object>,
    pub amount: Option<u32>,
}

impl Parties {
    pub fn of(player: impl Into<Option<Seat>>, subject: Object) -> Self {
        Self { player: player.into(), subject: Some(subject), ..Self::default() }
    }

    pub fn with(self, other: impl Into<Option<Object>>) -> Self {
        Self { other: other.into(), ..self }
    }

    pub fn amount(self, amount: u32) -> Self {
        Self { amount: Some(amount), ..self }
    }
}

impl Board<'_> {
    /// The abilities and delayed effects that the occurrence sets off.
    fn set_off_by(&self, occurrence: &Occurrence) -> Vec<Waiting> {
        let (kind, mut found) = (occurrence.what.kind(), Vec::new());
        let subject = occurrence.subject.map(|it| self.table.card_of(it.object));
        for (id, hears, hears_of_others) in &self.derived.listeners {
            if if subject == Some(*id) { hears } else { hears_of_others }.intersects(kind) {
                found.extend(
                    self.working(*id).filter_map(|line| self.hear(*id, self.table[*id].controller, line, occurrence)),
                );
            }
        }
        if let (What::Plays { .. }, Some(id), Some(player)) = (occurrence.what, subject, occurrence.player) {
            let lines = self.sheet(id).lines.iter().filter(|line| line.place == Place::WhilePlayed);
            found.extend(lines.filter_map(|line| self.hear(id, player, line, occurrence)));
        }
        for ongoing in &self.table.delayed {
            let is_other_attack = occurrence.what == What::At(Moment::End(Period::Attack))
                && self.table.attacks.last().is_some_and(|attack| ongoing.tie != Tie::Attack(attack.stamp));
            let (trigger, scope) = (ongoing.effect.trigger, ongoing.effect.scope.clone());
            let waiting = Waiting { trigger, scope, delayed: Some(ongoing.stamp), used_as: None };
            found.extend(self.test_trigger(waiting, occurrence).filter(|_| !is_other_attack));
        }
        found
    }

    fn hear(&self, id: CardId, you: Seat, line: &Line, occurrence: &Occurrence) -> Option<Waiting> {
        let index = &self.library.abilities[line.held.ability.index()];
        let Form::Triggered(trigger) = self.library.code[line.held.ability].form else { return None };
        if !index.hears.intersects(occurrence.what.kind()) {
            return None;
        }
        let used_as = index.reusable.filter(|kind| *kind == Reusable::Bounty || occurrence.what == What::Defeated);
        let mut scope = self.scope_for(self.object(id), you, line);
        scope.marks.event = 0;
        self.test_trigger(Waiting { trigger, scope, delayed: None, used_as }, occurrence)
    }

    fn test_trigger(&self, mut waiting: Waiting, occurrence: &Occurrence) -> Option<Waiting> {
        let (trigger, scope) = (&self.library.code[waiting.trigger], &mut waiting.scope);
        if trigger.once_per_turn && self.table.used.contains(&scope.key)
            || !self.sets_off(&trigger.event, occurrence, scope)
        {
            return None;
        }
        if let Event::ForOpponent(_) = trigger.event {
            scope.you = opponent(scope.you);
        }
        self.allows(&trigger.condition, scope.context()).then_some(waiting)
    }

    pub(super) fn move_to_resolve(&self, waiting: &Waiting) -> Move {
        let (card, source) = (self.table.card_of(waiting.scope.this), source_of(waiting.scope.origin));
        Move::Resolve { card, source, keyword: self.library.code.keyword_name(waiting.scope.keyword) }
    }
}

impl Game {
    /// Something has happened, at the current moment.
    pub(super) fn emit(&mut self, what: What, parties: Parties) {
        let occurrence = self.occurrence(what, parties, self.flow.moment);
        self.edit(Staleness::Details).history.push(occurrence);
        let board = self.board();
        let is_heard = board.derived.hears.intersects(what.kind()) || matches!(what, What::Plays { .. });
        let Some(occurrence) = board.table.history.last().filter(|_| is_heard) else { return };
        for waiting in board.set_off_by(occurrence) {
            self.use_up_delayed(&waiting);
            self.flow.waiting.push(waiting);
        }
        if self.flow.waiting.len() > MOST_LAPS {
            self.flow.laps.blame(self.flow.waiting.iter().map(|it| source_of(it.scope.origin).card));
            self.stop_loop(None);
        }
    }

    /// The replacement effects that answer something which is about to happen, and has this stamp.
    pub(super) fn replacements(&mut self, what: What, parties: Parties, stamp: u32) -> Vec<Waiting> {
        if !self.board().derived.hears.intersects(what.kind()) {
            return Vec::new();
        }
        let occurrence = self.occurrence(what, parties, stamp);
        self.board().set_off_by(&occurrence)
    }

    fn occurrence(&mut self, what: What, parties: Parties, moment: u32) -> Occurrence {
        let with_stats = self.library.recalls_stats;
        let board = if with_stats { self.board() } else { self.last_board() };
        let snap = |object| board.snap(object, with_stats);
        let Parties { player, subject, other, amount } = parties;
        Occurrence { what, moment, player, subject: subject.map(snap), other: other.map(snap), amount }
    }

    /// Resolves the next of the waiting abilities from that index on. Delayed effects come first (7.7.4.B).
    pub(super) fn next_trigger(&mut self, from: usize, player: Option<Seat>) -> Going {
        let waiting = &self.flow.waiting;
        if waiting.len() <= from {
            return Ok(());
        }
        let are_delayed = waiting[from..].iter().any(|it| it.delayed.is_some());
        let mut due: SmallVec<[usize; 8]> =
            (from..waiting.len()).filter(|it| waiting[*it].delayed.is_some() == are_delayed).collect();
        let (is_last_of_kind, active) = (due.len() == 1, self.table.active);
        let has_some = |seat: &Seat| due.iter().any(|index| waiting[*index].scope.you == *seat);
        let seats = [active, opponent(active)];
        let player = match player.filter(has_some) {
            Some(player) => player,
            None if seats.iter().all(has_some) => {
                self.by_the_rules();
                seats[self.question(active, Question::FirstToResolve, seats.map(Move::Player).into(), Some(0))?.index]
            }
            None => waiting[due[0]].scope.you,
        };
        due.retain(|index| self.flow.waiting[*index].scope.you == player);
        let mut chosen = 0;
        if due.len() > 1 {
            let board = self.last_board();
            let mut options: Vec<Move> =
                due.iter().map(|index| board.move_to_resolve(&self.flow.waiting[*index])).collect();
            let first = &self.flow.waiting[due[0]];
            let is_copy = |index: &usize| self.flow.waiting[*index].is_copy_of(first);
            options.truncate(if !self.flow.pausing && due.iter().all(is_copy) { 1 } else { due.len() });
            chosen = self.ask(|_| Decision { player, context: Context::Triggers, options, default: Some(0) })?.index;
        }
        let waiting = self.flow.waiting.remove(due[chosen]);
        self.by_the_rules();
        let rest = Task::Triggers { from, player: (!is_last_of_kind).then_some(player) };
        self.next([Task::Check, Task::triggers(self.flow.waiting.len()), rest]);
        self.resolve_trigger(waiting);
        Ok(())
    }

    pub(super) fn resolve_trigger(&mut self, waiting: Waiting) {
        let trigger = &self.library.code[waiting.trigger];
        let (effect, limit) = (trigger.effect, trigger.once_per_turn.then_some(waiting.scope.key));
        if limit.is_some_and(|key| self.table.used.contains(&key)) {
            return;
        }
        self.table.used.extend(limit);
        let ending =
            if waiting.used_as.is_some() { Ending::Reusable(Box::new(waiting.clone())) } else { Ending::Effect };
        // A delayed effect still finds what its maker moved or made.
        let scope = if waiting.delayed.is_some() { waiting.scope } else { self.fresh_run(waiting.scope) };
        self.act_for(&scope, false);
        let (card, keyword) = (self.table.card_of(scope.this), self.library.code.keyword_name(scope.keyword));
        self.record(Logged::Triggered { player: scope.you, card, keyword });
        self.lap(source_of(scope.origin).card);
        let mut resolution = Resolution::effect(effect, scope, ending);
        resolution.limit = limit;
        self.begin(resolution);
    }

    /// A Bounty that is declined is not collected (7.5.13.E).
    pub(super) fn note_use(&mut self, waiting: Waiting, was_declined: bool) {
        let Some(kind) = waiting.used_as.filter(|kind| *kind != Reusable::Bounty || !was_declined) else { return };
        self.new_moment();
        self.emit(What::Uses(kind), Parties { player: Some(waiting.scope.you), ..Parties::default() });
        self.flow.reusable.push((self.flow.moment, waiting));
    }
}

impl Waiting {
    /// Whether it makes no difference which of the two resolves first.
    fn is_copy_of(&self, other: &Self) -> bool {
        self.trigger == other.trigger
            && self.scope.this == other.scope.this
            && self.scope.triggering == other.scope.triggering
            && self.scope.origin == other.scope.origin
            && self.scope.bound_objects().eq(other.scope.bound_objects())
    }
}
