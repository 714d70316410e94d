//! What a unit is worth, and what damage and dice do to that.

use cardc_ir::swtcg::Face;
use cardc_swtcg::{Seen, Sight};

use super::{Book, DIE, number};

/// The part of a unit's worth that damage takes before it is lethal. A damaged unit still attacks in full.
const WOUND: f32 = 0.7;
/// More dice than this change no choice.
const MOST_DICE: i32 = 40;

/// A card, or one of a pile of unknown cards.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::bot) struct Piece {
    pub own: bool,
    pub tapped: bool,
    pub speed: i32,
    pub power: i32,
    /// Its health less its damage.
    pub left: i32,
    pub damage: i32,
    pub worth: f32,
    /// The part of that which its abilities make.
    pub merit: f32,
}

pub(super) fn worth(speed: i32, power: i32, health: i32, merit: f32) -> f32 {
    let power = power.max(0) as f32;
    let body = power * (0.5 + 0.003 * speed.min(100) as f32) + 0.4 * health.max(1) as f32;
    // A guess at abilities must not swamp what is known.
    body + merit.max(-0.5 * body).min(body + 1.0)
}

pub(super) fn printed_worth(face: &Face, merit: f32) -> f32 {
    worth(number(face.speed), number(face.power), number(face.health), merit)
}

/// The chance that one die of the attacker hits the defender.
pub(in crate::bot) fn chance_to_hit(die_bonus: i32, hit_on: i32) -> f32 {
    die_bonus.saturating_sub(hit_on).saturating_add(7).clamp(0, 6) as f32 / 6.0
}

impl Piece {
    pub fn of(card: Seen, sight: &Sight, book: &Book) -> Self {
        let entry = book.card(sight.library(), card.index());
        let (own, tapped, merit) = (card.controller() == sight.side(), card.is_tapped(), entry.merit.total());
        let plain = Self { own, tapped, worth: entry.worth, merit, ..Self::default() };
        if !entry.is_unit {
            return plain;
        }
        let stats = card.stats();
        let [speed, power, health] = [stats.speed, stats.power, stats.health].map(|it| it.unwrap_or(super::VARIABLE));
        let damage = i32::try_from(card.damage()).unwrap_or(i32::MAX);
        let left = health.saturating_sub(damage);
        Self { speed, power: power.max(0), left, damage, worth: worth(speed, power, left, merit), ..plain }
    }

    /// One attack by it, on no unit in particular.
    pub fn attack(&self) -> f32 {
        self.power as f32 * DIE
    }

    /// What its player loses by that much damage.
    pub fn harm(&self, damage: f32) -> f32 {
        match damage {
            _ if damage <= 0.0 => 0.0,
            _ if damage >= self.left as f32 => self.loss(),
            _ => self.worth * WOUND * damage / self.left as f32,
        }
    }

    /// What its player loses, on average, by so many dice that each hit with that chance.
    pub fn harm_by_dice(&self, dice: f32, hit: f32) -> f32 {
        let dice = dice.max(0.0).min(MOST_DICE as f32);
        let (whole, part) = (dice as i32, dice - dice as i32 as f32);
        let lower = self.harm_by_whole_dice(whole, hit);
        if part > 0.0 { lower + part * (self.harm_by_whole_dice(whole + 1, hit) - lower) } else { lower }
    }

    fn harm_by_whole_dice(&self, dice: i32, hit: f32) -> f32 {
        if hit >= 1.0 {
            return self.harm(dice as f32);
        }
        let miss = 1.0 - hit;
        let mut chance = (0..dice).fold(1.0, |none, _| none * miss);
        let (mut survives, mut wounds) = (0.0, 0.0);
        for hits in 0..self.left.max(1).min(dice + 1) {
            survives += chance;
            wounds += chance * hits as f32;
            chance *= (dice - hits) as f32 * hit / ((hits + 1) as f32 * miss);
        }
        wounds * self.worth * WOUND / self.left.max(1) as f32 + (1.0 - survives).max(0.0) * self.loss()
    }

    /// A unit that is discarded while it is untapped loses this turn's attack too.
    fn loss(&self) -> f32 {
        self.worth + if self.tapped { 0.0 } else { 0.7 * self.attack() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_harm_by_dice_is_the_mean_over_all_rolls() {
        let unit = Piece { left: 3, worth: 5.0, tapped: true, ..Piece::default() };
        // Of the 81 equally likely ways in which four dice that hit one time in three can fall, so many have each
        // number of hits.
        let ways = [16.0, 32.0, 24.0, 8.0, 1.0];
        let mean: f32 = (0..).zip(ways).map(|(hits, ways)| ways / 81.0 * unit.harm(hits as f32)).sum();
        assert!((unit.harm_by_dice(4.0, chance_to_hit(0, 5)) - mean).abs() < 1e-5);
        assert_eq!(unit.harm_by_dice(3.0, chance_to_hit(3, 4)), 5.0);
        assert_eq!(unit.harm_by_dice(9.0, chance_to_hit(-3, 4)), 0.0);
    }
}
