//! What can be said of an object, in "a unit that ..." and in "if this unit ..." alike.

use cardc_grammar::Rule;
use cardc_ir::Comparison;
use cardc_ir::swu::{
    Action, Amount, Attribute, Condition, Event, Fact, Kind, Measure, Period, Player, Selector, Trait, Which,
};

use super::amounts::{comparison, measure};
use super::groups::{as_cards, as_test, attacking};
use super::qualifiers::CANDIDATE;
use super::references::Mention;
use super::{Lowered, Lowerer, Mood, child_among, kind};
use crate::parse::Phrase;

/// What the words after a noun have said.
#[derive(Default)]
pub(super) struct Description {
    pub tests: Vec<Selector>,
    pub joint: Vec<Joint>,
    pub plays: Option<Plays>,
    /// It says "that was on", so the cards have left play.
    pub was_attached: bool,
    /// The noun with the words before it, unless the objects are known.
    pub base: Option<Selector>,
    /// The known cards of which these are some.
    pub among: Option<Mention>,
    pub plural: bool,
    /// The noun is of one object, as with "a".
    pub is_one: bool,
}

/// Something that holds of several objects together.
#[derive(Clone, PartialEq)]
pub(super) enum Joint {
    Total(Measure, Comparison, Amount),
    Alike(Attribute),
    Distinct(Attribute),
    SameArena,
}

/// Such words as "you play on this unit each round".
#[derive(Clone)]
pub(super) struct Plays {
    /// "Play", "create" or "draw".
    pub verb: &'static str,
    pub player: Player,
    pub onto: Option<Selector>,
    /// What "the first" would mean, after "each round" or "each phase".
    pub first: Option<Which>,
    pub period: Option<Period>,
}

impl Description {
    /// The tests, unless the words say more than a selector can.
    pub fn plain(self, phrase: Phrase) -> Lowered<Selector> {
        if !self.joint.is_empty() || self.plays.is_some() || self.was_attached || self.among.is_some() {
            return phrase.refuse("this can't be said here");
        }
        Ok(Selector::and(self.tests))
    }
}

impl Joint {
    pub fn of(&self, objects: Selector) -> Condition {
        match self.clone() {
            Self::Total(measure, comparison, right) => {
                Condition::Compare { left: Amount::Measure { measure, of: Box::new(objects) }, comparison, right }
            }
            Self::Alike(by) => Condition::Fact(Fact::Alike { objects, by }),
            Self::Distinct(by) => Condition::Fact(Fact::Distinct { objects, by }),
            Self::SameArena => Condition::Fact(Fact::SameArena(objects)),
        }
    }
}

pub(super) fn attribute(phrase: Phrase) -> Attribute {
    let named = [("name", Attribute::Name), ("trait", Attribute::Subtype), ("aspect", Attribute::Aspect)];
    phrase.pick(&named).unwrap_or(Attribute::Cost)
}

