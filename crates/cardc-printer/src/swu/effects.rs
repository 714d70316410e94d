//! Effects, as sentences.

use cardc_ir::swu::{
    Action, Amount, Choice, Condition, Duration, Effect, Event, Fate, Moment, Period, Pick, Player, Selector, Trait,
    Triggered,
};
use cardc_ir::{Slot, walk};

use super::actions::{doer, is_done_by_chooser};
use super::events::{is_replaced, moment};
use super::names::{Mention, Pending};
use super::qualifiers::fate;
use super::{Mood, Printer};
use crate::step::{Form, Step, block, is_tangled, joined, sentences};
use crate::words::{paragraph, spaced, third_person};

const THIS_ATTACK: Duration = Duration::Until(Moment::End(Period::Attack));

fn pending(step: &Effect) -> Option<Pending<'_>> {
    let Effect::Choose { player, choice, slot, such_that } = step else { return None };
    Some(Pending { player, choice, slot: *slot, such_that: such_that.as_deref() })
}

/// Whether the step only sets up what holds during the attack that is about to be made.
fn is_for_attack(step: &Effect) -> bool {
    match step {
        Effect::Lasting { duration, .. } | Effect::Delayed { expires: duration, .. } => *duration == THIS_ATTACK,
        Effect::Sequence(_) | Effect::If { .. } => step.branches().into_iter().all(is_for_attack),
        _ => false,
    }
}

/// How many of the steps stand before an attack or a play that they belong to, and are told after it.
fn early(steps: &[Effect]) -> usize {
    let lasting = steps.iter().take_while(|step| is_for_attack(step)).count();
    let granting = steps.iter().take_while(|step| matches!(step, Effect::Lasting { .. })).count();
    let action = |index: usize| steps.get(index).and_then(Effect::action);
    let grants_to = |cards: &Selector, step: &Effect| {
        walk::any(
            step,
            |it: &cardc_ir::swu::Modifier| matches!(it, cardc_ir::Modifier::Objects { objects, .. } if objects == cards),
        ) && walk::any(step, |it: &cardc_ir::swu::Change| matches!(it, cardc_ir::Change::Grant(_)))
    };
    match (action(lasting), action(granting)) {
        (Some(Action::Attack(_)), _) => lasting,
        (_, Some(Action::Play(play))) if steps[..granting].iter().all(|step| grants_to(&play.cards, step)) => granting,
        _ => 0,
    }
}

/// The step that is told last.
pub(super) fn ending(effect: &Effect) -> &Effect {
    match effect {
        Effect::Sequence(steps) => steps.last().map_or(effect, ending),
        Effect::If { then, otherwise: None, .. } => ending(then),
        Effect::May { effect, then, otherwise: None, .. } => ending(then.as_deref().unwrap_or(effect)),
        _ => effect,
    }
}

impl<'a> Printer<'a> {
    pub(super) fn steps(&mut self, effects: &'a [Effect]) -> Vec<Step> {
        let (mut printed, mut rest) = (Vec::new(), effects);
        while let [first, later @ ..] = rest {
            let (step, used) = match self.search(first, later).or_else(|| self.folded(rest)) {
                Some(found) => found,
                None => self.step(rest),
            };
            printed.extend(step);
            rest = &rest[used..];
        }
        printed
    }

    /// The effect as something that can follow "if ...," or "when ...,".
    pub(super) fn body(&mut self, effect: &'a Effect) -> Step {
        let steps = self.speaking_to(&Player::You, |this| this.steps(effect.steps()));
        let mut step = joined(&steps, ", then ").unwrap_or_else(|| block(&steps));
        if let (true, Some(last)) = (effect.steps().contains(&Effect::Instead), step.sentences.last_mut()) {
            last.push_str(" instead");
        }
        step
    }

