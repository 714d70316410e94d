//! The lines that start with `one` or `two`.

use cardc_source::Excerpt;

use super::{Choice, Move, Play, Player, Statement};
use crate::phrase::Phrase;
use crate::scenario::CardName;
use crate::scenario::values::{Parsed, card, cards, is_digits, items, number, ordinal};
use crate::scenario::verbs::{abilities, cuts, each, moves};
use crate::spelling::plain;

/// Each verb with what follows it.
const FORMS: [(&str, &str); 16] = [
    ("plays", "CARD [using KEYWORD] [as a pilot] [on UNIT] [exploiting UNIT, ...]"),
    ("attacks", "TARGET with ATTACKER"),
    ("uses", "CARD[: ability number]"),
    ("deploys", "CARD [on UNIT]"),
    ("takes", "the initiative"),
    ("passes", ""),
    ("accepts", ""),
    ("declines", ""),
    ("chooses", "NAME, ..."),
    ("assigns", "N to CARD, ..."),
    ("names", "TITLE"),
    ("goes", "first"),
    ("lets", "PLAYER go first"),
    ("resolves", "CARD[: keyword or ability number]"),
    ("mulligans", ""),
    ("resources", "CARD, ..."),
];

/// No name holds one of a play's fixed words more often than this.
const MAX_USES_OF_A_WORD: usize = 3;

pub(super) fn read(player: Player, words: &Excerpt) -> Parsed<Vec<Statement>> {
    let (is_denied, moves) = moves(words, &FORMS, |verb, words| readings(player, verb, words))?;
    let statement = if is_denied { Statement::Cannot } else { Statement::Move };
    Ok(moves.into_iter().map(|action| statement(player, action)).collect())
}

fn readings(player: Player, verb: &str, words: &Excerpt) -> Vec<Parsed<Move>> {
    match (verb, plain(words.text()).as_str()) {
        ("takes", "the initiative" | "initiative") => vec![Ok(Move::TakeInitiative)],
        ("passes", "") => vec![Ok(Move::Pass)],
        ("accepts", "") => vec![Ok(Move::Accept)],
        ("declines", "") => vec![Ok(Move::Decline)],
        ("goes", "first") => vec![Ok(Move::First(player))],
        ("mulligans", "") => vec![Ok(Move::Mulligan)],
        (_, "") => Vec::new(),
        ("plays", _) => plays(words),
        ("attacks", _) => each(cuts(words, "with"), |(target, attacker)| {
            Ok(Move::Attack { target: card(&target)?, attacker: card(&attacker)? })
        }),
        ("uses", _) => abilities(words, |card, ability| Move::Use { card, ability }),
        ("deploys", _) => each(optional(words, "on"), |(leader, on)| {
            Ok(Move::Deploy { leader: card(&leader)?, on: on.as_ref().map(card).transpose()? })
        }),
        ("chooses", _) => vec![items(words).iter().map(choice).collect::<Parsed<_>>().map(Move::Choose)],
        ("assigns", _) => shares(words).map(|shares| shares.map(Move::Assign)).into_iter().collect(),
        ("names", _) => vec![card(words).map(|title| Move::Name(title.name))],
        ("lets", words) => {
            each(words.strip_suffix(" go first").and_then(Player::from_name), |first| Ok(Move::First(first)))
        }
        ("resolves", _) => abilities(words, |card, ability| Move::Resolve { card, ability }),
        ("resources", _) => vec![cards(words).map(Move::Resource)],
        _ => Vec::new(),
    }
}

/// The words whole, and cut at each use of `word`.
fn optional(words: &Excerpt, word: &str) -> Vec<(Excerpt, Option<Excerpt>)> {
    let cut = cuts(words, word).into_iter().take(MAX_USES_OF_A_WORD).map(|(before, after)| (before, Some(after)));
    [(words.clone(), None)].into_iter().chain(cut).collect()
}

fn plays(words: &Excerpt) -> Vec<Parsed<Move>> {
    let mut readings = Vec::new();
    for (rest, exploiting) in optional(words, "exploiting") {
        for (rest, on) in optional(&rest, "on") {
            let piloting = rest.before_ending("as a pilot").map(|rest| (rest, true));
            for (rest, as_pilot) in [(rest, false)].into_iter().chain(piloting) {
                readings.extend(each(optional(&rest, "using"), |(name, using)| {
                    Ok(Move::Play(Play {
                        card: card(&name)?,
                        using: using.map(|keyword| keyword.to_string()),
                        as_pilot,
                        on: on.as_ref().map(card).transpose()?,
                        exploiting: exploiting.as_ref().map_or(Ok(Vec::new()), cards)?,
                    }))
                }));
            }
        }
    }
    // A keyword is not looked up, so a reading in which it swallows other parts must not be taken.
    let is_keyword = |using: &String| !plain(using).split(' ').any(|word| matches!(word, "as" | "on" | "exploiting"));
    readings.retain(|reading| !matches!(reading, Ok(Move::Play(play)) if !play.using.iter().all(is_keyword)));
    readings
}

/// Reads `N to CARD, ...`. A comma that no such number follows is part of a name.
fn shares(words: &Excerpt) -> Option<Parsed<Vec<(u32, CardName)>>> {
    let share = |words: &Excerpt| {
        let (amount, rest) = words.first_word();
        let (to, name) = rest.first_word();
        (is_digits(&amount) && plain(to.text()) == "to").then_some((amount, name))
    };
    let text = words.text();
    let starts_share = |comma: &usize| text[comma + 1..].trim_start().starts_with(|c: char| c.is_ascii_digit());
    let ends = text.match_indices(',').map(|(offset, _)| offset).filter(starts_share).chain([text.len()]);
    let (mut start, mut shares) = (0, Vec::new());
    for end in ends {
        let (amount, name) = share(&words.slice(start..end).trim())?;
        shares.push(number(&amount).and_then(|amount| Ok((amount, card(&name)?))));
        start = end + 1;
    }
    Some(shares.into_iter().collect())
}

fn choice(words: &Excerpt) -> Parsed<Choice> {
    let (first, rest) = words.first_word();
    if is_digits(words) {
        number(words).map(Choice::Number)
    } else if plain(first.text()) == "option" && is_digits(&rest) {
        ordinal(&rest).map(Choice::Option)
    } else {
        card(words).map(Choice::Named)
    }
}
