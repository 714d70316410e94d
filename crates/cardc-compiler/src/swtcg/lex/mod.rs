//! A text box to lines of canonical words, each of which remembers where it was written.

mod lines;
mod marks;
mod names;
mod slips;
mod unknown;
mod words;

use crate::words::pieces;
use std::ops::Range;

use cardc_ir::Parameter;
use cardc_ir::swtcg::Face;
use compact_str::ToCompactString;

use crate::refusal::{Refusal, Slip};
use crate::swtcg::vocabulary::Vocabulary;
use crate::words::scan::{self, Kind, Piece};
use crate::words::{Lexed, MAX_NUMBER, Token, VARIABLES, check_length, fold, number};
use names::{Meaning, Name, Names};
pub(crate) use slips::neighbours;
pub(crate) use words::{WORDS, canonical};

/// `face` is that of the card whose text it is; a keyword's definition has none.
pub(crate) fn lex(text: &str, vocabulary: &Vocabulary, face: Option<&Face>) -> Result<Lexed, Refusal> {
    check_length(text)?;
    let folded = fold(text);
    let pieces = scan::scan(text, &folded, &WORDS)?;
    let tokens = Vec::with_capacity(pieces.len());
    let mut lexer = Lexer { text, pieces, names: Names::new(vocabulary, face), tokens, lexed: Lexed::default() };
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
    names: Names<'a>,
    tokens: Vec<Token>,
    lexed: Lexed,
}

