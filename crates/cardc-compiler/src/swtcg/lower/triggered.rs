//! Triggered abilities.

use super::options::starts_option;
use super::restrictions::Restrictions;
use super::{Lowered, Lowerer};
use crate::parse::Phrase;
use crate::refusal::Refusal;
use cardc_grammar::Rule;
use cardc_ir::swtcg::{Action, Condition, Dice, Effect, Event, Limit, Player, Triggered};
use cardc_ir::walk;

impl Lowerer<'_> {
    pub(super) fn triggered(&mut self, parts: &[Phrase]) -> Lowered<Triggered> {
        let [first, rest @ ..] = parts else {
            return Err(Refusal::mistake("no-effect", 0..0, "this ability has no effect"));
        };
        self.state.standing = true;
        let mut steps = Vec::new();
        self.sentence(first.need(Rule::statement)?, &mut steps)?;
        let (steps, outer) = match Effect::sequence(steps) {
            Effect::If { condition, then, otherwise: None } => (then.into_steps(), Some(condition)),
            // "Each player draws a card during their draw step" is one trigger for both.
            Effect::ForEachPlayer { slot, mut effect } => {
                walk::each_mut(&mut *effect, |event: &mut Event| {
                    walk::each_mut(event, |player: &mut Player| {
                        if *player == Player::Slot(slot) {
                            *player = Player::Anyone
                        }
                    })
                });
                walk::each_mut(&mut *effect, |player: &mut Player| {
                    if *player == Player::Slot(slot) {
                        *player = Player::Triggering
                    }
                });
                (effect.into_steps(), None)
            }
            effect => (effect.into_steps(), None),
        };
        let [Effect::Delayed { trigger, .. }, after @ ..] = steps.as_slice() else {
            return first.refuse("put the trigger at the start of the sentence");
        };
        let mut trigger = (**trigger).clone();
        let mut steps = [trigger.effect.steps(), after].concat();
        let mut said = Restrictions::default();
        for part in rest {
            match part.child(Rule::restriction) {
                Some(restriction) => {
                    self.restriction(restriction, &mut steps, &mut said)?;
                    if self.state.options_from.is_some() {
                        super::options::limit_last_option(&mut steps, std::mem::take(&mut said.conditions));
                    }
                }
                None if part.has(Rule::cost) && !starts_option(part) => {
                    return part.refuse("a triggered ability has no cost with an arrow; write \"you may pay\"");
                }
                None => self.sentence_of(*part, &mut steps)?,
            }
            let is_played = !said.windows.is_empty() || !said.extra_windows.is_empty() || said.undisruptable;
            if is_played || said.limit.is_some_and(|limit| limit != Limit::OncePerTurn) {
                return Err(Refusal::against_rules(
                    "not-played",
                    part.range(),
                    "a triggered ability happens by itself, and is never played",
                ));
            }
        }
        let (inner, effect) = match Effect::sequence(steps) {
            Effect::If { condition, then, otherwise: None } => (Some(condition), *then),
            effect => (None, effect),
        };
        trigger.condition =
            Condition::and([outer, trigger.condition, inner].into_iter().flatten().chain(said.conditions));
        let rerolls_build =
            walk::any(&effect, |action: &Action| matches!(action, Action::Reroll { dice: Dice::Build, .. }));
        let event = match trigger.event {
            Event::BuildRoll if rerolls_build => Event::Rolled(Dice::Build),
            Event::Discarded { card, from, cause: None } if self.state.forestalls => {
                Event::WouldDiscard { card, from, cause: None }
            }
            event => event,
        };
        Ok(Triggered { event, condition: trigger.condition, effect, once_per_turn: said.limit.is_some() })
    }
}
