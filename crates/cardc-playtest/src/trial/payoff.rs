//! What an ability is for, as against what it costs or does on the way.

use std::collections::BTreeSet;

use cardc_ir::{
    Ability, AbilityKind, Argument, Change, Continuous, Definition, Effect, Game, Keyword, Modifier, Parameter, Pool,
};

/// A game's kinds of change that the log shows.
pub(super) trait Paying: Game {
    type Payoff: Copy + Ord;

    /// That of [`Effect::Instead`].
    const REPLACE: Self::Payoff;
    /// Whether having its printed cost paid is something that a keyword can be for.
    const EXACTS_COSTS: bool;

    /// `None` for one that shows only in how the game then goes on.
    fn payoff_of(action: &Self::Action) -> Option<Self::Payoff>;
    /// Whether it counts only in an ability that does nothing else, as a shuffle does.
    fn is_means(payoff: Self::Payoff) -> bool;
    /// The lists of changes that a frame can make. It has at least one, which may be empty, if it is a static effect.
    fn changes_of(frame: &Self::Frame) -> Vec<&[Change<Self>]>;
}

pub(super) struct Payoffs<G: Paying> {
    /// Those of the ability itself.
    pub own: BTreeSet<G::Payoff>,
    /// Those of the abilities that it grants.
    pub granted: BTreeSet<G::Payoff>,
    /// Whether it has a static or lasting effect, which only a game without it can show.
    pub is_continuous: bool,
}

impl<G: Paying> Payoffs<G> {
    pub fn of(ability: &Ability<G>, pool: &Pool<G>) -> Self {
        let found = Self { own: BTreeSet::new(), granted: BTreeSet::new(), is_continuous: false };
        let mut reader = Reader { pool, found, open: Vec::new(), is_granted: false };
        reader.ability(ability);
        let mut found = reader.found;
        let is_means = |payoff: &G::Payoff| G::is_means(*payoff);
        if found.is_continuous || !found.own.iter().all(is_means) {
            found.own.retain(|payoff| !is_means(payoff));
        }
        found.granted.retain(|payoff| !is_means(payoff));
        found
    }
}

struct Reader<'a, G: Paying> {
    pool: &'a Pool<G>,
    found: Payoffs<G>,
    /// The keywords whose definitions are being read.
    open: Vec<&'a str>,
    is_granted: bool,
}

impl<'a, G: Paying> Reader<'a, G> {
    fn ability(&mut self, ability: &'a Ability<G>) {
        match &ability.kind {
            AbilityKind::Keyword(keyword) => self.keyword(keyword),
            AbilityKind::Static(effects) => effects.iter().for_each(|continuous| self.continuous(continuous)),
            AbilityKind::Triggered(triggered) => self.effect(&triggered.effect),
            AbilityKind::Played(played) => self.effect(&played.effect),
            AbilityKind::Frame(frame) => G::changes_of(frame).into_iter().for_each(|changes| self.changes(changes)),
        }
    }

    fn keyword(&mut self, keyword: &'a Keyword<G>) {
        let is_price = self.pool.keyword(&keyword.name).is_some_and(|known| known.parameter == Parameter::Cost);
        if let Argument::Effect(effect) = &keyword.argument
            && (G::EXACTS_COSTS || !is_price)
        {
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

    fn continuous(&mut self, continuous: &'a Continuous<G>) {
        match &continuous.modifier {
            Modifier::Objects { changes, .. } => self.changes(changes),
            Modifier::Rule(_) => self.found.is_continuous = true,
        }
    }

    fn changes(&mut self, changes: &'a [Change<G>]) {
        self.found.is_continuous = true;
        let was_granted = std::mem::replace(&mut self.is_granted, true);
        for change in changes {
            if let Change::Grant(ability) = change {
                self.ability(ability);
            }
        }
        self.is_granted = was_granted;
    }

    fn effect(&mut self, effect: &'a Effect<G>) {
        match effect {
            // Where something hangs on a "may" or a cost, that is what the ability is for.
            Effect::May { then, otherwise, .. } if then.is_some() || otherwise.is_some() => {
                then.iter().chain(otherwise).for_each(|branch| self.effect(branch));
            }
            Effect::Must { then: Some(then), .. } => self.effect(then),
            Effect::Lasting { continuous, .. } => self.continuous(continuous),
            Effect::Delayed { trigger, .. } => self.effect(&trigger.effect),
            Effect::Keyword(keyword) => self.keyword(keyword),
            Effect::Instead => self.add(G::REPLACE),
            Effect::Do(action) | Effect::Tally { action, .. } => match G::payoff_of(action) {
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

    fn add(&mut self, payoff: G::Payoff) {
        if self.is_granted { &mut self.found.granted } else { &mut self.found.own }.insert(payoff);
    }
}
