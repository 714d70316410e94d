//! The rulebook's rules for building a deck.

use std::collections::BTreeMap;

use cardc_ir::swtcg::{Affiliation, Arena, Card, Pool, Side};

use super::Deck;
use crate::names::{fold, mean_the_same, split_set};

const MIN_CARDS: usize = 60;
const MIN_UNITS: usize = 36;
const MIN_PER_ARENA: usize = 12;
const MAX_COPIES: usize = 4;

/// A deck rule that a deck breaks.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("the deck needs at least {MIN_CARDS} cards, and has {0}")]
    TooFewCards(usize),
    #[error("the deck needs at least {MIN_UNITS} unit cards, and has {0}")]
    TooFewUnits(usize),
    #[error("the deck needs at least {MIN_PER_ARENA} {} unit cards, and has {count}", arena.name())]
    TooFewForArena { arena: Arena, count: usize },
    #[error("the deck has more than twice as many {} unit cards ({}) as {} unit cards ({})", most.0.name(), most.1, fewest.0.name(), fewest.1)]
    Lopsided { most: (Arena, usize), fewest: (Arena, usize) },
    /// `names` are the printings of the one card.
    #[error("the deck may have at most {MAX_COPIES} copies of a card, and has {count} of {}", names.join(" and "))]
    TooManyCopies { names: Vec<String>, count: usize },
    /// `strays` are the cards of `side`, which has fewer.
    #[error("the deck mixes Dark Side and Light Side cards; its {} Side cards are {}", side.name(), strays.join(", "))]
    MixedSides { side: Side, strays: Vec<String> },
}

impl Fault {
    /// Kebab-case, as a diagnostic's is.
    pub fn code(&self) -> &'static str {
        match self {
            Self::TooFewCards(_) => "too-few-cards",
            Self::TooFewUnits(_) => "too-few-units",
            Self::TooFewForArena { .. } => "too-few-for-arena",
            Self::Lopsided { .. } => "lopsided-arenas",
            Self::TooManyCopies { .. } => "too-many-copies",
            Self::MixedSides { .. } => "mixed-sides",
        }
    }
}

/// Every rule that the deck breaks. A multi-arena unit counts in each of its arenas, and as one unit card.
pub fn check(pool: &Pool, deck: &Deck) -> Vec<Fault> {
    let cards = || deck.cards.iter().map(|&card| &pool.cards[card]);
    let mut faults = Vec::new();
    if deck.cards.len() < MIN_CARDS {
        faults.push(Fault::TooFewCards(deck.cards.len()));
    }
    let units = cards().filter(|card| card.face.is_unit()).count();
    if units < MIN_UNITS {
        faults.push(Fault::TooFewUnits(units));
    }
    let arenas = Arena::ALL.map(|arena| (arena, cards().filter(|card| card.face.is(arena.unit_type())).count()));
    let short = arenas.into_iter().filter(|(_, count)| *count < MIN_PER_ARENA);
    faults.extend(short.map(|(arena, count)| Fault::TooFewForArena { arena, count }));
    for most in arenas {
        let outnumbered = arenas.into_iter().filter(|fewest| most.1 > 2 * fewest.1);
        faults.extend(outnumbered.map(|fewest| Fault::Lopsided { most, fewest }));
    }
    faults.extend(excess_copies(pool, deck));
    let of_side = |side| distinct_names(cards().filter(|card| card.face.side == side));
    let (dark, light) = (of_side(Affiliation::Dark), of_side(Affiliation::Light));
    if !dark.is_empty() && !light.is_empty() {
        let (side, strays) = if deck.side == Some(Side::Light) { (Side::Dark, dark) } else { (Side::Light, light) };
        faults.push(Fault::MixedSides { side, strays });
    }
    faults
}

fn excess_copies(pool: &Pool, deck: &Deck) -> Vec<Fault> {
    let mut originals = BTreeMap::new();
    let mut copies: BTreeMap<usize, Vec<&Card>> = BTreeMap::new();
    for &card in &deck.cards {
        let original = *originals.entry(card).or_insert_with(|| original(pool, card));
        copies.entry(original).or_default().push(&pool.cards[card]);
    }
    let excess = copies.into_values().filter(|copies| copies.len() > MAX_COPIES);
    excess.map(|copies| Fault::TooManyCopies { count: copies.len(), names: distinct_names(copies) }).collect()
}

/// The one card that stands for all printings of this one.
///
/// Different non-unique cards that share a name are independent (the glossary's "name"), but a tagged printing is a copy
/// of its card even where its text has drifted.
fn original(pool: &Pool, index: usize) -> usize {
    let card = &pool.cards[index];
    let title = fold(&card.face.title);
    let is_namesake = |other: &Card| other.face.version == card.face.version && fold(&other.face.title) == title;
    let namesakes: Vec<usize> = (0..pool.cards.len()).filter(|&other| is_namesake(&pool.cards[other])).collect();
    let first = namesakes.first().copied().unwrap_or(index);
    if card.face.version.is_some() {
        return first;
    }
    let is_untagged = |other: &usize| fold(split_set(&pool.cards[*other].name).0) == title;
    let likeness = |other: &Card| (!mean_the_same(card, other), other.face != card.face);
    namesakes.into_iter().filter(is_untagged).min_by_key(|&other| likeness(&pool.cards[other])).unwrap_or(first)
}

fn distinct_names<'c>(cards: impl IntoIterator<Item = &'c Card>) -> Vec<String> {
    let mut names: Vec<String> = cards.into_iter().map(|card| card.name.clone()).collect();
    names.sort();
    names.dedup();
    names
}
