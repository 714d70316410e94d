//! An occasion on which a changed rule makes a difference.

use cardc_ir::swtcg::{Arena, CardType, Counter, DamagePattern, Deed, Measure, Rule, Side};
use cardc_swtcg::{CardId, Position};

use super::prop::{self, Trick};
use super::{Errand, Opening, Stage};
use crate::trial::stage::{Conditions, Effects, Goal, Selectors, Stagehand};

/// The most cards that the rules let a stack hold.
const FULL_STACK: i32 = 4;

impl Stage<'_> {
    pub fn test_rule(&mut self, rule: &Rule) {
        match rule {
            Rule::Forbid(deed) | Rule::Waive(deed) => self.deed(deed),
            Rule::Tax { deed, cost } => {
                self.deed(deed);
                self.effect(cost);
            }
            Rule::CostIs { cards, .. } => {
                self.deed(&Deed::Play { player: cardc_ir::Player::Anyone, cards: cards.clone() })
            }
            Rule::Cost { deed, by, .. } => {
                self.deed(deed);
                self.raise(by);
            }
            Rule::MustAttack { attacker, defender } => self.attack(attacker, Some(defender)),
            Rule::MayAttack { attacker, defender, power } => {
                self.attack(attacker, Some(defender));
                power.iter().for_each(|power| self.raise(power));
                if let Some((attacker, defender)) = self.attacker.zip(self.defender).filter(|_| !self.sometimes(3)) {
                    let is_open = self[defender].types.len() != 1 && !self[defender].is_printed;
                    let (lead, other) = if is_open { (attacker, defender) } else { (defender, attacker) };
                    let arena = self.arena_of(lead);
                    self[other].barred_types.push(arena.unit_type());
                    let elsewhere = self.open_arenas(other).into_iter().find(|it| *it != arena);
                    if let Some(elsewhere) = elsewhere.filter(|_| self[other].types.len() > 1) {
                        self.stand(other, elsewhere);
                    }
                }
            }
            Rule::PreventDamage(DamagePattern { from, to, .. }) => _ = self.damage(from.as_ref(), to.as_ref()),
            Rule::AddToDice { units, amount } | Rule::AttackDice { units, dice: amount } => {
                self.attack(units, None);
                self.raise(amount);
            }
            Rule::HitOnlyOn { units, .. } => {
                let unit = self.cast(units);
                self.fight(None, Some(unit));
            }
            Rule::DivideHits { attacker, .. } => {
                let (attacker, defender, other) = (self.cast(attacker), self.add(), self.add());
                self.doom(Some(attacker), defender);
                [defender, other].into_iter().for_each(|unit| self.oppose(attacker, unit));
            }
            Rule::CompleteWithForce { cards, counters } => {
                let (card, needed) = (self.cast(cards), self.number(counters).unwrap_or(3).max(1));
                self.put_counters(card, &Counter::Build, needed.unsigned_abs());
                self.plan.errands.push(Errand::Play(card));
            }
            Rule::ExtraPilots { units, pilots, .. } => {
                let (unit, first, second) = (self.cast(units), self.add(), self.cast(pilots));
                self.mount(first, unit);
                self.board(second, unit);
            }
            Rule::CarryAtMost { units, count, carried } => {
                let unit = self.cast(units);
                for _ in 0..(*count).min(4) {
                    let card = self.cast(carried);
                    self.mount(card, unit);
                }
                let card = self.add();
                self.fit(card, carried, true);
                self.board(card, unit);
            }
            Rule::MayBoard { cards, units } => {
                let (card, unit) = (self.cast(cards), self.cast(units));
                self.board_by_exception(card, unit);
            }
            Rule::MayStayTapped { units } => {
                let unit = self.cast(units);
                self.untap(unit);
            }
            Rule::Expose { cards } => _ = self.cast(cards),
            Rule::WinSpeedTies { units } => {
                let (unit, rival) = (self.cast(units), self.add());
                self.oppose(unit, rival);
                let speed = *self[unit].speed.get_or_insert(30);
                self[rival].speed.get_or_insert(speed);
            }
            Rule::BattleOrder(_) => {}
            Rule::Control { player, arena } => {
                let (side, arena) = (self.some_player(player), self.arena(arena));
                self.add_unit(side.opponent(), arena);
                self.hold_another(side, arena);
            }
            Rule::MayPlay { cards, cost, .. } => {
                let (card, you) = (self.cast(cards), self.scope.you);
                self[card].wish_side(Some(you));
                // Without another cost, the rule shows only in a place from which cards are not played.
                self[card].wish_position(if cost.is_some() { Position::PartiallyBuilt } else { Position::Discard });
                cost.iter().for_each(|cost| self.cost(cost));
                self.play(card);
            }
            Rule::MayStack { cards, units } => {
                let (unit, card) = (self.cast(units), self.cast(cards));
                self.stack(card, unit);
            }
            Rule::StackRoom { units, .. } => {
                let (unit, version) = (self.cast(units), self.add());
                self.set_measure(unit, &Measure::StackSize, Goal::Exactly(FULL_STACK));
                self.make_version(version, unit);
                self.stack(version, unit);
            }
            Rule::SecretDice { units } => {
                self.attack(units, None);
                // What a player sees matters where that player has something to decide.
                if let Some(attacker) = self.attacker {
                    let other = self.side_of(attacker).opponent();
                    self.arrange(other, Trick::Prevent, None);
                }
            }
            Rule::DoubleCounters { attackers } => self.attack(attackers, None),
            Rule::PreventAnyway { units } => {
                let (unit, attacker) = (self.cast(units), self.add());
                self.give(attacker, Some(prop::no_prevention()));
                self.fight(Some(attacker), Some(unit));
                self.perform(unit, Trick::Prevent, Some(unit));
                if self[unit].is_printed && self.sometimes(2) {
                    self.add_bearer(prop::lender(&Trick::Prevent));
                }
            }
            Rule::AttackFirst { units } => {
                let (unit, rival) = (self.cast(units), self.add());
                self.oppose(unit, rival);
                let speed = *self[unit].speed.get_or_insert(30);
                self[rival].speed.get_or_insert(speed.saturating_add(50));
            }
        }
    }

    /// As [`Self::board`], but the rules alone do not allow it.
    fn board_by_exception(&mut self, card: CardId, unit: CardId) {
        let (side, you) = (self[card].side, self.scope.you);
        self[unit].wish_side(side.or(Some(you)));
        if self[card].may_be_unit() {
            self[unit].barred_types.push(CardType::Character);
            let of_any_unit = prop::pilot();
            self[card].abilities.retain(|ability| *ability != of_any_unit);
            self.give(card, Some(prop::pilot_of("Raft")));
            self[card].wish_type(CardType::Character);
        } else if self[card].arenas.is_empty() {
            let own = self.arena_of(unit);
            self[card].arenas.extend(Arena::ALL.into_iter().find(|arena| *arena != own));
            self.give(card, prop::equip(self.pool));
        }
        let side = self[unit].side;
        self[card].wish_side(side);
        if self[card].is(CardType::Equipment) {
            self[card].wish_position(Position::BuildZone);
        }
        self.reach(Opening::Build);
        self.plan.errands.push(Errand::Board { card, unit });
    }

    /// With one more arena, the game hangs on this one.
    pub fn hold_another(&mut self, side: Side, arena: Arena) {
        let others: Vec<Arena> = Arena::ALL.into_iter().filter(|other| *other != arena).collect();
        if let Some(&other) = self.one_of(&others) {
            self.add_unit(side, other);
        }
    }
}
