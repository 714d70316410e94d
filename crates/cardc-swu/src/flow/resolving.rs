//! Drives the interpreter's runs.

use std::sync::Arc;

use cardc_interp::{Acted, Key, Mode, Object, OpId, Reply, Request, Run, Scope, source_of};
use cardc_ir::swu::{Action, Fate};
use serde::{Deserialize, Serialize};

use super::queries::Query;
use super::triggers::Waiting;
use super::{Doer, Task};
use crate::Game;
use crate::board::{Ledger, Staleness};
use crate::state::Fated;

/// A cost or an effect that is under way.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Resolution {
    pub(super) run: Run,
    pub(super) ending: Ending,
    /// The use of an ability that works once each round. It is given back if the ability is declined.
    pub(super) limit: Option<Key>,
    /// What its current action has come to so far.
    acted: Acted,
    /// Whether any of its actions has done something, once it has tried one.
    has_done: Option<bool>,
    /// Its last step dealt damage.
    has_damaged: bool,
    is_instead: bool,
}

/// What a run is for.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Ending {
    Effect,
    /// The effect of an action ability without a cost, which must change the game (1.16.2).
    FreeAction,
    /// The cost of the action ability with this effect, unless its condition is false.
    Cost(Option<OpId>),
    /// A cost of playing a card.
    Extra {
        is_in_place_of_cost: bool,
    },
    /// A triggered ability whose use is an event.
    Reusable(Box<Waiting>),
}

impl Resolution {
    pub(super) fn new(run: Run, ending: Ending) -> Self {
        Self {
            run,
            ending,
            limit: None,
            acted: Acted::default(),
            has_done: None,
            has_damaged: false,
            is_instead: false,
        }
    }

    pub(super) fn effect(op: OpId, scope: Scope, ending: Ending) -> Self {
        Self::new(Run::new(op, Mode::Effect, scope), ending)
    }

    pub(super) fn pays_for(&self) -> Option<OpId> {
        if let Ending::Cost(effect) = self.ending { effect } else { None }
    }

    pub(super) fn skips_payment(&self) -> bool {
        matches!(self.ending, Ending::Extra { is_in_place_of_cost: true })
    }

    pub(super) fn is_cost(&self) -> bool {
        matches!(self.ending, Ending::Cost(_) | Ending::Extra { .. })
    }

    /// Whether it may not come to nothing by a choice among hidden cards.
    pub(super) fn must_act(&self) -> bool {
        self.is_cost() || matches!(self.ending, Ending::FreeAction) && self.has_done != Some(true)
    }
}

impl Game {
    pub(super) fn fresh_run(&mut self, mut scope: Scope) -> Scope {
        scope.marks.run = self.stamp();
        scope
    }

    /// What follows is done by the ability.
    pub(super) fn act_for(&mut self, scope: &Scope, cost: bool) {
        let (source, player) = (Some(source_of(scope.origin)), Some(scope.you));
        self.flow.doer = Doer { source, keyword: scope.keyword, player, run: scope.marks.run, cost };
    }

    pub(super) fn begin(&mut self, resolution: Resolution) {
        self.flow.runs.push(resolution);
        self.resolve();
    }

    pub(super) fn resolve(&mut self) {
        if self.is_check_due() && !self.is_midway() {
            return self.next([Task::Check, Task::Resolve]);
        }
        self.board();
        let Self { library, table, derived, flow, .. } = self;
        let Some(resolution) = flow.runs.last_mut() else { return };
        let ledger = if resolution.skips_payment() { Ledger::for_play() } else { Ledger::default() };
        let request =
            resolution.run.advance(&library.code, &crate::board::Board::new(library, table, derived), &ledger);
        resolution.has_damaged = false;
        let scope = resolution.run.scope();
        let (source, player, cost) = (Some(source_of(scope.origin)), Some(scope.you), resolution.is_cost());
        flow.doer = Doer { source, keyword: scope.keyword, player, run: scope.marks.run, cost };
        let query = match request {
            Request::Finished { paid } => return self.end_run(paid),
            Request::Endless => return self.stop_loop(source.map(|source| source.card)),
            Request::Act { op, .. } => return self.next([Task::Act(op), Task::Acted]),
            Request::Lasting(lasting) => {
                resolution.has_done = Some(true);
                self.make_lasting(*lasting);
                return self.next([Task::Resolve]);
            }
            Request::Delayed(delayed) => {
                self.make_delayed(*delayed);
                return self.next([Task::Resolve]);
            }
            Request::Instead => {
                resolution.is_instead = true;
                return self.next([Task::Resolve]);
            }
            Request::May { player } => Query::May(player),
            Request::OneOf { player, options } => Query::OneOf(player, options),
            Request::Objects { options, most, at_random: true, .. } => Query::Random(options, most),
            Request::Objects { player, options, fewest, most, at_random: false } => {
                Query::Objects { player, options, fewest, most }
            }
            Request::Value { player, options } => Query::Value(player, options),
            Request::Pick { player, choice } => Query::Pick(player, *choice),
        };
        self.next([Task::Ask(Box::new(query)), Task::Resolve]);
    }

