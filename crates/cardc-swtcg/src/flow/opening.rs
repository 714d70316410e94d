//! Setup: the mulligans, and putting units into battle.

use cardc_ir::swtcg::{Printed, Side};
use serde::{Deserialize, Serialize};

use super::{Going, Task};
use crate::board::Board;
use crate::state::{count_of, unsigned};
use crate::{CardId, Context, Decision, Game, Logged, Move, PerSide, Position, Price, Question, Spot};

const STARTING_BUILD_POINTS: u32 = 30;

/// How far the players are with putting units into battle.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Fielding {
    is_lights_turn: bool,
    stopped: PerSide<bool>,
    /// The Dark Side has had its first move, which is one unit whatever its cost.
    is_opened: bool,
}

impl Game {
    pub(super) fn mulligan(&mut self, side: Side) -> Going {
        let board = self.board();
        let mut cards = self.table.hand(side);
        cards.retain(|id| !board.face(*id).is_unit());
        let most = count_of(&cards);
        let picked = self.pick_cards(side, cards, (0, most), |picked| Question::Mulligan { picked })?;
        self.discard_now(picked.iter().map(|id| (*id, Vec::new())).collect());
        self.draw(side, count_of(&picked));
        Ok(())
    }

    pub(super) fn field(&mut self, mut fielding: Fielding) -> Going {
        let side = if fielding.is_lights_turn { Side::Light } else { Side::Dark };
        let left = STARTING_BUILD_POINTS.saturating_sub(self.board().fielded(side));
        let answer = self.ask(|board| Decision {
            player: side,
            context: Context::Setup,
            options: board.setup_moves(side, left),
            default: Some(0),
        })?;
        match answer.chosen {
            Move::Deploy { card, to, .. } => {
                self.record(Logged::Fielded { player: side, card, to });
                self.enter(card, to, side);
                self.draw(side, 1);
                fielding.stopped[side] = self.board().fielded(side) >= STARTING_BUILD_POINTS;
            }
            Move::Build(card) => {
                self.record(Logged::Revealed { player: side, cards: vec![card] });
                self.put_build_counters(card, left);
                self.draw(side, 1);
                fielding.stopped[side] = true;
            }
            _ => fielding.stopped[side] = true,
        }
        let (board, other) = (self.board(), side.opponent());
        let is_ahead = !fielding.is_opened || board.fielded(side) > board.fielded(other);
        fielding.is_opened = true;
        fielding.is_lights_turn ^= !fielding.stopped[other] && (fielding.stopped[side] || is_ahead);
        if !(fielding.stopped.dark && fielding.stopped.light) {
            self.next([Task::Field(fielding)]);
        }
        Ok(())
    }
}

impl Board<'_> {
    /// The total build cost of the player's units.
    fn fielded(self, side: Side) -> u32 {
        let units = self.units().filter(|id| self.side(*id) == side);
        units.map(|id| unsigned(self.now(id).total_cost())).fold(0, u32::saturating_add)
    }

    fn setup_moves(self, side: Side, left: u32) -> Vec<Move> {
        let mut moves = vec![Move::Pass];
        for card in self.table.hand(side).into_iter().filter(|id| self.face(*id).is_unit()) {
            for (to, build_points) in self.setup_spots(card, side).into_iter().filter(|(_, cost)| *cost <= left) {
                moves.push(Move::Deploy { card, to, price: Price::of_points(build_points) });
            }
            moves.extend((left > 0).then_some(Move::Build(card)));
        }
        moves
    }

    /// Each with what it adds to the player's total.
    fn setup_spots(self, card: CardId, side: Side) -> Vec<(Spot, u32)> {
        let (face, cost, name) = (self.face(card), self.cost_of(card), self.unique_name(card));
        let namesake =
            name.and_then(|_| self.units().find(|id| self.side(*id) == side && self.unique_name(*id) == name));
        match namesake {
            _ if face.cost == Some(Printed::Variable) => Vec::new(),
            None => face.unit_arenas().map(|arena| (Spot::Arena(arena), cost)).collect(),
            Some(top) if self.may_stack(card, top) => {
                let fits = face.unit_arenas().any(|arena| self.position(top) == Position::Arena(arena));
                let on_top = cost.checked_sub(self.cost_of(top)).filter(|_| fits);
                on_top.map(|more| (Spot::OnTop(top), more + 1)).into_iter().chain([(Spot::Beneath(top), 1)]).collect()
            }
            Some(_) => Vec::new(),
        }
    }
}
