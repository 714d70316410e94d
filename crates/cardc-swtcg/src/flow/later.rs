//! The card types that came after the rulebook: Subordinates, Resources and Traps.

use cardc_interp::{Evaluate, Object, OpId, Scope, Value};
use cardc_ir::swtcg::{Amount, CardType, Selector, Side};

use super::{Going, Task};
use crate::offer::Opening;
use crate::state::{Facets, Intent, Piece, Status, Stay, count_of, source_of};
use crate::{CardId, Entry, Game, Logged, Move, Position, Question};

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
