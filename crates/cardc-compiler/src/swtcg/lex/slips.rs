//! Slips that can be put right without a guess.

use std::collections::BTreeMap;

use cardc_ir::Parameter;

use super::words::WORDS;
use crate::near::{Near, are_one_edit_apart};
use crate::swtcg::vocabulary::Vocabulary;
use crate::words::scan::{Piece, key_of};
use crate::words::{fold, is_english};

/// What a real word must have been, going by its neighbours.
pub(super) fn agreement(pieces: &[Piece], index: usize) -> Option<&'static str> {
    const OWNED: [&str; 6] = ["opponent", "opponents", "deck", "hand", "units", "pile"];
    const OPPONENT_DOES: [&str; 9] = ["rolls", "chooses", "gets", "gains", "loses", "discards", "pays", "may", "can't"];
    let word = |offset: isize| index.checked_add_signed(offset).and_then(|at| pieces.get(at)).map(Piece::lower);
    let is = |offset, words: &[&str]| word(offset).is_some_and(|word| words.contains(&word));
    match word(0)? {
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
        "it's" if is(-1, &["paying"]) => Some("its"),
        "on" if is(1, &["of"]) => Some("one"),
        "our" if is(1, &["build"]) => Some("your"),
        "your" if is(1, &["have"]) => Some("you"),
        "attacked" if is(-1, &["can't"]) => Some("be attacked"),
        "long" if is(-1, &["as"]) && is(1, &["you"]) => Some("long as"),
        "is" if is(1, &["the"]) && is(3, &["arena"]) => Some("is in"),
        "chosen" if is(-1, &["in", "then"]) => Some("the chosen"),
        "play" if is(-1, &["."]) && is(1, &["when", "during"]) => Some("play only"),
        "only" if is(-1, &["play"]) && is(1, &["no"]) => Some("only when"),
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

/// The words of the vocabulary that are one edit away.
pub(crate) fn neighbours(word: &str, vocabulary: &Vocabulary) -> Vec<String> {
    crate::words::neighbours(word, vocabulary.near.words.get_or_init(|| known_words(vocabulary)))
}

/// Each word of the vocabulary, under its singular and its plural in lower case.
fn known_words(vocabulary: &Vocabulary) -> Near<String> {
    let subtypes: BTreeMap<_, _> = vocabulary.subtypes.iter().collect();
    let keywords: BTreeMap<_, _> = vocabulary.keywords.iter().map(|(key, (name, _))| (key, name)).collect();
    let named = subtypes.into_values().chain(keywords.into_values()).flat_map(|name| name.split(' '));
    WORDS.index(named)
}

/// The keyword that the first pieces misspell, and how many they are. One of several words may be one edit off.
pub(super) fn keyword<'v>(pieces: &[Piece], vocabulary: &'v Vocabulary) -> Option<(&'v (String, Parameter), usize)> {
    const MISNOMERS: [(&str, &str); 2] = [("alternatecost", "alternativecost"), ("mediate", "meditate")];
    let words = pieces.iter().take(2).take_while(|piece| piece.is_capitalised()).count();
    (1..=words).rev().find_map(|length| {
        let key = key_of(&pieces[..length]);
        let is_near = |known: &&String| are_one_edit_apart(known, key) && !key.starts_with(*known);
        let meant = match MISNOMERS.iter().find(|(wrong, _)| *wrong == key) {
            Some((_, right)) => vocabulary.keywords.get(*right)?,
            None if length < 2 || key.len() < 8 => return None,
            None => vocabulary.keywords.get(vocabulary.spaced_keywords.iter().find(is_near)?)?,
        };
        (!vocabulary.keywords.contains_key(key) && !vocabulary.titles.contains_key(key)).then_some((meant, length))
    })
}

/// The subtype that is one edit from several words, or from one English word, that name nothing.
pub(super) fn near_subtype<'v>(written: &str, words: usize, vocabulary: &'v Vocabulary) -> Option<&'v String> {
    let key = fold(written);
    let is_near = |(known, name): &(&String, &String)| {
        name.split(' ').count() == words && !key.starts_with(*known) && are_one_edit_apart(known, &key)
    };
    let is_open = key.len() >= 5 && (words > 1 || is_english(written)) && !vocabulary.nicknames.contains_key(&key);
    is_open.then(|| vocabulary.subtypes_around(&key).find(is_near))?.map(|(_, name)| name)
}
