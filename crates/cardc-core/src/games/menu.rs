//! The options of a decision, as a person is offered them in any game.

use cardc_interp::{CardId, Source};
use cardc_ir::Pool;

use super::Language;

pub(crate) struct Item {
    pub words: String,
    /// An index into the decision's options.
    pub option: usize,
}

/// An option as its game describes it.
pub(super) struct Described {
    pub words: String,
    pub cards: Vec<CardId>,
}

/// Copies of a card on the table are told apart by their `numbered` names. Copies that `are_alike`, as those in a hand
/// are, are offered once.
pub(super) fn items(
    options: &[Described],
    default: Option<usize>,
    numbered: impl Fn(CardId) -> Option<String>,
    are_alike: impl Fn(CardId, CardId) -> bool,
) -> Vec<Item> {
    let mut items: Vec<Item> = Vec::new();
    for (option, Described { words, cards }) in options.iter().enumerate() {
        let copies: Vec<_> = cards.iter().filter_map(|id| numbered(*id)).collect();
        let words = if copies.is_empty() { words.clone() } else { format!("{words} ({})", copies.join(", ")) };
        let is_twin = |earlier: &Item| {
            let others = &options[earlier.option].cards;
            let mut differing = others.iter().zip(cards).filter(|(other, own)| other != own).peekable();
            earlier.words == words
                && differing.peek().is_some()
                && differing.all(|(other, own)| are_alike(*other, *own))
        };
        if default == Some(option) || !items.iter().any(is_twin) {
            items.push(Item { words, option });
        }
    }
    items
}

/// Such as `Rim Picket #2`, if there are several `copies` on the table.
pub(super) fn numbered_name(
    name: &str,
    id: CardId,
    mut copies: impl Iterator<Item = CardId> + Clone,
) -> Option<String> {
    let count = copies.clone().count();
    let number = copies.position(|other| other == id)? + 1;
    (count > 1).then(|| format!("{name} #{number}"))
}

/// An ability in English. `card` is the index in the pool of the card that prints it.
pub(super) fn ability_text<G: Language>(pool: &Pool<G>, card: usize, source: Source) -> Option<String> {
    G::english(&pool.cards[card], pool).into_iter().nth(source.ability)
}

/// An ability that the card itself prints goes by its text, which says more than its number.
pub(super) fn by_text(verb: &str, card: CardId, source: Source, name: &str, text: Option<String>) -> Option<String> {
    text.filter(|_| source.card == card).map(|text| format!("{verb} {name}: {text}"))
}
