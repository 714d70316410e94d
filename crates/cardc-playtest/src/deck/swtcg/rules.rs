//! The rules for building a deck: the rulebook's, and today's additions to them.

use std::collections::BTreeMap;

use cardc_formats::PlayFormat;
use cardc_formats::usage::Limit;
use cardc_ir::swtcg::{Affiliation, Arena, Card, CardType, Edition, Pool};

use super::printings::{limit, printings};
use super::{Deck, SIDES, is_deck_card, side_name};
use crate::deck::distinct_names;

const MIN_CARDS: usize = 60;
const MIN_UNITS: usize = 36;
const MIN_PER_ARENA: usize = 12;
const MAX_COPIES: usize = 4;

/// A deck rule that a deck breaks.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("the deck needs at least {least} cards, and has {count}")]
    TooFewCards { least: usize, count: usize },
    #[error("the deck needs at least {MIN_UNITS} unit cards, and has {0}")]
    TooFewUnits(usize),
    #[error("the deck needs at least {MIN_PER_ARENA} {} unit cards, and has {count}", arena.name())]
    TooFewForArena { arena: Arena, count: usize },
    #[error("the deck has more than twice as many {} unit cards ({}) as {} unit cards ({})", most.0.name(), most.1, fewest.0.name(), fewest.1)]
    Lopsided { most: (Arena, usize), fewest: (Arena, usize) },
    /// `names` are the printings of the one card.
    #[error("the deck may have at most {MAX_COPIES} copies of a card, and has {count} of {}", names.join(" and "))]
    TooManyCopies { names: Vec<String>, count: usize },
    #[error("the deck may have only one copy of a restricted card, and has {count} of {}", names.join(" and "))]
    Restricted { names: Vec<String>, count: usize },
    #[error("the deck may have no banned card, and has {}", .0.join(" and "))]
    Banned(Vec<String>),
    #[error("no set of the format {format} has a printing of {}", names.join(" and "))]
    NotInFormat { names: Vec<String>, format: String },
    /// `strays` are the cards of `side`, which has no more cards than `own`.
    #[error("the deck mixes {} and {1} cards; its {1} cards are {2}", side_name(*own), side_name(*side), strays.join(", "))]
    MixedSides { own: Affiliation, side: Affiliation, strays: Vec<String> },
    #[error("Subordinates belong under Supply, and Events under Outside the game; the main deck has {}", .0.join(", "))]
    NotDeckCards(Vec<String>),
    #[error("only one {} may start outside the deck, and the list has {count}", card_type.name())]
    TooManyOutside { card_type: CardType, count: usize },
}

impl Fault {
    /// Kebab-case, as a diagnostic's is.
    pub fn code(&self) -> &'static str {
        match self {
            Self::TooFewCards { .. } => "too-few-cards",
            Self::TooFewUnits(_) => "too-few-units",
            Self::TooFewForArena { .. } => "too-few-for-arena",
            Self::Lopsided { .. } => "lopsided-arenas",
            Self::TooManyCopies { .. } => "too-many-copies",
            Self::MixedSides { .. } => "mixed-sides",
            Self::Restricted { .. } => "restricted-card",
            Self::Banned(_) => "banned-card",
            Self::NotInFormat { .. } => "not-in-format",
            Self::NotDeckCards(_) => "not-a-deck-card",
            Self::TooManyOutside { .. } => "too-many-outside",
        }
    }

    /// Whether cards that are missing from the count might mend it.
    pub fn needs_full_count(&self) -> bool {
        matches!(
            self,
            Self::TooFewCards { .. } | Self::TooFewUnits(_) | Self::TooFewForArena { .. } | Self::Lopsided { .. }
        )
    }
}

