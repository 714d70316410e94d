//! Triggers, their events, and the objects that take part in them.

use cardc_grammar::Rule;
use cardc_ir::swtcg::{Condition, Count, Event, Fact, Player, Reference, Role, Selector};

use super::keywords::keyword_name;
use super::mentions::Mention;
use super::noun::{Noun, Position, Quantifier, Range};
use super::qualifiers::any_unit;
use super::slots::without_memory;
use super::{Lowered, Lowerer};
use crate::parse::Phrase;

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
            Rule::counted => self.counter_event(first, Player::Anyone)?,
            Rule::put_in => self.arrival(first, Player::Anyone)?,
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
