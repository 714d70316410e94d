use std::ops::Range;

use cardc_compiler::fold;
use cardc_ir::swtcg::{Face, Printed};
use cardc_source::Diagnostic;

use crate::card::Card;
use crate::code::lint;
use crate::{Finding, Survey, finding, words};

lint! {
    /// A card takes a Subordinate with other stats than the Subordinate's own row has.
    ///
    /// "Take 1 30/2/3 Rim Sentry Subordinate" is compared with the Subordinates named Rim Sentry, and passes if any of them
    /// is 30/2/3. A name that is one letter from that of a Subordinate of the set is reported too.
    Warning "subordinate-mismatch"
}

/// Where the text has such words as `30/2/2 Rim Sentry Subordinate`.
struct Mention {
    stats: Range<usize>,
    name: Range<usize>,
}

fn check(card: &Card, survey: &Survey) -> Vec<Finding> {
    finding::all(mentions(card).into_iter().filter_map(|mention| fault(card, mention, survey)))
}

fn fault(card: &Card, mention: Mention, survey: &Survey) -> Option<Diagnostic> {
    let (written, name) = (&card.text.text()[mention.stats.clone()], &card.text.text()[mention.name.clone()]);
    let key = fold(name);
    let rows = || survey.subordinates_titled(&key);
    let has_stats = |row: &Card| stats(row).is_none_or(|stats| stats == written);
    let is_ours = |row: &&Card| row.record.set == card.record.set;
    // A set with several Subordinates of one name tells them apart by what follows the name.
    if rows().any(has_stats) || survey.subordinates_from(&card.record.set, &key).any(has_stats) {
        return None;
    }
    if let Some(row) = rows().find(is_ours).or_else(|| rows().next()) {
        let (span, meant) = (card.text.span_of(mention.stats), stats(row)?);
        let message =
            format!("this takes a {written} {name}, but that Subordinate's row in {} has {meant}", row.record.set);
        return Some(Diagnostic::warning(NAME, span, message).help("make the text and the row agree").fix(span, meant));
    }
    let titles = survey.titles.around(&key).map(|first| &survey.cards[first].key);
    let near = titles.filter(|title| key.len() >= 6 && words::are_one_edit_apart(title, &key));
    let own_rows = near.flat_map(|title| survey.subordinates_titled(title)).filter(is_ours);
    let row = own_rows.filter(|row| has_stats(row)).min_by_key(|row| row.index)?;
    let span = card.text.span_of(mention.name);
    let message = format!("no Subordinate is named \"{name}\", but one is named \"{}\"", row.title);
    Some(Diagnostic::warning(NAME, span, message).help("make the text and the row agree").fix(span, &row.title))
}

fn stats(row: &Card) -> Option<String> {
    match row.face.as_ref().map(|face| [face.speed, face.power, face.health])? {
        [Some(Printed::Number(speed)), Some(Printed::Number(power)), Some(Printed::Number(health))] => {
            Some(format!("{speed}/{power}/{health}"))
        }
        _ => None,
    }
}

fn mentions(card: &Card) -> Vec<Mention> {
    let text = card.text.text();
    let words = if text.contains(Face::SUBORDINATE) { &card.words[..] } else { &[] };
    let mention = |start: usize| {
        let [speed, _, health, rest @ ..] = &words[start..] else { return None };
        let stats = speed.range.start..health.range.end;
        let is_number = |part: &&str| part.parse::<u16>().is_ok();
        let mut name =
            rest.iter().take(8).take_while(|word| !word.text.starts_with(char::is_lowercase) || word.text.len() <= 6);
        let length = name.position(|word| word.text.starts_with(Face::SUBORDINATE))?;
        let name = rest.first()?.range.start..rest.get(length.checked_sub(1)?)?.range.end;
        (text[stats.clone()].split('/').filter(is_number).count() == 3).then_some(Mention { stats, name })
    };
    (0..words.len()).filter_map(mention).collect()
}