/// Every rule that the deck breaks. A multi-arena unit counts in each of its arenas, and as one unit card.
///
/// The rulebook knows no banned cards, so under its edition they count only in a play format.
pub fn check(pool: &Pool, deck: &Deck, format: Option<&PlayFormat>) -> Vec<Fault> {
    let (cards, strays): (Vec<&Card>, _) =
        deck.cards.iter().map(|&card| &pool.cards[card]).partition(|card| is_deck_card(&card.face));
    let outside = |card_type| deck.outside.iter().filter(|&&card| pool.cards[card].face.is(card_type)).count();
    let mut faults = Vec::new();
    let least = MIN_CARDS - usize::from(pool.setting.rules == Edition::Current && outside(CardType::Resource) > 0);
    if cards.len() < least {
        faults.push(Fault::TooFewCards { least, count: cards.len() });
    }
    faults.extend(unit_faults(&cards));
    faults.extend(copy_faults(pool, deck, format));
    faults.extend(side_faults(pool, deck));
    if !strays.is_empty() {
        faults.push(Fault::NotDeckCards(distinct_names(strays)));
    }
    let counts = [CardType::Resource, CardType::Event].map(|card_type| (card_type, outside(card_type)));
    let excess = counts.into_iter().filter(|(_, count)| *count > 1);
    faults.extend(excess.map(|(card_type, count)| Fault::TooManyOutside { card_type, count }));
    faults
}

fn unit_faults(cards: &[&Card]) -> Vec<Fault> {
    let mut faults = Vec::new();
    let units = cards.iter().filter(|card| card.face.is_unit()).count();
    if units < MIN_UNITS {
        faults.push(Fault::TooFewUnits(units));
    }
    let arenas = Arena::ALL.map(|arena| (arena, cards.iter().filter(|card| card.face.is(arena.unit_type())).count()));
    let short = arenas.into_iter().filter(|(_, count)| *count < MIN_PER_ARENA);
    faults.extend(short.map(|(arena, count)| Fault::TooFewForArena { arena, count }));
    for most in arenas {
        let outnumbered = arenas.into_iter().filter(|fewest| most.1 > 2 * fewest.1);
        faults.extend(outnumbered.map(|fewest| Fault::Lopsided { most, fewest }));
    }
    faults
}

fn copy_faults(pool: &Pool, deck: &Deck, format: Option<&PlayFormat>) -> Vec<Fault> {
    let mut known = BTreeMap::new();
    let mut copies: BTreeMap<Vec<usize>, Vec<&Card>> = BTreeMap::new();
    for card in deck.all() {
        let printings = known.entry(card).or_insert_with(|| printings(pool, card));
        copies.entry(printings.clone()).or_default().push(&pool.cards[card]);
    }
    let heeds_marks = pool.setting.rules == Edition::Current || format.is_some();
    let mut faults = Vec::new();
    for (printings, copies) in copies {
        let (count, names) = (copies.len(), distinct_names(copies));
        let is_in = |format: &PlayFormat| printings.iter().any(|&card| format.has_set(&pool.cards[card].set));
        if let Some(format) = format.filter(|format| !is_in(format)) {
            faults.push(Fault::NotInFormat { names: names.clone(), format: format.label.clone() });
        }
        match limit(pool, &printings, format).filter(|_| heeds_marks) {
            Some(Limit::Banned) => faults.push(Fault::Banned(names)),
            Some(Limit::Restricted) if count > 1 => faults.push(Fault::Restricted { names, count }),
            None if count > MAX_COPIES => faults.push(Fault::TooManyCopies { names, count }),
            Some(Limit::Restricted) | None => {}
        }
    }
    faults
}

fn side_faults(pool: &Pool, deck: &Deck) -> Vec<Fault> {
    let others = SIDES.into_iter().filter(|side| *side != deck.side);
    let of_side = |side| distinct_names(deck.all().map(|card| &pool.cards[card]).filter(|card| card.face.side == side));
    let mixed = others.map(|side| (side, of_side(side))).filter(|(_, strays)| !strays.is_empty());
    mixed.map(|(side, strays)| Fault::MixedSides { own: deck.side, side, strays }).collect()
}
