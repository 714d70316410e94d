//! Moves and props that make an event happen.

use cardc_interp::{CardId, Seat};
use cardc_ir::swu::{CardType, DamageKind, Event, Player, Reusable, Selector, Trait, Zone};
use cardc_ir::walk;
use cardc_swu::{Move, opponent};

use super::actor::Place;
use super::prop::{Feat, Trick};
use super::{Stage, Task};
use crate::trial::stage::{MAX_COUNT, Selectors, Stagehand};

impl Stage<'_> {
    pub fn bring_about(&mut self, event: &Event) {
        match event {
            Event::Either(events) => {
                // The first is the likeliest to be possible: a card is more often played than deployed.
                let event = if self.attempt == 0 { events.first() } else { self.one_of(events) };
                event.into_iter().for_each(|event| self.event(event));
            }
            // Each moment comes when the players have run their errands and pass.
            Event::At(_) => {}
            Event::ForOpponent(event) => {
                self.event(event);
                self.scope.you = self.enemy();
            }
            Event::Nth(number, event) => {
                (1..(*number).min(MAX_COUNT.unsigned_abs())).for_each(|_| self.past(event));
                self.event(event);
            }
            Event::Plays { player, card, card_type, using, from, onto } => {
                let card = self.cast_of(player, card);
                self.plan_play(card, *card_type, using.as_deref(), onto.as_ref());
                if let Some(zone) = from.filter(|zone| *zone != Zone::Hand) {
                    self.put_in(card, zone);
                    self.make_playable(card);
                    return self.prop_of(card, Feat::Play(card));
                }
                // A card that is found in the discard pile later was played from the hand.
                if self.is_past {
                    self[card].start.get_or_insert(Place::Hand);
                }
                self.play(card);
            }
            Event::Deploys { player, leader, .. } => {
                let leader = self.cast_of(player, leader);
                self[leader].wish_type(CardType::Leader);
                self.deploy(leader);
            }
            Event::Creates { player, token } => {
                let seat = self.player(player).unwrap_or(self.scope.you);
                self.create(seat, token);
            }
            Event::EntersPlay(cards) => {
                let card = self.cast(cards);
                self.play(card);
            }
            Event::LeavesPlay(cards) => {
                let card = self.cast(cards);
                self.doom(card, None);
            }
            Event::Attacks { attacker, target } => self.attack(attacker, target.as_ref()),
            Event::CompletesAttack(attacker) => self.attack(attacker, None),
            Event::AttacksAndDefeats { attacker, defender } => {
                self.attack(attacker, Some(defender));
                self.overpower();
            }
            Event::Defeated { card, by } => {
                let (card, by) = (self.cast(card), self.player(by));
                self.doom(card, by);
            }
            Event::WouldBeDefeated(cards) => {
                let card = self.cast(cards);
                self.doom(card, None);
            }
            Event::Captured(units) | Event::WouldBeCaptured(units) => {
                let unit = self.cast(units);
                self.capture(unit);
            }
            Event::Damages { player, source, target, kind } => {
                let dealer = self.player(player);
                self.damage(dealer, source.as_ref(), target, *kind, 1);
            }
            Event::WouldDamage { target, kind } => self.damage(None, None, target, *kind, 3),
            Event::Healed(cards) => {
                let card = self.cast(cards);
                self.heal(card);
            }
            Event::Draws { player } => {
                let seat = self.player(player).unwrap_or(self.scope.you);
                self.prop(seat, Feat::Draw);
            }
            Event::Discards { player, card, from } => {
                let card = self.cast_of(player, card);
                self[card].start.get_or_insert(if *from == Some(Zone::Deck) { Place::Deck } else { Place::Hand });
                self.prop_of(card, Feat::Discard(card));
            }
            Event::Readies(cards) => {
                let card = self.cast(cards);
                self.ready(card);
            }
            Event::Attaches { upgrade, unit } => {
                let upgrade = self.upgrade_on(upgrade, unit);
                self.play(upgrade);
            }
            Event::Detaches { upgrade, unit } => {
                let upgrade = self.upgrade_on(upgrade, unit);
                self.doom(upgrade, None);
            }
            Event::Uses { player, ability } => {
                let (unit, seat) = (self.add_unit(), self.player(player).unwrap_or(self.scope.you));
                self[unit].side = Some(if *ability == Reusable::Bounty { opponent(seat) } else { seat });
                self.teach(unit, Trick::reusable(*ability));
                self.doom(unit, Some(seat));
            }
        }
    }

    /// A card of that player.
    pub fn cast_of(&mut self, player: &Player, cards: &Selector) -> CardId {
        let (card, side) = (self.cast(cards), self.player(player));
        self[card].wish_side(side);
        card
    }

    /// The card is to be played as that type, by that keyword, and on such a unit.
    pub fn plan_play(
        &mut self,
        card: CardId,
        card_type: Option<CardType>,
        using: Option<&str>,
        onto: Option<&Selector>,
    ) {
        if let Some(units) = onto {
            let unit = self.recast(self[card].host, units);
            self.attach(card, unit);
        }
        using.into_iter().for_each(|keyword| self.use_keyword(card, keyword));
        card_type.into_iter().for_each(|card_type| self[card].wish_type(card_type));
        if card_type == Some(CardType::Upgrade) {
            self.host_of(card);
        }
    }

    /// The player plays an event that does this.
    pub fn prop(&mut self, seat: Seat, feat: Feat) {
        let card = self.add();
        let actor = &mut self[card];
        (actor.card_type, actor.side, actor.cost) = (Some(CardType::Event), Some(seat), Some(0));
        actor.tricks.push(Trick::Do(feat));
        self.play(card);
    }

    fn prop_of(&mut self, card: CardId, feat: Feat) {
        let seat = self.side_of(card);
        self.prop(seat, feat);
    }

    /// The card does this as an action.
    pub fn perform(&mut self, card: CardId, feat: Feat) {
        self.teach(card, Trick::Do(feat));
        self.schedule(Task::Use { card, source: None, by: None });
    }

    fn attack(&mut self, attacker: &Selector, target: Option<&Selector>) {
        let attacker = self.cast(attacker);
        let index = self.fight(Some(attacker), None);
        if let Some(target) = target {
            let defender = self.opposing(attacker, self.fights[index].defender, target);
            self.fight(Some(attacker), Some(defender));
        }
    }

    pub fn doom(&mut self, card: CardId, by: Option<Seat>) {
        let is_upgrade = self[card].is(CardType::Upgrade) || self[card].place == Some(Place::Attached);
        if !self[card].is(CardType::Base) {
            self[card].start.get_or_insert(if is_upgrade { Place::Attached } else { Place::Arena });
        }
        // It may be an attack that is to defeat it.
        let is_defender = self.fights.iter().any(|fight| fight.defender == Some(card));
        if is_defender && self.coin() {
            return self.overpower();
        }
        let seat = by.unwrap_or_else(|| if self.sometimes(2) { self.any_seat() } else { self.scope.you });
        self.prop(seat, Feat::Defeat(card));
    }

    pub fn capture(&mut self, unit: CardId) {
        let (captor, side) = (self.add_unit(), opponent(self.side_of(unit)));
        self[captor].side = Some(side);
        self.perform(captor, Feat::Capture(unit));
    }

    pub fn heal(&mut self, card: CardId) {
        self[card].damage.get_or_insert(2);
        self.prop_of(card, Feat::Heal(card));
    }

    pub fn ready(&mut self, card: CardId) {
        self[card].exhausted.get_or_insert(true);
        self.prop_of(card, Feat::Ready(card));
    }

    pub fn create(&mut self, seat: Seat, token: &Selector) {
        let mut named = None;
        walk::each(token, |test: &Trait| {
            if let Trait::Named(title) = test {
                named = Some(title.clone());
            }
        });
        let units = self.pool.setting.tokens.iter().filter(|token| token.face.card_type == CardType::Unit);
        let titles: Vec<String> = units.map(|token| token.face.title.clone()).collect();
        let own = (token == &Selector::THIS && self.card.face.token).then(|| self.card.face.title.clone());
        if let Some(title) = named.or(own).or_else(|| self.one_of(&titles).cloned()) {
            self.prop(seat, Feat::Create(title));
        }
    }

    fn damage(
        &mut self,
        dealer: Option<Seat>,
        source: Option<&Selector>,
        target: &Selector,
        kind: Option<DamageKind>,
        usual: i32,
    ) {
        let amount = if self.sometimes(2) { 1 + self.random.below(8) as i32 } else { usual };
        let source = source.map(|source| self.cast_for(dealer.unwrap_or(self.scope.you), source)[0]);
        let dealer = source.map(|source| self.side_of(source)).or(dealer);
        let target = self.cast_for(opponent(dealer.unwrap_or(self.enemy())), target)[0];
        let victim = self.side_of(target);
        let dealer = dealer.unwrap_or(opponent(victim));
        let feat = match kind {
            Some(DamageKind::Indirect) => Feat::Indirect,
            Some(DamageKind::NonCombat) => Feat::Damage(target, amount),
            None if source.is_none() || self.sometimes(3) => Feat::Damage(target, amount),
            Some(DamageKind::Combat) | None => {
                let attacker = source.unwrap_or_else(|| self.add_unit());
                self[attacker].power.get_or_insert(amount);
                self.fight(Some(attacker), Some(target));
                return;
            }
        };
        self.plan.choices.push(Move::Card(target));
        match source {
            Some(source) => self.perform(source, feat),
            None => self.prop(dealer, feat),
        }
    }

    fn upgrade_on(&mut self, upgrade: &Selector, unit: &Selector) -> CardId {
        let upgrade = self.cast(upgrade);
        let unit = self.recast(self[upgrade].host, unit);
        self.attach(upgrade, unit);
        upgrade
    }
}
