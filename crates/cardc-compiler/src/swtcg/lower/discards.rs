//! The events in which a card is discarded: from where, and by what.

use cardc_grammar::Rule;
use cardc_ir::swtcg::{Cause, Event, Place, Player, Reference, Selector, Trait};

use super::events::{either, revised};
use super::noun::{Position, Range};
use super::nouns::{controlled_by, lies_out_of_play};
use super::{Lowered, Lowerer};
use crate::parse::Phrase;

impl Lowerer<'_> {
    /// "If NOUN would be discarded", where it is a trigger and no test.
    pub(super) fn would_be_discarded(&mut self, states: Phrase) -> Lowered<Event> {
        let card = self.participant(states.need(Rule::subject)?, Range::Play, "discarded", Position::Subject)?;
        self.discard_event(card, states.need(Rule::state)?.child(Rule::source), |card, from| Event::WouldDiscard {
            card,
            from,
            cause: None,
        })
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

    pub(super) fn caused_discard(&mut self, phrase: Phrase) -> Lowered<Event> {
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
