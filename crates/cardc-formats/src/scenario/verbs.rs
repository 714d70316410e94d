//! What the moves of all games have in common: a verb, an optional "cannot", and names with fixed words between them.

use cardc_source::Excerpt;

use super::values::{MAX_CUTS, Parsed, card, is_digits, ordinal, unknown_word, viable};
use super::{AbilityName, CardName};
use crate::phrase::Phrase;
use crate::spelling::plain;

/// Reads what follows a player's name, and says whether it begins with "cannot".
///
/// `forms` has each verb with what follows it, and `readings` reads that for a verb of the table.
pub(super) fn moves<M>(
    words: &Excerpt,
    forms: &[(&str, &str)],
    readings: impl Fn(&str, &Excerpt) -> Vec<Parsed<M>>,
) -> Parsed<(bool, Vec<M>)> {
    let (first, rest) = words.first_word();
    let is_denied = matches!(plain(first.text()).as_str(), "cannot" | "can't" | "can’t");
    let (verb, rest) = if is_denied { rest.first_word() } else { (first, rest) };
    let verb = plain(verb.text());
    let Some((verb, form)) = forms.iter().find(|(known, _)| *known == verb || infinitive(known) == verb) else {
        return Err(unknown_word("a move", &verb, &forms.iter().map(|(verb, _)| *verb).collect::<Vec<_>>()));
    };
    let help = format!("write this move as \"{}\"", format!("{verb} {form}").trim_end());
    Ok((is_denied, viable(readings(verb, &rest), &help)?))
}

fn infinitive(verb: &str) -> &str {
    let ending = if ["ches", "sses", "oes"].iter().any(|ending| verb.ends_with(ending)) { "es" } else { "s" };
    verb.strip_suffix(ending).unwrap_or(verb)
}

pub(super) fn each<T, M>(parts: impl IntoIterator<Item = T>, read: impl Fn(T) -> Parsed<M>) -> Vec<Parsed<M>> {
    parts.into_iter().map(read).collect()
}

/// What stands before and after each use of a word, the last use first.
pub(super) fn cuts(words: &Excerpt, word: &str) -> Vec<(Excerpt, Excerpt)> {
    let lower = words.text().to_ascii_lowercase();
    let stands_alone = |offset: &usize| {
        lower[..*offset].ends_with(char::is_whitespace) && lower[offset + word.len()..].starts_with(char::is_whitespace)
    };
    let offsets: Vec<_> =
        lower.match_indices(word).map(|(offset, _)| offset).filter(stands_alone).take(MAX_CUTS).collect();
    offsets.into_iter().rev().map(|offset| words.around(offset, word.len())).collect()
}

/// The readings of `CARD[: keyword or ability number]`.
pub(super) fn abilities<M>(words: &Excerpt, action: fn(CardName, Option<AbilityName>) -> M) -> Vec<Parsed<M>> {
    let named = words.text().rfind(':').map(|offset| words.around(offset, 1)).map(|(name, ability)| {
        let ability = match ability.text() {
            "" => return Err("a keyword or an ability's number is missing after the colon".to_owned()),
            _ if is_digits(&ability) => AbilityName::Number(ordinal(&ability)?),
            keyword => AbilityName::Keyword(keyword.to_owned()),
        };
        Ok(action(card(&name)?, Some(ability)))
    });
    [card(words).map(|card| action(card, None))].into_iter().chain(named).collect()
}
