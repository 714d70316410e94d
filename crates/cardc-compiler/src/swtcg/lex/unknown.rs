//! Words that are not the language's, and names that the pool does not know.

use super::{Lexer, Token, lex, slips, words};
use crate::near::are_one_edit_apart;
use crate::refusal::{Refusal, Slip};
use crate::words::{fold, is_english, not_a_word};

impl Lexer<'_> {
    /// A word that is not the language's. If it is English, the parser says what could stand in its place.
    pub(super) fn strange_word(&mut self, index: usize) -> Result<(), Refusal> {
        let piece = self.pieces[index].clone();
        if let Some(face) = self.names.face.filter(|_| self.names.own_key == piece.key() && !is_english(piece.text)) {
            self.lexed.slips.push(Slip::repaired("slip", piece.range, piece.text, &face.title));
            self.push("$self", "It", index, 1, false);
            return Ok(());
        }
        if let Some(meant) = slips::misspelling(piece.text, self.names.vocabulary) {
            return self.repair("misspelling", index, &meant);
        }
        if !is_english(piece.text) && !piece.text.contains(['-', '\'', '’']) {
            return Err(not_a_word(piece.text, piece.range, &slips::neighbours(piece.text, self.names.vocabulary)));
        }
        self.push(piece.lower(), piece.text, index, 1, false);
        Ok(())
    }

    /// Reads `meant` in place of the piece at `index`.
    pub(super) fn repair(&mut self, code: &'static str, index: usize, meant: &str) -> Result<(), Refusal> {
        let piece = self.pieces[index].clone();
        let meant = if piece.is_capitalised() { cardc_printer::capitalised(meant) } else { meant.to_owned() };
        self.lexed.slips.push(Slip::repaired(code, piece.range.clone(), piece.text, &meant));
        let read = lex(&meant, self.names.vocabulary, None)
            .map_err(|refusal| Refusal { range: piece.range.clone(), ..refusal })?;
        self.tokens.extend(read.lines.into_iter().flatten().map(|token| Token { range: piece.range.clone(), ..token }));
        Ok(())
    }

    /// Capitalised words that the pool does not know: a slip, another card's nickname, or a card of another pool.
    pub(super) fn unknown_name(&mut self, index: usize, length: usize) -> Result<usize, Refusal> {
        let (range, vocabulary) = (self.range(index, length), self.names.vocabulary);
        let written = &self.text[range.clone()];
        let key = fold(written);
        if let Some(meant) = slips::near_subtype(written, length, vocabulary) {
            if length == 1 {
                let refusal = Refusal::mistake(
                    "unknown-name",
                    range,
                    format!("\"{written}\" is neither a subtype nor the name of a card"),
                );
                return Err(refusal.guesses(vec![meant.to_string()]));
            }
            self.lexed.slips.push(Slip::repaired("misspelling", range, written, meant));
            self.push("$sub", meant, index, length, false);
            return Ok(length);
        }
        if self.pieces.get(index + length).is_some_and(|next| next.text == "subtype") {
            self.push("$sub", written, index, length, false);
            return Ok(length);
        }
        let is_near =
            |title: &str| key.len() >= 8 && title.len().abs_diff(key.len()) <= 1 && are_one_edit_apart(title, &key);
        if let Some(face) = self.names.face.filter(|_| is_near(&self.names.own_key)) {
            self.lexed.slips.push(Slip::repaired("misspelling", range, written, &face.title));
            self.push("$self", "It", index, length, false);
            return Ok(length);
        }
        let is_own = |word: &str| {
            word.len() > 2
                && strsim::osa_distance(&fold(word), &key)
                    <= 1 + usize::from(word.len() >= 7 && word.len() == key.len())
        };
        let meant = self
            .names
            .face
            .filter(|face| face.is_unit() && !vocabulary.nicknames.contains_key(&key))
            .and_then(|face| face.title.split(' ').find(|word| is_own(word)));
        if let Some(meant) = meant.filter(|meant| !vocabulary.subtypes.contains_key(&fold(meant))) {
            if is_english(written) || written.contains(|letter: char| letter.is_ascii_digit()) {
                let refusal = Refusal::mistake("unknown-name", range, format!("no card is named \"{written}\""));
                return Err(refusal.guesses(vec![meant.to_string()]));
            }
            self.lexed.slips.push(Slip::repaired("misspelling", range, written, meant));
            self.push("$self", "It", index, length, false);
            return Ok(length);
        }
        let opener = slips::misspelling(self.pieces[index].text, vocabulary)
            .filter(|meant| length > 1 && words::canonical(meant).is_some());
        if let Some(meant) =
            opener.filter(|_| self.tokens.last().is_none_or(|last| [".", "|"].contains(&last.word.as_str())))
        {
            self.repair("misspelling", index, &meant)?;
            return Ok(1);
        }
        let known = self.names.subtype(&self.pieces[index..]).map_or(0, |(known, ..)| known);
        if length == known + 1
            && let Some(meant) = slips::misspelling(self.pieces[index + known].text, vocabulary)
        {
            if let Some((_, name, plural)) = self.names.subtype(&self.pieces[index..]) {
                self.push("$sub", name, index, known, plural);
            }
            self.repair("misspelling", index + known, &meant)?;
            return Ok(length);
        }
        let mut bearers: Vec<&String> = vocabulary.nicknames.get(&key).into_iter().flatten().collect();
        if bearers.iter().any(|title| self.text.contains(title.as_str())) {
            bearers.retain(|title| self.text.contains(title.as_str()));
        }
        let starts_sentence =
            self.tokens.last().is_none_or(|last| [".", "|", "->", "<", ":", "*"].contains(&last.word.as_str()));
        match bearers.as_slice() {
            [title] => self.push("$name", title, index, length, false),
            [] if length == 1 && starts_sentence && is_english(written) => self.strange_word(index)?,
            [] => {
                if let Some((_, title)) = vocabulary.titles_around(&key).find(|(known, _)| is_near(known)) {
                    let message =
                        format!("no card is named \"{written}\", but one is named \"{title}\"; either may be misspelt");
                    self.lexed.slips.push(Slip { code: "near-name", range, message, read_as: None });
                }
                self.push("$name", written, index, length, false);
            }
            [first, second, ..] => {
                let message = format!("\"{written}\" could be {first} or {second}");
                return Err(Refusal::mistake("ambiguous-name", range, message).help("write the card's whole name"));
            }
        }
        Ok(length)
    }

    pub(super) fn counter(&mut self, index: usize) {
        let piece = self.pieces[index].clone();
        match slips::misspelling(piece.text, self.names.vocabulary)
            .filter(|meant| meant == "damage" || meant == "build")
        {
            Some(meant) => {
                self.lexed.slips.push(Slip::repaired("misspelling", piece.range, piece.text, &meant));
                self.push(&meant, piece.text, index, 1, false);
            }
            None => self.push("$counter", piece.lower(), index, 1, false),
        }
    }
}
