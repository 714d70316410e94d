//! The moves of the build step and the retreat step.

use cardc_interp::{Mode, can_pay};
use cardc_ir::swtcg::{Frame, Side};

use super::Opening;
use crate::board::{Act, Board, Ledger, Tax};
use crate::{CardId, Move, Position, Price, Spot};

impl Board<'_> {
    /// `Pass` comes first.
    pub fn build_moves(self, side: Side) -> Vec<Move> {
        let mut moves = Vec::with_capacity(16);
        moves.push(Move::Pass);
        let has_a_point = self.affords(side, Price::of_points(1));
        for &card in &*self.playable(side) {
            moves.extend(self.completions(card, &Opening::Build).into_iter().map(|completion| completion.chosen));
            moves.extend(
                (has_a_point && self.position(card).is_at_hand() && self.is_built(card)).then_some(Move::Build(card)),
            );
        }
        for card in self.in_play().filter(|id| self.side(*id) == side) {
            self.add_relocations(card, &mut moves);
            self.add_rearrangements(card, &mut moves);
        }
        self.add_plays(side, &Opening::Build, &mut moves);
        moves
    }

    fn add_relocations(self, card: CardId, moves: &mut Vec<Move>) {
        let (position, status) = (self.position(card), &self.table[card].status);
        if let Position::Attached(unit) = position {
            moves.extend(self.is_unit(unit).then_some(Move::Detach(card)));
        }
        let is_piloting = matches!(position, Position::Piloting(_));
        if !self.face(card).is_unit() || is_piloting && status.changed_seat {
            return;
        }
        if !(status.changed_arena && matches!(position, Position::Arena(_))) {
            moves.extend(self.ways_out(card).into_iter().map(|to| Move::Relocate { card, to }));
        }
        if !status.changed_seat {
            moves.extend(self.seats_for(card).into_iter().map(|unit| Move::Pilot { pilot: card, unit }));
        }
    }

    /// The arenas that a unit or Pilot can move into and, for a Pilot on a unit, the build zone.
    pub fn ways_out(self, card: CardId) -> Vec<Spot> {
        let position = self.position(card);
        let arenas = self.arenas_for(card);
        let arenas = arenas.filter(|arena| position != Position::Arena(*arena) && self.may_enter(card, *arena));
        arenas.map(Spot::Arena).chain(matches!(position, Position::Piloting(_)).then_some(Spot::BuildZone)).collect()
    }

    /// The units that a Pilot can move onto.
    pub fn seats_for(self, pilot: CardId) -> Vec<CardId> {
        if !self.may_be_pilot(pilot) || self.forbids(Act::Use(self.side(pilot), self.object(pilot), Frame::PILOT)) {
            return Vec::new();
        }
        self.units().filter(|unit| self.may_board(pilot, *unit)).collect()
    }

    fn add_rearrangements(self, top: CardId, moves: &mut Vec<Move>) {
        if self.profile(top).cards_beneath == 0 || self.forbids(Act::Restack(self.object(top))) {
            return;
        }
        let (side, is_attached) = (self.side(top), matches!(self.position(top), Position::Attached(_)));
        for card in self.table.at(Position::Beneath(top)) {
            let price = Price::of_points(self.cost_of(card).saturating_sub(self.cost_of(top)));
            if self.affords(side, price)
                && self.may_top(card, top)
                && (!is_attached || self.affords_equip_cost(card, side, price))
            {
                moves.push(Move::Rearrange { card, price });
            }
        }
    }

    /// `Pass` comes first.
    pub fn retreat_moves(self, side: Side) -> Vec<Move> {
        let is_untapped = |id: CardId| !self.table[id].status.tapped;
        let can_retreat = |id: &CardId| {
            self.side(*id) == side
                && self.may_retreat(*id)
                && is_untapped(*id)
                && self.table.at(Position::Piloting(*id)).into_iter().all(is_untapped)
                && self.affords_taxes(&self.taxes(Act::Retreat(self.object(*id)), side))
        };
        [Move::Pass].into_iter().chain(self.in_play().filter(can_retreat).map(Move::Retreat)).collect()
    }

    pub(super) fn affords_taxes(self, taxes: &[Tax]) -> bool {
        let mut ledger = Some(Ledger::default());
        for (cost, scope) in taxes {
            ledger = ledger
                .filter(|ledger| can_pay(&self, *cost, Mode::Cost(scope.you), scope, ledger.clone()))
                .map(|ledger| self.with_plain_payment(ledger, *cost, scope));
        }
        ledger.is_some()
    }

    /// Enters the cost in the ledger if it is a single action, so that the next tax is tried with what is left.
    fn with_plain_payment(self, mut ledger: Ledger, cost: cardc_interp::OpId, scope: &cardc_interp::Scope) -> Ledger {
        if let Some(action) = self.library.code.action(cost) {
            cardc_interp::Host::afford(&self, action, Mode::Cost(scope.you), &mut ledger, scope.context());
        }
        ledger
    }
}
