//! The cards of each title, and what they have in common, worked out once for them all.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use cardc_compiler::Near;
use rustc_hash::FxHashMap;

use crate::card::Card;

/// The cards with one folded title. Each is given by its index, in the order of the files.
#[derive(Default)]
pub(crate) struct Title {
    pub cards: Vec<usize>,
    pub subordinates: Vec<usize>,
    /// By version and tags.
    printings: FxHashMap<Printing, Vec<usize>>,
    pub versions: BTreeSet<Option<String>>,
    /// The first card with the spelling that most versions have.
    pub usual: Option<usize>,
    /// How many names and images have this title.
    pub backing: usize,
}

type Printing = (Option<String>, Vec<String>);

pub(crate) struct Titles {
    by_key: FxHashMap<String, Title>,
    /// The first card of each title.
    near: Near<usize>,
}

impl Titles {
    pub fn new(cards: &[Card]) -> Self {
        let mut by_key = FxHashMap::<String, Title>::default();
        let mut firsts = Vec::new();
        for card in cards {
            let title = by_key.entry(card.key.clone()).or_default();
            if title.cards.is_empty() {
                firsts.push((&card.key, card.index));
            }
            title.add(card);
        }
        for title in by_key.values_mut() {
            title.usual = usual(title.cards.iter().map(|index| &cards[*index]));
        }
        Self { by_key, near: Near::new(firsts) }
    }

    pub fn get(&self, key: &str) -> Option<&Title> {
        self.by_key.get(key)
    }

    /// The first card of each title that may be one edit from this folded one.
    pub fn around(&self, key: &str) -> impl Iterator<Item = usize> + use<'_> {
        self.near.around(key).copied()
    }
}

impl Title {
    fn add(&mut self, card: &Card) {
        self.cards.push(card.index);
        self.subordinates.extend(card.is_subordinate().then_some(card.index));
        self.printings.entry((card.version.clone(), card.tags.clone())).or_default().push(card.index);
        self.versions.insert(card.version.clone());
        self.backing += 1 + usize::from(card.image.as_ref().is_some_and(|image| image.key == card.key));
    }

    pub fn printings(&self, version: &Option<String>, tags: &[String]) -> &[usize] {
        self.printings.get(&(version.clone(), tags.to_vec())).map_or(&[], Vec::as_slice)
    }
}

fn usual<'c>(cards: impl Iterator<Item = &'c Card<'c>>) -> Option<usize> {
    let mut spellings = FxHashMap::default();
    for card in cards.filter(|card| card.version.is_some()) {
        spellings.entry(&card.title).or_insert((0_usize, Reverse(card.index))).0 += 1;
    }
    spellings.into_values().max().map(|(_, Reverse(first))| first)
}
