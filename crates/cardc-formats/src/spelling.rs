//! Comparing the fixed words of a format with what a person typed.

/// Lower case, with single spaces between words and none around them.
pub(crate) fn plain(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

/// Letters and digits only, in lower case, so that `Image File` and `Sub-type` name their columns.
pub(crate) fn squeezed(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The known word that `typed` is most likely a slip for.
pub(crate) fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = plain(typed);
    let allowed = if typed.len() > 5 { 2 } else { 1 };
    let close = known.into_iter().filter(|word| word.len().abs_diff(typed.len()) <= allowed);
    let distances = close.map(|word| (strsim::osa_distance(&typed, word), word));
    distances.filter(|(distance, _)| *distance <= allowed).min_by_key(|(distance, _)| *distance).map(|(_, word)| word)
}

/// The user's words in quotes, cut to a length that suits a message.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((cut, _)) => format!("\"{}...\"", &text[..cut]),
        None => format!("\"{text}\""),
    }
}
