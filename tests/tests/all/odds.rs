//! The engine's own dice, held to the exact odds.

use std::collections::HashMap;
use std::sync::Arc;

use cardc_core::{Attack, Edition};
use cardc_ir::swtcg::{Arena, Counter, Side};
use cardc_swtcg::{Checkpoint, Game, Library, Move, Position, Question, Setup, Step};

use crate::fixture;

const ATTACKS: u64 = 1500;

#[test]
fn plain_dice() {
    hold(Edition::Current, Side::Dark, 4, &[], &[]);
    hold(Edition::Hoth, Side::Dark, 6, &["Accuracy -1"], &["Shields 2"]);
}

#[test]
fn natural_faces() {
    hold(Edition::Current, Side::Dark, 6, &["Critical Hit 2", "Accuracy 1", "Fury 2"], &["Parry 1"]);
    hold(Edition::Hoth, Side::Dark, 3, &["Critical Hit 1", "Fury 3"], &["Parry 2", "Armor"]);
}

#[test]
fn a_six_that_misses_is_still_a_critical_hit_and_a_one_that_hits_is_still_parried() {
    hold(Edition::Current, Side::Dark, 3, &["Critical Hit 2", "Accuracy -2"], &["Armor"]);
    hold(Edition::Current, Side::Dark, 3, &["Accuracy 3"], &["Parry 2"]);
}

#[test]
fn the_dark_side_rerolls_first_when_it_attacks() {
    hold(Edition::Current, Side::Dark, 2, &["Lucky 2", "Critical Hit 3", "Fury 1"], &["Lucky 1", "Parry 1"]);
}

#[test]
fn the_dark_side_rerolls_first_when_it_defends() {
    hold(Edition::Hoth, Side::Light, 3, &["Lucky 2", "Accuracy 1"], &["Lucky 2", "Armor"]);
}

fn hold(rules: Edition, side: Side, power: u32, attacker: &[&str], defender: &[&str]) {
    let card = |name: &str, side: Side, stats: String, keywords: &[&str]| {
        let text: String = keywords.iter().map(|keyword| format!("  | {keyword}\n")).collect();
        format!(
            "card {name}\n  side: {}\n  type: Space - Transport\n  cost: 1\n  stats: {stats}\n{text}\n",
            side.name()
        )
    };
    let text = card("Gun", side, format!("50/{power}/9"), attacker)
        + &card("Target", side.opponent(), "10/0/99".into(), defender);
    let project = fixture::project("odds.cards", &text, rules);
    let odds = project.duel(Some("Gun"), Some("Target")).unwrap().attack.odds().unwrap();
    let library = Library::new(fixture::pool(&project));
    let mut players = Players { attack: odds.attack, known: HashMap::new() };
    let mut seen = vec![0_u32; odds.distribution.len()];
    (0..ATTACKS).for_each(|seed| seen[damage(&library, side, seed, &mut players) as usize] += 1);

    // Pearson's test, with the rare amounts pooled so that each class expects at least 10.
    let mut classes = vec![(0.0, 0.0)];
    for (damage, (chance, seen)) in odds.distribution.iter().zip(&seen).enumerate() {
        assert!(*chance > 0.0 || *seen == 0, "{text}does {damage} damage");
        if classes.last().unwrap().0 >= 10.0 && odds.at_least[damage] * ATTACKS as f64 >= 10.0 {
            classes.push((0.0, 0.0));
        }
        let class = classes.last_mut().unwrap();
        *class = (class.0 + chance * ATTACKS as f64, class.1 + f64::from(*seen));
    }
    let chi_square: f64 = classes.iter().map(|(expected, seen)| (seen - expected).powi(2) / expected).sum();
    // Wilson and Hilferty's bound, which fair dice pass 9,999 times in 10,000.
    let freedom = (classes.len() - 1) as f64;
    let bound = freedom * (1.0 - 2.0 / (9.0 * freedom) + 3.72 * (2.0 / (9.0 * freedom)).sqrt()).powi(3);
    assert!(chi_square < bound, "{text}chi-square is {chi_square}, over {bound}: {classes:?}");
}

fn damage(library: &Arc<Library>, side: Side, seed: u64, players: &mut Players) -> u32 {
    let mut setup = Setup { seed, pausing: true, ..Setup::new(Step::Battle(Arena::Space)) };
    let [attacker, defender] =
        [(0, side), (1, side.opponent())].map(|(card, side)| setup.place(card, side, Position::Arena(Arena::Space)));
    let mut game = Game::from_setup(Arc::clone(library), &setup).unwrap();
    let mut to_reroll = Vec::new();
    while game.checkpoint() != Some(Checkpoint::AttackEnded) {
        let Some(decision) = game.decision() else {
            game.resume();
            continue;
        };
        let attack = Move::Attack { attacker, defender };
        let chosen = match decision.context.question() {
            Some(Question::May) => Move::Accept,
            Some(Question::Reroll { picked, .. }) => {
                if *picked == 0 {
                    to_reroll = players.best(game.roll().unwrap().dice, decision.player).1;
                }
                to_reroll.pop().map_or(Move::Done, Move::Die)
            }
            _ if decision.options.contains(&attack) => attack,
            _ => decision.options[decision.default.unwrap()].clone(),
        };
        game.make(&chosen).unwrap();
    }
    game.counters(defender, &Counter::Damage)
}

/// Two players who find their rerolls by trying all of them.
struct Players {
    attack: Attack,
    known: HashMap<(Vec<u8>, Side), (f64, Vec<u8>)>,
}

impl Players {
    /// The mean damage after this player's best rerolls, and the faces to reroll.
    fn best(&mut self, mut dice: Vec<u8>, player: Side) -> (f64, Vec<u8>) {
        dice.sort_unstable();
        if let Some(known) = self.known.get(&(dice.clone(), player)) {
            return known.clone();
        }
        let attacks = (player == Side::Light) == self.attack.light_attacks;
        let (most, sign) = if attacks { (self.attack.lucky, 1.0) } else { (self.attack.defender_lucky, -1.0) };
        let mut picks: Vec<u32> = (0..1 << dice.len()).filter(|picked: &u32| picked.count_ones() <= most).collect();
        picks.sort_by_key(|picked| picked.count_ones());
        let mut best = (-sign * f64::INFINITY, Vec::new());
        for picked in picks {
            let part = |bit| (0..dice.len()).filter(|die| picked >> die & 1 == bit).map(|die| dice[die]).collect();
            let mean = self.mean(part(0), picked.count_ones(), player);
            if sign * (mean - best.0) > 1e-9 {
                best = (mean, part(1));
            }
        }
        self.known.insert((dice, player), best.clone());
        best
    }

    fn mean(&mut self, kept: Vec<u8>, more: u32, player: Side) -> f64 {
        if more > 0 {
            return (1..=6).map(|face| self.mean([&kept[..], &[face]].concat(), more - 1, player) / 6.0).sum();
        } else if player == Side::Dark {
            return self.best(kept, Side::Light).0;
        }
        let Attack { accuracy, armor, critical_hit, parry, .. } = self.attack;
        let hits = kept.iter().filter(|face| i32::from(**face) + accuracy >= 4 + i32::from(armor)).count() as u32;
        let natural = |face: u8, amount: u32| if kept.contains(&face) { amount } else { 0 };
        f64::from((hits + natural(6, critical_hit)).saturating_sub(natural(1, parry)))
    }
}
