//! The cards of a scene that a selector means, as far as the bot can tell.

use cardc_ir::{Player, Reference, Selector};

use super::{Bits, Bound, Forecast, Frame, MOST_FOUND, PILES, Scenery, Set, each};

/// The chance that a card passes a test that the bot cannot make.
const DOUBT: f32 = 0.6;

impl<S: Scenery> Forecast<S> {
    /// Binds what the selector remembers.
    pub fn select(&self, selector: &Selector<S::Game>, frame: &mut Frame) -> Set {
        let set = self.filter(selector, self.scene.all(), frame);
        if let Selector::Remember { slot, .. } = selector {
            frame.bind(*slot, Bound::Cards(set));
        }
        set
    }

    /// How many cards of the set the bit stands for, on average.
    pub fn weight(&self, set: Set, bit: Bits) -> f32 {
        match (bit & PILES != 0, bit & set.sure != 0) {
            (false, true) => 1.0,
            (false, false) => DOUBT,
            (true, true) => self.scene.pile_size(bit).min(set.most),
            (true, false) => DOUBT * self.scene.pile_size(bit).min(set.most).min(MOST_FOUND),
        }
    }

    pub fn sum(&self, set: Set, worth: impl Fn(Bits) -> f32) -> f32 {
        each(set.bits).map(|bit| self.weight(set, bit) * worth(bit)).sum()
    }

    pub fn filter(&self, selector: &Selector<S::Game>, within: Bits, frame: &Frame) -> Set {
        let all = Set::of(within);
        match selector {
            _ if within == 0 => all,
            Selector::Is(reference) => all.and(self.refer(reference, frame)),
            // The costly tests are then made of one side's cards only.
            Selector::And(parts) => {
                let is_cheap = |part: &&Selector<S::Game>| matches!(part, Selector::ControlledBy(_));
                let parts = parts.iter().filter(is_cheap).chain(parts.iter().filter(|part| !is_cheap(part)));
                parts.fold(all, |set, part| set.and(self.filter(part, set.bits, frame)))
            }
            Selector::Or(parts) => parts.iter().fold(Set::of(0), |set, it| set.or(self.filter(it, within, frame))),
            Selector::Not(inner) => {
                let set = self.filter(inner, within, frame);
                // The rest of a pile is still there when some of it is left out.
                let left_out = if set.most < f32::MAX { !PILES } else { Bits::MAX };
                Set { bits: within & !(set.sure & left_out), sure: within & !(set.bits & left_out), ..all }
            }
            Selector::Has(property) => all.and(S::having(self, property, within, frame)),
            Selector::ControlledBy(player) => Set::of(within & self.controlled_by(player, frame)),
            Selector::Compare { measure, comparison, amount } => Set::judged(within, |bit| {
                let limit = self.exact(amount, &frame.affecting(bit))?;
                Some(comparison.holds(self.scene.measured(measure, bit)?, limit))
            }),
            Selector::Past(_) | Selector::Parameter => Set::perhaps(within),
            Selector::Remember { selector, .. } => self.filter(selector, within, frame),
        }
    }

    pub fn refer(&self, reference: &Reference<S::Game>, frame: &Frame) -> Set {
        Set::of(match reference {
            Reference::This | Reference::Grantor => frame.this,
            Reference::Slot(slot) => return if let Bound::Cards(set) = frame.get(*slot) { set } else { Set::of(0) },
            Reference::Candidate | Reference::Affected => frame.affected,
            Reference::Role(role) => self.scene.role(role, frame),
        })
    }

    /// Whether it is the bot, or `None` if it could be either player.
    pub fn is_me(&self, player: &Player<S::Game>, frame: &Frame) -> Option<bool> {
        match player {
            Player::You => Some(frame.own),
            Player::Opponent => Some(!frame.own),
            Player::Anyone | Player::Triggering => None,
            Player::Slot(slot) => frame.get(*slot).player(),
            Player::Seat(seat) => self.scene.is_own_seat(seat),
            Player::ControllerOf(card) | Player::OwnerOf(card) => {
                each(self.refer(card, frame).bits).next().map(|bit| self.is_own(bit))
            }
        }
    }

    pub fn controlled_by(&self, player: &Player<S::Game>, frame: &Frame) -> Bits {
        self.is_me(player, frame).map_or(self.scene.all(), |own| self.scene.of_side(own))
    }
}
