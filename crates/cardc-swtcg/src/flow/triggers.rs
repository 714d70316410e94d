//! Announces what happens, holds the triggers that it sets off, and resolves them.

use std::sync::Arc;

use cardc_interp::{Mode, OpId, Run, Scope, TriggerId};
use cardc_ir::swtcg::{Action, Side};
use serde::{Deserialize, Serialize};

use super::resolving::{Ending, Resolution};
use super::{Going, MOST_LAPS, Task};
use crate::board::{Act, Board, Ledger, RESOURCES};
use crate::state::{
    Facets, Happened, Happenings, Listener, Occasion, Occurrence, Span, When, side_of, signed, source_of,
};
use crate::{Context, Decision, Entry, Game, Logged, Move};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct HeldTrigger {
    effect: OpId,
    scope: Scope,
    pool: Pool,
    once_per_turn: bool,
    /// It comes after its player's earlier triggers of this kind, as Retaliate does.
    in_order: bool,
}

impl HeldTrigger {
    pub(super) fn bearer(&self) -> cardc_interp::Object {
        self.scope.this
    }
}

/// When a trigger resolves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Pool {
    /// When the current effect or chance is over.
    Held,
    /// At the point of the rules that has this stamp.
    Now(u32),
    /// After those.
    Late(u32),
    /// In the next chance in which it can prevent damage, or reroll.
    Prevention,
    Reroll,
}

impl Game {
    pub(super) fn announce(&mut self, occurrence: Occurrence) {
        self.announce_some(occurrence, None);
    }

    /// `disrupting` keeps to the triggers that disrupt, which hear of a play before it has happened, or to the others.
    pub(super) fn announce_some(&mut self, occurrence: Occurrence, disrupting: Option<bool>) {
        let pool = if disrupting == Some(true) { Pool::Now(occurrence.stamp) } else { Pool::Held };
        self.announce_to(occurrence, pool, disrupting, None);
    }

    /// Its triggers resolve at the point of the rules that has `stamp`.
    pub(super) fn announce_now(&mut self, occurrence: Occurrence, stamp: u32) {
        self.announce_to(occurrence, Pool::Now(stamp), None, None);
    }

    /// `listeners` stand in for the abilities that work now.
    #[inline]
    pub(super) fn announce_to(
        &mut self,
        occurrence: Occurrence,
        pool: Pool,
        disrupting: Option<bool>,
        listeners: Option<&[Listener]>,
    ) {
        let kind = Happenings::of(&occurrence.what);
        let is_awaited = listeners.map_or_else(|| self.board().derived.hears.intersects(kind), |it| !it.is_empty());
        if is_awaited
            || self.table.recalled.intersects(kind)
            || !self.notes.delayed.is_empty()
            || !self.notes.departed.is_empty() && kind.intersects(Happenings::DAMAGES | Happenings::DISCARDED)
        {
            self.set_off(occurrence, pool, disrupting, listeners);
        }
    }

    fn set_off(
        &mut self,
        mut occurrence: Occurrence,
        pool: Pool,
        disrupting: Option<bool>,
        listeners: Option<&[Listener]>,
    ) {
        let (board, code, kind) = (self.board(), &self.library.code, Happenings::of(&occurrence.what));
        let hear = |trigger: TriggerId, scope: &Scope| {
            let scope = board.hears(trigger, scope, &occurrence)?;
            let (effect, once_per_turn) = (code[trigger].effect, code[trigger].once_per_turn);
            let disrupts = || code.any_action(effect, |action| matches!(action, Action::Disrupt(_)));
            let is_spent = once_per_turn && board.notes.uses.contains(&(scope.key, Occasion::Turn));
            if is_spent || disrupting.is_some_and(|wanted| wanted != disrupts()) {
                return None;
            }
            let pool = pool_of(board, effect, &scope, &occurrence, pool);
            Some(HeldTrigger { effect, scope, pool, once_per_turn, in_order: false })
        };
        let mut heard: Vec<HeldTrigger> = match listeners {
            Some(listeners) => listeners.iter().filter_map(|it| hear(it.trigger, &it.scope)).collect(),
            None => board.triggers(kind).filter_map(|(trigger, scope)| hear(trigger, scope)).collect(),
        };
        let departed = self.notes.departed.iter().filter(|it| occurrence.what.is_damage_from(it.scope.this));
        heard.extend(departed.filter_map(|it| hear(it.trigger, &it.scope)));
        let ends_attack = matches!(occurrence.what, Happened::At(When::End(Span::Attack)) | Happened::AttackEnds(_));
        let mut spent = Vec::new();
        for (made, delayed) in &self.notes.delayed {
            if let Some(held) = hear(delayed.trigger, &delayed.scope) {
                heard.push(HeldTrigger { in_order: ends_attack && held.scope.keyword.is_some(), ..held });
                spent.extend((!delayed.repeats).then_some(*made));
            }
        }
        let is_history = self.table.recalled.intersects(kind) && disrupting != Some(true);
        if is_history {
            occurrence.portraits = occurrence.what.objects().into_iter().map(|it| (it, board.portrait(it))).collect();
        }
        self.notes.delayed.retain(|(made, _)| !spent.contains(made));
        self.flow.held.extend(heard);
        if is_history {
            self.edit(Facets::HISTORY).history.push(Arc::new(occurrence));
        }
        if self.flow.held.len() > MOST_LAPS {
            self.flow.laps.blame(self.flow.held.iter().map(|held| source_of(held.scope.origin).card));
            self.stop_loop();
        }
    }

