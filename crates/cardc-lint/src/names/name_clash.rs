use cardc_source::Diagnostic;

use crate::across::differing_promo::differences;
use crate::card::Card;
use crate::code::lint;
use crate::{Finding, Survey, finding, words};

lint! {
    /// Another set has a different card with the same name.
    ///
    /// Decks find a card by its name alone, so one of the two can't be played. Versions run from A to Z and on from A2,
    /// across all sets, and the message offers the next free one. A reprint that changes nothing is no clash.
    Warning "name-clash"
}

fn check(card: &Card, survey: &Survey) -> Vec<Finding> {
    finding::all(fault(card, survey))
}

fn fault(card: &Card, survey: &Survey) -> Option<Diagnostic> {
    let is_namesake = |other: &&Card| !other.name().ends_with('}');
    let mut printings = is_namesake(&card).then(|| survey.printings(card, &card.tags))?;
    let first = printings.find(is_namesake).filter(|first| first.record.set != card.record.set)?;
    let differing: Vec<_> = differences(card, first).into_iter().map(|difference| difference.field).collect();
    if differing.is_empty() {
        return None;
    }
    let (name, set) = (&card.record.name, &first.record.set);
    let message = format!(
        "the set {set} has a card named {} already, which differs in {}",
        first.name(),
        words::listed(&differing)
    );
    let warning = Diagnostic::warning(NAME, name.span(), message);
    let Some(version) = &card.version else { return Some(warning.help("give one of them another name")) };
    let free = next_free(card, survey)?;
    let warning = warning.help(format!("the next free version is ({free})"));
    Some(match name.text().rfind(&format!("({version})")) {
        Some(at) => warning.fix(name.span_of(at + 1..at + 1 + version.len()), free),
        None => warning,
    })
}

/// The version after the last that is taken. A gap may be a card of a set that is not in the pool.
fn next_free(card: &Card, survey: &Survey) -> Option<String> {
    let rank = |version: &String| {
        let (letter, round) = version.split_at_checked(1)?;
        Some((if round.is_empty() { 1 } else { round.parse::<u16>().ok()? }, letter.bytes().next()?))
    };
    let (round, letter) = survey.titles.get(&card.key)?.versions.iter().flatten().filter_map(rank).max()?;
    let (round, letter) = if letter == b'Z' { (round.checked_add(1)?, 'A') } else { (round, char::from(letter + 1)) };
    Some(if round == 1 { letter.to_string() } else { format!("{letter}{round}") })
}
