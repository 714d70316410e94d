use cardc_source::Diagnostic;

use crate::card::Card;
use crate::code::lint;
use crate::{Finding, Survey, finding};

lint! {
    /// Two cards of a set have the same number.
    ///
    /// Promos and other cards with a tag, such as `(Starter)`, carry the number of another printing and are not compared.
    /// Subordinates are numbered apart from the other cards.
    Warning "duplicate-number"
}

fn check(card: &Card, survey: &Survey) -> Vec<Finding> {
    finding::all(fault(card, survey))
}

fn fault(card: &Card, survey: &Survey) -> Option<Diagnostic> {
    let number = card.number().filter(|_| !card.is_special_printing())?;
    let is_rival = |other: &&Card| !other.is_special_printing() && other.is_subordinate() == card.is_subordinate();
    let first = survey.numbered(&card.record.set, number).find(is_rival).filter(|first| first.name() != card.name())?;
    let message = format!("{} has the number {number} in this set already", first.name());
    Some(Diagnostic::warning(NAME, card.field("number")?.span(), message).help("give each card a number of its own"))
}
