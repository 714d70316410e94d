//! Says how far a line could be read, and what could have stood there.

use std::sync::{Mutex, PoisonError};

use pest::error::ErrorVariant;
use rustc_hash::FxHashSet;

use super::{read, width};
use crate::near::are_one_edit_apart;
use crate::refusal::Refusal;
use crate::words::{Token, Words};

/// pest's switch for detailed errors is process-wide, and slows every parse that starts while it is on.
static DETAIL: Mutex<()> = Mutex::new(());

const MOST_SUGGESTIONS: usize = 6;

pub(super) fn explain(language: &Words, words: &str, tokens: &[Token], text: &str) -> Refusal {
    let Some((furthest, tried)) = furthest_attempts(language, words) else { return too_deep(tokens) };
    let phrases: FxHashSet<&str> = tried.iter().flat_map(|token| token.lines()).collect();
    let starts = tokens.iter().scan(0, |offset, token| Some(std::mem::replace(offset, *offset + width(token))));
    let reached = starts.take_while(|start| *start < furthest).count();

    // A phrase of several words fails at its start, though its first words may have been there.
    let matched =
        |phrase: &str| phrase.split_whitespace().zip(&tokens[reached..]).take_while(|(a, b)| *a == b.word).count();
    let further = phrases.iter().map(|phrase| matched(phrase)).max().unwrap_or(0);
    let closest = phrases.iter().filter(|phrase| matched(phrase) == further);
    let mut expected: Vec<&str> = closest.filter_map(|phrase| phrase.split_whitespace().nth(further)).collect();
    expected.sort_unstable();
    expected.dedup();

    let Some(token) = tokens.get(reached + further) else {
        let range = tokens.last().map_or(0..0, |last| last.range.clone());
        return suggest(Refusal::mistake("cut-short", range, "the text stops in mid-sentence"), &expected);
    };
    let written = &text[token.range.clone()];
    let is_strange = written.len() > 3 && !language.has(token.word.as_str());
    let lower = written.to_lowercase();
    let near = |spelling: &str| are_one_edit_apart(spelling, &lower);
    let slip = expected.iter().find(|word| is_strange && (near(word) || near(&[word, "s"].concat())));
    if let Some(meant) = slip {
        let meant =
            if written.ends_with('s') && !meant.ends_with('s') { format!("{meant}s") } else { (*meant).to_owned() };
        let message = format!("\"{written}\" does not fit here");
        return Refusal::mistake("wrong-word", token.range.clone(), message).guesses(vec![meant]);
    }
    let rest =
        tokens[reached + further..].iter().take(4).take_while(|token| ![".", ",", ">"].contains(&token.word.as_str()));
    let range = token.range.start..rest.last().unwrap_or(token).range.end;
    suggest(Refusal::wording(range.clone(), format!("the text can't be read from \"{}\" on", &text[range])), &expected)
}

/// The furthest offset that the parser reached and the tokens that it tried there, unless it ran into its limits.
pub(super) fn furthest_attempts(language: &Words, words: &str) -> Option<(usize, Vec<String>)> {
    let error = {
        let _only_user = DETAIL.lock().unwrap_or_else(PoisonError::into_inner);
        pest::set_error_detail(true);
        let error = read(language, words).err();
        pest::set_error_detail(false);
        error
    };
    let attempts =
        error.filter(|error| matches!(error.variant, ErrorVariant::ParsingError { .. }))?.parse_attempts()?;
    Some((attempts.max_position, attempts.expected_tokens().iter().map(ToString::to_string).collect()))
}

pub(super) fn too_deep(tokens: &[Token]) -> Refusal {
    let range = tokens.first().map_or(0..0, |first| first.range.clone());
    Refusal::mistake("too-deep", range, "this line nests too many phrases in one another")
        .help("split it into sentences")
}

fn suggest(refusal: Refusal, expected: &[&str]) -> Refusal {
    let mut names: Vec<String> = expected.iter().filter_map(|word| describe(word)).collect();
    names.dedup();
    if names.is_empty() || names.len() > MOST_SUGGESTIONS {
        return refusal;
    }
    refusal.help(format!("it could go on with {}", names.join(" or ")))
}

fn describe(word: &str) -> Option<String> {
    let description = match word {
        "$sub" => "a subtype",
        "$trait" => "a trait",
        "$aspect" => "an aspect",
        "$token" => "the name of a token",
        "$name" | "$self" => "a card's name",
        "$kw" | "$kwn" | "$kwe" | "$kwc" | "$kwa" | "$kws" | "$kwi" => "a keyword",
        "$var" | "0..9" => "a number",
        "<" => "an ability in quotes",
        _ if word.starts_with(char::is_alphabetic) || word == "->" => return Some(["\"", word, "\""].concat()),
        _ => return None,
    };
    Some(description.into())
}
