//! The attacks that effects order.

use std::sync::Arc;

use cardc_interp::{Object, OpId, Scope};
use cardc_ir::swtcg::Action;
use serde::{Deserialize, Serialize};

use super::{Going, Task};
use crate::state::{side_of, source_of};
use crate::{CardId, Game, Logged, Move, Question};

/// An attack that an effect has ordered.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct FollowUp {
    action: OpId,
    attacker: Object,
    scope: Scope,
}

impl Game {
    /// The attacks come at once unless something else is under way.
    pub(super) fn order_attacks(&mut self, action: OpId, attackers: &[CardId], scope: &Scope) {
        let ordered =
            attackers.iter().map(|id| FollowUp { action, attacker: self.table.object(*id), scope: scope.clone() });
        self.flow.follow_ups.extend(ordered);
        let table = &self.table;
        if table.attack.is_none()
            && table.roll.is_none()
            && table.blast.is_none()
            && table.dooms.is_empty()
            && table.plays.is_empty()
        {
            self.next_follow_ups();
        }
    }

    pub(super) fn next_follow_ups(&mut self) {
        let follow_ups = std::mem::take(&mut self.flow.follow_ups);
        self.next(follow_ups.into_iter().map(|follow_up| Task::FollowUp(Box::new(follow_up))));
    }

    pub(super) fn follow_up(&mut self, follow_up: &FollowUp) -> Going {
        let (library, board, scope) = (Arc::clone(&self.library), self.board(), &follow_up.scope);
        let (Some(Action::Attack { defenders, optional, .. }), Some(attacker)) =
            (library.code.action(follow_up.action), self.table.current(follow_up.attacker))
        else {
            return Ok(());
        };
        let (player, open) = (board.side(attacker), board.defenders_among(attacker, defenders, scope.context()));
        if open.is_empty() {
            return Ok(());
        }
        // Whose ability it is decides whether the unit attacks, and whose unit it is decides on the defender.
        let decider = side_of(scope.you);
        let may_decline = *optional && decider == player;
        let default = may_decline.then_some(open.len());
        let attacks = open.into_iter().map(|defender| Move::Attack { attacker, defender });
        let options = attacks.chain(may_decline.then_some(Move::Decline)).collect();
        let source = source_of(scope.origin);
        self.flow.doer = super::Doer { source: Some(source), keyword: scope.keyword, ..super::Doer::default() };
        if *optional && decider != player && !self.accepts(decider, Question::May)? {
            return Ok(());
        }
        if let Move::Attack { defender, .. } = self.question(player, Question::Attack, options, default)?.chosen {
            // An attack that is ordered as the unit's turn comes is the attack of that turn.
            let is_its_turn =
                self.flow.turn_to_attack == Some((scope.marks.event, follow_up.attacker)) && scope.marks.event != 0;
            self.record(Logged::Ordered { attacker });
            self.launch(attacker, defender, is_its_turn && !self.table[attacker].status.tapped);
            self.lap(source.card);
        }
        Ok(())
    }
}
