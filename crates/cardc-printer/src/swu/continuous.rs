//! What holds for a time, and the changes to objects.

use cardc_ir::swu::{
    AbilityKind, Alteration, Amount, Argument, Change, Condition, Continuous, Duration, Effect, Fact, Loss, Modifier,
    Reference, Rule, Selector, Stat,
};
use cardc_ir::walk;

use super::amounts::{Tail, factors};
use super::{Mood, Printer};
use crate::step::{Form, Step};
use crate::words::{list, spaced, third_person};

impl<'a> Printer<'a> {
    /// A lasting effect, with those of the `later` steps that its words say too, and how many steps that is.
    pub(super) fn lasting(
        &mut self,
        continuous: &'a Continuous,
        duration: &Duration,
        later: &'a [Effect],
    ) -> (Step, usize) {
        let others = later.iter().map_while(|step| match step {
            Effect::Lasting { continuous, duration: same } if same == duration => Some(&**continuous),
            _ => None,
        });
        let (words, used) = self.continuous(continuous, duration, &others.collect::<Vec<_>>());
        // What a sentence says of one clause's time, it says of those beside it too.
        let is_plain = continuous.condition.is_none()
            && matches!(duration, Duration::Until(_))
            && matches!(continuous.modifier, Modifier::Objects { .. });
        (Step::new(words, if is_plain { Form::Clause } else { Form::Open }), used)
    }

    pub(super) fn constant(&mut self, all: &'a [Continuous]) -> Vec<String> {
        let (all, mut sentences) = (all.iter().collect::<Vec<_>>(), Vec::new());
        let mut rest = &all[..];
        while let [first, later @ ..] = rest {
            let (words, used) = self.in_mood(Mood::Static, |this| this.continuous(first, &Duration::Forever, later));
            sentences.push(words);
            rest = &rest[used..];
        }
        sentences
    }

