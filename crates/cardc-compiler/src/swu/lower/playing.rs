//! Playing a card and attacking, as part of an ability.

use cardc_grammar::Rule;
use cardc_ir::swu::{
    self, Action, Attack, CardType, CostChange, Effect, Fate, Kind, Play, PlayPattern, Selector, Trait, Which, Works,
    Zone,
};

use super::abilities::wrong_type;
use super::events::{card_type, without_zones};
use super::groups::as_cards;
use super::joining::Revision;
use super::keywords::using;
use super::noun::{Noun, Quantifier};
use super::{Lowered, Lowerer, Mood, child_among, kind};
use crate::parse::Phrase;

impl Lowerer<'_> {
    pub(super) fn play(&mut self, verb: Phrase) -> Lowered<Play> {
        let ways = || verb.all(Rule::swu_play_way);
        if let Some(way) = ways().find(|way| way.says("paying") || way.says("replacing")) {
            return way.refuse("this can be said only of how a card may be played from now on");
        }
        let (player, using) = (self.actor(), ways().find_map(using));
        let mut played_as = ways().find_map(card_type);
        self.state.playing_onto = Some(None);
        let cards = self.objects_where(verb.nth(0)?, |this, noun| {
            let searched = noun
                .source
                .as_ref()
                .map(|it| &it.description)
                .filter(|it| it.conjuncts().contains(&Selector::Has(Trait::ThisWay(Fate::Searched))));
            let cards = as_cards(searched.unwrap_or(&noun.selector).clone(), false);
            let is = |card_type: &CardType| cards.conjuncts().contains(&Selector::Has(Trait::Type(*card_type)));
            played_as = played_as.or([CardType::Unit, CardType::Upgrade].into_iter().find(is));
            Ok(if noun.source.is_some() { noun } else { this.playable(noun, using.as_deref()) })
        })?;
        self.tag("played");
        let named = ways().find_map(|way| way.child(Rule::swu_objects)).map(|unit| self.aside(|this| this.test(unit)));
        let onto = named.transpose()?.or(self.state.playing_onto.take().flatten());
        if onto.is_some() && *played_as.get_or_insert(CardType::Upgrade) != CardType::Upgrade {
            return Err(wrong_type(verb, "only an upgrade is played on a unit"));
        }
        let (free, ignore_penalty) = (ways().any(|way| way.says("free")), ways().any(|way| way.says("ignoring")));
        Ok(Play {
            player,
            cards,
            card_type: played_as,
            using,
            discount: None,
            free,
            ignore_penalty,
            onto,
            enters_ready: false,
        })
    }

    /// A card is played from hand unless the words or the keyword say otherwise, and a pilot counts as an upgrade (7.5.17).
    fn playable<'t>(&self, noun: Noun<'t>, using: Option<&str>) -> Noun<'t> {
        let cards = as_cards(noun.selector.clone(), false);
        let upgrade = Selector::Has(Trait::Type(CardType::Upgrade));
        let pilots = || self.pilot_keywords().into_iter().map(|name| Selector::Has(Trait::Keyword(name)));
        let widened = |test: &Selector| {
            if *test == upgrade { Selector::or(pilots().chain([test.clone()])) } else { test.clone() }
        };
        let mut tests: Vec<Selector> = cards.conjuncts().iter().map(widened).collect();
        if super::nouns::is_nowhere(&cards) {
            let resources = using.is_some_and(|name| self.keyword_works(name, Works::InResources))
                || tests.contains(&kind(Kind::Resource));
            tests.retain(|test| !resources || *test != kind(Kind::Card));
            tests.extend([
                if resources { kind(Kind::Resource) } else { Selector::Has(Trait::In(Zone::Hand)) },
                Selector::ControlledBy(self.actor()),
            ]);
        }
        tests.extend(using.map(|name| Selector::Has(Trait::Keyword(name.to_owned()))));
        Noun { selector: Selector::and(tests), ..noun }
    }

    /// The play that was just described once more, with a change, if `cards` are what it plays.
    pub(super) fn amended(&mut self, cards: &Selector, change: impl FnOnce(&mut Play)) -> Option<Effect> {
        let Some((Action::Play(play), _)) = &self.state.action else { return None };
        let mut play = Some(play.clone()).filter(|play| is_played(play, cards))?;
        change(&mut play);
        self.state.revision = Some(Revision::Amends);
        Some(self.act(Action::Play(play)))
    }

    /// "You may play ..." in a constant ability, or for a time.
    pub(super) fn permission(&mut self, verb: Phrase) -> Lowered<Vec<swu::Rule>> {
        let ways = || verb.all(Rule::swu_play_way);
        let player = self.actor();
        let mut cards = as_cards(self.test(verb.nth(0)?)?, false);
        if self.state.mood == Mood::Static && cards.conjuncts().contains(&Selector::THIS) {
            self.state.works =
                Some(match (cards.conjuncts().contains(&kind(Kind::Resource)), &without_zones(cards).2[..]) {
                    (true, []) => Works::InResources,
                    (false, [Zone::DiscardPile]) => Works::InDiscardPile,
                    (false, []) => Works::WhilePlayed,
                    _ => {
                        return verb
                            .refuse("an ability can let its card be played from the discard pile or the resources");
                    }
                });
            cards = Selector::THIS;
        }
        let onto = ways().find_map(|way| way.child(Rule::swu_objects)).map(|unit| self.test(unit)).transpose()?;
        if let Some(way) = ways().find(|way| {
            way.has(Rule::swu_using) || way.has(Rule::swu_as_type) && (onto.is_none() || way.mentions("as a unit"))
        }) {
            return way.refuse("this can be said only of a card that is played at once");
        }
        let is_on = |test: &Selector| matches!(test, Selector::Has(Trait::On(_))) && !verb.mentions("that was");
        if cards.conjuncts().iter().any(is_on) || onto.is_some() && !ways().any(|way| way.has(Rule::swu_as_type)) {
            return verb.refuse("only a card that is played at once, or \"as an upgrade\", can be limited to a unit");
        }
        let price = ways().find_map(|way| child_among(way, &[Rule::swu_placeholder, Rule::swu_price]));
        let is_free = ways().any(|way| way.says("free"));
        let cost = match price {
            Some(price) if is_free => return price.refuse("a card that is free has no price"),
            Some(price) => Some(Box::new(self.price(price)?)),
            None => is_free.then(|| Box::new(Effect::Sequence(Vec::new()))),
        };
        let plays = PlayPattern { player: player.clone(), cards: cards.clone(), onto: None, which: Which::Each };
        let changes = ways()
            .any(|way| way.says("ignoring"))
            .then_some(swu::Rule::Cost { plays, change: CostChange::IgnorePenalty(None) });
        let may_play =
            swu::Rule::MayPlay { player, cards, cost, onto, restock: ways().any(|way| way.says("replacing")) };
        Ok([may_play].into_iter().chain(changes).collect())
    }

    /// Only a ready unit of the player's own can attack, so no other is offered.
    pub(super) fn attack(&mut self, verb: Phrase) -> Lowered<Attack> {
        let mut lists = verb.all(Rule::swu_objects).rev();
        let (attackers, target) = (lists.next().unwrap_or(verb), lists.next());
        let target = target.map(|target| self.aside(|this| this.test(target))).transpose()?;
        let even_if_exhausted = verb.says("even");
        let attacker = self.objects_where(attackers, |this, noun| {
            let ready = (!even_if_exhausted).then(|| Selector::Has(Trait::Exhausted).negated());
            let able = Selector::and(ready.into_iter().chain([Selector::ControlledBy(this.actor())]));
            Ok(if noun.quantifier == Quantifier::Known { noun } else { noun.narrowed(able) })
        })?;
        Ok(Attack { attacker, even_if_exhausted, target })
    }
}

/// Whether `cards` are those of the play, however it has described them.
pub(super) fn is_played(play: &Play, cards: &Selector) -> bool {
    let is_remembered = matches!(play.cards, Selector::Remember { slot, .. } if Selector::slot(slot) == *cards);
    is_remembered || play.cards == *cards || matches!(cards, Selector::Is(_)) && play.cards.conjuncts().contains(cards)
}
