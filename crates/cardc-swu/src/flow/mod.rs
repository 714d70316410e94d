//! Runs a game from one stop to the next.
//!
//! What is left to do is a stack of [`Task`]s. A task that has to wait for [`Answers`] is run again from its start.

mod actions;
mod asking;
mod attack;
mod check;
mod damage;
mod entering;
mod lasting;
mod leaving;
mod moving;
mod opening;
mod playing;
mod queries;
mod resolving;
mod reuse;
mod round;
mod sample;
mod task;
mod threats;
mod triggers;

use cardc_interp::{Answers, CardId, KeywordId, Laps, Object, Seat, Source};
use serde::{Deserialize, Serialize};

pub(crate) use task::Task;

use crate::board::{Board, Staleness};
use crate::state::Table;
use crate::{Checkpoint, Decision, Entry, Errand, Game, Logged, Outcome};
use asking::Answer;
use resolving::Resolution;
use threats::Batch;
use triggers::Waiting;

/// All that is waiting to happen.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Flow {
    /// The last comes first.
    tasks: Vec<(Task, Doer)>,
    doer: Doer,
    runs: Vec<Resolution>,
    /// The triggered abilities that have yet to resolve. Those that are nested deeper come later.
    waiting: Vec<Waiting>,
    /// The abilities that have been used in this action and can be used again, each with the moment of its use.
    reusable: Vec<(u32, Waiting)>,
    batches: Vec<Batch>,
    /// Who has damaged which units since the last check.
    hurt: Vec<(CardId, Seat)>,
    extra_action: Option<Seat>,
    answers: Answers<Answer>,
    stamp: u32,
    /// The stamp of what is happening now.
    moment: u32,
    laps: Laps,
    /// What has changed since the rules last found nothing to put right.
    unchecked: Staleness,
    pub decision: Option<Decision>,
    /// The cards among which the decision picks.
    pub behind: Vec<CardId>,
    pub checkpoint: Option<Checkpoint>,
    pub outcome: Option<Outcome>,
    pub pausing: bool,
    /// What `pausing` becomes after the current task, whose answers fit the questions that it has put so far.
    pub next_pausing: Option<bool>,
}

/// On whose behalf a task runs. A task hands it on to those that it sets.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Doer {
    /// `None` for the rules.
    source: Option<Source>,
    keyword: Option<KeywordId>,
    player: Option<Seat>,
    run: u32,
    cost: bool,
}

impl Game {
    /// The board, brought up to date.
    #[inline]
    pub(crate) fn board(&mut self) -> Board<'_> {
        if self.stale != Staleness::Fresh
            && self.derived.refresh(&self.library, &self.table, std::mem::take(&mut self.stale))
        {
            self.flow.unchecked = Staleness::Layout;
        }
        self.last_board()
    }

    /// The board as it was last brought up to date, which it is whenever the game stops.
    #[inline]
    pub(crate) fn last_board(&self) -> Board<'_> {
        Board::new(&self.library, &self.table, &self.derived)
    }

    /// Each change that a continuous effect could read goes through here.
    #[inline]
    pub(crate) fn edit(&mut self, change: Staleness) -> &mut Table {
        self.stale = self.stale.max(change);
        self.flow.unchecked = self.flow.unchecked.max(change);
        &mut self.table
    }

    /// A number above all earlier ones.
    fn stamp(&mut self) -> u32 {
        self.flow.stamp = self.flow.stamp.saturating_add(1);
        self.flow.stamp
    }

    /// What happens from now to the next call happens at the same time.
    pub(crate) fn new_moment(&mut self) {
        self.flow.moment = self.stamp();
    }

    /// Sets tasks, in order, ahead of all that were set before.
    #[inline]
    pub(crate) fn next(&mut self, tasks: impl IntoIterator<Item = Task, IntoIter: DoubleEndedIterator>) {
        let doer = self.flow.doer;
        self.flow.tasks.extend(tasks.into_iter().rev().map(|task| (task, doer)));
    }

    /// What follows is done by the rules, whatever led to it.
    fn by_the_rules(&mut self) {
        self.flow.doer = Doer::default();
    }

    #[inline]
    fn record(&mut self, event: Logged) {
        if !self.log.is_off {
            self.log.push(Entry { cause: self.flow.doer.source, cost: self.flow.doer.cost, event });
        }
    }

    fn object(&self, id: CardId) -> Object {
        self.table[id].object
    }

    pub(crate) fn run(&mut self) {
        while self.flow.decision.is_none() && self.flow.checkpoint.is_none() && self.flow.outcome.is_none() {
            let Some((task, doer)) = self.flow.tasks.pop() else { break };
            self.flow.doer = doer;
            self.flow.answers.rewind();
            if let Some(pausing) = self.flow.next_pausing.take_if(|_| self.flow.answers.given.is_empty()) {
                self.flow.pausing = pausing;
            }
            if self.perform(&task).is_err() {
                self.flow.tasks.push((task, doer));
                continue;
            }
            self.flow.answers.clear();
            if self.flow.laps.task() {
                self.stop_loop(doer.source.map(|source| source.card));
            }
        }
        self.board();
        #[cfg(debug_assertions)]
        self.derived.assert_fresh(&self.library, &self.table);
    }

    /// Counts one lap of what may be an endless loop.
    fn lap(&mut self, card: CardId) {
        if self.flow.laps.lap(card) {
            self.stop_loop(None);
        }
    }

    fn stop_loop(&mut self, last: Option<CardId>) {
        self.flow.laps.blame(last);
        self.finish(Outcome::EndlessLoop(self.flow.laps.blamed()));
    }

    fn finish(&mut self, outcome: Outcome) {
        if self.flow.outcome.is_none() {
            self.by_the_rules();
            self.record(Logged::GameOver(outcome.clone()));
            self.flow.outcome = Some(outcome);
        }
    }

    /// The modified action to which the current `Cards` or `May` question leads straight on.
    pub fn errand(&self) -> Option<Errand> {
        let Some((Task::Ask(query), _)) = self.flow.tasks.last().filter(|_| self.flow.decision.is_some()) else {
            return None;
        };
        self.errand_of(query)
    }
}

impl Flow {
    /// The run whose question the game stands at, and the effect that it pays for.
    pub(crate) fn asking(&self) -> Option<(&cardc_interp::Run, Option<cardc_interp::OpId>)> {
        let is_asked = matches!(
            self.tasks.last(),
            Some((Task::Ask(_) | Task::Act(_) | Task::PlayBy { .. } | Task::AttackBy { .. }, _))
        );
        self.runs.last().filter(|_| is_asked).map(|resolution| (&resolution.run, resolution.pays_for()))
    }
}
