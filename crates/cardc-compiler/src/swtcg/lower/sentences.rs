//! How a sentence joins those before it, where it goes on with what a block began.

use cardc_ir::swtcg::{Action, Effect, Player};
use cardc_ir::swtcg::{Alteration, Change, Destination, Modifier};
use cardc_ir::walk;

use super::statements::Scope;
use super::{Lowered, Lowerer, slots};
use crate::english::open_block;
use crate::parse::Phrase;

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
    let moves_it = |step: &Effect| match (step, step.action()) {
        (_, Some(Action::Move { cards: moved, to, .. })) => {
            moved == cards && matches!(to, Destination::Arena(_) | Destination::OwnArena | Destination::BuildZone)
        }
        (Effect::Lasting { continuous, .. }, _) => match &continuous.modifier {
            Modifier::Objects { objects, changes } => {
                objects == cards && matches!(changes[..], [Change::Game(Alteration::Control(_))])
            }
            _ => false,
        },
        _ => false,
    };
    open_block(step).is_some_and(|block| block.steps().iter().any(moves_it))
}
