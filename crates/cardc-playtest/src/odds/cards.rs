//! The numbers of an attack, as two cards print them.

use cardc_ir::swtcg::{Ability, AbilityKind, Affiliation, Amount, Arena, Argument, Card, Works};
use serde::Serialize;

use super::Attack;

/// What was made of an attacker and a defender.
#[derive(Clone, Debug)]
pub struct Reading {
    pub attack: Attack,
    /// False without an attacker, or if its power is `*`.
    pub knows_power: bool,
    /// False if the attacker has no keyword that takes it to an arena of the defender, and is in none.
    pub can_reach: bool,
    /// For each ability of the attacker, and for each of the defender.
    pub bearings: [Vec<Bearing>; 2],
}

/// What an ability has to do with the odds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Bearing {
    Counted,
    /// It is known to do nothing in this attack, as the attacker's Armor does.
    NoEffect,
    /// It may change the damage in a game.
    NotCounted,
}

/// The keywords that let a unit attack into an arena, with their number for its power.
const RANGED: [(&str, Arena); 3] =
    [("Ion Cannon", Arena::Space), ("Bombard", Arena::Ground), ("Barrage", Arena::Character)];
const OF_ATTACKER: [&str; 4] = ["Accuracy", "Critical Hit", "Fury", "Lucky"];
const OF_DEFENDER: [&str; 4] = ["Armor", "Shields", "Parry", "Lucky"];

/// Counts the printed power and health, and the keywords of the dice that have a plain number.
pub fn read_cards(attacker: Option<&Card>, defender: Option<&Card>) -> Reading {
    let arenas = |card: Option<&Card>| card.iter().flat_map(|card| card.face.unit_arenas()).collect::<Vec<_>>();
    let (own, theirs) = (arenas(attacker), arenas(defender));
    let is_near = own.is_empty() || theirs.is_empty() || own.iter().any(|arena| theirs.contains(arena));
    let reaches = |(name, arena): &(&str, Arena)| !is_near && theirs.contains(arena) && sum(attacker, name).is_some();
    let ranged = RANGED.into_iter().find(reaches).map(|(name, _)| name);
    let power = ranged.map_or(attacker.and_then(|card| card.face.power?.number()), |name| sum(attacker, name));

    let count = |card, name| sum(card, name).map_or(0, at_least_0);
    let side = |card: Option<&Card>| card.map(|card| card.face.side);
    let attack = Attack {
        power: power.map_or(0, at_least_0),
        accuracy: sum(attacker, "Accuracy").unwrap_or(0),
        critical_hit: count(attacker, "Critical Hit"),
        fury: count(attacker, "Fury"),
        lucky: count(attacker, "Lucky"),
        armor: sum(defender, "Armor").is_some(),
        shields: count(defender, "Shields"),
        parry: count(defender, "Parry"),
        defender_lucky: count(defender, "Lucky"),
        health: defender.and_then(|card| card.face.health?.number()).map(at_least_0),
        light_attacks: side(attacker) == Some(Affiliation::Light)
            || side(attacker) != Some(Affiliation::Dark) && side(defender) == Some(Affiliation::Dark),
    };
    let counted = [OF_ATTACKER.into_iter().chain(ranged).collect(), OF_DEFENDER.to_vec()];
    let bearings = |card: Option<&Card>, counted: &[&str]| {
        card.iter().flat_map(|card| &card.abilities).map(|ability| bearing(ability, counted)).collect()
    };
    Reading {
        attack,
        knows_power: power.is_some(),
        can_reach: is_near || ranged.is_some(),
        bearings: [bearings(attacker, &counted[0]), bearings(defender, &counted[1])],
    }
}

fn bearing(ability: &Ability, counted: &[&str]) -> Bearing {
    let mut known = OF_ATTACKER.into_iter().chain(OF_DEFENDER).chain(RANGED.map(|(name, _)| name));
    match plain_keyword(ability) {
        Some((name, _)) if counted.contains(&name) => Bearing::Counted,
        Some((name, _)) if known.any(|known| known == name) => Bearing::NoEffect,
        Some(_) | None => Bearing::NotCounted,
    }
}

/// `None` if the card does not have the keyword.
fn sum(card: Option<&Card>, keyword: &str) -> Option<i32> {
    let copies = card?.abilities.iter().filter_map(plain_keyword).filter(|(name, _)| *name == keyword);
    copies.map(|(_, number)| number).reduce(i32::saturating_add)
}

fn plain_keyword(ability: &Ability) -> Option<(&str, i32)> {
    let AbilityKind::Keyword(keyword) = &ability.kind else { return None };
    let number = if keyword.argument == Argument::None { &Amount::Number(0) } else { keyword.argument.number()? };
    let Amount::Number(number) = number else { return None };
    (ability.works == Works::Normally).then_some((keyword.name.as_str(), *number))
}

fn at_least_0(number: i32) -> u32 {
    number.max(0).unsigned_abs()
}
