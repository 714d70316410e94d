//! Arenas and zones.

use cardc_grammar::Rule;
use cardc_ir::swtcg::{Arena, ArenaRef, Event, Moment, Period, Place, Player, Reference, Selector, Trait};

use super::mentions::Grip;
use super::noun::Position;
use super::nouns::{controlled_by, union};
use super::references::{as_reference, is_reference, numbered};
use super::{Lowered, Lowerer, unbound};
use crate::parse::Phrase;

pub(super) fn arena_name(phrase: Phrase) -> Arena {
    phrase.pick(&[("space", Arena::Space), ("ground", Arena::Ground)]).unwrap_or(Arena::Character)
}

impl Lowerer<'_> {
    /// That an object is in one of the places.
    pub(super) fn places_test(&mut self, places: Phrase) -> Lowered<Selector> {
        let test = |(place, whose): (Place, Player)| {
            Selector::and(controlled_by(whose).into_iter().chain([Selector::Has(Trait::In(place))]))
        };
        Ok(union(self.places(places)?.into_iter().map(test).collect()))
    }

    pub(super) fn place_test(&mut self, place: Phrase) -> Lowered<Selector> {
        let whose = place.child(Rule::possessor).map(|possessor| self.possessor(possessor)).transpose()?;
        Ok(Selector::and(whose.and_then(controlled_by).into_iter().chain([Selector::Has(Trait::In(zone(place)))])))
    }

    /// Each place, and whose it is. In "your hand or deck", both are yours.
    pub(super) fn places(&mut self, places: Phrase) -> Lowered<Vec<(Place, Player)>> {
        let (mut found, mut whose) = (Vec::new(), Player::Anyone);
        for place in places.all(Rule::place) {
            if let Some(arenas) = place.child(Rule::arenas) {
                found.extend(self.arenas(arenas)?.into_iter().map(|arena| (arena, Player::Anyone)));
            } else if place.says("play") {
                found.push((Place::Play, Player::Anyone));
            } else {
                if let Some(possessor) = place.child(Rule::possessor) {
                    whose = self.possessor(possessor)?;
                } else if place.says("the") || place.says("any") || place.says("all") || place.says("a") {
                    whose = Player::Anyone;
                }
                found.push((zone(place), whose.clone()));
            }
        }
        Ok(found)
    }

    pub(super) fn arenas(&mut self, arenas: Phrase) -> Lowered<Vec<Place>> {
        match arenas.child(Rule::arena) {
            None if arenas.says("another") => arenas.refuse("say which arena"),
            Some(arena) => Ok(self.arena_list(arena)?.into_iter().map(Place::Arena).collect()),
            None => Ok(vec![Place::AnyArena]),
        }
    }

    pub(super) fn arena(&mut self, arena: Phrase) -> Lowered<ArenaRef> {
        match <[ArenaRef; 1]>::try_from(self.arena_list(arena)?) {
            Ok([only]) => Ok(only),
            Err(_) => arena.refuse("only one arena can be named here"),
        }
    }

    pub(super) fn arena_list(&mut self, arena: Phrase) -> Lowered<Vec<ArenaRef>> {
        if arena.has(Rule::arena_name) {
            return Ok(arena.all(Rule::arena_name).map(|name| ArenaRef::Named(arena_name(name))).collect());
        }
        let found = if let Some(reference) = arena.children().find(is_reference) {
            ArenaRef::Of(self.reference(reference)?)
        } else if let Some(owner) = arena.child(Rule::owner) {
            ArenaRef::Of(as_reference(&self.owner(owner)?, owner)?)
        } else if arena.says("this") && self.is_spent() {
            return unbound(arena, "this card is in no arena");
        } else if arena.says("this") {
            ArenaRef::Of(Reference::This)
        } else if arena.says("battle") {
            ArenaRef::Battle
        } else if arena.says("its") || arena.says("their") {
            ArenaRef::Of(as_reference(&self.pronoun(arena, Position::Subject)?.selector, arena)?)
        } else if arena.says("chosen") {
            let mut chosen: Vec<&ArenaRef> =
                self.state.mentions.arenas.iter().filter(|a| matches!(a, ArenaRef::Slot(_))).collect();
            chosen.sort();
            chosen.dedup();
            match numbered(arena, chosen.into_iter()) {
                Some(found) => found.clone(),
                None => return unbound(arena, "no arena has been chosen before this point"),
            }
        } else if arena.says("same") {
            let latest = self.state.mentions.latest(has_an_arena);
            match latest {
                Some(mention) => ArenaRef::Of(as_reference(&mention.selector, arena)?),
                None if self.is_spent() => ArenaRef::Battle,
                None => ArenaRef::Of(Reference::This),
            }
        } else {
            self.that_arena(arena)?
        };
        Ok(vec![found])
    }

    /// The last arena that the text named alone, or else that of the last object.
    pub(super) fn that_arena(&self, phrase: Phrase) -> Lowered<ArenaRef> {
        let mentions = &self.state.mentions;
        if let Some(arena) = mentions.arenas.last() {
            return Ok(arena.clone());
        }
        match mentions.latest(has_an_arena) {
            Some(mention) => Ok(ArenaRef::Of(as_reference(&mention.selector, phrase)?)),
            None if matches!(
                self.state.event,
                Some(Event::At(Moment::Start(Period::BattleStep(_)) | Moment::End(Period::BattleStep(_))))
            ) =>
            {
                Ok(ArenaRef::Battle)
            }
            None if phrase.says("the") && !self.is_spent() => Ok(ArenaRef::Of(Reference::This)),
            None => unbound(phrase, "no arena comes before this for it to refer to"),
        }
    }
}

pub(super) fn zone(place: Phrase) -> Place {
    let zones = [("hand", Place::Hand), ("deck", Place::Deck), ("pile", Place::DiscardPile)];
    zones.into_iter().find(|(word, _)| place.says(word)).map_or(Place::BuildZone, |(_, zone)| zone)
}

/// Whether it is one card, and was not found in a hand, a deck or a discard pile.
fn has_an_arena(mention: &super::mentions::Mention) -> bool {
    let lies_apart =
        |test: &Selector| matches!(test, Selector::Has(Trait::In(Place::Hand | Place::Deck | Place::DiscardPile)));
    mention.grip == Grip::Firm && !mention.plural && !mention.described.conjuncts().iter().any(lies_apart)
}
