//! What a dash, a quotation mark, a parenthesis or a bracket means where it stands.

use std::sync::LazyLock;

use super::{Lexer, is_variable};
use crate::refusal::Slip;
use crate::words::scan::{Kind, Piece};
use crate::words::{Reminders, Token};

static REMINDERS: LazyLock<Reminders> = LazyLock::new(|| Reminders::new(cardc_cards::REMINDERS));

impl Lexer<'_> {
    pub(super) fn dash(&self, index: usize) -> &'static str {
        let signs = self
            .pieces
            .get(index + 1)
            .is_some_and(|next| self.pieces[index].touches(next) && (next.is_number() || is_variable(next)));
        let is_bullet = !signs && self.follows(&[":", ".", "|"]);
        // In a list that a dash began, each dash with a space before it is a bullet, unless it signs what a unit gets.
        let line = self.tokens.rsplit(|token| token.word == "|").next().unwrap_or_default();
        let in_list = line.iter().any(|token| token.word == "*" && self.text[token.range.clone()] != *"*");
        let is_sign = signs && self.follows(&["get", "and", ",", "or", "*", "$kwn", "it"]);
        let is_spaced = index > 0 && !self.pieces[index - 1].touches(&self.pieces[index]);
        if is_bullet || in_list && is_spaced && !is_sign { "*" } else { "-" }
    }

    /// The closing quote, if the one at `index` opens words that are "in its name".
    pub(super) fn title_words(&self, index: usize) -> Option<usize> {
        let opens = self.follows(&["with", "or", "and", ",", "have"]);
        let length = self.pieces[index + 1..]
            .iter()
            .take(8)
            .position(|piece| piece.kind == Kind::Quote)
            .filter(|length| opens && *length > 0)?;
        let close = index + 1 + length;
        let after: Vec<&str> = self.pieces[close + 1..].iter().take(4).map(Piece::lower).collect();
        let is_last = matches!(&after[..], [inside, _, name, ..] if *inside == "in" && name.starts_with("name"));
        let is_listed =
            after.iter().position(|word| *word == "or").is_some_and(|or| {
                or != 1 && self.pieces.get(close + 2 + or).is_some_and(|next| next.kind == Kind::Quote)
            }) && self.pieces[close + 3..].iter().take(10).any(|piece| piece.text.starts_with("name"));
        (is_last || is_listed).then_some(close)
    }

    pub(super) fn quoted_words(&mut self, index: usize) -> usize {
        let close = self.title_words(index).unwrap_or(index + 1);
        let words = self.text[self.range(index + 1, close - index - 1)].to_owned();
        self.push("$words", &words, index, close + 1 - index, false);
        close + 1 - index
    }

    pub(super) fn parenthesis(&mut self, index: usize) -> usize {
        let close = self.pieces[index..].iter().position(|piece| piece.text == ")");
        if let Some(length) = close.map(|close| close + 1) {
            let range = self.range(index, length);
            let explained = |token: &&Token| {
                !(token.word.parse::<i32>().is_ok() || ["$var", "-", "+", "."].contains(&token.word.as_str()))
            };
            let follows_keyword = self.tokens.iter().rev().find(explained).is_some_and(|t| t.word.starts_with("$kw"));
            // Damage that only would be done has not been through prevention.
            let is_pending = self
                .tokens
                .iter()
                .rev()
                .take_while(|it| ![",", ".", "|"].contains(&it.word.as_str()))
                .any(|it| it.word == "would");
            let contradicts = is_pending && self.text[range.clone()].contains("after damage");
            if follows_keyword || !contradicts && REMINDERS.has(&self.text[range.clone()]) {
                let goes_on =
                    self.pieces.get(index + length).is_some_and(|next| next.is_capitalised() || next.text == "if");
                if self.text[range.clone()].ends_with(".)")
                    && goes_on
                    && self.tokens.last().is_some_and(|last| last.word != ".")
                {
                    self.tokens.push(Token::mark(".", range.end..range.end));
                }
                self.lexed.reminders.push(self.text[range].to_owned());
                return length;
            }
        }
        // A whole sentence in parentheses is read as if it had none.
        let is_sentence = self.tokens.last().is_some_and(|last| last.word == ".");
        if let Some(close) = close.filter(|close| is_sentence && self.pieces[index + close - 1].text == ".") {
            self.pieces.remove(index + close);
            return 1;
        }
        self.tokens.push(Token::mark("(", self.range(index, 1)));
        1
    }

    pub(super) fn bracket(&mut self, index: usize) -> usize {
        let symbol = match self.pieces.get(index + 1..index + 3) {
            Some([word, close]) if close.text == "]" => match word.lower() {
                "tap" => Some("$tap"),
                "pilot" => Some("$pilot"),
                "effect" => Some("$effect"),
                "cost" => Some("$payment"),
                "ability" => Some("$ability"),
                "cards" => Some("$cards"),
                "condition" => Some("$condition"),
                _ => None,
            },
            _ => None,
        };
        if symbol == Some("$tap") && self.follows(&["force", "point"]) {
            let range = self.range(index, 3);
            self.lexed.slips.push(Slip::repaired("slip", range.clone(), &self.text[range.clone()], ", [tap]"));
            self.tokens.push(Token::mark(",", range.start..range.start));
        }
        let (word, length) = symbol.map_or(("[", 1), |symbol| (symbol, 3));
        self.tokens.push(Token::mark(word, self.range(index, length)));
        length
    }
}
