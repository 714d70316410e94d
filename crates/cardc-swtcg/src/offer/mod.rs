//! The legal moves at each kind of decision.

mod abilities;
mod attacks;
mod building;
mod entering;
mod ways;
mod windows;

use cardc_ir::swtcg::Side;

pub(crate) use abilities::Terms;
pub(crate) use windows::Opening;

use crate::board::Board;
use crate::{Move, Position};

impl Board<'_> {
    /// What the player can do in a chance to play or pass. `Pass` comes first.
    pub fn chance_moves(self, side: Side, opening: &Opening) -> Vec<Move> {
        let mut moves = vec![Move::Pass];
        self.add_plays(side, opening, &mut moves);
        for id in self.table.ids() {
            let is_mission = || self.face(id).is(cardc_ir::swtcg::CardType::Mission);
            if self.table[id].owner == side && (self.position(id) == Position::PartiallyBuilt || is_mission()) {
                moves.extend(self.completions(id, opening).into_iter().map(|completion| completion.chosen));
            }
        }
        moves
    }
}
