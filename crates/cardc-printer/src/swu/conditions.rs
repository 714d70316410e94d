//! What follows "if" and "while".

use cardc_ir::Comparison;
use cardc_ir::swu::{Amount, Condition, Event, Fact, Quantity, Reference, Selector, Trait};

use super::amounts::{bound, comparison};
use super::events::Tense;
use super::heads::modifier;
use super::nouns::{Determiner, take};
use super::qualifiers::is_place;
use super::{Mood, Printer};
use crate::words::spaced;

impl Printer<'_> {
    pub(super) fn condition(&mut self, condition: &Condition) -> String {
        self.in_mood(Mood::Test, |this| match condition {
            Condition::And(parts) => this.joined(parts, " and "),
            Condition::Or(parts) => this.joined(parts, " or "),
            Condition::Not(inner) => this.denial(inner),
            Condition::Is { subject, test } => this.is(subject, test),
            Condition::Compare { left, comparison, right } => this.compared(left, *comparison, right),
            Condition::Fact(fact) => this.fact(fact),
            Condition::Parameter => "[condition]".into(),
        })
    }

    /// A part is in brackets unless it is plain where it ends.
    fn joined(&mut self, parts: &[Condition], joiner: &str) -> String {
        let words: Vec<String> = parts.iter().map(|part| self.condition(part)).collect();
        let opens_clause =
            |next: &String| ["you ", "there ", "an opponent "].iter().any(|start| next.starts_with(start));
        let closed = parts.iter().zip(&words).enumerate().map(|(index, (part, text))| {
            let is_plain =
                !matches!(part, Condition::And(_) | Condition::Or(_)) && words.get(index + 1).is_none_or(opens_clause);
            if is_plain { text.clone() } else { format!("[{text}]") }
        });
        closed.collect::<Vec<_>>().join(joiner)
    }

    fn denial(&mut self, condition: &Condition) -> String {
        match condition {
            Condition::Compare {
                left: Amount::Count(objects),
                comparison: Comparison::AtLeast,
                right: Amount::Number(1),
            } => match objects.conjuncts() {
                _ if is_described(objects) => self.there_are(objects, &Determiner::plural("no")),
                [all @ Selector::Or(_), Selector::Not(test)] => {
                    format!("{} {}", self.objects(all, ""), self.predicate(test, true, false))
                }
                _ => format!("it is not true that {}", self.condition(condition)),
            },

            Condition::Fact(Fact::HasInitiative(player)) => self.player_does(player, "don't have the initiative"),
            Condition::Fact(Fact::InitiativeTaken) => "no player has taken the initiative this phase".into(),
            Condition::And(_) | Condition::Or(_) => format!("it is not true that [{}]", self.condition(condition)),
            _ => format!("it is not true that {}", self.condition(condition)),
        }
    }

    fn is(&mut self, subject: &Reference, test: &Selector) -> String {
        let (plural, subject) = (self.is_several(&Selector::Is(subject.clone())), self.reference(subject));
        let is_label = |test: &Selector| modifier(test).is_some_and(|(place, _)| place >= 3);
        let (labels, mut others): (Vec<&Selector>, Vec<&Selector>) =
            test.conjuncts().iter().partition(|it| is_label(it));
        let place = self.zones(&mut others).map(|zones| format!("is in {zones}"));
        let labels = (!labels.is_empty()).then(|| Selector::and(labels.into_iter().cloned()));
        let tests: Vec<&Selector> = others.into_iter().chain(&labels).collect();
        let last = tests.len().saturating_sub(1);
        let predicates = tests.iter().enumerate().map(|(index, test)| self.predicate(test, plural, index < last));
        format!("{subject} {}", place.into_iter().chain(predicates).collect::<Vec<_>>().join(" and "))
    }

    fn compared(&mut self, left: &Amount, how: Comparison, right: &Amount) -> String {
        let limit = bound(how, right);
        let how_many = match (how, right) {
            (Comparison::AtLeast, Amount::Number(1)) => Some(Determiner::A),
            _ => limit.clone().map(|limit| Determiner::Words(limit, *right != Amount::Number(1))),
        };
        match (left, right, how_many) {
            (Amount::Count(objects), _, Some(how_many)) if is_described(objects) => self.there_are(objects, &how_many),
            (Amount::Times(event), _, Some(how_many)) => format!("{} this phase", self.happened(event, &how_many)),
            (Amount::Quantity(Quantity::Total(event)), _, Some(_))
                if matches!(**event, Event::Damages { .. } | Event::Draws { .. }) =>
            {
                format!("{} this phase", self.deed(event, Tense::PAST, &limit.unwrap_or_default()).unwrap_or_default())
            }
            _ => self.outnumbers(left, how, right).unwrap_or_else(|| {
                let left = self.value(left);
                format!("{left} is {}", limit.unwrap_or_else(|| format!("{} {}", comparison(how), self.value(right))))
            }),
        }
    }

    fn there_are(&mut self, objects: &Selector, how_many: &Determiner) -> String {
        let mut tests: Vec<&Selector> = objects.conjuncts().iter().collect();
        let is_placed = tests.iter().any(|test| is_place(test));

        if let Some(fate) =
            take(&mut tests, |test| (!is_placed && matches!(test, Selector::Has(Trait::ThisWay(_)))).then_some(test))
        {
            let subject = self.noun(&Selector::and(tests.into_iter().cloned()), how_many);
            return format!(
                "{subject} {}",
                self.predicate(fate, matches!(how_many, Determiner::Words(_, true)), false)
            );
        }
        match take(&mut tests, |test| {
            if let (Selector::ControlledBy(player), false) = (test, is_placed) { Some(player) } else { None }
        }) {
            Some(player) => spaced([
                &self.player_does(player, "control"),
                &self.noun(&Selector::and(tests.into_iter().cloned()), how_many),
            ]),
            None => {
                let verb = if matches!(how_many, Determiner::Words(_, true)) { "are" } else { "is" };
                format!("there {verb} {}", self.noun(objects, how_many))
            }
        }
    }

    /// "You control more units than an opponent".
    fn outnumbers(&mut self, one: &Amount, how: Comparison, other: &Amount) -> Option<String> {
        let (Amount::Count(one), Amount::Count(other)) = (one, other) else { return None };
        let split =
            |objects: &'_ Selector| {
                let mut tests: Vec<&Selector> = objects.conjuncts().iter().collect();
                let player = take(&mut tests, |test| {
                    if let Selector::ControlledBy(player) = test { Some(player.clone()) } else { None }
                })?;
                Some((player, Selector::and(tests.into_iter().cloned())))
            };
        let ((first, objects), (second, same)) = (split(one)?, split(other)?);
        let more = match how {
            Comparison::Less => "fewer",
            Comparison::Greater => "more",
            Comparison::AtMost | Comparison::Equal | Comparison::AtLeast => return None,
        };
        (objects == same && !objects.conjuncts().iter().any(is_place)).then(|| {
            let subject = self.player_does(&first, "control");
            format!("{subject} {} than {}", self.noun(&objects, &Determiner::plural(more)), self.player(&second))
        })
    }

    fn fact(&mut self, fact: &Fact) -> String {
        match fact {
            Fact::HasInitiative(player) => self.player_does(player, "have the initiative"),
            Fact::InitiativeTaken => "a player has taken the initiative this phase".into(),
            Fact::DuringActionPhase => "it is the action phase".into(),
            Fact::Alike { objects, .. } | Fact::Distinct { objects, .. } | Fact::SameArena(objects) => {
                let (subject, joint) =
                    (self.noun(objects, &Determiner::plural("")), self.joint(&Condition::Fact(fact.clone())));
                let predicate = match joint.split_once(' ') {
                    Some(("that", rest)) => rest.into(),
                    Some(("with", rest)) => format!("have {rest}"),
                    _ => format!("are {joint}"),
                };
                format!("{subject} {predicate}")
            }
        }
    }
}

/// Whether a noun can say which objects these are, so that a number can stand before it.
fn is_described(objects: &Selector) -> bool {
    let is_known = |test: &Selector| matches!(test, Selector::Is(_));
    !objects
        .conjuncts()
        .iter()
        .any(|test| is_known(test) || matches!(test, Selector::Or(parts) if parts.iter().any(is_known)))
}
