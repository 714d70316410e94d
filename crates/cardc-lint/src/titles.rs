//! The cards of each title, and what they have in common, worked out once for them all.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::collections::BTreeSet;

use cardc_compiler::Near;
use rustc_hash::FxHashMap;

use crate::card::Card;

/// What the cards with one folded title have in common. Each is given by its index, in the order of the files.
#[derive(Default)]
pub(crate) struct Title {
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
    /// An editor asks about a few cards of many, so a title is worked out when it is first needed.
    by_key: FxHashMap<String, (Vec<usize>, OnceCell<Box<Title>>)>,
    /// The first card of each title.
    near: Near<usize>,
}

impl Titles {
    pub fn new(cards: &[Card]) -> Self {
        let mut by_key = FxHashMap::<String, (Vec<usize>, _)>::default();
        let mut firsts = Vec::new();
        for card in cards {
            let (titled, _) = by_key.entry(card.key.clone()).or_default();
            if titled.is_empty() {
                firsts.push((&card.key, card.index));
            }
            titled.push(card.index);
        }
        Self { by_key, near: Near::new(firsts) }
    }

    /// The cards with that folded title, in the order of the files.
    pub fn cards(&self, key: &str) -> &[usize] {
        self.by_key.get(key).map_or(&[], |(titled, _)| titled)
    }

    /// `cards` are those from which the titles were made.
    pub fn get(&self, key: &str, cards: &[Card]) -> Option<&Title> {
        let (titled, title) = self.by_key.get(key)?;
        Some(title.get_or_init(|| Box::new(Title::of(titled.iter().map(|index| &cards[*index])))))
    }

    /// The first card of each title that may be one edit from this folded one.
    pub fn around(&self, key: &str) -> impl Iterator<Item = usize> + use<'_> {
        self.near.around(key).copied()
    }
}

impl Title {
    fn of<'c, 'a: 'c>(cards: impl Iterator<Item = &'c Card<'a>> + Clone) -> Self {
        let mut title = Self { usual: usual(cards.clone()), ..Self::default() };
        for card in cards {
            title.subordinates.extend(card.is_subordinate().then_some(card.index));
            title.printings.entry((card.version.clone(), card.tags.clone())).or_default().push(card.index);
            title.versions.insert(card.version.clone());
            title.backing += 1 + usize::from(card.image().is_some_and(|image| image.key == card.key));
        }
        title
    }

    pub fn printings(&self, version: &Option<String>, tags: &[String]) -> &[usize] {
        self.printings.get(&(version.clone(), tags.to_vec())).map_or(&[], Vec::as_slice)
    }
}

fn usual<'c, 'a: 'c>(cards: impl Iterator<Item = &'c Card<'a>>) -> Option<usize> {
    let mut spellings = FxHashMap::default();
    for card in cards.filter(|card| card.version.is_some()) {
        spellings.entry(&card.title).or_insert((0_usize, Reverse(card.index))).0 += 1;
    }
    spellings.into_values().max().map(|(_, Reverse(first))| first)
}
