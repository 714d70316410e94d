//! Text to pieces: words, numbers and marks, as they are spelt.

use std::ops::Range;

use logos::Logos;

use crate::refusal::Refusal;

#[derive(Clone, Debug)]
pub(super) struct Piece<'t> {
    pub text: &'t str,
    pub range: Range<usize>,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Logos)]
#[logos(skip r"[ \t\r\n\u{a0}]+")]
pub(super) enum Kind {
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
    /// `'s`, or the apostrophe after a plural.
    Possessive,
}

/// Words before which `'s` means "is".
const CONTRACTED: [&str; 5] = ["it", "he", "she", "that", "there"];

pub(super) fn scan(text: &str) -> Result<Vec<Piece<'_>>, Refusal> {
    let mut pieces: Vec<Piece> = Vec::new();
    for (kind, range) in Kind::lexer(text).spanned() {
        let Ok(kind) = kind else {
            let character = text.get(range.start..).and_then(|rest| rest.chars().next()).unwrap_or('?');
            let message = format!("{character:?} has no meaning in card text");
            return Err(Refusal::mistake("stray-character", range.start..range.start + character.len_utf8(), message));
        };
        // A program that could not store an arrow or an apostrophe has left a question mark.
        let (before, after) = (text[..range.start].chars().next_back(), &text[range.end..]);
        let kind = match before.filter(|_| &text[range.clone()] == "?") {
            Some(' ') if after.starts_with(' ') => Kind::Arrow,
            Some(letter) if letter.is_alphabetic() && after.starts_with("s ") => Kind::Apostrophe,
            _ => kind,
        };
        pieces.push(Piece { text: &text[range.clone()], range, kind });
        glue(text, &mut pieces);
    }
    for index in 1..pieces.len() {
        let (before, piece) = (&pieces[index - 1], &pieces[index]);
        if piece.kind == Kind::Apostrophe && before.touches(piece) && before.text.ends_with('s') {
            pieces[index].kind = Kind::Possessive;
        }
    }
    Ok(pieces)
}

/// Joins the last three pieces if they are one word, such as `face-down` or `can't`.
fn glue<'t>(text: &'t str, pieces: &mut Vec<Piece<'t>>) {
    let [.., first, link, last] = pieces.as_slice() else { return };
    let linked = matches!(link.kind, Kind::Apostrophe | Kind::Dash) && first.touches(link) && link.touches(last);
    if !linked
        || super::is_variable(first) && last.is_number() && first.text == "X" && last.text.len() == 1
        || first.kind != Kind::Word
        || last.kind != Kind::Word
    {
        return;
    }
    let is = |word: &str| first.text.eq_ignore_ascii_case(word);
    let (replaced, range, kind) = if link.kind == Kind::Dash && is("non") {
        (2, last.range.clone(), Kind::Word)
    } else if link.kind == Kind::Apostrophe && last.text == "s" && !CONTRACTED.into_iter().any(is) {
        (2, link.range.start..last.range.end, Kind::Possessive)
    } else {
        (3, first.range.start..last.range.end, Kind::Word)
    };
    pieces.truncate(pieces.len() - replaced);
    pieces.push(Piece { text: &text[range.clone()], range, kind });
}

impl Piece<'_> {
    pub fn touches(&self, next: &Piece) -> bool {
        self.range.end == next.range.start
    }

    pub fn is_number(&self) -> bool {
        self.kind == Kind::Word && self.text.bytes().all(|byte| byte.is_ascii_digit())
    }

    /// Begins with a capital, or is a name such as `4-LOM`.
    pub fn is_capitalised(&self) -> bool {
        self.kind == Kind::Word && !self.is_number() && !self.text.starts_with(char::is_lowercase)
    }

    pub fn lower(&self) -> String {
        self.text.to_lowercase().replace(['’', '?'], "'")
    }
}