impl Lowerer<'_> {
    pub(super) fn predicate(&mut self, phrase: Phrase, description: &mut Description) -> Lowered<()> {
        if phrase.says("not") {
            self.negated(phrase, description, |this, inner| this.affirmed(phrase, inner))
        } else {
            self.affirmed(phrase, description)
        }
    }

    /// Adds the opposite of what `lower` says.
    pub(super) fn negated(
        &mut self,
        phrase: Phrase,
        description: &mut Description,
        lower: impl FnOnce(&mut Self, &mut Description) -> Lowered<()>,
    ) -> Lowered<()> {
        let mut inner = Description { plural: description.plural, ..Description::default() };
        lower(self, &mut inner)?;
        description.tests.push(inner.plain(phrase)?.negated());
        Ok(())
    }

    fn affirmed(&mut self, phrase: Phrase, description: &mut Description) -> Lowered<()> {
        let Some(first) = phrase.children().next() else {
            let defeated = Selector::Past(Box::new(Event::Defeated { card: CANDIDATE, by: Player::Anyone }));
            description.tests.push(if phrase.rule() == Rule::swu_survives { kind(Kind::InPlay) } else { defeated });
            return Ok(());
        };
        let test = match phrase.rule() {
            Rule::swu_was_this_way => return self.qualifier(first, description),
            Rule::swu_has => return self.holding(first, description),
            Rule::swu_did => {
                self.lately(phrase.need(Rule::swu_lately)?)?;
                Selector::Past(Box::new(self.in_mood(Mood::Test, |this| this.happening(first, CANDIDATE))?))
            }
            Rule::swu_costs => self.compared_measure(phrase, Measure::Cost)?,
            Rule::swu_shares => match phrase.child(Rule::swu_inner) {
                Some(others) => {
                    Selector::Has(Trait::Shares(attribute(first), Box::new(self.aside(|this| this.test(others))?)))
                }
                None => {
                    description.joint.push(Joint::Alike(attribute(first)));
                    return Ok(());
                }
            },
            _ => match first.rule() {
                Rule::swu_fighting => self.fighting(first)?,
                Rule::swu_guarding => Selector::Has(Trait::Guarding),
                Rule::swu_objects => as_test(as_cards(self.aside(|this| this.test(first))?, false)),
                Rule::swu_adjective
                    if (phrase.says("was") || phrase.says("already"))
                        && !self.state.is_instead
                        && self.has_changed(first) =>
                {
                    return phrase.refuse("the ability has just changed this; ask first, or write \"this way\"");
                }
                Rule::swu_adjective | Rule::swu_labels => Selector::and(self.modifier(first, "")?),
                _ => {
                    let mut place = Description { plural: description.plural, ..Description::default() };
                    self.in_mood(Mood::Test, |this| this.qualifier(first, &mut place))?;
                    description.joint.append(&mut place.joint);
                    place.plain(phrase)?
                }
            },
        };
        description.tests.push(test);
        Ok(())
    }

    /// Whether the last action may have changed what the adjective says.
    fn has_changed(&self, adjective: Phrase) -> bool {
        let Some((action, _)) = &self.state.action else { return false };
        match adjective.first_word() {
            "ready" | "exhausted" => matches!(action, Action::Ready(_) | Action::Exhaust(_) | Action::Attack(_)),
            "damaged" | "undamaged" => matches!(action, Action::Damage(_) | Action::Heal { .. }),
            _ => false,
        }
    }

    /// "Attacking a unit" or "defending".
    pub(super) fn fighting(&mut self, phrase: Phrase) -> Lowered<Selector> {
        let other = phrase.child(Rule::swu_noun_phrase).map(|other| self.aside(|this| this.test(other))).transpose()?;
        Ok(match phrase.says("defending") {
            true => Selector::Has(Trait::Defending { attacker: other.map(Box::new) }),
            false => attacking(other, super::keywords::using(phrase)),
        })
    }

    /// What follows "with" or "has".
    pub(super) fn holding(&mut self, phrase: Phrase, description: &mut Description) -> Lowered<()> {
        let has = Selector::Has;
        let test = match phrase.rule() {
            Rule::swu_combined => {
                let (comparison, amount) = self.bound(phrase.need(Rule::swu_bound)?)?;
                description.joint.push(Joint::Total(measure(phrase.need(Rule::swu_measure)?), comparison, amount));
                return Ok(());
            }
            Rule::swu_measured => self.compared_measure(phrase, measure(phrase.need(Rule::swu_measure)?))?,
            Rule::swu_parity => {
                description.joint.extend(phrase.says("different").then_some(Joint::Distinct(Attribute::Cost)));
                if phrase.says("odd") { has(Trait::OddCost) } else { has(Trait::OddCost).negated() }
            }
            Rule::swu_likeness => {
                match (phrase.child(Rule::swu_attribute).map(attribute), phrase.children().next_back()) {
                    (Some(by), Some(other)) if other.rule() == Rule::swu_inner => {
                        has(Trait::Shares(by, Box::new(self.aside(|this| this.test(other))?)))
                    }
                    (Some(by), _) => {
                        description.joint.push(if phrase.says("same") {
                            Joint::Alike(by)
                        } else {
                            Joint::Distinct(by)
                        });
                        return Ok(());
                    }
                    (None, Some(owner)) => has(Trait::Shares(Attribute::Name, Box::new(self.owner(owner)?))),
                    (None, None) => self.chosen_name(phrase)?,
                }
            }
            Rule::swu_keyworded => match phrase.children().next() {
                Some(ability) if ability.says("defeated") => has(Trait::WhenDefeated),
                Some(keyword) => has(Trait::Keyword(keyword.value().to_owned())),
                None => has(Trait::AnyKeyword),
            },
            _ => match phrase
                .child(Rule::swu_determiner)
                .filter(|it| !it.says("a") && !it.says("any") && !it.mentions("1 or more"))
            {
                Some(none) if none.says("no") => has(Trait::Carrying(Box::new(self.carried(phrase)?))).negated(),
                Some(number) => return number.refuse("upgrades can be counted only on a unit that is known"),
                None => has(Trait::Carrying(Box::new(self.carried(phrase)?))),
            },
        };
        description.tests.push(test);
        Ok(())
    }

    /// The upgrades in "a Pilot on it".
    pub(super) fn carried(&mut self, phrase: Phrase) -> Lowered<Selector> {
        let described = self.in_mood(Mood::Test, |this| this.groups(phrase, false))?.selector;
        let tests = described.conjuncts().iter().filter(|test| **test != kind(Kind::InPlay));
        Ok(Selector::and(tests.cloned().chain([kind(Kind::Upgrade)])))
    }

    /// The measure against a bound, a value, or the same measure of another object.
    fn compared_measure(&mut self, phrase: Phrase, measure: Measure) -> Lowered<Selector> {
        let (comparison, amount) = match child_among(phrase, &[Rule::swu_bound, Rule::swu_value, Rule::swu_inner]) {
            Some(bound) if bound.rule() == Rule::swu_bound => self.bound(bound)?,
            Some(standard) => {
                let amount = match standard.rule() {
                    Rule::swu_value => self.value(standard)?,
                    _ => Amount::Measure { measure, of: Box::new(self.aside(|this| this.known(standard))?) },
                };
                (comparison(phrase.child(Rule::swu_comparison).unwrap_or(phrase)), amount)
            }
            None => (Comparison::Equal, Amount::Number(0)),
        };
        Ok(Selector::Compare { measure, comparison, amount: Box::new(amount) })
    }
}
