//! What the grammar allows at the cursor.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::usage::{self, Usage};
use super::{Completion, Sort};
use crate::dialect::{Dialect, Face};
use crate::parse;
use crate::words::{Token, fold};
use cardc_printer::capitalised;

/// A name is still finished when so many of its words have been begun.
const LONGEST_NAME: usize = 3;
/// Card names are too many to list before so many letters are typed.
const LETTERS_OF_NAME: usize = 2;
/// The lexer reads some words by what follows them: the arrow after a cost, a closing quote, or that quoted words are
/// part of a name. So an unfinished line is read with each of these after it.
const ENDINGS: [&str; 5] = ["0", "0 ->", "0\"", "0 -> 0\"", "in its name"];

pub(crate) fn complete<D: Dialect>(vocabulary: &D, typed: &str, face: Option<&Face<D>>) -> Vec<Completion> {
    let line = typed.rsplit(['|', '\n']).next().unwrap_or(typed).trim_start();
    // An option or a bullet on a line of its own is a sentence like any other.
    let line = ["* ", "- ", "• "].iter().find_map(|bullet| line.strip_prefix(bullet)).unwrap_or(line);
    let usage = Usage::of::<D>();
    let mut found = Vec::new();
    for (words_begun, start) in starts(line).enumerate() {
        let (before, begun) = line.split_at(start);
        let (key, lead) = (fold(begun), usage::words(before));
        let fits = |(words, sort): &(String, Sort)| match sort {
            Sort::Word | Sort::Symbol if words_begun > 0 => false,
            Sort::Name if key.len() < LETTERS_OF_NAME => false,
            _ => fold(words).starts_with(&key),
        };
        for (words, sort) in offers(vocabulary, before, face).into_iter().filter(fits) {
            let rank = Reverse((words_begun, usage.counts(&lead, &words)));
            let needs_capital = begins_sentence(before) || begun.starts_with(char::is_uppercase);
            let words = if needs_capital { capitalised(&words) } else { words };
            found.push((rank, Completion { words, sort, replaces: begun.len() }));
        }
    }
    found.sort_by(|(one, a), (other, b)| (one, a.sort, &a.words).cmp(&(other, b.sort, &b.words)));
    let mut seen = BTreeSet::new();
    found.into_iter().map(|(_, completion)| completion).filter(|it| seen.insert(it.words.clone())).collect()
}

/// Where the last word starts, and then each capitalised word that leads up to it.
fn starts(line: &str) -> impl Iterator<Item = usize> {
    let start_of_last = |text: &str| text.trim_end_matches(|c: char| c.is_alphanumeric() || "'’".contains(c)).len();
    let earlier = move |start: &usize| {
        let before = line[..*start].strip_suffix([' ', '-'])?;
        Some(start_of_last(before)).filter(|start| before[*start..].starts_with(char::is_uppercase))
    };
    std::iter::successors(Some(start_of_last(line)), earlier).take(LONGEST_NAME)
}

fn begins_sentence(before: &str) -> bool {
    let before = before.trim_end_matches([' ', '"', '“']);
    before.is_empty() || [".", "->", "→", ":"].iter().any(|mark| before.ends_with(mark))
}

/// All that can follow some whole words, as it is spelt.
fn offers<D: Dialect>(vocabulary: &D, before: &str, face: Option<&Face<D>>) -> Vec<(String, Sort)> {
    let mut next = next_words(vocabulary, before, face);
    // A fault in an earlier sentence does not silence this one.
    if let Some((_, sentence)) = before.rsplit_once(". ").filter(|_| next.is_empty()) {
        next = next_words(vocabulary, sentence, face);
    }
    let spellings = |word: &str| -> Vec<String> {
        match Usage::of::<D>().spellings(word) {
            _ if word.starts_with('$') => vocabulary.spellings(word, face).into_iter().map(str::to_owned).collect(),
            [] if word.starts_with(char::is_alphabetic) || word == "->" => vec![word.to_owned()],
            usual => usual.to_vec(),
        }
    };
    // Of the numbers, only "one" is written as a word as often as not.
    let words = next.iter().map(|word| if word == "0..9" { "1" } else { word });
    let sort = |word| if word == "1" { Sort::Word } else { Sort::of(word) };
    words.flat_map(|word| spellings(word).into_iter().map(move |spelt| (spelt, sort(word)))).collect()
}

fn next_words<D: Dialect>(vocabulary: &D, before: &str, face: Option<&Face<D>>) -> BTreeSet<String> {
    let mut readings: Vec<Vec<Token>> = Vec::new();
    for ending in ENDINGS {
        let lexed = vocabulary.lex(&[before, ending].concat(), face);
        let Some(mut tokens) = lexed.ok().and_then(|mut lexed| lexed.lines.pop()) else { continue };
        tokens.truncate(tokens.iter().take_while(|token| token.range.end <= before.len()).count());
        if readings.iter().all(|known| !known.iter().map(|it| &it.word).eq(tokens.iter().map(|it| &it.word))) {
            readings.push(tokens);
        }
    }
    readings.iter().flat_map(|tokens| parse::onward(D::words(), tokens)).collect()
}
