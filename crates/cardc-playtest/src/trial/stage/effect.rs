//! Something for each step of an effect to work on.

use cardc_interp::CardId;
use cardc_ir::{
    Ability, Argument, Continuous, Count, Definition, Duration, Effect, Game, Keyword, Modifier, Selector, Triggered,
    walk,
};

use super::{Bound, Conditions, Scope, Selectors, Stagehand};

/// No choice needs more cards to choose from.
const MAX_CHOSEN: i32 = 8;

impl<G: Game, S: Stagehand<G>> Effects<G> for S {}

pub(in crate::trial) trait Effects<G: Game>: Stagehand<G> {
    /// The cards in a cost are the payer's own, unless it says otherwise.
    fn cost(&mut self, cost: &Effect<G>) {
        let (known, you) = (self.cast_size(), self.scope().you);
        self.effect(cost);
        self.claim(known, Some(you));
    }

    fn effect(&mut self, effect: &Effect<G>) {
        match effect {
            Effect::Choose { choice, slot, such_that, .. } => {
                self.choice(choice, *slot);
                such_that.iter().for_each(|condition| self.make(condition, true));
            }
            Effect::If { condition, then, otherwise } => {
                let branch = otherwise.as_ref().filter(|_| self.coin());
                self.make(condition, branch.is_none());
                self.effect(branch.unwrap_or(then));
            }
            Effect::May { player, effect: price, then, otherwise } => {
                let (known, payer) = (self.cast_size(), self.player(player));
                self.effect(price);
                if then.is_some() || otherwise.is_some() {
                    self.claim(known, payer);
                }
                then.iter().chain(otherwise).for_each(|branch| self.effect(branch));
            }
            Effect::Must { cost, then } => {
                self.cost(cost);
                then.iter().for_each(|then| self.effect(then));
            }
            Effect::OneOf { options, .. } => {
                let index = self.random().below(options.len());
                self.plan_option(index);
                options.get(index).into_iter().for_each(|option| self.effect(option));
            }
            Effect::ForEach { objects, slot, effect } => {
                let cards = self.cast_all(objects);
                self.scope().slots.insert(*slot, Bound::Cards(cards));
                self.effect(effect);
            }
            Effect::ForEachPlayer { slot, effect } => {
                for &side in Self::PLAYERS {
                    self.within(
                        |scope| _ = scope.slots.insert(*slot, Bound::Player(side)),
                        |stage| stage.effect(effect),
                    );
                }
            }
            Effect::Lasting { continuous, duration } => {
                let was_later = self.scope().is_later;
                self.scope().is_later = self.outlasts() || was_later;
                self.continuous(continuous);
                self.scope().is_later = was_later;
                if let Duration::While(condition) = duration {
                    self.make(condition, true);
                }
            }
            Effect::Delayed { trigger, .. } => {
                let is_later = !self.sometimes(3);
                self.within(|scope| scope.is_later = is_later, |stage| stage.triggered(trigger));
            }
            Effect::Keyword(keyword) => self.keyword(keyword),
            Effect::Parameter => {
                if let Argument::Effect(printed) = self.scope().argument.clone() {
                    let is_cost = walk::any(&*printed, Self::is_payment);
                    let stage_printed = if is_cost || self.coin() { Self::cost } else { Self::effect };
                    let leave = |scope: &mut Scope<G, _, _>| {
                        (scope.argument, scope.slots) = (Argument::None, Default::default())
                    };
                    self.within(leave, |stage| stage_printed(stage, &printed));
                }
            }
            Effect::Do(action) | Effect::Tally { action, .. } => self.action(action),
            Effect::Sequence(steps) => steps.iter().for_each(|step| self.effect(step)),
            Effect::Instead => {}
            Effect::Repeat { effect, until } => {
                self.effect(effect);
                self.make(until, true);
            }
        }
    }

    /// The cards for a choice of objects.
    fn chosen(&mut self, among: &Selector<G>, count: &Count<G>) -> Vec<CardId> {
        let (Count::Exactly(fewest) | Count::AtLeast(fewest) | Count::Between(fewest, _) | Count::UpTo(fewest)) = count;
        self.raise(fewest);
        let needed = if let Count::UpTo(_) = count { 1 } else { self.number(fewest).unwrap_or(2) };
        (0..needed.clamp(1, MAX_CHOSEN)).flat_map(|_| self.cast_all(among)).collect()
    }

    fn keyword(&mut self, keyword: &Keyword<G>) {
        let Some(definition) = self.pool().keyword(&keyword.name).map(|known| known.definition.clone()) else { return };
        let enter =
            |scope: &mut Scope<G, _, _>| (scope.argument, scope.slots) = (keyword.argument.clone(), Default::default());
        self.within(enter, |stage| match &definition {
            Definition::Abilities(abilities) => {
                let filled = keyword.argument.fill(abilities);
                stage.one_of(filled.as_ref().unwrap_or(abilities)).into_iter().for_each(|it| stage.ability(it));
            }
            Definition::Action(played) => stage.played(played),
        });
        if let Some(amount) = keyword.argument.number() {
            self.raise(amount);
        }
    }

    /// Stages an ability that `card` has.
    fn exercise(&mut self, card: CardId, ability: &Ability<G>) {
        let you = self.side_of(card);
        let enter = |scope: &mut Scope<G, _, _>| (scope.grantor, scope.this, scope.you) = (scope.this, card, you);
        self.within(enter, |stage| stage.ability(ability));
    }

    fn triggered(&mut self, triggered: &Triggered<G>) {
        self.event(&triggered.event);
        triggered.condition.iter().for_each(|condition| self.make(condition, true));
        self.effect(&triggered.effect);
    }

    fn continuous(&mut self, continuous: &Continuous<G>) {
        match &continuous.modifier {
            Modifier::Objects { objects, changes } => {
                let card = self.cast(objects);
                if let Some(condition) = &continuous.condition {
                    self.within(|scope| scope.affected = card, |stage| stage.make(condition, true));
                }
                self.changes(card, changes);
            }
            Modifier::Rule(rule) => {
                self.rule(rule);
                continuous.condition.iter().for_each(|condition| self.make(condition, true));
            }
        }
    }
}
