//! Taking Subordinates from the supply, and giving them back.

use cardc_grammar::Rule;
use cardc_ir::swtcg::{
    AbilityKind, Action, Affiliation, Amount, ArenaRef, Choice, Count, Destination, Effect, Face, Kind, Pick, Printed,
    Reference, Selector, Subordinate, Trait,
};
use cardc_ir::walk;

use super::amounts::ONE;
use super::mentions::Mention;
use super::noun::{Position, Range};
use super::{Lowered, Lowerer, slots};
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
