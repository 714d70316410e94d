//! Conditions that are to hold, and amounts that are to come out right.

use cardc_ir::{Amount, Argument, Comparison, Condition, Game, Reference};

use super::{Selectors, Stagehand};

/// No stage needs more cards of one kind.
pub(in crate::trial) const MAX_COUNT: i32 = 12;
/// Nor a greater number on a stand-in.
const MAX_VALUE: i32 = 500;

/// What an amount is to be.
#[derive(Clone, Copy)]
pub(in crate::trial) enum Goal {
    Exactly(i32),
    /// That many steps of whatever size suits the amount. It is for comparing two amounts, neither of them a number.
    Steps(i32),
    /// Anything above 0.
    Some,
}

impl Goal {
    pub fn value(self, step: i32) -> i32 {
        let value = match self {
            Self::Exactly(value) => value,
            Self::Steps(steps) => steps * step,
            Self::Some => 2 * step,
        };
        value.clamp(0, MAX_VALUE)
    }
}

impl<G: Game, S: Stagehand<G>> Conditions<G> for S {}

pub(in crate::trial) trait Conditions<G: Game>: Stagehand<G> {
    /// Wishes that the condition be true, or false.
    fn make(&mut self, condition: &Condition<G>, holds: bool) {
        match condition {
            Condition::And(parts) | Condition::Or(parts) if matches!(condition, Condition::And(_)) == holds => {
                parts.iter().for_each(|part| self.make(part, holds));
            }
            Condition::And(parts) | Condition::Or(parts) => {
                if let Some(part) = self.one_of(parts) {
                    self.make(part, holds);
                }
            }
            Condition::Not(inner) => self.make(inner, !holds),
            // An attack that is not under way has no attacker to pass the test.
            Condition::Is { subject: Reference::Role(_), .. } if !holds && self.coin() => {}
            Condition::Is { subject, test } => {
                self.all_meant(subject).into_iter().for_each(|card| self.fit(card, test, holds));
            }
            Condition::Compare { left, comparison, right } => {
                let comparison = if holds { *comparison } else { opposite(*comparison) };
                if self.number(left).is_some() {
                    let goal = self.goal_against(mirrored(comparison), left);
                    self.aim(right, goal);
                } else {
                    let goal = self.goal_against(comparison, right);
                    self.aim(left, goal);
                }
            }
            Condition::Fact(fact) => self.fact(fact, holds),
            // A keyword's definition is filled in before it is staged.
            Condition::Parameter => {}
        }
    }

    /// What something must be to compare so with `amount`, which is staged to allow it.
    fn goal_against(&mut self, comparison: Comparison, amount: &Amount<G>) -> Goal {
        let margin = if self.sometimes(2) { self.random().below(3) as i32 } else { 0 };
        let offset = match comparison {
            Comparison::Less => -1 - margin,
            Comparison::AtMost => -margin,
            Comparison::Equal => 0,
            Comparison::AtLeast => margin,
            Comparison::Greater => 1 + margin,
        };
        if let Some(number) = self.number(amount).or_else(|| self.foreseen(amount)) {
            return Goal::Exactly(number.saturating_add(offset));
        }
        // A number that a player chooses has to be met exactly, so the plan names it.
        if let (Amount::Slot(_), Comparison::Equal) = (amount, comparison) {
            self.aim(amount, Goal::Exactly(2));
            return Goal::Exactly(2);
        }
        let steps = if offset > 0 { self.random().below(2) as i32 } else { 2 };
        self.aim(amount, Goal::Steps(steps));
        Goal::Steps((steps + offset + offset.signum()).max(self.random().below(2) as i32))
    }

    /// The amount, if it is the same in any game.
    fn number(&mut self, amount: &Amount<G>) -> Option<i32> {
        match (amount, self.scope().argument.number()) {
            (Amount::Number(number), _) | (Amount::Parameter, Some(Amount::Number(number))) => Some(*number),
            _ => None,
        }
    }

    /// Wishes that the amount not be 0.
    fn raise(&mut self, amount: &Amount<G>) {
        self.aim(amount, Goal::Some);
    }

    fn aim(&mut self, amount: &Amount<G>, goal: Goal) {
        match amount {
            Amount::Number(_) | Amount::Triggering => {}
            Amount::Slot(_) => {
                if let Goal::Exactly(number) = goal {
                    self.plan_number(number.unsigned_abs());
                }
            }
            Amount::Parameter => {
                if let Some(printed) = self.scope().argument.number().cloned() {
                    self.within(|scope| scope.argument = Argument::None, |stage| stage.aim(&printed, goal));
                }
            }
            Amount::Count(selector) => (0..goal.value(1).min(MAX_COUNT)).for_each(|_| _ = self.cast(selector)),
            Amount::Measure { measure, of } => {
                self.cast_all(of).into_iter().for_each(|card| self.set_measure(card, measure, goal));
            }
            Amount::Times(event) => {
                let times = if let Goal::Some = goal { 1 } else { goal.value(1).min(MAX_COUNT) };
                (0..times).for_each(|_| self.past(event));
            }
            Amount::Quantity(quantity) => self.quantity(quantity, goal),
            Amount::Sum(a, b) | Amount::Difference(a, b) => {
                let (first, second) =
                    if self.number(a).is_some() || self.number(b).is_none() && self.coin() { (b, a) } else { (a, b) };
                self.aim(first, goal);
                if self.sometimes(2) {
                    self.aim(second, goal);
                }
            }
            Amount::Multiple(_, inner) => self.aim(inner, goal),
            Amount::Half(_, inner) => {
                self.aim(
                    inner,
                    if let Goal::Exactly(half) = goal { Goal::Exactly(half.saturating_mul(2)) } else { goal },
                );
            }
            Amount::Quotient(inner, by) => self.aim(inner, Goal::Exactly(goal.value(1).saturating_mul(*by))),
        }
    }
}

/// A comparison that holds only where this one does not.
pub(super) fn opposite(comparison: Comparison) -> Comparison {
    match comparison {
        Comparison::Less => Comparison::AtLeast,
        Comparison::AtMost | Comparison::Equal => Comparison::Greater,
        Comparison::AtLeast => Comparison::Less,
        Comparison::Greater => Comparison::AtMost,
    }
}

fn mirrored(comparison: Comparison) -> Comparison {
    match comparison {
        Comparison::Less => Comparison::Greater,
        Comparison::AtMost => Comparison::AtLeast,
        Comparison::Equal => Comparison::Equal,
        Comparison::AtLeast => Comparison::AtMost,
        Comparison::Greater => Comparison::Less,
    }
}
