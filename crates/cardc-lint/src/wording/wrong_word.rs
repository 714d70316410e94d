use std::ops::Range;

use cardc_compiler::is_english;
use cardc_source::Diagnostic;

use crate::card::Card;
use crate::code::lint;
use crate::words::{self, Word};
use crate::{Finding, Survey};

lint! {
    /// A real word stands where a word much like it was meant.
    ///
    /// As in "When the battle phase sends", or "than" for "then". A spelling checker passes these. cardc never swaps one real
    /// word for another, so the card is refused and the fix is only a suggestion.
    Error "wrong-word"
}

/// Words that are taken for one another, though they are short or more than one edit apart.
const CONFUSED: [&[&str]; 9] = [
    &["to", "too", "two"],
    &["their", "there"],
    &["of", "or", "on", "off"],
    &["is", "it", "in", "if"],
    &["the", "they", "then"],
    &["an", "and", "any"],
    &["your", "you're", "you"],
    &["lose", "loose"],
    &["unit", "until"],
];
/// How many words are tried for each error.
const TRIES: usize = 10;

fn check(card: &Card, survey: &Survey) -> Vec<Finding> {
    card.unread().into_iter().take(5).filter_map(|(error, stop)| fault(card, error, stop, survey)).collect()
}

/// The word at fault is the one at which reading stopped, or the one before it.
fn fault(card: &Card, error: &Diagnostic, stop: Range<usize>, survey: &Survey) -> Option<Finding> {
    let line = card.line_at(stop.start);
    let suspects = card.words.iter().filter(|word| (line.start..=stop.start).contains(&word.range.start)).rev().take(2);
    let tries = suspects.flat_map(|word| likely(word.text, survey).into_iter().map(move |meant| (word, meant)));
    let mending: Vec<(&Word, String)> =
        tries.take(TRIES).filter(|(word, meant)| survey.mends(card, word.range.clone(), meant)).collect();
    let (word, meant) = mending.first()?;
    let mut options: Vec<&str> =
        mending.iter().filter(|(other, _)| other.range == word.range).map(|(_, meant)| meant.as_str()).collect();
    options.sort_unstable();
    options.dedup();
    let span = card.text.span_of(word.range.clone());
    let found = if is_english(word.text) || survey.lexicon.has_word(word.text) {
        Diagnostic::error(NAME, span, format!("\"{}\" does not fit here", word.text))
    } else {
        Diagnostic::error(super::misspelling::NAME, span, format!("\"{}\" is not a word", word.text))
    };
    let found = found.label("a mistake").guesses(options.iter().map(ToString::to_string).collect()).fix(span, meant);
    Some(Finding::instead_of(found, [error]))
}

fn likely(word: &str, survey: &Survey) -> Vec<String> {
    let lower = word.to_lowercase();
    let confused = CONFUSED.into_iter().filter(|group| group.contains(&lower.as_str())).flatten();
    let mut near = if word.len() > 3 { survey.lexicon.neighbours(word) } else { Vec::new() };
    near.sort_by_key(|meant| !words::are_transposed(meant, &lower));
    // A long keyword is known even with two letters wrong.
    let keywords = survey.pool.keywords.iter().map(|keyword| &keyword.name).filter(|_| (6..40).contains(&word.len()));
    let is_two_off =
        |name: &str| name.chars().count().abs_diff(word.chars().count()) <= 2 && strsim::osa_distance(name, word) == 2;
    near.extend(keywords.filter(|name| is_two_off(name) && !is_english(word)).cloned());
    let is_another = |meant: &String| meant.to_lowercase().trim_end_matches('s') != lower.trim_end_matches('s');
    confused
        .map(|meant| (*meant).to_owned())
        .chain(near)
        .filter(is_another)
        .map(|meant| words::cased_like(word, &meant))
        .collect()
}
