//! The steps of a turn, and the ends of durations.

use cardc_interp::{Evaluate, ModifierCode, OpId, Scope};
use cardc_ir::swtcg::{Arena, Deed, Duration, Resource, Rule, Side};

use super::opening::Fielding;
use super::{Going, Task};
use crate::board::Topics;
use crate::board::{Act, Board};
use crate::state::{Facets, Happened, Occurrence, Roll, Span, When, source_of};
use crate::{CardId, Chance, Checkpoint, Entry, Game, Logged, Outcome, PerSide, Purpose, Question, Step};

const FORCE_EACH_TURN: u32 = 4;
const ARENAS_TO_WIN: usize = 2;

impl Game {
    pub(super) fn start_step(&mut self, step: Step) {
        self.flow.laps.forget();
        // No ability works in setup.
        let table = self.edit(if self.table.step == Step::Setup { Facets::LAYOUT } else { Facets::TIME });
        table.step = step;
        if step == Step::Ready {
            table.turn += 1;
            self.record(Logged::TurnStarts(self.table.turn));
        }
        self.record(Logged::StepStarts(step));
        let (start, end) = (|span| Task::Moment(When::Start(span)), |span| Task::Moment(When::End(span)));
        let started = Task::Checkpoint(Checkpoint::StepStarted(step));
        let untap = |side| {
            let span = Span::Untap(side);
            [Task::SetUntapping(Some(side)), start(span), Task::Untap(side), end(span), Task::SetUntapping(None)]
        };
        self.next([Task::EndStep]);
        match step {
            Step::Setup => {
                self.next([
                    started,
                    Task::Mulligan(Side::Dark),
                    Task::Mulligan(Side::Light),
                    Task::Field(Fielding::default()),
                ]);
            }
            Step::Ready => {
                self.next([
                    Task::GainForce,
                    Task::Settle,
                    Task::RollForBuildPoints,
                    Task::TakeBuildPoints,
                    Task::Settle,
                ]);
                self.next(Side::BOTH.into_iter().flat_map(untap));
                self.next([start(Span::Turn), started]);
            }
            Step::Build(side) => {
                self.flow.draw_due = Some(side);
                self.next([start(Span::Build(side)), started, Task::Build(side), end(Span::Build(side))]);
            }
            Step::Retreat(side) => {
                self.next([start(Span::Retreat(side)), started, Task::Retreat(side), end(Span::Retreat(side))])
            }
            Step::BattleStart => self.next([start(Span::BattlePhase), started]),
            Step::Battle(arena) => {
                self.edit(Facets::DETAILS).fought.push(arena);
                let (span, general) = (Span::Battle(arena), Task::chance(Chance::General));
                self.next([start(span), started, general, Task::TurnToAttack(arena, None), end(span)]);
            }
            Step::TurnEnd => self.next([started, end(Span::BattlePhase), end(Span::Turn)]),
        }
    }

    pub(super) fn end_step(&mut self) {
        let step = self.table.step;
        self.drop_waiting_triggers();
        if let Step::Build(side) = step {
            self.edit(Facets::RESOURCES).build_points[side] = 0;
        }
        let following = match step {
            Step::Setup => Task::StartStep(Step::Ready),
            Step::Ready => Task::StartStep(Step::Build(Side::Dark)),
            Step::Build(Side::Dark) => Task::StartStep(Step::Build(Side::Light)),
            Step::Build(Side::Light) => Task::StartStep(Step::Retreat(Side::Dark)),
            Step::Retreat(Side::Dark) => Task::StartStep(Step::Retreat(Side::Light)),
            Step::Retreat(Side::Light) => Task::StartStep(Step::BattleStart),
            Step::BattleStart | Step::Battle(_) => {
                Task::StartStep(self.board().next_battle().map_or(Step::TurnEnd, Step::Battle))
            }
            Step::TurnEnd => Task::EndTurn,
        };
        self.next([Task::Checkpoint(Checkpoint::StepEnded(step)), following]);
    }

    pub(super) fn end_turn(&mut self) {
        let board = self.board();
        let wins = |side: &Side| {
            Arena::ALL.into_iter().filter(|arena| board.holder(*arena) == Some(*side)).count() >= ARENAS_TO_WIN
                && !board.forbids(Act::LoseGame(side.opponent()))
        };
        if let Some(winner) = Side::BOTH.into_iter().find(wins) {
            self.finish(Outcome::Won(winner));
        }
        if self.flow.outcome.is_none() {
            self.end_effects(|board, _, op, duration, scope| {
                let Duration::Until(moment) = duration else { return false };
                decides_winner(board, op) && board.is_moment(moment, When::End(Span::Turn), scope.context())
            });
        }
        self.flow.checkpoint = self.flow.pausing.then_some(Checkpoint::TurnEnded);
        self.notes.uses.retain(|(_, occasion)| *occasion == crate::state::Occasion::Game);
        self.notes.departed.clear();
        let table = self.edit(Facets::RESOURCES | Facets::HISTORY | Facets::DETAILS);
        table.build_points = PerSide::default();
        table.fought.clear();
        table.last_turn = std::mem::take(&mut table.history);
        for piece in &mut table.pieces {
            (piece.status.changed_arena, piece.status.changed_seat) = (false, false);
        }
        self.next([Task::StartStep(Step::Ready)]);
    }

    pub(super) fn moment(&mut self, when: When) {
        let stamp = self.stamp();
        self.announce(Occurrence { actor: when.player(), ..Happened::At(when).stamped(stamp) });
        let chance = if matches!(when, When::Start(_)) { Chance::Start } else { Chance::End };
        let chance = Task::Chance { chance, when: Some(when), player: Side::Dark, passes: 0 };
        self.next([Task::Settle, chance, Task::Expire(when, stamp), Task::Settle]);
    }

