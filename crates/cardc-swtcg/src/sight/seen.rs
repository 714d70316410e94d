//! A card that the player can see.

use cardc_interp::{AbilityId, Host, Origin, Scope};
use cardc_ir::swtcg::{Face, Measure, Side, Trait};

use crate::board::Board;
use crate::state::seat_of;
use crate::{CardId, Position, Stats, Zone};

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
        self.board.table[self.id].card
    }

    #[inline]
    pub fn face(self) -> &'s Face {
        self.board.face(self.id)
    }

    #[inline]
    pub fn position(self) -> Position {
        self.board.position(self.id)
    }

    #[inline]
    pub fn zone(self) -> Zone {
        self.board.table.zone(self.id)
    }

    #[inline]
    pub fn controller(self) -> Side {
        self.board.side(self.id)
    }

    #[inline]
    pub fn stats(self) -> Stats {
        self.board.now(self.id).stats()
    }

    #[inline]
    pub fn is_tapped(self) -> bool {
        self.board.table[self.id].status.tapped
    }

    #[inline]
    pub fn damage(self) -> u32 {
        self.board.table[self.id].status.damage
    }

    #[inline]
    pub fn build_counters(self) -> u32 {
        self.board.table[self.id].status.build_counters
    }

    pub fn printed_abilities(self) -> &'s [AbilityId] {
        self.board.library.printed(self.index())
    }

    /// Those that it has now, in the order in which a [`Usable`](crate::Usable) counts them. It may be empty for a card
    /// none of whose abilities works where it is.
    pub fn abilities(self) -> impl Iterator<Item = AbilityId> {
        self.board.held(self.id).iter().map(|held| held.ability)
    }

    pub fn attack_dice(self) -> u32 {
        self.board.attack_dice(self.id)
    }

    /// What is added to each of its attack dice.
    pub fn die_bonus(self) -> i32 {
        self.board.die_bonus(self.id)
    }

    /// The lowest total of a die that hits it.
    pub fn hit_on(self) -> i32 {
        self.board.hit_on(self.board.object(self.id))
    }

    /// Whether the rules for unique cards take the two for one.
    pub fn is_namesake(self, other: Self) -> bool {
        self.board.are_namesakes(self.id, other.id)
    }

    /// Whether this Equipment is made for such a unit.
    pub fn suits(self, unit: Self) -> bool {
        self.board.equipment_suits(self.id, unit.id)
    }

    pub fn measure(self, measure: &Measure) -> Option<i32> {
        self.board.measure(self.board.object(self.id), measure, self.scope().context())
    }

    /// `None` for a trait that refers to other cards, since they may be hidden, or to the words of an ability.
    pub fn has(self, property: &Trait) -> Option<bool> {
        match property {
            Trait::Subtype(phrase) => Some(self.board.now(self.id).has_subtype(phrase)),
            Trait::Kind(_)
            | Trait::Type(_)
            | Trait::UnitType
            | Trait::ForArena(_)
            | Trait::Side(_)
            | Trait::Named(_)
            | Trait::TitleHas(_)
            | Trait::MultiArena
            | Trait::Keyword(_)
            | Trait::Unique
            | Trait::Tapped
            | Trait::PartiallyBuilt
            | Trait::Doomed
            | Trait::SetAside
            | Trait::FreeToUntap
            | Trait::PilotOf(_) => {
                // Whether secret dice are lethal is as secret as they are.
                let is_secret = *property == Trait::Doomed && self.board.table.pending().any(|it| it.is_secret);
                (!is_secret).then(|| self.board.has(self.board.object(self.id), property, self.scope().context()))
            }
            Trait::Chosen(_)
            | Trait::In(_)
            | Trait::Attacking { .. }
            | Trait::Defending { .. }
            | Trait::OpenTo(_)
            | Trait::LastAttackedBy(_)
            | Trait::HarmableBy(_)
            | Trait::NotedBy(_)
            | Trait::Carrying(_)
            | Trait::On(_)
            | Trait::Fits(_)
            | Trait::FaceDownUnder(_)
            | Trait::StackedUnder(_)
            | Trait::Shares(..)
            | Trait::Most { .. }
            | Trait::Top { .. }
            | Trait::Bottom { .. }
            | Trait::TopUntil { .. } => None,
        }
    }

    pub(super) fn scope(self) -> Scope {
        Scope::new(self.board.object(self.id), seat_of(self.controller()), Origin { card: self.id.0, ability: 0 })
    }
}
