//! Conditions that are to hold, and amounts that are to come out right.

use cardc_ir::Comparison;
use cardc_ir::swtcg::{
    Amount, Arena, Argument, CardType, Condition, Counter, Difference, Fact, Measure, Quantity, Stat,
};
use cardc_swtcg::{CardId, Move, Position};

use super::{Errand, Opening, Stage};

/// No stage needs more cards of one kind.
const MAX_COUNT: i32 = 12;
/// Nor a greater number on a stand-in.
const MAX_VALUE: i32 = 500;

/// What an amount is to be.
#[derive(Clone, Copy)]
pub(super) enum Goal {
    Exactly(i32),
    /// That many steps of whatever size suits the amount. It is for comparing two amounts, neither of them a number.
    Steps(i32),
    /// Anything above 0.
    Some,
}

impl Goal {
    fn value(self, step: i32) -> i32 {
        let value = match self {
            Self::Exactly(value) => value,
            Self::Steps(steps) => steps * step,
            Self::Some => 2 * step,
        };
        value.clamp(0, MAX_VALUE)
    }
}

impl Stage<'_> {
    /// Wishes that the condition be true, or false.
    pub fn make(&mut self, condition: &Condition, holds: bool) {
        match condition {
            Condition::And(parts) | Condition::Or(parts) if matches!(condition, Condition::And(_)) == holds => {
                parts.iter().for_each(|part| self.make(part, holds));
            }
            Condition::And(parts) | Condition::Or(parts) => {
                if let Some(part) = self.one_of(parts) {
                    self.make(part, holds);
                }
            }
            Condition::Not(inner) => self.make(inner, !holds),
            // An attack that is not under way has no attacker to pass the test.
            Condition::Is { subject: cardc_ir::Reference::Role(_), .. } if !holds && self.coin() => {}
            Condition::Is { subject, test } => {
                self.all_meant(subject).into_iter().for_each(|card| self.fit(card, test, holds));
            }
            Condition::Compare { left, comparison, right } => {
                let comparison = if holds { *comparison } else { opposite(*comparison) };
                if self.number(left).is_some() {
                    let goal = self.goal_against(mirrored(comparison), left);
                    self.aim(right, goal);
                } else {
                    let goal = self.goal_against(comparison, right);
                    self.aim(left, goal);
                }
            }
            Condition::Fact(Fact::Controls { player, arena }) => {
                let (side, arena) = (self.some_player(player), self.arena(arena));
                self.add_unit(if holds { side } else { side.opponent() }, arena);
            }
            Condition::Fact(Fact::During(period)) if holds => self.period(period),
            Condition::Fact(Fact::TappedToAttack) if holds => self.fight(None, None),
            Condition::Fact(Fact::Distinct { objects, by }) if holds => {
                let cards = self.cast_all(objects);
                self.tell_apart(&cards, *by);
            }
            Condition::Fact(Fact::During(_) | Fact::TappedToAttack | Fact::Distinct { .. }) => {}
            Condition::Fact(Fact::Alike { objects, by }) => {
                let cards = self.cast_all(objects);
                cards.iter().skip(1).filter(|_| holds).for_each(|card| self.share(*card, cards[0], *by));
            }
            // A keyword's definition is filled in before it is staged.
            Condition::Parameter => {}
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

    /// What something must be to compare so with `amount`, which is staged to allow it.
    pub fn goal_against(&mut self, comparison: Comparison, amount: &Amount) -> Goal {
        let margin = if self.sometimes(2) { self.random.below(3) as i32 } else { 0 };
        let offset = match comparison {
            Comparison::Less => -1 - margin,
            Comparison::AtMost => -margin,
            Comparison::Equal => 0,
            Comparison::AtLeast => margin,
            Comparison::Greater => 1 + margin,
        };
        if let Some(number) = self.number(amount) {
            return Goal::Exactly(number.saturating_add(offset));
        }
        // A number that a player chooses has to be met exactly, so the plan names it.
        if let (Amount::Slot(_), Comparison::Equal) = (amount, comparison) {
            self.aim(amount, Goal::Exactly(2));
            return Goal::Exactly(2);
        }
        let steps = if offset > 0 { self.random.below(2) as i32 } else { 2 };
        self.aim(amount, Goal::Steps(steps));
        Goal::Steps((steps + offset + offset.signum()).max(self.random.below(2) as i32))
    }

    /// The amount, if it is the same in any game.
    pub fn number(&self, amount: &Amount) -> Option<i32> {
        match (amount, self.scope.argument.number()) {
            (Amount::Number(number), _) | (Amount::Parameter, Some(Amount::Number(number))) => Some(*number),
            _ => None,
        }
    }

    /// Wishes that the amount not be 0.
    pub fn raise(&mut self, amount: &Amount) {
        self.aim(amount, Goal::Some);
    }

    fn aim(&mut self, amount: &Amount, goal: Goal) {
        match amount {
            Amount::Number(_) | Amount::Triggering => {}
            Amount::Slot(_) => {
                if let Goal::Exactly(number) = goal {
                    self.plan.choices.push(Move::Number(number.unsigned_abs()));
                }
            }
            Amount::Parameter => {
                if let Some(printed) = self.scope.argument.number().cloned() {
                    self.within(|scope| scope.argument = Argument::None, |stage| stage.aim(&printed, goal));
                }
            }
            Amount::Count(selector) => (0..goal.value(1).min(MAX_COUNT)).for_each(|_| _ = self.cast(selector)),
            Amount::Measure { measure, of } => {
                self.cast_all(of).into_iter().for_each(|card| self.set_measure(card, measure, goal));
            }
            Amount::Times(event) => {
                let times = if let Goal::Some = goal { 1 } else { goal.value(1).min(MAX_COUNT) };
                (0..times).for_each(|_| self.event(event));
            }
            Amount::Quantity(Quantity::Force(_) | Quantity::BuildPoints(_)) if matches!(goal, Goal::Some) => {}
            Amount::Quantity(Quantity::Force(player)) => {
                let (side, spare) = (self.some_player(player), if let Goal::Steps(_) = goal { 6 } else { 0 });
                self.force[side].get_or_insert(goal.value(5).unsigned_abs() + spare);
            }
            Amount::Quantity(Quantity::BuildPoints(player)) => {
                let side = self.some_player(player);
                self.build_points[side].get_or_insert(goal.value(5).unsigned_abs());
            }
            Amount::Quantity(Quantity::BuildRoll) => self.reach(Opening::Ready),
            Amount::Quantity(Quantity::Hits | Quantity::AttackDamage) => self.fight(None, None),
            Amount::Sum(a, b) | Amount::Difference(a, b) => {
                let (first, second) =
                    if self.number(a).is_some() || self.number(b).is_none() && self.coin() { (b, a) } else { (a, b) };
                self.aim(first, goal);
                if self.sometimes(2) {
                    self.aim(second, goal);
                }
            }
            Amount::Multiple(_, inner) => self.aim(inner, goal),
            Amount::Half(_, inner) => {
                self.aim(
                    inner,
                    if let Goal::Exactly(half) = goal { Goal::Exactly(half.saturating_mul(2)) } else { goal },
                );
            }
            Amount::Quotient(inner, by) => self.aim(inner, Goal::Exactly(goal.value(1).saturating_mul(*by))),
            Amount::Quantity(Quantity::TimesLastTurn(event)) => {
                self.aim(&Amount::Times(event.clone()), goal);
                self.plan.turns = self.plan.turns.max(2);
            }
            Amount::Quantity(Quantity::Variety { objects, by }) => {
                let cards: Vec<CardId> =
                    (0..goal.value(1).min(MAX_COUNT)).flat_map(|_| self.cast_all(objects)).collect();
                self.tell_apart(&cards, *by);
            }
        }
    }

    pub fn set_measure(&mut self, card: CardId, measure: &Measure, goal: Goal) {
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

/// A comparison that holds only where this one does not.
pub(super) fn opposite(comparison: Comparison) -> Comparison {
    match comparison {
        Comparison::Less => Comparison::AtLeast,
        Comparison::AtMost | Comparison::Equal => Comparison::Greater,
        Comparison::AtLeast => Comparison::Less,
        Comparison::Greater => Comparison::AtMost,
    }
}

fn mirrored(comparison: Comparison) -> Comparison {
    match comparison {
        Comparison::Less => Comparison::Greater,
        Comparison::AtMost => Comparison::AtLeast,
        Comparison::Equal => Comparison::Equal,
        Comparison::AtLeast => Comparison::AtMost,
        Comparison::Greater => Comparison::Less,
    }
}
