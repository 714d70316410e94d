//! Amounts.

use cardc_ir::swtcg::{Amount, Counter, Extent, Measure, Quantity, Selector, Stat};
use cardc_ir::{Comparison, Rounding};

use super::Printer;
use super::nouns::Determiner;
use crate::words::VARIABLES;

pub(super) fn stat(stat: Stat) -> &'static str {
    match stat {
        Stat::Speed => "speed",
        Stat::Power => "power",
        Stat::Health => "health",
    }
}

pub(super) fn counter(counter: &Counter, is_plural: bool) -> String {
    let kind = match counter {
        Counter::Damage => "damage",
        Counter::Build => "build",
        Counter::Named(name) => name,
        Counter::Any => return format!("counter{} of any type", if is_plural { "s" } else { "" }),
    };
    format!("{kind} counter{}", if is_plural { "s" } else { "" })
}

/// The counters that the measure counts, if it counts any.
pub(super) fn counters(of: &Measure, is_plural: bool) -> Option<String> {
    match of {
        Measure::Counters(kind) => Some(counter(kind, is_plural)),
        Measure::ExtraBuildCounters => Some(format!("extra {}", counter(&Counter::Build, is_plural))),
        _ => None,
    }
}

pub(super) fn measure(of: &Measure) -> String {
    match of {
        Measure::Stat(which) => stat(*which).into(),
        Measure::Printed(which) => format!("printed {}", stat(*which)),
        Measure::RemainingHealth => "remaining health".into(),
        Measure::BuildCost => "total build cost".into(),
        Measure::PrintedBuildCost => "printed build cost".into(),
        Measure::ForceCost => "Force cost".into(),
        Measure::RemainingBuildCost => "remaining build cost".into(),
        Measure::StackSize => "stack size".into(),
        Measure::Counters(_) | Measure::ExtraBuildCounters => {
            format!("number of {}", counters(of, true).unwrap_or_default())
        }
    }
}

pub(super) fn comparison(comparison: Comparison) -> &'static str {
    match comparison {
        Comparison::Less => "less than",
        Comparison::AtMost => "at most",
        Comparison::Equal => "equal to",
        Comparison::AtLeast => "at least",
        Comparison::Greater => "greater than",
    }
}

/// Whether the amount is written with a minus, and the amount without it.
pub(super) fn unsigned(amount: &Amount) -> (bool, Amount) {
    let is_negative = matches!(amount, Amount::Number(..0) | Amount::Multiple(..0, _));
    (is_negative, amount.clone().times(if is_negative { -1 } else { 1 }))
}

impl Printer<'_> {
    /// A number, or a letter that [`Self::where_clauses`] will define.
    pub(super) fn amount(&mut self, amount: &Amount) -> String {
        match (amount, unsigned(amount)) {
            (Amount::Number(number), _) => number.to_string(),
            (_, (true, magnitude)) => format!("-{}", self.amount(&magnitude)),
            (Amount::Parameter, _) => "X".into(),
            (Amount::Slot(slot), _) if self.names.letters.iter().any(|(named, _)| named == slot) => self.value(amount),
            _ => match self.names.undefined.iter().find(|(_, value)| value == amount) {
                Some((letter, _)) => (*letter).into(),
                None => {
                    let letter = self.letter();
                    self.names.undefined.push((letter, amount.clone()));
                    letter.into()
                }
            },
        }
    }

    pub(super) fn letter(&mut self) -> &'static str {
        self.names.letters_used += 1;
        VARIABLES[(self.names.letters_used - 1) % VARIABLES.len()]
    }

    /// With a plus or a minus.
    pub(super) fn signed(&mut self, amount: &Amount) -> String {
        let (is_negative, magnitude) = unsigned(amount);
        format!("{}{}", if is_negative { "-" } else { "+" }, self.amount(&magnitude))
    }

    /// The clause, with the meaning of each letter that it has brought in.
    pub(super) fn where_clauses(&mut self, mut clause: String) -> String {
        while !self.names.undefined.is_empty() {
            for (letter, value) in std::mem::take(&mut self.names.undefined) {
                clause = format!("{clause}, where {letter} is {}", self.value(&value));
            }
        }
        clause
    }

    pub(super) fn extent(&mut self, extent: &Extent) -> String {
        match extent {
            Extent::All => "all".into(),
            Extent::Exactly(amount) => self.amount(amount),
            Extent::UpTo(amount) => format!("up to {}", self.amount(amount)),
            Extent::Any => "any amount of".into(),
            Extent::AllBut(amount) => format!("all but {}", self.amount(amount)),
        }
    }

    /// The amount spelt out.
    pub(super) fn value(&mut self, amount: &Amount) -> String {
        match amount {
            Amount::Number(number) => number.to_string(),
            Amount::Parameter => "X".into(),
            Amount::Slot(slot) => match self.names.letters.iter().find(|(named, _)| named == slot) {
                Some((_, letter)) => (*letter).into(),
                None => self.names.of(*slot),
            },
            Amount::Triggering => "the triggering amount".into(),
            Amount::Count(objects) => format!("the number of {}", self.noun(objects, &Determiner::Bare)),
            Amount::Measure { measure: of, of: objects } => match (counters(of, true), &**objects) {
                (Some(counters), _) => format!("the number of {counters} on {}", self.noun(objects, &Determiner::Bare)),
                (None, Selector::Is(_)) => format!("{} {}", self.owner(objects, &Determiner::Bare), measure(of)),
                (None, _) => format!("the {} of {}", measure(of), self.noun(objects, &Determiner::Bare)),
            },
            Amount::Times(event) => format!("the number of times {} this turn", self.past_event(event)),
            Amount::Quantity(Quantity::Force(player)) => format!("{} Force total", self.possessive(player)),
            Amount::Quantity(Quantity::BuildPoints(player)) => format!("{} build point total", self.possessive(player)),
            Amount::Quantity(Quantity::TimesLastTurn(event)) => {
                format!("the number of times {} last turn", self.past_event(event))
            }
            Amount::Quantity(Quantity::Variety { objects, by }) => {
                format!(
                    "the number of different {} among {}",
                    super::conditions::difference(*by),
                    self.closed(objects, &Determiner::Bare)
                )
            }
            Amount::Quotient(amount, by) => format!("[{}] divided by {by}", self.value(amount)),
            Amount::Quantity(Quantity::BuildRoll) => "the build roll".into(),
            Amount::Quantity(Quantity::Hits) => "the number of hits rolled".into(),
            Amount::Quantity(Quantity::AttackDamage) => "the attack's damage".into(),
            Amount::Sum(left, right) => {
                let (is_negative, right) = unsigned(right);
                format!("{} {} {}", self.value(left), if is_negative { "minus" } else { "plus" }, self.term(&right))
            }
            Amount::Multiple(factor, inner) => format!("{factor} times {}", self.term(inner)),
            Amount::Difference(left, right) => {
                format!("the difference between [{}] and [{}]", self.value(left), self.value(right))
            }
            Amount::Half(rounding, inner) => {
                format!(
                    "half of {} (rounded {})",
                    self.term(inner),
                    if *rounding == Rounding::Up { "up" } else { "down" }
                )
            }
        }
    }

    fn term(&mut self, amount: &Amount) -> String {
        let value = self.value(amount);
        if matches!(amount, Amount::Sum(..)) { format!("[{value}]") } else { value }
    }
}
