//! Where a sentence goes among the steps before it. Some go on with a block, and some modify a play or an attack.

use cardc_ir::swu::{
    Action, Change, Duration, Effect, Event, Modifier, Player, Role, Seat, Selector, Swu, Trait, Triggered,
};
use cardc_ir::{Slot, walk};

use super::playing::is_played;
use super::time::THIS_ATTACK;
use super::{Lowered, Lowerer};
use crate::english::{Slots, boxed, down_the_tail, hang, open_block};
use crate::parse::Phrase;

/// How a clause bears on the step before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Revision {
    Instead,
    /// It is that step with a change, as "It costs 1 less" is.
    Amends,
}

impl Lowerer<'_> {
    pub(super) fn add(&mut self, steps: &mut Vec<Effect>, added: Vec<Effect>) {
        let sentence = Effect::sequence(added.clone());
        let mut whole = Effect::sequence(std::mem::take(steps));
        let is_placed = match self.state.revision {
            Some(revision) => revise(&mut whole, &sentence, revision),
            None => precede(&mut whole, &sentence),
        };
        super::tidy::flatten(&mut whole);
        *steps = whole.into_steps();
        if !is_placed {
            join(steps, added);
        } else if self.state.revision.take() == Some(Revision::Instead) {
            // What only one branch has chosen can't be spoken of, and "it" must not pass to something older.
            if walk::any(&sentence, |it: &Effect| matches!(it, Effect::Choose { .. }))
                && walk::any(&sentence, |_: &Action| true)
            {
                self.state.mentions.clear();
            }
            // Either of two actions has happened, so neither tally is "that much".
            self.state.tallies.clear();
            self.state.action = self.state.action.take().filter(|(action, _)| matches!(action, Action::Play(_)));
        }
    }
}

/// "If you do" speaks of the last sentence in the innermost block, which has added a `run` of so many steps (8.10.1).
pub(super) fn if_done(
    lead: Phrase,
    who: &Player,
    (run, sealed): (usize, &crate::english::Sealed<cardc_ir::swu::Swu>),
    effect: Vec<Effect>,
    steps: &mut Vec<Effect>,
) -> Lowered<()> {
    let declined = lead.says("not");
    let is_closed = |step: &&mut Effect| match step {
        Effect::May { then, otherwise, .. } => then.is_some() && (!declined || otherwise.is_some()),
        Effect::If { otherwise, .. } => otherwise.is_none(),
        _ => true,
    };
    let Some(block) = steps.last_mut().filter(is_closed).and_then(|last| match last {
        Effect::May { then: None, .. } => None,
        _ => open_block(last).filter(|block| !block.steps().last().is_some_and(|last| sealed.is(last))),
    }) else {
        return hang(lead, who, declined, (run, sealed), effect, steps);
    };
    let mut inner = block.clone().into_steps();
    if_done(lead, who, (run, sealed), effect, &mut inner)?;
    *block = Effect::sequence(inner);
    Ok(())
}

/// Adds the steps, to the block that ends those before if they speak of what that block has bound.
fn join(steps: &mut Vec<Effect>, added: Vec<Effect>) {
    if let Some(last) = steps.last_mut() {
        let bound = Slots::of::<Swu>(last).bound();
        let goes_on = needed(&added).iter().any(|slot| bound.contains(slot));
        let has_one_branch =
            !matches!(last, Effect::If { otherwise: Some(_), .. } | Effect::May { otherwise: Some(_), .. });
        if let Some(block) = open_block(last).filter(|_| goes_on && has_one_branch) {
            let mut inner = block.clone().into_steps();
            join(&mut inner, added);
            *block = Effect::sequence(inner);
            return;
        }
    }
    steps.extend(added);
}

/// The slots without which the steps do nothing. "Another unit" and "the rest" need no choice to have been made.
fn needed(steps: &[Effect]) -> Vec<Slot> {
    let mut steps = steps.to_vec();
    walk::each_mut(&mut steps, |test: &mut Selector| {
        if matches!(test, Selector::Not(other) if matches!(**other, Selector::Is(_))) {
            *test = Selector::THIS;
        }
    });
    Slots::of::<Swu>(&steps).read()
}

