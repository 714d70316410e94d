//! An occasion on which a rule makes a difference.

use cardc_interp::CardId;
use cardc_ir::swu::{AbilityKind, Aspect, CardType, CostChange, Deed, Harm, PlayPattern, Role, Rule, Selector, Trait};
use cardc_swu::{Move, opponent};

use super::Stage;
use super::prop::{self, Feat, Trick};
use super::selector::other_arena;
use crate::trial::stage::{Conditions, Effects, Selectors, Stagehand};

/// More than any unit's HP.
const LETHAL: i32 = 20;

impl Stage<'_> {
    pub fn test_rule(&mut self, rule: &Rule) {
        let (you, enemy) = (self.scope.you, self.enemy());
        match rule {
            Rule::Cost { plays, change } => {
                let card = self.play_like(plays);
                match change {
                    CostChange::Add(amount) => {
                        self.raise(amount);
                        let side = self.side_of(card);
                        let more = self.number(amount).unwrap_or(0).max(0);
                        self.budget[side] = self.budget[side].saturating_add(more);
                    }
                    CostChange::Free | CostChange::EntersReady => {}
                    CostChange::Gain(keyword) => self.exercise(card, &AbilityKind::Keyword(keyword.clone()).into()),
                    CostChange::LoseAbilities => self.teach(card, Trick::Do(Feat::Draw)),
                    CostChange::IgnorePenalty(aspect) => {
                        let own = &self.card.face.aspects;
                        let foreign = Aspect::ALL.into_iter().find(|aspect| !own.contains(aspect));
                        aspect.or(foreign).into_iter().for_each(|aspect| self.grant(card, &Trait::Aspect(aspect)));
                        self.covers_aspects = false;
                    }
                }
            }
            Rule::Tax { plays, cost } => {
                let card = self.play_like(plays);
                let payer = self.side_of(card);
                self.within(|scope| scope.you = payer, |stage| stage.cost(cost));
            }
            Rule::MayPlay { player, cards, cost, onto, .. } => {
                let card = self.cast_of(player, cards);
                self.plan_play(card, None, None, onto.as_ref());
                self.play(card);
                self[card].player = self.player(player);
                if let Some(cost) = cost {
                    self[card].is_played = false;
                    let payer = self[card].player.unwrap_or(you);
                    self.within(|scope| scope.you = payer, |stage| stage.cost(cost));
                }
            }
            Rule::DefeatToPay { up_to, .. } => {
                self.raise(up_to);
                let unit = self.add();
                self.exploit(unit);
                self.play(self.scope.this);
            }
            Rule::EntersReady(cards) if cards.conjuncts().contains(&Selector::Has(Trait::Token)) => {
                self.create(you, cards)
            }
            Rule::EntersReady(cards) => {
                let card = self.cast(cards);
                self.play(card);
            }
            Rule::Guard(guards) => {
                let guard = self.cast(guards);
                self.fight(None, Some(guard));
            }
            Rule::IgnoreGuards(attackers) => {
                let (attacker, guard) = (self.cast(attackers), self.add_unit());
                let (side, arena) = (opponent(self.side_of(attacker)), self.arena_of(attacker));
                (self[guard].side, self[guard].arena) = (Some(side), Some(arena));
                self.teach(guard, Trick::Guard);
                self.fight(Some(attacker), None);
            }
            Rule::Reach { attackers, arena } => {
                let (attacker, defender) = (self.cast(attackers), self.add_unit());
                self.stand(attacker, other_arena(*arena));
                self.stand(defender, *arena);
                self.fight(Some(attacker), Some(defender));
            }
            Rule::StrikeFirst(attackers) | Rule::SpillDamage(attackers) => {
                let attacker = self.cast(attackers);
                self.give_role(attacker, &Role::Attacker);
                self.overpower();
            }
            Rule::ExtraPilots { units, .. } => self.crowd(units),
            Rule::AssignIndirect { source } => {
                let victim = self.add_unit();
                self[victim].side = Some(enemy);
                self.plan.choices.push(Move::Card(victim));
                match source {
                    Some(source) => {
                        let source = self.cast(source);
                        self.perform(source, Feat::Indirect);
                    }
                    None => self.prop(you, Feat::Indirect),
                }
            }
            Rule::MoreIndirect(amount) => {
                self.raise(amount);
                self.prop(you, Feat::Indirect);
            }
            Rule::Endure(units) => {
                let unit = self.cast(units);
                self.prop(enemy, Feat::Damage(unit, LETHAL));
            }
            Rule::Forbid(deed) => self.attempt_deed(deed),
        }
    }

    fn play_like(&mut self, plays: &PlayPattern) -> CardId {
        let card = self.cast_of(&plays.player, &plays.cards);
        self.plan_play(card, None, None, plays.onto.as_ref());
        self.play(card);
        card
    }

    /// A Pilot is to be played on a unit that has one.
    fn crowd(&mut self, units: &Selector) {
        let unit = self.cast(units);
        let Some((keyword, hosts)) = prop::piloting(self.pool) else { return };
        self.fit(unit, &hosts, true);
        let is_aboard = |stage: &Self| stage.ids().any(|card| stage[card].host == Some(unit));
        for is_played in [false, true] {
            if is_played || !is_aboard(self) {
                let (pilot, side) = (self.add(), self.side_of(unit));
                (self[pilot].card_type, self[pilot].side) = (Some(CardType::Unit), Some(side));
                self.grant(pilot, &Trait::Subtype("Pilot".to_owned()));
                self.teach(pilot, Trick::Keyword(keyword.clone()));
                self.attach(pilot, unit);
                if is_played {
                    self.play(pilot);
                }
            }
        }
    }

    fn attempt_deed(&mut self, deed: &Deed) {
        match deed {
            Deed::Attack { attacker, target } => {
                let attacker = attacker.as_ref().map(|attacker| self.cast(attacker));
                let defender = target.as_ref().map(|target| match attacker {
                    Some(attacker) => self.opposing(attacker, None, target),
                    None => self.cast(target),
                });
                self.fight(attacker, defender);
                // An attack that must be made needs something else to fall on.
                if let Some(base) = defender.filter(|&card| self[card].is(CardType::Base)) {
                    let unit = self.add_unit();
                    self[unit].side = self[base].side;
                }
            }
            Deed::Play { player, cards } => {
                let card = self.cast_of(player, cards);
                self.play(card);
            }
            Deed::Ready(cards) => {
                let card = self.cast(cards);
                self.ready(card);
            }
            Deed::ReadyInRegroup(cards) => {
                let card = self.cast(cards);
                self[card].exhausted.get_or_insert(true);
            }
            Deed::Heal(cards) => {
                let card = self.cast(cards);
                self.heal(card);
            }
            Deed::Harm { objects, harms } => {
                let card = self.cast(objects);
                let foe = opponent(self.side_of(card));
                match self.one_of(harms) {
                    Some(Harm::Capture) => self.capture(card),
                    Some(Harm::Damage) => self.prop(foe, Feat::Damage(card, 1)),
                    Some(Harm::Defeat) => self.prop(foe, Feat::Defeat(card)),
                    Some(Harm::ReturnToHand) => self.prop(foe, Feat::Return(card)),
                    None => {}
                }
            }
        }
    }
}
