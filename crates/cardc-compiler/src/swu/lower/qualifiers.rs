//! The words after a noun that say where it is and whose.

use cardc_grammar::Rule;
use cardc_ir::swu::{ArenaRef, Choice, Event, Fate, Kind, Player, Reference, Selector, Trait, Which, Zone};

use super::groups::arena;
use super::noun::A;
use super::predicates::{Description, Joint, Plays};
use super::references::fate;
use super::{Lowered, Lowerer, Mood, as_reference, kind, unbound};
use crate::parse::Phrase;

pub(super) const CANDIDATE: Selector = Selector::Is(Reference::Candidate);

impl Lowerer<'_> {
    pub(super) fn qualifier(&mut self, phrase: Phrase, description: &mut Description) -> Lowered<()> {
        let has = Selector::Has;
        let test = match phrase.rule() {
            Rule::swu_located => match phrase.children().next() {
                Some(arena) if arena.rule() == Rule::swu_arena => return self.in_arena(arena, description),
                Some(zones)
                    if zones.mentions("a discard pile")
                        && description.plural
                        && self.state.mood == Mood::Effect
                        && zones.children().count() == 1 =>
                {
                    let owner = Selector::ControlledBy(Player::Slot(self.choose(Choice::Player)));
                    Selector::and([owner, self.zones(zones)?])
                }
                Some(zones) => self.zones(zones)?,
                None if phrase.says("it") => match self.state.zone.clone() {
                    Some(zone) => zone,
                    None => return unbound(phrase, "no hand or discard pile was named before this"),
                },
                // A noun is of what is in play unless it says otherwise.
                None if description.base.is_some() => return Ok(()),
                None => kind(Kind::InPlay),
            },
            Rule::swu_with if phrase.says("without") => {
                return self.negated(phrase, description, |this, it| this.holding(phrase.nth(0)?, it));
            }
            Rule::swu_with => return self.holding(phrase.nth(0)?, description),
            Rule::swu_that => return self.predicate(phrase.nth(0)?, description),
            Rule::swu_on
                if self.state.playing_onto == Some(None) && self.state.mood == Mood::Effect && !phrase.says("was") =>
            {
                self.state.playing_onto = Some(Some(self.test(phrase.nth(0)?)?));
                return Ok(());
            }
            Rule::swu_on => self.on(phrase, description)?,
            Rule::swu_other_than => self.known(phrase.nth(0)?)?.negated(),
            Rule::swu_among => {
                let cards = self.tested(phrase.nth(0)?)?;
                description.among = cards.source.clone().filter(|cards| cards.plural);
                return if description.among.is_some() {
                    Ok(())
                } else {
                    unbound(phrase, "no such cards were named before this")
                };
            }
            Rule::swu_guarded => has(Trait::GuardedBy(Box::new(self.test(phrase.nth(0)?)?))),
            Rule::swu_titled => has(Trait::Named(phrase.tokens().last().map_or("", |name| &name.value).to_owned())),
            Rule::swu_this_way => match fate(phrase.nth(0)?) {
                Some(fate) => has(Trait::ThisWay(fate)),
                None => match self.latest(|mention| mention.role == phrase.first_word()) {
                    Some(mention) => mention.selector,
                    None => return unbound(phrase, "the ability has done this to nothing so far"),
                },
            },
            Rule::swu_exploited => has(Trait::ThisWay(Fate::Exploited)),
            Rule::swu_played => return self.played(phrase, description),
            Rule::swu_controlled => {
                let player = self.player(phrase.nth(0)?)?;
                let owns = (phrase.says("own") || phrase.says("owned")).then(|| has(Trait::OwnedBy(player.clone())));
                let controls =
                    (phrase.says("control") || phrase.says("controlled")).then_some(Selector::ControlledBy(player));
                Selector::and(owns.into_iter().chain(controls))
            }
            _ => return phrase.refuse("this can't describe a card"),
        };
        description.tests.push(test);
        Ok(())
    }

    /// In "an upgrade on a unit" the unit is chosen first, so that later words can speak of it.
    fn on(&mut self, phrase: Phrase, description: &mut Description) -> Lowered<Selector> {
        description.was_attached |= phrase.says("was");
        let mut unit = self.noun(phrase.nth(0)?)?;
        let unit = if self.state.mood == Mood::Effect && unit.quantifier == A {
            if let Some(upgrade) = description.base.clone().filter(|_| description.is_one) {
                unit = unit.narrowed(Selector::Has(Trait::Carrying(Box::new(upgrade))));
            }
            self.settle(unit)?
        } else {
            if unit.source.is_some() {
                self.mention(unit.mention());
            }
            unit.plain()?
        };
        Ok(Selector::Has(Trait::On(Box::new(unit))))
    }

    /// "You played this phase" tells of the past, and "you play" of cards as they are played.
    fn played(&mut self, phrase: Phrase, description: &mut Description) -> Lowered<()> {
        let player = self.in_mood(Mood::Test, |this| this.player(phrase.nth(0)?))?;
        let onto = phrase.child(Rule::swu_noun_phrase).map(|unit| self.test(unit)).transpose()?;
        let lately = phrase.child(Rule::swu_lately);
        match lately.filter(|_| phrase.says("played") && !phrase.says("by")) {
            Some(lately) => {
                self.lately(lately)?;
                let plays = Event::Plays { player, card: CANDIDATE, card_type: None, using: None, from: None, onto };
                description.tests.push(Selector::Past(Box::new(plays)));
            }
            None => {
                let verbs = [("create", "create"), ("drawn", "draw"), ("drew", "draw")];
                let verb = phrase.pick(&verbs).unwrap_or("play");
                let first = phrase.pick(&[("round", Which::FirstEachRound), ("phase", Which::FirstEachPhase)]);
                description.plays = Some(Plays { verb, player, onto, first, period: lately.map(super::time::period) });
            }
        }
        Ok(())
    }

    /// A zone that has no word of its own for whose it is belongs to the same player as the one before it.
    pub(super) fn zones(&mut self, zones: Phrase) -> Lowered<Selector> {
        let mut places: Vec<(Option<Player>, Vec<Selector>)> = Vec::new();
        for zone in zones.children() {
            let named = [("hand", Zone::Hand), ("deck", Zone::Deck), ("discard", Zone::DiscardPile)];
            let place = zone.pick(&named).map_or(kind(Kind::Resource), |zone| Selector::Has(Trait::In(zone)));
            let is_open = |owner: &Phrase| owner.mentions("any player") && zone.says("discard");
            let owner = zone.child(Rule::swu_possessor);
            match places.last_mut().filter(|_| owner.is_none() && !zone.says("a")) {
                Some((_, same)) => same.push(place),
                None if owner.is_none() && !zone.says("a") && self.state.mood == Mood::Effect => {
                    return zone.refuse("say whose this is");
                }
                None => places
                    .push((owner.filter(|it| !is_open(it)).map(|it| self.possessor(it)).transpose()?, vec![place])),
            }
        }
        let whole = |(owner, zones): (Option<Player>, _)| {
            Selector::and(owner.map(Selector::ControlledBy).into_iter().chain([Selector::or(zones)]))
        };
        Ok(Selector::or(places.into_iter().map(whole)))
    }

    fn in_arena(&mut self, phrase: Phrase, description: &mut Description) -> Lowered<()> {
        let unit = self.latest(|mention| mention.head == "unit" && !mention.plural);
        let compares = phrase.says("same") || phrase.says("different");
        let place = match (phrase.children().next(), arena(phrase)) {
            (Some(owner), _) if owner.rule() == Rule::swu_owner => {
                ArenaRef::Of(as_reference(&self.owner(owner)?, owner)?)
            }
            (Some(other), _) if compares => ArenaRef::Of(as_reference(&self.test(other)?, other)?),
            (Some(other), _) => return other.refuse("only \"the same arena\" can be followed by \"as\""),
            (None, Some(named)) => ArenaRef::Named(named),
            _ if phrase.says("this") => ArenaRef::Of(Reference::This),
            _ if compares => match unit.filter(|unit| !description.plural || unit.selector != Selector::THIS) {
                Some(unit) => ArenaRef::Of(as_reference(&unit.selector, phrase)?),
                None if phrase.says("different") => ArenaRef::Of(Reference::This),
                None if description.plural => {
                    description.joint.push(Joint::SameArena);
                    return Ok(());
                }
                None => return unbound(phrase, "no unit was chosen or named before this"),
            },
            _ => match self.state.arena.clone() {
                Some(arena) => arena,
                None => return unbound(phrase, "no arena was chosen before this"),
            },
        };
        let test = Selector::Has(Trait::InArena(place));
        description.tests.push(if phrase.says("different") { test.negated() } else { test });
        Ok(())
    }
}
