//! What an object has: "with Armor", "with 2 counters on it", "with 3 or more power".

use cardc_grammar::Rule;
use cardc_ir::Comparison;
use cardc_ir::swtcg::{Amount, Attribute, Count, Extreme, Measure, Selector, Trait};

use super::amounts::ONE;
use super::keywords::keyword_name;
use super::noun::{Position, Quantifier, Range};
use super::nouns::is_alternatives;
use super::qualifiers::{CANDIDATE, attribute};
use super::references::is_reference;
use super::{Lowered, Lowerer, unbound};
use crate::parse::Phrase;

impl Lowerer<'_> {
    pub(super) fn holding(&mut self, holding: Phrase, so_far: &Selector) -> Lowered<Selector> {
        let Ok(inner) = holding.nth(0) else {
            let chosen = self.state.mentions.picked("subtype");
            return chosen.map_or_else(
                || unbound(holding, "no subtype has been chosen before this point"),
                |slot| Ok(Selector::Has(Trait::Chosen(slot))),
            );
        };
        Ok(match inner.rule() {
            Rule::most => {
                let among = match inner.child(Rule::noun_phrase) {
                    Some(among) => self.test(among, Range::Play)?,
                    None if !so_far.conjuncts().iter().any(|test| matches!(test, Selector::Has(Trait::Kind(_)))) => {
                        return inner.refuse("say among which units");
                    }
                    // The whole noun phrase fills this in.
                    None => Selector::And(Vec::new()),
                };
                let extreme = if inner.says("lowest") { Extreme::Lowest } else { Extreme::Highest };
                Selector::Has(Trait::Most {
                    extreme,
                    measure: self.measure(inner.need(Rule::measure)?)?,
                    among: Box::new(among),
                })
            }
            Rule::same_as => {
                Selector::Has(Trait::Shares(attribute(inner.nth(0)?), Box::new(self.comparand(inner.nth(1)?)?)))
            }
            Rule::unlike => {
                let named = inner.children().find(is_reference).map(|other| self.comparand(other)).transpose()?;
                let latest = self
                    .state
                    .mentions
                    .latest(|m| !m.plural && matches!(m.selector, Selector::Is(_)))
                    .map(|m| m.selector.clone());
                let Some(other) = named.or(latest) else { return unbound(inner, "say than what") };
                let shares = |what| Selector::Has(Trait::Shares(what, Box::new(other.clone())));
                Selector::and(
                    inner
                        .descendants(Rule::attribute)
                        .into_iter()
                        .map(attribute)
                        .map(shares)
                        .chain([shares(Attribute::Name).negated()]),
                )
            }
            Rule::stack_size => {
                let (comparison, amount) = self.bound(inner.nth(0)?)?;
                Selector::Compare { measure: Measure::StackSize, comparison, amount: Box::new(amount) }
            }
            Rule::measured => self.measured(inner)?,
            Rule::combined => return inner.refuse("only objects that are chosen can be limited together"),
            Rule::keyword_name => Selector::Has(Trait::Keyword(keyword_name(inner))),
            Rule::title_words => {
                let words = inner
                    .own_tokens()
                    .filter(|token| token.word == "$words")
                    .map(|token| Selector::Has(Trait::TitleHas(token.value.to_string())));
                if is_alternatives(inner) { Selector::or(words) } else { Selector::and(words) }
            }
            Rule::subtype => {
                let subtypes =
                    holding.all(Rule::subtype).map(|subtype| Selector::Has(Trait::Subtype(subtype.value().into())));
                if is_alternatives(holding) { Selector::or(subtypes) } else { Selector::and(subtypes) }
            }
            Rule::counters_held => self.counters_held(inner)?,
            Rule::keyword_names if is_alternatives(inner) => Selector::or(keywords(inner)),
            Rule::keyword_names => Selector::and(keywords(inner)),
            _ => {
                if inner.contains(Rule::under) {
                    return inner.refuse("the language can ask this only of one unit that it knows");
                }
                self.pass_over_on_it(holding);
                let noun = self.noun(inner, Range::Play, Position::Object)?;
                let carrying = Selector::Has(Trait::Carrying(Box::new(noun.selector.clone())));
                if noun.quantifier == Quantifier::No {
                    return Ok(lacking(carrying));
                }
                let carried = noun.clone().pattern()?;
                if matches!(so_far, Selector::Is(_)) && noun.count().is_some() {
                    self.mention_vaguely(
                        Selector::and([carried, Selector::Has(Trait::On(Box::new(so_far.clone())))]),
                        false,
                    );
                }
                carrying
            }
        })
    }

    pub(super) fn counters_held(&mut self, phrase: Phrase) -> Lowered<Selector> {
        let measure = self.counter_measure(phrase.need(Rule::counter)?);
        let compare =
            |comparison, amount| Selector::Compare { measure: measure.clone(), comparison, amount: Box::new(amount) };
        let quantifier = phrase.child(Rule::determiner).map(|determiner| self.quantifier(determiner)).transpose()?;
        Ok(match quantifier {
            Some(Quantifier::No) => compare(Comparison::AtLeast, ONE).negated(),
            Some(Quantifier::Number(n) | Quantifier::Count(Count::AtLeast(n))) => compare(Comparison::AtLeast, n),
            Some(Quantifier::MoreThan(n)) => compare(Comparison::Greater, n),
            Some(Quantifier::Count(Count::Exactly(n))) => compare(Comparison::Equal, n),
            Some(Quantifier::Count(Count::UpTo(n))) => compare(Comparison::AtMost, n),
            Some(Quantifier::Count(Count::Between(low, high))) => {
                Selector::and([compare(Comparison::AtLeast, low), compare(Comparison::AtMost, high)])
            }
            None | Some(Quantifier::Known | Quantifier::Every | Quantifier::One) => compare(Comparison::AtLeast, ONE),
        })
    }

    fn measured(&mut self, phrase: Phrase) -> Lowered<Selector> {
        let measure = self.measure(phrase.child(Rule::measure).unwrap_or(phrase))?;
        let of = |measure: &Measure, selector| Amount::Measure { measure: measure.clone(), of: Box::new(selector) };
        let (comparison, amount) = if let Some(bound) = phrase.child(Rule::bound) {
            let (comparison, amount) = self.bound(bound)?;
            (phrase.pick(&[("more", Comparison::AtLeast), ("less", Comparison::AtMost)]).unwrap_or(comparison), amount)
        } else if let Some(relative) = phrase.child(Rule::relative) {
            let latest = self.state.mentions.latest(|mention| !mention.plural).map(|mention| mention.selector.clone());
            let named = phrase.children().find(is_reference).map(|other| self.comparand(other)).transpose()?;
            let Some(other) = named.or(self.state.subject.clone()).or(latest) else {
                return unbound(relative, "say than what");
            };
            (crate::english::comparison(relative), of(&measure, other))
        } else {
            let amount = match phrase.child(Rule::value) {
                // "With power greater than its health" compares two numbers of one object.
                Some(value) => match value
                    .child(Rule::measure_of)
                    .filter(|own| own.first_word() == "its" && value.children().count() == 1)
                {
                    Some(own) if self.measure(own.need(Rule::measure)?)? != measure => {
                        of(&self.measure(own.need(Rule::measure)?)?, CANDIDATE)
                    }
                    _ => self.value(value)?,
                },
                None => of(&measure, Selector::Is(self.reference(phrase.nth(2)?)?)),
            };
            (crate::english::comparison(phrase.child(Rule::comparison).unwrap_or(phrase)), amount)
        };
        Ok(Selector::Compare { measure, comparison, amount: Box::new(amount) })
    }
}

pub(super) fn keywords(names: Phrase) -> Vec<Selector> {
    names.all(Rule::keyword_name).map(|name| Selector::Has(Trait::Keyword(keyword_name(name)))).collect()
}

/// In "a unit without a Pilot in the Space arena", the place is the unit's.
pub(super) fn lacking(held: Selector) -> Selector {
    let Selector::Has(Trait::Carrying(carried)) = &held else { return held.negated() };
    let is_place = |test: &Selector| match test {
        Selector::Or(parts) => parts.iter().all(|part| matches!(part, Selector::Has(Trait::In(_)))),
        test => matches!(test, Selector::Has(Trait::In(_))),
    };
    let (places, rest): (Vec<Selector>, Vec<Selector>) = carried.conjuncts().iter().cloned().partition(is_place);
    Selector::and(places.into_iter().chain([Selector::Has(Trait::Carrying(Box::new(Selector::and(rest)))).negated()]))
}
