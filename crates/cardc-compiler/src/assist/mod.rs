//! What an editor shows and offers while card text is typed.

mod complete;
mod usage;

use std::ops::Range;

use cardc_formats::CardRecord;

use crate::dialect::{Dialect, Face};
use crate::words::Token;
pub(crate) use complete::complete;

/// `card` is the one whose text it is. A keyword's definition has none.
pub trait Assistant {
    /// What can finish or follow the last word of `typed`, the text before the cursor. The likeliest comes first.
    fn complete(&self, typed: &str, card: Option<&CardRecord>) -> Vec<Completion>;

    /// The names, numbers and symbols of a text, in their order.
    fn terms(&self, text: &str, card: Option<&CardRecord>) -> Vec<Term>;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completion {
    pub words: String,
    pub sort: Sort,
    /// How many bytes before the cursor it replaces.
    pub replaces: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Term {
    pub range: Range<usize>,
    pub sort: Sort,
    /// A name as its definition spells it.
    pub name: String,
}

/// What some words of card text are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sort {
    Word,
    Symbol,
    Keyword,
    /// A subtype, a trait, an aspect or a kind of counter.
    Subtype,
    /// That of a card or a token.
    Name,
    Number,
    Reminder,
}

impl Sort {
    /// Of a canonical word.
    fn of(word: &str) -> Self {
        match word {
            "$sub" | "$trait" | "$aspect" | "$counter" => Self::Subtype,
            "$name" | "$self" | "$token" | "$subordinate" => Self::Name,
            "$var" => Self::Number,
            "->" => Self::Symbol,
            _ if word.starts_with("$kw") => Self::Keyword,
            _ if word.starts_with('$') => Self::Symbol,
            _ if word.starts_with(|c: char| c.is_ascii_digit()) => Self::Number,
            _ => Self::Word,
        }
    }
}

pub(crate) fn terms<D: Dialect>(vocabulary: &D, text: &str, face: Option<&Face<D>>) -> Vec<Term> {
    let mut found = Vec::new();
    let mut start = 0;
    // A line is read alone, so that a fault in one leaves the others their colours.
    for line in text.split(['|', '\n']) {
        let lexed = vocabulary.lex(line, face).unwrap_or_default();
        let placed = |range: Range<usize>| start + range.start..start + range.end;
        let term = |token: &Token| Term {
            range: placed(token.range.clone()),
            sort: Sort::of(&token.word),
            name: token.value.to_string(),
        };
        found.extend(lexed.lines.iter().flatten().map(term));
        for reminder in &lexed.reminders {
            let range = |(at, _)| placed(at..at + reminder.len());
            let ranges = line.match_indices(reminder).map(range);
            found.extend(ranges.map(|range| Term { range, sort: Sort::Reminder, name: String::new() }));
        }
        start += line.len() + 1;
    }
    // "one" in "one of your units" is a number only to the grammar.
    let is_spelt_out = |term: &Term| term.sort == Sort::Number && term.name.contains(char::is_lowercase);
    found.retain(|term| term.sort != Sort::Word && !term.range.is_empty() && !is_spelt_out(term));
    found.sort_by_key(|term| term.range.start);
    found.dedup_by(|next, kept| next.range.start < kept.range.end);
    found
}
