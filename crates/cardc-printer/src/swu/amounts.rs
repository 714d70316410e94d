//! Numbers, and the things that are counted.

use cardc_ir::swu::{Amount, Event, Extent, Measure, Quantity, Selector, Stat};
use cardc_ir::{Comparison, Rounding};

use super::nouns::Determiner;
use super::qualifiers::attribute;
use super::{Mood, Printer};

pub(super) fn measure(measure: Measure) -> &'static str {
    match measure {
        Measure::Stat(Stat::Power) => "power",
        Measure::Stat(Stat::Hp) => "HP",
        Measure::RemainingHp => "remaining HP",
        Measure::Damage => "damage",
        Measure::Cost => "cost",
        Measure::Paid => "resources paid",
    }
}

pub(super) fn comparison(comparison: Comparison) -> &'static str {
    match comparison {
        Comparison::Less => "less than",
        Comparison::AtMost => "equal to or less than",
        Comparison::Equal => "equal to",
        Comparison::AtLeast => "equal to or greater than",
        Comparison::Greater => "greater than",
    }
}

/// "3 or less", if the comparison can be put so.
pub(super) fn bound(comparison: Comparison, amount: &Amount) -> Option<String> {
    let Amount::Number(number) = amount else { return None };
    match comparison {
        Comparison::AtMost => Some(format!("{number} or less")),
        Comparison::Equal => Some(format!("exactly {number}")),
        Comparison::AtLeast => Some(format!("{number} or more")),
        Comparison::Less | Comparison::Greater => None,
    }
}

/// The number of times that the amount takes a count, and that count.
pub(super) fn factors(amount: &Amount) -> (i32, Option<&Amount>) {
    match amount {
        Amount::Number(number) => (*number, None),
        Amount::Multiple(factor, count) => (*factor, Some(count)),
        _ => (1, Some(amount)),
    }
}

