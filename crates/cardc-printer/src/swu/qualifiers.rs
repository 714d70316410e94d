//! The words after a noun, and what can be said of an object.

use cardc_ir::swu::{
    Amount, ArenaRef, Attribute, Condition, Event, Fact, Fate, Kind, Measure, Player, Reference, Selector, Trait, Zone,
};
use cardc_ir::walk;

use super::amounts::{bound, comparison, measure};
use super::events::Tense;
use super::heads::modifier;
use super::nouns::{Determiner, take};
use super::{Mood, Printer};
use crate::words::{spaced, third_person, with_article};

/// Whether the test is of a hand, a deck or a discard pile.
pub(super) fn is_place(test: &Selector) -> bool {
    match test {
        Selector::Or(parts) => {
            parts.iter().any(|part| part.conjuncts().iter().any(is_place)) && parts.iter().all(is_only_place)
        }
        _ => matches!(test, Selector::Has(Trait::In(Zone::Hand | Zone::Deck | Zone::DiscardPile))),
    }
}

fn is_only_place(part: &Selector) -> bool {
    let says_where =
        |test: &Selector| matches!(test, Selector::ControlledBy(_) | Selector::Has(Trait::Kind(Kind::Resource)));
    part.conjuncts().iter().all(|test| is_place(test) || says_where(test))
}

pub(super) fn attribute(attribute: Attribute) -> &'static str {
    match attribute {
        Attribute::Name => "name",
        Attribute::Subtype => "trait",
        Attribute::Aspect => "aspect",
        Attribute::Cost => "cost",
    }
}

pub(super) fn zone(zone: Zone) -> &'static str {
    match zone {
        Zone::Hand => "hand",
        Zone::Deck => "deck",
        Zone::DiscardPile => "discard pile",
        Zone::Captured => "captured cards",
    }
}

pub(super) fn fate(fate: Fate) -> &'static str {
    match fate {
        Fate::Created => "created",
        Fate::Damaged => "damaged",
        Fate::Defeated => "defeated",
        Fate::Discarded => "discarded",
        Fate::Drawn => "drawn",
        Fate::Exhausted => "exhausted",
        Fate::Exploited => "exploited",
        Fate::Revealed => "revealed",
        Fate::Searched => "searched",
    }
}

/// Whether the words for the test end in a noun phrase, which would take in the words after it.
fn is_open(test: &Selector) -> bool {
    match test {
        Selector::Not(inner) => matches!(**inner, Selector::Is(_)) || is_open(inner),
        Selector::Has(Trait::Carrying(_)) => false,
        Selector::Has(Trait::InArena(ArenaRef::Of(object))) => *object != Reference::This,
        Selector::Has(property) => walk::any(property, |_: &Selector| true),
        Selector::Compare { amount, .. } => !matches!(**amount, Amount::Number(_)),
        _ => false,
    }
}

