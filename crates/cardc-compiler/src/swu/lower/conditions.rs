//! What follows "if", "while" and "unless".

use cardc_grammar::Rule;
use cardc_ir::Comparison;
use cardc_ir::swu::{Amount, Condition, Count, Fact, Measure, Player, Selector, Trait};

use super::amounts::{comparison, count_of};
use super::groups::as_cards;
use super::noun::{A, Noun, Quantifier};
use super::nouns::is_conjunction;
use super::predicates::Description;
use super::references::Mention;
use super::{Lowered, Lowerer, Mood, ONE};
use crate::english::{self, bound_comparison};
use crate::parse::Phrase;

impl Lowerer<'_> {
    pub(super) fn condition(&mut self, phrase: Phrase) -> Lowered<Condition> {
        let parts = phrase.children().filter(|part| part.rule() != Rule::conjunction);
        let parts = parts.map(|part| self.simple_condition(part)).collect::<Lowered<Vec<_>>>()?;
        let says = |word| phrase.all(Rule::conjunction).any(|joiner| joiner.says(word));
        match (says("and"), says("or")) {
            (true, true) => phrase.refuse("put brackets around the conditions that belong together"),
            (_, true) => Ok(Condition::Or(parts)),
            _ => all(parts, phrase),
        }
    }

    pub(super) fn simple_condition(&mut self, phrase: Phrase) -> Lowered<Condition> {
        self.in_mood(Mood::Test, |this| {
            let first = phrase.nth(0)?;
            Ok(match phrase.rule() {
                Rule::swu_negation => this.simple_condition(first)?.negated(),
                Rule::swu_initiative_taken => unless(phrase.says("no"), Condition::Fact(Fact::InitiativeTaken)),
                Rule::swu_would => {
                    return phrase.refuse("\"would\" can stand only after the \"If\" that begins a sentence");
                }
                Rule::swu_there_is if first.rule() == Rule::swu_objects => this.there_are(first, None)?,
                Rule::swu_there_is => {
                    let (comparison, right) = this.bound(first)?;
                    Condition::Compare { left: this.aside(|this| this.counted(phrase.nth(1)?))?, comparison, right }
                }
                Rule::swu_was_paid => {
                    let bound = phrase.child(Rule::swu_bound).map(|bound| this.bound(bound)).transpose()?;
                    let (comparison, right) = bound.unwrap_or((Comparison::Equal, Amount::Number(0)));
                    let of = Box::new(this.known(phrase.need(Rule::swu_noun_phrase)?)?);
                    Condition::Compare { left: Amount::Measure { measure: Measure::Paid, of }, comparison, right }
                }
                Rule::swu_player_is => {
                    let player = this.player(first)?;
                    this.player_state(phrase.nth(1)?, player)?
                }
                Rule::swu_compared => this.compared(phrase)?,
                Rule::swu_states => this.states(phrase)?,
                _ => this.condition(phrase)?,
            })
        })
    }

    fn compared(&mut self, phrase: Phrase) -> Lowered<Condition> {
        let left = self.value(phrase.nth(0)?)?;
        let (comparison, right) = match (phrase.nth(1)?, phrase.children().nth(2)) {
            (how, Some(right)) => (comparison(how), self.value(right)?),
            (bound, None) if bound.rule() == Rule::swu_bound => self.bound(bound)?,
            (right, None) => (Comparison::Equal, self.value(right)?),
        };
        // "Its power is 4 or more" means "it has 4 or more power".
        if let Amount::Measure { measure, of } = &left
            && let Selector::Is(subject) = &**of
            && phrase.nth(0)?.contains(Rule::swu_owner)
        {
            let test = Selector::Compare { measure: *measure, comparison, amount: Box::new(right) };
            return Ok(Condition::Is { subject: subject.clone(), test });
        }
        Ok(Condition::Compare { left, comparison, right })
    }

    pub(super) fn player_state(&mut self, phrase: Phrase, player: Player) -> Lowered<Condition> {
        let condition = match phrase.rule() {
            Rule::swu_has_initiative => Condition::Fact(Fact::HasInitiative(player)),
            Rule::swu_player_did => self.player_did(phrase, player)?,
            Rule::swu_controls if phrase.says("own") => {
                self.there_are(phrase.nth(0)?, Some(Selector::Has(Trait::OwnedBy(player))))?
            }
            Rule::swu_controls => self.there_are(phrase.nth(0)?, Some(Selector::ControlledBy(player)))?,
            Rule::swu_outnumbers => {
                let objects = self.aside(|this| this.described(phrase.nth(0)?))?;
                let tests = objects.conjuncts().iter().filter(|test| !matches!(test, Selector::ControlledBy(_)));
                let of = |player| {
                    Amount::Count(Box::new(Selector::and(
                        tests.clone().cloned().chain([Selector::ControlledBy(player)]),
                    )))
                };
                let other = self.player(phrase.nth(1)?)?;
                if objects
                    .conjuncts()
                    .iter()
                    .any(|test| matches!(test, Selector::ControlledBy(whose) if *whose != player))
                {
                    return phrase.refuse("each player's own cards are counted, so these can't be another's");
                }
                Condition::Compare { left: of(player), comparison: english::comparison(phrase), right: of(other) }
            }
            _ => {
                let (right, card) = (self.value(phrase.nth(1)?)?, self.known(phrase.nth(2)?)?);
                let left = Amount::Measure { measure: Measure::Paid, of: Box::new(card) };
                Condition::Compare { left, comparison: english::comparison(phrase.nth(0)?), right }
            }
        };
        Ok(unless(phrase.says("not"), condition))
    }

    /// That there are as many of the objects as the phrase says, of those that pass `test`.
    fn there_are(&mut self, objects: Phrase, test: Option<Selector>) -> Lowered<Condition> {
        let items = if is_conjunction(objects) { objects.all(Rule::swu_noun_phrase).collect() } else { vec![objects] };
        let mut parts = Vec::new();
        for item in items {
            let noun = match item.rule() {
                Rule::swu_noun_phrase => self.item(objects, item)?,
                _ => self.tested(item)?,
            };
            let test = Selector::and(test.clone());
            if noun.quantifier == Quantifier::Count(Count::Between(ONE, ONE)) {
                let only = Selector::and([noun.selector.clone(), test.clone()]);
                self.aside(|this| this.mention(Mention::new(only, noun.head, false)));
            }
            let noun = if noun.quantifier == Quantifier::Every { Noun { quantifier: A, ..noun } } else { noun };
            parts.push(holds_of(noun, test, false)?);
        }
        all(parts, objects)
    }

    fn states(&mut self, phrase: Phrase) -> Lowered<Condition> {
        let noun = self.tested(phrase.nth(0)?)?;
        let mut description = Description { plural: noun.plural, ..Description::default() };
        let mut parts = Vec::new();
        for predicate in phrase.children().skip(1) {
            let carried = predicate.child(Rule::swu_carried).filter(|_| noun.quantifier == Quantifier::Known);
            match carried.and_then(|it| Some((it, it.child(Rule::swu_determiner).filter(|it| it.has(Rule::number))?))) {
                Some((carried, how_many)) => {
                    let upgrades = Selector::and([
                        self.carried(carried)?,
                        Selector::Has(Trait::On(Box::new(noun.selector.clone()))),
                    ]);
                    let (left, right) = (Amount::Count(Box::new(upgrades)), self.count(how_many)?);
                    let comparison = if how_many.says("up") { Comparison::AtMost } else { bound_comparison(how_many) };
                    parts.push(unless(predicate.says("not"), Condition::Compare { left, comparison, right }));
                }
                None => self.aside(|this| this.predicate(predicate, &mut description))?,
            }
        }
        if noun.quantifier == Quantifier::Known {
            parts.extend(description.joint.drain(..).map(|joint| joint.of(noun.selector.clone())));
        }
        if !description.tests.is_empty() || parts.is_empty() {
            parts.insert(0, holds_of(noun, description.plain(phrase)?, phrase.has(Rule::swu_did))?);
        }
        all(parts, phrase)
    }
}

