//! The words of a text, and how near two spellings are.

use std::ops::Range;

#[derive(Clone, Debug)]
pub(crate) struct Word<'t> {
    pub text: &'t str,
    pub range: Range<usize>,
}

/// The runs of letters and digits, with any apostrophes within them.
pub(crate) fn of(text: &str) -> Vec<Word<'_>> {
    let mut words = Vec::new();
    let mut rest = text.char_indices();
    while let Some((start, _)) = rest.find(|(_, character)| character.is_alphanumeric()) {
        let goes_on = |(at, character): &(usize, char)| {
            character.is_alphanumeric()
                || matches!(character, '\'' | '’')
                    && text[at + character.len_utf8()..].starts_with(char::is_alphanumeric)
        };
        let end = rest.find(|next| !goes_on(next)).map_or(text.len(), |(at, _)| at);
        words.push(Word { text: &text[start..end], range: start..end });
    }
    words
}

/// Whether one letter is added, dropped or changed, or two have changed places.
pub(crate) fn are_one_edit_apart(one: &str, other: &str) -> bool {
    one.len().abs_diff(other.len()) <= 1 && one.len() < 100 && cardc_compiler::are_one_edit_apart(one, other)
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
