//! Runs a game from one stop to the next.
//!
//! What is left to do is a stack of [`Task`]s. A task that has to wait for [`Answers`] is run again from its start.

mod actions;
mod arranging;
mod arrival;
mod asking;
mod attack;
mod building;
mod chance;
mod check;
mod contest;
mod counters;
mod damage;
mod dice;
mod discard;
mod follow_ups;
mod lasting;
mod moving;
mod opening;
mod playing;
mod queries;
mod resolving;
mod sample;
mod supply;
mod task;
mod traps;
mod triggers;
mod turn;

use cardc_interp::{Answers, Going, Laps, MOST_LAPS, Stop};
use cardc_ir::swtcg::{CardType, Side};
use serde::{Deserialize, Serialize};

pub(crate) use asking::Answer;
pub(crate) use dice::Dice;
pub(crate) use moving::is_in_play;
pub(crate) use task::Task;

use crate::board::Board;
use crate::state::{Facets, Table};
use crate::{CardId, Checkpoint, Decision, Entry, Game, Logged, Outcome, Source};
use follow_ups::FollowUp;
use resolving::Resolution;
use triggers::HeldTrigger;

/// All that is waiting to happen.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Flow {
    /// The last comes first.
    tasks: Vec<(Task, Doer)>,
    doer: Doer,
    runs: Vec<Resolution>,
    held: Vec<HeldTrigger>,
    /// The player who has yet to take the build step's draw.
    draw_due: Option<Side>,
    /// The unit whose turn to attack is setting off triggers or playing an ability, with the stamp of that event.
    turn_to_attack: Option<(u32, cardc_interp::Object)>,
    follow_ups: Vec<FollowUp>,
    /// The units whose arrival chances are still to come.
    arrivals: Vec<cardc_interp::Object>,
    answers: Answers<Answer>,
    stamp: u32,
    laps: Laps,
    /// The turn of the latest decision.
    stopped_in: u32,
    /// A lasting or delayed effect may be one that ends when its condition fails.
    has_conditional: bool,
    /// What the last check of the table depended on, apart from continuous effects.
    #[serde(skip)]
    check_reads: Facets,
    pub decision: Option<Decision>,
    /// The cards among which the decision picks.
    pub behind: Vec<CardId>,
    pub checkpoint: Option<Checkpoint>,
    pub outcome: Option<Outcome>,
    pub pausing: bool,
}

/// On whose behalf a task runs. A task hands it on to those that it sets.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Doer {
    /// `None` for the rules.
    source: Option<Source>,
    keyword: Option<cardc_interp::KeywordId>,
    player: Option<Side>,
    run: u32,
    cost: bool,
}

impl Game {
    #[inline]
    pub(crate) fn board(&self) -> Board<'_> {
        let Self { library, table, notes, .. } = self;
        Board::new(library, table, notes, self.derived.get(library, table, notes))
    }

    /// Each change to the table goes through here, unless it is only to its plays, roll, pending damage or coming
    /// discards.
    #[inline]
    fn edit(&mut self, change: Facets) -> &mut Table {
        let is_read = self.derived.note(change);
        self.is_checked &= !is_read && !self.flow.check_reads.intersects(change);
        &mut self.table
    }

    fn set_tapped(&mut self, card: CardId, tapped: bool) {
        // Tapped Equipment stops working.
        let is_equipment = self.library.pool().cards[self.table[card].card].face.is(CardType::Equipment);
        self.edit(if is_equipment { Facets::LAYOUT } else { Facets::TAPPED })[card].status.tapped = tapped;
    }

    /// A number above all earlier ones.
    pub(crate) fn stamp(&mut self) -> u32 {
        self.flow.stamp = self.flow.stamp.saturating_add(1);
        self.flow.stamp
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
        self.log.push(Entry { cause: self.flow.doer.source, cost: self.flow.doer.cost, event });
    }

    pub(crate) fn run(&mut self) {
        while self.flow.decision.is_none() && self.flow.checkpoint.is_none() && self.flow.outcome.is_none() {
            let Some((task, doer)) = self.flow.tasks.pop() else { return };
            self.flow.doer = doer;
            self.flow.answers.rewind();
            if self.perform(&task).is_err() {
                self.flow.tasks.push((task, doer));
                continue;
            }
            self.flow.answers.clear();
            if self.flow.has_conditional {
                self.end_conditional_effects();
            }
            if self.flow.laps.task() {
                self.flow.laps.blame(doer.source.map(|source| source.card));
                self.stop_loop();
            }
        }
        #[cfg(debug_assertions)]
        self.board().assert_fresh();
    }

    /// Counts one lap of what may be an endless loop.
    fn lap(&mut self, card: CardId) {
        if self.flow.laps.lap(card) {
            self.stop_loop();
        }
    }

    fn stop_loop(&mut self) {
        self.finish(Outcome::EndlessLoop(self.flow.laps.blamed()));
    }

    fn finish(&mut self, outcome: Outcome) {
        if self.flow.outcome.is_none() {
            self.record(Logged::GameOver(outcome.clone()));
            self.flow.outcome = Some(outcome);
        }
    }
}
