//! The verb "choose".

use super::references::as_named;
use cardc_grammar::Rule;
use cardc_ir::swtcg::{
    Action, Amount, Arena, ArenaRef, CardType, Choice, Condition, Effect, Event, Pick, Place, Player, Quantity,
    Reference, Role, Selector, Side, Trait,
};
use cardc_ir::{Comparison, Slot, walk};

use super::groups::card_type;
use super::noun::{Noun, Position, Quantifier, Range};
use super::{Lowered, Lowerer, slots, unbound};
use crate::parse::Phrase;

impl Lowerer<'_> {
    pub(super) fn choose(&mut self, verb: Phrase) -> Lowered<Vec<Effect>> {
        let mut after = Vec::new();
        if let Some(objects) = verb.child(Rule::objects) {
            let before = self.state.hoisted.len();
            let discards = verb.says("discard");
            let is_for_another = verb.says("for");
            let actor = self.state.actor.clone();
            let noun = self.settled_list(objects, Range::Play, Position::Object, |noun| {
                // "Choose the unit with the lowest speed" leaves a tie to the player.
                if noun.quantifier == Quantifier::Every
                    && !noun.phrase.tokens().iter().any(|t| t.inflected || t.word == "each" || t.word == "all")
                {
                    (noun.quantifier, noun.plural) = (Quantifier::One, false);
                }
                if discards && !is_for_another {
                    super::movement::from_hand(noun, &actor);
                }
            })?;
            if self.state.hoisted.len() == before {
                return objects.refuse("this leaves nothing to choose");
            }
            self.state.mentions.mark(&noun.selector, "singled out");
            if self.keeps_choice && !self.granted {
                after.push(Effect::Do(Action::Note { objects: noun.selector.clone() }));
            }
            if discards {
                let cards = self.remembered(&noun, "discarded");
                after.push(self.act(Action::Discard { cards }));
            } else if !matches!(noun.selector, Selector::Is(_)) {
                self.mention(&noun, noun.selector.clone(), None);
            }
        } else if let Some(determiner) = verb.child(Rule::determiner) {
            let Some(group) = self.state.mentions.latest(|mention| mention.plural) else {
                return unbound(verb, "no group of cards comes before this");
            };
            let mut noun = Noun::of(verb, group);
            noun.quantifier = self.quantifier(determiner)?;
            noun.plural = noun.quantifier != Quantifier::One;
            self.settled(noun)?;
        } else if verb.says("number") {
            let most = verb.child(Rule::value).map(|most| self.value(most)).transpose()?;
            self.named_number(most);
        } else {
            let slot = self.slot();
            let choice = self.abstract_choice(verb, slot)?;
            // The Dark Side wins a tied bid, unless a later sentence says otherwise.
            let player = if verb.rule() == Rule::bidding { Player::Seat(Side::Dark) } else { self.state.actor.clone() };
            self.state.hoisted.push(Effect::Choose { player, choice, slot, such_that: None });
        }
        if verb.says("for") && !verb.has(Rule::objects) {
            return verb.refuse("say which cards are chosen");
        }
        for limit in verb.all(Rule::arena_where).chain(verb.all(Rule::such_that)) {
            let here =
                self.state.mentions.arenas.last().map(|arena| Selector::Has(Trait::In(Place::Arena(arena.clone()))));
            self.state.implied_place = here.filter(|_| limit.rule() == Rule::arena_where);
            let condition = self.condition(limit.nth(0)?)?;
            self.state.implied_place = None;
            if !constrain(&mut self.state.hoisted, &condition) {
                return limit.refuse("this says nothing of what is chosen");
            }
        }
        Ok([std::mem::take(&mut self.state.hoisted), after].concat())
    }

    /// The slot of "the chosen ability", or of one that the phrase has the player choose.
    pub(super) fn chosen_ability(&mut self, phrase: Phrase) -> Lowered<Slot> {
        let Some(cards) = phrase.child(Rule::noun_phrase) else {
            let chosen = self.state.mentions.picked("ability");
            return chosen.map_or_else(|| unbound(phrase, "no ability has been chosen before this point"), Ok);
        };
        if self.state.mood == super::Mood::Static {
            return phrase.refuse("an ability that is always in force can't choose");
        }
        let choice =
            Choice::Game(Pick::Ability { of: self.test(cards, Range::Play)?, activated: phrase.says("activated") });
        let (slot, player) = (self.slot(), self.state.actor.clone());
        self.state.mentions.picks.push(("ability", slot));
        self.state.hoisted.push(Effect::Choose { player, choice, slot, such_that: None });
        Ok(slot)
    }

    pub(super) fn predict(&mut self, verb: Phrase) -> Lowered<Vec<Effect>> {
        let attacker = Selector::Is(Reference::Role(Role::Attacker));
        let (event, outcome) = if verb.says("hit") {
            (Event::HitsCounted { attacker }, Quantity::Hits)
        } else {
            let unit = Selector::Is(self.reference(verb.nth(0)?)?);
            let is_defender = matches!(&self.state.event, Some(Event::Attacks { defender: Some(defender), .. })
                if as_named(defender) == unit);
            if !is_defender && unit != Selector::Is(Reference::Role(Role::Defender)) {
                return verb.refuse("only the damage to a defending unit can be predicted");
            }
            (Event::AttackEnds { attacker }, Quantity::AttackDamage)
        };
        let guess = Amount::Slot(self.named_number(None));
        self.state.prediction = Some((
            event,
            Condition::Compare { left: Amount::Quantity(outcome), comparison: Comparison::Equal, right: guess },
        ));
        Ok(Vec::new())
    }

    /// Reads a clause that says how a tie is settled, or what is repeated, into the steps before it, if it is such a clause.
    pub(super) fn settles_tie(&mut self, verb: Phrase, steps: &mut Vec<Effect>) -> Lowered<bool> {
        let winner = match verb.rule() {
            Rule::tie_break => self.player(verb.nth(0)?)?,
            Rule::tie_choice if verb.mentions("2 or more") || verb.mentions("more than 1") => Player::You,
            Rule::tie_choice => return verb.refuse("a tie is between 2 or more"),
            Rule::until_higher => return self.rerolls_ties(verb, steps).map(|()| true),
            Rule::repeat if !verb.has(Rule::block) => return self.repeats_the_rest(verb, steps).map(|()| true),
            _ => return Ok(false),
        };
        let mut found = false;
        for step in steps {
            walk::each_mut(step, |effect: &mut Effect| {
                let Effect::Choose { player, choice, .. } = effect else { return };
                let is_extreme = walk::any(choice, |has: &Trait| matches!(has, Trait::Most { .. }));
                if if verb.rule() == Rule::tie_break {
                    *choice == Choice::Game(Pick::HighestBidder)
                } else {
                    is_extreme
                } {
                    (*player, found) = (winner.clone(), true);
                }
            });
        }
        if found { Ok(true) } else { unbound(verb, "nothing before this can end in a tie") }
    }

    fn abstract_choice(&mut self, verb: Phrase, slot: Slot) -> Lowered<Choice> {
        let mentions = &mut self.state.mentions;
        if verb.rule() == Rule::bidding || verb.says("player") {
            mentions.chosen_players.push(slot);
            mentions.players.push(Player::Slot(slot));
            return Ok(if verb.rule() == Rule::bidding { Choice::Game(Pick::HighestBidder) } else { Choice::Player });
        }
        if verb.says("subtype") {
            mentions.picks.push(("subtype", slot));
            return Ok(Choice::Game(Pick::AnySubtype));
        }
        if verb.says("type") {
            mentions.picks.push(("type", slot));
            return Ok(Choice::Game(Pick::Type(CardType::ALL.to_vec())));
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
