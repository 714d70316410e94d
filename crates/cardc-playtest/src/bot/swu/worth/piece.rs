//! A card of a scene, in numbers.

use super::{Merit, SHIELD, WOUND, stats_worth};

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::bot) struct Piece {
    pub power: i32,
    /// Its remaining HP.
    pub left: i32,
    pub damage: i32,
    /// How many hits its upgrades absorb.
    pub shields: u8,
    /// What its controller loses with it.
    pub worth: f32,
    pub merit: Merit,
}

impl Piece {
    pub fn unit(power: i32, hp: i32, damage: i32, merit: Merit) -> Self {
        let left = hp.saturating_sub(damage).max(0);
        let worth = stats_worth(power, hp) - WOUND * damage as f32 + merit.ongoing();
        Self { power, left, damage, shields: 0, worth: worth.max(WOUND), merit }
    }

    /// What its controller loses if it is defeated, after all that this sets off.
    pub fn loss(&self) -> f32 {
        self.worth - self.merit.defeat
    }

    /// What its controller loses by that much damage.
    pub fn harm(&self, damage: f32) -> f32 {
        if self.shields > 0 && damage > 0.0 { SHIELD } else { self.sure_harm(damage) }
    }

    /// The same for damage that can't be prevented.
    pub fn sure_harm(&self, damage: f32) -> f32 {
        if damage > 0.0 && damage >= self.left as f32 { self.loss() } else { WOUND * damage }
    }
}
