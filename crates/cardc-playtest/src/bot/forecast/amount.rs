//! Amounts and conditions, as far as the bot can tell.

use cardc_ir::{Amount, Condition, Rounding};

use super::{Bound, Forecast, Frame, SOME, Scenery, each};

/// The chance of a condition that the bot cannot test.
const EVEN: f32 = 0.5;
/// Keeps products of amounts finite.
const GREATEST: f32 = 1000.0;

impl<S: Scenery> Forecast<S> {
    /// The amount, or a guess at it.
    pub fn amount(&self, amount: &Amount<S::Game>, frame: &Frame) -> f32 {
        self.estimate(amount, frame, &mut true)
    }

    /// As an action takes it: not below 0.
    pub fn natural(&self, amount: &Amount<S::Game>, frame: &Frame) -> f32 {
        self.amount(amount, frame).max(0.0)
    }

    /// `None` if it would be a guess.
    pub fn exact(&self, amount: &Amount<S::Game>, frame: &Frame) -> Option<i32> {
        let mut is_exact = self.scene.is_real();
        let number = self.estimate(amount, frame, &mut is_exact);
        is_exact.then_some(number as i32)
    }

    /// The chance that it holds.
    pub fn chance(&self, condition: &Condition<S::Game>, frame: &Frame) -> f32 {
        let known = |holds: Option<bool>| holds.map_or(EVEN, f32::from);
        match condition {
            Condition::And(parts) => parts.iter().map(|part| self.chance(part, frame)).fold(1.0, f32::min),
            Condition::Or(parts) => parts.iter().map(|part| self.chance(part, frame)).fold(0.0, f32::max),
            Condition::Not(inner) => 1.0 - self.chance(inner, frame),
            Condition::Is { subject, test } => {
                let subjects = self.refer(subject, frame).bits;
                let passing = self.filter(test, subjects, frame);
                let may_hold = subjects != 0 && passing.bits == subjects;
                known(Some(may_hold).filter(|_| self.scene.is_real() && (!may_hold || passing.is_sure())))
            }
            Condition::Compare { left, comparison, right } => {
                known(self.exact(left, frame).and_then(|left| Some(comparison.holds(left, self.exact(right, frame)?))))
            }
            Condition::Fact(fact) => known(S::fact(self, fact, frame)),
            Condition::Parameter => EVEN,
        }
    }

    fn estimate(&self, amount: &Amount<S::Game>, frame: &Frame, is_exact: &mut bool) -> f32 {
        let mut part = |amount| self.estimate(amount, frame, is_exact);
        let whole = |number: f32| number as i32;
        let (number, is_known) = match amount {
            Amount::Number(number) => (*number as f32, true),
            Amount::Slot(slot) => match frame.get(*slot) {
                Bound::Number(number) => (number, true),
                Bound::Guess(number) => (number, false),
                Bound::Cards(set) => (self.sum(set, |_| 1.0), set.is_sure()),
                Bound::Nothing | Bound::Player(_) | Bound::Arena(_) => (SOME, false),
            },
            Amount::Parameter => (frame.parameter, true),
            Amount::Triggering => (SOME, false),
            Amount::Count(selector) => {
                let set = self.filter(selector, self.scene.all(), frame);
                (self.sum(set, |_| 1.0), set.is_sure())
            }
            Amount::Measure { measure, of } => {
                let set = self.filter(of, self.scene.all(), frame);
                let is_seen = each(set.bits).all(|bit| self.scene.is_seen(bit));
                let measured = |bit| self.scene.measured(measure, bit).unwrap_or(S::typical_measure(measure)) as f32;
                (self.sum(set, measured), set.is_sure() && is_seen)
            }
            Amount::Times(_) => (1.0, false),
            Amount::Quantity(quantity) => S::quantity(self, quantity, frame).map_or((SOME, false), |it| (it, true)),
            Amount::Sum(left, right) => (part(left) + part(right), true),
            Amount::Multiple(factor, amount) => (*factor as f32 * part(amount), true),
            Amount::Difference(left, right) => ((part(left) - part(right)).abs(), true),
            Amount::Half(rounding, amount) => {
                ((whole(part(amount)) + i32::from(*rounding == Rounding::Up)).div_euclid(2) as f32, true)
            }
            Amount::Quotient(amount, by) => (whole(part(amount)).checked_div_euclid(*by).unwrap_or(0) as f32, true),
        };
        *is_exact &= is_known;
        number.clamp(-GREATEST, GREATEST)
    }
}
