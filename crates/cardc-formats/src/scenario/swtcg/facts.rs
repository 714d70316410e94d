//! The subjects of `given` and `expect`.

use cardc_source::Excerpt;

use super::{Expect, Fact, Given, Player, STEPS, Stat, Step, Zone};
use crate::phrase::Phrase;
use crate::scenario::values::{
    Parsed, card, cards, number, one_of, signed, subject_and_value, unknown_word, viable, yes_or_no,
};
use crate::spelling::plain;

const OF_PLAYERS: [&str; 10] =
    ["force", "build points", "space", "ground", "character", "build zone", "hand", "deck", "discard", "out of game"];
const OF_CARDS: [&str; 12] = [
    "damage",
    "counters",
    "tapped",
    "controller",
    "pilot",
    "equipment",
    "beneath",
    "under",
    "speed",
    "power",
    "health",
    "zone",
];
const FORM: &str = "write a subject, a colon and a value, as in \"dark force: 3\"";

pub(super) fn given(words: &Excerpt) -> Parsed<Vec<Given>> {
    let given = |reading| match reading {
        Expect::Fact(Fact::Zone(_, Zone::OutOfGame, _))
        | Expect::Stat(..)
        | Expect::Zone(..)
        | Expect::Winner(_)
        | Expect::Stopped(_) => Err("this can be expected, but not given".to_owned()),
        Expect::Step(step) => Ok(Given::Step(step)),
        Expect::Fact(fact) => Ok(Given::Fact(fact)),
    };
    viable(expected(words)?.into_iter().map(given), FORM)
}

pub(super) fn expected(words: &Excerpt) -> Parsed<Vec<Expect>> {
    let readings = |subject: &Excerpt, value: &Excerpt| match of_game(subject, value) {
        Some(reading) => vec![reading],
        None => of_card(subject, value),
    };
    subject_and_value(words, readings, unknown_subject, FORM)
}

fn of_game(subject: &Excerpt, value: &Excerpt) -> Option<Parsed<Expect>> {
    let (player, rest) = subject.first_word();
    let fact = match (plain(player.text()).as_str(), plain(rest.text()).as_str()) {
        ("step", "") => return Some(one_of(Step::from_name(value.text()), value, STEPS).map(Expect::Step)),
        ("winner", "") if plain(value.text()) == "none" => return Some(Ok(Expect::Winner(None))),
        ("winner", "") => {
            let winner = one_of(Player::from_name(value.text()), value, "dark, light or none");
            return Some(winner.map(|winner| Expect::Winner(Some(winner))));
        }
        ("stopped", "") => return Some(cards(value).map(Expect::Stopped)),
        (player, part) => {
            let player = Player::from_name(player)?;
            match part {
                "force" => number(value).map(|force| Fact::Force(player, force)),
                "build points" => number(value).map(|points| Fact::BuildPoints(player, points)),
                _ => {
                    let zone = Zone::from_name(part)?;
                    cards(value).map(|cards| Fact::Zone(player, zone, cards))
                }
            }
        }
    };
    Some(fact.map(Expect::Fact))
}

fn of_card(subject: &Excerpt, value: &Excerpt) -> Vec<Parsed<Expect>> {
    let (name, word) = subject.last_word();
    let word = plain(word.text());
    if word == "counters" {
        return counters(&name, value);
    }
    let reading = card(&name).and_then(|card| {
        let fact = match word.as_str() {
            "speed" => return Ok(Some(Expect::Stat(card, Stat::Speed, signed(value)?))),
            "power" => return Ok(Some(Expect::Stat(card, Stat::Power, signed(value)?))),
            "health" => return Ok(Some(Expect::Stat(card, Stat::Health, signed(value)?))),
            "zone" => {
                let zones = "space, ground, character, build zone, hand, deck, discard or out of game";
                return Ok(Some(Expect::Zone(card, one_of(Zone::from_name(value.text()), value, zones)?)));
            }
            "damage" => Fact::Damage(card, number(value)?),
            "tapped" => Fact::Tapped(card, yes_or_no(value)?),
            "controller" => Fact::Controller(card, one_of(Player::from_name(value.text()), value, "dark or light")?),
            "pilot" | "pilots" => Fact::Pilots(card, cards(value)?),
            "equipment" => Fact::Equipment(card, cards(value)?),
            "beneath" => Fact::Beneath(card, cards(value)?),
            "under" => Fact::Under(card, cards(value)?),
            _ => return Ok(None),
        };
        Ok(Some(Expect::Fact(fact)))
    });
    if name.is_empty() { Vec::new() } else { reading.transpose().into_iter().collect() }
}

/// A kind of several words must be in lower case, or it would swallow the end of a misspelt name.
fn counters(words: &Excerpt, value: &Excerpt) -> Vec<Parsed<Expect>> {
    let reading = |name: &Excerpt, kind: &str| {
        let (card, count) = (card(name)?, number(value)?);
        Ok(Expect::Fact(match kind {
            "build" => Fact::BuildCounters(card, count),
            "damage" => Fact::Damage(card, count),
            _ => Fact::Counters(card, kind.to_owned(), count),
        }))
    };
    let (name, kind) = words.last_word();
    let kind = plain(kind.text());
    let mut readings = vec![reading(&name, &kind)];
    let (shorter, word) = name.last_word();
    if !shorter.is_empty() && word.text().chars().all(char::is_lowercase) {
        readings.push(reading(&shorter, &format!("{word} {kind}")));
    }
    readings
}

fn unknown_subject(subject: &Excerpt) -> String {
    let (first, rest) = subject.first_word();
    if Player::from_name(first.text()).is_some() {
        unknown_word("something that a player has", rest.text(), &OF_PLAYERS)
    } else if rest.is_empty() {
        unknown_word("a subject without a player or a card before it", first.text(), &["step", "winner", "stopped"])
    } else {
        unknown_word("something that a card has", subject.last_word().1.text(), &OF_CARDS)
    }
}
