//! Comparing the fixed words of a format with what a person typed.

/// Lower case, with single spaces between words and none around them.
pub(crate) fn plain(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}
