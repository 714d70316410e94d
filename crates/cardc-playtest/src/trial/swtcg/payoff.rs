//! The kinds of change that the TCG's actions are for, and the lines of the log that show them.

use cardc_ir::swtcg::{Action, Change, Frame, Swtcg};
use cardc_swtcg::{Logged, Position, Purpose};

use crate::trial::payoff::Paying;

/// A kind of change that the log shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::trial) enum Payoff {
    Pay,
    Gain,
    Lose,
    Draw,
    Discard,
    Move,
    Shuffle,
    Search,
    Look,
    Reveal,
    Tap,
    Untap,
    Retreat,
    Damage,
    Prevent,
    Counters,
    Disrupt,
    Roll,
    Reroll,
    AddDice,
    AddDamage,
    Redirect,
    EndAttack,
    Attack,
    Win,
    Replace,
}

impl Paying for Swtcg {
    type Payoff = Payoff;

    const REPLACE: Payoff = Payoff::Replace;
    const EXACTS_COSTS: bool = true;

    fn payoff_of(action: &Action) -> Option<Payoff> {
        Payoff::of_action(action)
    }

    fn is_means(payoff: Payoff) -> bool {
        matches!(payoff, Payoff::Shuffle | Payoff::Search | Payoff::Roll)
    }

    fn changes_of(frame: &Frame) -> Vec<&[Change]> {
        match frame {
            Frame::Pilot { changes, .. } => vec![changes],
            Frame::Switch(modes) => modes.iter().map(Vec::as_slice).collect(),
        }
    }
}

impl Payoff {
    fn of_action(action: &Action) -> Option<Self> {
        Some(match action {
            Action::Pay { .. } => Self::Pay,
            Action::Gain { .. } => Self::Gain,
            Action::Lose { .. } => Self::Lose,
            Action::Draw { .. } => Self::Draw,
            Action::Discard { .. } => Self::Discard,
            Action::Move { .. } => Self::Move,
            Action::Shuffle { .. } => Self::Shuffle,
            Action::Search { .. } => Self::Search,
            Action::Look { .. } => Self::Look,
            Action::Note { .. } | Action::RepeatBattle(_) | Action::SkipBattle(_) => return None,
            Action::Reveal { .. } => Self::Reveal,
            Action::Tap { .. } => Self::Tap,
            Action::Untap { .. } => Self::Untap,
            Action::Retreat { .. } => Self::Retreat,
            Action::Damage(_) => Self::Damage,
            Action::Prevent { .. } => Self::Prevent,
            Action::PutCounters { .. } | Action::RemoveCounters { .. } | Action::MoveCounters { .. } => Self::Counters,
            Action::Disrupt(_) => Self::Disrupt,
            Action::Roll { .. } => Self::Roll,
            Action::Reroll { .. } => Self::Reroll,
            Action::AddDice(_) => Self::AddDice,
            Action::AddDamage(_) => Self::AddDamage,
            Action::Redirect { .. } => Self::Redirect,
            Action::EndAttack => Self::EndAttack,
            Action::Attack { .. } => Self::Attack,
            Action::Win { .. } => Self::Win,
        })
    }

    /// `None` for a line that shows no change, such as a gain of 0 or a played card's way to the discard pile.
    pub fn of_line(event: &Logged) -> Option<Self> {
        Some(match event {
            Logged::Paid { amount: 1.., .. } => Self::Pay,
            Logged::Gained { amount: 1.., .. } => Self::Gain,
            Logged::Lost { amount: 1.., .. } => Self::Lose,
            Logged::Drew { .. } => Self::Draw,
            Logged::Discarded { from, .. } if *from != Position::Resolving => Self::Discard,
            Logged::Moved { to, .. } if *to != Position::Resolving => Self::Move,
            Logged::Shuffled { .. } => Self::Shuffle,
            Logged::Searched { .. } => Self::Search,
            Logged::Looked { cards, .. } if !cards.is_empty() => Self::Look,
            Logged::Revealed { cards, .. } if !cards.is_empty() => Self::Reveal,
            Logged::Tapped { .. } => Self::Tap,
            Logged::Untapped { .. } => Self::Untap,
            Logged::Retreated { .. } => Self::Retreat,
            Logged::Damaged { amount: 1.., .. } => Self::Damage,
            Logged::Prevented { amount: 1.., .. } => Self::Prevent,
            Logged::Counters { by, .. } if *by != 0 => Self::Counters,
            Logged::Disrupted { .. } => Self::Disrupt,
            Logged::Rolled { purpose: Purpose::Effect, dice, .. } if !dice.is_empty() => Self::Roll,
            Logged::Rolled { purpose: Purpose::Attack, dice, .. } if !dice.is_empty() => Self::AddDice,
            Logged::Rerolled { from, .. } if !from.is_empty() => Self::Reroll,
            Logged::DamageAdded { amount: 1.., .. } => Self::AddDamage,
            Logged::Redirected { .. } => Self::Redirect,
            Logged::AttackStopped => Self::EndAttack,
            Logged::Attacks { .. } => Self::Attack,
            Logged::GameOver(cardc_swtcg::Outcome::Won(_)) => Self::Win,
            Logged::Replaced { .. } => Self::Replace,
            _ => return None,
        })
    }
}
