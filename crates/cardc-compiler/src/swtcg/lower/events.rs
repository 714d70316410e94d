//! The events that triggers wait for.

use cardc_grammar::Rule;
use cardc_ir::swtcg::{
    Amount, Cause, Condition, Count, Event, Fact, Place, Player, Quantity, Reference, Role, Selector, Trait,
};

use super::keywords::keyword_name;
use super::mentions::Mention;
use super::nouns::{Noun, Position, Quantifier, Range, controlled_by, lies_out_of_play};
use super::qualifiers::any_unit;
use super::slots::without_memory;
use super::{Lowered, Lowerer};
use crate::english::number;
use crate::parse::Phrase;
use crate::refusal::Refusal;

/// An event, and what its words also ask of the game.
pub(super) type Occasion = (Event, Option<Condition>);

pub(super) fn either(events: Vec<Event>) -> Event {
    let flat = events.into_iter().flat_map(|event| if let Event::Either(inner) = event { inner } else { vec![event] });
    match <[Event; 1]>::try_from(flat.collect::<Vec<_>>()) {
        Ok([only]) => only,
        Err(events) => Event::Either(events),
    }
}

impl Lowerer<'_> {
    pub(super) fn trigger(&mut self, trigger: Phrase) -> Lowered<Occasion> {
        if let Some(moment) = trigger.child(Rule::moment) {
            return Ok((Event::At(self.moment(moment)?), None));
        }
        if let Some(state) = trigger.child(Rule::condition) {
            // "When all of them have" is not said of none.
            let all = state.descendants(Rule::noun_phrase).into_iter().take(1).find(|noun| noun.first_word() == "all");
            let some = all.map(|all| self.test(all, Range::Play)).transpose()?.map(Condition::exists);
            let condition = Condition::and(some.into_iter().chain([self.condition(state)?]));
            return condition
                .map_or_else(|| state.refuse("a condition is missing"), |it| Ok((Event::Holds(Box::new(it)), None)));
        }
        let given = trigger.child(Rule::states).map(|states| self.states(states)).transpose()?;
        let mut occasions = trigger.all(Rule::event).map(|event| self.event(event)).collect::<Lowered<Vec<_>>>()?;
        let during = trigger
            .child(Rule::period)
            .map(|period| self.period(period))
            .transpose()?
            .map(|period| Condition::Fact(Fact::During(period)));
        if occasions.len() == 1 {
            let (event, condition) = occasions.remove(0);
            return Ok((event, Condition::and(given.into_iter().chain(condition).chain(during))));
        }
        if occasions.iter().any(|(_, condition)| condition.is_some()) {
            return trigger.refuse("this event can't be one of several");
        }
        Ok((either(occasions.into_iter().map(|(event, _)| event).collect()), during))
    }

    /// An event of this turn, of which nothing is remembered.
    pub(super) fn past_event(&mut self, phrase: Phrase) -> Lowered<Event> {
        let before = self.state.mentions.clone();
        let (mut event, condition) = self.event(phrase)?;
        self.state.mentions = before;
        without_memory(&mut event);
        condition.map_or(Ok(event), |_| phrase.refuse("the language can't look back on this event"))
    }

    /// "If NOUN would be discarded", where it is a trigger and no test.
    pub(super) fn would_be_discarded(&mut self, states: Phrase) -> Lowered<Event> {
        let card = self.participant(states.need(Rule::subject)?, Range::Play, "discarded", Position::Subject)?;
        self.discard_event(card, states.need(Rule::state)?.child(Rule::source), |card, from| Event::WouldDiscard {
            card,
            from,
            cause: None,
        })
    }

    fn event(&mut self, event: Phrase) -> Lowered<Occasion> {
        let first = event.nth(0)?;
        if event.children().count() > 2 {
            return self.one_of_several(event);
        }
        let plain = match first.rule() {
            Rule::build_roll => Event::BuildRoll,
            Rule::harmless => {
                let attacker =
                    first.children().find(super::references::is_reference).map(|it| self.reference(it)).transpose()?;
                return self.attack_outcome(Selector::Is(attacker.unwrap_or(Reference::Role(Role::Attacker))), first);
            }
            Rule::disrupt_played => Event::Disrupts { player: Player::Anyone },
            Rule::lethal => {
                let target = self.participant(first.nth(0)?, Range::Play, "damaged", Position::Subject)?;
                return self.pending_damage(target, first);
            }
            Rule::counted | Rule::put_in => self.later_event(first, Player::Anyone)?,
            Rule::keyword_deploys => {
                let unit = self.participant(first.nth(1)?, Range::Play, "deployed", Position::Subject)?;
                Event::Deploys { player: Player::Anyone, unit, to: None, using: Some(keyword_name(first.nth(0)?)) }
            }
            Rule::cost_is_paid => Event::Activates {
                player: Player::Anyone,
                unit: self.participant(first.nth(0)?, Range::Play, "triggering", Position::Subject)?,
            },
            Rule::turning => Event::At(self.moment(first)?),
            Rule::caused_discard => self.caused_discard(first)?,
            Rule::attack_ends => Event::AttackEnds { attacker: self.attacker(first)? },
            Rule::player => self.player_event(first, event.nth(1)?)?,
            _ => return self.object_event(first, event.nth(1)?),
        };
        Ok((plain, None))
    }

    /// "Attacks or is attacked": several verbs with one subject, which each binds to the same slot.
    fn one_of_several(&mut self, event: Phrase) -> Lowered<Occasion> {
        let (subject, start, mut events) = (event.nth(0)?, self.state.mentions.objects.len(), Vec::new());
        let (first_slot, mut last_slot) = (self.next_slot, self.next_slot);
        for verb in event.children().skip(1) {
            self.state.mentions.objects.truncate(start);
            self.next_slot = first_slot;
            match subject.rule() {
                Rule::player => events.push(self.player_event(subject, verb)?),
                _ => match self.object_event(subject, verb)? {
                    (event, None) => events.push(event),
                    _ => return verb.refuse("this event can't be one of several"),
                },
            }
            last_slot = last_slot.max(self.next_slot);
        }
        self.next_slot = last_slot;
        Ok((either(events), None))
    }

    /// An object that takes part in an event, which later words can call by `role`.
    pub(super) fn participant(
        &mut self,
        phrase: Phrase,
        range: Range,
        role: &'static str,
        position: Position,
    ) -> Lowered<Selector> {
        let noun = match phrase.rule() {
            Rule::noun_phrase => self.noun(phrase, range, position)?,
            _ => self.merged(phrase, range, position)?,
        };
        let counts =
            matches!(noun.quantifier, Quantifier::No | Quantifier::Number(_) | Quantifier::Count(Count::AtLeast(_)));
        let selector = match self.state.how_often.as_mut().filter(|so_far| counts && **so_far == Quantifier::One) {
            Some(how_often) => {
                *how_often = noun.quantifier.clone();
                noun.selector.clone()
            }
            None => noun.clone().pattern()?,
        };
        let noun = Noun { selector, plural: false, ..noun };
        let selector = self.remembered(&noun, role);
        if let Some(mention) = self.state.mentions.objects.last_mut() {
            mention.salient = position == Position::Subject;
        }
        Ok(selector)
    }

    pub(super) fn optional_participant(
        &mut self,
        phrase: Option<Phrase>,
        role: &'static str,
    ) -> Lowered<Option<Selector>> {
        phrase.map(|phrase| self.participant(phrase, Range::Play, role, Position::Object)).transpose()
    }

    /// The unit in "its attack" or "an attack by a unit".
    pub(super) fn attacker(&mut self, phrase: Phrase) -> Lowered<Selector> {
        match (phrase.child(Rule::owned), phrase.child(Rule::noun_phrase)) {
            (Some(owned), _) => {
                let attacker = self.owned(owned)?;
                self.state.mentions.objects.push(Mention::new(attacker.clone(), attacker.clone()));
                Ok(attacker)
            }
            (_, Some(by)) => self.participant(by, Range::Play, "triggering", Position::Subject),
            _ => Ok(any_unit()),
        }
    }

    fn object_event(&mut self, subject: Phrase, verb: Phrase) -> Lowered<Occasion> {
        let says = |word| verb.says(word);
        let role = match verb.rule() {
            Rule::is_attacked => "attacked",
            Rule::damages | Rule::would_damage => "damaging",
            Rule::would_be if says("take") => "damaged",
            Rule::is_verbed if says("completed") || says("played") => "played",
            Rule::would_be | Rule::is_verbed => ["damaged", "discarded", "deployed", "retreated"]
                .into_iter()
                .find(|word| says(word))
                .unwrap_or("triggering"),
            _ => "triggering",
        };
        let source = verb.child(Rule::source);
        let range = if source.is_some_and(lies_out_of_play) || role == "played" { Range::Cards } else { Range::Play };
        let unit = self.participant(subject, range, role, Position::Subject)?;
        let (objects, by) = (verb.child(Rule::objects), verb.child(Rule::noun_phrase));
        if verb.rule() == Rule::would_be && role == "damaged" && (says("attacked") || says("discarded")) {
            return self.pending_damage(unit, verb);
        } else if source.is_some() && role != "discarded" && verb.rule() != Rule::leaves_arena {
            return verb.refuse("only a discard can say from where");
        }
        if verb.has(Rule::arenas) && role != "deployed"
            || by.is_some() && ["deployed", "played", "retreated"].contains(&role)
        {
            return verb.refuse("the language can't narrow this event in that way");
        }
        let amount = verb.child(Rule::bound).map(|bound| self.bound(bound)).transpose()?;
        let amount =
            amount.map(|(comparison, right)| Condition::Compare { left: Amount::Triggering, comparison, right });
        let event = match (verb.rule(), role) {
            // What happens "instead" of an attack on one unit is an attack on another.
            (Rule::would_attack, _) | (Rule::is_attacked, _)
                if says("would") && (objects.is_some() || says("attacked")) && !self.state.redirects =>
            {
                return verb.refuse("this can only be followed by an attack on another unit instead");
            }
            (Rule::would_attack, _) if objects.is_none() => Event::WouldAttack { unit },
            (Rule::would_attack, _) => {
                Event::Attacks { attacker: unit, defender: self.optional_participant(objects, "attacked")? }
            }
            (Rule::leaves_arena, _) => {
                // The unit is still in its arena as the event happens.
                let from =
                    source.filter(|it| !it.mentions("any arena")).map(|it| self.places_test(it.nth(0)?)).transpose()?;
                Event::Retreats { player: Player::Anyone, unit: revised(unit, |tests| tests.extend(from)) }
            }
            (Rule::would_damage, _) if objects.is_none() => {
                Event::WouldDamage { source: Some(unit), target: any_unit() }
            }
            (Rule::untaps, _) => Event::Untaps { unit },
            (Rule::attacks, _) if says("damage") || says("damaged") => return self.attack_outcome(unit, verb),
            (Rule::attacks, _) => {
                Event::Attacks { attacker: unit, defender: self.optional_participant(objects, "attacked")? }
            }
            (Rule::is_attacked, _) => Event::Attacks {
                attacker: self.optional_participant(by, "triggering")?.unwrap_or_else(any_unit),
                defender: Some(unit),
            },
            (Rule::would_damage | Rule::damages, _) => {
                let target = self.participant(verb.need(Rule::objects)?, Range::Play, "damaged", Position::Object)?;
                match by {
                    Some(_) => Event::Discarded { card: target, from: Place::Play, cause: Some(Cause::Damage(unit)) },
                    None if verb.rule() == Rule::damages => Event::Damages { source: Some(unit), target },
                    None => Event::WouldDamage { source: Some(unit), target },
                }
            }
            (Rule::rolls_natural, _) => self.natural(unit, verb)?,
            (Rule::would_be, "damaged") => {
                let source = match verb.child(Rule::player) {
                    Some(player) => Some(self.cards_of(player)?),
                    None => self.optional_participant(by, "damaging")?,
                };
                Event::WouldDamage { source, target: unit }
            }
            (Rule::would_be, _) => {
                self.discard_event(unit, source, |card, from| Event::WouldDiscard { card, from, cause: None })?
            }
            (_, "damaged") => Event::Damages { source: self.optional_participant(by, "damaging")?, target: unit },
            (_, "deployed")
                if unit == Selector::THIS && !self.granted && self.context.face.is_some_and(|face| !face.is_unit()) =>
            {
                Event::Plays { player: Player::Anyone, card: unit }
            }
            (_, "played") => Event::Plays { player: Player::Anyone, card: unit },
            (_, "deployed") => {
                let places = verb.child(Rule::arenas).map(|arenas| self.arenas(arenas)).transpose()?;
                let places = places.map_or(vec![None], |places| places.into_iter().map(Some).collect());
                either(
                    places
                        .into_iter()
                        .map(|to| Event::Deploys { player: Player::Anyone, unit: unit.clone(), to, using: None })
                        .collect(),
                )
            }
            (_, "retreated") => Event::Retreats { player: Player::Anyone, unit },
            _ => self.discard_event(unit, source, |card, from| Event::Discarded { card, from, cause: None })?,
        };
        Ok((event, amount))
    }

    /// "Would be damaged when attacked", or "would be damaged and discarded".
    fn pending_damage(&mut self, target: Selector, verb: Phrase) -> Lowered<Occasion> {
        let subject = super::references::as_reference(&super::damage::as_named(&target), verb)?;
        let place = verb.child(Rule::source).map(|source| self.places_test(source.nth(0)?)).transpose()?;
        let state = if verb.says("attacked") { Trait::Defending { attacker: None } } else { Trait::Doomed };
        let test = Selector::and(place.into_iter().chain([Selector::Has(state)]));
        Ok((Event::WouldDamage { source: None, target }, Some(Condition::Is { subject, test })))
    }

    /// "Attacks but does no damage", which is known as the attack ends.
    fn attack_outcome(&mut self, attacker: Selector, verb: Phrase) -> Lowered<Occasion> {
        let is_early = verb.has(Rule::unprevented);
        let damaged =
            Condition::at_least_one(Amount::Quantity(if is_early { Quantity::Hits } else { Quantity::AttackDamage }));
        let mut conditions = vec![if verb.says("no") || verb.says("not") { damaged.negated() } else { damaged }];
        let defender = Reference::Role(Role::Defender);
        let test = self.optional_tests(verb.child(Rule::objects), Range::Test)?;
        let described = test.clone().unwrap_or_else(any_unit);
        if test.is_some() || verb.says("defending") {
            self.state
                .mentions
                .objects
                .push(Mention { salient: false, ..Mention::new(Selector::Is(defender.clone()), described) });
        }
        conditions.extend(test.map(|test| Condition::Is { subject: defender, test }));
        let event = if is_early { Event::HitsCounted { attacker } } else { Event::AttackEnds { attacker } };
        Ok((event, Condition::and(conditions)))
    }

    fn natural(&mut self, attacker: Selector, verb: Phrase) -> Lowered<Event> {
        let defender = self.optional_participant(verb.child(Rule::noun_phrase), "attacked")?;
        let Some(face) = verb.child(Rule::number) else {
            let says_more = defender.is_some() || verb.says("before");
            return if says_more {
                verb.refuse("hits are counted once, after rerolls")
            } else {
                Ok(Event::HitsCounted { attacker })
            };
        };
        let defender = defender.unwrap_or_else(any_unit);
        Ok(Event::Natural { attacker, defender, face: die_face(face)?, before_rerolls: verb.says("before") })
    }

    pub(super) fn discard_event(
        &mut self,
        card: Selector,
        source: Option<Phrase>,
        event: impl Fn(Selector, Place) -> Event,
    ) -> Lowered<Event> {
        let Some(source) = source else {
            // A noun takes the place that follows it as its own.
            let place = card
                .conjuncts()
                .iter()
                .find_map(|test| if let Selector::Has(Trait::In(place)) = test { Some(place.clone()) } else { None });
            let from = place.unwrap_or(Place::Play);
            let here = Selector::Has(Trait::In(from.clone()));
            let is_own = card.conjuncts().contains(&Selector::THIS);
            let implied = |test: &Selector| *test == here || is_own && *test == Selector::ControlledBy(Player::You);
            return Ok(event(revised(card, |tests| tests.retain(|test| !implied(test))), from));
        };
        // "That arena" is one that was named before the event's own object.
        let own = if let Selector::Remember { slot, .. } = &card {
            self.state.mentions.objects.pop_if(|m| m.selector == Selector::slot(*slot))
        } else {
            None
        };
        let places = self.places(source.nth(0)?)?;
        self.state.mentions.objects.extend(own);
        if let [(Place::Arena(arena), _)] = places.as_slice() {
            self.state.mentions.arenas.push(arena.clone());
        }
        let of = |whose: Player| match card {
            Selector::Is(Reference::This) if whose == Player::You => card.clone(),
            _ => revised(card.clone(), |tests| tests.extend(controlled_by(whose))),
        };
        Ok(either(places.into_iter().map(|(from, whose)| event(of(whose), from)).collect()))
    }

    fn caused_discard(&mut self, phrase: Phrase) -> Lowered<Event> {
        let agent = phrase.nth(0)?;
        let cause = match agent.rule() {
            Rule::effect_of => Cause::EffectOf(self.possessor(agent.nth(0)?)?),
            Rule::player => Cause::EffectOf(self.player(agent)?),
            _ => {
                let source = self.participant(agent, Range::Play, "damaging", Position::Subject)?;
                if phrase.says("attack") {
                    Cause::Attack(source)
                } else if phrase.says("damage") {
                    Cause::Damage(source)
                } else {
                    Cause::Card(source)
                }
            }
        };
        let loser = phrase
            .nth(1)
            .ok()
            .filter(|second| second.rule() == Rule::player)
            .map(|player| self.player(player))
            .transpose()?;
        let source = phrase.child(Rule::source);
        let range = if source.is_some_and(lies_out_of_play) { Range::Cards } else { Range::Play };
        let noun = phrase.all(Rule::noun_phrase).next_back().unwrap_or(agent);
        let card = self.participant(noun, range, "discarded", Position::Object)?;
        let card = if card == Selector::THIS {
            card
        } else {
            revised(card, |tests| tests.extend(loser.and_then(controlled_by)))
        };
        self.discard_event(card, source, |card, from| {
            let cause = Some(cause.clone());
            if phrase.says("would") {
                Event::WouldDiscard { card, from, cause }
            } else {
                Event::Discarded { card, from, cause }
            }
        })
    }
}

pub(super) fn die_face(phrase: Phrase) -> Lowered<u8> {
    let face = u8::try_from(number(phrase)).ok().filter(|face| (1..=6).contains(face));
    face.ok_or_else(|| Refusal::against_rules("no-such-face", phrase.range(), "a die shows 1 to 6"))
}

/// The selector with its tests changed, and still remembered if it was.
pub(super) fn revised(selector: Selector, revise: impl FnOnce(&mut Vec<Selector>)) -> Selector {
    let mut tests = selector.conjuncts().to_vec();
    revise(&mut tests);
    match selector {
        Selector::Remember { slot, .. } => Selector::Remember { selector: Box::new(Selector::and(tests)), slot },
        _ => Selector::and(tests),
    }
}
