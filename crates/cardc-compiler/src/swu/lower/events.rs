//! What triggers an ability, and what has happened.

use cardc_grammar::Rule;
use cardc_ir::Comparison;
use cardc_ir::swu::{
    Amount, CardType, Condition, Count, DamageKind, Event, Fact, Kind, Player, Reusable, Selector, Trait, Zone,
};
use cardc_ir::walk;

use super::groups::{as_cards, attacking};
use super::keywords::using;
use super::noun::Quantifier;
use super::references::Mention;
use super::time::moment;
use super::{Lowered, Lowerer, Mood, ONE, kind};
use crate::english::ordinal;
use crate::parse::Phrase;

pub(super) fn card_type(phrase: Phrase) -> Option<CardType> {
    phrase.child(Rule::swu_as_type).map(|words| if words.says("unit") { CardType::Unit } else { CardType::Upgrade })
}

pub(super) fn damage_kind(phrase: Phrase) -> Option<DamageKind> {
    let kinds = [("non", DamageKind::NonCombat), ("combat", DamageKind::Combat), ("indirect", DamageKind::Indirect)];
    phrase.child(Rule::swu_damage)?.pick(&kinds)
}

pub(super) fn either(events: Vec<Event>) -> Event {
    <[Event; 1]>::try_from(events).map_or_else(Event::Either, |[only]| only)
}

