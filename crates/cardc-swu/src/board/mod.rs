//! The table as effects see it: with continuous effects applied, and with last known information.

mod afford;
mod derived;
mod errand;
mod events;
mod host;
mod layers;
mod look;
mod rules;
mod search;
mod stats;
mod traits;

use cardc_interp::{CardId, Object, Scope, Seat};
use cardc_ir::swu::{CardType, Face};

pub(crate) use afford::{Ledger, Subjects};
pub(crate) use derived::{Derived, Staleness};
pub(crate) use look::Look;
pub(crate) use rules::Ruling;
pub(crate) use search::is_uncheckable;
pub(crate) use traits::chosen_arena;

use crate::library::{Guise, Line, Sheet};
use crate::state::{Occurrence, Table};
use crate::{Library, Position, SEATS};

/// Stats and tests that depend on their own kind are followed this deep.
const DEEPEST: u8 = 2;

#[derive(Clone, Copy)]
pub(crate) struct Board<'g> {
    pub library: &'g Library,
    pub table: &'g Table,
    pub derived: &'g Derived,
    /// Its objects are read as they were then, and followed through its moves.
    during: Option<&'g Occurrence>,
    /// The play that is being weighed.
    pub playing: Option<Playing>,
    /// Room for more Pilots counts as having fewer.
    pub is_boarding: bool,
    /// A card that has left play is no longer a unit or an upgrade.
    pub is_strict: bool,
    depth: u8,
}

/// A card, and as what a player would play it.
#[derive(Clone, Copy)]
pub(crate) struct Playing {
    pub card: CardId,
    pub player: Seat,
    pub card_type: CardType,
}

impl<'g> Board<'g> {
    #[inline]
    pub fn new(library: &'g Library, table: &'g Table, derived: &'g Derived) -> Self {
        Self { library, table, derived, during: None, playing: None, is_boarding: false, is_strict: false, depth: 0 }
    }

    #[inline]
    pub fn face(&self, id: CardId) -> &'g Face {
        self.library.face(self.table[id].card)
    }

    #[inline]
    pub fn object(&self, id: CardId) -> Object {
        self.table[id].object
    }

    #[inline]
    pub fn is_base(&self, id: CardId) -> bool {
        self.table.players[self.table[id].owner].base == id
    }

    /// The abilities that the card has now.
    #[inline]
    pub fn sheet(&self, id: CardId) -> &'g Sheet {
        match self.derived.altered(id) {
            Some(sheet) => sheet,
            None => self.printed_sheet(self.table[id].card, self.table[id].position),
        }
    }

    #[inline]
    fn printed_sheet(&self, card: usize, position: Position) -> &'g Sheet {
        &self.library.cards[card].sheets[Guise::of(self.library.face(card).card_type, position) as usize]
    }

    /// The card's abilities that work where it is.
    pub fn working(&self, id: CardId) -> impl Iterator<Item = &'g Line> + use<'g> {
        let position = self.table[id].position;
        self.sheet(id).lines.iter().filter(move |line| line.place.includes(position))
    }

    /// The scope of an ability of the card, for its controller.
    #[inline]
    pub fn scope(&self, id: CardId, line: &Line) -> Scope {
        self.scope_for(self.object(id), self.table[id].controller, line)
    }

    #[inline]
    pub fn scope_for(&self, this: Object, you: Seat, line: &Line) -> Scope {
        let mut scope = line.held.scope.clone();
        (scope.this, scope.you, scope.key) = (this, you, scope.key.with(this.0, 0));
        if scope.grantor.is_none() {
            scope.origin.card = self.table.card_of(this).0;
        }
        scope
    }

    /// The active player first.
    pub fn seats_in_order(&self) -> &'static [Seat] {
        const TWICE: [Seat; 3] = [SEATS[0], SEATS[1], SEATS[0]];
        if self.table.active == SEATS[0] { &TWICE[..2] } else { &TWICE[1..] }
    }

    /// Whether the player may know which card it is.
    pub fn sees(&self, seat: Seat, id: CardId) -> bool {
        let piece = &self.table[id];
        let is_own = match piece.position {
            Position::Deck => false,
            Position::Hand | Position::Resource => piece.controller == seat,
            Position::Discard
            | Position::BaseZone
            | Position::Arena(_)
            | Position::Attached(_)
            | Position::Captured(_)
            | Position::SetAside => return true,
        };
        is_own
            || self.table.declared.contains(&piece.object)
            || self.table.shown.iter().any(|(_, to, object)| *to == seat && *object == piece.object)
    }
}
