//! Says how the grammar lets a line go on.

use std::collections::BTreeSet;

use super::error::furthest_attempts;
use super::{opens_too_many, spelt_out};
use crate::words::{Token, Words};

/// No rule reads this, so the parser tries everything that could stand in its place.
const STRANGER: &str = "~ ";
/// The most words that a rule spells out in one piece, less one.
const LONGEST_LEAD: usize = 7;

/// The canonical words that can follow these, the first words of a line.
pub(crate) fn onward(language: &Words, tokens: &[Token]) -> BTreeSet<String> {
    let mut next = BTreeSet::new();
    if opens_too_many(tokens) {
        return next;
    }
    // A phrase of several words is tried at its start, so those that have begun are found by going back.
    for begun in 0..=LONGEST_LEAD.min(tokens.len()) {
        let (before, lead) = tokens.split_at(tokens.len() - begun);
        let (before, lead) = (spelt_out(before), spelt_out(lead));
        let attempts = furthest_attempts(language, &[&before, STRANGER].concat());
        let Some((_, tried)) = attempts.filter(|(furthest, _)| *furthest == before.len()) else { continue };
        let rests = tried.iter().flat_map(|token| token.lines()).filter_map(|phrase| phrase.strip_prefix(&lead));
        next.extend(rests.filter_map(|rest| rest.split_whitespace().next()).map(str::to_owned));
    }
    next
}