impl Lowerer<'_> {
    /// The event of a trigger, and what else it asks.
    pub(super) fn trigger(&mut self, trigger: Phrase) -> Lowered<(Event, Option<Condition>)> {
        let event = self.in_mood(Mood::Trigger, |this| this.event(trigger.nth(0)?))?;
        Ok((event, trigger.has(Rule::swu_during).then_some(Condition::Fact(Fact::DuringActionPhase))))
    }

    pub(super) fn event(&mut self, phrase: Phrase) -> Lowered<Event> {
        match phrase.rule() {
            Rule::swu_own_event => self.own_event(phrase),
            Rule::swu_phase_turns | Rule::swu_moment => Ok(Event::At(moment(phrase)?)),
            Rule::swu_damage_event => {
                let target = self.participant(phrase.need(Rule::swu_objects)?, "damaged")?;
                match (phrase.says("healed"), damage_kind(phrase)) {
                    (true, None) => Ok(Event::Healed(target)),
                    (true, Some(_)) => phrase.refuse("damage that is healed has no kind"),
                    (false, kind) => Ok(Event::Damages { player: Player::Anyone, source: None, target, kind }),
                }
            }
            Rule::swu_would => {
                let subject = phrase.child(Rule::swu_subject).map_or_else(|| phrase.need(Rule::swu_objects), Ok)?;
                let target = self.participant(subject, "")?;
                Ok(
                    match phrase.pick(&[
                        ("defeated", Event::WouldBeDefeated as fn(_) -> _),
                        ("captured", Event::WouldBeCaptured),
                    ]) {
                        Some(event) => event(target),
                        None => Event::WouldDamage { target, kind: damage_kind(phrase) },
                    },
                )
            }
            Rule::swu_player_event => {
                let player = self.player(phrase.nth(0)?)?;
                if matches!(player, Player::Opponent | Player::Anyone) {
                    self.state.players.push(Player::Triggering);
                }
                self.deed(phrase.nth(1)?, player)
            }
            _ => {
                let happening = phrase.nth(1)?;
                let roles = [("defeated", "defeated"), ("played", "played"), ("discarded", "discarded")];
                let subject = self.participant(
                    phrase.nth(0)?,
                    happening.pick(&roles).filter(|_| happening.rule() == Rule::swu_undergoes).unwrap_or_default(),
                )?;
                if let (Rule::swu_attaches, Selector::Remember { .. }, Some(upgrade)) =
                    (happening.rule(), &subject, self.state.mentions.last_mut())
                {
                    // "A Pilot" that attaches is not "that unit".
                    upgrade.head = "upgrade";
                }
                self.aside(|this| this.happening(happening, subject))
            }
        }
    }

    fn own_event(&mut self, phrase: Phrase) -> Lowered<Event> {
        let (card, player, card_type, using) = (Selector::THIS, Player::Anyone, card_type(phrase), using(phrase));
        self.mention(Mention::new(Selector::THIS, "", false));
        Ok(match phrase.tokens().get(1).map_or("", |token| token.word.as_str()) {
            "played" => Event::Plays { player, card, card_type, using, from: None, onto: None },
            _ if using.is_some() => return phrase.refuse("only a card that is played can use a keyword for it"),
            "deployed" => Event::Deploys { player, leader: card, card_type },
            _ if card_type.is_some() => {
                return phrase.refuse("only \"When played\" and \"When deployed\" can say as what");
            }
            "defeated" => Event::Defeated { card, by: player },
            "created" => Event::Creates { player, token: card },
            "captured" => Event::Captured(card),
            "defense" => Event::Attacks { attacker: kind(Kind::Unit), target: Some(card) },
            _ => Event::Attacks { attacker: card, target: None },
        })
    }

    /// The event in which `subject` does or undergoes what the phrase says.
    pub(super) fn happening(&mut self, phrase: Phrase, subject: Selector) -> Lowered<Event> {
        let role = if phrase.says("defeat") { "defeated" } else { "" };
        let other = super::child_among(phrase, &[Rule::swu_objects, Rule::swu_noun_phrase]);
        let other = other.map(|other| self.participant(other, role)).transpose()?;
        let anything = || Selector::or([kind(Kind::Unit), kind(Kind::Base)]);
        let (player, kind_of_damage) = (Player::Anyone, damage_kind(phrase));
        Ok(match phrase.rule() {
            Rule::swu_attacks if phrase.says("and") => {
                Event::AttacksAndDefeats { attacker: subject, defender: other.unwrap_or(kind(Kind::Unit)) }
            }
            Rule::swu_attacks => Event::Attacks { attacker: subject, target: other },
            Rule::swu_completes => Event::CompletesAttack(subject),
            Rule::swu_deals => {
                let source = if phrase.says("while") {
                    inside(subject, |it| Selector::and([it, attacking(None, None)]))
                } else {
                    subject
                };
                Event::Damages {
                    player,
                    source: Some(source),
                    target: other.unwrap_or_else(anything),
                    kind: kind_of_damage,
                }
            }
            Rule::swu_is_dealt if phrase.says("and") && self.state.mood != Mood::Trigger => {
                return phrase.refuse("only a trigger can ask whether the unit survived");
            }
            Rule::swu_is_dealt => Event::Damages { player, source: None, target: subject, kind: kind_of_damage },
            Rule::swu_comes_or_goes if phrase.says("enter") || phrase.says("entered") => Event::EntersPlay(subject),
            Rule::swu_comes_or_goes => Event::LeavesPlay(subject),
            Rule::swu_readies => Event::Readies(subject),
            Rule::swu_attaches => {
                let (upgrade, unit) = (subject, other.unwrap_or(kind(Kind::Unit)));
                if phrase.says("to") { Event::Attaches { upgrade, unit } } else { Event::Detaches { upgrade, unit } }
            }
            _ => match phrase.tokens().get(1).map_or("", |token| token.word.as_str()) {
                "attacked" => Event::Attacks { attacker: kind(Kind::Unit), target: Some(subject) },
                "defeated" => {
                    let state = phrase.child(Rule::swu_fighting).map(|words| self.fighting(words)).transpose()?;
                    Event::Defeated {
                        card: inside(subject, |card| Selector::and(state.into_iter().chain([card]))),
                        by: player,
                    }
                }
                "captured" => Event::Captured(subject),
                "healed" => Event::Healed(subject),
                "damaged" => Event::Damages { player, source: None, target: subject, kind: None },
                "played" => self.plays(phrase, player, subject)?,
                "deployed" => Event::Deploys { player, leader: subject, card_type: None },
                "created" => Event::Creates { player, token: subject },
                _ => {
                    let zones = phrase.child(Rule::swu_zones).map(|zones| self.zones(zones)).transpose()?;
                    discards(phrase, None, inside(subject, |card| Selector::and(zones.into_iter().chain([card]))))?
                }
            },
        })
    }

    /// The event in which `player` does what the phrase says.
    pub(super) fn deed(&mut self, phrase: Phrase, player: Player) -> Lowered<Event> {
        let verb = phrase.first_word();
        let roles = [("play", "played"), ("defeat", "defeated"), ("discard", "discarded")];
        let object = phrase
            .child(Rule::swu_objects)
            .map(|it| self.participant(it, phrase.pick(&roles).unwrap_or_default()))
            .transpose()?;
        let bound = phrase.child(Rule::swu_bound).map(|bound| self.bound(bound)).transpose()?;
        if self.state.mood == Mood::Trigger && bound.is_some_and(|bound| bound != (Comparison::AtLeast, ONE)) {
            return phrase.refuse("a trigger can ask only for \"1 or more\"");
        }
        Ok(match (phrase.rule(), object) {
            (Rule::swu_plays, Some(card)) => self.plays(phrase, player, card)?,
            (Rule::swu_plays, None) => {
                let card = self.groups(phrase, false)?.selector;
                let place = ordinal(phrase).and_then(|index| u32::try_from(index + 1).ok()).unwrap_or(1);
                Event::Nth(place, Box::new(self.plays(phrase, player, card)?))
            }
            (Rule::swu_player_deals, target) => {
                let target = target.unwrap_or(Selector::or([kind(Kind::Unit), kind(Kind::Base)]));
                Event::Damages { player, source: None, target, kind: damage_kind(phrase) }
            }
            (Rule::swu_draws, _) => Event::Draws { player },
            (Rule::swu_attacks_with, unit) => {
                let own = |unit| Selector::and([unit, Selector::ControlledBy(player)]);
                Event::Attacks { attacker: inside(unit.unwrap_or(kind(Kind::Unit)), own), target: None }
            }
            (_, Some(leader)) if verb.starts_with("deploy") => Event::Deploys { player, leader, card_type: None },
            (_, Some(token)) if verb.starts_with("create") => Event::Creates { player, token },
            (_, Some(card)) if verb.starts_with("defeat") => Event::Defeated { card, by: player },
            (_, Some(card)) => discards(phrase, Some(player), card)?,
            (_, None) => Event::Uses { player, ability: self.reusable(phrase.need(Rule::swu_reusable)?)? },
        })
    }

    pub(super) fn reusable(&self, phrase: Phrase) -> Lowered<Reusable> {
        let is_bounty = |definition: &cardc_ir::swu::KeywordDefinition| {
            definition.name == phrase.value()
                && walk::any(&definition.definition, |event: &Event| matches!(event, Event::ForOpponent(_)))
        };
        match phrase.says("defeated") {
            true => Ok(Reusable::WhenDefeated),
            false if self.context.keywords.iter().any(is_bounty) => Ok(Reusable::Bounty),
            false => phrase.refuse("this keyword is not one that an opponent collects"),
        }
    }

    /// The words of the card say from where it is played, and on which unit.
    fn plays(&mut self, phrase: Phrase, player: Player, card: Selector) -> Lowered<Event> {
        let (mut onto, mut zones) = (None, Vec::new());
        let card = inside(card, |card| {
            let (card, _, from) = without_zones(card);
            zones = from;
            let tests = card.conjuncts().iter().filter(|test| match test {
                Selector::Has(Trait::On(unit)) => onto.replace((**unit).clone()).is_some(),
                _ => true,
            });
            as_cards(Selector::and(tests.cloned()), false)
        });
        let onto = onto.map(|unit| self.aside(|this| this.remembered(Mention::new(unit, "unit", false))));
        let (card_type, using) = (card_type(phrase), using(phrase));
        let plays = |from| Event::Plays {
            player: player.clone(),
            card: card.clone(),
            card_type,
            using: using.clone(),
            from,
            onto: onto.clone(),
        };
        Ok(if zones.is_empty() { plays(None) } else { either(zones.into_iter().map(Some).map(plays).collect()) })
    }

    /// An object that takes part in an event. A trigger binds it, so that its effect can speak of it.
    fn participant(&mut self, phrase: Phrase, role: &'static str) -> Lowered<Selector> {
        let counts = self.state.how_often.take().is_some();
        let mut noun = self.tested(phrase)?;
        if let (true, Quantifier::Count(Count::Exactly(least) | Count::AtLeast(least))) =
            (counts, noun.quantifier.clone())
        {
            (self.state.how_often, noun.quantifier) = (Some(least), Quantifier::Every);
        }
        if noun.quantifier == Quantifier::Known {
            return noun.plain();
        }
        let mention = Mention { role, plural: false, ..noun.mention() };
        noun.plain()?;
        Ok(self.remembered(mention))
    }

    fn remembered(&mut self, mention: Mention) -> Selector {
        if self.state.mood != Mood::Trigger || matches!(mention.selector, Selector::Is(_)) {
            return mention.selector;
        }
        let (selector, slot) = (Box::new(mention.selector.clone()), self.slot());
        self.mention(Mention { selector: Selector::slot(slot), ..mention });
        Selector::Remember { selector, slot }
    }

    /// How often something has happened this phase, or to what amount, against what the words ask.
    pub(super) fn player_did(&mut self, phrase: Phrase, player: Player) -> Lowered<Condition> {
        let deed = phrase.nth(0)?;
        match phrase.child(Rule::swu_lately) {
            Some(lately) => self.lately(lately)?,
            None if deed.rule() == Rule::swu_plays && deed.contains(Rule::swu_this) => {}
            None => return phrase.refuse("say when, as in \"this phase\""),
        }
        self.state.how_often = Some(ONE);
        let event = Box::new(self.deed(deed, player)?);
        let least = self.state.how_often.take().unwrap_or(ONE);
        Ok(match deed.child(Rule::swu_bound).map(|bound| self.bound(bound)).transpose()? {
            Some((comparison, right)) => {
                Condition::Compare { left: Amount::Quantity(cardc_ir::swu::Quantity::Total(event)), comparison, right }
            }
            None => Condition::Compare { left: Amount::Times(event), comparison: Comparison::AtLeast, right: least },
        })
    }
}

