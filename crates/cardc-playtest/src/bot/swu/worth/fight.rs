//! What an attack is worth to the attacker's controller.

use cardc_ir::swu::Attack;

use super::{Bits, Forecast, Frame, Scene, each, sign};

/// What it is worth to attack within another action, for a unit that could have attacked anyway.
const TEMPO: f32 = 0.15;

impl Scene<'_> {
    /// The defender is a unit or a base.
    pub fn fight(&self, attacker: Bits, defender: Bits) -> f32 {
        let (own, mut other) = (self.piece(attacker), self.piece(defender));
        let power = own.power as f32 + own.merit.raid;
        if defender & self.sets.bases != 0 {
            return own.merit.attack + self.harm(defender, power, true);
        }
        let stripped = if own.merit.strips { std::mem::take(&mut other.shields) } else { 0 };
        let excess = power - other.left as f32;
        let defeats = excess >= 0.0 && other.shields == 0;
        let base = self.sets.bases & self.of_side(self.is_own(defender));
        let spilt = if defeats && own.merit.spills && excess > 0.0 { self.harm(base, excess, true) } else { 0.0 };
        let suffered = if defeats && own.merit.strikes_first { 0.0 } else { own.harm(other.power as f32) };
        own.merit.attack + other.harm(power) + f32::from(stripped > 0 && !defeats) + spilt - suffered
    }

    /// What the unit's power would do to the enemy base.
    pub(super) fn strike(&self, unit: Bits) -> f32 {
        let piece = self.piece(unit);
        piece.merit.attack.max(0.0) + (piece.power as f32 + piece.merit.raid) * self.base_price(!self.is_own(unit))
    }

    fn targets(&self, attacker: Bits) -> Bits {
        let foes = self.foes(attacker);
        match foes & self.sets.guards {
            0 => foes | self.sets.bases & self.of_side(!self.is_own(attacker)),
            guards => guards,
        }
    }
}

impl Forecast<'_> {
    /// An attack that an effect gives. A unit that is not ready gains one that it would not have had.
    pub(super) fn given_attack(&self, attack: &Attack, frame: &mut Frame) -> f32 {
        let (scene, attackers) = (&self.scene, self.select(&attack.attacker, frame));
        self.sum(attackers, |attacker| {
            let is_ready = attacker & scene.sets.ready != 0 && (scene.sight.is_some() || attacker != frame.this);
            if attacker & scene.sets.units == 0 || !(is_ready || attack.even_if_exhausted || attacker == frame.this) {
                return 0.0;
            }
            let targets = scene.targets(attacker);
            let targets = attack.target.as_ref().map_or(targets, |test| self.filter(test, targets, frame).bits);
            let best = each(targets).map(|target| scene.fight(attacker, target)).reduce(f32::max).unwrap_or(0.0);
            sign(scene.is_own(attacker)) * if is_ready && best > 0.0 { TEMPO * best } else { best }
        })
    }
}
