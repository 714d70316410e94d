//! Text to pieces: words, numbers and marks, as they are spelt.

use std::borrow::Cow;
use std::ops::Range;

use logos::Logos;

use super::{Words, fold};
use crate::refusal::Refusal;

#[derive(Clone, Debug)]
pub(crate) struct Piece<'t> {
    pub text: &'t str,
    pub range: Range<usize>,
    pub kind: Kind,
    /// Of a word of the language: its canonical form, and whether it is inflected.
    pub canonical: Option<(&'static str, bool)>,
    is_number: bool,
    is_capitalised: bool,
    lower: Cow<'t, str>,
    /// The whole text, folded, and the part of that which is this piece.
    folded: &'t str,
    key: Range<usize>,
}

/// What kind of piece stands where.
type Stretch = (Kind, Range<usize>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Logos)]
#[logos(skip r"[ \t\r\n\u{a0}]+")]
pub(crate) enum Kind {
    #[regex(r"[A-Za-z0-9\u{c0}-\u{24f}]+")]
    Word,
    #[regex(r"['’‘]")]
    Apostrophe,
    #[regex(r"[-–—−]")]
    Dash,
    #[regex(r#"["“”]"#)]
    Quote,
    #[regex("- ?>")]
    #[token("→")]
    Arrow,
    #[regex(r"[*•]")]
    Bullet,
    #[regex(r"[.,:;/()\[\]+|!?]")]
    Mark,
    /// Part of the markup for an icon, in a game that has any.
    #[regex(r"[{}<>=‑]")]
    Markup,
    /// `'s`, or the apostrophe after a plural.
    Possessive,
}

/// Words before which `'s` means "is".
const CONTRACTED: [&str; 5] = ["it", "he", "she", "that", "there"];

/// `folded` is the [`fold`]ed text.
pub(crate) fn scan<'t>(text: &'t str, folded: &'t str, words: &Words) -> Result<Vec<Piece<'t>>, Refusal> {
    let mut stretches = Vec::with_capacity(text.len() / 4);
    for (kind, range) in Kind::lexer(text).spanned() {
        let Some(kind) = kind.ok().filter(|kind| words.has_markup || *kind != Kind::Markup) else {
            let character = text.get(range.start..).and_then(|rest| rest.chars().next()).unwrap_or('?');
            let message = format!("{character:?} has no meaning in card text");
            return Err(Refusal::mistake("stray-character", range.start..range.start + character.len_utf8(), message));
        };
        // A program that could not store an arrow or an apostrophe has left a question mark.
        let is_lost = kind == Kind::Mark && &text[range.clone()] == "?";
        let kind = match is_lost.then(|| (text[..range.start].chars().next_back(), &text[range.end..])) {
            Some((Some(' '), after)) if after.starts_with(' ') => Kind::Arrow,
            Some((Some(letter), after)) if letter.is_alphabetic() && after.starts_with("s ") => Kind::Apostrophe,
            None if kind == Kind::Markup && &text[range.clone()] == "‑" => Kind::Dash,
            _ => kind,
        };
        stretches.push((kind, range));
        glue(text, &mut stretches, words);
    }
    let mut key_start = 0;
    let piece = |stretch| {
        let piece = Piece::new(text, stretch, folded, key_start, words);
        key_start = piece.key.end;
        piece
    };
    let mut pieces: Vec<Piece> = stretches.into_iter().map(piece).collect();
    for index in 1..pieces.len() {
        let (before, piece) = (&pieces[index - 1], &pieces[index]);
        if piece.kind == Kind::Apostrophe && before.touches(piece) && before.text.ends_with('s') {
            pieces[index].kind = Kind::Possessive;
        }
    }
    Ok(pieces)
}

/// Joins the last three pieces if they are one word, such as `face-down` or `can't`.
fn glue(text: &str, stretches: &mut Vec<Stretch>, words: &Words) {
    let [.., (Kind::Word, first), (sort @ (Kind::Apostrophe | Kind::Dash), link), (Kind::Word, last)] = &stretches[..]
    else {
        return;
    };
    let (before, after) = (&text[first.clone()], &text[last.clone()]);
    let is_offset = before == "X" && matches!(after.as_bytes(), [b'0'..=b'9']);
    if first.end != link.start || link.end != last.start || is_offset || words.has_markup && &text[link.clone()] == "—"
    {
        return;
    }
    let is = |word: &str| before.eq_ignore_ascii_case(word);
    let (replaced, kind, range) = if *sort == Kind::Dash && is("non") {
        (2, Kind::Word, last.clone())
    } else if *sort == Kind::Apostrophe && after == "s" && !CONTRACTED.into_iter().any(is) {
        (2, Kind::Possessive, link.start..last.end)
    } else {
        (3, Kind::Word, first.start..last.end)
    };
    stretches.truncate(stretches.len() - replaced);
    stretches.push((kind, range));
}

/// The folded text of some pieces in a row.
pub(crate) fn key_of<'t>(pieces: &[Piece<'t>]) -> &'t str {
    pieces.first().zip(pieces.last()).map_or("", |(first, last)| &first.folded[first.key.start..last.key.end])
}

impl<'t> Piece<'t> {
    fn new(whole: &'t str, (kind, range): Stretch, folded: &'t str, key_start: usize, words: &Words) -> Self {
        let text = &whole[range.clone()];
        let (lower, key_length) = if text.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            (folded[key_start..key_start + text.len()].into(), text.len())
        } else if text.bytes().all(|byte| byte.is_ascii_punctuation() && byte != b'?') {
            (text.into(), 0)
        } else {
            (Cow::from(text.to_lowercase().replace(['’', '?'], "'")), fold(text).len())
        };
        let canonical = if kind == Kind::Word { words.canonical(&lower) } else { None };
        let is_number = kind == Kind::Word && text.bytes().all(|byte| byte.is_ascii_digit());
        let is_capitalised = kind == Kind::Word && !is_number && !text.starts_with(char::is_lowercase);
        let key = key_start..key_start + key_length;
        Self { text, range, kind, canonical, is_number, is_capitalised, lower, folded, key }
    }

    /// Its text, folded.
    pub fn key(&self) -> &'t str {
        &self.folded[self.key.clone()]
    }

    pub fn touches(&self, next: &Piece) -> bool {
        self.range.end == next.range.start
    }

    pub fn is_number(&self) -> bool {
        self.is_number
    }

    /// Begins with a capital, or is a name such as `4-LOM`.
    pub fn is_capitalised(&self) -> bool {
        self.is_capitalised
    }

    pub fn lower(&self) -> &str {
        &self.lower
    }
}
