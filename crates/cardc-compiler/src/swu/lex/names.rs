//! Aspects, keywords, traits, tokens and titles, and words that are none of these nor the language's.

use cardc_ir::Parameter;
use cardc_ir::swu::Aspect;

use super::{Lexer, lex};
use crate::refusal::{Refusal, Slip};
use crate::words::scan::{Kind, Piece, key_of};
use crate::words::{Token, fold, is_english, not_a_word, singulars};
use cardc_printer::capitalised;

/// The most pieces in a name.
const LONGEST: usize = 8;
/// The nouns that a trait can describe.
const NOUNS: [&str; 5] = ["unit", "card", "upgrade", "event", "leader"];

/// The aspect with that folded name.
pub(super) fn aspect(key: &str) -> Option<Aspect> {
    Aspect::ALL.into_iter().find(|aspect| aspect.name().eq_ignore_ascii_case(key))
}

impl<'a> Lexer<'a> {
    /// Reads the longest name that starts at `index`, and gives the number of its pieces.
    pub(super) fn name(&mut self, index: usize) -> Option<usize> {
        let first = &self.pieces[index];
        let most = match first.is_capitalised() {
            true => self.pieces[index..].iter().take(LONGEST).take_while(|piece| piece.kind != Kind::Mark).count(),
            false => usize::from(first.canonical.is_none()),
        };
        let ends_name = |length: &usize| {
            let last = &self.pieces[index + length - 1];
            *length == 1 || last.is_capitalised() || last.is_number()
        };
        let found = |length| Some((length, self.meaning(index, length)?));
        let (length, (word, name, plural)) = (1..=most).rev().filter(ends_name).find_map(found)?;
        self.push(word, name, index, length, plural);
        Some(length)
    }

    /// The word for the grammar, the name as it is spelt, and whether it stands in the plural.
    fn meaning(&self, index: usize, length: usize) -> Option<(&'static str, &'a str, bool)> {
        let (vocabulary, first) = (self.vocabulary, &self.pieces[index]);
        let key = key_of(&self.pieces[index..index + length]);
        let next = self.pieces.get(index + length).and_then(|next| next.canonical).map_or("", |(word, _)| word);
        let describes = NOUNS.contains(&next) || next == "trait";
        let exact = |key: &str| {
            let subtype = vocabulary.traits.get(key).map(|name| ("$trait", name.as_str()));
            let keyword =
                vocabulary.keywords.get(key).map(|(name, parameter)| (keyword_word(*parameter), name.as_str()));
            let token = vocabulary.tokens.get(key).map(|(name, _)| ("$token", name.as_str()));
            let aspect = aspect(key).map(|aspect| ("$aspect", aspect.name()));
            let token = token.filter(|_| first.is_capitalised() && !describes);
            token.or(subtype.filter(|_| describes)).or(keyword).or(aspect).or(subtype)
        };
        let is_word = length == 1 && first.canonical.is_some();
        let is_traits = describes && vocabulary.traits.contains_key(first.key());
        let title = vocabulary.titles.get(key).filter(|_| first.is_capitalised() && !is_word && !is_traits);
        let singular =
            exact(key).or(title.map(|title| ("$name", title.as_str()))).map(|(word, name)| (word, name, false));
        singular.or_else(|| singulars(key).find_map(|key| exact(&key)).map(|(word, name)| (word, name, true)))
    }

    /// A slip, the name of a card of another pool, or an English word for which the parser says what could stand there.
    pub(super) fn strange_word(&mut self, index: usize) -> Result<usize, Refusal> {
        let piece = self.pieces[index].clone();
        let length = self.run_of_capitals(index);
        let near = if is_english(piece.text) { Vec::new() } else { self.vocabulary.neighbours(piece.text) };
        // A repair is lexed by itself, and a lone word is repaired only to a keyword, so this comes to an end.
        if let ([meant], true) = (
            &near[..],
            piece.text.chars().count() >= 5 && length <= 1 && self.pieces.len() > 1 || self.is_keyword(&near),
        ) {
            let meant = if piece.is_capitalised() { capitalised(meant) } else { meant.clone() };
            self.lexed.slips.push(Slip::repaired("misspelling", piece.range.clone(), piece.text, &meant));
            let read =
                lex(&meant, self.vocabulary).map_err(|refusal| Refusal { range: piece.range.clone(), ..refusal })?;
            self.tokens
                .extend(read.lines.concat().into_iter().map(|token| Token { range: piece.range.clone(), ..token }));
            return Ok(1);
        }
        let starts_sentence = self.tokens.is_empty() || self.follows(&[".", "|", ":", "<", "*", "-"]);
        if length == 0 || length == 1 && starts_sentence && is_english(piece.text) && !self.ends_keyword(index + 1) {
            if !is_english(piece.text) && !piece.text.contains(['-', '\'', '’']) {
                return Err(not_a_word(piece.text, piece.range, &near));
            }
            self.push(piece.lower(), piece.text, index, 1, false);
            return Ok(1);
        }
        let range = self.range(index, length);
        let written = &self.text[range.clone()];
        let next = self.pieces.get(index + length).and_then(|next| next.canonical).map_or("", |(word, _)| word);
        let unknown = |what: &str, help: &str| {
            Err(Refusal::mistake("unknown-name", range.clone(), format!("\"{written}\" is not {what}")).help(help))
        };
        if next == "token" {
            unknown("a token of this pool", "add a card of the type Token Unit or Token Upgrade")
        } else if NOUNS.contains(&next)
            || length == 1 && self.follows(&["a", "another", "each", "non", "friendly", "enemy"])
        {
            unknown("a trait", "declare it in a `traits:` line, or give it to a card")
        } else if (starts_sentence || self.follows(&["gain", "using", "lose"])) && self.ends_keyword(index + length) {
            unknown("a keyword of this pool", "define it in a `keyword` block")
        } else {
            self.push("$name", written, index, length, false);
            Ok(length)
        }
    }

    fn is_keyword(&self, near: &[String]) -> bool {
        near.iter().any(|word| self.vocabulary.keywords.get(&fold(word)).is_some_and(|(name, _)| name == word))
    }

    /// Whether what stands at `index` could follow a keyword.
    fn ends_keyword(&self, index: usize) -> bool {
        self.pieces
            .get(index)
            .is_none_or(|next| next.kind != Kind::Word && next.text != "," || next.is_number() || next.text == "for")
    }

    /// How many capitalised words stand in a row, with a small word or a possessive between two of them.
    fn run_of_capitals(&self, index: usize) -> usize {
        let is_capital = |at: usize| self.pieces.get(at).is_some_and(Piece::is_capitalised);
        let links = |at: usize| ["the", "of", "'s"].contains(&self.pieces[at].lower()) && is_capital(at + 1);
        (index..self.pieces.len()).take_while(|at| is_capital(*at) || *at > index && links(*at)).count()
    }
}

/// What the grammar reads in place of a keyword.
pub(crate) fn keyword_word(parameter: Parameter) -> &'static str {
    match parameter {
        Parameter::Number => "$kwn",
        Parameter::Effect => "$kwe",
        Parameter::Ability => "$kwa",
        Parameter::Cost => "$kwc",
        Parameter::None
        | Parameter::Activation
        | Parameter::Cards
        | Parameter::Condition
        | Parameter::NumberAndCondition => "$kw",
    }
}