    pub(super) fn expire(&mut self, when: When, stamp: u32) {
        // What the end of a period makes to last until that of a period inside it ends with it.
        let inner = match when {
            When::End(Span::Turn) => Some(When::End(Span::BattlePhase)),
            When::End(Span::Attack) => Some(When::End(Span::BeforeAttackDice)),
            When::Start(_) | When::End(_) => None,
        };
        self.end_effects(|board, made, op, duration, scope| match duration {
            // What "this turn" says of winning holds for the check that follows the turn's end.
            _ if when == When::End(Span::Turn) && decides_winner(board, op) => false,
            Duration::Until(moment) if made < stamp || matches!(when, When::End(_)) => {
                [when].into_iter().chain(inner).any(|when| board.is_moment(moment, when, scope.context()))
            }
            Duration::Until(_) | Duration::While(_) | Duration::Forever => false,
        });
    }

    pub(super) fn end_conditional_effects(&mut self) {
        let lasting = self.table.lasting.iter().map(|(_, it)| it.op);
        let mut ops = lasting.chain(self.notes.delayed.iter().map(|(_, it)| it.op));
        self.flow.has_conditional = ops.any(|op| matches!(self.library.code.duration(op), Some(Duration::While(_))));
        if self.flow.has_conditional {
            self.end_effects(|board, _, _, duration, scope| {
                matches!(duration, Duration::While(condition) if !board.holds(condition, scope.context()))
            });
        }
    }

    /// `ends` is given the stamp of each effect's making. One whose objects have all left play ends too.
    fn end_effects(&mut self, ends: impl Fn(Board, u32, OpId, &Duration, &Scope) -> bool) {
        if self.table.lasting.is_empty() && self.notes.delayed.is_empty() {
            return;
        }
        let board = self.board();
        let is_over = |made: u32, op: OpId, scope: &Scope| {
            self.library.code.duration(op).is_some_and(|duration| ends(board, made, op, duration, scope))
        };
        let delayed = self.notes.delayed.iter().filter(|(made, it)| is_over(*made, it.op, &it.scope));
        let mut over: Vec<u32> = delayed.map(|(made, _)| *made).collect();
        let (mut told, mut change) = (Vec::new(), Facets::empty());
        for (made, lasting) in &self.table.lasting {
            let is_gone = |(object, _): &(_, _)| self.table.current(*object).is_none();
            let is_void = !lasting.targets.is_empty() && lasting.targets.iter().all(is_gone);
            if is_void || is_over(*made, lasting.op, &lasting.scope) {
                over.push(*made);
                told.extend((!is_void).then(|| source_of(lasting.scope.origin)));
                change |= self.library.continuous[lasting.continuous.index()].lasting_facet();
            }
        }
        self.notes.delayed.retain(|(made, _)| !over.contains(made));
        if !change.is_empty() {
            self.edit(change).lasting.retain(|(made, _)| !over.contains(made));
        }
        told.dedup();
        for source in told {
            self.log.push(Entry { cause: Some(source), cost: false, event: Logged::Expired });
        }
    }

    pub(super) fn untap_step(&mut self, side: Side) -> Going {
        let board = self.board();
        let untaps = |id: &CardId| {
            board.side(*id) == side && board.table[*id].status.tapped && !board.forbids(Act::Untap(board.object(*id)))
        };
        let is_optional = |id| {
            board.any_rule(
                Topics::MAY_STAY_TAPPED,
                |it| matches!(it.rule, Rule::MayStayTapped { units } if it.picks(units, id)),
            )
        };
        let tapped: Vec<(CardId, bool)> = board.in_play().filter(untaps).map(|id| (id, is_optional(id))).collect();
        let mut cards = Vec::new();
        for (id, is_optional) in tapped {
            if !(is_optional && self.accepts(side, Question::StayTapped(id))?) {
                cards.push(id);
            }
        }
        self.untap(&cards);
        Ok(())
    }

    pub(super) fn gain_force(&mut self) {
        for side in Side::BOTH {
            self.gain(side, Resource::Force, FORCE_EACH_TURN);
        }
    }

    pub(super) fn roll_for_build_points(&mut self) -> Going {
        let dice = self.roll_dice(Side::Light, Purpose::Build, 1)?;
        let stamp = self.stamp();
        self.table.roll = Some(Roll { stamp, player: Side::Light, purpose: Purpose::Build, dice });
        self.next([Task::Reroll]);
        Ok(())
    }

    pub(super) fn take_build_points(&mut self) {
        let table = self.edit(Facets::DETAILS);
        let roll: u32 = table.roll.take().iter().flat_map(|roll| &roll.dice).map(|face| u32::from(*face)).sum();
        table.build_roll = roll;
        for side in Side::BOTH {
            let board = self.board();
            let is_everywhere =
                Arena::ALL.into_iter().all(|arena| board.units_in(arena).any(|id| board.side(id) == side));
            self.gain(side, Resource::BuildPoints, roll + u32::from(is_everywhere));
        }
        let stamp = self.stamp();
        self.announce(Happened::BuildRoll.stamped(stamp).by(Side::Light).of(roll));
    }
}

/// Whether the lasting effect that `op` made changes who wins at the end of a turn.
fn decides_winner(board: Board, op: OpId) -> bool {
    board.table.lasting.iter().any(|(_, lasting)| {
        lasting.op == op
            && matches!(
                &board.library.code[lasting.continuous].modifier,
                ModifierCode::Rule {
                    rule: Rule::Forbid(Deed::LoseGame { .. } | Deed::HoldArena { .. }) | Rule::Control { .. },
                    ..
                }
            )
    })
}