    /// Sets off the triggers whose conditions have come to hold.
    pub(super) fn notice_conditions(&mut self) {
        let (board, code) = (self.board(), &self.library.code);
        let holds = |(trigger, scope): &(TriggerId, &Scope)| match &code[*trigger].event {
            cardc_ir::swtcg::Event::Holds(condition) => {
                cardc_interp::Evaluate::holds(&board, condition, scope.context())
            }
            _ => false,
        };
        let mut holding: Vec<Listener> = board
            .triggers(Happenings::HOLDS)
            .filter(holds)
            .map(|(trigger, scope)| Listener { trigger, scope: scope.clone() })
            .collect();
        let before = std::mem::replace(&mut self.notes.holding, holding.iter().map(|it| it.scope.key).collect());
        holding.retain(|it| !before.contains(&it.scope.key));
        if !holding.is_empty() {
            let occurrence = Happened::Holds.stamped(self.stamp());
            self.announce_to(occurrence, Pool::Held, None, Some(&holding));
        }
    }

    /// Leaves one action of the current run waiting for its chance.
    pub(super) fn defer(&mut self, effect: OpId, scope: Scope, pool: Pool) {
        self.flow.held.push(HeldTrigger { effect, scope, pool, once_per_turn: false, in_order: false });
    }

    /// Lets those that wait for a prevention or reroll chance, and can do something in this one, resolve at `stamp`.
    pub(super) fn wake(&mut self, waiting: Pool, stamp: u32) {
        if !self.flow.held.iter().any(|held| held.pool == waiting) {
            return;
        }
        let board = self.board();
        let wakes = |held: &HeldTrigger| match held.pool {
            pool if pool != waiting => false,
            Pool::Prevention => board.damage_to_answer(None, held.effect, &held.scope).is_some(),
            _ => board.answers_roll(held.effect, &held.scope),
        };
        let woken: Vec<bool> = self.flow.held.iter().map(wakes).collect();
        for (held, _) in self.flow.held.iter_mut().zip(woken).filter(|(_, is_woken)| *is_woken) {
            held.pool = Pool::Now(stamp);
        }
    }

    /// A prevention or reroll waits no longer than its attack or its step.
    pub(super) fn drop_waiting_triggers(&mut self) {
        self.flow.held.retain(|held| !matches!(held.pool, Pool::Prevention | Pool::Reroll));
    }

    /// Checks the table, and resolves the held triggers.
    pub(super) fn settle(&mut self) {
        if self.is_checked && self.flow.held.is_empty() && self.flow.draw_due.is_none() {
            self.settled();
        } else {
            self.next([Task::Check, Task::Triggers(Pool::Held, Side::Dark)]);
        }
    }

    /// Sets the triggers of a pool to which nothing more is added.
    pub(super) fn next_triggers(&mut self, pool: Pool) {
        if self.flow.held.iter().any(|held| held.pool == pool) {
            self.next([Task::Triggers(pool, Side::Dark)]);
        }
    }

