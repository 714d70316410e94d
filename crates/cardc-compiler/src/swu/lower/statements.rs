//! A sentence: the phrases that lead it, and what they make of the rest.

use cardc_grammar::Rule;
use cardc_ir::swu::{Action, Amount, Condition, Duration, Effect, Event, Fact, Player, Selector, Triggered};

use super::joining::{Revision, if_done};
use super::references::Mention;
use super::{Lowered, Lowerer, Mood, unbound};
use crate::english::{boxed, other_branch, otherwise};
use crate::parse::Phrase;
use crate::refusal::Refusal;

/// Bounds the work on options within options, far above what any card needs.
const MOST_SENTENCES: usize = 1000;
/// The deepest that effects can nest.
const MOST_BLOCKS: usize = 20;

/// What the leading phrases of a sentence say of its clauses.
#[derive(Clone, Default)]
pub(super) struct Scope<'t> {
    pub duration: Option<Duration>,
    /// The duration of another clause of the sentence, for those that have none.
    pub fallback: Option<Phrase<'t>>,
    /// From "while".
    pub conditions: Vec<Condition>,
    /// Such words as "while attacking", which speak of the subject that is yet to come.
    pub fighting: Vec<Phrase<'t>>,
    /// From "while playing this upgrade on".
    pub onto: Option<Selector>,
}