    fn continuous(
        &mut self,
        continuous: &'a Continuous,
        duration: &Duration,
        later: &[&'a Continuous],
    ) -> (String, usize) {
        let is_of_each = |condition: &&Condition| walk::any(*condition, |it: &Reference| *it == Reference::Affected);
        let (trailing, leading) = (
            continuous.condition.as_ref().filter(is_of_each),
            continuous.condition.as_ref().filter(|it| !is_of_each(it)),
        );
        let lead = match leading {
            Some(Condition::Fact(Fact::DuringActionPhase)) => "during the action phase,".into(),
            Some(condition) => format!("while {},", self.condition(condition)),
            None => String::new(),
        };
        let (words, used) = match &continuous.modifier {
            Modifier::Objects { objects, changes } => (self.changed(objects, changes, duration, trailing), 1),
            Modifier::Rule(rule) => {
                let rules = later.iter().map_while(|other| match &other.modifier {
                    Modifier::Rule(rule) if other.condition == continuous.condition => Some(rule),
                    _ => None,
                });
                self.rule(rule, duration, &rules.collect::<Vec<&Rule>>())
            }
        };
        (spaced([&lead, &words]), used)
    }

    /// The subject of a clause, and whether its verb is plural.
    pub(super) fn subject(&mut self, objects: &Selector) -> (String, bool) {
        let words = self.objects(objects, "");
        let plural = !words.starts_with("each ")
            && !words.ends_with(" base")
            && self.is_several(objects)
            && words != "the created token";
        (words, plural)
    }

    fn changed(
        &mut self,
        objects: &Selector,
        changes: &'a [Change],
        duration: &Duration,
        condition: Option<&Condition>,
    ) -> String {
        let (subject, plural) = self.subject(objects);
        let together = |first: &Change, second: &Change| match (first, second) {
            (Change::Game(Alteration::Add(Stat::Power, power)), Change::Game(Alteration::Add(Stat::Hp, hp))) => {
                factors(power).1 == factors(hp).1
            }
            (Change::Grant(_), Change::Grant(_)) => {
                counted_keyword(first).is_none() && counted_keyword(second).is_none()
            }
            _ => matches!((first, second), (Change::Lose(Loss::Keyword(_)), Change::Lose(Loss::Keyword(_)))),
        };
        let runs: Vec<&[Change]> = changes.chunk_by(together).collect();
        let predicates = runs.iter().enumerate().map(|(index, run)| {
            let (verb, tail) = self.change(run);
            let is_said = index + 1 == runs.len() || matches!(duration, Duration::While(_));
            let duration = if is_said { self.duration(duration) } else { String::new() };
            let condition =
                condition.map(|condition| format!("while {}", self.condition(condition))).unwrap_or_default();
            spaced([&if plural { verb } else { third_person(&verb) }, &duration, &self.tail(tail), &condition])
        });
        format!("{subject} {}", predicates.collect::<Vec<_>>().join(" and "))
    }

    /// Changes that one verb says.
    fn change(&mut self, run: &'a [Change]) -> (String, Option<Tail<'a>>) {
        let Some(first) = run.first() else { return (String::new(), None) };
        if let Some((name, amount)) = counted_keyword(first) {
            let (number, tail) = self.per(amount);
            return (format!("gain {name} {number}"), tail);
        }
        let words = match first {
            Change::Game(Alteration::Add(_, amount)) => {
                let added = |wanted: Stat| {
                    run.iter().find_map(|it| {
                        if let Change::Game(Alteration::Add(stat, amount)) = it {
                            (*stat == wanted).then_some(amount)
                        } else {
                            None
                        }
                    })
                };
                let [power, hp] = [Stat::Power, Stat::Hp].map(|stat| added(stat).map(|amount| self.signed(amount)));
                let zero = if factors(amount).0 < 0 { "-0" } else { "+0" };
                let tail = self.per(amount).1.filter(|_| self.signed_short(amount).is_none());
                return (format!("get {}/{}", power.as_deref().unwrap_or(zero), hp.as_deref().unwrap_or(zero)), tail);
            }

            Change::Grant(_) | Change::Parameter => {
                format!("gain {}", list(&run.iter().map(|it| self.gained(it)).collect::<Vec<_>>(), "and"))
            }
            Change::Lose(Loss::Keyword(_)) => {
                let names = run.iter().filter_map(|it| {
                    if let Change::Lose(Loss::Keyword(name)) = it { Some(name.clone()) } else { None }
                });
                format!("lose {}", list(&names.collect::<Vec<_>>(), "and"))
            }
            Change::Lose(Loss::Ability(ability)) => format!("lose \"{}\"", self.granted(ability)),
            Change::Lose(Loss::AllBut(kept)) if kept.is_empty() => "lose all abilities".into(),
            Change::Lose(Loss::AllBut(kept)) => format!("lose all abilities but {}", list(kept, "and")),
            Change::Game(Alteration::Subtype(subtype)) => format!("gain the {subtype} trait"),
            Change::Game(Alteration::Leader) => "are a leader unit".into(),
            Change::Game(Alteration::CannotGainAbilities) => "can't gain abilities".into(),
        };
        (words, None)
    }

    fn signed_short(&self, amount: &Amount) -> Option<String> {
        match factors(amount) {
            (factor @ (1 | -1), Some(size)) => {
                Some(format!("{}{}", if factor < 0 { "-" } else { "+" }, self.short(size, "much")?))
            }
            _ => None,
        }
    }

    fn signed(&self, amount: &Amount) -> String {
        self.signed_short(amount).unwrap_or_else(|| format!("{:+}", factors(amount).0))
    }

    fn gained(&mut self, change: &'a Change) -> String {
        let Change::Grant(ability) = change else { return "[ability]".into() };
        match &ability.kind {
            AbilityKind::Keyword(keyword) if matches!(keyword.argument, Argument::None | Argument::Number(_)) => {
                self.keyword(keyword)
            }
            _ => format!("\"{}\"", self.granted(ability)),
        }
    }
}

/// A keyword that is gained with a number "for each" of something.
fn counted_keyword(change: &Change) -> Option<(&str, &Amount)> {
    let Change::Grant(cardc_ir::Ability { kind: AbilityKind::Keyword(keyword), .. }) = change else { return None };
    let amount = keyword.argument.number().filter(|amount| !matches!(amount, Amount::Number(_) | Amount::Parameter))?;
    Some((&keyword.name, amount))
}
