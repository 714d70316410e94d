//! What cards and effects are worth, read from their IR.
//!
//! Worth is counted in resources, so an ordinary unit is worth about its cost.

mod action;
mod entrance;
mod fight;
mod lasting;
mod merit;
mod piece;
mod prices;
mod scene;
mod scenery;
mod traits;

use std::sync::OnceLock;

use cardc_interp::AbilityId;
use cardc_ir::swu::{CardType, Face, Works};
use cardc_swu::Library;

use crate::bot::forecast::{self, FAVOUR, PILES, SOME};
pub(super) use crate::bot::forecast::{Bits, Bound, Frame, Set, each, sign};
pub(super) use merit::Merit;
pub(super) use scene::Scene;

pub(super) type Forecast<'a> = forecast::Forecast<Scene<'a>>;

/// A point of a unit's power, and one of its HP.
const POWER: f32 = 0.55;
const HP: f32 = 0.45;
/// A point of damage that does not defeat a unit.
const WOUND: f32 = 0.3;
/// A point of damage to a base that is in no danger.
const BASE_DAMAGE: f32 = 0.3;
/// A card in the hand, of which nothing is known.
const CARD: f32 = 1.2;
/// An upgrade that absorbs one hit.
const SHIELD: f32 = 1.0;
/// One more resource for the rest of the game.
const RESOURCE: f32 = 1.5;
const VICTORY: f32 = 100.0;

/// The worth of a library's cards and abilities in no position. Each is worked out when it is first asked for.
#[derive(Debug)]
pub struct Book {
    cards: Vec<OnceLock<Entry>>,
    abilities: Vec<OnceLock<Merit>>,
    /// For each ability, whether it is part of a keyword's definition, and so counts in that keyword's merit.
    is_inner: Vec<bool>,
}

/// One card of a [`Book`].
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::bot) struct Entry {
    /// Played in the usual way, or deployed as a unit.
    pub worth: f32,
    /// The sum for the abilities that it has then.
    pub merit: Merit,
    /// It can be played from among the resources.
    pub is_smuggled: bool,
}

impl Book {
    pub(super) fn new(library: &Library) -> Self {
        let (code, cards) = (library.code(), library.pool().cards.len());
        let mut is_inner = vec![false; code.ability_count()];
        code.ability_ids().flat_map(|id| code.unfolds_to(id)).for_each(|inner| is_inner[inner.index()] = true);
        Self { cards: vec![OnceLock::new(); cards], abilities: vec![OnceLock::new(); is_inner.len()], is_inner }
    }

    /// `card` is an index into the pool's `cards`.
    pub(super) fn card(&self, library: &Library, card: usize) -> &Entry {
        self.cards[card].get_or_init(|| appraise(library, card, |ability| *self.ability(library, ability)))
    }

    pub(super) fn ability(&self, library: &Library, ability: AbilityId) -> &Merit {
        self.abilities[ability.index()].get_or_init(|| merit::of(library, self, ability))
    }
}

fn appraise(library: &Library, card: usize, merit_of: impl Fn(AbilityId) -> Merit) -> Entry {
    let (face, code) = (&library.pool().cards[card].face, library.code());
    let works = if face.card_type == CardType::Leader { Works::Deployed } else { Works::Normally };
    let (mut merit, mut is_smuggled) = (Merit::default(), false);
    for ability in library.printed(card) {
        let mut parts = std::iter::once(ability).chain(code.unfolds_to(*ability));
        is_smuggled |= parts.any(|part| code[*part].source.works == Works::InResources);
        if code[*ability].source.works == works {
            merit.add(&merit_of(*ability), 1.0);
        }
    }
    Entry { worth: (body(face) + merit.total()).max(FAVOUR), merit, is_smuggled }
}

/// What the printed numbers are worth.
fn body(face: &Face) -> f32 {
    match face.card_type {
        CardType::Unit | CardType::Leader => stats_worth(face.power.unwrap_or(0), face.hp.unwrap_or(0)),
        CardType::Upgrade => face.upgrade.map_or(0.0, |bonus| stats_worth(bonus.power, bonus.hp)),
        CardType::Event | CardType::Base => 0.0,
    }
}

fn stats_worth(power: i32, hp: i32) -> f32 {
    POWER * power as f32 + HP * hp as f32
}

/// A card in the hand has yet to be paid for.
pub(super) fn in_hand(worth: f32) -> f32 {
    0.7 * CARD + 0.12 * worth
}
