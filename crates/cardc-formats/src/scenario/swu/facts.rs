//! The subjects of `given` and `expect`.

use cardc_source::Excerpt;

use super::{Expect, Fact, Fixture, Item, Phase, Player, Winner, Zone};
use crate::phrase::Phrase;
use crate::scenario::values::{
    Parsed, card, cards, is_digits, items, number, one_of, signed, subject_and_value, unknown_word, viable, yes_or_no,
};
use crate::spelling::plain;

const OF_GAME: [&str; 4] = ["phase", "initiative", "active player", "winner"];
const OF_PLAYERS: [&str; 9] =
    ["leader", "base", "ground", "space", "hand", "deck", "discard", "resources", "ready resources"];
const OF_CARDS: [&str; 10] =
    ["damage", "exhausted", "upgrades", "captives", "owner", "power", "hp", "keywords", "controller", "zone"];
const ZONES: &str = "ground, space, hand, deck, discard, resources, base zone, attached, captured or set aside";
const FORM: &str = "write a subject, a colon and a value, as in \"one resources: 3\"";

pub(super) fn given(words: &Excerpt) -> Parsed<Vec<Fact>> {
    let given = |reading| match reading {
        Expect::Fact(fact) => Ok(fact),
        Expect::Count(player, zone, count) => Ok(Fact::Zone(player, zone, vec![Item::Blanks(count)])),
        Expect::Power(..)
        | Expect::Hp(..)
        | Expect::Keywords(..)
        | Expect::Controller(..)
        | Expect::Zone(..)
        | Expect::Winner(_) => Err("this can be expected, but not given".to_owned()),
    };
    viable(expected(words)?.into_iter().map(given), FORM)
}

pub(super) fn expected(words: &Excerpt) -> Parsed<Vec<Expect>> {
    let reading = |subject: &Excerpt, value: &Excerpt| {
        let reading = of_game(subject, value).or_else(|| of_player(subject, value)).or_else(|| of_card(subject, value));
        reading.into_iter().collect()
    };
    subject_and_value(words, reading, unknown_subject, FORM)
}

fn of_game(subject: &Excerpt, value: &Excerpt) -> Option<Parsed<Expect>> {
    let fact = match plain(subject.text()).as_str() {
        "phase" => one_of(Phase::from_name(value.text()), value, "setup, action or regroup").map(Fact::Phase),
        "initiative" => player(value).map(Fact::Initiative),
        "active player" => player(value).map(Fact::Active),
        "winner" => {
            return Some(one_of(Winner::from_name(value.text()), value, "one, two, draw or none").map(Expect::Winner));
        }
        _ => return None,
    };
    Some(fact.map(Expect::Fact))
}

fn of_player(subject: &Excerpt, value: &Excerpt) -> Option<Parsed<Expect>> {
    if let Some(fixture) = Fixture::from_name(subject.text()) {
        return Some(card(value).map(|card| Expect::Fact(Fact::Fixture(fixture, card))));
    }
    let (player, part) = subject.first_word();
    let player = Player::from_name(player.text())?;
    if plain(part.text()) == "ready resources" {
        return Some(number(value).map(|count| Expect::Fact(Fact::ReadyResources(player, count))));
    }
    let zone = Zone::from_name(part.text()).filter(|zone| Zone::LISTED.contains(zone))?;
    if is_digits(value) {
        return Some(number(value).map(|count| Expect::Count(player, zone, count)));
    }
    let item =
        |item: &Excerpt| if is_digits(item) { number(item).map(Item::Blanks) } else { card(item).map(Item::Card) };
    let items: Parsed<Vec<Item>> = items(value).iter().map(item).collect();
    Some(items.map(|items| Expect::Fact(Fact::Zone(player, zone, items))))
}

fn of_card(subject: &Excerpt, value: &Excerpt) -> Option<Parsed<Expect>> {
    let (name, word) = subject.last_word();
    let reading = card(&name).and_then(|card| {
        Ok(Some(match plain(word.text()).as_str() {
            "damage" => Expect::Fact(Fact::Damage(card, number(value)?)),
            "exhausted" => Expect::Fact(Fact::Exhausted(card, yes_or_no(value)?)),
            "upgrades" => Expect::Fact(Fact::Upgrades(card, cards(value)?)),
            "captives" => Expect::Fact(Fact::Captives(card, cards(value)?)),
            "owner" => Expect::Fact(Fact::Owner(card, player(value)?)),
            "power" => Expect::Power(card, signed(value)?),
            "hp" => Expect::Hp(card, signed(value)?),
            "keywords" => Expect::Keywords(card, items(value).iter().map(keyword).collect::<Parsed<_>>()?),
            "controller" => Expect::Controller(card, player(value)?),
            "zone" => Expect::Zone(card, one_of(Zone::from_name(value.text()), value, ZONES)?),
            _ => return Ok(None),
        }))
    });
    reading.transpose().filter(|_| !name.is_empty())
}

fn player(value: &Excerpt) -> Parsed<Player> {
    one_of(Player::from_name(value.text()), value, "one or two")
}

fn keyword(words: &Excerpt) -> Parsed<(String, Option<i32>)> {
    let (name, last) = words.last_word();
    let (name, number) = if is_digits(&last) { (name, Some(signed(&last)?)) } else { (words.clone(), None) };
    if name.is_empty() { Err("a keyword's name is missing".to_owned()) } else { Ok((name.to_string(), number)) }
}

fn unknown_subject(subject: &Excerpt) -> String {
    let (first, rest) = subject.first_word();
    let (name, last) = subject.last_word();
    if Player::from_name(first.text()).is_some() && Fixture::from_name(name.text()).is_none() {
        unknown_word("something that a player has", rest.text(), &OF_PLAYERS)
    } else if rest.is_empty() || plain(first.text()) == "active" {
        unknown_word("a subject without a player or a card before it", subject.text(), &OF_GAME)
    } else {
        unknown_word("something that a card has", last.text(), &OF_CARDS)
    }
}
