//! The words of a text, and how near two spellings are.

use std::ops::Range;

#[derive(Clone, Debug)]
pub(crate) struct Word<'t> {
    pub text: &'t str,
    pub range: Range<usize>,
}

/// The runs of letters and digits, with any apostrophes within them.
pub(crate) fn of(text: &str) -> Vec<Word<'_>> {
    let mut words: Vec<Word> = Vec::new();
    for (at, character) in text.char_indices().filter(|(_, character)| character.is_alphanumeric()) {
        let goes_on = |last: &mut Word| matches!(&text[last.range.end..at], "" | "'" | "’");
        let range = words.pop_if(goes_on).map_or(at, |last| last.range.start)..at + character.len_utf8();
        words.push(Word { text: &text[range.clone()], range });
    }
    words
}

/// Each two words with only spaces between them.
pub(crate) fn pairs(text: &str) -> Vec<[Word<'_>; 2]> {
    let words = of(text);
    let adjoin = |pair: &&[Word]| text[pair[0].range.end..pair[1].range.start].bytes().all(|byte| byte == b' ');
    words.windows(2).filter(adjoin).map(|pair| [pair[0].clone(), pair[1].clone()]).collect()
}

/// Whether one letter is added, dropped or changed, or two have changed places.
pub(crate) fn are_one_edit_apart(one: &str, other: &str) -> bool {
    one.len().abs_diff(other.len()) <= 1 && one.len() < 100 && strsim::osa_distance(one, other) == 1
}

/// Whether two letters have changed places, which seldom makes another word that was meant.
pub(crate) fn are_transposed(one: &str, other: &str) -> bool {
    are_one_edit_apart(one, other) && strsim::levenshtein(one, other) == 2
}

/// "a", "a and b", "a, b and c".
pub(crate) fn listed(items: &[impl AsRef<str>]) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// `word`, with a capital if `model` has one.
pub(crate) fn cased_like(model: &str, word: &str) -> String {
    let mut letters = word.chars();
    match letters.next() {
        Some(first) if model.starts_with(char::is_uppercase) => first.to_uppercase().chain(letters).collect(),
        _ => word.to_owned(),
    }
}
