//! Subordinates and the counters of Resources.

use cardc_grammar::Rule;
use cardc_ir::swtcg::{
    AbilityKind, Action, Affiliation, Amount, ArenaRef, CardType, Choice, Count, Counter, Destination, Effect, Event,
    Extent, Face, Kind, Pick, Player, Printed, Reference, Selector, Share, Subordinate, Trait,
};
use cardc_ir::walk;

use super::amounts::{ONE, counter};
use super::mentions::Mention;
use super::noun::{Position, Range};
use super::{Lowered, Lowerer, Variable, slots};
use crate::parse::Phrase;
use crate::refusal::Refusal;

impl Lowerer<'_> {
    pub(super) fn take_subordinates(&mut self, verb: Phrase) -> Lowered<Vec<Effect>> {
        let count = verb.child(Rule::quantity).map_or(Ok(ONE), |count| self.quantity(Some(count), None, verb))?;
        let count = if verb.says("up") { Amount::Slot(self.named_number(Some(count))) } else { count };
        let mut abilities = Vec::new();
        for quoted in verb.all(Rule::quoted) {
            let text = self.granted_abilities(quoted)?;
            let is_bound = |slot| slots::bound(&text).contains(slot);
            if !slots::read(&text).iter().all(is_bound) || walk::any(&text, |it: &Reference| *it == Reference::Grantor)
            {
                return quoted.refuse("a Subordinate's text can't refer to the card or effect that takes it");
            }
            abilities.extend(text);
        }
        if let Some(or) = verb.all(Rule::list).find(|list| list.says("or")) {
            return or.refuse("a Subordinate has all of its abilities");
        }
        let (slot, face) = (self.slot(), face(verb.need(Rule::subordinate)?)?);
        let described = [Trait::Kind(Kind::Unit), Trait::Subtype(face.subtypes.join(" "))].map(Selector::Has);
        let mention = Mention::new(Selector::slot(slot), Selector::and(described));
        self.state.mentions.objects.push(Mention { plural: count != ONE, role: Some("taken"), ..mention });
        let choice = Choice::Game(Pick::Subordinates { count, card: Box::new(Subordinate { face, abilities }) });
        Ok(vec![Effect::Choose { player: self.state.actor.clone(), choice, slot, such_that: None }])
    }

    pub(super) fn take_from_supply(&mut self, verb: Phrase) -> Lowered<Vec<Effect>> {
        let noun = self.merged(verb.need(Rule::objects)?, Range::Test, Position::Object)?;
        let is_plain =
            !verb.has(Rule::such_that) && !noun.at_random && noun.chooser.is_none() && noun.distinct.is_none();
        let count = match noun.count().filter(|_| is_plain) {
            Some(Count::Exactly(count)) => count,
            Some(Count::UpTo(most)) => Amount::Slot(self.named_number(Some(most))),
            _ => return verb.refuse("say just how many Subordinates are taken, and of what sort"),
        };
        let slot = self.slot();
        let mention = Mention::new(
            Selector::slot(slot),
            Selector::and([Selector::Has(Trait::Kind(Kind::Unit)), noun.selector.clone()]),
        );
        self.state.mentions.objects.push(Mention { plural: count != ONE, role: Some("taken"), ..mention });
        let choice = Choice::Game(Pick::FromSupply { count, among: noun.selector });
        Ok(vec![Effect::Choose { player: self.state.actor.clone(), choice, slot, such_that: None }])
    }

    /// Counters that are put or removed, and units that are put into play.
    pub(super) fn later_event(&mut self, phrase: Phrase, player: Player) -> Lowered<Event> {
        let noun = phrase.need(Rule::noun_phrase)?;
        let Some(arenas) = phrase.child(Rule::arenas) else {
            if let Some(letter) = phrase.child(Rule::variable) {
                if self.state.variables.iter().any(|variable| variable.letter == letter.value()) {
                    return letter.refuse("this letter is given two meanings");
                }
                let slot = self.slot();
                self.state.variables.push(Variable {
                    letter: letter.value().into(),
                    slot,
                    value: Some(Amount::Triggering),
                });
            }
            let counter = phrase.child(Rule::counter).map_or_else(|| Counter::Named(Counter::RESOURCE.into()), counter);
            let on = self.participant(noun, Range::Play, "affected", Position::Subject)?;
            return Ok(Event::Counters {
                player,
                counter,
                added: !phrase.says("remove") && !phrase.says("removed"),
                on,
            });
        };
        let unit = self.participant(noun, Range::Play, "moved", Position::Subject)?;
        let mut events = Vec::new();
        for to in self.arenas(arenas)? {
            if phrase.says("move") {
                events.push(Event::Arrives { player: player.clone(), unit: unit.clone(), to });
                continue;
            } else if phrase.says("or") {
                events.push(Event::Deploys {
                    player: player.clone(),
                    unit: unit.clone(),
                    to: Some(to.clone()),
                    using: None,
                });
            }
            events.push(Event::Puts { player: player.clone(), unit: unit.clone(), to });
        }
        Ok(super::events::either(events))
    }

    pub(super) fn later_verb(&mut self, verb: Phrase) -> Lowered<Vec<Effect>> {
        use cardc_ir::swtcg::{Measure, Period, StackPosition};
        let player = self.state.actor.clone();
        let action = match verb.rule() {
            Rule::battle_again if verb.says("begin") => Action::RepeatBattle(self.arena(verb.nth(0)?)?),
            Rule::battle_again => match self.period(verb.nth(0)?)? {
                Period::BattleStep(Some(arena)) => Action::SkipBattle(arena),
                _ => return verb.refuse("only the battle step of one arena can be skipped"),
            },
            // Only the top card of a stack counts, so to rearrange one is to pick that card.
            Rule::rearrange => {
                let unit = super::references::as_reference(&self.owned(verb.nth(0)?)?, verb)?;
                let among =
                    Selector::and([Trait::Kind(Kind::Card), Trait::StackedUnder(unit.clone())].map(Selector::Has));
                let (slot, choice) =
                    (self.slot(), Choice::Objects { among, count: Count::UpTo(ONE), at_random: false });
                self.state.hoisted.push(Effect::Choose { player: player.clone(), choice, slot, such_that: None });
                Action::Move {
                    player,
                    cards: Selector::slot(slot),
                    to: Destination::Stack(unit, StackPosition::Top),
                    tapped: None,
                }
            }
            Rule::double_up => {
                let on = Selector::Is(self.reference(verb.nth(1)?)?);
                let counter = counter(verb.nth(0)?);
                if counter == Counter::Any {
                    return verb.refuse("say which kind of counter");
                }
                Action::PutCounters {
                    amount: Amount::Measure { measure: Measure::Counters(counter.clone()), of: Box::new(on.clone()) },
                    counter,
                    on,
                }
            }
            // Cards that are looked at do not move.
            _ if self.has_just_revealed() => return Ok(Vec::new()),
            _ => return super::unbound(verb, "no cards have been looked at before this point"),
        };
        Ok(vec![self.act(action)])
    }

    /// The supply is outside the game.
    pub(super) fn return_to_supply(&mut self, verb: Phrase) -> Lowered<Vec<Effect>> {
        let whose = verb.need(Rule::possessor)?;
        if whose.says("opponent") {
            return Err(Refusal::against_rules(
                "wrong-owner",
                whose.range(),
                "a Subordinate goes back to its owner's supply",
            ));
        }
        let cards = self.target(verb.need(Rule::objects)?, "moved")?;
        let player = self.state.actor.clone();
        Ok(vec![self.act(Action::Move { player, cards, to: Destination::OutOfGame, tapped: None })])
    }

    pub(super) fn stock(&mut self, verb: Phrase) -> Lowered<Vec<Effect>> {
        let holder = match verb.child(Rule::objects) {
            Some(objects) => self.target(objects, "affected")?,
            None if self.is_on(CardType::Resource) => Selector::THIS,
            None => return verb.refuse("say which counters, and on which card"),
        };
        let (counter, extent) =
            (Counter::Named(Counter::RESOURCE.into()), self.extent(verb.child(Rule::extent), None, verb)?);
        let amount = match extent {
            extent if verb.says("remove") => {
                return Ok(vec![self.act(Action::RemoveCounters {
                    counter,
                    extent,
                    from: holder,
                    share: Share::Each,
                })]);
            }
            Extent::Exactly(amount) => amount,
            Extent::UpTo(most) => Amount::Slot(self.named_number(Some(most))),
            Extent::Any | Extent::All | Extent::AllBut(_) => return verb.refuse("say how many counters"),
        };
        Ok(vec![self.act(Action::PutCounters { counter, amount, on: holder })])
    }
}