    /// Whether the latest run is between things that happen at the same time: the items of a "for each" (8.35), or
    /// the damage that one ability deals to several cards (1.9.8).
    fn is_midway(&self) -> bool {
        let is_damage = |op| matches!(self.library.code.action(op), Some(Action::Damage(_)));
        self.flow
            .runs
            .last()
            .is_some_and(|it| it.run.is_between_items() || it.has_damaged && it.run.next_op().is_some_and(is_damage))
    }

    fn end_run(&mut self, paid: bool) {
        let Some(Resolution { run, ending, limit, has_done, is_instead, .. }) = self.flow.runs.pop() else { return };
        let marks = run.scope().marks;
        // A replacement that can't be carried out replaces nothing (7.7.5.C).
        if is_instead && has_done != Some(false) {
            self.cancel_threat(marks.event);
        }
        if let Some(key) = limit.filter(|_| run.was_declined()) {
            self.table.used.retain(|used| *used != key);
        }
        match ending {
            Ending::Cost(Some(effect)) if paid => {
                return self.begin(Resolution::effect(effect, run.into_scope(), Ending::Effect));
            }
            Ending::Reusable(waiting) => self.note_use(*waiting, run.was_declined()),
            Ending::Effect | Ending::FreeAction | Ending::Cost(_) | Ending::Extra { .. } => {}
        }
        self.table.shown.retain(|(run, ..)| *run != marks.run);
        self.drop_attack_effects(crate::state::Tie::Coming(marks.run));
    }

    pub(super) fn reply(&mut self, reply: Reply) {
        if let Some(resolution) = self.flow.runs.last_mut() {
            resolution.run.reply(&self.library.code, reply);
        }
    }

    /// The library, and the scope of the latest run.
    pub(super) fn running(&self) -> Option<(Arc<crate::Library>, Scope)> {
        Some((Arc::clone(&self.library), self.flow.runs.last()?.run.scope().clone()))
    }

    /// Adds to what the latest run's action has come to.
    pub(super) fn did(&mut self, tally: u32, in_full: bool) {
        if let Some(Resolution { acted, .. }) = self.flow.runs.last_mut() {
            *acted = Acted { tally: acted.tally.saturating_add(tally), in_full: acted.in_full || in_full };
        }
    }

    pub(super) fn acted(&mut self) {
        let Some(resolution) = self.flow.runs.last_mut() else { return };
        let acted = std::mem::take(&mut resolution.acted);
        resolution.has_done = Some(resolution.has_done == Some(true) || acted.in_full || acted.tally > 0);
        let action = resolution.run.asked().and_then(|op| self.library.code.action(op));
        resolution.has_damaged = matches!(action, Some(Action::Damage(_)));
        self.reply(Reply::Acted(acted));
        self.resolve();
    }

    /// Notes what the running ability has done to the object.
    pub(super) fn seal(&mut self, object: Object, fate: Fate) {
        let by = self.flow.doer.run;
        if by != 0 {
            self.edit(Staleness::Details).fates.push(Fated { by, fate, object });
        }
    }

    /// Keeps only what an ongoing effect or a card in play could still ask for.
    pub(super) fn forget_fates(&mut self) {
        let mut fates = std::mem::take(&mut self.table.fates);
        let table = &self.table;
        let scopes =
            || table.lasting.iter().map(|it| &it.effect.scope).chain(table.delayed.iter().map(|it| &it.effect.scope));
        fates.retain(|it| match it.fate {
            Fate::Exploited => table.current(Object(it.by)).is_some(),
            _ => scopes().any(|scope| scope.marks.run == it.by),
        });
        self.table.fates = fates;
    }
}
