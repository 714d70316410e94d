//! What resources, damage and cards are worth on one table.

use cardc_swu::{Position, Seen};

use super::{BASE_DAMAGE, Bits, CARD, RESOURCE, Scene, VICTORY, WOUND, each, in_hand, sign};

/// What a point of damage to a base gains in worth as the enemy's power nears its remaining HP.
const PRESSURE: f32 = 0.5;
/// What it gains once the enemy's ready units could destroy that base.
const PERIL: f32 = 2.0;
/// What a resource brings when it pays for a card.
const SPENT: f32 = 0.9;

impl Scene<'_> {
    /// Damage to a base counts for more the closer that is to its end, and so do the units that threaten it.
    pub(super) fn price_bases(&mut self) {
        for own in [false, true] {
            let (threats, guards) = (self.sets.units & self.of_side(!own), self.sets.guards & self.of_side(own));
            let guarded = self.sets.arenas.iter().filter(|arena| **arena & guards != 0).fold(0, |all, it| all | it);
            let power =
                |units| each(units).map(|it| self.piece(it)).map(|it| it.power as f32 + it.merit.raid).sum::<f32>();
            let left = self.piece(self.sets.bases & self.of_side(own)).left.max(1) as f32;
            let imminent = threats & self.sets.ready & !guarded;
            let (pressure, peril) =
                (PRESSURE * (power(threats) / left).min(1.0), PERIL * f32::from(power(imminent) >= left));
            self.base_prices[usize::from(own)] = BASE_DAMAGE + pressure + peril;
            for unit in each(threats) {
                let piece = self.piece_mut(unit);
                piece.worth += piece.power as f32 * (pressure + if unit & imminent != 0 { peril } else { 0.0 });
            }
        }
    }

    /// What it costs the player to exhaust so many resources: for the bot, the cards that it then can't play.
    pub fn price(&self, own: bool, resources: f32) -> f32 {
        if !own || self.sight.is_none() {
            return 0.5 * resources;
        }
        let spent = |ready: u32| (self.spendable & u32::MAX >> 31_u32.saturating_sub(ready)).ilog2() as f32;
        let ready = self.ready_resources(true);
        SPENT * (spent(ready) - spent(ready.saturating_sub(resources as u32))) + 0.02 * resources
    }

    /// The worth of a point of damage to that player's base.
    pub fn base_price(&self, own: bool) -> f32 {
        self.base_prices[usize::from(own)]
    }

    /// What the controller of a unit or base loses by that much damage.
    pub fn harm(&self, bit: Bits, damage: f32, is_preventable: bool) -> f32 {
        let piece = self.piece(bit);
        match bit & self.sets.bases {
            0 if is_preventable => piece.harm(damage),
            0 => piece.sure_harm(damage),
            _ if damage >= piece.left as f32 => VICTORY,
            _ => damage * self.base_price(self.is_own(bit)),
        }
    }

    /// What the controller of a unit or base gains if that much damage is healed.
    pub fn relief(&self, bit: Bits, healed: f32) -> f32 {
        let price = if bit & self.sets.bases != 0 { self.base_price(self.is_own(bit)) } else { WOUND };
        price * healed.min(self.piece(bit).damage as f32)
    }

    /// What its controller loses if the card is defeated or discarded.
    pub fn loss(&self, bit: Bits) -> f32 {
        let piece = self.piece(bit);
        match bit {
            _ if bit & self.sets.bases != 0 => VICTORY,
            _ if bit & self.sets.upgrades != 0 && self.host(bit) != 0 => {
                piece.worth * sign(self.is_own(bit) == self.is_own(self.host(bit)))
            }
            _ if bit & self.sets.in_play != 0 => piece.loss(),
            _ if bit & self.at(Position::Hand) != 0 => in_hand(piece.worth),
            _ if bit & self.at(Position::Resource) != 0 => RESOURCE,
            _ => 0.0,
        }
    }

    /// By how much the bot is ahead.
    pub fn lead(&self) -> f32 {
        let Some(sight) = self.sight else { return 0.0 };
        let holdings = |own: bool| {
            let (side, seat) = (self.of_side(own), self.seat(own));
            let units: f32 = each(self.sets.units & side).map(|unit| self.piece(unit).worth).sum();
            let left = self.piece(self.sets.bases & side).left.max(0) as f32;
            let waits = |leader: &Seen| leader.position() == Position::BaseZone && !leader.is_epic_used();
            let leader = sight.leader(seat).filter(waits).map_or(0.0, |leader| self.entry(leader).worth);
            let cards = CARD * (sight.hand_size(seat) as f32 + sight.resources(seat) as f32);
            units
                + leader
                + cards
                + BASE_DAMAGE * left
                + 8.0 * left / (left + 8.0)
                + f32::from(sight.initiative() == seat)
        };
        holdings(true) - holdings(false)
    }
}
