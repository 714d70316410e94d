//! Conditions.

use cardc_ir::Comparison;
use cardc_ir::swtcg::{Amount, Attribute, Condition, Difference, Fact, Period, Selector};

use super::Printer;
use super::amounts::comparison;
use super::nouns::{Determiner, take_controller};

/// The objects, if the condition only asks whether there are any.
fn as_exists(condition: &Condition) -> Option<&Selector> {
    match condition {
        Condition::Compare {
            left: Amount::Count(objects),
            comparison: Comparison::AtLeast,
            right: Amount::Number(1),
        } => Some(objects),
        _ => None,
    }
}

impl Printer<'_> {
    pub(super) fn condition(&mut self, condition: &Condition) -> String {
        if let Some(objects) = as_exists(condition) {
            return self.there_is(objects, &Determiner::A);
        }
        match condition {
            Condition::And(parts) => self.joined(parts, " and "),
            Condition::Or(parts) => self.joined(parts, " or "),
            Condition::Not(inner) => match as_exists(inner) {
                Some(objects) => self.there_is(objects, &Determiner::No),
                None => format!("it is not true that {}", self.part(inner, false)),
            },
            Condition::Is { subject, test } => {
                let is_plural = self.names.is_plural(&Selector::Is(subject.clone()));
                format!("{} {}", self.reference(subject), self.predicate(test, is_plural))
            }
            Condition::Compare {
                left: Amount::Count(objects),
                comparison: Comparison::AtLeast,
                right: Amount::Number(least @ 2..),
            } => self.there_is(objects, &Determiner::Count(format!("at least {least}"), true)),
            Condition::Compare { left, comparison: how, right } => {
                let left = match self.value(left) {
                    open if open.contains(" that ") => format!("[{open}]"),
                    value => value,
                };
                format!("{left} is {} {}", comparison(*how), self.value(right))
            }
            Condition::Fact(Fact::Controls { player, arena }) => {
                format!("{} {}", self.player_does(player, "control"), self.arena(arena))
            }
            Condition::Fact(Fact::During(Period::BeforeAttackDice)) => "the attack dice are not rolled yet".into(),
            Condition::Fact(Fact::During(period)) => format!("it is during {}", self.period(period)),
            Condition::Fact(Fact::Distinct { objects, by }) => {
                format!("{} have different {}", self.each(objects), difference(*by))
            }
            Condition::Parameter => "[condition]".into(),
            Condition::Fact(Fact::Alike { objects, by }) => {
                format!("{} have the same {}", self.each(objects), attribute(*by))
            }
            Condition::Fact(Fact::TappedToAttack) => "the attacking unit tapped for that attack".into(),
        }
    }

    fn there_is(&mut self, objects: &Selector, determiner: &Determiner) -> String {
        let mut tests = objects.conjuncts().to_vec();
        let is_known = tests.iter().any(|test| matches!(test, Selector::Is(_)));
        if let Some(index) = tests.iter().position(|test| self.names.is_plural(test)).filter(|_| tests.len() > 1) {
            let some = if *determiner == Determiner::A { &Determiner::Count("one".into(), false) } else { determiner };
            let group = tests.remove(index);
            return format!("{} {}", self.noun(&group, some), self.predicate(&Selector::and(tests), false));
        }
        match take_controller(&mut tests).filter(|_| !is_known) {
            Some(player) => {
                format!("{} {}", self.player_does(&player, "have"), self.counted(&Selector::and(tests), determiner))
            }
            None => format!(
                "there {} {}",
                if *determiner == Determiner::A { "is" } else { "are" },
                self.counted(objects, determiner)
            ),
        }
    }

    fn counted(&mut self, objects: &Selector, determiner: &Determiner) -> String {
        let noun = self.noun(objects, determiner);
        match noun.strip_prefix("none of ") {
            Some(rest) if !rest.starts_with("the ") && !rest.starts_with("this ") && !rest.starts_with('[') => {
                format!("no {rest}")
            }
            _ => noun,
        }
    }

    fn joined(&mut self, parts: &[Condition], conjunction: &str) -> String {
        let is_plain =
            |next: &Condition| as_exists(next).is_some() || matches!(next, Condition::Fact(_) | Condition::Not(_));
        let worded = parts.iter().enumerate().map(|(index, part)| {
            let ends_in_number =
                matches!(part, Condition::Compare { right: Amount::Number(_), .. }) && as_exists(part).is_none();
            self.part(part, parts.get(index + 1).is_some_and(|next| !is_plain(next) && !ends_in_number))
        });
        worded.collect::<Vec<_>>().join(conjunction)
    }

    fn part(&mut self, condition: &Condition, close: bool) -> String {
        let words = self.condition(condition);
        if close || matches!(condition, Condition::And(_) | Condition::Or(_)) { format!("[{words}]") } else { words }
    }
}

pub(super) fn difference(by: Difference) -> &'static str {
    match by {
        Difference::Name => "names",
        Difference::Speed => "speeds",
        Difference::Arena => "arenas",
    }
}

pub(super) fn attribute(attribute: Attribute) -> &'static str {
    match attribute {
        Attribute::Name => "name",
        Attribute::Subtypes => "subtypes",
        Attribute::Types => "type",
        Attribute::TypeLine => "complete type line",
    }
}
