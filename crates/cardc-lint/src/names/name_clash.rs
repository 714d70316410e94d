use std::collections::BTreeSet;

use cardc_source::Diagnostic;

use crate::across::differing_promo::differences;
use crate::card::Card;
use crate::code::lint;
use crate::row::Row;
use crate::{Finding, Survey, finding, swu, words};

lint! {
    /// Another set has a different card with the same name.
    ///
    /// Decks find a card by its name alone, so one of the two can't be played. In the TCG, versions run from A to Z and on from A2,
    /// across all sets, and the message offers the next free one. A reprint that changes nothing is no clash.
    Warning "name-clash", swtcg: check, swu: check_swu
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
    let (name, warning) = (&card.record.name, clash(card, first, &differing));
    let Some(version) = &card.version else { return Some(warning.help("give one of them another name")) };
    let free = next_free(card, survey)?;
    let warning = warning.help(format!("the next free version is ({free})"));
    Some(match name.text().rfind(&format!("({version})")) {
        Some(at) => warning.fix(name.span_of(at + 1..at + 1 + version.len()), free),
        None => warning,
    })
}

fn check_swu(card: &swu::Card, survey: &swu::Survey) -> Vec<Finding> {
    let first = survey.first_named(card);
    let (Some(a), Some(b)) = (&card.face, &first.face) else { return Vec::new() };
    let sorted = |traits: &[String]| traits.iter().cloned().collect::<BTreeSet<_>>();
    let fields = [
        ("type", (a.card_type, a.token) == (b.card_type, b.token)),
        ("traits", sorted(&a.traits) == sorted(&b.traits)),
        ("arena", a.arena == b.arena),
        ("aspects", a.aspects == b.aspects),
        ("cost", a.cost == b.cost),
        ("power", a.power == b.power),
        ("HP", a.hp == b.hp),
        ("upgrade", a.upgrade == b.upgrade),
        ("uniqueness", a.unique == b.unique),
        ("text", card.abilities.zip(first.abilities).is_none_or(|(ours, theirs)| ours == theirs)),
    ];
    let differing: Vec<_> = fields.into_iter().filter(|(_, is_same)| !is_same).map(|(field, _)| field).collect();
    let is_clash = !differing.is_empty() && first.front().record.set != card.front().record.set;
    finding::all(is_clash.then(|| clash(card.front(), first.front(), &differing).help("give one of them another name")))
}

fn clash(card: &Row, first: &Row, differing: &[&str]) -> Diagnostic {
    let (set, name, fields) = (&first.record.set, first.name(), words::listed(differing));
    let message = format!("the set {set} has a card named {name} already, which differs in {fields}");
    Diagnostic::warning(NAME, card.record.name.span(), message)
}

/// The version after the last that is taken. A gap may be a card of a set that is not in the pool.
fn next_free(card: &Card, survey: &Survey) -> Option<String> {
    let rank = |version: &String| {
        let (letter, round) = version.split_at_checked(1)?;
        Some((if round.is_empty() { 1 } else { round.parse::<u16>().ok()? }, letter.bytes().next()?))
    };
    let (round, letter) = survey.title(&card.key)?.versions.iter().flatten().filter_map(rank).max()?;
    let (round, letter) = if letter == b'Z' { (round.checked_add(1)?, 'A') } else { (round, char::from(letter + 1)) };
    Some(if round == 1 { letter.to_string() } else { format!("{letter}{round}") })
}
