//! A pool, lowered and indexed for play.

use std::any::Any;
mod ability;
mod card;
mod continuous;
mod frames;
mod reads;
mod supply;

use std::collections::BTreeMap;
use std::sync::Arc;

use cardc_interp::{Code, Memo};
use cardc_ir::swtcg::{Edition, Pool, Subordinate, Swtcg};

use ability::AbilityIndex;
use card::CardIndex;
pub(crate) use card::initials;
use continuous::ContinuousIndex;
pub(crate) use continuous::Layer;
use frames::Frames;

/// A pool, indexed once and shared by all games that use it.
// The alignment keeps its fields off the cache line of its `Arc`'s count, to which games on all threads write.
#[derive(Debug)]
#[repr(align(128))]
pub struct Library {
    pool: Pool,
    memo: Memo,
    /// How many cards the pool came with.
    pub(crate) printed_cards: usize,
    /// The index in the pool of each that a card can take.
    subordinates: BTreeMap<Subordinate, usize>,
    pub(crate) code: Code<Swtcg>,
    pub(crate) cards: Vec<CardIndex>,
    /// By the index of the ability.
    pub(crate) abilities: Vec<AbilityIndex>,
    /// By the index of the continuous effect.
    pub(crate) continuous: Vec<ContinuousIndex>,
}

impl Library {
    /// The Subordinates that the cards can take are added to the end of the pool's cards, unless it has them already.
    pub fn new(mut pool: Pool) -> Arc<Self> {
        let printed_cards = pool.cards.len();
        let subordinates = supply::stock(&mut pool);
        let (code, printed) = Code::lower::<Frames>(&pool);
        let abilities = ability::index(&pool, &code);
        let cards = card::index(&pool, printed, &abilities);
        let continuous = code.all_continuous().iter().map(|it| ContinuousIndex::new(&code, &abilities, it)).collect();
        Arc::new(Self { pool, memo: Memo::default(), printed_cards, subordinates, code, cards, abilities, continuous })
    }

    pub fn pool(&self) -> &Pool {
        &self.pool
    }

    pub fn code(&self) -> &Code<Swtcg> {
        &self.code
    }

    /// The printed abilities of that card of the pool.
    pub fn printed(&self, card: usize) -> &[cardc_interp::AbilityId] {
        &self.cards[card].abilities
    }

    /// What players have worked out about the cards, kept for all games. Only the first type that is asked for is kept.
    pub fn memo<T: Any + Send + Sync>(&self, make: impl Fn() -> T) -> Arc<T> {
        self.memo.get(make)
    }

    pub(crate) fn subordinate(&self, wanted: &Subordinate) -> Option<usize> {
        self.subordinates.get(wanted).copied()
    }

    pub(crate) fn unique_name<'a>(&'a self, title: &'a String) -> &'a str {
        unique_name(&self.pool, title)
    }

    pub(crate) fn edition(&self) -> Edition {
        self.pool.setting.rules
    }

    /// Differs between pools whose saved games do not fit one another.
    pub(crate) fn fingerprint(&self) -> u64 {
        self.code.fingerprint(&self.pool)
    }
}

fn unique_name<'a>(pool: &'a Pool, title: &'a String) -> &'a String {
    let group = pool.setting.equivalent_names.iter().find(|group| group.contains(title));
    group.and_then(|group| group.first()).unwrap_or(title)
}
