//! The legal moves at each kind of decision.

mod abilities;
mod attacks;
mod building;
mod entering;
mod openings;
mod ways;
mod windows;

use std::borrow::Cow;

use cardc_ir::swtcg::{CardType, Side};

pub(crate) use abilities::Terms;
pub(crate) use openings::Openings;
pub(crate) use windows::Opening;

use crate::board::{Board, Topics};
use crate::{CardId, Move, Position};

impl Board<'_> {
    /// Adds what the player can do in a chance to play or pass, other than pass.
    #[inline]
    pub fn add_chance_moves(&self, side: Side, opening: &Opening, moves: &mut Vec<Move>) {
        let now = Openings::of(opening);
        if !self.derived.openings[side].intersects(now)
            && !self.table.roster.openings[side].intersects(now)
            && !self.derived.topics.intersects(Topics::MAY_PLAY | Topics::COMPLETE_WITH_FORCE)
        {
            return;
        }
        self.add_plays(side, opening, moves);
        let by_force = self.has_rule(Topics::COMPLETE_WITH_FORCE);
        for &id in &*self.playable(side) {
            if by_force && self.position(id) == Position::PartiallyBuilt
                || self.library.cards[self.table[id].card].openings.intersects(now)
                    && self.face(id).is(CardType::Mission)
            {
                moves.extend(self.completions(id, opening).into_iter().map(|completion| completion.chosen));
            }
        }
    }

    /// At least those of the player's cards that can be played from where they are.
    fn playable(&self, side: Side) -> Cow<'_, [CardId]> {
        if self.has_rule(Topics::MAY_PLAY) {
            self.table.ids().filter(|id| self.table[*id].owner == side).collect()
        } else {
            Cow::Borrowed(&self.table.roster.at_hand[side])
        }
    }
}
