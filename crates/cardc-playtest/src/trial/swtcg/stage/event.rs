//! Events that are to happen.

use cardc_ir::swtcg::{CardType, Cause, Counter, Dice, Event, Face, Moment, Period, Place, Player, Selector};
use cardc_swtcg::{CardId, Position};

use super::prop::Trick;
use super::{Errand, Opening, Stage};
use crate::trial::stage::{Conditions, Selectors, Stagehand};

impl Stage<'_> {
    pub fn bring_about(&mut self, event: &Event) {
        match event {
            Event::Either(events) => self.one_of(events).into_iter().for_each(|event| self.event(event)),
            Event::At(moment) => self.moment(moment),
            Event::BuildRoll => self.reach(Opening::Ready),
            Event::WouldAttack { unit: attacker }
            | Event::AttackEnds { attacker }
            | Event::HitsCounted { attacker } => {
                self.attack(attacker, None);
            }
            Event::Attacks { attacker, defender } => self.attack(attacker, defender.as_ref()),
            Event::Natural { attacker, defender, .. } => self.attack(attacker, Some(defender)),
            Event::Rolled(dice) => self.dice(dice),
            Event::WouldDamage { source, target } | Event::Damages { source, target } => {
                self.damage(source.as_ref(), Some(target));
            }
            Event::WouldDiscard { card, from, cause } => self.discard(card, from, cause.as_ref()),
            Event::Discarded { card, from, cause } => self.discard(card, from, cause.as_ref()),
            Event::Deploys { player, unit, to, using } => {
                let card = self.cast_for(player, unit);
                if let Some(Place::Arena(arena)) = to {
                    let arena = self.arena(arena);
                    self.belong(card, arena);
                }
                match using {
                    Some(keyword) => self.use_keyword(card, keyword),
                    None => self.play_from_hand(card),
                }
            }
            Event::Plays { player, card } => {
                let card = self.cast_for(player, card);
                self[card].wish_type(CardType::Battle);
                self.play_from_hand(card);
            }
            Event::Activates { player, unit } => {
                let unit = self.cast_for(player, unit);
                self.activate(unit);
            }
            Event::Draws { player, card } => {
                let card = self.cast_for(player, card);
                self[card].wish_position(Position::Deck);
                let side = self.side_of(card);
                if self.coin() { self.arrange(side, Trick::Draw, None) } else { self.reach(Opening::Build) }
            }
            Event::Retreats { player, unit } => {
                let unit = self.cast_for(player, unit);
                self.retreat(unit);
            }
            Event::Untaps { unit } => {
                let unit = self.cast(unit);
                self.untap(unit);
            }
            Event::Attaches { player, equipment, unit } => {
                let (card, unit) = (self.cast_for(player, equipment), self.cast(unit));
                self[card].wish_type(CardType::Equipment);
                self.board(card, unit);
            }
            Event::Reveals { player, card } => {
                let card = self.cast_for(player, card);
                self[card].wish_position(Position::Hand);
                let side = self.side_of(card);
                self.arrange(side, Trick::Reveal, Some(card));
            }
            Event::Prevents { player, target } => {
                let (side, target) = (self.some_player(player), self.cast(target));
                self.hurt(None, target);
                self.arrange(side, Trick::Prevent, Some(target));
            }
            Event::Counters { player, counter, added, on } => self.count(player, counter, *added, on),
            Event::Puts { player, unit, to } => {
                let card = self.cast_for(player, unit);
                if let Place::Arena(arena) = to {
                    let arena = self.arena(arena);
                    self.belong(card, arena);
                }
                let (side, is_supplied) = (self.side_of(card), self[card].has_subtype(Face::SUBORDINATE));
                self[card].position = Some(if is_supplied { Position::OutOfGame } else { Position::Hand });
                self.arrange(side, if is_supplied { Trick::Take } else { Trick::Put }, Some(card));
            }
            Event::Gains { player, resource } => {
                let side = self.some_player(player);
                if self.coin() { self.arrange(side, Trick::Gain(*resource), None) } else { self.reach(Opening::Ready) }
            }
            Event::Arrives { player, unit, to } => {
                let card = self.cast_for(player, unit);
                self.place(card, to);
                self.arriving.get_or_insert(card);
            }
            Event::Looks { player, cards } => self.look(player, cards),
            Event::Disrupts { player } => {
                let side = self.some_player(player);
                self.disrupt(side);
            }
            Event::Holds(condition) => self.make(condition, true),
        }
    }

    pub fn moment(&mut self, moment: &Moment) {
        match moment {
            Moment::Start(Period::Turn) => self.reach(Opening::Ready),
            Moment::Start(Period::BattlePhase | Period::BattleStep(_)) if self.scope.is_later && self.coin() => {
                self.reach(Opening::Battle);
            }
            Moment::Start(period) | Moment::End(period) => self.period(period),
        }
    }

    /// Play is to pass through the period.
    pub fn period(&mut self, period: &Period) {
        match period {
            Period::NextTurn => self.plan.turns = self.plan.turns.max(2),
            Period::UntapStep(_) => self.reach(Opening::Ready),
            Period::BuildStep(_) | Period::RetreatStep(_) => self.reach(Opening::Build),
            Period::Attack | Period::BeforeAttackDice => self.fight(None, None),
            Period::Turn | Period::BattlePhase | Period::BattleStep(_) => {}
        }
    }

    pub fn dice(&mut self, dice: &Dice) {
        match dice {
            Dice::Attack { attacker, defender } => self.attack(attacker, Some(defender)),
            Dice::Build => self.reach(Opening::Ready),
        }
    }

    pub fn attack(&mut self, attacker: &Selector, defender: Option<&Selector>) {
        let attacker = self.recast(self.attacker, attacker);
        self.fight(Some(attacker), None);
        let defender = defender.map(|defender| self.recast(self.defender, defender));
        self.fight(None, defender);
    }

    /// Returns the unit that is to be damaged.
    pub fn damage(&mut self, source: Option<&Selector>, target: Option<&Selector>) -> CardId {
        let source = source.map(|source| self.recast(self.attacker, source));
        let target = match target {
            Some(target) => self.recast(self.defender, target),
            None => self.defender.unwrap_or_else(|| self.add()),
        };
        self.hurt(source, target);
        target
    }

    /// A card of that player.
    pub fn cast_for(&mut self, player: &Player, selector: &Selector) -> CardId {
        let (card, side) = (self.cast(selector), self.player(player));
        self[card].wish_side(side);
        card
    }

    /// A selector may describe the card as it will be in play, but it must start in the hand.
    pub fn play_from_hand(&mut self, card: CardId) {
        self[card].position.take_if(|position| matches!(position, Position::Arena(_) | Position::BuildZone));
        self.play(card);
    }

    pub fn activate(&mut self, unit: CardId) {
        self.perform(unit, Trick::Draw, None);
        if self[unit].is_printed && self.coin() {
            self.reach(Opening::Build);
        }
        if self[unit].is_printed && self.sometimes(2) {
            self.add_bearer(super::prop::lender(&Trick::Draw));
        }
    }

    /// The player is to put a counter on such a card, or to remove one.
    pub fn count(&mut self, player: &Player, counter: &Counter, added: bool, on: &Selector) {
        let (side, card) = (self.some_player(player), self.cast(on));
        if !added {
            self.put_counters(card, counter, 2);
        }
        let counter = if *counter == Counter::Any { Counter::Damage } else { counter.clone() };
        self.arrange(side, Trick::Count { counter, added }, Some(card));
    }

    pub fn look(&mut self, player: &Player, cards: &Selector) {
        let (side, card) = (self.some_player(player), self.cast(cards));
        self[card].wish_side(Some(side.opponent()));
        let place = match self[card].position.get_or_insert(Position::Hand) {
            Position::Hand => Place::Hand,
            Position::Deck => Place::Deck,
            _ => Place::BuildZone,
        };
        self.arrange(side, Trick::Look(place), Some(card));
    }

    pub fn retreat(&mut self, unit: CardId) {
        if self.sometimes(2) {
            let side = self.side_of(unit);
            return self.arrange(side, Trick::Retreat, Some(unit));
        }
        self.reach(Opening::Build);
        self.plan.errands.push(Errand::Retreat(unit));
    }

    pub fn untap(&mut self, unit: CardId) {
        self[unit].tapped.get_or_insert(true);
        let side = self.side_of(unit);
        if self.sometimes(3) { self.arrange(side, Trick::Untap, Some(unit)) } else { self.reach(Opening::Ready) }
    }

    fn discard(&mut self, card: &Selector, from: &Place, cause: Option<&Cause>) {
        let card = self.cast(card);
        self.place(card, from);
        let side = match cause {
            Some(Cause::Damage(source) | Cause::Attack(source) | Cause::Card(source)) => {
                let source = self.recast(self.attacker, source);
                return self.doom(Some(source), card);
            }
            None if self[card].may_fight() && !self.sometimes(3) => return self.doom(None, card),
            None => self.side_of(card),
            Some(Cause::EffectOf(player)) => self.some_player(player),
        };
        let place = if let Place::Arena(_) | Place::AnyArena = from { Place::Play } else { from.clone() };
        self.arrange(side, Trick::Discard(place), Some(card));
    }
}
