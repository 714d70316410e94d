//! A card that the player can see.

use cardc_interp::{AbilityId, CardId, Seat};
use cardc_ir::swu::{Face, Measure, Trait};

use crate::board::Board;
use crate::state::Piece;
use crate::{Position, Stats};

/// A card that the player can see.
#[derive(Clone, Copy)]
pub struct Seen<'s> {
    pub(super) board: &'s Board<'s>,
    pub(super) id: CardId,
}

impl<'s> Seen<'s> {
    #[inline]
    pub fn id(self) -> CardId {
        self.id
    }

    /// Its index in the pool's `cards`.
    #[inline]
    pub fn index(self) -> usize {
        self.piece().card
    }

    #[inline]
    pub fn face(self) -> &'s Face {
        self.board.face(self.id)
    }

    #[inline]
    pub fn position(self) -> Position {
        self.piece().position
    }

    #[inline]
    pub fn owner(self) -> Seat {
        self.piece().owner
    }

    #[inline]
    pub fn controller(self) -> Seat {
        self.piece().controller
    }

    pub fn stats(self) -> Stats {
        self.board.stats(self.id)
    }

    #[inline]
    pub fn damage(self) -> u32 {
        self.piece().damage
    }

    pub fn remaining_hp(self) -> i32 {
        self.board.remaining_hp(self.id)
    }

    #[inline]
    pub fn is_exhausted(self) -> bool {
        self.piece().exhausted
    }

    pub fn is_epic_used(self) -> bool {
        self.piece().epics_used != 0
    }

    pub fn printed_abilities(self) -> &'s [AbilityId] {
        self.board.library.printed(self.index())
    }

    /// Those that work now, each keyword followed by its definition's, in the order of [`Game::abilities`].
    pub fn abilities(self) -> impl Iterator<Item = AbilityId> {
        self.board.working(self.id).map(|line| line.held.ability)
    }

    /// The keyword's number, or 0 if it has none. `None` if the card lacks the keyword.
    pub fn keyword(self, name: &str) -> Option<i32> {
        self.board.keywords_of(self.board.now(self.id)).find(|(own, _)| *own == name).map(|(_, it)| it.unwrap_or(0))
    }

    pub fn upgrades(self) -> impl Iterator<Item = Seen<'s>> {
        self.board.table.upgrades(self.id).map(move |id| Seen { id, ..self })
    }

    pub fn measure(self, measure: &Measure) -> Option<i32> {
        Some(self.board.measure_of(self.board.now(self.id), *measure))
    }

    /// `None` for a trait that refers to other cards, to players or to slots.
    pub fn has(self, property: &Trait) -> Option<bool> {
        self.board.has_plain_trait(self.board.now(self.id), property)
    }

    #[inline]
    fn piece(self) -> &'s Piece {
        &self.board.table[self.id]
    }
}