    /// A search with the choice of what is found, and how many steps that is.
    fn search(&mut self, first: &'a Effect, later: &'a [Effect]) -> Option<(Option<Step>, usize)> {
        let searched =
            |step: &'a Effect| if let Some(Action::Search(cards)) = step.action() { Some(cards) } else { None };
        let found = pending(later.first()?)?;
        let source = match first {
            Effect::If { condition, then, otherwise: Some(otherwise) } => {
                let (Selector::Has(Trait::Top { count, .. }), usual) = (searched(then)?, searched(otherwise)?) else {
                    return None;
                };
                format!(
                    "{}, or {} cards instead if {},",
                    self.searched(usual),
                    self.count(count),
                    self.condition(condition)
                )
            }
            _ => self.searched(searched(first)?),
        };
        let found = self.choice(&found, &[Selector::Has(Trait::ThisWay(Fate::Searched))]);
        Some((Some(Step::new(format!("search {source} for {found}"), Form::Order)), 2))
    }

    /// The choices that begin the steps, worded inside the step after them, if they can all be.
    fn folded(&mut self, steps: &'a [Effect]) -> Option<(Option<Step>, usize)> {
        let choices: Vec<Pending> = steps.iter().map_while(pending).collect();
        let (count, rest) = (choices.len(), &steps[choices.len()..]);
        if count == 0
            || !matches!(rest.get(early(rest))?, Effect::Do(_) | Effect::Tally { .. } | Effect::Lasting { .. })
        {
            return None;
        }
        let mut attempt = self.clone();
        attempt.names.pending = choices;
        let (step, used) = attempt.step(rest);
        (attempt.names.pending.is_empty() && !attempt.names.is_spoiled).then(|| {
            *self = attempt;
            (step, count + used)
        })
    }

    /// The first of the steps, with those that are told with it, and how many those are.
    fn step(&mut self, steps: &'a [Effect]) -> (Option<Step>, usize) {
        let early = early(steps);
        let step = match &steps[early] {
            Effect::Instead => return (None, 1),
            Effect::Lasting { continuous, duration } => {
                let (step, used) = self.lasting(continuous, duration, &steps[1..]);
                return (Some(step), used);
            }
            effect @ (Effect::Do(action) | Effect::Tally { action, .. }) => {
                let tally = if let Effect::Tally { slot, .. } = effect { Some(*slot) } else { None };
                let chooser =
                    self.names.pending.last().map(|choice| choice.player).filter(|_| is_done_by_chooser(action));
                let player = doer(action).or(chooser).unwrap_or(&self.actor).clone();
                self.done_by(&player, |this| this.action(action, tally))
            }
            Effect::Sequence(_) => self.body(&steps[early]),
            Effect::Choose { player, choice, slot, such_that } => {
                let verb = if *choice == Choice::Game(Pick::Name) { "name" } else { "choose" };
                let choice = Pending { player, choice, slot: *slot, such_that: such_that.as_deref() };
                self.done_by(player, |this| Step::new(format!("{verb} {}", this.choice(&choice, &[])), Form::Order))
            }
            Effect::May { player, effect, then, otherwise } => {
                self.may(player, effect, then.as_deref(), otherwise.as_deref())
            }
            Effect::Must { cost, then } => {
                let step = self.body(cost);
                then.iter().fold(step, |step, then| step.followed_by(self.body(then).led_by("if you do,")))
            }
            Effect::If { condition, then, otherwise } => self.branches(condition, then, otherwise.as_deref()),
            list @ Effect::OneOf { player, options } => {
                let step = self.options(player, options);
                // Its last option would take in all that follows.
                if self.ending.is_some_and(|ending| std::ptr::eq(ending, list)) { step } else { block(&[step]) }
            }
            Effect::ForEach { objects, slot, effect } => self.for_each(objects, *slot, effect),
            Effect::ForEachPlayer { slot, effect } => {
                let outer = self.names.each_player.replace(*slot);
                let step = self.body(effect).led_by("for each player,");
                self.names.each_player = outer;
                step
            }
            Effect::Repeat { effect, until } => {
                let once = block(&self.steps(effect.steps())).sentences.concat();
                Step::new(format!("repeat {once} until {}", self.condition(until)), Form::Open)
            }
            Effect::Delayed { trigger, repeats, expires } => self.delayed(trigger, *repeats, expires),
            Effect::Keyword(keyword) => Step::new(self.keyword(keyword), Form::Order),
            Effect::Parameter => Step::new("[effect]".into(), Form::Order),
        };
        (Some(steps[..early].iter().fold(step, |step, effect| self.told_after(step, effect))), early + 1)
    }

