//! The lines that start with `dark` or `light`.

use cardc_source::Excerpt;

use super::{Arena, Choice, Destination, Move, Placement, Player, Statement, Zone};
use crate::phrase::Phrase;
use crate::scenario::values::{Parsed, card, cards, faces, is_digits, items, number, ordinal};
use crate::scenario::verbs::{abilities, cuts, each, moves};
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
    let (is_denied, moves) = moves(words, &FORMS, readings)?;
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
