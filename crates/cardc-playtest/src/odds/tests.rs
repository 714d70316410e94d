use std::collections::HashMap;

use super::*;

fn attack(power: u32) -> Attack {
    Attack { power, ..Attack::default() }
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-9, "{found} is not {expected}");
}

#[test]
fn plain_dice_are_binomial() {
    for (armor, accuracy, hit) in [(false, 0, 3.0), (true, 0, 2.0), (true, 1, 3.0), (false, -2, 1.0), (false, 2, 5.0)] {
        let (odds, p) = (Attack { armor, accuracy, shields: 2, ..attack(7) }.odds().unwrap(), hit / 6.0_f64);
        assert_eq!(odds.distribution.len(), 6);
        for (hits, ways) in (0..).zip([1.0, 5.0, 10.0, 10.0, 5.0, 1.0]) {
            assert_near(odds.distribution[hits as usize], ways * p.powi(hits) * (1.0 - p).powi(5 - hits));
        }
    }
}

#[test]
fn critical_hit_and_fury_count_once_however_many_dice_show_their_face() {
    let some = 1.0 - (5.0_f64 / 6.0).powi(4);
    assert_near(Attack { critical_hit: 3, ..attack(4) }.odds().unwrap().mean, 2.0 + 3.0 * some);
    assert_near(Attack { fury: 2, ..attack(4) }.odds().unwrap().mean, 2.0 + some);
    assert_near(Attack { accuracy: 3, parry: 2, ..attack(4) }.odds().unwrap().mean, 4.0 - 2.0 * some);
}

#[test]
fn lucky_for_every_die_gives_each_a_second_roll() {
    assert_near(Attack { lucky: 30, ..attack(30) }.odds().unwrap().mean, 30.0 * 0.75);
    assert_near(Attack { defender_lucky: u32::MAX, ..attack(30) }.odds().unwrap().mean, 30.0 * 0.25);
    let both = Attack { lucky: 30, defender_lucky: 30, ..attack(30) };
    assert_near(both.odds().unwrap().mean, 30.0 * 0.75 * 0.5);
    assert_near(Attack { light_attacks: true, ..both }.odds().unwrap().mean, 30.0 * (0.25 + 0.75 * 0.5));
}

#[test]
fn an_attack_without_dice_does_nothing() {
    let odds = Attack { shields: 3, fury: 2, critical_hit: 2, lucky: 1, health: Some(1), ..attack(2) }.odds().unwrap();
    assert_eq!((odds.distribution, odds.mean, odds.discard), (vec![1.0], 0.0, Some(0.0)));
}

#[test]
fn a_player_who_needs_a_six_to_discard_rerolls_a_hit() {
    let odds = Attack { critical_hit: 1, lucky: 1, health: Some(2), ..attack(1) }.odds().unwrap();
    assert_near(odds.discard.unwrap(), 1.0 / 6.0 + 3.0 / 6.0 / 6.0);
    assert_near(odds.discard_if_rerolled_for.unwrap(), 1.0 / 6.0 + 5.0 / 6.0 / 6.0);
}

#[test]
fn absurd_attacks_are_refused() {
    assert_eq!(Attack { fury: u32::MAX, ..attack(1) }.odds(), Err(TooLarge::Dice(1 << 32)));
    assert_eq!(Attack { critical_hit: 1001, ..attack(1) }.odds(), Err(TooLarge::CriticalHit(1001)));
    assert_eq!(Attack { critical_hit: 1, parry: 1, lucky: 61, ..attack(61) }.odds(), Err(TooLarge::Rerolls(61)));
    let shielded = Attack { shields: u32::MAX - 1, accuracy: i32::MIN, parry: u32::MAX, ..attack(u32::MAX) };
    assert_eq!(shielded.odds().unwrap().mean, 0.0);
}

#[test]
fn every_mix_of_keywords_agrees_with_trying_all_rolls_and_all_rerolls() {
    for mix in 0..128_u32 {
        let bit = |place: u32| mix >> place & 1;
        let attack = Attack {
            critical_hit: 3 * bit(0),
            parry: 2 * bit(1),
            fury: bit(2),
            lucky: bit(3) + bit(3) * bit(0),
            defender_lucky: bit(4),
            light_attacks: bit(5) == 1,
            armor: bit(6) == 1,
            accuracy: [0, 1, -1, 3, -3][mix as usize % 5],
            health: Some(2),
            ..attack(3)
        };
        let odds = attack.odds().unwrap();
        assert_near(odds.distribution.iter().sum(), 1.0);
        assert_near(odds.mean, BruteForce::worth(attack, &f64::from));
        if mix % 3 == 0 {
            let discards = |damage| f64::from(u8::from(damage >= 2));
            assert_near(odds.discard_if_rerolled_for.unwrap(), BruteForce::worth(attack, &discards));
        }
        if attack.lucky + attack.defender_lucky == 0 {
            for (amount, chance) in (0..).zip(&odds.distribution) {
                assert_near(*chance, BruteForce::worth(attack, &|damage| f64::from(u8::from(damage == amount))));
            }
        }
    }
}

/// The rules, word for word, on dice with faces.
struct BruteForce<'w> {
    attack: Attack,
    worth: &'w dyn Fn(u32) -> f64,
    known: HashMap<(Vec<u8>, usize, usize), f64>,
}

impl<'w> BruteForce<'w> {
    fn worth(attack: Attack, worth: &'w dyn Fn(u32) -> f64) -> f64 {
        Self { attack, worth, known: HashMap::new() }.roll(Vec::new(), attack.power as usize, 0)
    }

    /// Rolls `more` dice, and goes on with Fury (step 0), a player's rerolls (1 and 2) or the damage.
    fn roll(&mut self, mut dice: Vec<u8>, more: usize, step: usize) -> f64 {
        dice.sort_unstable();
        if let Some(known) = self.known.get(&(dice.clone(), more, step)) {
            return *known;
        }
        let attack = self.attack;
        let worth = match step {
            _ if more > 0 => (1..=6).map(|face| self.roll([&dice[..], &[face]].concat(), more - 1, step) / 6.0).sum(),
            0 => self.roll(dice.clone(), if dice.contains(&4) { attack.fury as usize } else { 0 }, 1),
            1 | 2 => {
                let is_attacker = (step == 1) != attack.light_attacks;
                let most = if is_attacker { attack.lucky } else { attack.defender_lucky };
                let picks = (0..1_u32 << dice.len()).filter(|picked| picked.count_ones() <= most).map(|picked| {
                    let kept = (0..dice.len()).filter(|die| picked >> die & 1 == 0).map(|die| dice[die]).collect();
                    self.roll(kept, picked.count_ones() as usize, step + 1)
                });
                picks.reduce(if is_attacker { f64::max } else { f64::min }).unwrap()
            }
            _ => {
                let needed = if attack.armor { 5 } else { 4 };
                let hits = dice.iter().filter(|face| i32::from(**face) + attack.accuracy >= needed).count() as u32;
                let dealt = hits + if dice.contains(&6) { attack.critical_hit } else { 0 };
                (self.worth)(dealt.saturating_sub(if dice.contains(&1) { attack.parry } else { 0 }))
            }
        };
        self.known.insert((dice, more, step), worth);
        worth
    }
}
