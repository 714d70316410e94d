//! Abilities that a player plays on purpose: their costs, their effects and Enhance.

use std::borrow::Cow;

use cardc_grammar::Rule;
use cardc_ir::swtcg::{
    Action, CardType, Condition, Effect, Limit, Mode, Played, Selector, Timing, Trait, Window, default_windows,
    natural_limit,
};

use cardc_ir::walk;

use super::choices::constrain;
use super::restrictions::Restrictions;
use super::statements::{Scope, after_lead};
use super::{Lowered, Lowerer, Mood, slots};
use crate::english::are_alike;
use crate::english::plus;
use crate::parse::Phrase;
use crate::refusal::Refusal;

impl Lowerer<'_> {
    /// `enhancement` is the parts that follow "Enhance:", if this is the enhanced way to play the card.
    /// `shared` is a cost that stands before several options.
    pub(super) fn played(
        &mut self,
        shared: Option<Phrase>,
        parts: &[Phrase],
        enhancement: &[Phrase],
        mode: Mode,
    ) -> Lowered<Played> {
        let (mut cost, mut steps) = (Vec::new(), Vec::new());
        let mut said = Restrictions::default();
        if let Some(shared) = shared {
            self.cost(shared.nth(0)?, &mut cost)?;
        }
        // The effect can speak of what a restriction before it has named.
        let is_lead = |part: &&Phrase| {
            part.has(Rule::restriction)
                && !part.contains(Rule::pronoun)
                && !part.contains(Rule::anaphor)
                && !part.contains(Rule::variable)
        };
        let (leading, parts) =
            parts.split_at(parts.iter().take_while(is_lead).count().min(parts.len().saturating_sub(1)));
        for restriction in leading.iter().filter_map(|part| part.child(Rule::restriction)) {
            self.restriction(restriction, &mut [], &mut said)?;
        }
        for part in parts {
            if let Some(phrase) = part.child(Rule::cost) {
                self.cost(phrase.nth(0)?, &mut cost)?;
            }
            match part.child(Rule::statement).map(|statement| (statement, after_lead(statement))) {
                Some((_, Some((Some(lead), rest)))) if lead.rule() == Rule::to_complete => {
                    self.cost(rest, &mut cost)?
                }
                Some((_, Some((Some(lead), rest)))) if lead.rule() == Rule::in_step && steps.is_empty() => {
                    said.windows.push(Window::Build(self.possessor(lead.nth(0)?)?));
                    self.sentence(rest, &mut steps)?;
                }
                Some(_) => self.sentence_of(*part, &mut steps)?,
                None => {}
            }
        }
        for part in enhancement {
            self.enhance(*part, &mut cost, &mut steps, &mut said)?;
        }
        let Some(first) = parts.first().filter(|_| !steps.is_empty()) else {
            let range = parts.first().map_or(0..0, |part| part.range());
            return Err(Refusal::mistake("no-effect", range, "this card or ability has no effect"));
        };
        for restriction in parts.iter().chain(enhancement).filter_map(|part| part.child(Rule::restriction)) {
            self.restriction(restriction, &mut steps, &mut said)?;
        }
        let is_doomed =
            said.conditions.iter().any(|condition| walk::any(condition, |has: &Trait| *has == Trait::Doomed));
        let parts = said
            .conditions
            .into_iter()
            .flat_map(|condition| if let Condition::And(parts) = condition { parts } else { vec![condition] });
        let only_if = Condition::and(
            parts.filter(|part| !constrain(&mut steps, part) && !constrain(&mut cost, part)).collect::<Vec<_>>(),
        );
        if only_if.as_ref().is_some_and(|condition| {
            slots::read(condition).iter().any(|slot| self.state.variables.iter().all(|v| v.slot != *slot))
        }) {
            return first.refuse("a restriction can't ask about what the effect will find");
        }
        let effect = Effect::sequence(steps);
        let (cost, keywords) = ((!cost.is_empty()).then(|| Effect::sequence(cost)), self.context.keywords);
        let is_mission = mode != Mode::Activated && self.is_on(CardType::Mission);
        let mut windows = if said.windows.is_empty() {
            // What a letter stands for may need an attack, as the defending unit's power does.
            let mut spelt_out = Cow::Borrowed(&effect);
            if !self.state.variables.is_empty() {
                slots::substitute(spelt_out.to_mut(), &self.state.variables);
            }
            default_windows(cost.as_ref(), &spelt_out, is_mission, keywords)
        } else {
            said.windows
        };
        windows.extend(said.extra_windows);
        if windows == [Window::General] && is_doomed {
            windows = vec![Window::Discard];
        }
        windows.sort();
        windows.dedup();
        let usual = if mode == Mode::Activated { natural_limit(&effect, &windows, keywords) } else { Limit::Unlimited };
        let timing = Timing { mode, windows, limit: said.limit.unwrap_or(usual), disruptable: !said.undisruptable };
        Ok(Played { cost, only_if, effect, timing })
    }

    pub(super) fn cost(&mut self, statement: Phrase, cost: &mut Vec<Effect>) -> Lowered<()> {
        let start = cost.len();
        self.in_mood(Mood::Cost, |this| this.sentence(statement, cost))?;
        let is_payable = |step: &Effect| {
            !matches!(
                step,
                Effect::Delayed { .. } | Effect::Keyword(_) | Effect::Instead | Effect::Must { then: Some(_), .. }
            )
        };
        if !cost.iter().skip(start).all(is_payable) {
            return Err(Refusal::against_rules("not-a-cost", statement.range(), "this can't be paid as a cost"));
        }
        Ok(())
    }

    fn enhance(
        &mut self,
        part: Phrase,
        cost: &mut Vec<Effect>,
        steps: &mut Vec<Effect>,
        said: &mut Restrictions,
    ) -> Lowered<()> {
        let (mut more, mut statement) = (Vec::new(), part.child(Rule::statement));
        // A Mission is enhanced by the extra build counters that its text asks for.
        let by_counters = statement.and_then(after_lead).filter(|(lead, _)| {
            part.has(Rule::heading) && lead.is_some_and(|lead| lead.mentions("extra build counter"))
        });
        match part.child(Rule::cost) {
            Some(phrase) => {
                // The cost is paid before the effect chooses anything.
                let all = self.state.mentions.objects.clone();
                let unpaid = slots::bound(&Effect::sequence(steps.clone()));
                self.state
                    .mentions
                    .objects
                    .retain(|mention| !slots::read(&mention.selector).iter().any(|slot| unpaid.contains(slot)));
                self.cost(phrase.nth(0)?, &mut more)?;
                self.state.mentions.objects = all;
            }
            None if by_counters.is_some() => {
                if let Some((Some(lead), rest)) = by_counters {
                    said.conditions.push(self.condition(lead.nth(0)?)?);
                    statement = Some(rest);
                }
            }
            None if part.has(Rule::heading) => {
                return Err(Refusal::mistake("keyword-needs-cost", part.range(), "Enhance needs a cost"));
            }
            None => {}
        }
        for step in more {
            let same = |earlier: &&mut Effect| match (earlier.action(), step.action()) {
                (Some(Action::Pay { resource: a, .. }), Some(Action::Pay { resource: b, .. })) => a == b,
                _ => false,
            };
            match (cost.iter_mut().find(same), step.action()) {
                (
                    Some(Effect::Tally { action: Action::Pay { amount, .. }, .. }),
                    Some(Action::Pay { amount: extra, .. }),
                ) => *amount = plus(amount.clone(), extra.clone()),
                _ => cost.push(step),
            }
        }
        let Some(statement) = statement else { return Ok(()) };
        if !statement.contains(Rule::instead) {
            return self.sentence(statement, steps);
        }
        // Which step is replaced shows only when the new one has been read, and that can take its target or duration.
        let kind = statement
            .descendants(Rule::clause)
            .first()
            .and_then(|clause| super::clauses::verb_and_tails(*clause).ok())
            .map(|(verb, _)| verb.rule());
        let previous = steps.iter().rfind(|step| {
            matches!(step.action(), Some(Action::Prevent { .. })) == (kind == Some(Rule::prevent))
                && (kind == Some(Rule::prevent) || matches!(step, Effect::Lasting { .. }))
        });
        let mut new = Vec::new();
        self.sentence_in(statement, &Scope { previous: previous.cloned(), ..Scope::default() }, &mut new)?;
        self.state.replaces = false;
        // The new step can't lean on what the old one would have found.
        let mut found = Vec::new();
        walk::each(&Effect::sequence(steps.clone()), |selector: &Selector| {
            if let Selector::Remember { selector, slot } = selector {
                found.push((Selector::slot(*slot), (**selector).clone()));
            }
        });
        for step in &mut new {
            let replaced = steps
                .iter()
                .filter(|old| are_alike(old, step))
                .flat_map(slots::bound)
                .map(Selector::slot)
                .collect::<Vec<_>>();
            walk::each_mut(step, |selector: &mut Selector| {
                if let Some((_, objects)) =
                    found.iter().find(|(known, _)| known == selector && replaced.contains(known))
                {
                    *selector = objects.clone();
                }
            });
        }
        let alike: Vec<usize> =
            (0..steps.len()).filter(|index| new.last().is_some_and(|last| are_alike(&steps[*index], last))).collect();
        let ([index], false) = (
            alike.as_slice(),
            new.len() > 1 && !new.iter().rev().skip(1).all(|step| matches!(step, Effect::Choose { .. })),
        ) else {
            return self.replace_all(statement, new, steps);
        };
        // The enhancement's own choices come before the step that needs them.
        let needed = slots::read(&Effect::sequence(new.clone()));
        let (picks, rest): (Vec<Effect>, _) = steps
            .split_off(index + 1)
            .into_iter()
            .partition(|step| matches!(step, Effect::Choose { slot, .. } if needed.contains(slot)));
        let (new, later) = ([picks, new].concat(), slots::bound(&Effect::sequence(rest.clone())));
        steps.extend(rest);
        if slots::read(&Effect::sequence(new.clone())).iter().any(|slot| later.contains(slot)) {
            return statement.refuse("this replaces a step that comes before what it refers to");
        }
        let old = steps.splice(*index..=*index, new.clone()).collect::<Vec<_>>();
        if let (Some(Effect::Tally { slot, .. }), Some(Effect::Tally { slot: replacing, .. })) =
            (old.first(), steps.get_mut(index + new.len() - 1))
        {
            *replacing = *slot;
        }
        drop_unread_picks(steps, &old);
        Ok(())
    }

    /// An enhancement that says the whole effect again.
    fn replace_all(&self, statement: Phrase, new: Vec<Effect>, steps: &mut Vec<Effect>) -> Lowered<()> {
        let acts = |step: &&Effect| !matches!(step, Effect::Choose { .. });
        let old: Vec<Effect> = steps.iter().filter(acts).cloned().collect();
        let matches = old.len() == new.iter().filter(acts).count()
            && old.iter().zip(new.iter().filter(acts)).all(|(old, new)| are_alike(old, new));
        if !matches {
            return statement.refuse(
                "it is not clear which part of the effect this replaces; say the whole effect after \"Enhanced:\"",
            );
        }
        steps.retain(|step| !acts(&step));
        steps.extend(new);
        drop_unread_picks(steps, &old);
        Ok(())
    }
}

/// Drops the choices that only the `replaced` steps needed.
fn drop_unread_picks(steps: &mut Vec<Effect>, replaced: &[Effect]) {
    let (before, now) =
        (slots::read(&Effect::sequence(replaced.to_vec())), slots::read(&Effect::sequence(steps.clone())));
    steps.retain(|step| !matches!(step, Effect::Choose { slot, .. } if before.contains(slot) && !now.contains(slot)));
}
