//! The arenas in which the cards of a stage stand.

use cardc_ir::swtcg::{Arena, ArenaRef, CardType, Side};
use cardc_swtcg::{CardId, Position};

use super::{Bound, Stage};
use crate::trial::stage::{Selectors, Stagehand};

impl Stage<'_> {
    pub fn arena(&mut self, arena: &ArenaRef) -> Arena {
        match arena {
            ArenaRef::Named(arena) => *arena,
            ArenaRef::Slot(slot) => match self.scope.slots.get(slot) {
                Some(Bound::Arena(arena)) => *arena,
                _ => self.main_arena(),
            },
            ArenaRef::Of(reference) => {
                let card = self.meant(reference);
                self.arena_of(card)
            }
            ArenaRef::Battle => self.main_arena(),
        }
    }

    pub fn main_arena(&mut self) -> Arena {
        let arena = self.arena.unwrap_or_else(|| Arena::ALL[self.random.below(3)]);
        *self.arena.insert(arena)
    }

    /// The arena that the card is in, or would come into. This settles the type of a stand-in that has none.
    pub fn arena_of(&mut self, card: CardId) -> Arena {
        let carrier = self[card].position.and_then(Position::host).unwrap_or(card);
        if let Some(Position::Arena(arena)) = self[carrier].position {
            return arena;
        }
        let open = self.open_arenas(carrier);
        let main = self.arena.filter(|arena| open.contains(arena));
        let usual = if self[carrier].types.is_empty() { self.usual_arena(carrier) } else { None };
        let liked = if self.sometimes(3) { main } else { usual.filter(|arena| open.contains(arena)).or(main) };
        let arena = liked.or_else(|| self.one_of(&open).copied()).unwrap_or_else(|| self.main_arena());
        self.arena.get_or_insert(arena);
        self.belong(carrier, arena);
        arena
    }

    /// Makes the card one that can be in the arena, wherever it is now.
    pub fn belong(&mut self, card: CardId, arena: Arena) {
        let actor = &mut self[card];
        actor.wish_type(arena.unit_type());
        if !actor.may_be_unit() && actor.arenas.is_empty() && !actor.is_printed {
            actor.arenas.push(arena);
        }
    }

    /// Puts the card in the arena, if it can be there and is not elsewhere.
    pub fn stand(&mut self, card: CardId, arena: Arena) {
        if self[card].works_in_build_zone() {
            return;
        }
        if self[card].is(CardType::Equipment) {
            let host = self.host_of(card);
            self[host].wish_type(arena.unit_type());
        } else if self.open_arenas(card).contains(&arena) {
            self.belong(card, arena);
            self[card].wish_position(Position::Arena(arena));
        }
    }

    pub fn open_arenas(&self, card: CardId) -> Vec<Arena> {
        let actor = &self[card];
        let is_open = |arena: &Arena| match actor.may_be_unit() {
            true => actor.may_be(arena.unit_type()),
            false => actor.arenas.is_empty() || actor.arenas.contains(arena),
        };
        Arena::ALL.into_iter().filter(is_open).collect()
    }

    /// Where the pool's own cards of that title or those subtypes fight.
    fn usual_arena(&mut self, card: CardId) -> Option<Arena> {
        let actor = &self[card];
        let is_alike = |face: &&cardc_ir::swtcg::Face| match &actor.title {
            Some(title) => face.title == *title,
            None => !actor.subtypes.is_empty() && actor.subtypes.iter().all(|word| face.subtypes.contains(word)),
        };
        let alike = self.pool.cards.iter().map(|card| &card.face).filter(is_alike);
        let arenas: Vec<Arena> = alike.flat_map(|face| face.unit_arenas()).collect();
        self.one_of(&arenas).copied()
    }

    /// A new stand-in in the arena.
    pub fn add_unit(&mut self, side: Side, arena: Arena) -> CardId {
        let unit = self.add();
        self[unit].wish_side(Some(side));
        self.stand(unit, arena);
        unit
    }
}
