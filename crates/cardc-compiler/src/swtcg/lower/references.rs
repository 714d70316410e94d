//! Phrases that point at objects which are already known: "this unit", "it", "that Jedi", "the top card".

use cardc_grammar::Rule;
use cardc_ir::swtcg::{CardType, Event, Kind, Reference, Role, Selector, Trait};

use super::mentions::Mention;
use super::noun::{Noun, Position, Quantifier, Range};
use super::{Lowered, Lowerer, Mood, unbound};
use crate::english::miscalled;
pub(super) use crate::english::ordinal;
use crate::parse::Phrase;
use crate::refusal::Refusal;

pub(super) fn is_reference(phrase: &Phrase) -> bool {
    use Rule::*;
    [
        this,
        pronoun,
        the_rest,
        fighter,
        anaphor,
        bearer,
        top_cards,
        last_attacked,
        whole_zone,
        named,
        Rule::placeholder,
        Rule::top_of,
    ]
    .contains(&phrase.rule())
}

/// The item that an ordinal picks, or else the last.
pub(super) fn numbered<T>(phrase: Phrase, mut items: impl DoubleEndedIterator<Item = T>) -> Option<T> {
    match ordinal(phrase) {
        Some(index) => items.nth(index),
        None => items.next_back(),
    }
}

/// Whether the words are such as "this unit" or "this Character".
fn calls_it_a_unit(this: Phrase) -> bool {
    this.tokens().last().is_some_and(|noun| noun.is("unit") || noun.is("character"))
}

