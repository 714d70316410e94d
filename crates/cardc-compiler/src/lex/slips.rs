//! Slips that can be put right without a guess.

use random_word::Lang;

use super::scan::Piece;
use super::words::FORMS;
use crate::vocabulary::{GRAMMAR_WORDS, Vocabulary, fold};

/// What a real word must have been, going by its neighbours.
pub(super) fn agreement(pieces: &[Piece], index: usize) -> Option<&'static str> {
    const OWNED: [&str; 6] = ["opponent", "opponents", "deck", "hand", "units", "pile"];
    const OPPONENT_DOES: [&str; 8] = ["chooses", "gets", "gains", "loses", "discards", "pays", "may", "can't"];
    let word = |offset: isize| index.checked_add_signed(offset).and_then(|at| pieces.get(at)).map(Piece::lower);
    let is = |offset, words: &[&str]| word(offset).is_some_and(|word| words.contains(&word.as_str()));
    match word(0)?.as_str() {
        "you" if is(1, &OWNED) || is(2, &["pile", "step", "zone"]) && is(1, &["discard", "build"]) => Some("your"),
        "you" if is(-1, &["of"]) && is(-2, &["each", "one", "all", "any"]) => Some("your"),
        "opponents" if pieces.get(index + 1).is_some_and(|next| next.text.starts_with(['\'', '’'])) => None,
        "opponents" if is(1, &OPPONENT_DOES) => Some("opponent"),
        "opponents" => Some("opponent's"),
        "of" if is(1, &["more"]) && (is(-1, &["one"]) || index > 0 && pieces[index - 1].is_number()) => Some("or"),
        "units" if is(1, &["total", "power", "speed", "health"]) && is(-2, &["the"]) => Some("unit's"),
        "discard" if is(-1, &["is"]) => Some("discarded"),
        "built" if is(1, &["point", "points", "counter", "counters"]) => Some("build"),
        "build" if is(-1, &["partially"]) => Some("built"),
        "chose" if is(-1, &["the"]) => Some("chosen"),
        "her" if is(1, &["or"]) && is(2, &["her"]) => Some("his"),
        "its" if is(1, &["attacking"]) => Some("it's"),
        _ => None,
    }
}

/// The one word of the vocabulary that a word which is not English is a slip of the fingers for.
pub(super) fn misspelling(word: &str, vocabulary: &Vocabulary) -> Option<String> {
    if word.chars().count() < 5 || is_english(word) || vocabulary.nicknames.contains_key(&fold(word)) {
        return None;
    }
    <[String; 1]>::try_from(neighbours(word, vocabulary)).ok().map(|[only]| only)
}

/// The words of the vocabulary that are one edit away, with a plural only where its singular is not.
pub(super) fn neighbours(word: &str, vocabulary: &Vocabulary) -> Vec<String> {
    let named = vocabulary.subtypes.values().chain(vocabulary.keywords.values().map(|(name, _)| name));
    let ordinary = GRAMMAR_WORDS.iter().copied().chain(FORMS.iter().map(|(spelt, ..)| *spelt));
    let known = ordinary.chain(named.flat_map(|name| name.split(' '))).filter(|known| known.len() > 2);
    let word = word.to_lowercase();
    let near = |known: &String| {
        known.len().abs_diff(word.len()) <= 1 && strsim::osa_distance(&known.to_lowercase(), &word) == 1
    };
    let mut found: Vec<String> =
        known.filter_map(|known| [known.to_owned(), format!("{known}s")].into_iter().find(near)).collect();
    found.sort();
    found.dedup_by(|a, b| a.eq_ignore_ascii_case(b));
    found
}

pub(super) fn is_english(word: &str) -> bool {
    random_word::all(Lang::En).contains(&word.to_lowercase().as_str())
}
