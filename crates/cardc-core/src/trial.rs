//! Staged games in which each ability of a card can take effect.

use std::num::NonZeroUsize;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use cardc_ir::Pool;
use cardc_playtest::trial::Trial;
use serde::Serialize;

use crate::games::{Playable, with_cards};
use crate::{InputError, Project, RefusedCard};

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Trials {
    pub cards: Vec<CardTrial>,
    /// The cards that were asked for by name, and did not compile.
    pub refused: Vec<RefusedCard>,
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CardTrial {
    pub name: String,
    pub set: String,
    pub abilities: Vec<AbilityTrial>,
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct AbilityTrial {
    /// Whether its effect changed the game or what a player sees, or, if it is static, a value or a legal option.
    pub fired: bool,
    pub english: String,
    /// The table as it was staged.
    pub position: Vec<String>,
    pub log: Vec<String>,
    /// What the ability changed. Empty if it did not fire.
    pub evidence: Vec<String>,
    /// How far it got, if it did not fire.
    pub remark: Option<String>,
}

/// As much as a main thread has on Linux.
const STACK_BYTES: usize = 8 << 20;

impl Trials {
    /// Whether each card compiled, and each of its abilities fired.
    pub fn passed(&self) -> bool {
        self.refused.is_empty() && self.abilities().all(|ability| ability.fired)
    }

    pub fn abilities(&self) -> impl Iterator<Item = &AbilityTrial> {
        self.cards.iter().flat_map(|card| &card.abilities)
    }
}

impl Project {
    /// Tries each ability of the cards that [`Self::explain`] finds for these names.
    ///
    /// The caller's thread is one of the `threads`, and their number does not change the result.
    pub fn try_cards(&self, names: &[impl AsRef<str>], threads: NonZeroUsize) -> Result<Trials, InputError> {
        let selection = self.select(names)?;
        Ok(Trials { cards: self.try_each(&selection.cards, threads), refused: selection.refused })
    }

    /// `indices` are into the pool's `cards`.
    pub(crate) fn try_each(&self, indices: &[usize], threads: NonZeroUsize) -> Vec<CardTrial> {
        with_cards!(&self.cards, cards => try_all(&cards.pool, indices, threads))
    }
}

fn try_all<G: Playable>(pool: &Pool<G>, cards: &[usize], threads: NonZeroUsize) -> Vec<CardTrial> {
    let results: Vec<_> = cards.iter().map(|&card| (card, OnceLock::new())).collect();
    let next = AtomicUsize::new(0);
    let work = || {
        while let Some((card, result)) = results.get(next.fetch_add(1, Ordering::Relaxed)) {
            result.get_or_init(|| try_card(pool, *card));
        }
    };
    thread::scope(|scope| {
        for _ in 1..threads.get().min(results.len()) {
            // A thread that can't be started leaves its share to the others.
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work).ok();
        }
        work();
    });
    results.into_iter().filter_map(|(_, result)| result.into_inner()).collect()
}

pub(crate) fn try_card<G: Playable>(pool: &Pool<G>, index: usize) -> CardTrial {
    let card = &pool.cards[index];
    let trials = G::try_card(pool, index).into_iter().zip(G::english(card, pool));
    let abilities = trials.map(|(Trial { fired, position, log, evidence, remark, .. }, english)| AbilityTrial {
        fired,
        english,
        position,
        log,
        evidence,
        remark,
    });
    CardTrial { name: card.name.clone(), set: card.set.clone(), abilities: abilities.collect() }
}
