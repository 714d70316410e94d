//! Comparing the fixed words of a format with what a person typed.

/// Text from a web page has these. In a name, one is read as a space, but for LackeyCCG's files, where it is a fault.
pub(crate) const NO_BREAK_SPACE: char = '\u{A0}';

/// Lower case, with single spaces between words and none around them.
pub(crate) fn plain(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

/// Letters and digits only, in lower case, so that `Image File` and `Sub-type` name their columns.
pub fn squeezed(text: &str) -> String {
    letters(text).collect()
}

fn letters(text: &str) -> impl Iterator<Item = char> {
    // An East Asian keyboard types full-width letters.
    let narrow = |c| if ('！'..='～').contains(&c) { char::from((u32::from(c) - 0xFEE0) as u8) } else { c };
    text.chars().map(narrow).filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase)
}

/// Whether a short cell has just the letters of a heading, as [`squeezed`] gives them.
#[inline]
pub(crate) fn is_heading(cell: &str, heading: &str) -> bool {
    // Every cell of a file comes here, and nearly all are turned away by their first letters.
    let may_be_alike = |(ours, theirs): (u8, u8)| ours.eq_ignore_ascii_case(&theirs);
    (heading.len()..40).contains(&cell.len())
        && cell.bytes().take_while(u8::is_ascii_alphanumeric).zip(heading.bytes()).all(may_be_alike)
        && has_letters(cell, heading)
}

#[cold]
fn has_letters(cell: &str, heading: &str) -> bool {
    letters(cell).eq(heading.chars().map(|letter| letter.to_ascii_lowercase()))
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

/// The digits of a whole number that a spreadsheet has written as `4.0`, `4,00` or `4.00E+01`.
pub(crate) fn whole_number(text: &str) -> Option<String> {
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    if text.as_bytes().windows(2).any(|pair| matches!(pair, b"E+" | b"e+")) {
        let number = text.replace(',', ".").parse::<f64>().ok()?;
        return (number.fract() == 0.0 && (0.0..1e9).contains(&number)).then(|| number.to_string());
    }
    // With three zeros, it may be a thousand.
    let (whole, zeros) = text.split_once(['.', ','])?;
    (is_digits(whole) && ["0", "00"].contains(&zeros)).then(|| whole.to_owned())
}
