//! Conditions.

use cardc_grammar::Rule;
use cardc_ir::swtcg::{
    Amount, Arena, ArenaRef, Condition, Count, Fact, Period, Place, Player, Quantity, Reference, Resource, Role,
    Selector, Trait,
};
use cardc_ir::{Comparison, walk};

use super::noun::{Noun, Position, Quantifier, Range};
use super::nouns::{controlled_by, is_alternatives, lies_out_of_play};
use super::targets::is_nowhere;
use super::{Lowered, Lowerer};
use crate::english::{comparison, number};
use crate::parse::Phrase;

fn compare(left: Amount, comparison: Comparison, right: Amount) -> Condition {
    Condition::Compare { left, comparison, right }
}

/// Any of `parts`, or all of them.
fn joined(parts: Vec<Condition>, any: bool) -> Condition {
    let nested = |part| match part {
        Condition::Or(inner) if any => inner,
        Condition::And(inner) if !any => inner,
        other => vec![other],
    };
    match <[Condition; 1]>::try_from(parts.into_iter().flat_map(nested).collect::<Vec<_>>()) {
        Ok([only]) => only,
        Err(parts) if any => Condition::Or(parts),
        Err(parts) => Condition::And(parts),
    }
}

impl Lowerer<'_> {
    pub(super) fn condition(&mut self, phrase: Phrase) -> Lowered<Condition> {
        let any = phrase.all(Rule::conjunction).any(|word| word.says("or"));
        if any && phrase.all(Rule::conjunction).any(|word| word.says("and")) {
            return phrase
                .refuse("\"and\" and \"or\" together can be read in two ways; put [brackets] around one part");
        }
        let parts =
            phrase.children().filter(|child| child.rule() != Rule::conjunction).map(|part| self.simple_condition(part));
        Ok(joined(parts.collect::<Lowered<_>>()?, any))
    }

    fn simple_condition(&mut self, phrase: Phrase) -> Lowered<Condition> {
        Ok(match phrase.rule() {
            Rule::placeholder => {
                self.stands_for(phrase, "$condition")?;
                Condition::Parameter
            }
            Rule::sole => {
                let subject = self.reference(phrase.nth(0)?)?;
                let test = self.nominal(phrase.nth(1)?, Range::Play)?.selector;
                let others = Selector::and([test.clone(), Selector::Is(subject.clone()).negated()]);
                let test = self.nominal(phrase.nth(1)?, Range::Test)?.selector;
                self.state
                    .mentions
                    .objects
                    .push(super::mentions::Mention::new(Selector::Is(subject.clone()), test.clone()));
                Condition::And(vec![Condition::Is { subject, test }, Condition::exists(others).negated()])
            }
            Rule::negation => self.simple_condition(phrase.nth(0)?)?.negated(),
            Rule::there_is => match phrase.child(Rule::counters_held) {
                Some(counters) => {
                    let holder = self.noun(phrase.need(Rule::noun_phrase)?, Range::Play, Position::Subject)?;
                    if holder.quantifier == Quantifier::Known {
                        self.mention(&holder, holder.selector.clone(), None);
                    }
                    let test = self.counters_held(counters)?;
                    self.said_of(holder, test)?
                }
                None => self.there_are(phrase.need(Rule::objects)?, None)?,
            },
            Rule::player_has => {
                let controller = controlled_by(self.player(phrase.need(Rule::player)?)?);
                let has = self.there_are(phrase.need(Rule::objects)?, controller)?;
                if phrase.says("not") { has.negated() } else { has }
            }
            Rule::has_resource => self.has_resource(phrase)?,
            Rule::outnumbers => self.outnumbers(phrase)?,
            Rule::states => self.states(phrase)?,
            Rule::compared => {
                let left = self.value(phrase.nth(0)?)?;
                let (comparison, right) = match phrase.child(Rule::bound) {
                    Some(bound) => self.bound(bound)?,
                    None if phrase.has(Rule::possessor) => {
                        let whose = self.one_player(phrase.nth(2)?)?;
                        let same = match &left {
                            Amount::Quantity(Quantity::Force(_)) => Quantity::Force(whose),
                            Amount::Quantity(Quantity::BuildPoints(_)) => Quantity::BuildPoints(whose),
                            _ => return phrase.refuse("say in full what it is compared with"),
                        };
                        (comparison(phrase.nth(1)?), Amount::Quantity(same))
                    }
                    None => (comparison(phrase.nth(1)?), self.value(phrase.nth(2)?)?),
                };
                compare(left, comparison, right)
            }
            Rule::past => {
                self.state.how_often = Some(Quantifier::One);
                let times = self.times(phrase)?;
                match self.state.how_often.take() {
                    Some(Quantifier::No) => Condition::at_least_one(times).negated(),
                    Some(Quantifier::Number(least) | Quantifier::Count(Count::AtLeast(least))) => {
                        compare(times, Comparison::AtLeast, least)
                    }
                    _ => Condition::at_least_one(times),
                }
            }
            Rule::did_so_many => {
                let (comparison, amount) = self.bound(phrase.need(Rule::bound)?)?;
                compare(self.tally_by_verb(phrase.need(Rule::tally_verb)?.first_word(), phrase)?, comparison, amount)
            }
            Rule::differ => {
                let objects = self.tests(phrase.need(Rule::subject)?, Range::Play)?;
                Condition::Fact(match phrase.child(Rule::alike) {
                    Some(alike) => Fact::Alike { objects, by: super::qualifiers::attribute(alike.nth(0)?) },
                    None => {
                        Fact::Distinct { objects, by: super::qualifiers::difference(phrase.need(Rule::different)?) }
                    }
                })
            }
            Rule::named_it => match self.state.mentions.picked("name") {
                Some(slot) => {
                    Condition::Is { subject: self.reference(phrase.nth(0)?)?, test: Selector::Has(Trait::Chosen(slot)) }
                }
                None => return super::unbound(phrase, "no card has been named before this point"),
            },
            Rule::outrolled => {
                let [yours, theirs] = self.both_rolls(phrase)?;
                match phrase.child(Rule::player).map(|player| self.player(player)).transpose()? {
                    None | Some(Player::You) => compare(yours, comparison(phrase), theirs),
                    Some(Player::Opponent) => compare(theirs, comparison(phrase), yours),
                    Some(_) => return phrase.refuse("say whether you or your opponent rolls so"),
                }
            }
            Rule::rolled => {
                let roll = self.tally_by_verb("rolled", phrase)?;
                if let Some(bound) = phrase.child(Rule::bound) {
                    let (comparison, amount) = self.bound(bound)?;
                    return Ok(compare(roll, comparison, amount));
                }
                for face in phrase.all(Rule::number).filter(|_| self.state.rolled_one_die) {
                    super::object_events::die_face(face)?;
                }
                let faces = phrase
                    .all(Rule::number)
                    .map(|face| compare(roll.clone(), Comparison::Equal, Amount::Number(number(face))));
                joined(faces.collect(), true)
            }
            Rule::controls_arena if phrase.says("neither") => self.controls_arena(phrase)?.negated(),
            Rule::controls_arena => self.controls_arena(phrase)?,
            Rule::tapped_to_attack => match self.reference(phrase.nth(0)?)? {
                Reference::This | Reference::Role(Role::Attacker) => Condition::Fact(Fact::TappedToAttack),
                _ => return phrase.refuse("only the attacking unit can be asked about here"),
            },
            Rule::it_is_time => Condition::Fact(Fact::During(match phrase.child(Rule::period) {
                Some(period) => self.period(period)?,
                None => Period::BeforeAttackDice,
            })),
            _ => self.condition(phrase)?,
        })
    }

    pub(super) fn there_are(&mut self, list: Phrase, controller: Option<Selector>) -> Lowered<Condition> {
        let mut nouns = list
            .all(Rule::noun_phrase)
            .map(|item| self.noun(item, Range::Play, Position::Object))
            .collect::<Lowered<Vec<_>>>()?;
        // In "a Jedi and a Sith in any arena", the place is that of both.
        let is_place = |test: &&Selector| walk::any(*test, |_: &Place| true);
        let place: Vec<Selector> =
            nouns.last().into_iter().flat_map(|last| last.selector.conjuncts()).filter(is_place).cloned().collect();
        for noun in &mut nouns {
            let unplaced = !noun.selector.conjuncts().iter().any(|test| is_place(&test));
            let shared = place.iter().filter(|_| unplaced).cloned().chain(controller.clone());
            noun.selector = Selector::and(shared.chain([noun.selector.clone()]));
        }
        Ok(joined(
            nouns.into_iter().map(|noun| self.counted(noun, false)).collect::<Lowered<_>>()?,
            is_alternatives(list),
        ))
    }

    /// That there are as many such objects as the noun says.
    fn counted(&mut self, noun: Noun, salient: bool) -> Lowered<Condition> {
        if is_nowhere(&noun.selector) {
            return noun.phrase.refuse("say where these cards are, as in \"in your hand\"");
        }
        if noun.alike.is_some() || noun.budget.is_some() {
            return noun.phrase.refuse("only objects that are chosen can be limited together");
        }
        let objects = Box::new(noun.selector.clone());
        let count = match (noun.distinct, &noun.quantifier) {
            (None, _) => Amount::Count(objects),
            (Some(by), Quantifier::Number(_) | Quantifier::Count(Count::AtLeast(_))) => {
                Amount::Quantity(Quantity::Variety { objects, by })
            }
            (Some(_), _) => return noun.phrase.refuse("say at least how many must differ"),
        };
        if noun.quantifier == Quantifier::Count(Count::Exactly(super::amounts::ONE)) {
            self.mention_vaguely(noun.selector.clone(), salient);
        }
        let is_together = noun.phrase.mentions("in 1 arena")
            && !walk::any(&noun.selector, |it: &ArenaRef| matches!(it, ArenaRef::Named(_)));
        if noun.per_arena || is_together {
            let here = |arena| Selector::Has(Trait::In(Place::Arena(ArenaRef::Named(arena))));
            let in_arena = |arena| Noun {
                selector: Selector::and([noun.selector.clone(), here(arena)]),
                per_arena: false,
                ..noun.clone()
            };
            return Ok(joined(
                Arena::ALL.map(in_arena).into_iter().map(|noun| self.counted(noun, salient)).collect::<Lowered<_>>()?,
                is_together,
            ));
        }
        Ok(match noun.quantifier {
            Quantifier::Known | Quantifier::Every | Quantifier::One => {
                self.mention_vaguely(noun.selector.clone(), salient);
                if noun.phrase.tokens().iter().any(|word| word.inflected) && noun.phrase.first_word() != "1" {
                    self.mention_vaguely(noun.selector.clone(), salient);
                    self.state.mentions.objects.last_mut().into_iter().for_each(|mention| mention.plural = true);
                }
                Condition::exists(noun.selector)
            }
            Quantifier::No => Condition::exists(noun.selector).negated(),
            Quantifier::Number(n) | Quantifier::Count(Count::AtLeast(n)) => compare(count, Comparison::AtLeast, n),
            Quantifier::MoreThan(n) => compare(count, Comparison::Greater, n),
            Quantifier::Count(Count::Exactly(n)) => compare(count, Comparison::Equal, n),
            Quantifier::Count(Count::UpTo(n)) => compare(count, Comparison::AtMost, n),
            Quantifier::Count(Count::Between(low, high)) => Condition::And(vec![
                compare(count.clone(), Comparison::AtLeast, low),
                compare(count, Comparison::AtMost, high),
            ]),
        })
    }

    pub(super) fn states(&mut self, phrase: Phrase) -> Lowered<Condition> {
        let subject = phrase.need(Rule::subject)?;
        let range = if phrase.all(Rule::state).any(lies_out_of_play) { Range::Cards } else { Range::Play };
        let mut parts = Vec::new();
        for item in subject.all(Rule::noun_phrase) {
            // "If it is a Battle card" asks about a card that has just been seen.
            let is_of_card = item.first_word() == "it"
                && item.tokens().len() == 1
                && phrase.tokens().last().is_some_and(|word| word.word == "card");
            let seen = self
                .state
                .mentions
                .latest(|m| {
                    is_of_card && !m.plural && matches!(m.role, Some("revealed" | "drawn" | "chosen" | "discarded"))
                })
                .cloned();
            let noun =
                seen.map_or_else(|| self.noun(item, range, Position::Subject), |seen| Ok(Noun::of(item, &seen)))?;
            if noun.quantifier == Quantifier::Known {
                self.mention(&noun, noun.selector.clone(), None);
            }
            let held = phrase.nth(1)?.child(Rule::holding).and_then(|holding| holding.child(Rule::noun_phrase));
            if let Some(cards) = held.filter(|it| {
                it.contains(Rule::under) && noun.quantifier == Quantifier::Known && phrase.children().count() == 2
            }) {
                let cards = self.noun(cards, Range::Play, Position::Object)?;
                let has = self.counted(cards, false)?;
                parts.push(if phrase.nth(1)?.says("not") { has.negated() } else { has });
                continue;
            }
            let tests = phrase.all(Rule::state).map(|state| self.predicate(state, &noun.selector));
            let test = Selector::and(tests.collect::<Lowered<Vec<_>>>()?);
            self.state.mentions.note_arenas(&test);
            parts.push(self.said_of(noun, test)?);
        }
        Ok(joined(parts, is_alternatives(subject)))
    }

    fn said_of(&mut self, noun: Noun, test: Selector) -> Lowered<Condition> {
        let is_universal = ["each", "all", "every", "both"].contains(&noun.phrase.first_word());
        match &noun.selector {
            Selector::Is(subject) if noun.quantifier == Quantifier::Known => {
                Ok(Condition::Is { subject: subject.clone(), test })
            }
            Selector::Or(known) if is_universal && known.iter().all(|it| matches!(it, Selector::Is(_))) => {
                let each = known.iter().map(|it| {
                    Ok(Condition::Is { subject: super::references::as_reference(it, noun.phrase)?, test: test.clone() })
                });
                Ok(joined(each.collect::<Lowered<_>>()?, false))
            }
            all if is_universal => Ok(Condition::exists(Selector::and([all.clone(), test.negated()])).negated()),
            some => self.counted(Noun { selector: Selector::and([some.clone(), test]), ..noun.clone() }, true),
        }
    }

    fn has_resource(&mut self, phrase: Phrase) -> Lowered<Condition> {
        let resource = super::actions::resource(phrase.need(Rule::resource)?);
        let total = |player| {
            Amount::Quantity(if resource == Resource::Force {
                Quantity::Force(player)
            } else {
                Quantity::BuildPoints(player)
            })
        };
        let players = phrase.all(Rule::player).map(|player| self.player(player)).collect::<Lowered<Vec<_>>>()?;
        if players.contains(&Player::Anyone) {
            return phrase.refuse("say which player");
        }
        let (comparison, right) = match (phrase.child(Rule::bound), phrase.child(Rule::comparison), players.get(1)) {
            (Some(bound), ..) => match self.bound(bound)? {
                (Comparison::Equal, amount) if amount != Amount::Number(0) => (Comparison::AtLeast, amount),
                bound => bound,
            },
            (_, Some(words), _) => (comparison(words), self.count(phrase)?),
            (.., Some(other)) => (comparison(phrase), total(other.clone())),
            _ => (Comparison::Equal, Amount::Number(0)),
        };
        Ok(compare(total(players.first().cloned().unwrap_or(Player::You)), comparison, right))
    }

    fn outnumbers(&mut self, phrase: Phrase) -> Lowered<Condition> {
        let nominals: Vec<Phrase> = phrase.all(Rule::nominal).collect();
        let mut counts = Vec::new();
        for (player, nominal) in phrase.all(Rule::player).zip(nominals.iter().cycle()) {
            let controller = controlled_by(self.player(player)?);
            let counted = self.nominal(*nominal, Range::Play)?.selector;
            counts.push(Amount::Count(Box::new(Selector::and(
                controller.into_iter().chain(self.state.implied_place.clone()).chain([counted]),
            ))));
        }
        match <[Amount; 2]>::try_from(counts) {
            Ok([left, right]) => Ok(compare(left, comparison(phrase), right)),
            Err(_) => phrase.refuse("two players must be compared"),
        }
    }

    fn controls_arena(&mut self, phrase: Phrase) -> Lowered<Condition> {
        let player = phrase.child(Rule::player).map_or(Ok(Player::Anyone), |player| self.player(player))?;
        let arenas = phrase.need(Rule::arenas)?;
        let (list, any) = match arenas.child(Rule::arena) {
            Some(arena) => (self.arena_list(arena)?, is_alternatives(arena)),
            None => (Arena::ALL.map(ArenaRef::Named).to_vec(), ["any", "a", "1"].contains(&arenas.first_word())),
        };
        Ok(joined(
            list.into_iter().map(|arena| Condition::Fact(Fact::Controls { player: player.clone(), arena })).collect(),
            any,
        ))
    }
}
