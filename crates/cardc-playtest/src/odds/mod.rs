//! The exact odds of one attack.
//!
//! The order is the engine's: Shields lessen the dice, a natural 4 in the first roll brings Fury's dice, each player uses
//! Lucky in turn, and the faces that are then left decide the hits, Critical Hit and Parry.

mod cards;
mod rerolls;
mod rolls;
#[cfg(test)]
mod tests;

use serde::Serialize;

pub use cards::{Bearing, Reading, read_cards};
use rerolls::{Aim, Rerolls};
use rolls::{Dice, Rolls};

/// The numbers that bear on an attack's damage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Attack {
    /// The attacker's power.
    pub power: u32,
    /// What the attacker adds to each die.
    pub accuracy: i32,
    /// The damage that a natural 6 adds.
    pub critical_hit: u32,
    /// The dice that a natural 4 in the first roll adds.
    pub fury: u32,
    /// How many dice the attacker may reroll.
    pub lucky: u32,
    /// Whether the defender is hit only on 5 or more.
    pub armor: bool,
    /// The power that the defender takes from the attacker.
    pub shields: u32,
    /// The damage that a natural 1 prevents.
    pub parry: u32,
    /// How many dice the defender may have rerolled.
    pub defender_lucky: u32,
    /// The damage that discards the defender, if it is known.
    pub health: Option<u32>,
    /// The Dark Side rerolls first, so with this the defender does.
    pub light_attacks: bool,
}

/// What an attack does if each player rerolls for the mean damage that is best for them.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Odds {
    pub mean: f64,
    /// The chance of no damage, of 1 damage, and so on up to the most that there can be.
    pub distribution: Vec<f64>,
    /// The chance of that much damage or more.
    pub at_least: Vec<f64>,
    /// The chance of damage that is at least the defender's health.
    pub discard: Option<f64>,
    /// That chance if both players reroll with only the discard in mind.
    pub discard_if_rerolled_for: Option<f64>,
    /// The dice of the first roll.
    pub dice: u32,
    /// The lowest natural face that hits, or 7 if none does.
    pub hits_on: u8,
    pub attack: Attack,
}

/// An attack whose odds are not worked out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TooLarge {
    #[error("this attack can roll {0} dice, and cardc rolls at most {MOST}")]
    Dice(u64),
    #[error("Critical Hit is {0}, and cardc counts at most {MOST}")]
    CriticalHit(u32),
    #[error("{0} dice with so much Lucky have too many ways to be rerolled; up to {ANY_LUCKY} dice can have any Lucky")]
    Rerolls(u64),
}

/// The engine rolls no more dice than this.
const MOST: u32 = 1000;
/// So many dice are always within the limit on work, which keeps an answer under a second.
const ANY_LUCKY: u64 = 60;

impl Attack {
    pub fn odds(&self) -> Result<Odds, TooLarge> {
        let dice = Dice::new(self);
        self.check_size(&dice)?;
        let distribution = self.distribution(&dice, |damage| damage as f64);
        let at_least = at_least(&distribution);
        let reach = |at_least: &[f64], health: u32| at_least.get(health as usize).copied().unwrap_or(0.0);
        let rerolled_for = |health: u32| {
            let discards = |damage: usize| f64::from(u8::from(damage >= health as usize));
            reach(&self::at_least(&self.distribution(&dice, discards)), health)
        };
        Ok(Odds {
            mean: distribution.iter().enumerate().map(|(damage, chance)| damage as f64 * chance).sum(),
            discard: self.health.map(|health| reach(&at_least, health)),
            discard_if_rerolled_for: self.health.map(rerolled_for),
            distribution,
            at_least,
            dice: self.dice(),
            hits_on: self.hits_on(),
            attack: *self,
        })
    }

    fn dice(&self) -> u32 {
        self.power.saturating_sub(self.shields)
    }

    fn fury_dice(&self) -> u32 {
        if self.dice() == 0 { 0 } else { self.fury }
    }

    fn hits_on(&self) -> u8 {
        let needed: i32 = if self.armor { 5 } else { 4 };
        needed.saturating_sub(self.accuracy).clamp(1, 7) as u8
    }

    fn check_size(&self, dice: &Dice) -> Result<(), TooLarge> {
        let count = u64::from(self.dice()) + u64::from(self.fury_dice());
        if count > u64::from(MOST) {
            Err(TooLarge::Dice(count))
        } else if self.critical_hit > MOST {
            Err(TooLarge::CriticalHit(self.critical_hit))
        } else if dice.states(count as usize) as u64 * (count + 1) > (ANY_LUCKY + 1).pow(4) {
            Err(TooLarge::Rerolls(count))
        } else {
            Ok(())
        }
    }

    /// The attacker rerolls for the highest mean `worth` of the damage, and the defender for the lowest.
    fn distribution(&self, dice: &Dice, worth: impl Fn(usize) -> f64) -> Vec<f64> {
        let mut players = [(self.lucky, Aim::Most), (self.defender_lucky, Aim::Least)];
        if self.light_attacks {
            players.reverse();
        }
        let mut distribution = vec![0.0];
        for first_roll in self.first_rolls(dice) {
            let outcomes = Rolls::from_fn(dice, first_roll.count(), |roll| worth(dice.damage(roll)));
            // The player who rerolls first knows how the other will answer.
            let (second, outcomes) = Rerolls::best(outcomes, players[1].0, players[1].1);
            let (first, _) = Rerolls::best(outcomes, players[0].0, players[0].1);
            for (roll, chance) in second.apply(first.apply(first_roll)).iter().filter(|(_, chance)| *chance > 0.0) {
                let damage = dice.damage(roll);
                distribution.resize(distribution.len().max(damage + 1), 0.0);
                distribution[damage] += chance;
            }
        }
        distribution
    }

    /// The chance of each roll before rerolls: those without Fury's dice, and those with them.
    fn first_rolls<'d>(&self, dice: &'d Dice) -> Vec<Rolls<'d, f64>> {
        let none = |chance| Rolls::from_fn(dice, 0, |_| chance);
        if self.fury_dice() == 0 {
            return vec![(0..self.dice()).fold(none(1.0), |rolls, _| rolls.with_die(&Dice::FACES))];
        }
        let (mut calm, mut furious) = (none(1.0), none(0.0));
        for _ in 0..self.dice() {
            furious = furious.with_die(&Dice::FACES);
            furious.add(&calm.with_die(&[4]));
            calm = calm.with_die(&[1, 2, 3, 5, 6]);
        }
        vec![calm, (0..self.fury_dice()).fold(furious, |rolls, _| rolls.with_die(&Dice::FACES))]
    }
}

fn at_least(distribution: &[f64]) -> Vec<f64> {
    let mut sums = distribution.to_vec();
    for damage in (1..sums.len()).rev() {
        sums[damage - 1] = (sums[damage - 1] + sums[damage]).min(1.0);
    }
    sums[0] = 1.0;
    sums
}