impl Lexer<'_> {
    /// Reads from the piece at `index`, and gives the number of pieces that it took.
    fn step(&mut self, index: usize) -> Result<usize, Refusal> {
        let piece = &self.pieces[index];
        if piece.kind != Kind::Mark && piece.text.bytes().any(|byte| byte == b'?') {
            let meant = piece.text.replace('?', if piece.kind == Kind::Arrow { "->" } else { "'" });
            self.lexed.slips.push(Slip::repaired("slip", piece.range.clone(), piece.text, &meant));
        }
        let ends_line = self.pieces.get(index + 1).is_none();
        let mark = match piece.kind {
            Kind::Mark if piece.text == "," && ends_line => {
                self.lexed.slips.push(Slip::repaired("slip", piece.range.clone(), ",", "."));
                "."
            }
            Kind::Word => return self.word(index),
            Kind::Mark if piece.text == "(" => return Ok(self.parenthesis(index)),
            Kind::Mark if piece.text == "[" => return Ok(self.bracket(index)),
            Kind::Mark if piece.text == "!" => ".",
            Kind::Mark | Kind::Markup => piece.text,
            Kind::Possessive
                if self.pieces.get(index + 1).is_some_and(|next| ["can't", "get"].contains(&next.lower())) =>
            {
                self.lexed.slips.push(Slip::repaired("slip", piece.range.clone(), piece.text, "s"));
                return Ok(1);
            }
            Kind::Possessive => "'s",
            Kind::Arrow => "->",
            Kind::Bullet => "*",
            Kind::Dash if self.follows(&["force", "point"]) && self.spells(index + 1, &["equip"]) => {
                self.lexed.slips.push(Slip::repaired("slip", piece.range.clone(), piece.text, "->"));
                "->"
            }
            Kind::Dash => self.dash(index),
            Kind::Quote if self.title_words(index).is_some() => return Ok(self.quoted_words(index)),
            Kind::Quote | Kind::Apostrophe => pieces::quote(&self.pieces, index, self.follows(&["<", "(", "/", ":"])),
        };
        self.tokens.push(Token::mark(mark, piece.range.clone()));
        Ok(1)
    }

    fn word(&mut self, index: usize) -> Result<usize, Refusal> {
        let piece = self.pieces[index].clone();
        let lower = piece.lower();
        let next = self.pieces.get(index + 1).map_or("", Piece::lower);
        let is_counter = matches!(next, "counter" | "counters");
        // A Trap is completed once, so a choice among its triggers is just a list of them.
        let is_trap = matches!(lower, "choose" | "or") && self.names.face.is_some_and(Face::is_trap);
        let joins = [&["choose", "one", ":", "when"][..], &["or", ":", "when"]]
            .into_iter()
            .find(|words| is_trap && self.spells(index, words));
        if let Some(words) = joins {
            self.tokens.push(Token::mark("|", self.range(index, words.len() - 1)));
            return Ok(words.len() - 1);
        } else if let Some((words, length)) = self.subordinate(index) {
            self.push("$subordinate", &words, index, length, false);
            return Ok(length);
        } else if piece.is_number() {
            let number = number(piece.text, piece.range.clone())?;
            self.push(&number.to_compact_string(), piece.text, index, 1, false);
        } else if is_variable(&piece) {
            self.push("$var", piece.text, index, 1, false);
        } else if lower == "tap" && ["->", "→", ","].contains(&next) {
            self.push("$tap", piece.text, index, 1, false);
        } else if is_counter && self.names.vocabulary.counters.contains(lower) {
            self.push("$counter", lower, index, 1, false);
        } else if is_counter && piece.canonical.is_none() {
            self.counter(index);
        } else if let Some((meant, length)) = slips::keyword(&self.pieces[index..], self.names.vocabulary) {
            let range = self.range(index, length);
            self.lexed.slips.push(Slip::repaired("misspelling", range.clone(), &self.text[range], &meant.0));
            return self.name(index, Name { length, meaning: Meaning::Keyword(&meant.0, meant.1) });
        } else if let Some(name) = self.names.at(&self.pieces, index) {
            return self.name(index, name);
        } else if let Some((spelt, meant)) =
            words::PHRASES.iter().find(|(spelt, _)| spelt[1] == next && self.spells(index, spelt))
        {
            self.push(meant, piece.text, index, spelt.len(), false);
            return Ok(spelt.len());
        } else if let Some(meant) = slips::agreement(&self.pieces, index) {
            self.repair("slip", index, meant)?;
        } else if let Some((form, inflected)) = piece.canonical {
            self.push(form, piece.text, index, 1, inflected);
        } else {
            self.strange_word(index)?;
        }
        Ok(1)
    }

    /// The stats and name in such words as `30/1/1 Scrap Drone Subordinates`, and how many pieces they all take.
    fn subordinate(&self, index: usize) -> Option<(String, usize)> {
        let [speed, slash, power, other_slash, health, rest @ ..] = &self.pieces[index..] else { return None };
        let stats = [speed, power, health];
        let is_stat =
            |piece: &&Piece| piece.is_number() && piece.text.parse().is_ok_and(|stat: i32| stat <= MAX_NUMBER);
        if [slash.text, other_slash.text] != ["/"; 2] || !stats.iter().all(is_stat) {
            return None;
        }
        let mut words = rest.iter().take_while(|piece| {
            piece.is_capitalised() || piece.is_number() || piece.kind == Kind::Possessive || piece.text == "of"
        });
        let length = words.position(|piece| ["Subordinate", "Subordinates"].contains(&piece.text))?;
        let name = if length == 0 { "" } else { &self.text[self.range(index + 5, length)] };
        let stats = stats.map(|stat| stat.text).join("/");
        Some(([stats.as_str()].into_iter().chain(name.split_whitespace()).collect::<Vec<_>>().join(" "), length + 6))
    }

    fn name(&mut self, index: usize, Name { length, meaning }: Name) -> Result<usize, Refusal> {
        match meaning {
            Meaning::Own => self.push("$self", "It", index, length, false),
            Meaning::Keyword(name, parameter) => self.push(keyword_word(parameter), name, index, length, false),
            Meaning::Subtype { name, plural } => {
                // "Non" denies only the subtype that it is joined to.
                let denied = self.tokens.last().is_some_and(|last| last.word == "non");
                let first = self.names.subtype(&self.pieces[index..]).filter(|_| denied);
                let (length, name, plural) = first.unwrap_or((length, &name, plural));
                self.push("$sub", name, index, length, plural);
                return Ok(length);
            }
            Meaning::Title(title) if self.pieces.get(index + length).is_some_and(|next| next.text == "subtype") => {
                self.push("$sub", title, index, length, false)
            }
            Meaning::Title(title) => self.push("$name", title, index, length, false),
            Meaning::Unknown => return self.unknown_name(index, length),
        }
        Ok(length)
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

fn is_variable(piece: &Piece) -> bool {
    VARIABLES.contains(&piece.text)
}

/// What the grammar reads in place of a keyword.
pub(super) fn keyword_word(parameter: Parameter) -> &'static str {
    match parameter {
        Parameter::None | Parameter::Activation => "$kw",
        Parameter::Ability => "$kwa",
        Parameter::Cards => "$kws",
        Parameter::Condition | Parameter::NumberAndCondition => "$kwi",
        Parameter::Number => "$kwn",
        Parameter::Effect => "$kwe",
        Parameter::Cost => "$kwc",
    }
}