/// Changes a selector, and keeps what remembers it outermost.
pub(super) fn inside(selector: Selector, change: impl FnOnce(Selector) -> Selector) -> Selector {
    match selector {
        Selector::Remember { selector, slot } => Selector::Remember { selector: Box::new(change(*selector)), slot },
        selector => change(selector),
    }
}

/// The cards, and apart from them whose zones they are in, and which.
pub(super) fn without_zones(cards: Selector) -> (Selector, Option<Player>, Vec<Zone>) {
    let zone = |test: &Selector| if let Selector::Has(Trait::In(zone)) = test { Some(*zone) } else { None };
    let zones_of = |test: &Selector| match test {
        Selector::Or(parts) => parts.iter().map(zone).collect::<Option<Vec<_>>>(),
        _ => zone(test).map(|zone| vec![zone]),
    };
    let Some(zones) = cards.conjuncts().iter().find_map(zones_of) else { return (cards, None, Vec::new()) };
    let mut owner = None;
    let others = cards.conjuncts().iter().filter(|test| match test {
        Selector::ControlledBy(player) => owner.replace(player.clone()).is_some(),
        _ => zones_of(test).is_none(),
    });
    (Selector::and(others.cloned()), owner, zones)
}

fn discards(phrase: Phrase, player: Option<Player>, card: Selector) -> Lowered<Event> {
    let (mut owner, mut zones) = (None, Vec::new());
    let card = inside(card, |card| {
        let rest;
        (rest, owner, zones) = without_zones(card);
        as_cards(rest, false)
    });
    let owner = owner.filter(|owner| *owner != Player::Triggering);
    if player.as_ref().zip(owner.as_ref()).is_some_and(|(player, owner)| player != owner) {
        return phrase.refuse("the game knows whose card is discarded, and not who does it");
    }
    let player = player.or(owner).unwrap_or(Player::Anyone);
    let discards = |from| Event::Discards { player: player.clone(), card: card.clone(), from };
    Ok(if zones.is_empty() { discards(None) } else { either(zones.into_iter().map(Some).map(discards).collect()) })
}
