//! How a sentence hangs on those before it: "If you do" and "Otherwise".

use cardc_ir::{Effect, Game, Player, Slot};

use super::Slots;
use super::{Lowered, unbound};
use crate::parse::Phrase;

pub(crate) fn boxed<G: Game>(steps: Vec<Effect<G>>) -> Box<Effect<G>> {
    Box::new(Effect::sequence(steps))
}

/// Whether two steps do the same sort of thing, so that one can happen instead of the other.
pub(crate) fn are_alike<G: Game>(first: &Effect<G>, second: &Effect<G>) -> bool {
    match (first.action(), second.action()) {
        (Some(first), Some(second)) => std::mem::discriminant(first) == std::mem::discriminant(second),
        _ => std::mem::discriminant(first) == std::mem::discriminant(second),
    }
}

/// The "if" or "may" that has just ended within brackets, and on which no later sentence hangs.
#[derive(Clone, Debug)]
pub(crate) struct Sealed<G: Game>(Option<Effect<G>>);

impl<G: Game> Sealed<G> {
    /// After brackets with these steps.
    pub fn after(steps: &[Effect<G>]) -> Self {
        Self(steps.last().filter(|last| matches!(last, Effect::If { .. } | Effect::May { .. })).cloned())
    }

    pub fn is(&self, step: &Effect<G>) -> bool {
        self.0.as_ref() == Some(step)
    }

    /// As [`down_the_tail`], but not into the brackets, unless they stand by themselves.
    fn down_the_tail(&self, step: &mut Effect<G>, visit: &mut impl FnMut(&mut Effect<G>) -> bool) {
        let is_bare = self.is(step);
        down_the_tail(step, &mut |step| !is_bare && self.is(step) || visit(step));
    }
}

impl<G: Game> Default for Sealed<G> {
    fn default() -> Self {
        Self(None)
    }
}

/// Makes `effect` hang on whether `who` has done, or `declined`, the last of the steps, or the actions that end the last `run` of them.
pub(crate) fn hang<G: Game>(
    lead: Phrase,
    who: &Player<G>,
    declined: bool,
    (run, sealed): (usize, &Sealed<G>),
    effect: Vec<Effect<G>>,
    steps: &mut Vec<Effect<G>>,
) -> Lowered<()> {
    let who = who.clone();
    let mut effect = Some(boxed(effect));
    let mut wrong_player = false;
    if let Some(last) = steps.last_mut() {
        sealed.down_the_tail(last, &mut |step| {
            let branch = match step {
                Effect::May { player, then, otherwise, .. } => {
                    wrong_player =
                        matches!((&*player, &who), (Player::You, Player::Opponent) | (Player::Opponent, Player::You));
                    if wrong_player {
                        return false;
                    }
                    if declined { otherwise } else { then }
                }
                Effect::Must { then, .. } if !declined => then,
                _ => return false,
            };
            branch.is_none() && effect.take().is_some_and(|effect| branch.replace(effect).is_none())
        });
    }
    if wrong_player {
        return unbound(lead, "the sentence before this gives the choice to the other player");
    }
    let Some(then) = effect else { return Ok(()) };
    if declined || steps.is_empty() {
        return unbound(lead, "no \"may\" comes before this");
    }
    let is_pick = |step: &&Effect<G>| matches!(step, Effect::Choose { .. });
    let done = steps.iter().rev().take(run).take_while(|step| step.action().is_some() || is_pick(step)).count().max(1);
    let picks = steps.iter().rev().skip(done).take_while(is_pick).count();
    let cost = boxed(steps.split_off(steps.len() - done - picks));
    if cost
        .steps()
        .iter()
        .any(|step| step.action().is_none() && !matches!(step, Effect::Choose { .. } | Effect::OneOf { .. }))
    {
        return unbound(lead, "nothing that could be left undone comes right before this");
    }
    steps.push(Effect::Must { cost, then: Some(then) });
    Ok(())
}

/// Makes `effect` the other branch of the nearest "if" or "may" that has none.
pub(crate) fn otherwise<G: Game>(
    lead: Phrase,
    sealed: &Sealed<G>,
    effect: Vec<Effect<G>>,
    steps: &mut [Effect<G>],
) -> Lowered<()> {
    let mut open = 0;
    let mut effect = Some(boxed(effect));
    if let Some(last) = steps.last_mut() {
        sealed.down_the_tail(last, &mut |step| {
            open += usize::from(is_open(step));
            false
        });
        // The innermost is the nearest.
        sealed.down_the_tail(last, &mut |step| {
            open -= usize::from(is_open(step));
            match step {
                Effect::If { otherwise: branch @ None, .. } | Effect::May { otherwise: branch @ None, .. }
                    if open == 0 =>
                {
                    *branch = effect.take();
                    true
                }
                _ => false,
            }
        });
    }
    effect.map_or(Ok(()), |_| unbound(lead, "no \"if\" comes before this"))
}

/// The slots of the branch whose place an "Otherwise" would take. They hold nothing while its own steps run.
pub(crate) fn other_branch<G: Game>(sealed: &Sealed<G>, steps: &mut [Effect<G>]) -> Vec<Slot> {
    let mut slots = Vec::new();
    if let Some(last) = steps.last_mut() {
        sealed.down_the_tail(last, &mut |step| {
            if is_open(step) {
                slots = Slots::of::<G>(&*step).bound();
            }
            false
        });
    }
    slots
}

fn is_open<G: Game>(step: &Effect<G>) -> bool {
    matches!(step, Effect::If { otherwise: None, .. } | Effect::May { otherwise: None, .. })
}

/// The part of a step that the text was last in.
pub(crate) fn open_block<G: Game>(step: &mut Effect<G>) -> Option<&mut Effect<G>> {
    match step {
        Effect::May { effect, then, otherwise, .. } => Some(then.as_mut().or(otherwise.as_mut()).unwrap_or(effect)),
        Effect::Must { then, .. } => then.as_deref_mut(),
        Effect::If { then, otherwise, .. } => Some(otherwise.as_mut().unwrap_or(then)),
        Effect::ForEach { effect, .. } | Effect::ForEachPlayer { effect, .. } => Some(effect),
        Effect::Delayed { trigger, .. } => Some(&mut trigger.effect),
        _ => None,
    }
}

/// Visits the step, the last step of its open block, and so on, until `visit` says to stop.
pub(crate) fn down_the_tail<G: Game>(step: &mut Effect<G>, visit: &mut impl FnMut(&mut Effect<G>) -> bool) {
    if let Effect::Sequence(steps) = step {
        if let Some(last) = steps.last_mut() {
            down_the_tail(last, visit);
        }
    } else if !visit(step)
        && let Some(block) = open_block(step)
    {
        down_the_tail(block, visit);
    }
}