/// Whether the words take a Subordinate that they only describe.
pub(super) fn takes_from_supply(verb: Phrase) -> bool {
    let names_one = |group: &Phrase| {
        group.tokens().iter().any(|token| token.word == "$sub" && token.value.ends_with(Face::SUBORDINATE))
    };
    verb.says("take") && !verb.contains(Rule::possessor) && verb.descendants(Rule::group).iter().any(names_one)
}

/// From such words as `30/1/1 Scrap Drone`. Its types are settled later.
fn face(phrase: Phrase) -> Lowered<Face> {
    let (stats, title) = phrase.value().split_once(' ').unwrap_or((phrase.value(), ""));
    let numbers: Vec<Option<Printed>> = stats.split('/').map(|it| it.parse().ok().map(Printed::Number)).collect();
    let [speed @ Some(_), power @ Some(_), health @ Some(_)] = numbers[..] else {
        return phrase.refuse("write a Subordinate's stats as speed/power/health");
    };
    Ok(Face {
        title: if title.is_empty() { Face::SUBORDINATE } else { title }.into(),
        version: None,
        side: Affiliation::Neutral,
        types: Vec::new(),
        arenas: Vec::new(),
        subtypes: title.split_whitespace().chain([Face::SUBORDINATE]).map(str::to_owned).collect(),
        cost: None,
        speed,
        power,
        health,
    })
}

/// Gives each Subordinate the types of the arenas that the ability can put it into.
pub(super) fn settle_types(kind: &mut AbilityKind, phrase: Phrase) -> Lowered<()> {
    let mut arenas = Vec::new();
    walk::each(kind, |action: &Action| {
        if let Action::Move {
            cards: Selector::Is(Reference::Slot(slot)),
            to: Destination::Arena(ArenaRef::Named(arena)),
            ..
        } = action
        {
            arenas.push((*slot, arena.unit_type()));
        }
    });
    arenas.sort();
    arenas.dedup();
    let mut is_homeless = false;
    walk::each_mut(kind, |effect: &mut Effect| {
        if let Effect::Choose { choice: Choice::Game(Pick::Subordinates { card, .. }), slot, .. } = effect {
            card.face.types =
                arenas.iter().filter(|(moved, _)| moved == slot).map(|(_, card_type)| *card_type).collect();
            is_homeless |= card.face.types.is_empty();
        }
    });
    if is_homeless { phrase.refuse("name the arena that the Subordinate is put into") } else { Ok(()) }
}
