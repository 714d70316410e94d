//! The best use of Lucky.
//!
//! To reroll some dice is to keep the others. What a kept part is worth follows from the parts with one die more, and the
//! best part of a roll from those with one die less. So the work grows with the number of rolls, not with that of their
//! subsets.

use super::rolls::{Dice, Roll, Rolls};

#[derive(Clone, Copy)]
pub(super) enum Aim {
    Most,
    Least,
}

/// What one player keeps of each roll.
pub(super) struct Rerolls<'d>(Rolls<'d, Kept>);

#[derive(Clone, Copy)]
struct Kept {
    part: Roll,
    count: usize,
    worth: f64,
}

/// Worths that differ by less than this are equal but for rounding.
const ROUNDING: f64 = 1e-12;

impl<'d> Rerolls<'d> {
    /// Given the worth of each roll after this player's rerolls: those rerolls, and the worth of each roll before them.
    pub fn best(outcomes: Rolls<'d, f64>, lucky: u32, aim: Aim) -> (Self, Rolls<'d, f64>) {
        let (dice, all) = (outcomes.dice(), outcomes.count());
        let (mut larger, mut worths) = (Vec::new(), outcomes);
        for _ in 0..all.min(lucky as usize) {
            let smaller = worths.before_last_die();
            larger.push(std::mem::replace(&mut worths, smaller));
        }
        let whole = |worths: &Rolls<f64>, part| Kept { part, count: worths.count(), worth: worths[part] };
        let mut best = Rolls::from_fn(dice, worths.count(), |roll| whole(&worths, roll));
        while let Some(worths) = larger.pop() {
            best = Rolls::from_fn(dice, worths.count(), |roll| {
                roll.less_one(worths.count()).fold(whole(&worths, roll), |kept, less| aim.better(kept, best[less]))
            });
        }
        let before = Rolls::from_fn(dice, all, |roll| best[roll].worth);
        (Self(best), before)
    }

    /// The chance of each roll after the rerolls, from that before them.
    pub fn apply(&self, chances: Rolls<'d, f64>) -> Rolls<'d, f64> {
        let fewest = self.0.iter().map(|(_, kept)| kept.count).min().unwrap_or(0);
        let mut rolls = Rolls::from_fn(chances.dice(), fewest, |_| 0.0);
        let mut by_count = vec![Vec::new(); chances.count() + 1];
        chances.iter().for_each(|(roll, chance)| by_count[self.0[roll].count].push((self.0[roll].part, chance)));
        for (count, parts) in by_count.into_iter().enumerate().skip(fewest) {
            if count > fewest {
                rolls = rolls.with_die(&Dice::FACES);
            }
            parts.into_iter().for_each(|(part, chance)| rolls[part] += chance);
        }
        rolls
    }
}

impl Aim {
    /// Of two that are as good, the one that rerolls less.
    fn better(self, one: Kept, other: Kept) -> Kept {
        let gain = match self {
            Self::Most => other.worth - one.worth,
            Self::Least => one.worth - other.worth,
        };
        let margin = ROUNDING * one.worth.abs();
        if gain > margin || gain >= -margin && other.count > one.count { other } else { one }
    }
}
