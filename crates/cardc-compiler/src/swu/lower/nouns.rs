//! Noun phrases: which objects, how many of them, and the choice that this calls for.

use cardc_grammar::Rule;
use cardc_ir::swu::{Amount, Choice, Condition, Count, Effect, Kind, Selector, Trait, Zone};

use super::groups::{as_cards, as_test};
use super::noun::{A, Noun, Quantifier};
use super::predicates::Description;
use super::references::Mention;
use super::{Lowered, Lowerer, Mood, child_among, kind, unbound};
use crate::parse::Phrase;

impl Lowerer<'_> {
    /// The objects of an effect. Those that a player picks are chosen first, and the others are remembered.
    pub(super) fn objects(&mut self, phrase: Phrase) -> Lowered<Selector> {
        self.objects_where(phrase, |_, noun| Ok(noun))
    }

    /// The same, with what the verb adds to each description.
    pub(super) fn objects_where<'t>(
        &mut self,
        phrase: Phrase<'t>,
        mut adapt: impl FnMut(&mut Self, Noun<'t>) -> Lowered<Noun<'t>>,
    ) -> Lowered<Selector> {
        if !is_conjunction(phrase) {
            let noun = self.noun(phrase)?;
            let noun = adapt(self, noun)?;
            return self.settle(noun);
        }
        let mut parts = Vec::new();
        for item in phrase.all(Rule::swu_noun_phrase) {
            let noun = self.item(phrase, item)?;
            let noun = adapt(self, noun)?;
            parts.push(match self.settle(noun)? {
                Selector::Remember { selector, .. } => {
                    self.state.mentions.pop();
                    *selector
                }
                selector => selector,
            });
        }
        let all = Noun { plural: true, ..Noun::new(phrase, Selector::or(parts), Quantifier::Every) };
        let is_known = is_known(&all.selector);
        self.settle(if is_known { Noun { quantifier: Quantifier::Known, ..all } } else { all })
    }

    /// Makes the choice that the noun calls for, and lets later words point back at it.
    pub(super) fn settle(&mut self, noun: Noun) -> Lowered<Selector> {
        let (phrase, mention) = (noun.phrase, noun.mention());
        let count = match noun.quantifier.clone() {
            Quantifier::Count(count) => count,
            Quantifier::AllBut(kept) => {
                let all = noun.selector.clone();
                let kept = self.settle(Noun { quantifier: Quantifier::Count(Count::Exactly(kept)), ..noun })?;
                let others = Noun::new(phrase, Selector::and([all, kept.negated()]), Quantifier::Every);
                return self.settle(Noun { plural: true, head: mention.head, ..others });
            }
            Quantifier::Every if self.state.mood == Mood::Effect && noun.head != "base" => {
                let (selector, slot) = (Box::new(noun.plain()?), self.slot());
                self.mention(Mention { selector: Selector::slot(slot), ..mention });
                return Ok(Selector::Remember { selector, slot });
            }
            _ => {
                self.mention(Mention { salient: noun.head != "base" || noun.source.is_some(), ..mention });
                return noun.plain();
            }
        };
        if self.state.mood != Mood::Effect {
            return phrase.refuse("nothing can be chosen here; write \"each\", or begin the ability with a trigger");
        } else if noun.plays.is_some() {
            return phrase.refuse("a card that is yet to be played can't be chosen");
        } else if is_nowhere(&noun.selector) {
            return phrase.refuse("say where these cards are, as in \"from your hand\"");
        }
        let slot = self.slot();
        let chosen = Selector::slot(slot);
        let such_that = Condition::and(noun.joint.iter().map(|joint| joint.of(chosen.clone()))).map(Box::new);
        let choice = Choice::Objects { among: noun.selector.clone(), count, at_random: noun.at_random };
        self.state.hoisted.push(Effect::Choose { player: self.actor(), choice, slot, such_that });
        if let Some(source) = noun.source {
            self.state.rest = Some(Selector::and([source.selector, chosen.clone().negated()]));
        }
        self.mention(Mention { selector: chosen.clone(), role: "", is_choice: true, ..mention });
        Ok(chosen)
    }

    /// The phrase as a test, in which "a unit" is any unit.
    pub(super) fn test(&mut self, phrase: Phrase) -> Lowered<Selector> {
        self.tested(phrase)?.plain()
    }

    pub(super) fn tested<'t>(&mut self, phrase: Phrase<'t>) -> Lowered<Noun<'t>> {
        let noun = self.in_mood(Mood::Test, |this| this.noun(phrase))?;
        if noun.quantifier == Quantifier::Known {
            self.mention(noun.mention());
        }
        Ok(noun)
    }

    /// One noun phrase, or a list of them as alternatives.
    pub(super) fn noun<'t>(&mut self, phrase: Phrase<'t>) -> Lowered<Noun<'t>> {
        if phrase.rule() == Rule::swu_noun_phrase {
            return self.noun_phrase(phrase);
        } else if let Some(card) = phrase.children().next().filter(|first| first.rule() != Rule::swu_noun_phrase) {
            return self.reference(card);
        }
        let nouns: Vec<Noun> =
            phrase.all(Rule::swu_noun_phrase).map(|item| self.item(phrase, item)).collect::<Lowered<_>>()?;
        let nouns = match <[Noun; 1]>::try_from(nouns) {
            Ok([only]) => return Ok(only),
            Err(nouns) => nouns,
        };
        let head = nouns.first().map(|first| first.head).filter(|head| nouns.iter().all(|noun| noun.head == *head));
        let plural = is_conjunction(phrase);
        if !plural && nouns.iter().any(|noun| noun.plural) && self.state.mood == Mood::Effect {
            return phrase.refuse("this offers a choice between groups; write \"choose one:\"");
        }
        let quantifier = match nouns.iter().all(|noun| noun.quantifier == Quantifier::Known) {
            true if plural => Quantifier::Known,
            _ if plural => Quantifier::Every,
            _ => A,
        };
        let selector = Selector::or(nouns.into_iter().map(Noun::plain).collect::<Lowered<Vec<_>>>()?);
        Ok(Noun { head: head.unwrap_or_default(), plural, ..Noun::new(phrase, selector, quantifier) })
    }

    /// In "a unit and an upgrade from your discard pile", the zone is that of each noun which could be in it.
    pub(super) fn item<'t>(&mut self, list: Phrase<'t>, item: Phrase<'t>) -> Lowered<Noun<'t>> {
        let noun = self.noun(item)?;
        let zones = |item: Phrase<'t>| {
            item.child(Rule::swu_nominal)?.all(Rule::swu_located).find_map(|it| it.child(Rule::swu_zones))
        };
        let shared = list.all(Rule::swu_noun_phrase).next_back().and_then(zones);
        let is_bare = item.child(Rule::swu_nominal).is_some_and(|nominal| {
            let is_in_play = nominal.descendants(Rule::swu_adjective).iter().any(|word| !word.says("unique"));
            !is_in_play
                && nominal.children().all(|part| {
                    [Rule::swu_group, Rule::swu_and_or, Rule::swu_that, Rule::swu_with].contains(&part.rule())
                })
        });
        match shared.filter(|_| is_bare && noun.head != "base" && noun.head != "resource") {
            Some(zones) if zones.mentions("a opponent") || zones.mentions("a player") => {
                zones.refuse("choose the player first")
            }
            Some(zones) => {
                Ok(Noun { selector: as_cards(noun.selector.clone(), false), ..noun }.narrowed(self.zones(zones)?))
            }
            None => Ok(noun),
        }
    }

    fn noun_phrase<'t>(&mut self, phrase: Phrase<'t>) -> Lowered<Noun<'t>> {
        let first = phrase.nth(0)?;
        match first.rule() {
            Rule::swu_objects => self.noun(first),
            Rule::swu_nominal => self.nominal(first, None),
            Rule::swu_determiner => match child_among(phrase, &[Rule::swu_nominal, Rule::swu_noun_phrase]) {
                Some(nominal) if nominal.rule() == Rule::swu_nominal => self.nominal(nominal, Some(first)),
                whole => self.part_of(phrase, first, whole),
            },
            Rule::swu_zone_cards => {
                let zone = if first.says("hand") { Zone::Hand } else { Zone::DiscardPile };
                let place = [Selector::Has(Trait::In(zone)), Selector::ControlledBy(self.possessor(first.nth(0)?)?)];
                self.state.zone = Some(Selector::and(place.clone()));
                let cards = Selector::and(place.into_iter().chain([kind(Kind::Card)]));
                Ok(Noun { head: "card", plural: true, ..Noun::new(phrase, cards, Quantifier::Every) })
            }
            _ => {
                let noun = self.reference(first)?;
                let mut description = Description { plural: noun.plural, ..Description::default() };
                phrase.children().skip(1).try_for_each(|qualifier| self.qualifier(qualifier, &mut description))?;
                Ok(Noun { phrase, ..noun.narrowed(description.plain(phrase)?) })
            }
        }
    }

    /// "Each of up to 3 units", "1 of them", or a number alone.
    fn part_of<'t>(&mut self, phrase: Phrase<'t>, determiner: Phrase, whole: Option<Phrase<'t>>) -> Lowered<Noun<'t>> {
        let whole = match whole {
            Some(whole) => self.noun(whole)?,
            None => match self
                .latest(|mention| mention.plural)
                .filter(|_| determiner.has(Rule::number) || determiner.says("each") || determiner.says("both"))
            {
                Some(mention) => Noun::of(phrase, mention),
                None => return unbound(phrase, "no cards were named before this"),
            },
        };
        let at_random = whole.at_random || phrase.says("random");
        match self.quantifier(determiner, true)? {
            Quantifier::Every => Ok(Noun { phrase, at_random, plural: true, ..whole }),
            _ if !matches!(whole.quantifier, Quantifier::Known | Quantifier::Every) => {
                phrase.refuse("this says twice how many")
            }
            quantifier => Ok(Noun { phrase, at_random, plural: quantifier != A, quantifier, ..whole }),
        }
    }

    /// A noun with no word for how many, as a test.
    pub(super) fn described(&mut self, nominal: Phrase) -> Lowered<Selector> {
        self.nominal(nominal, None)?.plain()
    }

    fn nominal<'t>(&mut self, nominal: Phrase<'t>, determiner: Option<Phrase>) -> Lowered<Noun<'t>> {
        let last_word = nominal.all(Rule::swu_group).next().and_then(|group| group.tokens().last());
        let inflected = last_word.is_some_and(|word| word.inflected);
        let possessor = nominal.child(Rule::swu_possessor);
        let quantifier = match determiner {
            Some(determiner) => self.quantifier(determiner, inflected)?,
            None if inflected || possessor.is_some() => Quantifier::Every,
            None => A,
        };
        let plural = inflected || determiner.is_some() && quantifier != A;
        let mut description = Description { plural, is_one: quantifier == A, ..Description::default() };
        if let Some(possessor) = possessor {
            description.tests.push(Selector::ControlledBy(self.possessor(possessor)?));
        }
        let groups = self.groups(nominal, determiner.is_some_and(|it| it.says("another")))?;
        description.base = Some(groups.selector.clone());
        let qualifiers = nominal
            .children()
            .filter(|it| ![Rule::swu_possessor, Rule::swu_group, Rule::swu_and_or].contains(&it.rule()));
        for qualifier in qualifiers {
            self.aside(|this| this.qualifier(qualifier, &mut description))?;
        }
        let Description { tests, joint, plays, was_attached, among, .. } = description;
        let mut selector = Selector::and(tests.into_iter().chain([groups.selector]));
        if was_attached || selector.conjuncts().iter().any(is_out_of_play) {
            selector = as_cards(selector, was_attached);
        }
        if let Some(cards) = &among {
            selector = as_test(Selector::and([cards.selector.clone(), as_cards(selector, false)]));
        }
        let quantifier =
            if groups.is_known && quantifier == Quantifier::Every { Quantifier::Known } else { quantifier };
        let noun = Noun::new(nominal, selector, quantifier);
        Ok(Noun { head: groups.head, plural, at_random: groups.at_random, joint, plays, source: among, ..noun })
    }

    pub(super) fn quantifier(&mut self, determiner: Phrase, plural: bool) -> Lowered<Quantifier> {
        let count = self.count_in(determiner)?;
        let says = |word| determiner.says(word);
        Ok(match count {
            Some(Amount::Number(count)) if says("next") => Quantifier::Next(count.unsigned_abs()),
            Some(count) if says("but") => Quantifier::AllBut(count),
            Some(count) if says("up") || says("less") => Quantifier::Count(Count::UpTo(count)),
            Some(count) if says("least") || says("more") => Quantifier::Count(Count::AtLeast(count)),
            Some(count) if says("exactly") && self.state.mood == Mood::Test => {
                Quantifier::Count(Count::Between(count.clone(), count))
            }
            Some(count) => Quantifier::Count(Count::Exactly(count)),
            None if says("next") => Quantifier::Next(1),
            None if says("first") => Quantifier::First,
            None if says("no") => Quantifier::No,
            None if says("number") || says("any") && plural && self.state.mood == Mood::Effect => {
                Quantifier::Count(Count::AtLeast(Amount::Number(0)))
            }
            None if says("a") || says("another") || says("any") => A,
            None => Quantifier::Every,
        })
    }
}

/// Whether the list is of several things together, and not of alternatives.
pub(super) fn is_conjunction(list: Phrase) -> bool {
    list.all(Rule::swu_and_or).any(|joiner| !joiner.says("or"))
}

/// Whether what passes the test is a card out of play, or may be by now.
fn is_out_of_play(test: &Selector) -> bool {
    match test {
        Selector::Or(parts) => parts.iter().all(|part| part.conjuncts().iter().any(is_out_of_play)),
        _ => matches!(test, Selector::Has(Trait::In(_) | Trait::GuardedBy(_) | Trait::ThisWay(_))),
    }
}

/// Whether the selector is of cards in any zone.
pub(super) fn is_nowhere(selector: &Selector) -> bool {
    let tests = selector.conjuncts();
    let has_place =
        |test: &Selector| is_out_of_play(test) || matches!(test, Selector::Is(_) | Selector::Has(Trait::On(_)));
    tests.contains(&kind(Kind::Card)) && !tests.iter().any(has_place)
}

fn is_known(selector: &Selector) -> bool {
    match selector {
        Selector::Or(parts) => parts.iter().all(is_known),
        _ => matches!(selector, Selector::Is(_)),
    }
}
