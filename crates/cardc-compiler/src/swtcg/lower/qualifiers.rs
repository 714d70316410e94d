//! What follows a noun and narrows it, and the same things said with "is" and "has".

use cardc_grammar::Rule;
use cardc_ir::Comparison;
use cardc_ir::swtcg::{
    Attribute, Condition, Difference, Event, Fact, Kind, Place, Player, Reference, Role, Selector, Trait,
};

use super::holdings::{keywords, lacking};
use super::keywords::keyword_name;
use super::noun::{Noun, Position, Quantifier, Range};
use super::nouns::{controlled_by, union};
use super::references::{as_reference, is_reference};
use super::{Lowered, Lowerer, unbound};
use crate::parse::Phrase;

pub(super) const CANDIDATE: Selector = Selector::Is(Reference::Candidate);

pub(super) fn any_unit() -> Selector {
    Selector::Has(Trait::Kind(Kind::Unit))
}

/// `None` for any unit, so that "attacks" and "attacks a unit" can be one thing.
fn boxed(selector: Option<Selector>) -> Option<Box<Selector>> {
    selector.filter(|selector| *selector != any_unit()).map(Box::new)
}

impl Lowerer<'_> {
    /// `so_far` is what the words before it select.
    pub(super) fn qualifier(
        &mut self,
        phrase: Phrase,
        so_far: &Selector,
        noun: &mut Noun,
    ) -> Lowered<Option<Selector>> {
        let has = Selector::Has;
        Ok(Some(match phrase.rule() {
            Rule::located if phrase.says("there") => {
                match self.state.mentions.objects.last().filter(|m| m.role == Some("revealed")) {
                    Some(seen) => seen.selector.clone(),
                    None => match self.state.searched.clone().filter(|_| self.state.mentions.arenas.is_empty()) {
                        Some(searched) => searched,
                        None => has(Trait::In(Place::Arena(self.that_arena(phrase)?))),
                    },
                }
            }
            Rule::source | Rule::located => {
                noun.per_arena |=
                    phrase.mentions("each arena") || phrase.mentions("every arena") || phrase.mentions("all 3 arena");
                self.places_test(phrase.need(Rule::places)?)?
            }
            Rule::other_than => {
                let tests = phrase.all(Rule::noun_phrase).map(|other| self.test(other, Range::Test));
                union(tests.collect::<Lowered<_>>()?).negated()
            }
            Rule::with if phrase.nth(0)?.has(Rule::combined) && phrase.children().count() == 1 => {
                let combined = phrase.nth(0)?.nth(0)?;
                let (Comparison::AtMost, most) = self.bound(combined.need(Rule::bound)?)? else {
                    return combined.refuse("a combined number can only have a limit, with \"or less\"");
                };
                noun.budget = Some((self.measure(combined.need(Rule::measure)?)?, most));
                return Ok(None);
            }
            Rule::piloted => has(Trait::Carrying(Box::new(self.test(phrase.nth(0)?, Range::Play)?))),
            Rule::with => {
                Selector::and(phrase.all(Rule::holding).map(|h| self.holding(h, so_far)).collect::<Lowered<Vec<_>>>()?)
            }
            Rule::without => match phrase.child(Rule::holding) {
                Some(holding) => lacking(self.holding(holding, so_far)?),
                None => Selector::or(keywords(phrase.need(Rule::keyword_names)?)).negated(),
            },
            // In a cost, to say that anyone may control it is to say something.
            Rule::held_by if self.state.mood == super::Mood::Cost => {
                Selector::ControlledBy(self.player(phrase.need(Rule::player)?)?)
            }
            Rule::held_by => return Ok(controlled_by(self.player(phrase.need(Rule::player)?)?)),
            Rule::carried_on if self.state.carrier == Some(phrase.range()) => return Ok(None),
            Rule::different => {
                noun.distinct = Some(difference(phrase));
                return Ok(None);
            }
            Rule::alike => {
                noun.alike = Some(attribute(phrase.nth(0)?));
                return Ok(None);
            }
            Rule::played_by => {
                let period = phrase.child(Rule::period).map(|period| self.period(period)).transpose()?;
                self.state.implied_conditions.extend(period.map(|period| Condition::Fact(Fact::During(period))));
                return Ok(controlled_by(self.player(phrase.need(Rule::player)?)?));
            }
            Rule::noted => has(Trait::NotedBy(self.reference(phrase.nth(0)?)?)),
            Rule::titled => match phrase.tokens().last().zip(self.context.face) {
                Some((token, face)) if token.word == "$self" => has(Trait::Named(face.title.clone())),
                _ => has(Trait::Named(phrase.tokens().last().map_or("", |token| &token.value).into())),
            },
            Rule::carried_on => has(Trait::On(Box::new(self.test(phrase.nth(0)?, Range::Play)?))),
            Rule::under => {
                let unit = match phrase.nth(0) {
                    Ok(unit) if unit.rule() == Rule::pronoun && matches!(so_far, Selector::Is(_)) => {
                        let outer = self.state.subject.replace(so_far.clone());
                        let above = self.pronoun(unit, Position::Object);
                        self.state.subject = outer;
                        as_reference(&above?.selector, unit)?
                    }
                    Ok(unit) if unit.rule() == Rule::noun_phrase => {
                        let noun = self.noun(unit, Range::Play, Position::Object)?;
                        as_reference(&self.settled(noun)?.selector, unit)?
                    }
                    Ok(unit) => self.reference(unit)?,
                    Err(_) => as_reference(&self.pronoun(phrase, Position::Subject)?.selector, phrase)?,
                };
                has(if phrase.says("stacked") || phrase.says("stack") {
                    Trait::StackedUnder(unit)
                } else {
                    Trait::FaceDownUnder(unit)
                })
            }
            Rule::that_is => self.predicate(phrase.nth(0)?, so_far)?,
            Rule::that_has => has(Trait::Fits(self.reference(phrase.nth(0)?)?)),
            Rule::that_did => self.that_did(phrase)?,
            Rule::open_to => {
                let attacker = self.reference(phrase.nth(0)?)?;
                let attacked = Event::Attacks { attacker: Selector::Is(attacker.clone()), defender: Some(CANDIDATE) };
                let fresh = phrase.says("attacked").then(|| Selector::Past(Box::new(attacked)).negated());
                Selector::and(fresh.into_iter().chain([has(Trait::OpenTo(attacker))]))
            }
            Rule::using => self.using(phrase)?,
            Rule::chosen_kind => match self.state.mentions.picks.last() {
                Some((_, slot)) => has(Trait::Chosen(*slot)),
                None => return unbound(phrase, "no type, subtype or name has been chosen before this point"),
            },
            Rule::this_way => {
                let role = phrase.nth(0)?.first_word();
                let role = if ["removed", "set"].contains(&role) { "moved" } else { role };
                match self.state.mentions.latest(|m| m.role == Some(role) || m.later_roles.contains(&role)) {
                    Some(done) if ["moved", "discarded", "revealed", "drawn", "chosen"].contains(&role) => {
                        done.selector.clone()
                    }
                    Some(done)
                        if role == "tapped" && done.described.conjuncts().contains(&has(Trait::Tapped).negated()) =>
                    {
                        done.selector.clone()
                    }
                    Some(_) => {
                        return phrase
                            .refuse("the language can't tell which of them this changed; write \"those units\"");
                    }
                    None => return unbound(phrase, &format!("nothing has been {role} before this point")),
                }
            }
            Rule::among => self.referent(phrase.nth(0)?, Range::Play, Position::Object)?.selector,
            _ => {
                noun.at_random |= phrase.says("random");
                if let Some(possessor) = phrase.child(Rule::possessor) {
                    noun.chooser = Some(self.possessor(possessor)?);
                }
                return Ok(None);
            }
        }))
    }

    /// What follows "is" or "has".
    pub(super) fn predicate(&mut self, state: Phrase, subject: &Selector) -> Lowered<Selector> {
        let has = Selector::Has;
        let object = state.child(Rule::noun_phrase);
        let test = if let Some(holding) = state.child(Rule::holding) {
            self.holding(holding, subject)?
        } else if let Some(under) = state.child(Rule::under) {
            self.qualifier(under, subject, &mut Noun::new(state, subject.clone(), Quantifier::Known))?
                .unwrap_or(subject.clone())
        } else if state.says("aside") {
            has(Trait::SetAside)
        } else if state.says("result") {
            Selector::Past(Box::new(Event::Discarded { card: CANDIDATE, from: Place::Play, cause: None }))
        } else if state.says("can") {
            match state.nth(0) {
                Ok(attacker) => has(Trait::HarmableBy(self.reference(attacker)?)),
                Err(_) if state.says("untapped") => has(Trait::FreeToUntap),
                Err(_) => has(Trait::OpenTo(Reference::Role(Role::Attacker))),
            }
        } else if let Some(did) = state.child(Rule::did) {
            self.that_did(did)?
        } else if state.says("would") || state.says("about") {
            let place = state.child(Rule::source).map(|source| self.places_test(source.nth(0)?)).transpose()?;
            Selector::and(place.into_iter().chain([has(Trait::Doomed)]))
        } else if state.mentions("in its arena") {
            has(Trait::In(Place::AnyArena))
        } else if let Some(places) = state.child(Rule::places) {
            self.places_test(places)?
        } else if let Some(using) = state.child(Rule::using) {
            self.using(using)?
        } else if state.says("attacking") {
            let before = self.state.subject.replace(Selector::Is(Reference::Role(Role::Attacker)));
            let defender = self.optional_tests(state.child(Rule::objects), Range::Play);
            self.state.subject = before;
            has(Trait::Attacking { defender: boxed(defender?), using: None })
        } else if state.says("attacked") || state.says("defending") {
            has(Trait::Defending { attacker: boxed(object.map(|by| self.test(by, Range::Play)).transpose()?) })
        } else if state.says("piloted") {
            has(Trait::Carrying(Box::new(self.tests(state.need(Rule::objects)?, Range::Play)?)))
        } else if let Some(unit) = object {
            has(Trait::On(Box::new(self.test(unit, Range::Play)?)))
        } else if let Some(objects) = state.child(Rule::objects) {
            self.tests(objects, Range::Test)?
        } else {
            let words = state
                .children()
                .map(|w| if w.rule() == Rule::class { self.class(w, false) } else { self.adjective(w) });
            Selector::or(words.collect::<Lowered<Vec<_>>>()?)
        };
        Ok(if state.says("not") { test.negated() } else { test })
    }

    fn using(&mut self, phrase: Phrase) -> Lowered<Selector> {
        let defender = boxed(Some(self.test(phrase.need(Rule::noun_phrase)?, Range::Play)?));
        Ok(Selector::Has(Trait::Attacking { defender, using: Some(keyword_name(phrase.need(Rule::keyword_name)?)) }))
    }

    fn that_did(&mut self, phrase: Phrase) -> Lowered<Selector> {
        let agent =
            phrase.children().find(is_reference).map(|agent| self.reference(agent)).transpose()?.map(Selector::Is);
        let player = phrase.child(Rule::player).map(|player| self.player(player)).transpose()?;
        let passive = phrase.says("was") || phrase.says("been");
        let anyone = player.clone().unwrap_or(Player::Anyone);
        let event = match (phrase.need(Rule::past_verb)?.first_word(), agent, player) {
            ("attacked", Some(attacker), _) => Event::Attacks { attacker, defender: Some(CANDIDATE) },
            ("attacked", None, None) if passive => Event::Attacks { attacker: any_unit(), defender: Some(CANDIDATE) },
            ("attacked", None, None) => Event::Attacks { attacker: CANDIDATE, defender: None },
            ("damaged", source @ Some(_), _) => Event::Damages { source, target: CANDIDATE },
            ("damaged", None, None) if passive => Event::Damages { source: None, target: CANDIDATE },
            ("retreated", None, _) => Event::Retreats { player: anyone, unit: CANDIDATE },
            ("deployed", None, _) => Event::Deploys { player: anyone, unit: CANDIDATE, to: None, using: None },
            ("discarded", None, None) if passive => {
                Event::Discarded { card: CANDIDATE, from: Place::Play, cause: None }
            }
            _ => return phrase.refuse("the language can't pick out objects by this part of their past"),
        };
        let past = Selector::Past(Box::new(event));
        Ok(if phrase.says("not") { past.negated() } else { past })
    }
}

pub(super) fn difference(phrase: Phrase) -> Difference {
    phrase.pick(&[("name", Difference::Name), ("speed", Difference::Speed)]).unwrap_or(Difference::Arena)
}

pub(super) fn attribute(phrase: Phrase) -> Attribute {
    match phrase.pick(&[("name", Attribute::Name), ("subtype", Attribute::Subtypes)]) {
        Some(attribute) => attribute,
        None if phrase.says("line") => Attribute::TypeLine,
        None => Attribute::Types,
    }
}
