//! Moves a card with all that it carries, and gives it a new identity when it changes zones.

use std::sync::Arc;

use cardc_interp::Object;
use cardc_ir::swtcg::Side;
use smallvec::SmallVec;

use crate::state::{Departure, Facets, Happenings, Listener, Portrait, Status, Stay, count_of};
use crate::{CardId, Game, Logged, Position};

/// Where each card goes.
type Plan = SmallVec<[(CardId, Position); 4]>;

/// How a card was before a move of several began.
struct Before {
    card: CardId,
    /// If it was in play.
    portrait: Option<Arc<Portrait>>,
    /// By side.
    seen_by: [bool; 2],
}

impl Game {
    pub(super) fn shift_and_tell(&mut self, card: CardId, to: Position) {
        let (from, player) = (self.table[card].position, self.board().side(card));
        self.shift(&[(card, to)], 0);
        self.record(Logged::Moved { player, card, from, to });
    }

    /// Moves the cards at once, in the event with that stamp or in none. A card goes to the top of a deck.
    pub(super) fn shift(&mut self, moves: &[(CardId, Position)], event: u32) {
        let mut plan = Plan::new();
        for &(card, to) in moves {
            plan.retain(|(planned, _)| *planned != card);
            plan.push((card, to));
            self.plan_cargo(card, to, &mut plan);
        }
        let renewed: SmallVec<[Before; 4]> = plan
            .iter()
            .filter(|(card, to)| self.is_renewed(*card, *to, &plan))
            .map(|(card, _)| self.before(*card))
            .collect();
        if renewed.iter().any(|before| before.portrait.is_some()) {
            let board = self.board();
            let leaves =
                |this| renewed.iter().any(|before| before.portrait.is_some() && board.object(before.card) == this);
            let triggers =
                board.triggers(Happenings::DAMAGES | Happenings::DISCARDED).filter(|(_, scope)| leaves(scope.this));
            let departed: Vec<Listener> =
                triggers.map(|(trigger, scope)| Listener { trigger, scope: scope.clone() }).collect();
            self.notes.departed.extend(departed);
        }
        let run = self.flow.doer.run;
        let uncovered: Vec<CardId> = plan
            .iter()
            .map(|(card, _)| *card)
            .filter(|id| matches!(self.table[*id].position, Position::Under(_)))
            .collect();
        for (card, to) in plan {
            let (rank, left) = (self.stamp(), self.table.zone(card).arena().filter(|_| to == Position::BuildZone));
            let is_loose = !(self.table[card].position.is_on_table()
                || to.is_on_table()
                || self.library.cards[self.table[card].card].is_restless);
            self.table.roster.note_move(&self.library, &self.table.pieces, card, to);
            let table = self.edit(if is_loose { Facets::PILES } else { Facets::LAYOUT });
            let owner = table[card].owner;
            if table[card].position == Position::Deck {
                table.decks[owner].retain(|id| *id != card);
            }
            if to == Position::Deck {
                table.decks[owner].insert(0, card);
            }
            (table[card].position, table[card].rank) = (to, rank);
            table[card].status.left = left.map(|arena| (arena, run));
        }
        for before in renewed {
            self.renew(before, run, event);
        }
        for card in uncovered {
            self.table[card].status.was_under = true;
        }
    }

    /// Adds what goes with the card, or comes off it.
    fn plan_cargo(&self, host: CardId, to: Position, plan: &mut Plan) {
        if self.table.is_in_play(host) && is_in_play(to) || !self.table[host].position.is_on_table() {
            return;
        }
        let stays_whole = to == Position::SetAside || is_in_play(to);
        for card in self.table.cargo(host) {
            let position = self.table[card].position;
            let goes = match position {
                _ if plan.iter().any(|(planned, _)| *planned == card) => continue,
                Position::Attached(_) => Position::BuildZone,
                _ if stays_whole => position,
                // A card that is removed in place of a discard leaves the rest of its stack to be discarded.
                Position::Beneath(_) if to == Position::OutOfGame && self.table[host].status.is_fleeting => {
                    Position::Discard
                }
                Position::Under(_) => Position::OutOfGame,
                Position::Piloting(_) if matches!(to, Position::Beneath(_)) => Position::BuildZone,
                _ => to,
            };
            plan.push((card, goes));
            self.plan_cargo(card, if goes == position { to } else { goes }, plan);
        }
    }

    fn is_renewed(&self, card: CardId, to: Position, plan: &[(CardId, Position)]) -> bool {
        let from = self.table[card].position;
        let host_is_set_aside = to.host().is_some_and(|host| plan.contains(&(host, Position::SetAside)));
        let stays_in_play = self.table.is_in_play(card) && is_in_play(to) && !host_is_set_aside;
        !(stays_in_play || from == Position::Deck && to == Position::Deck)
    }

    fn before(&self, card: CardId) -> Before {
        let is_on_table = self.table.is_in_play(self.table.top(card));
        if !is_on_table && self.table[card].position == Position::Deck && self.notes.seen.is_empty() {
            return Before { card, portrait: None, seen_by: [false; 2] };
        }
        let board = self.board();
        let seen_by = Side::BOTH.map(|side| board.sees(side, card));
        Before { card, portrait: is_on_table.then(|| board.portrait(board.object(card))), seen_by }
    }

    fn renew(&mut self, before: Before, run: u32, event: u32) {
        let Before { card, portrait, seen_by } = before;
        let (old, next) = (self.table.object(card), Object(count_of(&self.table.stays)));
        for (object, _) in self.notes.seen.iter_mut().filter(|(object, _)| *object == old) {
            *object = next;
        }
        let table = self.edit(Facets::PILES);
        table.stays.push(Stay { card, departure: None });
        table.stays[old.0 as usize].departure = Some(Departure { next, run, event, last: portrait });
        let is_out = matches!(table[card].position, Position::SetAside | Position::OutOfGame);
        table[card].object = next;
        table[card].status = Status {
            known_only_to: is_out.then(|| Side::BOTH.into_iter().filter(|side| seen_by[*side as usize]).collect()),
            ..Status::default()
        };
    }
}

/// Whether a card that is moved there, by itself, is in play.
pub(crate) fn is_in_play(position: Position) -> bool {
    matches!(position, Position::Arena(_) | Position::BuildZone | Position::Piloting(_) | Position::Attached(_))
}
