//! Decks: from a list of names to cards, the deck rules, and who sits where.

mod rules;
#[cfg(test)]
mod tests;

use cardc_formats::{DeckEntry, DeckList, Section};
use cardc_ir::swtcg::{Affiliation, Pool, Side};
use cardc_source::Diagnostic;

use crate::names::{self, NameError};
pub use rules::{Fault, check};

/// The cards that a player shuffles. It need not be legal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deck {
    /// An index into the pool's `cards` for each copy, in the order of the list.
    pub cards: Vec<usize>,
    /// The side that has more of its cards. A Neutral deck has none.
    pub side: Option<Side>,
}

/// Two decks that cannot play each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("both decks are {} Side decks; one of them must be a {} Side or a Neutral deck", .0.name(), .0.opponent().name())]
pub struct SameSide(pub Side);

impl Deck {
    /// `cards` are indices into the pool's `cards`.
    pub fn new(pool: &Pool, cards: Vec<usize>) -> Self {
        let count = |side| cards.iter().filter(|&&card| pool.cards[card].face.side == side).count();
        let (dark, light) = (count(Affiliation::Dark), count(Affiliation::Light));
        let side = (dark != light).then_some(if dark > light { Side::Dark } else { Side::Light });
        Self { cards, side }
    }
}

/// Looks up the main deck, or gives an error at each line that names no playable card. The other sections take no part
/// in a game. `refused` holds the names of the cards that did not compile.
pub fn resolve(pool: &Pool, list: &DeckList, refused: &[&str]) -> Result<Deck, Vec<Diagnostic>> {
    let (mut cards, mut errors) = (Vec::new(), Vec::new());
    for entry in list.entries.iter().filter(|entry| entry.section == Section::Main) {
        match look_up(pool, entry, refused) {
            Ok(card) => cards.extend((0..entry.count).map(|_| card)),
            Err(error) => errors.push(error.card(&entry.name)),
        }
    }
    if errors.is_empty() { Ok(Deck::new(pool, cards)) } else { Err(errors) }
}

/// The seats of `a` and of `b`. A Neutral deck takes the seat that is left; of two, the first sits Dark.
pub fn seats(a: &Deck, b: &Deck) -> Result<[Side; 2], SameSide> {
    let first = match (a.side, b.side) {
        (Some(a), Some(b)) if a == b => return Err(SameSide(a)),
        (Some(a), _) => a,
        (None, Some(b)) => b.opponent(),
        (None, None) => Side::Dark,
    };
    Ok([first, first.opponent()])
}

fn look_up(pool: &Pool, entry: &DeckEntry, refused: &[&str]) -> Result<usize, Box<Diagnostic>> {
    let found = names::find_preferring(pool, &entry.name, entry.set.as_deref());
    let set = names::split_set(&entry.name).1.or(entry.set.as_deref());
    // A namesake from another set must not stand in for the card that was refused.
    let is_settled = found.as_ref().is_ok_and(|&card| {
        let card = &pool.cards[card];
        set.map_or(!refused.contains(&entry.name.as_str()) || card.name == entry.name, |set| {
            card.set.eq_ignore_ascii_case(set)
        })
    });
    let is_ambiguous = matches!(found, Err(NameError::Ambiguous { .. }));
    if !is_settled && !is_ambiguous && refused.iter().any(|name| names::is_spelling_of(&entry.name, name)) {
        let message = format!("{} did not compile, so this deck cannot be played", entry.name);
        let error = Diagnostic::error("refused-card", entry.span, message);
        return Err(Box::new(error.help("`cardc check` on its set shows what is wrong with the card")));
    }
    let code = if is_ambiguous { "ambiguous-card" } else { "unknown-card" };
    found.map_err(|error| Box::new(Diagnostic::error(code, entry.span, error.to_string())))
}
