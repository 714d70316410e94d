//! What an ability is for, as against what it costs or does on the way.

use std::collections::BTreeSet;

use cardc_ir::swtcg::{Ability, AbilityKind, Action, Argument, Change, Continuous, Definition, Effect, Frame};
use cardc_ir::swtcg::{Keyword, Modifier, Pool};
use cardc_swtcg::{Logged, Position, Purpose};

/// A kind of change that the log shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Payoff {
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

#[derive(Debug, Default)]
pub(super) struct Payoffs {
    /// Those of the ability itself.
    pub own: BTreeSet<Payoff>,
    /// Those of the abilities that it grants.
    pub granted: BTreeSet<Payoff>,
    /// Whether it has a static or lasting effect, which only a game without it can show.
    pub is_continuous: bool,
}

impl Payoffs {
    pub fn of(ability: &Ability, pool: &Pool) -> Self {
        let mut reader = Reader { pool, found: Self::default(), open: Vec::new(), is_granted: false };
        reader.ability(ability);
        let mut found = reader.found;
        let is_means = |payoff: &Payoff| matches!(payoff, Payoff::Shuffle | Payoff::Search | Payoff::Roll);
        if found.is_continuous || !found.own.iter().all(is_means) {
            found.own.retain(|payoff| !is_means(payoff));
        }
        found.granted.retain(|payoff| !is_means(payoff));
        found
    }
}

struct Reader<'a> {
    pool: &'a Pool,
    found: Payoffs,
    /// The keywords whose definitions are being read.
    open: Vec<&'a str>,
    is_granted: bool,
}

impl<'a> Reader<'a> {
    fn ability(&mut self, ability: &'a Ability) {
        match &ability.kind {
            AbilityKind::Keyword(keyword) => self.keyword(keyword),
            AbilityKind::Static(effects) => effects.iter().for_each(|continuous| self.continuous(continuous)),
            AbilityKind::Triggered(triggered) => self.effect(&triggered.effect),
            AbilityKind::Played(played) => self.effect(&played.effect),
            AbilityKind::Frame(Frame::Pilot { changes, .. }) => self.changes(changes),
            AbilityKind::Frame(Frame::Switch(modes)) => modes.iter().for_each(|changes| self.changes(changes)),
        }
    }

    fn keyword(&mut self, keyword: &'a Keyword) {
        if let Argument::Effect(effect) = &keyword.argument {
            self.effect(effect);
        }
        if let Argument::Grants(lists) = &keyword.argument {
            lists.iter().for_each(|changes| self.changes(changes));
        }
        let Some(known) = self.pool.keyword(&keyword.name).filter(|it| !self.open.contains(&it.name.as_str())) else {
            return;
        };
        self.open.push(&known.name);
        match &known.definition {
            Definition::Abilities(abilities) => abilities.iter().for_each(|ability| self.ability(ability)),
            Definition::Action(played) => self.effect(&played.effect),
        }
        self.open.pop();
    }

    fn continuous(&mut self, continuous: &'a Continuous) {
        match &continuous.modifier {
            Modifier::Objects { changes, .. } => self.changes(changes),
            Modifier::Rule(_) => self.found.is_continuous = true,
        }
    }

    fn changes(&mut self, changes: &'a [Change]) {
        self.found.is_continuous = true;
        let was_granted = std::mem::replace(&mut self.is_granted, true);
        for change in changes {
            if let Change::Grant(ability) = change {
                self.ability(ability);
            }
        }
        self.is_granted = was_granted;
    }

    fn effect(&mut self, effect: &'a Effect) {
        match effect {
            // Where something hangs on a "may" or a cost, that is what the ability is for.
            Effect::May { then, otherwise, .. } if then.is_some() || otherwise.is_some() => {
                then.iter().chain(otherwise).for_each(|branch| self.effect(branch));
            }
            Effect::Must { then: Some(then), .. } => self.effect(then),
            Effect::Lasting { continuous, .. } => self.continuous(continuous),
            Effect::Delayed { trigger, .. } => self.effect(&trigger.effect),
            Effect::Keyword(keyword) => self.keyword(keyword),
            Effect::Instead => self.add(Payoff::Replace),
            Effect::Do(action) | Effect::Tally { action, .. } => match Payoff::of_action(action) {
                Some(payoff) => self.add(payoff),
                None => self.found.is_continuous = true,
            },
            Effect::Sequence(_)
            | Effect::Choose { .. }
            | Effect::May { .. }
            | Effect::Must { .. }
            | Effect::If { .. }
            | Effect::OneOf { .. }
            | Effect::ForEach { .. }
            | Effect::Repeat { .. }
            | Effect::ForEachPlayer { .. }
            | Effect::Parameter => effect.branches().into_iter().for_each(|branch| self.effect(branch)),
        }
    }

    fn add(&mut self, payoff: Payoff) {
        if self.is_granted { &mut self.found.granted } else { &mut self.found.own }.insert(payoff);
    }
}

impl Payoff {
    /// `None` for one that shows only in how the game then goes on.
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
