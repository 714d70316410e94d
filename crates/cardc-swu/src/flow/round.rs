//! The action phase and the regroup phase (5.4 and 5.5).

use cardc_interp::{CardId, Evaluate, Form, Going, Mode, Run, Seat};
use cardc_ir::swu::{Moment, Period, Timing};
use smallvec::SmallVec;

use super::resolving::{Ending, Resolution};
use super::{Doer, Task};
use crate::board::Staleness;
use crate::offer::Terms;
use crate::state::Piece;
use crate::{Checkpoint, Context, Decision, Game, Logged, Move, Play, SEATS, Step, Usable, opponent};

const REGROUP_DRAW: u32 = 2;

impl Game {
    pub(super) fn next_round(&mut self) {
        let table = self.edit(Staleness::Details);
        table.round = table.round.saturating_add(1);
        (table.active, table.initiative_taken) = (table.initiative, false);
        SEATS.into_iter().for_each(|seat| table.players[seat].has_passed = false);
        table.history.clear();
        table.used.clear();
        self.start_step(Step::Action);
    }

    pub(super) fn start_step(&mut self, step: Step) {
        self.flow.laps.forget();
        let table = self.edit(Staleness::Details);
        (table.step, table.phase_start) = (step, table.history.len());
        let (first, second) = (table.initiative, opponent(table.initiative));
        match step {
            Step::Setup => return self.next([Task::DealHands]),
            Step::Action => {
                self.record(Logged::RoundStarts(self.table.round));
                self.next([Task::Turn]);
            }
            Step::Regroup => {
                table.active = first;
                let readying = [Task::ReadyAll, Task::Check, Task::ALL_TRIGGERS, Task::EndStep(step)];
                self.next(
                    [Task::RegroupDraw, Task::Check, Task::ALL_TRIGGERS, Task::Resource(first), Task::Resource(second)]
                        .into_iter()
                        .chain(readying),
                );
            }
        }
        self.record(Logged::StepStarts(step));
        self.next([Task::Check, Task::ALL_TRIGGERS, Task::Pause(Checkpoint::StepStarted(step))]);
        let round = (step == Step::Action).then_some(Period::Round);
        self.reach_moments(&round.into_iter().chain(self.periods()).map(Moment::Start).collect::<SmallVec<[_; 4]>>());
    }

    pub(super) fn end_step(&mut self, step: Step) {
        self.edit(Staleness::Details).active = self.table.initiative;
        let following = if step == Step::Action { Task::StartStep(Step::Regroup) } else { Task::NextRound };
        self.next([Task::Check, Task::ALL_TRIGGERS, Task::Pause(Checkpoint::StepEnded(step)), following]);
        let round = (step == Step::Regroup).then_some(Period::Round);
        self.reach_moments(&self.periods().chain(round).map(Moment::End).collect::<SmallVec<[_; 4]>>());
    }

    /// The periods that this phase is.
    fn periods(&self) -> impl Iterator<Item = Period> + use<> {
        let is_action = self.table.step == Step::Action;
        let first = (is_action && self.table.round == 1).then_some(Period::FirstActionPhase);
        [Period::Phase, if is_action { Period::ActionPhase } else { Period::RegroupPhase }].into_iter().chain(first)
    }

    pub(super) fn turn(&mut self) -> Going {
        if SEATS.iter().all(|seat| self.table.players[*seat].has_passed) {
            self.end_step(Step::Action);
            return Ok(());
        }
        if self.is_out(self.table.active) {
            self.table.active = opponent(self.table.active);
        }
        let player = self.table.active;
        let answer = self.ask(|board| {
            let options = board.actions(player);
            Decision { player, context: Context::Action, default: Some(options.len() - 1), options }
        })?;
        self.next([Task::Check, Task::ALL_TRIGGERS, Task::EndAction]);
        let passes = matches!(answer.chosen, Move::Pass | Move::TakeInitiative);
        self.table.players[player].has_passed = passes;
        if !passes {
            self.table.players[opponent(player)].has_passed = self.is_out(opponent(player));
        }
        match answer.chosen {
            Move::Play(play) => self.play(player, &play),
            Move::Attack { attacker, defender } => self.begin_attack(attacker, defender, true),
            Move::Use(usable) => self.activate(player, &usable),
            Move::TakeInitiative => {
                let table = self.edit(Staleness::Details);
                (table.initiative, table.initiative_taken) = (player, true);
                self.record(Logged::TookInitiative(player));
            }
            _ => self.record(Logged::Passed(player)),
        }
        Ok(())
    }

    /// Whether the player has taken the initiative, and so passes for the rest of the phase.
    fn is_out(&self, player: Seat) -> bool {
        self.table.initiative_taken && self.table.initiative == player
    }

    pub(super) fn end_action(&mut self) {
        let next = self.flow.extra_action.take().unwrap_or(opponent(self.table.active));
        self.table.active = if self.is_out(next) { opponent(next) } else { next };
        self.flow.reusable.clear();
        self.forget_fates();
        self.next([Task::Turn]);
        self.pause(Checkpoint::ActionEnded);
    }

    fn play(&mut self, player: Seat, play: &Play) {
        let (board, mut chosen) = (self.board(), None);
        let on = play.on.map(|unit| board.object(unit));
        board.each_quote(play.card, player, &Terms::default(), |quote| {
            if (quote.way, quote.on) == (play.way, on) {
                chosen = Some(Task::Pay(Box::new(quote)));
            }
        });
        self.flow.doer = Doer { player: Some(player), ..Doer::default() };
        self.next(chosen);
    }

    fn activate(&mut self, player: Seat, usable: &Usable) {
        let board = self.board();
        let Some(line) = board.working(usable.card).nth(usable.index) else { return };
        let Form::Played(played) = &board.library.code[line.held.ability].form else { return };
        let (cost, effect, timing) = (played.cost, played.effect, played.timing);
        let scope = board.scope_for(board.object(usable.card), player, line);
        let effect = board.allows(&played.only_if, scope.context()).then_some(effect);
        let is_limited = match timing {
            Timing::Action { once_each_round, .. } => {
                self.table.used.extend(once_each_round.then_some(scope.key));
                once_each_round
            }
            Timing::EpicAction => {
                self.table[usable.card].epics_used |= Piece::epic_bit(scope.origin.ability);
                true
            }
            Timing::Event => false,
        };
        let scope = self.fresh_run(scope);
        self.act_for(&scope, false);
        self.record(Logged::Activated { player, card: usable.card, keyword: usable.keyword.clone() });
        match (cost, effect) {
            (Some(cost), _) => {
                self.begin(Resolution::new(Run::new(cost, Mode::Cost(player), scope), Ending::Cost(effect)))
            }
            (None, Some(effect)) => {
                self.begin(Resolution::effect(
                    effect,
                    scope,
                    if is_limited { Ending::Effect } else { Ending::FreeAction },
                ));
            }
            (None, None) => {}
        }
    }

    pub(super) fn regroup_draw(&mut self) {
        let seats = self.last_board().seats_in_order();
        self.draw_or_suffer(seats.iter().copied(), REGROUP_DRAW);
    }

    pub(super) fn ready_all(&mut self) {
        let board = self.board();
        let resources = SEATS.iter().flat_map(|seat| &board.table.players[*seat].resources);
        let is_due = |id: &CardId| board.table[*id].exhausted && board.can_ready(*id, true);
        let cards: SmallVec<[CardId; 32]> =
            board.table.in_play.iter().chain(resources).copied().filter(is_due).collect();
        self.ready(&cards);
        self.reach_moments(&[Moment::Readying]);
    }
}
