//! The events whose subject is a card: it attacks, is damaged, is deployed.

use super::references::as_named;
use cardc_grammar::Rule;
use cardc_ir::swtcg::{Amount, Cause, Condition, Event, Place, Player, Quantity, Reference, Role, Selector, Trait};

use super::events::{Occasion, either, revised};
use super::mentions::Mention;
use super::noun::{Position, Range};
use super::nouns::lies_out_of_play;
use super::qualifiers::any_unit;
use super::{Lowered, Lowerer};
use crate::english::number;
use crate::parse::Phrase;
use crate::refusal::Refusal;

impl Lowerer<'_> {
    pub(super) fn object_event(&mut self, subject: Phrase, verb: Phrase) -> Lowered<Occasion> {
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
            (_, "played") if unit == Selector::THIS && self.context.face.is_some_and(|face| face.is_unit()) => {
                Event::Deploys { player: Player::Anyone, unit, to: None, using: None }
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
    pub(super) fn pending_damage(&mut self, target: Selector, verb: Phrase) -> Lowered<Occasion> {
        let subject = super::references::as_reference(&as_named(&target), verb)?;
        let place = verb.child(Rule::source).map(|source| self.places_test(source.nth(0)?)).transpose()?;
        let state = if verb.says("attacked") { Trait::Defending { attacker: None } } else { Trait::Doomed };
        let test = Selector::and(place.into_iter().chain([Selector::Has(state)]));
        Ok((Event::WouldDamage { source: None, target }, Some(Condition::Is { subject, test })))
    }

    /// "Attacks but does no damage", which is known as the attack ends.
    pub(super) fn attack_outcome(&mut self, attacker: Selector, verb: Phrase) -> Lowered<Occasion> {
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

    /// A unit is put into an arena, and where the words say so, deployed or moved there.
    pub(super) fn arrival(&mut self, phrase: Phrase, player: Player) -> Lowered<Event> {
        let unit = self.participant(phrase.need(Rule::noun_phrase)?, Range::Play, "moved", Position::Subject)?;
        let mut events = Vec::new();
        for to in self.arenas(phrase.need(Rule::arenas)?)? {
            let (player, unit) = (player.clone(), unit.clone());
            if phrase.says("move") {
                events.push(Event::Arrives { player, unit, to });
                continue;
            } else if phrase.says("or") {
                events.push(Event::Deploys {
                    player: player.clone(),
                    unit: unit.clone(),
                    to: Some(to.clone()),
                    using: None,
                });
            }
            events.push(Event::Puts { player, unit, to });
        }
        Ok(super::events::either(events))
    }
}

pub(super) fn die_face(phrase: Phrase) -> Lowered<u8> {
    let face = u8::try_from(number(phrase)).ok().filter(|face| (1..=6).contains(face));
    face.ok_or_else(|| Refusal::against_rules("no-such-face", phrase.range(), "a die shows 1 to 6"))
}
