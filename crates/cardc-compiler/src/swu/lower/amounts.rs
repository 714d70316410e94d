//! Numbers, and the things that can be counted.

use cardc_grammar::Rule;
use cardc_ir::swu::{Action, Amount, Event, Extent, Kind, Measure, Quantity, Selector, Stat, Trait};
use cardc_ir::{Comparison, walk};

use super::groups::as_cards;
use super::noun::A;
use super::nouns::is_nowhere;
use super::predicates::{Joint, attribute};
use super::qualifiers::CANDIDATE;
use super::{Lowered, Lowerer, Mood, ONE, child_among, kind, unbound};
use crate::dialect::Subject;
use crate::english::{self, bound_comparison, number, plus, rounding};
use crate::parse::Phrase;

pub(super) fn measure(phrase: Phrase) -> Measure {
    let named = [
        ("power", Measure::Stat(Stat::Power)),
        ("remaining", Measure::RemainingHp),
        ("hp", Measure::Stat(Stat::Hp)),
        ("cost", Measure::Cost),
    ];
    phrase.pick(&named).unwrap_or(Measure::Damage)
}

pub(super) fn comparison(phrase: Phrase) -> Comparison {
    match phrase.child(Rule::comparison) {
        Some(plain) => english::comparison(plain),
        None if phrase.says("same") => bound_comparison(phrase),
        None => english::comparison(phrase),
    }
}

/// How many objects there are. Those that have been played or have left play are counted by their events, and so are
/// all others that have done something if `as_they_were`.
pub(super) fn count_of(objects: Selector, as_they_were: bool) -> Amount {
    let (past, rest): (Vec<_>, Vec<_>) =
        objects.conjuncts().iter().cloned().partition(|test| matches!(test, Selector::Past(_)));
    let is_placed = |test: &Selector| matches!(test, Selector::Is(_) | Selector::Has(Trait::In(_) | Trait::ThisWay(_)));
    let (Ok([Selector::Past(mut event)]), false) = (<[Selector; 1]>::try_from(past), rest.iter().any(is_placed)) else {
        return Amount::Count(Box::new(objects));
    };
    let is_of_cards = walk::any(&*event, |event: &Event| matches!(event, Event::Plays { .. } | Event::Discards { .. }));
    let has_left = matches!(*event, Event::Defeated { .. } | Event::Captured(_) | Event::LeavesPlay(_));
    if !(as_they_were || is_of_cards || has_left) {
        return Amount::Count(Box::new(objects));
    }
    let subject = if is_of_cards { as_cards(Selector::and(rest), false) } else { Selector::and(rest) };
    walk::each_mut_inner_first(&mut *event, |selector: &mut Selector| {
        if *selector == CANDIDATE {
            selector.clone_from(&subject);
        }
    });
    Amount::Times(event)
}

