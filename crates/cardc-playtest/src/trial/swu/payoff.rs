//! The kinds of change that Unlimited's actions are for, and the lines of the log that show them.

use cardc_ir::swu::{Action, Change, Frame, Swu};
use cardc_swu::Logged;

use crate::trial::payoff::Paying;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::trial) enum Payoff {
    Damage,
    Heal,
    Prevent,
    Defeat,
    Exhaust,
    Ready,
    Pay,
    Draw,
    Discard,
    Move,
    Reveal,
    Look,
    Search,
    Create,
    Control,
    Deploy,
    Play,
    Attack,
    ExtraAction,
    Lose,
    Replace,
}

impl Paying for Swu {
    type Payoff = Payoff;

    const REPLACE: Payoff = Payoff::Replace;
    const EXACTS_COSTS: bool = false;

    fn payoff_of(action: &Action) -> Option<Payoff> {
        Some(match action {
            Action::Damage(_) | Action::IndirectDamage { .. } => Payoff::Damage,
            Action::Heal { .. } => Payoff::Heal,
            Action::Prevent(_) => Payoff::Prevent,
            Action::Defeat(_) => Payoff::Defeat,
            Action::Exhaust(_) => Payoff::Exhaust,
            Action::Ready(_) => Payoff::Ready,
            Action::Pay { .. } => Payoff::Pay,
            Action::Draw { .. } | Action::DrawCards(_) => Payoff::Draw,
            Action::Discard(_) => Payoff::Discard,
            Action::Move { .. } | Action::Capture { .. } | Action::Rescue(_) | Action::Attach { .. } => Payoff::Move,
            Action::Reveal(_) => Payoff::Reveal,
            Action::Look { .. } => Payoff::Look,
            Action::Search(_) => Payoff::Search,
            Action::Create { .. } | Action::Give { .. } => Payoff::Create,
            Action::TakeControl { .. } => Payoff::Control,
            Action::Deploy { .. } => Payoff::Deploy,
            Action::Play(_) => Payoff::Play,
            Action::Attack(_) => Payoff::Attack,
            Action::ExtraAction => Payoff::ExtraAction,
            Action::LoseGame(_) => Payoff::Lose,
            Action::Redirect(_) | Action::Use { .. } | Action::UseAgain => return None,
        })
    }

    fn is_means(payoff: Payoff) -> bool {
        payoff == Payoff::Search
    }

    fn changes_of(_: &Frame) -> Vec<&[Change]> {
        vec![&[]]
    }
}

impl Payoff {
    /// `None` for a line that shows no change, such as 0 damage.
    pub fn of_line(event: &Logged) -> Option<Self> {
        Some(match event {
            Logged::Damaged { amount: 1.., .. } => Self::Damage,
            Logged::Healed { amount: 1.., .. } => Self::Heal,
            Logged::Prevented { amount: 1.., .. } => Self::Prevent,
            Logged::Defeated(_) => Self::Defeat,
            Logged::Exhausted(_) | Logged::Resources { amount: 1.., ready: false, .. } => Self::Exhaust,
            Logged::Readied(_) | Logged::Resources { amount: 1.., ready: true, .. } => Self::Ready,
            Logged::Paid { amount: 1.., .. } => Self::Pay,
            Logged::Drew { cards, .. } if !cards.is_empty() => Self::Draw,
            Logged::Discarded { .. } => Self::Discard,
            Logged::Moved { .. } => Self::Move,
            Logged::Revealed(cards) if !cards.is_empty() => Self::Reveal,
            Logged::Looked { cards, .. } if !cards.is_empty() => Self::Look,
            Logged::Created { .. } => Self::Create,
            Logged::Control { .. } => Self::Control,
            Logged::Deployed { .. } => Self::Deploy,
            Logged::Played { .. } => Self::Play,
            Logged::Attacks { .. } => Self::Attack,
            Logged::ExtraAction(_) => Self::ExtraAction,
            Logged::Loses(_) => Self::Lose,
            Logged::Replaced(_) => Self::Replace,
            _ => return None,
        })
    }
}
