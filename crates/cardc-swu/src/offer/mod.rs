//! The legal moves.

mod attacks;
mod plays;
mod price;

use cardc_interp::{CardId, Evaluate, Form, Mode, Op, PlayedCode, Scope, Seat, can_pay, source_of};
use cardc_ir::swu::{Swu, Timing};

pub(crate) use plays::Terms;
pub(crate) use price::{Extra, Quote, icons};

use crate::board::{Board, Ledger};
use crate::state::Piece;
use crate::{Move, Usable};

impl Board<'_> {
    /// What the player can do on their turn. The last is the pass.
    pub fn actions(&self, player: Seat) -> Vec<Move> {
        let mut moves = Vec::with_capacity(16);
        self.offer_plays(player, &mut moves);
        self.offer_attacks(player, &mut moves);
        for card in self.derived.actors.iter().copied() {
            self.offer_abilities(card, player, &mut moves);
        }
        moves.extend((!self.table.initiative_taken).then_some(Move::TakeInitiative));
        moves.push(Move::Pass);
        moves
    }

    fn offer_abilities(&self, card: CardId, player: Seat, moves: &mut Vec<Move>) {
        let (code, piece) = (&self.library.code, &self.table[card]);
        for (index, line) in self.working(card).enumerate() {
            let Form::Played(played) = &code[line.held.ability].form else { continue };
            let is_open = matches!(played.timing, Timing::Action { any_player: true, .. });
            if piece.controller != player && !is_open {
                continue;
            }
            let mut scope = self.scope_for(piece.object, player, line);
            let deploys = self.library.abilities[line.held.ability.index()].deploys;
            if let Some(is_idle) = self.idleness(piece, played, &mut scope) {
                let (source, keyword) =
                    (source_of(scope.origin), self.library.code.keyword_name(line.held.keyword(code)));
                moves.push(Move::Use(Usable { card, source, keyword, index, deploys, is_idle }));
            }
        }
    }

    /// `None` if the ability can't be used, and otherwise whether its condition is false.
    fn idleness(&self, piece: &Piece, played: &PlayedCode<Swu>, scope: &mut Scope) -> Option<bool> {
        let (is_used, is_limited) = match played.timing {
            Timing::Event => return None,
            Timing::Action { once_each_round: is_limited, .. } => {
                (is_limited && self.table.used.contains(&scope.key), is_limited)
            }
            Timing::EpicAction => (piece.epics_used & Piece::epic_bit(scope.origin.ability) != 0, true),
        };
        if is_used
            || played.cost.is_some_and(|cost| !can_pay(self, cost, Mode::Cost(scope.you), scope, Ledger::default()))
        {
            return None;
        }
        let is_idle = !self.allows(&played.only_if, scope.context())
            || matches!(&self.library.code[played.effect], Op::If { condition, otherwise: None, .. } if !self.holds(condition, scope.context()));
        // Paying for an ability or using it up is a change of the game in itself (1.16.3).
        (is_limited || played.cost.is_some() || !is_idle && self.could_change_game(played.effect, scope))
            .then_some(is_idle)
    }
}