/// That as many of the noun's objects as it says pass the test.
fn holds_of(noun: Noun, test: Selector, as_they_were: bool) -> Lowered<Condition> {
    let (phrase, quantifier, plural) = (noun.phrase, noun.quantifier.clone(), noun.plural);
    let objects = Noun { quantifier: Quantifier::Every, ..noun }.plain()?;
    let both = Selector::and([objects.clone(), test.clone()]);
    let is_this_way = test.conjuncts().iter().any(|it| matches!(it, Selector::Has(Trait::ThisWay(_))));
    let passing = || count_of(if is_this_way { as_cards(both.clone(), false) } else { both.clone() }, as_they_were);
    let compare = |comparison, right| Condition::Compare { left: passing(), comparison, right };
    Ok(match (quantifier, &objects) {
        (Quantifier::Known, Selector::Is(subject)) => Condition::Is { subject: subject.clone(), test },
        (Quantifier::Known | Quantifier::Every, _) if plural => {
            Condition::exists(Selector::and([objects, test.negated()])).negated()
        }
        (Quantifier::Known | Quantifier::Every, _) => Condition::at_least_one(passing()),
        (Quantifier::No, _) => Condition::at_least_one(passing()).negated(),
        (Quantifier::Count(Count::Exactly(least) | Count::AtLeast(least)), _) => compare(Comparison::AtLeast, least),
        (Quantifier::Count(Count::UpTo(most)), _) => compare(Comparison::AtMost, most),
        (Quantifier::Count(Count::Between(just, _)), _) => compare(Comparison::Equal, just),
        (Quantifier::AllBut(_) | Quantifier::First | Quantifier::Next(_), _) => {
            return phrase.refuse("this can't be counted");
        }
    })
}

fn all(parts: Vec<Condition>, phrase: Phrase) -> Lowered<Condition> {
    Condition::and(parts).map_or_else(|| phrase.refuse("a condition is missing"), Ok)
}

fn unless(is_denied: bool, condition: Condition) -> Condition {
    if is_denied { condition.negated() } else { condition }
}
