//! Runs of pieces, as every game's lexer looks at them.

use std::ops::Range;

use super::Token;
use super::scan::Piece;

/// Whether the pieces from `index` on are these words, in any case.
pub(crate) fn spells(pieces: &[Piece], index: usize, words: &[&str]) -> bool {
    let run = pieces.get(index..index + words.len());
    run.is_some_and(|run| run.iter().zip(words).all(|(piece, word)| piece.text.eq_ignore_ascii_case(word)))
}

/// The text that so many pieces take.
pub(crate) fn range(pieces: &[Piece], index: usize, length: usize) -> Range<usize> {
    pieces[index].range.start..pieces[index + length - 1].range.end
}

/// `<` if the quotation mark at `index` opens, and else `>`. It opens after a space, or after a mark that leads in.
pub(crate) fn quote(pieces: &[Piece], index: usize, is_led_in: bool) -> &'static str {
    let piece = &pieces[index];
    let follows_space = index == 0 || !pieces[index - 1].touches(piece);
    let leads_on = pieces.get(index + 1).is_some_and(|next| piece.touches(next));
    if leads_on && (follows_space || is_led_in) { "<" } else { ">" }
}

/// Adds a token for each of the words, which all stand for the text in `range`.
pub(crate) fn push(tokens: &mut Vec<Token>, words: &str, value: &str, range: Range<usize>, inflected: bool) {
    let token = |word: &str| Token { word: word.into(), value: value.into(), range: range.clone(), inflected };
    // Nearly all are one word, and to split takes longer than to look.
    if words.bytes().any(|byte| byte == b' ') {
        tokens.extend(words.split(' ').map(token));
    } else {
        tokens.push(token(words));
    }
}
