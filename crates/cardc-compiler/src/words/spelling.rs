//! How words are spelt, and misspelt.

use std::ops::Range;
use std::sync::LazyLock;

use crate::near::{Near, are_one_edit_apart};
use crate::refusal::Refusal;

/// A name without what people spell in several ways: case, accents, spaces and punctuation.
pub fn fold(name: &str) -> String {
    let plain = |letter| match letter {
        'à'..='å' => 'a',
        'è'..='ë' => 'e',
        'ì'..='ï' => 'i',
        'ò'..='ö' => 'o',
        'ù'..='ü' => 'u',
        other => other,
    };
    if !name.is_ascii() {
        return name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).map(plain).collect();
    }
    let mut folded = name.to_ascii_lowercase().into_bytes();
    folded.retain(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit());
    String::from_utf8(folded).unwrap_or_default()
}

/// Whether a dictionary has the word.
pub fn is_english(word: &str) -> bool {
    const PACKED: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/english.fst"));
    static DICTIONARY: LazyLock<Option<fst::Set<&[u8]>>> = LazyLock::new(|| fst::Set::new(PACKED).ok());
    DICTIONARY.as_ref().is_some_and(|words| words.contains(word.to_lowercase()))
}

/// The known words that are one edit away, with a plural only where its singular is not.
pub(crate) fn neighbours(word: &str, known: &Near<String>) -> Vec<String> {
    let word = word.to_lowercase();
    let near =
        |known: &String| known.len().abs_diff(word.len()) <= 1 && are_one_edit_apart(&known.to_lowercase(), &word);
    let mut found: Vec<String> = known
        .around(&word)
        .filter_map(|known| [known.to_owned(), format!("{known}s")].into_iter().find(near))
        .collect();
    // Of "damage" and the "Damage" of a keyword, the ordinary word is kept.
    found.sort_by_key(|word| (word.to_lowercase(), word.starts_with(char::is_uppercase)));
    found.dedup_by(|a, b| a.eq_ignore_ascii_case(b));
    found
}

/// Refuses a word that is not English, and suggests its [`neighbours`].
pub(crate) fn not_a_word(word: &str, range: Range<usize>, near: &[String]) -> Refusal {
    Refusal::mistake("misspelling", range, format!("\"{word}\" is not a word")).guesses(near.to_vec())
}
