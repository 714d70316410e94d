//! A text box to lines of canonical words, each of which remembers where it was written.

mod lines;
mod names;

use crate::words::pieces;
use std::ops::Range;
use std::sync::LazyLock;

use cardc_grammar::Language;
use compact_str::ToCompactString;

use super::vocabulary::Vocabulary;
use crate::refusal::{Refusal, Slip};
use crate::words::scan::{self, Kind, Piece};
use crate::words::{Form, Lexed, Reminders, Token, Words, check_length, fold, number};

pub(super) use names::keyword_word;

pub(super) static WORDS: LazyLock<Words> = LazyLock::new(|| Words::new(Language::Swu, FORMS));
static REMINDERS: LazyLock<Reminders> = LazyLock::new(|| Reminders::new(cardc_cards::SWU_REMINDERS));

const FORMS: &[Form] = &[
    ("you've", "you have", false),
    ("they've", "they have", false),
    ("didn't", "did not", false),
    ("weren't", "was not", false),
    ("had", "have", false),
    ("able", "able", false),
    ("noncombat", "non combat", false),
];

/// Before these "her" is a possessive.
const OWNED: [&str; 9] = ["owner", "controller", "power", "remaining", "hp", "cost", "combat", "aspect", "arena"];

pub(super) fn lex(text: &str, vocabulary: &Vocabulary) -> Result<Lexed, Refusal> {
    check_length(text)?;
    let folded = fold(text);
    let pieces = scan::scan(text, &folded, &WORDS)?;
    let mut lexer = Lexer { text, pieces, vocabulary, tokens: Vec::new(), lexed: Lexed::default() };
    let mut index = 0;
    while index < lexer.pieces.len() {
        index += lexer.step(index)?;
    }
    let mut lexed = lexer.lexed;
    lexed.lines = lines::split(lexer.tokens, &mut lexed.slips)?;
    Ok(lexed)
}

struct Lexer<'a> {
    text: &'a str,
    pieces: Vec<Piece<'a>>,
    vocabulary: &'a Vocabulary,
    tokens: Vec<Token>,
    lexed: Lexed,
}

