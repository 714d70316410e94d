//! Which cards are printings of one card, and what holds for all of them.

use cardc_formats::PlayFormat;
use cardc_formats::usage::{self, Limit};
use cardc_ir::swtcg::{Card, Pool};

use crate::names::{fold, mean_the_same, split_set};

/// The indices of all printings of a card, its own among them.
pub(super) fn printings(pool: &Pool, index: usize) -> Vec<usize> {
    let card = &pool.cards[index];
    let title = fold(&card.face.title);
    let is_namesake = |other: &Card| other.face.version == card.face.version && fold(&other.face.title) == title;
    let namesakes: Vec<usize> = (0..pool.cards.len()).filter(|&other| is_namesake(&pool.cards[other])).collect();
    if card.face.version.is_some() {
        return namesakes;
    }
    // Different non-unique cards that share a name are independent (the glossary's "name"), but a tagged printing is a
    // copy of its card even where its text has drifted.
    let original = |index: usize| {
        let card = &pool.cards[index];
        let untagged = namesakes.iter().filter(|&&other| fold(split_set(&pool.cards[other].name).0) == title);
        untagged.min_by_key(|&&other| (!mean_the_same(card, &pool.cards[other]), pool.cards[other].face != card.face))
    };
    namesakes.iter().copied().filter(|&other| original(other) == original(index)).collect()
}

/// The strictest mark on any of the printings that holds everywhere, or in this format.
pub(super) fn limit(pool: &Pool, printings: &[usize], format: Option<&PlayFormat>) -> Option<Limit> {
    let marks =
        printings.iter().filter_map(|&card| pool.cards[card].fields.get("usage")).flat_map(|it| usage::marks(it));
    let is_played = |name: &&str| format.is_some_and(|format| format.is_named(name));
    marks.filter(|mark| mark.formats.is_empty() || mark.formats.iter().any(is_played)).map(|mark| mark.limit).min()
}
