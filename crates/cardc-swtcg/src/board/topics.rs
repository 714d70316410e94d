use cardc_ir::swtcg::{Deed, Rule};

use super::Act;

bitflags::bitflags! {
    /// A set of kinds of rule, so that a question which no rule in force is about costs next to nothing. A rule
    /// about a deed has the topic of that deed too.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Topics: u64 {
        const ON_ATTACK = 1 << 0;
        const ON_RETREAT = 1 << 1;
        const ON_UNTAP = 1 << 2;
        const ON_PLAY = 1 << 3;
        const ON_ACTIVATE = 1 << 4;
        const ON_USE = 1 << 5;
        const ON_ENTER = 1 << 6;
        const ON_BOARD = 1 << 7;
        const ON_PREVENT = 1 << 8;
        const ON_DISRUPT = 1 << 9;
        const ON_SPEND = 1 << 10;
        const ON_GAIN = 1 << 11;
        const ON_DISRUPT_ATTACK = 1 << 12;
        const ON_REDIRECT = 1 << 13;
        const ON_USING = 1 << 14;
        const ON_TAP = 1 << 15;
        const ON_LOOK = 1 << 16;
        const ON_COUNTERS = 1 << 17;
        const ON_RESTACK = 1 << 18;
        const ON_HOLD_ARENA = 1 << 19;
        const ON_LOSE_GAME = 1 << 20;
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
        const FORBID = 1 << 48;
    }
}

impl Topics {
    pub fn of(rule: &Rule) -> Self {
        match rule {
            Rule::Forbid(deed) => Self::FORBID | Self::of_deed(deed),
            Rule::Tax { deed, .. } => Self::TAX | Self::of_deed(deed),
            Rule::MustAttack { .. } => Self::MUST_ATTACK,
            Rule::MayAttack { .. } => Self::MAY_ATTACK,
            Rule::Cost { deed, .. } => Self::COST | Self::of_deed(deed),
            Rule::CostIs { .. } => Self::COST_IS,
            Rule::Waive(deed) => Self::WAIVE | Self::of_deed(deed),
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

    fn of_deed(deed: &Deed) -> Self {
        match deed {
            Deed::Attack { .. } => Self::ON_ATTACK,
            Deed::Retreat { .. } => Self::ON_RETREAT,
            Deed::Untap { .. } => Self::ON_UNTAP,
            Deed::Play { .. } => Self::ON_PLAY,
            Deed::Activate { .. } => Self::ON_ACTIVATE,
            Deed::Use { .. } => Self::ON_USE,
            Deed::Enter { .. } => Self::ON_ENTER,
            Deed::Board { .. } => Self::ON_BOARD,
            Deed::Prevent { .. } => Self::ON_PREVENT,
            Deed::Disrupt { .. } => Self::ON_DISRUPT,
            Deed::Spend { .. } => Self::ON_SPEND,
            Deed::Gain { .. } => Self::ON_GAIN,
            Deed::DisruptAttack { .. } => Self::ON_DISRUPT_ATTACK,
            Deed::Redirect { .. } => Self::ON_REDIRECT,
            Deed::Using { .. } => Self::ON_USING,
            Deed::Tap { .. } => Self::ON_TAP,
            Deed::Look { .. } => Self::ON_LOOK,
            Deed::Counters { .. } => Self::ON_COUNTERS,
            Deed::Restack { .. } => Self::ON_RESTACK,
            Deed::HoldArena { .. } => Self::ON_HOLD_ARENA,
            Deed::LoseGame { .. } => Self::ON_LOSE_GAME,
        }
    }

    #[inline]
    pub fn of_act(act: Act) -> Self {
        match act {
            Act::Attack(..) => Self::ON_ATTACK,
            Act::Retreat(..) => Self::ON_RETREAT,
            Act::Untap(..) => Self::ON_UNTAP,
            Act::Play(..) => Self::ON_PLAY,
            Act::Activate(..) => Self::ON_ACTIVATE,
            Act::Use(..) => Self::ON_USE,
            Act::Enter(..) => Self::ON_ENTER,
            Act::Board(..) => Self::ON_BOARD,
            Act::Prevent(..) => Self::ON_PREVENT,
            Act::Disrupt(..) => Self::ON_DISRUPT,
            Act::Spend(..) => Self::ON_SPEND,
            Act::Gain(..) => Self::ON_GAIN,
            Act::DisruptAttack(..) => Self::ON_DISRUPT_ATTACK,
            Act::Redirect(..) => Self::ON_REDIRECT,
            Act::Using(..) => Self::ON_USING,
            Act::Tap(..) => Self::ON_TAP,
            Act::Look(..) => Self::ON_LOOK,
            Act::Counters(..) => Self::ON_COUNTERS,
            Act::Restack(..) => Self::ON_RESTACK,
            Act::HoldArena(..) => Self::ON_HOLD_ARENA,
            Act::LoseGame(..) => Self::ON_LOSE_GAME,
        }
    }
}