impl Printer<'_> {
    /// The amount as a word or two before a noun, if it can be that.
    pub(super) fn short(&self, amount: &Amount, much: &str) -> Option<String> {
        match amount {
            Amount::Number(number) => Some(number.to_string()),
            Amount::Parameter => Some("X".into()),
            Amount::Slot(slot) if self.names.numbers.contains(slot) => None,
            Amount::Slot(slot) if self.names.last_tally != Some(*slot) && self.names.tally(*slot).is_some() => None,
            Amount::Slot(_) | Amount::Triggering => Some(format!("that {much}")),
            _ => None,
        }
    }

    pub(super) fn count(&mut self, amount: &Amount) -> String {
        self.short(amount, "many").unwrap_or_else(|| format!("[{}]", self.value(amount)))
    }

    /// The number before the noun, if there is one, and what is to end the clause.
    pub(super) fn around<'m>(&self, amount: &'m Amount, much: &str) -> (String, Option<Tail<'m>>) {
        match (self.short(amount, much), factors(amount)) {
            (Some(number), _) => (number, None),
            (None, (factor, Some(count)))
                if factor != 1 && self.is_countable(count) || matches!(count, Amount::Quotient(..)) =>
            {
                (factor.to_string(), Some(Tail::ForEach(count)))
            }
            (None, _) => (String::new(), Some(Tail::EqualTo(amount))),
        }
    }

    pub(super) fn extent<'m>(&self, extent: &'m Extent) -> (String, Option<Tail<'m>>) {
        let (lead, amount) = match extent {
            Extent::All => return ("all".into(), None),
            Extent::Any => return ("any amount of".into(), None),
            Extent::Exactly(amount) => return self.around(amount, "much"),
            Extent::UpTo(amount) => ("up to", amount),
            Extent::AllBut(amount) => ("all but", amount),
        };
        let (number, tail) = self.per(amount);
        (format!("{lead} {number}"), tail)
    }

    /// The same, where "equal to" can't stand.
    pub(super) fn per<'m>(&self, amount: &'m Amount) -> (String, Option<Tail<'m>>) {
        let (factor, count) = factors(amount);
        let short = self
            .short(amount, "much")
            .filter(|_| !matches!(amount, Amount::Slot(slot) if self.names.tally(*slot).is_some()));
        short.map_or((factor.to_string(), count.map(Tail::ForEach)), |number| (number, None))
    }

    pub(super) fn tail(&mut self, tail: Option<Tail>) -> String {
        match tail {
            None => String::new(),
            Some(Tail::EqualTo(amount)) => format!("equal to {}", self.value(amount)),
            Some(Tail::ForEach(Amount::Quotient(count, lot))) => {
                format!("for every {lot} {}", self.counted(count, true))
            }
            Some(Tail::ForEach(count)) => format!("for each {}", self.counted(count, false)),
        }
    }

    fn is_countable(&self, amount: &Amount) -> bool {
        match amount {
            Amount::Slot(slot) => self.names.tally(*slot).is_some(),
            Amount::Measure { measure, .. } => matches!(measure, Measure::Damage | Measure::Paid),
            Amount::Quantity(quantity) => *quantity != Quantity::ExcessDamage,
            _ => matches!(amount, Amount::Count(_) | Amount::Times(_)),
        }
    }

    /// What follows "for each" or "the number of".
    pub(super) fn counted(&mut self, amount: &Amount, plural: bool) -> String {
        let (bare, all, s) =
            (Determiner::Words(String::new(), plural), Determiner::plural(""), if plural { "s" } else { "" });
        match amount {
            Amount::Count(objects) if !plural && objects.conjuncts().iter().any(|it| matches!(it, Selector::Is(_))) => {
                format!("of {}", self.tested(objects, &bare))
            }
            Amount::Count(objects) => self.tested(objects, &bare),
            Amount::Times(event) => self.in_mood(Mood::Test, |this| this.those_that(event, &bare)),
            Amount::Measure { measure: Measure::Damage, of } => format!("damage on {}", self.tested(of, &all)),
            Amount::Measure { measure: Measure::Paid, of } => {
                format!("resource{s} paid to play {}", self.tested(of, &all))
            }
            Amount::Quantity(Quantity::Variety { objects, by }) => {
                format!("different {}{s} among {}", attribute(*by), self.tested(objects, &all))
            }
            Amount::Quantity(Quantity::Total(event)) => match &**event {
                Event::Draws { player } => format!(
                    "card{s} {} this phase",
                    self.in_mood(Mood::Test, |this| this.player_does(player, "have drawn"))
                ),
                _ => format!("point{s} of the times {} this phase", self.event(event)),
            },
            Amount::Slot(slot) if self.is_countable(amount) => {
                let (noun, participle) = self.names.tally(*slot).unwrap_or_default();
                format!("{noun}{} {participle} this way", if noun == "damage" { "" } else { s })
            }
            _ => format!("1 of {}", self.value(amount)),
        }
    }

    pub(super) fn value(&mut self, amount: &Amount) -> String {
        match amount {
            Amount::Number(number) => number.to_string(),
            Amount::Parameter => "X".into(),
            Amount::Slot(slot) if self.names.numbers.contains(slot) => "the chosen number".into(),
            Amount::Measure { measure: Measure::Damage, .. } => format!("the amount of {}", self.counted(amount, true)),
            Amount::Quantity(Quantity::ExcessDamage) => "the excess damage from this attack".into(),
            _ if self.is_countable(amount) => format!("the number of {}", self.counted(amount, true)),
            Amount::Count(_) | Amount::Times(_) | Amount::Quantity(_) => self.counted(amount, true),
            Amount::Slot(_) | Amount::Triggering => "that much".into(),
            Amount::Measure { measure: what, of } => {
                let combined = if self.is_several(of) { "combined " } else { "" };
                format!("the {combined}{} of {}", measure(*what), self.tested(of, &Determiner::plural("")))
            }
            Amount::Sum(left, right) => match factors(right) {
                (factor @ ..0, _) => {
                    let size = if factor == i32::MIN { (**right).clone() } else { (**right).clone().times(-1) };
                    format!("{} minus {}", self.value(left), self.term(&size))
                }
                _ => format!("{} plus {}", self.value(left), self.term(right)),
            },
            Amount::Multiple(factor, amount) => format!("{factor} times {}", self.term(amount)),
            Amount::Difference(left, right) => {
                format!("the difference between {} and {}", self.term(left), self.term(right))
            }
            Amount::Half(rounding, amount) => {
                format!("half {}, rounded {}", self.term(amount), if *rounding == Rounding::Up { "up" } else { "down" })
            }
            Amount::Quotient(amount, lot) => format!("{} divided by {lot}", self.term(amount)),
        }
    }

    fn term(&mut self, amount: &Amount) -> String {
        let value = self.value(amount);
        if matches!(amount, Amount::Sum(..)) { format!("[{value}]") } else { value }
    }
}

/// The end of a clause that says how much.
#[derive(Clone, Copy)]
pub(super) enum Tail<'m> {
    EqualTo(&'m Amount),
    ForEach(&'m Amount),
}