/// Puts the sentence in the place of the last thing that `steps` do, or beside it as the other branch of its "if".
fn revise(steps: &mut Effect, sentence: &Effect, revision: Revision) -> bool {
    let (condition, new) = match sentence {
        Effect::If { condition, then, otherwise: None } => (Some(condition), &**then),
        _ if revision == Revision::Amends => (None, sentence),
        _ => return false,
    };
    let mut all = steps.clone().into_steps();
    let has_two_branches = |step: &Effect| matches!(step, Effect::If { otherwise: Some(_), .. });
    let Some(last) = all.last_mut() else { return false };
    if !has_two_branches(last)
        && !matches!(last, Effect::Delayed { .. })
        && let Some(block) = open_block(last)
    {
        let is_revised = revise(block, sentence, revision);
        *steps = Effect::sequence(all);
        return is_revised;
    } else if revision == Revision::Amends && !matches!(last.action(), Some(Action::Play(_)))
        || has_two_branches(last) && matches!(new, Effect::May { .. })
    {
        return false;
    }
    // The choices that only the old step needs go with it.
    let needed = Slots::of::<Swu>(sentence).read();
    let is_own = |step: &&Effect| matches!(step, Effect::Choose { slot, .. } if !needed.contains(slot));
    let old = boxed(all.split_off(all.len() - 1 - all.iter().rev().skip(1).take_while(is_own).count()));
    let mut new = new.clone();
    if let Effect::May { otherwise: otherwise @ None, .. } = &mut new {
        *otherwise = Some(old.clone());
    }
    all.push(match condition {
        Some(condition) => Effect::If { condition: condition.clone(), then: Box::new(new), otherwise: Some(old) },
        None => new,
    });
    *steps = Effect::sequence(all);
    true
}

/// Puts what holds for an attack, or what a card gains as it is played, before the action that ends `steps`.
fn precede(steps: &mut Effect, sentence: &Effect) -> bool {
    let mut is_placed = false;
    down_the_tail(steps, &mut |step| {
        let early = match step.action() {
            Some(Action::Attack(attack)) if only(sentence, &|it| expiry(it) == Some(&THIS_ATTACK)) => {
                Effect::sequence(sentence.steps().iter().map(|it| for_attack(it, &attack.attacker)))
            }
            Some(Action::Play(play))
                if only(sentence, &|it| {
                    grants_to(it).is_some_and(|cards| is_played(play, cards) && !is_bound_by(step, cards))
                }) =>
            {
                sentence.clone()
            }
            _ => return false,
        };
        *step = Effect::sequence([early, step.clone()]);
        is_placed = true;
        true
    });
    is_placed
}

/// Whether all that the effect does, under whatever conditions, passes the test.
fn only(effect: &Effect, test: &dyn Fn(&Effect) -> bool) -> bool {
    match effect {
        Effect::Sequence(_) | Effect::If { .. } => {
            !effect.branches().is_empty() && effect.branches().iter().all(|it| only(it, test))
        }
        _ => test(effect),
    }
}

/// What can be worked out only once the attack has its defender waits for that.
fn for_attack(effect: &Effect, attacker: &Selector) -> Effect {
    if !needs_attack(effect) {
        return effect.clone();
    }
    let event = Event::Attacks { attacker: attacker.clone(), target: None };
    let trigger = Triggered { event, condition: None, effect: effect.clone(), once_per_turn: false };
    Effect::Delayed { trigger: Box::new(trigger), repeats: false, expires: THIS_ATTACK }
}

fn is_bound_by(step: &Effect, cards: &Selector) -> bool {
    Slots::of::<Swu>(step).bound().into_iter().any(|slot| Selector::slot(slot) == *cards)
}

fn expiry(effect: &Effect) -> Option<&Duration> {
    if let Effect::Lasting { duration, .. } | Effect::Delayed { expires: duration, .. } = effect {
        Some(duration)
    } else {
        None
    }
}

fn grants_to(effect: &Effect) -> Option<&Selector> {
    let Effect::Lasting { continuous, .. } = effect else { return None };
    let Modifier::Objects { objects, changes } = &continuous.modifier else { return None };
    changes.iter().any(|change| matches!(change, Change::Grant(_))).then_some(objects)
}

/// Whether the effect speaks of the attack, other than in the abilities that it grants.
fn needs_attack(effect: &Effect) -> bool {
    let mut own = effect.clone();
    walk::each_mut(&mut own, |change: &mut Change| {
        if matches!(change, Change::Grant(_)) {
            *change = Change::Parameter;
        }
    });
    walk::any(&own, |role: &Role| *role != Role::Attached)
        || walk::any(&own, |_: &Seat| true)
        || walk::any(&own, |test: &Trait| matches!(test, Trait::Attacking { .. } | Trait::Defending { .. }))
}
