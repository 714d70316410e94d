//! A pool, lowered and indexed for play.

mod ability;
mod continuous;
mod dialect;
mod sheet;
mod supply;

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::Arc;

use cardc_interp::{AbilityId, Code, KeywordId, Memo};
use cardc_ir::swu::{Amount, Event, Face, Measure, Pool, Quantity, Selector, Swu};
use cardc_ir::walk;

pub(crate) use ability::AbilityIndex;
pub(crate) use continuous::{ContinuousIndex, Layers, Topics};
pub(crate) use sheet::{Guise, Line, Place, Sheet};
use supply::Supply;

/// A pool, indexed once and shared by all games that use it.
// The alignment keeps its fields off the cache line of its `Arc`'s count, to which games on all threads write.
#[derive(Debug)]
#[repr(align(128))]
pub struct Library {
    pool: Pool,
    memo: Memo,
    supply: Supply,
    pub(crate) code: Code<Swu>,
    pub(crate) cards: Vec<CardIndex>,
    /// By the index of the ability.
    pub(crate) abilities: Vec<AbilityIndex>,
    /// By the index of the continuous effect.
    pub(crate) continuous: Vec<ContinuousIndex>,
    /// Some card asks what stats an object had in a past event.
    pub(crate) recalls_stats: bool,
    /// Some card [varies](CardIndex::varies).
    pub(crate) has_varying_cards: bool,
}

/// What is worked out once about each card.
#[derive(Debug)]
pub(crate) struct CardIndex {
    pub printed: Vec<AbilityId>,
    /// Its printed abilities in each [`Guise`], with keywords unfolded. If it `varies`, they are empty.
    pub sheets: [Sheet; 3],
    /// The number of one of its keywords depends on the game.
    pub varies: bool,
    /// The first card of the pool of which it is a copy.
    pub original: usize,
}

impl Library {
    /// The standard tokens that the pool lacks are added after its cards, and so are [a blank](Self::blank), a
    /// [plain base](Self::plain_base) and a [plain leader](Self::plain_leader).
    pub fn new(mut pool: Pool) -> Arc<Self> {
        let supply = Supply::stock(&mut pool);
        let (code, printed) = Code::lower::<dialect::Unlimited>(&dialect::prepared(&pool));
        let mut firsts = BTreeMap::new();
        let cards: Vec<_> = (pool.cards.iter().zip(printed).enumerate())
            .map(|(index, (card, printed))| CardIndex {
                varies: printed.iter().any(|ability| sheet::varies(&code, *ability)),
                printed,
                sheets: Default::default(),
                original: *firsts.entry((&card.face.title, &card.face.subtitle, card.face.card_type)).or_insert(index),
            })
            .collect();
        let abilities = code.ability_ids().map(|id| AbilityIndex::new(&code, &code[id])).collect();
        let continuous = code.all_continuous().iter().map(|it| ContinuousIndex::new(&code, it)).collect();
        let recalls_stats = code.ability_ids().any(|id| recalls_stats(&code[id].source));
        let has_varying_cards = cards.iter().any(|card| card.varies);
        let mut library = Self {
            pool,
            memo: Memo::default(),
            supply,
            code,
            cards,
            abilities,
            continuous,
            recalls_stats,
            has_varying_cards,
        };
        for card in 0..library.cards.len() {
            if !library.cards[card].varies {
                library.cards[card].sheets = Guise::ALL.map(|guise| Sheet::printed(&library, card, guise));
            }
        }
        Arc::new(library)
    }

    pub fn pool(&self) -> &Pool {
        &self.pool
    }

    pub fn code(&self) -> &Code<Swu> {
        &self.code
    }

    /// The printed abilities of that card of the pool.
    pub fn printed(&self, card: usize) -> &[AbilityId] {
        &self.cards[card].printed
    }

    /// What players have worked out about the cards, kept for all games. Only the first type that is asked for is kept.
    pub fn memo<T: Any + Send + Sync>(&self, make: impl Fn() -> T) -> Arc<T> {
        self.memo.get(make)
    }

    /// How many cards the pool came with.
    pub fn printed_cards(&self) -> usize {
        self.supply.printed_cards
    }

    /// An event without text that costs 99, to stand for any card in a deck or among resources.
    pub fn blank(&self) -> usize {
        self.supply.blank
    }

    /// A base with 30 HP, and no aspect or text.
    pub fn plain_base(&self) -> usize {
        self.supply.base
    }

    /// A leader with no aspect or text.
    pub fn plain_leader(&self) -> usize {
        self.supply.leader
    }

    /// The token with this title.
    pub fn token(&self, title: &str) -> Option<usize> {
        self.supply.tokens.get(title).copied()
    }

    /// Those of all cards and tokens, sorted.
    pub(crate) fn titles(&self) -> &[String] {
        &self.supply.titles
    }

    #[inline]
    pub(crate) fn face(&self, card: usize) -> &Face {
        &self.pool.cards[card].face
    }

    pub(crate) fn is_keyword(&self, keyword: Option<KeywordId>, name: &str) -> bool {
        keyword.is_some_and(|keyword| &*self.code[keyword].name == name)
    }
}

fn recalls_stats(ability: &cardc_ir::swu::Ability) -> bool {
    let names_stats =
        |event: &Event| walk::any(event, |it: &Measure| matches!(it, Measure::Stat(_) | Measure::RemainingHp));
    walk::any(
        ability,
        |it: &Amount| matches!(it, Amount::Times(event) | Amount::Quantity(Quantity::Total(event)) if names_stats(event)),
    ) || walk::any(ability, |it: &Selector| matches!(it, Selector::Past(event) if names_stats(event)))
}
