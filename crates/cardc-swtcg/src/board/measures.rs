//! The numbers that an object has.

use cardc_ir::swtcg::{AbilityKind, Action, Amount, Counter, Effect, Measure, Mode, Printed, Resource, Stat};

use super::{Board, Look};
use crate::state::signed;
use crate::{CardId, Position, Stats};

impl Look<'_> {
    /// The printed number, or the one that stands in for it.
    #[inline]
    fn base(&self, stat: Stat) -> Option<i32> {
        let printed = match stat {
            Stat::Speed => self.face.speed,
            Stat::Power => self.face.power,
            Stat::Health => self.face.health,
        };
        self.profile.set[stat as usize].or(match printed? {
            Printed::Number(number) => Some(number),
            Printed::Variable => None,
        })
    }

    #[inline]
    pub fn stat(&self, stat: Stat) -> Option<i32> {
        let total = self.base(stat)?.saturating_add(self.profile.added[stat as usize]);
        Some(if stat == Stat::Speed { total.max(0) } else { total })
    }

    pub fn stats(&self) -> Stats {
        Stats { speed: self.stat(Stat::Speed), power: self.stat(Stat::Power), health: self.stat(Stat::Health) }
    }

    #[inline]
    pub fn remaining_health(&self) -> Option<i32> {
        Some(self.stat(Stat::Health)?.saturating_sub(signed(self.piece.status.damage)))
    }

    /// The build counters that are on it, or with which it was deployed or completed.
    fn build_counters(&self) -> i32 {
        let status = &self.piece.status;
        signed(if self.piece.position == Position::PartiallyBuilt { status.build_counters } else { status.built_with })
    }

    /// The cost of this card alone.
    pub fn own_cost(&self) -> i32 {
        match self.face.cost {
            Some(Printed::Number(cost)) => cost.max(0),
            Some(Printed::Variable) => self.build_counters(),
            None => 0,
        }
    }

    pub fn total_cost(&self) -> i32 {
        self.own_cost().saturating_add(self.profile.cards_beneath)
    }
}

impl Board<'_> {
    /// `is_own`: the card's own text asks.
    pub(super) fn measure_of(&self, look: Look, measure: &Measure, is_own: bool) -> Option<i32> {
        let status = &look.piece.status;
        let or_none_printed = |value: Option<i32>| value.or((!look.face.is_unit()).then_some(0));
        Some(match measure {
            Measure::Stat(stat) => or_none_printed(look.stat(*stat))?,
            Measure::Printed(stat) => or_none_printed(look.base(*stat))?,
            Measure::RemainingHealth => or_none_printed(look.remaining_health())?,
            Measure::BuildCost => look.total_cost(),
            Measure::PrintedBuildCost => look.own_cost(),
            Measure::ForceCost => self.force_cost(look),
            Measure::Counters(Counter::Build) if is_own || look.piece.position == Position::Resolving => {
                look.build_counters()
            }
            Measure::Counters(counter) => signed(status.count(counter)),
            Measure::ExtraBuildCounters => (look.build_counters() - look.own_cost()).max(0),
            Measure::RemainingBuildCost => (look.own_cost() - signed(status.build_counters)).max(0),
            Measure::StackSize => look.profile.cards_beneath + 1,
        })
    }

    pub fn force_cost(&self, look: Look) -> i32 {
        let mut abilities = self.library.pool().cards[look.piece.card].abilities.iter();
        let cost = abilities.find_map(|ability| match &ability.kind {
            AbilityKind::Played(played) if played.timing.mode == Mode::Card => played.cost.as_ref(),
            _ => None,
        });
        let force = cost.into_iter().flat_map(Effect::steps).filter_map(|step| match step.action()? {
            Action::Pay { resource: Resource::Force, amount: Amount::Number(force), .. } => Some(*force),
            _ => None,
        });
        force.fold(0, i32::saturating_add)
    }

    #[inline]
    pub fn has_lethal_damage(&self, id: CardId) -> bool {
        self.now(id).remaining_health().is_some_and(|left| left <= 0) && self.is_unit_or_pilot(id)
    }

    pub(super) fn is_doomed(&self, id: CardId) -> bool {
        let object = self.object(id);
        let coming = self.table.blast.iter().flat_map(|blast| blast.settled.iter().chain(&blast.open));
        let coming = coming
            .filter(|it| it.target == object)
            .map(|it| signed(self.counters_for(it)))
            .fold(0, i32::saturating_add);
        self.table.dooms.iter().any(|doom| doom.object == object && !doom.spared && !doom.for_damage)
            || self.is_unit_or_pilot(id) && self.now(id).remaining_health().is_some_and(|left| left <= coming)
    }
}