impl Lowerer<'_> {
    fn check_own_type(&self, this: Phrase) -> Lowered<()> {
        let Some(face) = self.context.face.filter(|_| !self.granted) else { return Ok(()) };
        let is_called =
            |it: &CardType| this.tokens().last().is_some_and(|noun| noun.word.eq_ignore_ascii_case(it.name()));
        let fits = match CardType::ALL.into_iter().find(is_called) {
            _ if calls_it_a_unit(this) => face.is_unit(),
            Some(called) => face.is(called),
            None => true,
        };
        if fits { Ok(()) } else { miscalled(this, r#""one of your units" or "that unit""#) }
    }

    pub(super) fn referent<'t>(&mut self, phrase: Phrase<'t>, range: Range, position: Position) -> Lowered<Noun<'t>> {
        let known = |reference| Noun::new(phrase, Selector::Is(reference), Quantifier::Known);
        let every = |selector, plural| Noun { plural, ..Noun::new(phrase, selector, Quantifier::Every) };
        Ok(match phrase.rule() {
            Rule::this if self.granted && phrase.says("$self") => known(Reference::Grantor),
            Rule::this if phrase.says("granting") && !self.granted => {
                return unbound(phrase, "no card grants this ability");
            }
            Rule::this if phrase.says("granting") => known(Reference::Grantor),
            Rule::this if self.granted && phrase.mentions("equipment") => known(Reference::Grantor),
            Rule::this if self.is_on(CardType::Equipment) && calls_it_a_unit(phrase) => {
                known(Reference::Role(Role::Equipped))
            }
            Rule::this => self.check_own_type(phrase).map(|()| known(Reference::This))?,
            Rule::fighter => {
                let roles = [
                    ("attacking", Role::Attacker),
                    ("defending", Role::Defender),
                    ("answered", Role::Answered),
                    ("arriving", Role::Arriving),
                ];
                let role = Selector::Is(Reference::Role(phrase.pick(&roles).unwrap_or(Role::Attacker)));
                let test = self.groups(&[phrase.need(Rule::group)?], Range::Test)?;
                Noun::new(phrase, narrowed(role, test), Quantifier::Known)
            }
            Rule::bearer => self.bearer(phrase)?,
            Rule::placeholder => {
                self.stands_for(phrase, "$cards")?;
                every(Selector::Parameter, true)
            }
            // A stack that has left play is known by its top card.
            Rule::top_of => match self.anaphor(phrase.nth(0)?, position)? {
                unit if unit.role == Some("discarded") => Noun::of(phrase, &unit),
                _ => return phrase.refuse("the language can't take the top card off a stack that is in play"),
            },
            Rule::pronoun => Noun::of(phrase, &self.pronoun(phrase, position)?),
            Rule::anaphor => {
                let mut mention = self.anaphor(phrase, position)?;
                // "The attacking Droid" is no unit at all if the attacker is no Droid, and so is "that Droid".
                let is_kind = |test: &&Selector| match test {
                    Selector::Has(Trait::Subtype(words)) => phrase.tokens().iter().any(|it| it.value == *words),
                    _ => false,
                };
                if matches!(mention.selector, Selector::Is(Reference::Role(Role::Attacker | Role::Defender)))
                    && mention.later_roles.contains(&"affected")
                {
                    mention.selector = Selector::and(
                        mention.described.conjuncts().iter().filter(is_kind).cloned().chain([mention.selector.clone()]),
                    );
                }
                Noun::of(phrase, &mention)
            }
            Rule::the_rest => every(self.the_rest(phrase)?, true),
            Rule::top_cards => {
                let player = self.possessor(phrase.need(Rule::possessor)?)?;
                let (top, plural) = match phrase.child(Rule::noun_phrase) {
                    Some(found) => {
                        (Trait::TopUntil { player, matching: Box::new(self.test(found, Range::Test)?) }, true)
                    }
                    None => {
                        let count = match phrase.child(Rule::quantity) {
                            Some(quantity) => Some(self.quantity(Some(quantity), None, phrase)?),
                            None => self.counts(phrase)?.pop(),
                        };
                        let plural = count.as_ref().is_some_and(|count| *count != super::amounts::ONE);
                        let count = Box::new(count.unwrap_or(super::amounts::ONE));
                        (
                            if phrase.says("bottom") {
                                Trait::Bottom { player, count }
                            } else {
                                Trait::Top { player, count }
                            },
                            plural,
                        )
                    }
                };
                every(Selector::Has(top), plural)
            }
            Rule::last_attacked => {
                let attacker = self.reference(phrase.nth(0)?)?;
                let mut tests = vec![
                    Selector::Has(Trait::Kind(Kind::Unit)),
                    Selector::Has(Trait::LastAttackedBy(attacker.clone())),
                ];
                if phrase.says("turn") {
                    let defender = Some(Selector::Is(Reference::Candidate));
                    tests.push(Selector::Past(Box::new(Event::Attacks { attacker: Selector::Is(attacker), defender })));
                }
                every(Selector::and(tests), false)
            }
            Rule::whole_zone => {
                let zone = self.place_test(phrase)?;
                every(Selector::and([Selector::Has(Trait::Kind(Kind::Card)), zone]), true)
            }
            _ => {
                let title = phrase.tokens().last().map_or("", |token| &token.value);
                // A name means the card of that name which the ability has already found.
                let is_it = |m: &Mention| {
                    !m.plural
                        && m.role.is_some()
                        && matches!(m.selector, Selector::Is(_))
                        && m.described.conjuncts().contains(&Selector::Has(Trait::Named(title.into())))
                };
                if !self.state.bearer_titles.is_empty()
                    && self
                        .state
                        .bearer_titles
                        .iter()
                        .all(|own| own == title || own.split(' ').any(|word| word == title))
                {
                    known(Reference::This)
                } else if let Some(fetched) = self.state.mentions.latest(is_it) {
                    Noun::of(phrase, fetched)
                } else {
                    every(self.titled(title, range), false)
                }
            }
        })
    }

    /// A phrase that must name known objects outright.
    pub(super) fn reference(&mut self, phrase: Phrase) -> Lowered<Reference> {
        let noun = match phrase.rule() {
            Rule::noun_phrase => self.noun(phrase, Range::Play, Position::Object)?,
            _ => self.referent(phrase, Range::Play, Position::Subject)?,
        };
        if phrase.rule() == Rule::named
            && self.state.bearer_titles.iter().any(|own| phrase.tokens().last().is_some_and(|it| it.value == *own))
        {
            return Ok(Reference::This);
        }
        as_reference(&noun.selector, phrase)
    }

    /// The objects that "its" or "NAME's" belongs to.
    pub(super) fn owned(&mut self, phrase: Phrase) -> Lowered<Selector> {
        match phrase.child(Rule::owner) {
            Some(owner) => self.owner(owner),
            None => Ok(self.pronoun(phrase, Position::Subject)?.selector),
        }
    }

    pub(super) fn owner(&mut self, owner: Phrase) -> Lowered<Selector> {
        let inner = owner.nth(0)?;
        if inner.rule() == Rule::subject {
            return self.tests(inner, Range::Play);
        }
        let noun = self.referent(inner, Range::Play, Position::Subject)?;
        let is_open = noun.quantifier == Quantifier::One
            && inner.rule() == Rule::anaphor
            && matches!(self.state.mood, Mood::Optional | Mood::Cost);
        let noun = if is_open { self.settled(noun)? } else { noun };
        if noun.quantifier == Quantifier::Known {
            self.mention(&noun, noun.selector.clone(), None).salient = false;
        }
        Ok(noun.selector)
    }

    fn bearer<'t>(&mut self, phrase: Phrase<'t>) -> Lowered<Noun<'t>> {
        let Some(branch) = phrase.child(Rule::branch) else {
            let reference = if self.granted { Reference::This } else { Reference::Role(Role::Piloted) };
            return Ok(Noun::new(phrase, Selector::Is(reference), Quantifier::Known));
        };
        if self.context.face.is_some_and(|face| !face.is(CardType::Equipment)) {
            return Err(Refusal::against_rules(
                "wrong-card-type",
                phrase.range(),
                "only Equipment has an equipped unit",
            ));
        }
        let mut noun = Noun::new(phrase, Selector::THIS, Quantifier::Known);
        let test = self.branch(branch, Range::Test, &mut noun)?;
        let bearer = if self.granted { Reference::This } else { Reference::Role(Role::Equipped) };
        Ok(Noun { selector: narrowed(Selector::Is(bearer), test), ..noun })
    }
}

pub(super) fn as_reference(selector: &Selector, phrase: Phrase) -> Lowered<Reference> {
    match selector {
        Selector::Is(reference) => Ok(reference.clone()),
        _ => {
            phrase.refuse("this must be a card that the ability already knows, such as \"this unit\" or \"that unit\"")
        }
    }
}

/// A unit, if it passes `test`. That it is a unit goes without saying.
fn narrowed(unit: Selector, test: Selector) -> Selector {
    let tests = test.conjuncts().iter().filter(|test| **test != Selector::Has(Trait::UnitType)).cloned();
    Selector::and(tests.chain([unit]))
}

/// The objects that a trigger's event has named.
pub(super) fn as_named(selector: &Selector) -> Selector {
    if let Selector::Remember { slot, .. } = selector { Selector::slot(*slot) } else { selector.clone() }
}