    /// Resolves one trigger of the pool: one of `first`'s if there is one.
    pub(super) fn resolve_trigger(&mut self, pool: Pool, first: Side) -> Going {
        let draw_due = self.flow.draw_due.filter(|_| pool == Pool::Held);
        let has_any = |side: &Side| self.flow.held.iter().any(|it| it.pool == pool && side_of(it.scope.you) == *side);
        let Some(player) = [first, first.opponent()].into_iter().find(|side| has_any(side) || draw_due == Some(*side))
        else {
            if pool == Pool::Held {
                self.settled();
            }
            return Ok(());
        };
        let ready = self.ready_triggers(pool, player);
        self.by_the_rules();
        let draws = usize::from(draw_due == Some(player));
        let triggers = ready.iter().map(|index| &self.flow.held[*index].scope).map(|scope| Move::Resolve {
            card: self.table.card_of(scope.this),
            source: source_of(scope.origin),
            keyword: self.library.code.keyword_name(scope.keyword),
        });
        let options = std::iter::repeat_n(Move::Draw, draws).chain(triggers).collect();
        let answer = self.ask(|_| Decision { player, context: Context::Triggers, options, default: Some(0) })?;
        let index = answer.index.checked_sub(draws).and_then(|index| ready.get(index)).copied();
        let sprung = match index.map(|index| self.flow.held[index].scope.clone()) {
            Some(scope) => self.ask_to_spring(&scope)?,
            None => None,
        };
        self.next([Task::Triggers(pool, player.opponent())]);
        self.next((pool == Pool::Held).then_some(Task::Check));
        match (index.map(|index| self.flow.held.remove(index)), sprung) {
            (Some(held), Some(chosen)) => self.spring(&chosen, held.effect, held.scope),
            (Some(held), None) => self.begin_trigger(held),
            (None, _) => {
                self.flow.draw_due = None;
                self.draw(player, 1);
            }
        }
        Ok(())
    }

    fn ready_triggers(&self, pool: Pool, side: Side) -> Vec<usize> {
        let mut has_ordered = false;
        let is_ready = |(_, held): &(usize, &HeldTrigger)| {
            held.pool == pool
                && side_of(held.scope.you) == side
                && !(held.in_order && std::mem::replace(&mut has_ordered, true))
        };
        self.flow.held.iter().enumerate().filter(is_ready).map(|(index, _)| index).collect()
    }

    fn begin_trigger(&mut self, held: HeldTrigger) {
        let HeldTrigger { effect, mut scope, once_per_turn, .. } = held;
        if once_per_turn && self.notes.uses.contains(&(scope.key, Occasion::Turn)) {
            return;
        }
        let (player, source, card) = (side_of(scope.you), source_of(scope.origin), self.table.card_of(scope.this));
        let keyword = self.library.code.keyword_name(scope.keyword);
        // A change to what a keyword costs reaches the cost in its trigger too.
        let ledger = keyword.as_deref().map_or_else(Ledger::default, |name| {
            let acts = [Act::Use(player, scope.this, name)];
            Ledger::new(player, RESOURCES.map(|resource| self.board().tariff(&acts, scope.this, resource)))
        });
        self.log.push(Entry { cause: Some(source), cost: false, event: Logged::Triggered { player, card, keyword } });
        // An answer to pending damage finds it as earlier answers have left it.
        if let Some(instance) =
            self.table.blast.iter().flat_map(|blast| &blast.open).find(|it| it.stamp == scope.marks.event)
        {
            scope.triggering = signed(instance.amount);
        }
        // A delayed or granted trigger goes on with the run that made it.
        if scope.marks.run == 0 {
            scope = self.fresh_run(scope);
        }
        let ending = if once_per_turn { Ending::OncePerTurn } else { Ending::Effect };
        self.next([Task::Begin(Box::new(Resolution::new(Run::new(effect, Mode::Effect, scope), ledger, ending)))]);
        self.lap(source.card);
    }

    /// Nothing is left to resolve.
    fn settled(&mut self) {
        if self.flow.runs.is_empty() {
            self.notes.seen.clear();
            self.return_subordinates();
        }
        if self.table.attack.is_none() && !self.flow.follow_ups.is_empty() {
            self.next_follow_ups();
        }
        if !self.flow.arrivals.is_empty() {
            self.next_arrivals();
        }
    }
}

fn pool_of(board: Board, effect: OpId, scope: &Scope, occurrence: &Occurrence, usual: Pool) -> Pool {
    let begins = |test: fn(&Action) -> bool| board.begins_with(effect, scope, test);
    match (&occurrence.what, usual) {
        (Happened::WouldDamage { .. }, _) => usual,
        (Happened::Rolled(_), Pool::Now(stamp)) if scope.keyword.is_some() => Pool::Late(stamp),
        (Happened::Rolled(_), _) => usual,
        (Happened::Draws(_), _) if begins(|it| matches!(it, Action::Reveal { .. })) => Pool::Now(occurrence.stamp),
        _ if begins(|it| matches!(it, Action::Prevent { .. })) => Pool::Prevention,
        _ if begins(|it| matches!(it, Action::Reroll { .. })) => Pool::Reroll,
        _ => usual,
    }
}
