//! Facts that are to hold, and numbers that are to come out right.

use cardc_ir::swtcg::{Amount, Arena, CardType, Counter, Difference, Fact, Measure, Quantity, Stat};
use cardc_swtcg::{CardId, Position};

use super::{Errand, Opening, Stage};
use crate::trial::stage::{Conditions, Goal, MAX_COUNT, Selectors, Stagehand};

impl Stage<'_> {
    pub fn wish_fact(&mut self, fact: &Fact, holds: bool) {
        match fact {
            Fact::Controls { player, arena } => {
                let (side, arena) = (self.some_player(player), self.arena(arena));
                self.add_unit(if holds { side } else { side.opponent() }, arena);
            }
            Fact::During(period) if holds => self.period(period),
            Fact::TappedToAttack if holds => self.fight(None, None),
            Fact::Distinct { objects, by } if holds => {
                let cards = self.cast_all(objects);
                self.tell_apart(&cards, *by);
            }
            Fact::During(_) | Fact::TappedToAttack | Fact::Distinct { .. } => {}
            Fact::Alike { objects, by } => {
                let cards = self.cast_all(objects);
                cards.iter().skip(1).filter(|_| holds).for_each(|card| self.share(*card, cards[0], *by));
            }
        }
    }

    pub fn wish_quantity(&mut self, quantity: &Quantity, goal: Goal) {
        match quantity {
            Quantity::Force(_) | Quantity::BuildPoints(_) if matches!(goal, Goal::Some) => {}
            Quantity::Force(player) => {
                let (side, spare) = (self.some_player(player), if let Goal::Steps(_) = goal { 6 } else { 0 });
                self.force[side].get_or_insert(goal.value(5).unsigned_abs() + spare);
            }
            Quantity::BuildPoints(player) => {
                let side = self.some_player(player);
                self.build_points[side].get_or_insert(goal.value(5).unsigned_abs());
            }
            Quantity::BuildRoll => self.reach(Opening::Ready),
            Quantity::Hits | Quantity::AttackDamage => self.fight(None, None),
            Quantity::TimesLastTurn(event) => {
                self.aim(&Amount::Times(event.clone()), goal);
                self.plan.turns = self.plan.turns.max(2);
            }
            Quantity::Variety { objects, by } => {
                let cards: Vec<CardId> =
                    (0..goal.value(1).min(MAX_COUNT)).flat_map(|_| self.cast_all(objects)).collect();
                self.tell_apart(&cards, *by);
            }
        }
    }

    fn tell_apart(&mut self, cards: &[CardId], by: Difference) {
        for (&card, index) in cards.iter().zip(0..) {
            match by {
                Difference::Name => {}
                Difference::Speed => _ = self[card].speed.get_or_insert(10 + 10 * index),
                Difference::Arena => self.stand(card, Arena::ALL[index as usize % 3]),
            }
        }
    }

    pub fn wish_measure(&mut self, card: CardId, measure: &Measure, goal: Goal) {
        let count = goal.value(1).unsigned_abs();
        let actor = &mut self[card];
        let cost = actor.cost.unwrap_or(4).unsigned_abs();
        match measure {
            Measure::Stat(_) | Measure::Printed(_) | Measure::RemainingHealth if matches!(goal, Goal::Some) => {}
            Measure::Stat(stat) | Measure::Printed(stat) => match stat {
                Stat::Speed => _ = actor.speed.get_or_insert(goal.value(20)),
                Stat::Power => _ = actor.power.get_or_insert(goal.value(2)),
                Stat::Health => _ = actor.health.get_or_insert(goal.value(2).max(1)),
            },
            Measure::RemainingHealth => _ = actor.remaining_health.get_or_insert(count.max(1)),
            Measure::BuildCost | Measure::PrintedBuildCost => _ = actor.cost.get_or_insert(goal.value(2)),
            Measure::ForceCost => {
                actor.wish_type(CardType::Battle);
                actor.force_cost.get_or_insert(goal.value(2));
            }
            Measure::Counters(counter) => self.put_counters(card, counter, count),
            Measure::ExtraBuildCounters => self.put_counters(card, &Counter::Build, cost + count),
            Measure::RemainingBuildCost => self.put_counters(card, &Counter::Build, cost.saturating_sub(count)),
            Measure::StackSize => {
                for _ in 1..count.min(MAX_COUNT.unsigned_abs()) {
                    let version = self.add();
                    self.make_version(version, card);
                    self[version].wish_position(Position::Beneath(card));
                }
            }
        }
    }

    pub fn put_counters(&mut self, card: CardId, counter: &Counter, count: u32) {
        let is_to_be_played = self.plan.errands.contains(&Errand::Play(card));
        let actor = &mut self[card];
        match counter {
            Counter::Any if actor.works_in_build_zone() => {
                self.put_counters(card, &Counter::Named(Counter::RESOURCE.into()), count)
            }
            Counter::Damage | Counter::Any => _ = actor.damage.get_or_insert(count),
            Counter::Build => {
                actor.build_counters.get_or_insert(count);
                let is_unbuilt =
                    is_to_be_played && actor.position == Some(Position::Hand) || actor.is(CardType::Mission);
                if is_unbuilt || matches!(actor.position, None | Some(Position::BuildZone)) {
                    actor.position = Some(Position::PartiallyBuilt);
                }
            }
            Counter::Named(kind) if actor.counters.iter().any(|(known, _)| known == kind) => {}
            Counter::Named(kind) => actor.counters.push((kind.clone(), count)),
        }
    }
}
