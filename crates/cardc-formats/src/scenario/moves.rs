//! The lines that start with `dark` or `light`.

use cardc_source::Excerpt;

use super::values::{MAX_CUTS, Parsed, card, cards, faces, is_digits, items, number, ordinal, unknown_word, viable};
use super::{AbilityName, Arena, CardName, Choice, Destination, Move, Placement, Player, Statement, Zone};
use crate::phrase::Phrase;
use crate::spelling::plain;

/// Each verb with what follows it.
const FORMS: [(&str, &str); 20] = [
    ("attacks", "DEFENDER with ATTACKER"),
    ("plays", "CARD [enhanced] [for its other cost]"),
    ("uses", "CARD[: keyword or ability number]"),
    ("deploys", "CARD [on top|beneath [UNIT]|to ARENA|to build zone] [for its other cost]"),
    ("completes", "CARD [enhanced] [to ARENA] [for its other cost]"),
    ("builds", "N on CARD"),
    ("moves", "CARD to UNIT, ARENA or build zone"),
    ("retreats", "CARD"),
    ("equips", "CARD to UNIT"),
    ("detaches", "CARD"),
    ("rearranges", "CARD"),
    ("accepts", ""),
    ("declines", ""),
    ("chooses", "NAME, ..."),
    ("assigns", "N to CARD"),
    ("rerolls", "FACE ..."),
    ("bids", "N"),
    ("resolves", "CARD[: keyword or ability number]"),
    ("mulligans", "CARD, ..."),
    ("puts", "CARD [on top|beneath|to ARENA|face down]"),
];

pub(super) fn read(player: Player, words: &Excerpt) -> Parsed<Vec<Statement>> {
    let (first, rest) = words.first_word();
    let is_denied = matches!(plain(first.text()).as_str(), "cannot" | "can't" | "can’t");
    let (verb, rest) = if is_denied { rest.first_word() } else { (first, rest) };
    let verb = plain(verb.text());
    let is_verb =
        |known: &str| known == verb || known.strip_suffix(if known == "detaches" { "es" } else { "s" }) == Some(&verb);
    let (verb, form) = FORMS
        .into_iter()
        .find(|(known, _)| is_verb(known))
        .ok_or_else(|| unknown_word("a move", &verb, &FORMS.map(|(verb, _)| verb)))?;
    let moves =
        viable(readings(verb, &rest), &format!("write this move as \"{}\"", format!("{verb} {form}").trim_end()))?;
    let statement = if is_denied { Statement::Cannot } else { Statement::Move };
    Ok(moves.into_iter().map(|action| statement(player, action)).collect())
}

fn readings(verb: &str, words: &Excerpt) -> Vec<Parsed<Move>> {
    match (verb, words.is_empty()) {
        ("accepts", true) => vec![Ok(Move::Accept)],
        ("declines", true) => vec![Ok(Move::Decline)],
        (_, true) => Vec::new(),
        ("attacks", _) => each(cuts(words, "with"), |(defender, attacker)| {
            Ok(Move::Attack { defender: card(&defender)?, attacker: card(&attacker)? })
        }),
        ("plays", _) => priced(words, plays),
        ("uses", _) => abilities(words, |card, ability| Move::Use { card, ability }),
        ("deploys", _) => priced(words, deployments),
        ("completes", _) => priced(words, completions),
        ("builds", _) => each(cuts(words, "on").pop(), |(count, name)| {
            Ok(Move::Build { counters: number(&count)?, card: card(&name)? })
        }),
        ("moves", _) => {
            each(cuts(words, "to"), |(name, to)| Ok(Move::Move { card: card(&name)?, to: destination(&to)? }))
        }
        ("retreats", _) => vec![card(words).map(Move::Retreat)],
        ("equips", _) => {
            each(cuts(words, "to"), |(name, unit)| Ok(Move::Equip { card: card(&name)?, unit: card(&unit)? }))
        }
        ("detaches", _) => vec![card(words).map(Move::Detach)],
        ("rearranges", _) => vec![card(words).map(Move::Rearrange)],
        ("chooses", _) => vec![items(words).iter().map(choice).collect::<Parsed<_>>().map(Move::Choose)],
        ("assigns", _) => each(cuts(words, "to").pop(), |(amount, name)| {
            Ok(Move::Assign { amount: number(&amount)?, card: card(&name)? })
        }),
        ("rerolls", _) => vec![faces(words).map(Move::Reroll)],
        ("bids", _) => vec![number(words).map(Move::Bid)],
        ("resolves", _) if plain(words.text()) == "draw" => vec![Ok(Move::ResolveDraw)],
        ("resolves", _) => abilities(words, |card, ability| Move::Resolve { card, ability }),
        ("mulligans", _) => vec![cards(words).map(Move::Mulligan)],
        ("puts", _) => {
            each(placements(words, Placement::FaceDown), |(name, place)| Ok(Move::Put { card: card(&name)?, place }))
        }
        _ => Vec::new(),
    }
}

fn each<T>(parts: impl IntoIterator<Item = T>, read: impl Fn(T) -> Parsed<Move>) -> Vec<Parsed<Move>> {
    parts.into_iter().map(read).collect()
}

