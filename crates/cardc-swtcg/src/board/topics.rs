use cardc_ir::swtcg::{Deed, Rule};

use super::Act;

bitflags::bitflags! {
    /// A set of kinds of rule, so that a question which no rule in force is about costs next to nothing.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Topics: u64 {
        const NO_ATTACK = 1 << 0;
        const NO_RETREAT = 1 << 1;
        const NO_UNTAP = 1 << 2;
        const NO_PLAY = 1 << 3;
        const NO_ACTIVATE = 1 << 4;
        const NO_USE = 1 << 5;
        const NO_ENTER = 1 << 6;
        const NO_BOARD = 1 << 7;
        const NO_PREVENT = 1 << 8;
        const NO_DISRUPT = 1 << 9;
        const NO_SPEND = 1 << 10;
        const NO_GAIN = 1 << 11;
        const NO_DISRUPT_ATTACK = 1 << 12;
        const NO_REDIRECT = 1 << 13;
        const NO_USING = 1 << 14;
        const NO_TAP = 1 << 15;
        const NO_LOOK = 1 << 16;
        const NO_COUNTERS = 1 << 17;
        const NO_RESTACK = 1 << 18;
        const NO_HOLD_ARENA = 1 << 19;
        const NO_LOSE_GAME = 1 << 20;
        const TAX = 1 << 21;
        const MUST_ATTACK = 1 << 22;
        const MAY_ATTACK = 1 << 23;
        const COST = 1 << 24;
        const COST_IS = 1 << 25;
        const WAIVE = 1 << 26;
        const PREVENT_DAMAGE = 1 << 27;
        const ADD_TO_DICE = 1 << 28;
        const ATTACK_DICE = 1 << 29;
        const HIT_ONLY_ON = 1 << 30;
        const DIVIDE_HITS = 1 << 31;
        const COMPLETE_WITH_FORCE = 1 << 32;
        const MAY_PLAY = 1 << 33;
        const MAY_STACK = 1 << 34;
        const STACK_ROOM = 1 << 35;
        const SECRET_DICE = 1 << 36;
        const DOUBLE_COUNTERS = 1 << 37;
        const PREVENT_ANYWAY = 1 << 38;
        const ATTACK_FIRST = 1 << 39;
        const EXTRA_PILOTS = 1 << 40;
        const CARRY_AT_MOST = 1 << 41;
        const MAY_BOARD = 1 << 42;
        const MAY_STAY_TAPPED = 1 << 43;
        const EXPOSE = 1 << 44;
        const WIN_SPEED_TIES = 1 << 45;
        const BATTLE_ORDER = 1 << 46;
        const CONTROL = 1 << 47;
    }
}

impl Topics {
    pub fn of(rule: &Rule) -> Self {
        match rule {
            Rule::Forbid(deed) => match deed {
                Deed::Attack { .. } => Self::NO_ATTACK,
                Deed::Retreat { .. } => Self::NO_RETREAT,
                Deed::Untap { .. } => Self::NO_UNTAP,
                Deed::Play { .. } => Self::NO_PLAY,
                Deed::Activate { .. } => Self::NO_ACTIVATE,
                Deed::Use { .. } => Self::NO_USE,
                Deed::Enter { .. } => Self::NO_ENTER,
                Deed::Board { .. } => Self::NO_BOARD,
                Deed::Prevent { .. } => Self::NO_PREVENT,
                Deed::Disrupt { .. } => Self::NO_DISRUPT,
                Deed::Spend { .. } => Self::NO_SPEND,
                Deed::Gain { .. } => Self::NO_GAIN,
                Deed::DisruptAttack { .. } => Self::NO_DISRUPT_ATTACK,
                Deed::Redirect { .. } => Self::NO_REDIRECT,
                Deed::Using { .. } => Self::NO_USING,
                Deed::Tap { .. } => Self::NO_TAP,
                Deed::Look { .. } => Self::NO_LOOK,
                Deed::Counters { .. } => Self::NO_COUNTERS,
                Deed::Restack { .. } => Self::NO_RESTACK,
                Deed::HoldArena { .. } => Self::NO_HOLD_ARENA,
                Deed::LoseGame { .. } => Self::NO_LOSE_GAME,
            },
            Rule::Tax { .. } => Self::TAX,
            Rule::MustAttack { .. } => Self::MUST_ATTACK,
            Rule::MayAttack { .. } => Self::MAY_ATTACK,
            Rule::Cost { .. } => Self::COST,
            Rule::CostIs { .. } => Self::COST_IS,
            Rule::Waive(_) => Self::WAIVE,
            Rule::PreventDamage(_) => Self::PREVENT_DAMAGE,
            Rule::AddToDice { .. } => Self::ADD_TO_DICE,
            Rule::AttackDice { .. } => Self::ATTACK_DICE,
            Rule::HitOnlyOn { .. } => Self::HIT_ONLY_ON,
            Rule::DivideHits { .. } => Self::DIVIDE_HITS,
            Rule::CompleteWithForce { .. } => Self::COMPLETE_WITH_FORCE,
            Rule::MayPlay { .. } => Self::MAY_PLAY,
            Rule::MayStack { .. } => Self::MAY_STACK,
            Rule::StackRoom { .. } => Self::STACK_ROOM,
            Rule::SecretDice { .. } => Self::SECRET_DICE,
            Rule::DoubleCounters { .. } => Self::DOUBLE_COUNTERS,
            Rule::PreventAnyway { .. } => Self::PREVENT_ANYWAY,
            Rule::AttackFirst { .. } => Self::ATTACK_FIRST,
            Rule::ExtraPilots { .. } => Self::EXTRA_PILOTS,
            Rule::CarryAtMost { .. } => Self::CARRY_AT_MOST,
            Rule::MayBoard { .. } => Self::MAY_BOARD,
            Rule::MayStayTapped { .. } => Self::MAY_STAY_TAPPED,
            Rule::Expose { .. } => Self::EXPOSE,
            Rule::WinSpeedTies { .. } => Self::WIN_SPEED_TIES,
            Rule::BattleOrder(_) => Self::BATTLE_ORDER,
            Rule::Control { .. } => Self::CONTROL,
        }
    }

    #[inline]
    pub fn forbidding(act: Act) -> Self {
        match act {
            Act::Attack(..) => Self::NO_ATTACK,
            Act::Retreat(..) => Self::NO_RETREAT,
            Act::Untap(..) => Self::NO_UNTAP,
            Act::Play(..) => Self::NO_PLAY,
            Act::Activate(..) => Self::NO_ACTIVATE,
            Act::Use(..) => Self::NO_USE,
            Act::Enter(..) => Self::NO_ENTER,
            Act::Board(..) => Self::NO_BOARD,
            Act::Prevent(..) => Self::NO_PREVENT,
            Act::Disrupt(..) => Self::NO_DISRUPT,
            Act::Spend(..) => Self::NO_SPEND,
            Act::Gain(..) => Self::NO_GAIN,
            Act::DisruptAttack(..) => Self::NO_DISRUPT_ATTACK,
            Act::Redirect(..) => Self::NO_REDIRECT,
            Act::Using(..) => Self::NO_USING,
            Act::Tap(..) => Self::NO_TAP,
            Act::Look(..) => Self::NO_LOOK,
            Act::Counters(..) => Self::NO_COUNTERS,
            Act::Restack(..) => Self::NO_RESTACK,
            Act::HoldArena(..) => Self::NO_HOLD_ARENA,
            Act::LoseGame(..) => Self::NO_LOSE_GAME,
        }
    }
}
