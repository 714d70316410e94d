//! Facts that are to hold, and numbers that are to come out right.

use cardc_interp::CardId;
use cardc_ir::swu::{Amount, Aspect, Attribute, Fact, Measure, Quantity, Role, Selector, Stat, Trait};
use cardc_swu::opponent;

use super::actor::Place;
use super::prop::Trick;
use super::{Stage, Task};
use crate::trial::stage::{Goal, MAX_COUNT, Selectors, Stagehand};

impl Stage<'_> {
    pub fn wish_fact(&mut self, fact: &Fact, holds: bool) {
        match fact {
            Fact::HasInitiative(player) => {
                let seat = self.player(player).map(|seat| if holds { seat } else { opponent(seat) });
                self.initiative = self.initiative.or(seat);
            }
            Fact::InitiativeTaken if holds => {
                self.earlier(|stage| stage.schedule(Task::TakeInitiative(stage.enemy())));
            }
            Fact::Alike { objects, by } if holds => {
                let cards = self.cast_all(objects);
                cards.iter().skip(1).for_each(|&card| self.share(card, cards[0], *by));
            }
            Fact::Distinct { objects, by } if holds => {
                let cards = self.cast_all(objects);
                self.tell_apart(&cards, *by);
            }
            Fact::SameArena(objects) if holds => {
                let cards = self.cast_all(objects);
                let arena = self.arena_of(cards[0]);
                cards.into_iter().for_each(|card| self.stand(card, arena));
            }
            Fact::InitiativeTaken
            | Fact::DuringActionPhase
            | Fact::Alike { .. }
            | Fact::Distinct { .. }
            | Fact::SameArena(_) => {}
        }
    }

    pub fn wish_quantity(&mut self, quantity: &Quantity, goal: Goal) {
        let count = goal.value(1).min(MAX_COUNT);
        match quantity {
            Quantity::Variety { objects, by } => {
                let cards: Vec<CardId> = (0..count).flat_map(|_| self.cast_all(objects)).collect();
                self.tell_apart(&cards, *by);
            }
            Quantity::Total(event) => (0..count).for_each(|_| self.past(event)),
            Quantity::ExcessDamage => self.overpower(),
        }
    }

    /// The attacker is to deal more damage than the defending unit can take.
    pub fn overpower(&mut self) {
        let (attacker, defender) = (self.holder_of(Role::Attacker), self.holder_of(Role::Defender));
        let hp = *self[defender].remaining_hp.get_or_insert(1);
        self.wish_stat(attacker, Stat::Power, hp + 1, true);
    }

    fn tell_apart(&mut self, cards: &[CardId], by: Attribute) {
        for (&card, index) in cards.iter().zip(0..) {
            match by {
                Attribute::Name => {}
                Attribute::Subtype => self.grant(card, &Trait::Subtype(format!("Clan {}", index + 1))),
                Attribute::Aspect => self.grant(card, &Trait::Aspect(Aspect::ALL[index % Aspect::ALL.len()])),
                Attribute::Cost => _ = self[card].cost.get_or_insert(index as i32 + 1),
            }
        }
    }

    /// A number of one known card that is printed, or that has been settled.
    pub fn printed_amount(&mut self, amount: &Amount) -> Option<i32> {
        let Amount::Measure { measure, of } = amount else { return None };
        let Selector::Is(reference) = &**of else { return None };
        let card = self.meant(reference);
        if *measure == Measure::Paid {
            self.earlier(|stage| stage.play(card));
        }
        let actor = &self[card];
        match measure {
            Measure::Stat(Stat::Power) => actor.power,
            Measure::Stat(Stat::Hp) => actor.hp,
            Measure::RemainingHp => actor.remaining_hp.or(actor.hp.map(|hp| hp - actor.damage.unwrap_or(0))),
            Measure::Damage => actor.damage,
            Measure::Cost | Measure::Paid => actor.cost,
        }
    }

    pub fn wish_measure(&mut self, card: CardId, measure: Measure, goal: Goal) {
        let step = if self.sometimes(2) { 1 + self.random.below(4) as i32 } else { 2 };
        let is_vague = matches!(goal, Goal::Some);
        match measure {
            Measure::Stat(Stat::Power) if is_vague => self.wish_stat(card, Stat::Power, 2, true),
            Measure::Stat(Stat::Hp) | Measure::RemainingHp | Measure::Cost if is_vague => {}
            Measure::Stat(stat) => self.wish_stat(card, stat, goal.value(step), false),
            Measure::RemainingHp => _ = self[card].remaining_hp.get_or_insert(goal.value(step).max(1)),
            Measure::Damage => _ = self[card].damage.get_or_insert(goal.value(1)),
            Measure::Cost => _ = self[card].cost.get_or_insert(goal.value(step)),
            Measure::Paid => {
                self.earlier(|stage| stage.play(card));
                let discount = *self[card].cost.get_or_insert(goal.value(step)) - goal.value(step);
                if discount > 0 && !is_vague {
                    self.teach(card, Trick::Discount(discount));
                }
            }
        }
    }

    /// A real unit gets an upgrade that makes up the difference, unless it has enough and `may_exceed` the value.
    pub fn wish_stat(&mut self, card: CardId, stat: Stat, value: i32, may_exceed: bool) {
        let is_in_arena = self[card].is_printed && self[card].settled_start() == Place::Arena;
        let (known, value) = match stat {
            Stat::Power => (&mut self[card].power, value),
            Stat::Hp => (&mut self[card].hp, value.max(1)),
        };
        let lack = value.saturating_sub(*known.get_or_insert(value));
        if is_in_arena && (lack > 0 || lack < 0 && !may_exceed && self.coin()) {
            let (power, hp) = if stat == Stat::Power { (lack, 0) } else { (0, lack) };
            self.add_upgrade(card, power, hp);
        }
    }
}