    fn branches(&mut self, condition: &Condition, then: &'a Effect, otherwise: Option<&'a Effect>) -> Step {
        let Some(otherwise) = otherwise else { return self.provided(condition, |this| this.body(then)) };
        // "Otherwise" goes with the nearest "if" or "may" that has none.
        let takes_it =
            |step: &Effect| matches!(step, Effect::If { otherwise: None, .. } | Effect::May { otherwise: None, .. });
        let offer = match then {
            Effect::May { player, effect, then: None, otherwise: Some(declined) } if **declined == *otherwise => {
                Some((player, effect))
            }
            _ => None,
        };
        if offer.is_none() && !matches!(then, Effect::Choose { .. }) {
            return self
                .provided(
                    condition,
                    |this| if walk::any(then, takes_it) { this.bracketed(then) } else { this.closed(then) },
                )
                .followed_by(self.closed(otherwise).led_by("otherwise,"));
        }
        let usual = self.body(otherwise);
        let mut other = self.provided(condition, |this| match offer {
            Some((player, effect)) => this.may(player, effect, None, None),
            None => this.body(then),
        });
        other.sentences.iter_mut().take(1).for_each(|first| first.push_str(" instead"));
        usual.followed_by(other)
    }

    fn provided(&mut self, condition: &Condition, then: impl FnOnce(&mut Self) -> Step) -> Step {
        let lead = format!("if {},", self.condition(condition));
        then(self).led_by(&lead)
    }

    fn bracketed(&mut self, effect: &'a Effect) -> Step {
        block(&self.speaking_to(&Player::You, |this| this.steps(effect.steps())))
    }

    /// The effect as one sentence.
    fn closed(&mut self, effect: &'a Effect) -> Step {
        let step = self.body(effect);
        if step.sentences.len() > 1 { block(&[step]) } else { step }
    }

    /// Adds what holds for an attack, or what a card gains as it is played.
    fn told_after(&mut self, step: Step, effect: &'a Effect) -> Step {
        let effect = match effect {
            Effect::Delayed { trigger, repeats: false, .. } if matches!(trigger.event, Event::Attacks { .. }) => {
                &trigger.effect
            }
            _ => effect,
        };
        self.names.is_spoiled |= !self.names.pending.is_empty();
        let told = match effect {
            Effect::Sequence(_) => Step::new(paragraph(&sentences(&self.steps(effect.steps()))), Form::Open),
            _ => self.body(effect),
        };
        told.sentences.into_iter().fold(step, Step::and_say)
    }

    /// Puts the player before an order, unless it speaks to them.
    fn done_by(&mut self, player: &Player, order: impl FnOnce(&mut Self) -> Step) -> Step {
        if *player == self.actor {
            return order(self);
        }
        let subject = self.player(player);
        let mut step = self.speaking_to(player, order);
        self.names.is_spoiled |= !step.is_order();
        for first in step.sentences.iter_mut().take(1) {
            *first = format!("{subject} {}", if *player == Player::You { first.clone() } else { third_person(first) });
        }
        // The words after this would speak of the same player.
        Step { form: Form::Open, ..step }
    }

    fn may(
        &mut self,
        player: &Player,
        effect: &'a Effect,
        then: Option<&'a Effect>,
        otherwise: Option<&'a Effect>,
    ) -> Step {
        let lead = format!("{} may", self.player(player));
        let mut attempt = self.clone();
        let steps = attempt.speaking_to(player, |this| this.steps(effect.steps()));
        let all_orders = steps.iter().all(Step::is_order);
        let mut step = match joined(&steps, ", then ").filter(|_| all_orders) {
            Some(orders) => {
                *self = attempt;
                orders
            }
            None => self.bracketed(effect),
        }
        .led_by(&lead);
        if let (true, Some(last)) = (effect.steps().contains(&Effect::Instead), step.sentences.last_mut()) {
            last.push_str(" instead");
        }
        for (branch, verb) in [(then, "do"), (otherwise, "don't")] {
            if let Some(branch) = branch {
                let lead = format!("if {} {verb},", if *player == Player::You { "you" } else { "they" });
                let body =
                    if is_tangled(branch, otherwise.is_some()) { self.bracketed(branch) } else { self.body(branch) };
                step = step.followed_by(body.led_by(&lead));
            }
        }
        step
    }

