//! How a sentence joins those before it: "If you do", "Otherwise", and sentences that go on with what a block began.

use cardc_grammar::Rule;
use cardc_ir::swtcg::{Action, Effect, Player};
use cardc_ir::walk;

use super::statements::Scope;
use super::{Lowered, Lowerer, slots, unbound};
use crate::parse::Phrase;

pub(super) fn boxed(steps: Vec<Effect>) -> Box<Effect> {
    Box::new(Effect::sequence(steps))
}

/// Whether two steps do the same sort of thing, so that one can happen instead of the other.
pub(super) fn are_alike(first: &Effect, second: &Effect) -> bool {
    match (first.action(), second.action()) {
        (Some(first), Some(second)) => std::mem::discriminant(first) == std::mem::discriminant(second),
        _ => std::mem::discriminant(first) == std::mem::discriminant(second),
    }
}

impl Lowerer<'_> {
    /// Adds a sentence to the steps so far.
    pub(super) fn sentence(&mut self, statement: Phrase, steps: &mut Vec<Effect>) -> Lowered<()> {
        self.sentence_in(statement, &Scope::default(), steps)?;
        if std::mem::take(&mut self.state.replaces) {
            return statement.refuse("\"instead\" needs an \"if\" that says when, or a trigger with \"would\"");
        }
        Ok(())
    }

    pub(super) fn sentence_in<'t>(
        &mut self,
        statement: Phrase<'t>,
        scope: &Scope<'t>,
        steps: &mut Vec<Effect>,
    ) -> Lowered<()> {
        self.state.actor = Player::You;
        self.state.subject = None;
        if !statement.has(Rule::otherwise) {
            self.state.closed_case = None;
        }
        let start = steps.len();
        self.statement(statement, scope, steps)?;
        let added = steps.split_off(start.min(steps.len()));
        join(
            steps,
            added,
            statement.says("then") || statement.first_word() == "you" && statement.mentions("you may then"),
        );
        Ok(())
    }

    /// "If you do" or "If you don't", with what hangs on it.
    pub(super) fn if_done(&mut self, lead: Phrase, effect: Vec<Effect>, steps: &mut Vec<Effect>) -> Lowered<()> {
        let who = self.player(lead.need(Rule::player)?)?;
        self.hang(lead, &who, lead.says("not"), effect, steps)
    }

    /// Makes `effect` hang on whether `who` has done, or `declined`, the last of the steps.
    pub(super) fn hang(
        &self,
        lead: Phrase,
        who: &Player,
        declined: bool,
        effect: Vec<Effect>,
        steps: &mut Vec<Effect>,
    ) -> Lowered<()> {
        let who = who.clone();
        let mut effect = Some(boxed(effect));
        let mut wrong_player = false;
        if let Some(last) = steps.last_mut() {
            down_the_tail(last, &mut |step| {
                let branch = match step {
                    Effect::May { player, then, otherwise, .. } => {
                        wrong_player = matches!(
                            (&*player, &who),
                            (Player::You, Player::Opponent) | (Player::Opponent, Player::You)
                        );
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
        let picks = steps.iter().rev().skip(1).take_while(|step| matches!(step, Effect::Choose { .. })).count();
        let cost = boxed(steps.split_off(steps.len() - 1 - picks));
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

    pub(super) fn otherwise(&mut self, lead: Phrase, effect: Vec<Effect>, steps: &mut [Effect]) -> Lowered<()> {
        let mut open = 0;
        let mut effect = Some(boxed(effect));
        let closed = self.state.closed_case.take();
        let is_open = |step: &Effect| match step {
            Effect::If { condition, otherwise: None, .. } => closed.as_ref().is_none_or(|closed| closed == condition),
            Effect::May { otherwise: None, .. } => closed.is_none(),
            _ => false,
        };
        if let Some(last) = steps.last_mut() {
            down_the_tail(last, &mut |step| {
                open += usize::from(is_open(step));
                false
            });
            // The innermost is the nearest.
            down_the_tail(last, &mut |step| {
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
}

/// The part of a step that the text was last in.
fn open_block(step: &mut Effect) -> Option<&mut Effect> {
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
pub(super) fn down_the_tail(step: &mut Effect, visit: &mut impl FnMut(&mut Effect) -> bool) {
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

/// Adds `added` to `steps`, or to the block that ends them if it goes on with what that block began.
fn join(steps: &mut Vec<Effect>, added: Vec<Effect>, says_then: bool) {
    if let Some(last) = steps.last_mut().filter(|_| !added.is_empty()) {
        let sentence = Effect::sequence(added.clone());
        let bound = slots::bound(last);
        let whole_deck = |cards: &cardc_ir::swtcg::Selector| {
            walk::any(cards, |place: &cardc_ir::swtcg::Place| *place == cardc_ir::swtcg::Place::Deck)
        };
        let searches = walk::any(last, |action: &Action| {
            matches!(action, Action::Search { .. }) || matches!(action, Action::Look { cards, .. } if whole_deck(cards))
        }) && !walk::any(last, |action: &Action| matches!(action, Action::Shuffle { .. }));
        let has_one_branch = match last {
            Effect::If { otherwise, .. } => otherwise.is_none(),
            Effect::May { then, otherwise, .. } => then.is_none() || otherwise.is_none(),
            _ => true,
        };
        let goes_on = slots::read(&sentence).iter().any(|slot| bound.contains(slot))
            || searches && matches!(sentence.action(), Some(Action::Shuffle { .. }))
            || searches
                && walk::any(&sentence, |place: &cardc_ir::swtcg::Place| *place == cardc_ir::swtcg::Place::Deck)
            || follows_move(last, &sentence)
            || says_then
                && matches!(last, Effect::If { .. } | Effect::Delayed { .. } | Effect::May { then: Some(_), .. });
        if let Some(block) = open_block(last).filter(|_| goes_on && has_one_branch) {
            let mut inner = block.clone().into_steps();
            join(&mut inner, added, false);
            *block = Effect::sequence(inner);
            return;
        }
    }
    steps.extend(added);
}

/// Whether the sentence only taps or discards a card that the step may have moved into place or taken control of.
fn follows_move(step: &mut Effect, sentence: &Effect) -> bool {
    let sentence = if let Effect::Delayed { trigger, .. } = sentence { &trigger.effect } else { sentence };
    let Some(Action::Tap { cards } | Action::Discard { cards }) = sentence.steps().last().and_then(Effect::action)
    else {
        return false;
    };
    let moves_it = |step: &Effect| {
        use cardc_ir::swtcg::Destination::{Arena, BuildZone, OwnArena};
        matches!(step.action(), Some(Action::Move { cards: moved, to: Arena(_) | OwnArena | BuildZone, .. }) if moved == cards)
            || matches!(step, Effect::Lasting { continuous, .. } if matches!(&continuous.modifier,
cardc_ir::Modifier::Objects { objects, changes } if objects == cards && matches!(changes[..], [cardc_ir::Change::Game(cardc_ir::swtcg::Alteration::Control(_))])))
    };
    open_block(step).is_some_and(|block| block.steps().iter().any(moves_it))
}
