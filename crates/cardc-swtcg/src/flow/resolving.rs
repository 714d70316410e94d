//! Drives the interpreter's runs, and answers their requests.

use std::sync::Arc;

use cardc_interp::{Acted, Key, Object, Reply, Request, Run, Scope};
use serde::{Deserialize, Serialize};

use super::queries::Query;
use super::{Doer, Task};
use crate::board::Ledger;
use crate::state::{Facets, Occasion, count_of, side_of, source_of};
use crate::{CardId, Game, Logged};

/// A cost or an effect that is under way.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Resolution {
    pub run: Run,
    pub ledger: Ledger,
    ending: Ending,
    /// The instances of damage that it has answered.
    pub answered: Vec<u32>,
}

/// What is done when a run has finished.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Ending {
    Effect,
    /// A cost of the latest play. If it `binds`, the effect gets its slots.
    Cost {
        binds: bool,
    },
    /// The trigger is used up for the turn unless it was declined.
    OncePerTurn,
    /// The ability is used up for the instances that it answered or, if there were none, for this one.
    Prevention(u32),
}

impl Resolution {
    pub fn new(run: Run, ledger: Ledger, ending: Ending) -> Self {
        Self { run, ledger, ending, answered: Vec::new() }
    }
}

impl Game {
    pub(super) fn fresh_run(&mut self, mut scope: Scope) -> Scope {
        (scope.marks.run, scope.marks.turn) = (self.stamp(), self.table.turn);
        scope
    }

    pub(super) fn begin(&mut self, resolution: Resolution) {
        self.flow.runs.push(resolution);
        self.resolve();
    }

    pub(super) fn resolve(&mut self) {
        let Some(mut resolution) = self.flow.runs.pop() else { return };
        let library = Arc::clone(&self.library);
        let request = resolution.run.advance(&library.code, &self.board(), &resolution.ledger);
        let scope = resolution.run.scope();
        self.flow.doer = Doer {
            source: Some(source_of(scope.origin)),
            keyword: scope.keyword,
            player: Some(side_of(scope.you)),
            run: scope.marks.run,
            cost: matches!(resolution.ending, Ending::Cost { .. }),
        };
        let ask = |query| Some(Task::Ask(query));
        let task = match request {
            Request::Finished { paid } => return self.end_run(resolution, paid),
            Request::Endless => {
                self.flow.laps.forget();
                self.flow.laps.blame([source_of(scope.origin).card]);
                return self.stop_loop();
            }
            Request::May { player } => ask(Query::May(side_of(player))),
            Request::OneOf { player, options } => ask(Query::OneOf(side_of(player), options)),
            Request::Objects { mut options, most, at_random: true, .. } => {
                self.dice.shuffle(&mut options);
                let picked =
                    cardc_interp::first_accepted(options, most, |value| resolution.run.accepts(&self.board(), value));
                resolution.run.reply(&library.code, Reply::Value(picked));
                None
            }
            Request::Objects { player, options, fewest, most, at_random: false } => {
                let bounds = (count_of(&options[..fewest]), count_of(&options[..most]));
                ask(Query::Objects { player: side_of(player), options, bounds })
            }
            Request::Value { player, options } => ask(Query::Value(side_of(player), options)),
            Request::Pick { player, choice } => ask(Query::Pick(side_of(player), choice.clone())),
            Request::Act { op, mode, .. } => Some(Task::Act(op, mode)),
            Request::Lasting(lasting) => {
                self.make_lasting(*lasting);
                None
            }
            Request::Delayed(delayed) => {
                self.make_delayed(*delayed);
                None
            }
            Request::Instead => {
                self.instead(scope);
                None
            }
        };
        self.flow.runs.push(resolution);
        self.next(task.into_iter().chain([Task::Resolve]));
    }

    fn end_run(&mut self, resolution: Resolution, paid: bool) {
        let Resolution { run, ledger, ending, mut answered } = resolution;
        let key = run.scope().key;
        match ending {
            Ending::Effect => {}
            Ending::Cost { binds } => {
                self.pay_remainder(&ledger);
                self.cost_done(paid, binds.then(|| run.into_scope()));
            }
            Ending::OncePerTurn => self.notes.uses.extend((!run.was_declined()).then_some((key, Occasion::Turn))),
            Ending::Prevention(instance) => {
                answered.extend(answered.is_empty().then_some(instance));
                self.notes.uses.extend(answered.into_iter().map(|stamp| (key, Occasion::Stamp(stamp))));
            }
        }
    }

    pub(super) fn reply(&mut self, reply: Reply) {
        if let Some(resolution) = self.flow.runs.last_mut() {
            resolution.run.reply(&self.library.code, reply);
        }
    }

    /// Tells the latest run what its action came to.
    pub(super) fn done(&mut self, tally: u32, in_full: bool) {
        self.reply(Reply::Acted(Acted { tally, in_full }));
    }

    /// Cancels the event that the trigger answers. A played ability cancels the damage, discard or turn to attack of
    /// the cards that it has chosen or, if it has chosen none, of its bearer.
    fn instead(&mut self, scope: &Scope) {
        let event = scope.marks.event;
        let mut named: Vec<Object> = scope.bound_objects().collect();
        named.push(scope.this);
        let answers = |stamp: u32, object: Object| if event == 0 { named.contains(&object) } else { stamp == event };
        let would_attack = self.flow.turn_to_attack.filter(|(stamp, unit)| answers(*stamp, *unit));
        let mut replaced = Vec::new();
        let table = self.edit(Facets::DETAILS);
        for instance in
            table.blast.iter_mut().flat_map(|blast| &mut blast.open).filter(|it| answers(it.stamp, it.target))
        {
            instance.amount = 0;
            replaced.push(instance.target);
        }
        if replaced.is_empty() {
            for doom in table.dooms.iter_mut().filter(|doom| answers(doom.stamp, doom.object)) {
                doom.spared = true;
                replaced.push(doom.object);
            }
        }
        if let Some(attack) = table.attack.as_mut().filter(|attack| event != 0 && attack.counted == event) {
            attack.hits = 0;
            replaced.push(attack.fight.attacker);
        }
        if let Some((_, unit)) = would_attack.filter(|_| replaced.is_empty()) {
            self.table.current(unit).into_iter().for_each(|id| self.set_tapped(id, true));
            replaced.push(unit);
        }
        for object in replaced {
            self.record(Logged::Replaced { card: self.table.card_of(object) });
        }
    }

    /// Notes that the unit's turn to attack has set off its triggers.
    pub(super) fn note_turn_taken(&mut self, unit: CardId) {
        let occasion = self.board().turn_of(unit);
        self.notes.uses.push((Key::default(), occasion));
    }
}