impl Lowerer<'_> {
    /// The number, "X" or "that many" among the phrase's own parts.
    pub(super) fn count_in(&mut self, phrase: Phrase) -> Lowered<Option<Amount>> {
        child_among(phrase, &[Rule::number, Rule::variable, Rule::that_much]).map(|count| self.term(count)).transpose()
    }

    pub(super) fn count(&mut self, phrase: Phrase) -> Lowered<Amount> {
        self.count_in(phrase)?.map_or_else(|| phrase.refuse("a number is missing"), Ok)
    }

    /// How many a verb takes: "a", a number, or what follows "equal to".
    pub(super) fn how_many(&mut self, phrase: Phrase, equal_to: Option<Phrase>) -> Lowered<Amount> {
        match (self.count_in(phrase)?, equal_to) {
            (Some(_), Some(equal_to)) => equal_to.refuse("the amount is given twice"),
            (Some(count), None) => Ok(count),
            (None, Some(equal_to)) => self.value(equal_to.nth(0)?),
            (None, None) if phrase.says("a") && !phrase.says("number") => Ok(ONE),
            (None, None) => missing_amount(phrase),
        }
    }

    pub(super) fn extent(&mut self, phrase: Phrase) -> Lowered<Extent> {
        Ok(match self.count_in(phrase)? {
            Some(count) if phrase.says("but") => Extent::AllBut(count),
            Some(count) if phrase.says("up") => Extent::UpTo(count),
            Some(count) => Extent::Exactly(count),
            None => Extent::All,
        })
    }

    pub(super) fn bound(&mut self, bound: Phrase) -> Lowered<(Comparison, Amount)> {
        Ok((bound_comparison(bound), self.count(bound)?))
    }

    pub(super) fn signed(&mut self, signed: Phrase) -> Lowered<Amount> {
        Ok(self.count(signed)?.times(if signed.says("-") { -1 } else { 1 }))
    }

    pub(super) fn value(&mut self, value: Phrase) -> Lowered<Amount> {
        let (mut sum, mut sign) = (None, 1);
        for part in value.children() {
            if part.rule() == Rule::operator {
                sign = if part.says("minus") { -1 } else { 1 };
                continue;
            }
            let term = self.aside(|this| this.in_mood(Mood::Test, |this| this.term(part)))?.times(sign);
            sum = Some(sum.into_iter().fold(term, |term, sum| plus(sum, term)));
        }
        sum.map_or_else(|| missing_amount(value), Ok)
    }

    fn term(&mut self, term: Phrase) -> Lowered<Amount> {
        let last = || term.children().next_back().map_or_else(|| missing_amount(term), Ok);
        Ok(match term.rule() {
            Rule::number => Amount::Number(number(term)),
            Rule::variable if matches!(self.context.subject, Subject::Keyword(it) if it.has_number()) => {
                Amount::Parameter
            }
            Rule::variable => return unbound(term, "X stands only for the number of a keyword, in its definition"),
            Rule::that_much => self.that_much(term)?,
            Rule::swu_half => Amount::Half(rounding(last()?), Box::new(self.term(term.nth(0)?)?)),
            Rule::swu_multiple => self.term(last()?)?.times(if term.says("twice") { 2 } else { number(term) }),
            Rule::swu_offset => {
                plus(self.term(last()?)?, Amount::Number(number(term)).times(if term.says("less") { -1 } else { 1 }))
            }
            Rule::swu_number_of => self.counted(last()?)?,
            Rule::swu_measure_of => {
                let subject = self.state.subject.clone().filter(|subject| !subject.plural);
                let of = match (term.child(Rule::swu_owner), subject) {
                    (Some(owner), Some(subject)) if owner.says("its") || owner.says("their") => subject.selector,
                    (Some(owner), _) => self.owner(owner)?,
                    (None, _) => self.known(last()?)?,
                };
                Amount::Measure { measure: measure(term.need(Rule::swu_measure)?), of: Box::new(of) }
            }
            Rule::swu_chosen_number => match self.state.number {
                Some(slot) => Amount::Slot(slot),
                None => return unbound(term, "no number was chosen before this"),
            },
            _ => self.value(term)?,
        })
    }

    /// The objects whose numbers are taken, which "a unit" does not single out.
    pub(super) fn known(&mut self, phrase: Phrase) -> Lowered<Selector> {
        let noun = self.tested(phrase)?;
        if noun.quantifier == A {
            return phrase.refuse("this does not say which; choose it first");
        }
        noun.plain()
    }

    fn that_much(&self, phrase: Phrase) -> Lowered<Amount> {
        let has_amount = |event: &Event| {
            matches!(event, Event::Damages { .. } | Event::WouldDamage { .. } | Event::Healed(_) | Event::Draws { .. })
        };
        match self.state.action.as_ref().filter(|(_, slot)| !self.state.other_branch.contains(slot)) {
            Some((Action::Exhaust(Selector::Is(cardc_ir::Reference::This)), _)) | None
                if self.state.event.as_ref().is_some_and(has_amount) =>
            {
                Ok(Amount::Triggering)
            }
            Some((_, tally)) => Ok(Amount::Slot(*tally)),
            None => unbound(phrase, "no amount comes before this"),
        }
    }

    /// What follows "for each" or "the number of".
    pub(super) fn counted(&mut self, phrase: Phrase) -> Lowered<Amount> {
        let of = |this: &mut Self| this.known(phrase.need(Rule::swu_noun_phrase)?).map(Box::new);
        Ok(match phrase.rule() {
            Rule::swu_damage_on if phrase.says("start") && self.state.event.is_some() => {
                return phrase.refuse("the start of the attack is past when a triggered ability resolves");
            }
            Rule::swu_damage_on => Amount::Measure { measure: Measure::Damage, of: of(self)? },
            Rule::swu_variety => {
                Amount::Quantity(Quantity::Variety { objects: of(self)?, by: attribute(phrase.nth(0)?) })
            }
            Rule::swu_paid => Amount::Measure { measure: Measure::Paid, of: of(self)? },
            Rule::swu_tallied => {
                let tallies = self.state.tallies.iter().filter(|(participle, _)| phrase.says(participle));
                let sum = tallies.map(|(_, tally)| Amount::Slot(*tally)).reduce(plus);
                sum.map_or_else(|| unbound(phrase, "the ability has done no such thing so far"), Ok)?
            }
            _ => {
                let mut noun = self.tested(phrase)?;
                if let Some(plays) = noun.plays.take_if(|plays| plays.verb == "draw" && plays.period.is_some()) {
                    self.lately(phrase)?;
                    if noun.plain()? != kind(Kind::InPlay) {
                        return phrase.refuse("only the number of all the cards that were drawn is known");
                    }
                    return Ok(Amount::Quantity(Quantity::Total(Box::new(Event::Draws { player: plays.player }))));
                } else if let [Joint::Distinct(by)] = noun.joint[..] {
                    noun.joint.clear();
                    return Ok(Amount::Quantity(Quantity::Variety { objects: Box::new(noun.plain()?), by }));
                }
                match count_of(noun.plain()?, false) {
                    Amount::Count(cards) if is_nowhere(&cards) => {
                        return phrase.refuse("say where these cards are, as in \"in your hand\"");
                    }
                    count => count,
                }
            }
        })
    }
}

pub(super) fn missing_amount<T>(phrase: Phrase) -> Lowered<T> {
    Err(crate::refusal::Refusal::mistake("missing-amount", phrase.range(), "this does not say how much"))
}