impl Lowerer<'_> {
    /// Adds a sentence to the steps so far.
    pub(super) fn sentence<'t>(
        &mut self,
        sentence: Phrase<'t>,
        scope: &Scope<'t>,
        steps: &mut Vec<Effect>,
    ) -> Lowered<()> {
        if sentence.rule() != Rule::swu_statement {
            return sentence.refuse("only an action or a triggered ability can be limited in this way");
        }
        (self.state.actor, self.state.subject) = (None, None);
        self.statement(sentence, scope, steps)?;
        if steps.iter().any(|step| depth(step) > MOST_BLOCKS) {
            return Err(too_deep(sentence));
        }
        match self.state.revision.take() {
            Some(Revision::Instead) => {
                sentence.refuse("\"instead\" needs an \"if\" that says when, and something before it to replace")
            }
            Some(Revision::Amends) => unbound(sentence, "no card is played right before this"),
            None => Ok(()),
        }
    }

    pub(super) fn statement<'t>(
        &mut self,
        statement: Phrase<'t>,
        scope: &Scope<'t>,
        steps: &mut Vec<Effect>,
    ) -> Lowered<()> {
        self.sentences += 1;
        if self.sentences > MOST_SENTENCES {
            return Err(too_deep(statement));
        }
        let parts: Vec<Phrase> = statement.children().collect();
        let (lead, rest) = match parts[..] {
            [rest] if rest.rule() == Rule::swu_statement => return self.statement(rest, scope, steps),
            [lead, rest] if rest.rule() == Rule::swu_statement => (lead, rest),
            _ => {
                let fallback =
                    statement.all(Rule::swu_clause).rev().find_map(|clause| clause.child(Rule::swu_duration));
                return self.clauses(&parts, &Scope { fallback, ..scope.clone() }, steps);
            }
        };
        let mut scope = scope.clone();
        let added = match lead.rule() {
            Rule::swu_if_done => {
                let who = self.in_mood(Mood::Test, |this| this.player(lead.nth(0)?))?;
                let condition = lead.child(Rule::swu_condition).map(|it| self.condition(it)).transpose()?;
                let (run, sealed) = (self.state.last_run, std::mem::take(&mut self.state.sealed));
                let effect = self.nested(rest, &scope)?;
                return if_done(lead, &who, (run, &sealed), provided(condition, effect), steps);
            }
            Rule::otherwise => {
                let sealed = std::mem::take(&mut self.state.sealed);
                self.state.other_branch = other_branch(&sealed, steps);
                let effect = self.nested(rest, &scope)?;
                self.state.other_branch.clear();
                return otherwise(lead, &sealed, effect, steps);
            }
            Rule::swu_if if lead.nth(0)?.has(Rule::swu_would) => vec![self.replacement(lead.nth(0)?, rest, &scope)?],
            Rule::swu_if => {
                self.state.is_instead = rest.all(Rule::swu_clause).any(super::clauses::says_instead);
                let condition = self.condition(lead.nth(0)?)?;
                self.state.is_instead = false;
                provided(Some(condition), self.nested(rest, &scope)?)
            }
            Rule::swu_for_each => self.for_each(lead, rest, &scope)?,
            Rule::swu_later | Rule::swu_next_time => {
                vec![self.later(lead, &scope, |this| this.nested(rest, &Scope::default()))?]
            }
            Rule::swu_after_attack if matches!(self.state.action, Some((Action::Attack(_), _))) => {
                self.nested(rest, &scope)?
            }
            Rule::swu_after_attack => return unbound(lead, "the ability makes no attack right before this"),
            _ => {
                self.narrow(lead, &mut scope)?;
                return self.statement(rest, &scope, steps);
            }
        };
        self.add(steps, added);
        Ok(())
    }

    pub(super) fn nested<'t>(&mut self, statement: Phrase<'t>, scope: &Scope<'t>) -> Lowered<Vec<Effect>> {
        let mut steps = Vec::new();
        self.statement(statement, scope, &mut steps).map(|()| steps)
    }

    /// Takes in a duration or a "while".
    pub(super) fn narrow<'t>(&mut self, phrase: Phrase<'t>, scope: &mut Scope<'t>) -> Lowered<()> {
        match (phrase.rule(), phrase.children().next()) {
            (Rule::swu_duration, _) if self.state.mood == Mood::Static => {
                return Err(super::statics::no_timing(phrase));
            }
            (Rule::swu_duration, _) => scope.duration = Some(self.duration(phrase)?),
            (Rule::swu_while_playing, Some(card)) if self.state.mood == Mood::Static => {
                let this = self.reference(card)?;
                scope.onto = phrase.child(Rule::swu_objects).map(|unit| self.test(unit)).transpose()?;
                self.mention(this.mention());
                self.state.works = Some(cardc_ir::swu::Works::WhilePlayed);
            }
            (Rule::swu_while_playing, _) => return phrase.refuse("this can begin only a constant ability"),
            (_, Some(fighting)) if fighting.rule() == Rule::swu_fighting => scope.fighting.push(fighting),
            (_, Some(words)) => {
                let condition = self.condition(words)?;
                // In "while a friendly unit is defending, it gets", "it" is any such unit.
                if let (Condition::Compare { left: Amount::Count(units), .. }, true) =
                    (&condition, words.has(Rule::swu_states))
                    && condition == Condition::exists((**units).clone())
                {
                    self.aside(|this| this.mention(Mention::new((**units).clone(), "", false)));
                }
                scope.conditions.push(condition);
            }
            (_, None) => scope.conditions.push(Condition::Fact(Fact::DuringActionPhase)),
        }
        Ok(())
    }

    /// "If this unit would be defeated, ...", with whatever else the condition asks.
    fn replacement<'t>(&mut self, lead: Phrase<'t>, rest: Phrase<'t>, scope: &Scope<'t>) -> Lowered<Effect> {
        if lead.all(Rule::swu_would).count() > 1 || lead.all(Rule::conjunction).any(|joiner| joiner.says("or")) {
            return lead.refuse("a replacement effect answers one event");
        }
        let mut conditions = scope.conditions.clone();
        for part in lead.children().filter(|part| part.rule() != Rule::conjunction) {
            match part.rule() {
                Rule::swu_would => self.state.event = Some(self.in_mood(Mood::Trigger, |this| this.event(part))?),
                _ => conditions.push(self.simple_condition(part)?),
            }
        }
        let (Some(event), Some(expires)) = (self.state.event.clone(), scope.duration.clone()) else {
            return super::changes::missing_duration(lead);
        };
        let effect = self.answer(&event, lead, |this| this.nested(rest, &Scope::default()))?;
        let trigger = Triggered { event, condition: Condition::and(conditions), effect, once_per_turn: false };
        Ok(Effect::Delayed { trigger: Box::new(trigger), repeats: true, expires })
    }

    /// "At the start of the regroup phase", "when this unit leaves play" or "the next time".
    pub(super) fn later(
        &mut self,
        lead: Phrase,
        scope: &Scope,
        effect: impl FnOnce(&mut Self) -> Lowered<Vec<Effect>>,
    ) -> Lowered<Effect> {
        let outer = self.state.event.take();
        let event = self.in_mood(Mood::Trigger, |this| this.event(lead.nth(0)?))?;
        let own = lead.child(Rule::swu_duration).map(|duration| self.duration(duration)).transpose()?;
        let expires = own.or(scope.duration.clone());
        let repeats = lead.first_word() == "when" && expires.is_some();
        self.state.event = Some(event.clone());
        let effect = self.answer(&event, lead, effect)?;
        self.state.event = outer;
        let trigger =
            Triggered { event, condition: Condition::and(scope.conditions.clone()), effect, once_per_turn: false };
        Ok(Effect::Delayed { trigger: Box::new(trigger), repeats, expires: expires.unwrap_or(Duration::Forever) })
    }

    /// The effect that answers an event. With "instead" it cancels the event, once its choices are made.
    fn answer(
        &mut self,
        event: &Event,
        lead: Phrase,
        effect: impl FnOnce(&mut Self) -> Lowered<Vec<Effect>>,
    ) -> Lowered<Effect> {
        self.state.action = None;
        let mut steps = self.in_mood(Mood::Effect, effect)?;
        let must_replace = matches!(event, Event::WouldBeDefeated(_) | Event::WouldBeCaptured(_));
        if (must_replace || matches!(event, Event::WouldDamage { .. }))
            && self.state.revision.take_if(|it| *it == Revision::Instead).is_some()
        {
            let cancel = |mut steps: Vec<Effect>| {
                steps.insert(
                    steps.iter().take_while(|step| matches!(step, Effect::Choose { .. })).count(),
                    Effect::Instead,
                );
                steps
            };
            match &mut steps[..] {
                [Effect::May { effect, .. }] => *effect = boxed(cancel(effect.clone().into_steps())),
                _ => steps = cancel(steps),
            }
        } else if must_replace {
            return lead.refuse("say what happens \"instead\"");
        }
        Ok(Effect::sequence(steps))
    }

    /// "For each player" and "for each opponent".
    pub(super) fn for_each_player<'t>(
        &mut self,
        players: Phrase,
        rest: Phrase<'t>,
        scope: &Scope<'t>,
    ) -> Lowered<Vec<Effect>> {
        let slot = players.says("player").then(|| self.slot());
        let player = slot.map_or(Player::Opponent, Player::Slot);
        self.state.players.push(player.clone());
        let condition = players.child(Rule::swu_who).map(|who| self.who(who, &player)).transpose()?;
        let steps = provided(condition, self.nested(rest, scope)?);
        Ok(match slot {
            Some(slot) => vec![Effect::ForEachPlayer { slot, effect: boxed(steps) }],
            None => steps,
        })
    }
}

pub(super) fn provided(condition: Option<Condition>, steps: Vec<Effect>) -> Vec<Effect> {
    match condition {
        Some(condition) => vec![Effect::If { condition, then: boxed(steps), otherwise: None }],
        None => steps,
    }
}

fn depth(effect: &Effect) -> usize {
    let inner = if let Effect::Delayed { trigger, .. } = effect { vec![&trigger.effect] } else { effect.branches() };
    1 + inner.into_iter().map(depth).max().unwrap_or(0)
}

fn too_deep(phrase: Phrase) -> Refusal {
    Refusal::mistake("too-deep", phrase.range(), "this text nests too many effects in one another")
        .help("split it into abilities")
}