impl Lexer<'_> {
    /// Reads from the piece at `index`, and gives the number of pieces that it took.
    fn step(&mut self, index: usize) -> Result<usize, Refusal> {
        let piece = &self.pieces[index];
        if piece.kind != Kind::Mark && piece.text.contains('?') {
            let meant = piece.text.replace('?', "'");
            self.lexed.slips.push(Slip::repaired("slip", piece.range.clone(), piece.text, &meant));
        }
        let mark = match piece.kind {
            Kind::Word => return self.word(index),
            Kind::Markup => return self.markup(index),
            Kind::Mark if piece.text == "(" => return Ok(self.parenthesis(index)),
            Kind::Mark if piece.text == "[" => return Ok(self.bracket(index)),
            Kind::Mark | Kind::Arrow => piece.text,
            Kind::Possessive => "'s",
            Kind::Bullet => "*",
            Kind::Dash if self.follows(&["non"]) => return Ok(1),
            Kind::Dash if self.follows(&["|"]) && !self.pieces.get(index + 1).is_some_and(Piece::is_number) => "*",
            Kind::Dash => "-",
            Kind::Quote | Kind::Apostrophe => pieces::quote(&self.pieces, index, self.follows(&["<", ":"])),
        };
        self.tokens.push(Token::mark(mark, piece.range.clone()));
        Ok(1)
    }

    /// Braces stand around icons, which are read as their words. Tags mark a list or the icon of uniqueness.
    fn markup(&mut self, index: usize) -> Result<usize, Refusal> {
        let piece = &self.pieces[index];
        let tags: [(&[&str], &str); 3] = [
            (&["<", "bullet", ">"], "*"),
            (&["<", "/", "bullet", ">"], lines::END_OF_LIST),
            (&["<", "uq", ">"], "unique"),
        ];
        if let Some((tag, word)) = tags.into_iter().find(|(tag, _)| self.spells(index, tag)) {
            if !self.spells(index + tag.len(), &[word]) {
                self.tokens.push(Token::mark(word, self.range(index, tag.len())));
            }
            Ok(tag.len())
        } else if ["{", "}"].contains(&piece.text) {
            Ok(1)
        } else {
            let message = format!("'{}' has no meaning in card text", piece.text);
            Err(Refusal::mistake("stray-character", piece.range.clone(), message))
        }
    }

    fn parenthesis(&mut self, index: usize) -> usize {
        let Some(length) = self.pieces[index..].iter().position(|piece| piece.text == ")").map(|close| close + 1)
        else {
            self.tokens.push(Token::mark("(", self.range(index, 1)));
            return 1;
        };
        let range = self.range(index, length);
        let text = &self.text[range.clone()];
        let is_sentence = self.pieces[index + 1].is_capitalised();
        if !(is_sentence && self.follows_keyword() || REMINDERS.has(&text.replace('\u{a0}', " "))) {
            // The words must compile, as if they stood without parentheses.
            self.pieces.remove(index + length - 1);
            return 1;
        }
        let goes_on = self.pieces.get(index + length).is_some_and(Piece::is_capitalised);
        if text.ends_with(".)") && goes_on && !self.follows(&["."]) {
            self.tokens.push(Token::mark(".", range.end..range.end));
        }
        self.lexed.reminders.push(text.to_owned());
        length
    }

    /// Whether the last words are a keyword, but for its number or cost and how long it is gained.
    fn follows_keyword(&self) -> bool {
        let end = self.tokens.iter().rposition(|token| token.is("[")).filter(|_| self.follows(&["]"]));
        let is_detail = |token: &&Token| {
            token.word.parse::<i32>().is_ok()
                || ["$var", ".", ">", "for", "this", "phase", "attack", "round"].contains(&token.word.as_str())
        };
        let before = &self.tokens[..end.unwrap_or(self.tokens.len())];
        before.iter().rev().find(|token| !is_detail(token)).is_some_and(|token| token.word.starts_with("$kw"))
    }

    /// Brackets hold a cost, a placeholder, an icon or a group of words. Those of an icon are dropped.
    fn bracket(&mut self, index: usize) -> usize {
        let placeholders = [("effect", "$effect"), ("cost", "$payment"), ("ability", "$ability")];
        if let Some((_, word)) = placeholders.into_iter().find(|(name, _)| self.spells(index + 1, &[name, "]"])) {
            self.tokens.push(Token::mark(word, self.range(index, 3)));
            return 3;
        }
        let is_of_icon = |piece: &Piece| {
            let is_price = piece.is_number() || ["c", "resource", "resources"].contains(&piece.lower());
            is_price || piece.kind == Kind::Markup || names::aspect(piece.key()).is_some()
        };
        let inside = self.pieces[index + 1..].iter().take_while(|piece| is_of_icon(piece)).count();
        if inside > 0 && self.spells(index + 1 + inside, &["]"]) && !self.follows(&["action", "$kwc"]) {
            self.pieces.remove(index + 1 + inside);
        } else {
            self.tokens.push(Token::mark("[", self.range(index, 1)));
        }
        1
    }

    fn word(&mut self, index: usize) -> Result<usize, Refusal> {
        let piece = self.pieces[index].clone();
        let headings: [(&[&str], &str); 2] =
            [(&["deployed", ":"], "$deployed"), (&["as", "an", "upgrade", ":"], "$upgrade")];
        let starts_line = self.tokens.is_empty() || self.follows(&["|"]);
        if let Some((words, word)) = headings.into_iter().find(|(words, _)| starts_line && self.spells(index, words)) {
            self.push(word, piece.text, index, words.len(), false);
            return Ok(words.len());
        }
        let price = self.pieces.get(index + 2).filter(|next| next.is_number() && self.spells(index, &["c", "="]));
        if let Some(digits) = price {
            let words = format!("{} resource", number(digits.text, digits.range.clone())?);
            self.push(&words, piece.text, index, 3, false);
            return Ok(3);
        } else if let Some(length) = self.name(index) {
            return Ok(length);
        } else if piece.is_number() {
            self.push(&number(piece.text, piece.range.clone())?.to_compact_string(), piece.text, index, 1, false);
        } else if piece.text == "X" {
            self.push("$var", piece.text, index, 1, false);
        } else if piece.lower() == "her" {
            let owns = |next: &Piece| OWNED.contains(&next.lower()) || names::aspect(next.key()).is_some();
            self.push(
                if self.pieces.get(index + 1).is_some_and(owns) { "its" } else { "it" },
                piece.text,
                index,
                1,
                false,
            );
        } else if let Some((form, inflected)) = piece.canonical {
            self.push(form, piece.text, index, 1, inflected);
        } else {
            return self.strange_word(index);
        }
        Ok(1)
    }

    fn follows(&self, words: &[&str]) -> bool {
        self.tokens.last().is_some_and(|last| words.contains(&last.word.as_str()))
    }

    fn spells(&self, index: usize, words: &[&str]) -> bool {
        pieces::spells(&self.pieces, index, words)
    }

    fn push(&mut self, words: &str, value: &str, index: usize, length: usize, inflected: bool) {
        let range = self.range(index, length);
        pieces::push(&mut self.tokens, words, value, range, inflected);
    }

    fn range(&self, index: usize, length: usize) -> Range<usize> {
        pieces::range(&self.pieces, index, length)
    }
}