/// What stands before and after each use of a word, the last use first.
fn cuts(words: &Excerpt, word: &str) -> Vec<(Excerpt, Excerpt)> {
    let lower = words.text().to_ascii_lowercase();
    let stands_alone = |offset: &usize| {
        lower[..*offset].ends_with(char::is_whitespace) && lower[offset + word.len()..].starts_with(char::is_whitespace)
    };
    let offsets: Vec<_> =
        lower.match_indices(word).map(|(offset, _)| offset).filter(stands_alone).take(MAX_CUTS).collect();
    offsets.into_iter().rev().map(|offset| words.around(offset, word.len())).collect()
}

fn enhancements(words: &Excerpt) -> Vec<(Excerpt, bool)> {
    [(words.clone(), false)].into_iter().chain(words.before_ending("enhanced").map(|name| (name, true))).collect()
}

/// The readings of a name with an optional place. `extra` is the place that only one of the verbs takes.
fn placements(words: &Excerpt, extra: Placement) -> Vec<(Excerpt, Option<Placement>)> {
    let endings = [("on top", Placement::OnTop), ("beneath", Placement::Beneath), ("face down", Placement::FaceDown)];
    let by_ending = endings.into_iter().filter_map(|(ending, place)| Some((words.before_ending(ending)?, place)));
    let by_zone = cuts(words, "to").into_iter().filter_map(|(name, zone)| match Zone::from_name(zone.text())? {
        Zone::Arena(arena) => Some((name, Placement::Arena(arena))),
        Zone::BuildZone => Some((name, Placement::BuildZone)),
        Zone::Hand | Zone::Deck | Zone::Discard | Zone::OutOfGame => None,
    });
    let is_taken = |place: Placement| place == extra || !matches!(place, Placement::BuildZone | Placement::FaceDown);
    let placed =
        by_ending.chain(by_zone).filter(|(_, place)| is_taken(*place)).map(|(name, place)| (name, Some(place)));
    [(words.clone(), None)].into_iter().chain(placed).collect()
}

/// The readings of a move that may end by asking for the card's other cost.
fn priced(words: &Excerpt, read: fn(&Excerpt, bool) -> Vec<Parsed<Move>>) -> Vec<Parsed<Move>> {
    let otherwise = words.before_ending("for its other cost").into_iter().flat_map(|rest| read(&rest, true));
    read(words, false).into_iter().chain(otherwise).collect()
}

fn plays(words: &Excerpt, other_cost: bool) -> Vec<Parsed<Move>> {
    each(enhancements(words), |(name, enhanced)| Ok(Move::Play { card: card(&name)?, enhanced, other_cost }))
}

fn deployments(words: &Excerpt, other_cost: bool) -> Vec<Parsed<Move>> {
    let placed = placements(words, Placement::BuildZone).into_iter().map(|(name, place)| (name, place, None));
    let stacked = cuts(words, "beneath").into_iter().map(|(name, host)| (name, Some(Placement::Beneath), Some(host)));
    each(placed.chain(stacked), |(name, place, host)| {
        Ok(Move::Deploy { card: card(&name)?, place, host: host.as_ref().map(card).transpose()?, other_cost })
    })
}

fn completions(words: &Excerpt, other_cost: bool) -> Vec<Parsed<Move>> {
    let placed =
        cuts(words, "to").into_iter().filter_map(|(name, to)| Some((name, Some(Arena::from_name(to.text())?))));
    let readings = [(words.clone(), None)].into_iter().chain(placed).flat_map(|(rest, arena)| {
        each(enhancements(&rest), |(name, enhanced)| {
            Ok(Move::Complete { card: card(&name)?, enhanced, arena, other_cost })
        })
    });
    readings.collect()
}

fn abilities(words: &Excerpt, action: fn(CardName, Option<AbilityName>) -> Move) -> Vec<Parsed<Move>> {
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

fn destination(words: &Excerpt) -> Parsed<Destination> {
    match Zone::from_name(words.text()) {
        Some(Zone::Arena(arena)) => Ok(Destination::Arena(arena)),
        Some(Zone::BuildZone) => Ok(Destination::BuildZone),
        Some(Zone::Hand | Zone::Deck | Zone::Discard | Zone::OutOfGame) | None => card(words).map(Destination::Unit),
    }
}

fn choice(words: &Excerpt) -> Parsed<Choice> {
    let (first, rest) = words.first_word();
    let (count, owner) = rest.first_word();
    let (of, owner) = owner.first_word();
    let is_ability = plain(first.text()) == "ability" && is_digits(&count);
    if is_digits(words) {
        number(words).map(Choice::Number)
    } else if plain(first.text()) == "option" && is_digits(&rest) {
        ordinal(&rest).map(Choice::Option)
    } else if is_ability && of.is_empty() {
        Ok(Choice::Ability(ordinal(&count)?, None))
    } else if is_ability && plain(of.text()) == "of" {
        Ok(Choice::Ability(ordinal(&count)?, Some(card(&owner)?)))
    } else {
        card(words).map(Choice::Named)
    }
}
