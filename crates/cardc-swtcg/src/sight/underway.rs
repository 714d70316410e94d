//! An ability that is resolving, with the choices that were made for it.

use super::seen::Seen;
use cardc_interp::{OpId, Scope, Value};
use cardc_ir::Slot;
use cardc_ir::swtcg::{Arena, Side};

use super::Sight;
use crate::board::Label;
use crate::state::side_of;

/// A cost or an effect that is under way.
#[derive(Clone, Copy)]
pub struct Underway<'s> {
    pub(super) sight: &'s Sight<'s>,
    pub(super) scope: &'s Scope,
    /// Its node in the [library's code](Library::code).
    pub op: OpId,
    /// The effect that it pays for.
    pub pays_for: Option<OpId>,
}

impl<'s> Underway<'s> {
    /// The card that has the ability.
    pub fn bearer(&self) -> Option<Seen<'s>> {
        self.sight.card_of(self.scope.this)
    }

    pub fn controller(&self) -> Side {
        side_of(self.scope.you)
    }

    /// The number of the keyword that is being read.
    pub fn parameter(&self) -> i32 {
        self.scope.parameter
    }

    /// Those of the slot's cards that the player can see.
    pub fn cards(&self, slot: Slot) -> impl Iterator<Item = Seen<'s>> {
        let sight = self.sight;
        self.scope.objects(slot).iter().filter_map(move |object| sight.card_of(*object))
    }

    pub fn number(&self, slot: Slot) -> Option<i32> {
        if let Value::Number(number) = self.scope.get(slot)? { Some(*number) } else { None }
    }

    pub fn player(&self, slot: Slot) -> Option<Side> {
        if let Value::Player(seat) = self.scope.get(slot)? { Some(side_of(*seat)) } else { None }
    }

    pub fn arena(&self, slot: Slot) -> Option<Arena> {
        let (_, name) = Label::read(self.scope, slot)?;
        Arena::ALL.into_iter().find(|arena| arena.name() == name)
    }
}
