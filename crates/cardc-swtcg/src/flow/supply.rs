//! Subordinates and Resources, which come from outside the deck.

use cardc_interp::{Evaluate, Object, Value};
use cardc_ir::swtcg::{Amount, CardType, Selector, Side};

use super::Going;
use crate::state::{Facets, Piece, Status, Stay, count_of};
use crate::{CardId, Game, Move, Position, Question};

/// The supply is unlimited, but a game with this many cards takes no more from it.
const MOST_CARDS: usize = 2000;

impl Game {
    pub(super) fn how_many_to_take(&self, count: &Amount) -> usize {
        let count = self.flow.runs.last().map_or(0, |it| self.board().natural(count, it.run.scope().context()));
        MOST_CARDS.saturating_sub(self.table.pieces.len()).min(count as usize)
    }

    /// Indices into the pool's cards.
    pub(super) fn pick_from_supply(&mut self, player: Side, count: &Amount, among: &Selector) -> Going<Vec<usize>> {
        let Some(scope) = self.flow.runs.last().map(|it| it.run.scope()) else { return Ok(Vec::new()) };
        let (board, pool) = (self.board(), self.library.pool());
        let fits =
            |card: &usize| pool.cards[*card].face.is_subordinate() && board.would_pick(among, *card, player, scope);
        let cards: Vec<usize> = (0..self.library.printed_cards).filter(fits).collect();
        let names: Vec<Move> = cards.iter().map(|card| Move::Name(pool.cards[*card].name.clone())).collect();
        let count = if cards.is_empty() { 0 } else { self.how_many_to_take(count) };
        (0..count).map(|_| Ok(cards[self.question(player, Question::Name, names.clone(), None)?.index])).collect()
    }

    /// The Subordinates are set aside until the effect puts them somewhere.
    pub(super) fn take_subordinates(&mut self, owner: Side, cards: Vec<usize>) -> Value {
        let ids = (0..=u16::MAX).skip(self.table.pieces.len());
        let mut objects = Vec::new();
        for (id, card) in ids.map(CardId).zip(cards) {
            let (rank, object) = (self.stamp(), Object(count_of(&self.table.stays)));
            let piece = Piece { card, owner, position: Position::SetAside, rank, object, status: Status::default() };
            self.table.roster.enrol(&self.library, id, &piece);
            let table = self.edit(Facets::LAYOUT);
            table.pieces.push(piece);
            table.stays.push(Stay { card: id, departure: None });
            objects.push(object);
        }
        Value::Objects(objects)
    }

    /// Discarded Subordinates go back to the supply once their triggers have resolved.
    pub(super) fn return_subordinates(&mut self) {
        let spent = self.table.roster.subordinates.iter().filter(|id| self.table[**id].position == Position::Discard);
        let moves: Vec<_> = spent.map(|id| (*id, Position::OutOfGame)).collect();
        if !moves.is_empty() {
            self.shift(&moves, 0);
        }
    }

    /// A player's new Resource takes the place of the old one.
    pub(super) fn replace_resource(&mut self) -> bool {
        let board = self.board();
        let of =
            |side| board.in_play().filter(move |id| board.face(*id).is(CardType::Resource) && board.side(*id) == side);
        let oldest =
            Side::BOTH.into_iter().find_map(|side| of(side).nth(1).and(of(side).min_by_key(|id| self.table[*id].rank)));
        oldest.map(|resource| self.discard_now(vec![(resource, Vec::new())])).is_some()
    }
}
