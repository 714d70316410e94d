//! Numbers and comparisons.

use cardc_grammar::Rule;
use cardc_ir::{Amount, Comparison, Game, Rounding};

use crate::parse::Phrase;

pub(crate) fn plus<G: Game>(left: Amount<G>, right: Amount<G>) -> Amount<G> {
    match (left, right) {
        (Amount::Number(left), Amount::Number(right)) => Amount::Number(left.saturating_add(right)),
        (left, right) => Amount::Sum(Box::new(left), Box::new(right)),
    }
}

pub(crate) fn number(phrase: Phrase) -> i32 {
    phrase.first_word().parse().unwrap_or(0)
}

pub(crate) fn rounding(phrase: Phrase) -> Rounding {
    if phrase.says("up") { Rounding::Up } else { Rounding::Down }
}

pub(crate) fn comparison(phrase: Phrase) -> Comparison {
    let less = phrase.says("less") || phrase.says("lower");
    let more = ["more", "greater", "higher"].iter().any(|word| phrase.says(word));
    match (less, more, phrase.says("equal")) {
        (true, _, true) => Comparison::AtMost,
        (true, _, false) => Comparison::Less,
        (_, true, true) => Comparison::AtLeast,
        (_, true, false) => Comparison::Greater,
        _ => phrase.pick(&[("least", Comparison::AtLeast), ("most", Comparison::AtMost)]).unwrap_or(Comparison::Equal),
    }
}

/// What "3", "3 or less" or "3 or more" asks.
pub(crate) fn bound_comparison(bound: Phrase) -> Comparison {
    match comparison(bound) {
        Comparison::Less => Comparison::AtMost,
        Comparison::Greater => Comparison::AtLeast,
        other => other,
    }
}

/// The index that "first" or "second" stands for.
pub(crate) fn ordinal(phrase: Phrase) -> Option<usize> {
    crate::words::ORDINALS.iter().position(|word| phrase.child(Rule::ordinal).is_some_and(|o| o.says(word)))
}
