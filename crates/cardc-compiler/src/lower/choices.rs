//! The verb "choose".

use cardc_grammar::Rule;
use cardc_ir::Slot;
use cardc_ir::swtcg::{Action, Arena, ArenaRef, CardType, Choice, Condition, Effect, Pick, Player};

use super::groups::card_type;
use super::nouns::{Position, Quantifier, Range};
use super::{Lowered, Lowerer, slots};
use crate::parse::Phrase;

impl Lowerer<'_> {
    pub(super) fn choose(&mut self, verb: Phrase) -> Lowered<Vec<Effect>> {
        let mut after = Vec::new();
        if let Some(objects) = verb.child(Rule::objects) {
            let before = self.state.hoisted.len();
            let discards = verb.says("discard");
            let actor = self.state.actor.clone();
            let noun = self.settled_list(objects, Range::Play, Position::Object, |noun| {
                // "Choose the unit with the lowest speed" leaves a tie to the player.
                if noun.quantifier == Quantifier::Every
                    && !noun.phrase.tokens().iter().any(|t| t.inflected || t.word == "each" || t.word == "all")
                {
                    (noun.quantifier, noun.plural) = (Quantifier::One, false);
                }
                if discards {
                    super::movement::from_hand(noun, &actor);
                }
            })?;
            if self.state.hoisted.len() == before {
                return objects.refuse("this leaves nothing to choose");
            }
            if discards {
                let cards = self.remembered(&noun, "discarded");
                after.push(self.act(Action::Discard { cards }));
            } else if !matches!(noun.selector, cardc_ir::swtcg::Selector::Is(_)) {
                self.mention(&noun, noun.selector.clone(), None);
            }
        } else if verb.says("number") {
            let most = verb.child(Rule::value).map(|most| self.value(most)).transpose()?;
            self.named_number(most);
        } else {
            let slot = self.slot();
            let choice = self.abstract_choice(verb, slot)?;
            self.state.hoisted.push(Effect::Choose { player: self.state.actor.clone(), choice, slot, such_that: None });
        }
        for limit in verb.all(Rule::arena_where).chain(verb.all(Rule::such_that)) {
            let condition = self.condition(limit.nth(0)?)?;
            if !constrain(&mut self.state.hoisted, &condition) {
                return limit.refuse("this says nothing of what is chosen");
            }
        }
        Ok([std::mem::take(&mut self.state.hoisted), after].concat())
    }

    fn abstract_choice(&mut self, verb: Phrase, slot: Slot) -> Lowered<Choice> {
        let mentions = &mut self.state.mentions;
        if verb.rule() == Rule::bidding || verb.says("player") {
            mentions.chosen_players.push(slot);
            mentions.players.push(Player::Slot(slot));
            return Ok(if verb.rule() == Rule::bidding { Choice::Game(Pick::HighestBidder) } else { Choice::Player });
        }
        if verb.says("name") {
            mentions.picks.push(("name", slot));
            return Ok(Choice::Game(Pick::Title));
        }
        let arenas = match (verb.child(Rule::kinds), verb.child(Rule::arena)) {
            (Some(kinds), _) => {
                let types: Vec<CardType> =
                    kinds.all(Rule::kind).filter_map(|kind| card_type(kind.first_word())).collect();
                let arenas: Vec<Arena> = types.iter().filter_map(|card_type| card_type.arena()).collect();
                if types.is_empty() {
                    mentions.picks.push(("subtype", slot));
                    return Ok(Choice::Game(Pick::Subtype(
                        kinds.all(Rule::kind).map(|kind| kind.value().to_owned()).collect(),
                    )));
                } else if types.len() < kinds.all(Rule::kind).count() {
                    return kinds.refuse("a choice is among types or among subtypes, not both");
                } else if arenas.len() < types.len() || kinds.says("type") || self.state.asks_for_type {
                    mentions.picks.push(("type", slot));
                    return Ok(Choice::Game(Pick::Type(types)));
                }
                arenas
            }
            (_, Some(arena)) if arena.all(Rule::arena_name).count() < 2 => {
                return arena.refuse("this leaves nothing to choose");
            }
            (_, Some(arena)) => arena.all(Rule::arena_name).map(super::places::arena_name).collect(),
            _ => Arena::ALL.to_vec(),
        };
        mentions.arenas.push(ArenaRef::Slot(slot));
        Ok(Choice::Game(Pick::Arena(Arena::ALL.into_iter().filter(|arena| arenas.contains(arena)).collect())))
    }
}

/// Makes `condition` a limit on the last of the choices that it speaks of, if there is one.
pub(super) fn constrain(steps: &mut [Effect], condition: &Condition) -> bool {
    let read = slots::read(condition);
    let limit = steps.iter_mut().rev().find_map(|step| match step {
        Effect::Choose { slot, such_that, .. } if read.contains(slot) => Some(such_that),
        _ => None,
    });
    limit.is_some_and(|limit| {
        *limit =
            Condition::and(limit.take().map(|earlier| *earlier).into_iter().chain([condition.clone()])).map(Box::new);
        true
    })
}
