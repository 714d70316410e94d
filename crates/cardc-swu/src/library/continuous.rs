//! What is worked out once about each continuous effect.

use cardc_interp::{ChangeCode, Code, ContinuousCode, ModifierCode};
use cardc_ir::swu::{
    Alteration, Deed, Event, Fact, Kind, Measure, Quantity, Reference, Role, Rule, Seat, Selector, Stat, Swu, Trait,
};
use cardc_ir::{Node, walk};

#[derive(Debug, Default)]
pub(crate) struct ContinuousIndex {
    /// For a rule.
    pub topic: Topics,
    /// The rest is for an effect on objects.
    pub layers: Layers,
    /// As a static ability, it reaches at most its bearer.
    pub is_own: bool,
    /// As a static ability, it reaches at most the unit that its bearer is on.
    pub is_for_host: bool,
    /// What it does changes only when a card enters or leaves play, moves in play or changes hands.
    pub is_steady: bool,
    /// What it does can depend on the stats, abilities or traits that other effects give.
    pub reads_effects: bool,
    pub names_stats: bool,
}

bitflags::bitflags! {
    /// What an effect on objects changes.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Layers: u8 {
        const POWER = 1;
        const HP = 1 << 1;
        /// Abilities, traits or being a leader.
        const SHEET = 1 << 2;
    }
}

bitflags::bitflags! {
    /// What a rule is about.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Topics: u16 {
        /// What a play costs, and whether it is allowed.
        const PRICE = 1;
        const WAYS = 1 << 1;
        const ENTERS_READY = 1 << 2;
        const GUARD = 1 << 3;
        const IGNORE_GUARDS = 1 << 4;
        const REACH = 1 << 5;
        const NO_ATTACK = 1 << 6;
        const COMBAT = 1 << 7;
        const PILOTS = 1 << 8;
        const INDIRECT = 1 << 9;
        const ENDURE = 1 << 10;
        const NO_READY = 1 << 11;
        const NO_HEAL = 1 << 12;
        const NO_HARM = 1 << 13;
    }
}

impl Layers {
    pub fn of_stat(stat: Stat) -> Self {
        match stat {
            Stat::Power => Self::POWER,
            Stat::Hp => Self::HP,
        }
    }

    pub fn of(change: &ChangeCode<Swu>) -> Self {
        let ChangeCode::Game { change, .. } = change else { return Self::SHEET };
        match change {
            Alteration::Add(stat, _) => Self::of_stat(*stat),
            Alteration::Subtype(_) | Alteration::Leader | Alteration::CannotGainAbilities => Self::SHEET,
        }
    }
}

impl Topics {
    fn of(rule: &Rule) -> Self {
        match rule {
            Rule::Cost { .. } | Rule::Tax { .. } | Rule::DefeatToPay { .. } | Rule::Forbid(Deed::Play { .. }) => {
                Self::PRICE
            }
            Rule::MayPlay { .. } => Self::WAYS,
            Rule::EntersReady(_) => Self::ENTERS_READY,
            Rule::Guard(_) => Self::GUARD,
            Rule::IgnoreGuards(_) => Self::IGNORE_GUARDS,
            Rule::Reach { .. } => Self::REACH,
            Rule::StrikeFirst(_) | Rule::SpillDamage(_) => Self::COMBAT,
            Rule::ExtraPilots { .. } => Self::PILOTS,
            Rule::AssignIndirect { .. } | Rule::MoreIndirect(_) => Self::INDIRECT,
            Rule::Endure(_) => Self::ENDURE,
            Rule::Forbid(Deed::Attack { .. }) => Self::NO_ATTACK,
            Rule::Forbid(Deed::Ready(_) | Deed::ReadyInRegroup(_)) => Self::NO_READY,
            Rule::Forbid(Deed::Heal(_)) => Self::NO_HEAL,
            Rule::Forbid(Deed::Harm { .. }) => Self::NO_HARM,
        }
    }
}

impl ContinuousIndex {
    pub(super) fn new(code: &Code<Swu>, continuous: &ContinuousCode<Swu>) -> Self {
        let (objects, changes) = match &continuous.modifier {
            ModifierCode::Objects { objects, changes } => (objects, changes),
            ModifierCode::Rule { rule, .. } => return Self { topic: Topics::of(rule), ..Self::default() },
        };
        let mut reads = Reads::default();
        reads.add(objects);
        continuous.condition.iter().for_each(|condition| reads.add(condition));
        changes.iter().filter_map(|change| code.amount_of(change)).for_each(|amount| reads.add(amount));
        Self {
            topic: Topics::empty(),
            layers: changes.iter().map(Layers::of).collect(),
            is_own: objects.conjuncts().contains(&Selector::THIS),
            is_for_host: objects.conjuncts().contains(&Selector::Is(Reference::Role(Role::Attached))),
            is_steady: !reads.details && !reads.stats,
            reads_effects: reads.stats || reads.sheets,
            names_stats: reads.stats,
        }
    }
}

/// What a node depends on, beside which cards are in play, where and under whose control.
#[derive(Default)]
struct Reads {
    stats: bool,
    sheets: bool,
    details: bool,
}

impl Reads {
    fn add(&mut self, node: &impl Node) {
        walk::each(node, |measure: &Measure| match measure {
            Measure::Stat(_) | Measure::RemainingHp => self.stats = true,
            Measure::Damage => self.details = true,
            Measure::Cost | Measure::Paid => {}
        });
        walk::each(node, |property: &Trait| self.add_trait(property));
        self.sheets |= walk::any(node, |_: &Quantity| true) || walk::any(node, |_: &Fact| true);
        self.details |= walk::any(node, |_: &Event| true)
            || walk::any(node, |_: &Fact| true)
            || walk::any(node, |_: &Seat| true)
            || walk::any(node, |quantity: &Quantity| *quantity == Quantity::ExcessDamage)
            || walk::any(node, |role: &Role| *role != Role::Attached);
    }

    fn add_trait(&mut self, property: &Trait) {
        match property {
            Trait::Subtype(_)
            | Trait::Keyword(_)
            | Trait::AnyKeyword
            | Trait::WhenDefeated
            | Trait::Leader
            | Trait::Shares(..) => self.sheets = true,
            Trait::Fits(_) => (self.stats, self.details) = (true, true),
            Trait::Kind(Kind::Resource | Kind::Card)
            | Trait::Exhausted
            | Trait::In(_)
            | Trait::Attacking { .. }
            | Trait::Defending { .. }
            | Trait::Guarding
            | Trait::GuardedBy(_)
            | Trait::Top { .. }
            | Trait::ThisWay(_) => self.details = true,
            Trait::Kind(Kind::Unit | Kind::Upgrade | Kind::Base | Kind::InPlay)
            | Trait::Type(_)
            | Trait::Aspect(_)
            | Trait::Named(_)
            | Trait::ChosenName(_)
            | Trait::Unique
            | Trait::Token
            | Trait::OddCost
            | Trait::InArena(_)
            | Trait::OwnedBy(_)
            | Trait::Carrying(_)
            | Trait::On(_) => {}
        }
    }
}
