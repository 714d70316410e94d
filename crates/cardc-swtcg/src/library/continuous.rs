//! What is worked out once about each continuous effect.

use cardc_interp::{ChangeCode, Code, ContinuousCode, ModifierCode};
use cardc_ir::swtcg::{Alteration, Copied, Difference, Measure, Selector, Swtcg, Trait};
use cardc_ir::{Node, walk};

use super::{AbilityIndex, reads};
use crate::board::Topics;
use crate::state::Facets;

#[derive(Debug, Default)]
pub(crate) struct ContinuousIndex {
    /// For a rule.
    pub topic: Topics,
    /// The rest is for an effect on objects.
    pub layers: Layer,
    /// What it depends on in a static ability, and in a lasting effect, which has kept its objects and amounts.
    pub reads: Facets,
    pub lasting_reads: Facets,
    /// As a static ability, it reaches only a unit that attacks or defends.
    pub needs_fight: bool,
    /// Its own words name a stat.
    pub names_stats: bool,
}

bitflags::bitflags! {
    /// The stages in which effects on objects are applied.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Layer: u8 {
        const CONTROL = 1;
        const TYPES = 1 << 1;
        const ABILITIES = 1 << 2;
        /// What a card can't gain or lose.
        const FIXES = 1 << 3;
        const COPIED_PILOTS = 1 << 4;
        const SET_STATS = 1 << 5;
        const ADDED_STATS = 1 << 6;
        const STATS = Self::SET_STATS.bits() | Self::ADDED_STATS.bits();
    }
}

impl Layer {
    pub fn of(change: &ChangeCode<Swtcg>) -> Self {
        let ChangeCode::Game { change, .. } = change else { return Self::ABILITIES };
        match change {
            Alteration::Control(_) => Self::CONTROL,
            Alteration::Subtype(_)
            | Alteration::ChosenSubtype(_)
            | Alteration::LoseSubtype(_)
            | Alteration::UnitType(_)
            | Alteration::Copy { part: Copied::Subtypes, .. } => Self::TYPES,
            Alteration::ChosenAbility(_)
            | Alteration::Copy { part: Copied::Abilities | Copied::ActivatedAbilities, .. } => Self::ABILITIES,
            Alteration::CannotGain(_) | Alteration::CannotLose(_) => Self::FIXES,
            Alteration::Copy { part: Copied::PilotAbilities, .. } => Self::COPIED_PILOTS,
            Alteration::Set(..) => Self::SET_STATS,
            Alteration::Add(..) => Self::ADDED_STATS,
        }
    }
}

impl ContinuousIndex {
    pub(super) fn new(code: &Code<Swtcg>, abilities: &[AbilityIndex], continuous: &ContinuousCode<Swtcg>) -> Self {
        let (objects, changes) = match &continuous.modifier {
            ModifierCode::Objects { objects, changes } => (objects, changes),
            ModifierCode::Rule { rule, .. } => return Self { topic: Topics::of(rule), ..Self::default() },
        };
        let amounts = || changes.iter().filter_map(|change| code.amount_of(change));
        let condition: Facets = continuous.condition.iter().map(reads::condition).collect();
        let own: Facets = changes.iter().map(|change| change_reads(change, abilities)).collect();
        // The card that made a lasting effect may be anywhere by now.
        let maker = if continuous.condition.is_some() { Facets::PILES } else { Facets::empty() };
        Self {
            topic: Topics::empty(),
            layers: changes.iter().map(Layer::of).collect(),
            reads: condition | own | reads::selection(objects) | amounts().map(reads::amount).collect(),
            needs_fight: objects
                .conjuncts()
                .iter()
                .any(|it| matches!(it, Selector::Has(Trait::Attacking { .. } | Trait::Defending { .. }))),
            lasting_reads: condition | own | maker,
            names_stats: names_stats(objects)
                || continuous.condition.iter().any(names_stats)
                || amounts().any(names_stats),
        }
    }

    /// It changes abilities, subtypes, types or control.
    pub fn changes_more_than_stats(&self) -> bool {
        !Layer::STATS.contains(self.layers)
    }

    /// How a lasting effect with it changes the table.
    pub fn lasting_facet(&self) -> Facets {
        if self.topic.is_empty() && !self.changes_more_than_stats() { Facets::LASTING_STATS } else { Facets::LAYOUT }
    }
}

/// What it depends on apart from its amount.
fn change_reads(change: &ChangeCode<Swtcg>, abilities: &[AbilityIndex]) -> Facets {
    match change {
        ChangeCode::Grant(ability) => abilities[ability.index()].number_reads - Facets::PARAMETER,
        ChangeCode::Lose(_) => Facets::empty(),
        ChangeCode::Game { change, .. } => match change {
            Alteration::Add(..)
            | Alteration::Set(..)
            | Alteration::Subtype(_)
            | Alteration::ChosenSubtype(_)
            | Alteration::LoseSubtype(_)
            | Alteration::UnitType(_) => Facets::empty(),
            Alteration::Control(_)
            | Alteration::ChosenAbility(_)
            | Alteration::CannotGain(_)
            | Alteration::CannotLose(_)
            | Alteration::Copy { .. } => Facets::all(),
        },
    }
}

fn names_stats(node: &impl Node) -> bool {
    walk::any(node, |measure: &Measure| matches!(measure, Measure::Stat(_) | Measure::RemainingHealth))
        || walk::any(node, |property: &Trait| *property == Trait::Doomed)
        || walk::any(node, |by: &Difference| *by == Difference::Speed)
}
