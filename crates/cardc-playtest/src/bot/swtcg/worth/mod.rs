//! What cards and effects are worth, read from their IR.
//!
//! Worth is counted in build points, so an ordinary unit is worth about its cost.

mod action;
mod lasting;
mod merit;
mod rule;
mod scene;
mod scenery;
mod select;
mod unit;

use std::sync::OnceLock;

use cardc_interp::AbilityId;
use cardc_ir::swtcg::{Printed, Works};
use cardc_swtcg::Library;

use crate::bot::forecast::{self, FAVOUR, PILES, SOME};
pub(super) use crate::bot::forecast::{Bits, Bound, Frame, Set, each, sign};
pub(super) use merit::Merit;
pub(super) use scene::Scene;
pub(super) use unit::{Piece, chance_to_hit};

pub(super) type Forecast<'a> = forecast::Forecast<Scene<'a>>;

/// A point of damage, on average.
const DAMAGE: f32 = 0.7;
/// One attack die.
const DIE: f32 = DAMAGE / 2.0;
/// A card in the hand, of which nothing is known.
const CARD: f32 = 0.9;
/// Stands in for a `*` or an `X` on a card's face.
const VARIABLE: i32 = 4;

/// The worth of a library's cards and abilities in no position. Each is worked out when it is first asked for.
#[derive(Debug)]
pub struct Book {
    cards: Vec<OnceLock<Entry>>,
    abilities: Vec<OnceLock<Merit>>,
}

/// One card of a [`Book`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub is_unit: bool,
    pub cost: u32,
    /// With its printed stats, if it is a unit.
    pub worth: f32,
    /// The sum for its abilities, but for those that work only in the build zone.
    pub merit: Merit,
    /// What those are worth.
    pub in_reserve: f32,
}

impl Book {
    pub fn new(library: &Library) -> Self {
        let (cards, abilities) = (library.pool().cards.len(), library.code().ability_count());
        Self { cards: vec![OnceLock::new(); cards], abilities: vec![OnceLock::new(); abilities] }
    }

    /// `card` is an index into the pool's `cards`.
    pub(super) fn card(&self, library: &Library, card: usize) -> &Entry {
        self.cards[card].get_or_init(|| self.appraise(library, card))
    }

    pub(super) fn ability(&self, library: &Library, ability: AbilityId) -> &Merit {
        self.abilities[ability.index()].get_or_init(|| merit::of(library, self, ability))
    }

    fn appraise(&self, library: &Library, card: usize) -> Entry {
        let face = &library.pool().cards[card].face;
        let (mut merit, mut in_reserve) = (Merit::default(), 0.0);
        for &ability in library.printed(card) {
            let found = self.ability(library, ability);
            if library.code()[ability].source.works == Works::InReserve {
                in_reserve += found.total();
            } else {
                merit.add(found, 1.0);
            }
        }
        let (is_unit, cost) = (face.is_unit(), number(face.cost));
        let worth = if is_unit { unit::printed_worth(face, merit.total()) } else { merit.total().max(FAVOUR) };
        Entry { is_unit, cost: cost.unsigned_abs(), worth, merit, in_reserve }
    }
}

fn number(printed: Option<Printed>) -> i32 {
    match printed {
        Some(Printed::Number(number)) => number.max(0),
        Some(Printed::Variable) => VARIABLE,
        None => 0,
    }
}