    fn options(&mut self, player: &Player, options: &'a [Effect]) -> Step {
        let (mut picks, mut inner) = (1, options);
        // After each option of "choose two" comes a choice among the others.
        while let Some(Effect::OneOf { options: others, .. }) = inner.first().and_then(|first| first.steps().last())
            && others.len() + 1 == inner.len()
            && inner.iter().all(|option| matches!(option.steps(), [_, .., Effect::OneOf { .. }]))
        {
            (picks, inner) = (picks + 1, others);
        }
        let mut step = self.done_by(player, |this| {
            let mut words = if picks == 1 { "choose one:".into() } else { format!("choose {picks}, in any order:") };
            for option in options {
                let (mark, steps) = (this.names.mentions.len(), option.steps());
                let own =
                    this.speaking_to(&Player::You, |this| this.steps(&steps[..steps.len() - usize::from(picks > 1)]));
                this.names.mentions.truncate(mark);
                words = format!("{words} • {}", paragraph(&sentences(&own)));
            }
            Step::new(words, Form::Order)
        });
        step.form = Form::Open;
        step
    }

    fn for_each(&mut self, objects: &Selector, slot: Slot, effect: &'a Effect) -> Step {
        let lead = format!("for each {},", self.counted(&Amount::Count(Box::new(objects.clone())), false));
        let done =
            |test: &Selector| if let Selector::Has(Trait::ThisWay(done)) = test { Some(fate(*done)) } else { None };
        self.note(Selector::slot(slot), objects, false, objects.conjuncts().iter().find_map(done).unwrap_or_default());
        let step = self.body(effect).led_by(&lead);
        self.names.mentions.retain(|Mention { selector, .. }| *selector != Selector::slot(slot));
        step
    }

    fn delayed(&mut self, trigger: &'a Triggered, repeats: bool, expires: &Duration) -> Step {
        if let (Event::WouldDamage { target, kind }, Some(Action::Redirect(to))) =
            (&trigger.event, trigger.effect.action())
        {
            let damage = super::events::damage(*kind);
            let coming = format!("all {damage} that would be dealt to {}", self.any(target));
            return Step::new(
                spaced([&coming, &self.duration(expires), "is dealt to", &self.reference(to), "instead"]),
                Form::Clause,
            );
        }
        let is_replacement = is_replaced(&trigger.event) && repeats;
        let condition = trigger.condition.as_ref().map(|condition| self.condition(condition));
        let duration = self.duration(expires);
        let lead = match &trigger.event {
            Event::At(when) if duration.is_empty() && *when != Moment::Readying => format!("at {},", moment(*when)),
            event if is_replacement => {
                let also = condition.as_ref().map(|condition| format!("{condition} and")).unwrap_or_default();
                spaced([
                    &if duration.is_empty() { duration } else { duration + "," },
                    "if",
                    &also,
                    &format!("{},", self.event(event)),
                ])
            }
            event if duration.is_empty() => format!("when {},", self.event(event)),
            event if repeats => format!("{duration}, when {},", self.event(event)),
            event => format!("the next time {} {},", self.event(event), duration.trim_start_matches("for ")),
        };
        let lead = condition
            .filter(|_| !is_replacement)
            .map_or(lead.clone(), |condition| format!("while {condition}, {lead}"));
        self.in_mood(Mood::Effect, |this| this.body(&trigger.effect)).led_by(&lead)
    }

    /// A replacement effect that is always in force.
    pub(super) fn replacement(&mut self, trigger: &'a Triggered) -> Step {
        self.delayed(trigger, true, &Duration::Forever)
    }
}
