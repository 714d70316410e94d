//! Turns to attack, and chances to play or pass.

use cardc_swtcg::{CardId, Context, Move, Seen};

use super::{Judge, NEVER};
use crate::bot::swtcg::worth::{chance_to_hit, sign};

impl<'a> Judge<'a> {
    pub(super) fn battle(&mut self, worths: &mut Vec<f32>) {
        let options = &self.decision.options;
        self.attacks(worths);
        // What is played in place of an attack has counted the loss of that attack.
        let is_turn = self.decision.context == Context::WouldAttack;
        let to_beat = if is_turn { worths.iter().copied().fold(0.0, f32::max) } else { 0.0 };
        for (option, worth) in options.iter().zip(worths) {
            if matches!(
                option,
                Move::Use(_) | Move::Play { .. } | Move::Equip { .. } | Move::Deploy { .. } | Move::Complete { .. }
            ) {
                let net = self.play(option);
                *worth = if net > 0.0 { to_beat + net } else { net };
            }
        }
    }

    /// Options that are no attack get 0.
    pub(super) fn attacks(&self, worths: &mut Vec<f32>) {
        let mut latest: Option<(CardId, f32, i32)> = None;
        worths.extend(self.decision.options.iter().map(|option| match *option {
            Move::Attack { attacker, defender } => {
                let (Some(card), Some(defender)) = (self.card(attacker), self.card(defender)) else { return NEVER };
                let (_, dice, bonus) = match latest {
                    Some(known) if known.0 == attacker => known,
                    _ => (attacker, card.attack_dice() as f32 + self.entry(card).merit.edge, card.die_bonus()),
                };
                latest = Some((attacker, dice, bonus));
                self.attack(dice, bonus, defender)
            }
            Move::TakeTurn(_) => 0.01,
            _ => 0.0,
        }));
    }

    fn attack(&self, dice: f32, die_bonus: i32, defender: Seen) -> f32 {
        let (unit, guard) = (self.piece(defender), self.entry(defender).merit.guard.min(dice / 2.0));
        // Even an attack without dice can set abilities off.
        -sign(unit.own) * (0.02 + unit.harm_by_dice(dice - guard, chance_to_hit(die_bonus, defender.hit_on())))
    }
}