impl Printer<'_> {
    /// Those of objects that are `known` must each begin with "from", "with" or "that".
    pub(super) fn qualifiers(&mut self, tests: &[&Selector], plural: bool, known: bool) -> String {
        let mut tests = tests.to_vec();
        let place = self
            .zones(&mut tests)
            .map(|zones| format!("{} {zones}", if known || self.mood == Mood::Effect { "from" } else { "in" }));
        tests.sort_by_key(|test| is_open(test));
        let last = tests.len().saturating_sub(1);
        let words = tests.iter().enumerate().map(|(index, test)| {
            let short = if known { None } else { self.qualifier(test, index < last) };
            short
                .or_else(|| self.with(test, index < last))
                .unwrap_or_else(|| format!("that {}", self.predicate(test, plural, index < last)))
        });
        place.into_iter().chain(words).collect::<Vec<_>>().join(" ")
    }

    /// Takes the tests that say in whose hand, deck or discard pile a card is.
    pub(super) fn zones(&mut self, tests: &mut Vec<&Selector>) -> Option<String> {
        let place = take(tests, |test| is_place(test).then_some(test))?;
        let owner = take(tests, |test| if let Selector::ControlledBy(player) = test { Some(player) } else { None });
        let parts = if let Selector::Or(parts) = place { &parts[..] } else { std::slice::from_ref(place) };
        let words = parts.iter().enumerate().map(|(index, part)| {
            let name = match part {
                Selector::Has(Trait::In(place)) => zone(*place),
                Selector::Has(_) => "resources",
                _ => return self.zones(&mut part.conjuncts().iter().collect()).unwrap_or_default(),
            };
            match owner {
                Some(_) if index > 0 => name.into(),
                Some(owner) => format!("{} {name}", self.possessive(owner)),
                None => format!("a {name}"),
            }
        });
        Some(words.collect::<Vec<_>>().join(" or "))
    }

    /// A noun phrase within another, in brackets if it must be `closed`.
    fn inner(&mut self, selector: &Selector, closed: bool) -> String {
        let words = self.any(selector);
        if closed { format!("[{words}]") } else { words }
    }

    /// The test as words that need no "that is".
    fn qualifier(&mut self, test: &Selector, closed: bool) -> Option<String> {
        Some(match test {
            Selector::ControlledBy(player) => self.player_does(player, "control"),
            Selector::Has(Trait::OwnedBy(player)) => self.player_does(player, "own"),
            Selector::Has(Trait::Named(title)) => format!("named {title}"),
            Selector::Has(Trait::InArena(ArenaRef::Of(other))) if closed && *other != Reference::This => {
                format!("in the same arena as [{}]", self.reference(other))
            }
            Selector::Has(Trait::InArena(arena)) => format!("in {}", self.arena(arena)),
            // An effect would choose "a unit" first.
            Selector::Has(Trait::On(unit)) if self.mood == Mood::Effect && !matches!(**unit, Selector::Is(_)) => {
                format!("on {}", self.tested(unit, &Determiner::plural("")))
            }
            Selector::Has(Trait::On(unit)) => format!("on {}", self.inner(unit, closed)),
            Selector::Has(Trait::GuardedBy(unit)) => format!("guarded by {}", self.inner(unit, closed)),
            Selector::Has(Trait::ThisWay(Fate::Exploited)) => format!("you exploited while playing this {}", self.this),
            Selector::Has(Trait::ThisWay(done)) => format!("{} this way", fate(*done)),
            Selector::Past(event) => match &**event {
                Event::Plays { player, card_type: None, using: None, from: None, onto: None, .. }
                    if *player != Player::Anyone =>
                {
                    format!("{} played this phase", self.in_mood(Mood::Test, |this| this.player(player)))
                }
                _ => return None,
            },
            _ => return None,
        })
    }

    fn with(&mut self, test: &Selector, closed: bool) -> Option<String> {
        match test {
            Selector::Not(inner) => Some(format!("without {}", self.holding(inner, closed)?)),
            _ => Some(format!("with {}", self.holding(test, closed)?)),
        }
    }

    /// The test as what follows "with" or "has".
    fn holding(&mut self, test: &Selector, closed: bool) -> Option<String> {
        Some(match test {
            Selector::Has(Trait::Keyword(name)) => name.clone(),
            Selector::Has(Trait::AnyKeyword) => "1 or more keywords".into(),
            Selector::Has(Trait::WhenDefeated) => "a \"When Defeated\" ability".into(),
            Selector::Has(Trait::OddCost) => "an odd cost".into(),
            Selector::Has(Trait::ChosenName(_)) => "the chosen name".into(),
            Selector::Has(Trait::Carrying(upgrade)) => format!("{} on it", self.any(upgrade)),
            Selector::Compare { measure: Measure::Cost, amount, .. } if matches!(**amount, Amount::Number(_)) => {
                return None;
            }
            Selector::Compare { measure: what, comparison: how, amount } => match bound(*how, amount) {
                Some(bound) => format!("{bound} {}", measure(*what)),
                None => {
                    let value = self.value(amount);
                    format!(
                        "{} {} {}",
                        measure(*what),
                        comparison(*how),
                        if closed { format!("[{value}]") } else { value }
                    )
                }
            },
            _ => return None,
        })
    }

    /// The test as a verb with what follows it.
    pub(super) fn predicate(&mut self, test: &Selector, plural: bool, closed: bool) -> String {
        let is_word = modifier(test).is_some_and(|(place, _)| place < 3);
        let (test, is_denied) =
            if let (Selector::Not(inner), false) = (test, is_word) { (&**inner, true) } else { (test, false) };
        let verb = |phrase: String| {
            let phrase = if is_denied { format!("don't {phrase}") } else { phrase };
            if plural { phrase } else { third_person(&phrase) }
        };
        let is = |words: String| {
            format!("{} {words}", [["is", "isn't"], ["are", "aren't"]][usize::from(plural)][usize::from(is_denied)])
        };
        let is_adjective = |(place, _): &(u8, String)| *place < 3;
        if let Some((_, word)) = modifier(test).filter(is_adjective) {
            return is(word);
        } else if let Some(held) = self.holding(test, closed) {
            return verb(format!("have {held}"));
        }
        match test {
            Selector::Compare { comparison: how, amount, .. } => match bound(*how, amount) {
                Some(bound) => verb(format!("cost {bound}")),
                None => verb(format!("cost {} {}", comparison(*how), self.value(amount))),
            },
            Selector::Has(Trait::Shares(by, others)) => {
                verb(format!("share {} with {}", with_article(attribute(*by)), self.inner(others, closed)))
            }
            Selector::Has(Trait::Attacking { target, using }) => {
                let target = target.as_ref().map(|target| self.inner(target, closed)).unwrap_or_default();
                is(spaced([
                    "attacking",
                    &target,
                    &using.as_ref().map(|name| format!("using {name}")).unwrap_or_default(),
                ]))
            }
            Selector::Has(Trait::Defending { attacker: Some(attacker) }) => {
                is(format!("defending against {}", self.inner(attacker, closed)))
            }
            Selector::Has(Trait::Guarding) => is("guarding any captured cards".into()),
            Selector::Has(Trait::Kind(Kind::InPlay)) => is("in play".into()),
            Selector::Has(Trait::ThisWay(done)) => {
                format!("{} {} this way", if is_denied { "wasn't" } else { "was" }, fate(*done))
            }
            Selector::Has(Trait::InArena(arena)) => is(format!("in {}", self.arena(arena))),
            Selector::Has(Trait::On(unit)) => is(format!("on {}", self.inner(unit, closed))),
            Selector::Has(Trait::OwnedBy(player)) => {
                is(format!("owned by {}", self.in_mood(Mood::Test, |this| this.player(player))))
            }
            Selector::ControlledBy(player) => {
                is(format!("controlled by {}", self.in_mood(Mood::Test, |this| this.player(player))))
            }
            Selector::Past(event) => format!("{} this phase", self.happening(event, Tense::Past { plural, is_denied })),
            Selector::Is(Reference::This) => is(self.any(test)),
            _ if is_place(test) => is(format!("in {}", self.zones(&mut vec![test]).unwrap_or_default())),
            Selector::Or(_) | Selector::And(_) | Selector::Is(_) | Selector::Remember { .. } => {
                is(self.inner(test, closed))
            }
            Selector::Parameter => is("[cards]".into()),
            Selector::Not(_) => is(self.predicate(test, plural, closed)),
            Selector::Has(_) => is(self.any(test)),
        }
    }

    /// What must hold of chosen objects together.
    pub(super) fn joint(&mut self, condition: &Condition) -> String {
        match condition {
            Condition::And(parts) => parts.iter().map(|part| self.joint(part)).collect::<Vec<_>>().join(" "),
            Condition::Compare { left: Amount::Measure { measure: what, .. }, comparison: how, right } => {
                let limit = bound(*how, right).unwrap_or_else(|| format!("{} {}", comparison(*how), self.value(right)));
                format!("with a combined {} of {limit}", measure(*what))
            }
            Condition::Fact(Fact::Alike { by, .. }) => format!("that share the same {}", attribute(*by)),
            Condition::Fact(Fact::Distinct { by, .. }) => format!("with different {}s", attribute(*by)),
            Condition::Fact(Fact::SameArena(_)) => "in the same arena".into(),
            _ => format!("such that {}", self.condition(condition)),
        }
    }
}
