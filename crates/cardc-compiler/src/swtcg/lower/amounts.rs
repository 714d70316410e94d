//! Numbers, and the phrases that count or measure something.

use cardc_grammar::Rule;
use cardc_ir::swtcg::{Amount, Choice, Counter, Effect, Extent, Measure, Quantity, Selector, Stat};
use cardc_ir::{Comparison, Slot};

use super::mentions::Tally;
use super::noun::Range;
use super::{Lowered, Lowerer, Mood, unbound};
use crate::english::{bound_comparison, number, plus, rounding};
use crate::parse::Phrase;
use crate::refusal::Refusal;

pub(super) const ONE: Amount = Amount::Number(1);

pub(super) fn counter(phrase: Phrase) -> Counter {
    match phrase.first_word() {
        _ if phrase.has(Rule::any_counter) => Counter::Any,
        "damage" => Counter::Damage,
        "$counter" => Counter::Named(phrase.value().into()),
        "resource" | "counter" => Counter::Named(Counter::RESOURCE.into()),
        _ => Counter::Build,
    }
}

impl Lowerer<'_> {
    /// The numbers and variables that stand directly in the phrase.
    pub(super) fn counts(&mut self, phrase: Phrase) -> Lowered<Vec<Amount>> {
        phrase
            .children()
            .filter(|c| [Rule::number, Rule::variable, Rule::offset].contains(&c.rule()))
            .map(|count| self.term(count))
            .collect()
    }

    pub(super) fn count(&mut self, phrase: Phrase) -> Lowered<Amount> {
        self.counts(phrase)?.pop().map_or_else(|| phrase.refuse("a number is missing here"), Ok)
    }

    pub(super) fn bound(&mut self, bound: Phrase) -> Lowered<(Comparison, Amount)> {
        Ok((bound_comparison(bound), self.count(bound)?))
    }

    /// How many a verb takes: "3", "a", "any number of", or "a number of" with "equal to".
    pub(super) fn quantity(
        &mut self,
        quantity: Option<Phrase>,
        equal_to: Option<Phrase>,
        whole: Phrase,
    ) -> Lowered<Amount> {
        let signed = quantity.and_then(|quantity| quantity.child(Rule::signed));
        match (quantity, signed, equal_to) {
            (Some(quantity), ..) if quantity.says("half") && whole.rule() != Rule::deal => {
                quantity.refuse("write \"equal to half of\" and say how to round")
            }
            (_, Some(_), Some(equal_to)) => equal_to.refuse("the amount is given twice"),
            (_, None, Some(equal_to)) => self.value(equal_to.nth(0)?),
            (_, Some(signed), None) => self.term(signed),
            (Some(quantity), ..) if quantity.says("any") && self.state.mood != Mood::Static => {
                Ok(Amount::Slot(self.named_number(None)))
            }
            (Some(quantity), ..) if !quantity.says("number") && !quantity.says("amount") => Ok(ONE),
            _ => Err(Refusal::mistake("missing-amount", whole.range(), "this does not say how many")),
        }
    }

    pub(super) fn extent(
        &mut self,
        extent: Option<Phrase>,
        equal_to: Option<Phrase>,
        whole: Phrase,
    ) -> Lowered<Extent> {
        let says = |word| extent.is_some_and(|extent| extent.says(word));
        let quantity = extent.and_then(|extent| extent.child(Rule::quantity));
        Ok(match quantity {
            None if says("all") && equal_to.is_none() => Extent::All,
            Some(quantity) if quantity.says("any") && equal_to.is_none() => Extent::Any,
            _ if says("but") => Extent::AllBut(self.quantity(quantity, equal_to, whole)?),
            _ if says("up") => Extent::UpTo(self.quantity(quantity, equal_to, whole)?),
            _ => Extent::Exactly(self.quantity(quantity, equal_to, whole)?),
        })
    }

    /// Has the actor name a number.
    pub(super) fn named_number(&mut self, up_to: Option<Amount>) -> Slot {
        let (slot, player) = (self.slot(), self.state.actor.clone());
        self.state.hoisted.push(Effect::Choose { player, choice: Choice::Number { up_to }, slot, such_that: None });
        self.state.mentions.tallies.push(Tally { verb: "chosen", slot, open: true });
        slot
    }

    pub(super) fn value(&mut self, value: Phrase) -> Lowered<Amount> {
        let mut total = self.term(value.nth(0)?)?;
        for (operator, term) in value.children().skip(1).step_by(2).zip(value.children().skip(2).step_by(2)) {
            total = plus(total, self.term(term)?.times(if operator.says("minus") { -1 } else { 1 }));
        }
        Ok(total)
    }

    pub(super) fn term(&mut self, term: Phrase) -> Lowered<Amount> {
        let sign = if term.says("-") { -1 } else { 1 };
        Ok(match term.rule() {
            Rule::number => Amount::Number(number(term)),
            Rule::variable => self.variable(term)?,
            Rule::offset => plus(self.term(term.nth(0)?)?, self.term(term.nth(1)?)?.times(sign)),
            Rule::that_much => self.that_much(term)?,
            Rule::signed => self.term(term.nth(0)?)?.times(sign),
            Rule::multiple if term.says("twice") || term.says("double") => self.term(term.nth(0)?)?.times(2),
            Rule::multiple => self.term(term.nth(1)?)?.times(sign * number(term.nth(0)?)),
            Rule::half => Amount::Half(rounding(term.need(Rule::rounding)?), Box::new(self.term(term.nth(0)?)?)),
            Rule::difference if term.has(Rule::group) => {
                let place = term.child(Rule::located).map(|it| self.places_test(it.need(Rule::places)?)).transpose()?;
                let objects = Selector::and(place.into_iter().chain([self.groups(&[term.nth(0)?], Range::Play)?]));
                let of = |player| {
                    Box::new(Amount::Count(Box::new(Selector::and([objects.clone(), Selector::ControlledBy(player)]))))
                };
                Amount::Difference(of(cardc_ir::Player::You), of(cardc_ir::Player::Opponent))
            }
            Rule::difference => {
                Amount::Difference(Box::new(self.value(term.nth(0)?)?), Box::new(self.value(term.nth(1)?)?))
            }
            Rule::tally => self.tally(term)?,
            Rule::measure_of => {
                let of = match term.child(Rule::owned) {
                    Some(owned) => self.owned(owned)?,
                    None => self.test(term.need(Rule::noun_phrase)?, Range::Play)?,
                };
                Amount::Measure { measure: self.measure(term.need(Rule::measure)?)?, of: Box::new(of) }
            }
            Rule::game_number => self.game_number(term)?,
            Rule::number_of if term.has(Rule::event) => self.times(term)?,
            Rule::number_of if term.says("different") => {
                let objects = Box::new(self.test(term.nth(0)?, Range::Play)?);
                Amount::Quantity(Quantity::Variety { objects, by: super::qualifiers::difference(term) })
            }
            Rule::quotient => quotient(self.term(term.nth(0)?)?, term.nth(1)?)?,
            Rule::number_of => self.number_of(term.nth(0)?)?,
            _ => self.value(term)?,
        })
    }

    /// How often the phrase's event has happened in the turn that it names.
    pub(super) fn times(&mut self, phrase: Phrase) -> Lowered<Amount> {
        let event = Box::new(self.past_event(phrase.need(Rule::event)?)?);
        Ok(if phrase.says("last") { Amount::Quantity(Quantity::TimesLastTurn(event)) } else { Amount::Times(event) })
    }

    /// What follows "the number of" or "for each".
    pub(super) fn number_of(&mut self, counted: Phrase) -> Lowered<Amount> {
        Ok(match counted.rule() {
            Rule::share_of => {
                let of = Box::new(self.test(counted.need(Rule::noun_phrase)?, Range::Play)?);
                self.state.mentions.objects.push(super::mentions::Mention::new((*of).clone(), (*of).clone()));
                let whole = Amount::Measure { measure: self.measure(counted.need(Rule::measure)?)?, of };
                quotient(whole, counted.need(Rule::number)?)?
            }
            Rule::tallied => self.tallied(counted, counted)?,
            Rule::counters_on => Amount::Measure {
                measure: self.counter_measure(counted.need(Rule::counter)?),
                of: Box::new(self.test(counted.need(Rule::noun_phrase)?, Range::Play)?),
            },
            Rule::stack_of => {
                Amount::Measure { measure: Measure::StackSize, of: Box::new(self.owned(counted.nth(0)?)?) }
            }
            _ => {
                let counted_objects = self.test(counted, Range::Play)?;
                if super::targets::is_nowhere(&counted_objects) {
                    return counted.refuse("say where these cards are, as in \"in your hand\"");
                }
                Amount::Count(Box::new(counted_objects))
            }
        })
    }

    pub(super) fn measure(&self, phrase: Phrase) -> Lowered<Measure> {
        let stat = phrase.pick(&[("speed", Stat::Speed), ("power", Stat::Power), ("health", Stat::Health)]);
        Ok(match (stat, phrase.child(Rule::counter)) {
            (_, Some(counter)) => self.counter_measure(counter),
            (Some(_), _) if phrase.says("remaining") => Measure::RemainingHealth,
            (Some(stat), _) if phrase.says("printed") => Measure::Printed(stat),
            (Some(stat), _) => Measure::Stat(stat),
            _ if phrase.says("force") => Measure::ForceCost,
            _ if phrase.says("stack") => Measure::StackSize,
            _ if phrase.says("printed") => Measure::PrintedBuildCost,
            _ if phrase.says("remaining") => Measure::RemainingBuildCost,
            _ => Measure::BuildCost,
        })
    }

    pub(super) fn counter_measure(&self, phrase: Phrase) -> Measure {
        if is_extra(phrase) { Measure::ExtraBuildCounters } else { Measure::Counters(counter(phrase)) }
    }

    fn game_number(&mut self, phrase: Phrase) -> Lowered<Amount> {
        Ok(Amount::Quantity(match phrase.child(Rule::possessor) {
            Some(whose) if phrase.says("force") => Quantity::Force(self.one_player(whose)?),
            Some(whose) => Quantity::BuildPoints(self.one_player(whose)?),
            None if phrase.says("triggering") && self.state.event.is_none() => {
                return unbound(phrase, "this ability has no trigger");
            }
            None if phrase.says("triggering") => return Ok(Amount::Triggering),
            None if phrase.says("roll") => Quantity::BuildRoll,
            None if phrase.says("hit") => Quantity::Hits,
            None => Quantity::AttackDamage,
        }))
    }
}

fn quotient(amount: Amount, by: Phrase) -> Lowered<Amount> {
    match number(by) {
        0 => by.refuse("nothing can be divided by 0"),
        1 => Ok(amount),
        by => Ok(Amount::Quotient(Box::new(amount), by)),
    }
}

/// Whether the words add to an amount that there is already.
pub(super) fn is_extra(quantity: Phrase) -> bool {
    ["more", "extra", "additional"].iter().any(|word| quantity.says(word))
}
