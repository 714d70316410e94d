use cardc_source::Diagnostic;

use crate::card::Card;
use crate::code::lint;
use crate::row::Row;
use crate::{Finding, Survey, finding, swu};

lint! {
    /// Two cards of a set have the same number.
    ///
    /// Promos and other cards with a tag, such as `(Starter)`, carry the number of another printing and are not compared.
    /// Subordinates and tokens are numbered apart from the other cards.
    Warning "duplicate-number", swtcg: check, swu: check_swu
}

fn check(card: &Card, survey: &Survey) -> Vec<Finding> {
    finding::all(fault(card, survey))
}

fn fault(card: &Card, survey: &Survey) -> Option<Diagnostic> {
    let number = card.number().filter(|_| !card.is_special_printing())?;
    let is_rival = |other: &&Card| !other.is_special_printing() && other.is_subordinate() == card.is_subordinate();
    let first = survey.numbered(&card.record.set, number).find(is_rival).filter(|first| first.name() != card.name())?;
    clash(card, first.name(), number)
}

fn check_swu(card: &swu::Card, survey: &swu::Survey) -> Vec<Finding> {
    let fault = |number| {
        clash(card.front(), survey.first_numbered(card).filter(|first| *first != card.front().name())?, number)
    };
    finding::all(card.front().number().and_then(fault))
}

fn clash(card: &Row, first: &str, number: u32) -> Option<Diagnostic> {
    let message = format!("{first} has the number {number} in this set already");
    Some(Diagnostic::warning(NAME, card.field("number")?.span(), message).help("give each card a number of its own"))
}
