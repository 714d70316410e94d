//! Traps, which are completed when their trigger happens.

use cardc_interp::{OpId, Scope};

use super::{Going, Task};
use crate::offer::Opening;
use crate::state::{Intent, source_of};
use crate::{Entry, Game, Logged, Move, Question};

impl Game {
    /// If the trigger is a face-down Trap's: the move with which its player completes the Trap, or `Decline`.
    pub(super) fn ask_to_spring(&mut self, scope: &Scope) -> Going<Option<Move>> {
        let (board, card) = (self.board(), self.table.card_of(scope.this));
        let is_trap_text =
            board.face(card).is_trap() && scope.marks.run == 0 && scope.keyword.is_none() && scope.grantor.is_none();
        if !is_trap_text || !board.is_sprung_by(source_of(scope.origin)) {
            return Ok(None);
        }
        let is_set = self.table.current(scope.this).is_some();
        let ways = if is_set { board.completions(card, &Opening::Sprung) } else { Vec::new() };
        if ways.is_empty() {
            return Ok(Some(Move::Decline));
        }
        let (declines, options) = (ways.len(), ways.into_iter().map(|way| way.chosen).chain([Move::Decline]).collect());
        self.flow.doer.source = Some(source_of(scope.origin));
        let answer = self.question(self.table[card].owner, Question::Trap, options, Some(declines))?;
        self.by_the_rules();
        Ok(Some(answer.chosen))
    }

    /// Completes the Trap, whose effect is that of its trigger.
    pub(super) fn spring(&mut self, chosen: &Move, effect: OpId, mut scope: Scope) {
        let Move::Complete { card, price, .. } = *chosen else { return };
        let (player, origin) = (self.table[card].owner, scope.origin);
        let event = Logged::Played { player, card, enhanced: false, chance: None };
        self.log.push(Entry { cause: Some(source_of(origin)), cost: false, event });
        let other_cost = self.turn_up(card, price);
        scope.this = self.table.object(card);
        self.next([Task::PutAway(scope.this)]);
        let intent = Intent::Card { scope: self.fresh_run(scope), effects: vec![(effect, origin)], option: None };
        self.undertake(player, card, intent, true);
        self.add_costs(other_cost.into_iter().collect());
    }
}
