//! A sentence of an effect: the phrases that lead it, and how its clauses combine.

use cardc_grammar::Rule;
use cardc_ir::swtcg::Resource;
use cardc_ir::swtcg::{Action, Condition, Duration, Effect, Event, Moment, Period, Player, Role, Selector, Triggered};
use cardc_ir::walk;

use super::events::Occasion;
use super::noun::{Position, Range};
use super::time::THIS_TURN;
use super::{Lowered, Lowerer, slots, unbound};
use crate::english::{are_alike, boxed, hang, other_branch, otherwise};
use crate::parse::Phrase;
use crate::refusal::Refusal;

/// What the leading phrases of a sentence say of its clauses.
#[derive(Clone, Default)]
pub(super) struct Scope<'t> {
    pub duration: Option<Duration>,
    /// The duration at the end of the sentence, for clauses before it that have none.
    pub fallback: Option<Phrase<'t>>,
    /// From "as long as".
    pub conditions: Vec<Condition>,
    /// The step that "instead" would replace.
    pub previous: Option<Effect>,
}

/// The statement that follows a leading phrase, if this one has a lead.
pub(super) fn after_lead(statement: Phrase) -> Option<(Option<Phrase>, Phrase)> {
    match statement.children().collect::<Vec<_>>()[..] {
        [rest] if rest.rule() == Rule::statement => Some((None, rest)),
        [lead, rest] if rest.rule() == Rule::statement => Some((Some(lead), rest)),
        _ => None,
    }
}

/// The subject and state of "If NOUN would be discarded".
pub(super) fn doomed(lead: Phrase) -> Option<Phrase> {
    let [states] = lead.child(Rule::condition)?.children().collect::<Vec<_>>()[..] else { return None };
    let is_doomed = states.all(Rule::state).map(|state| state.says("would")).eq([true]);
    (lead.rule() == Rule::if_clause && is_doomed).then_some(states)
}

/// The words "that unit is discarded this turn", if they are the whole condition and in the present tense.
fn awaited(lead: Phrase) -> Option<Phrase> {
    let [past] = lead.child(Rule::condition)?.children().collect::<Vec<_>>()[..] else { return None };
    let is_over = |word: &str| {
        let is_participle = word.ends_with("ed") && word != "equipped" && !past.mentions(&format!("is {word}"));
        word == "was"
            || word == "have"
            || word == "last"
            || is_participle && past.descendants(Rule::adjective).iter().all(|it| !it.says(word))
    };
    (past.rule() == Rule::past && !past.tokens().iter().any(|token| is_over(&token.word))).then_some(past)
}

/// Whether anything in the statement is in force, or waits.
fn goes_on_for_a_time(statement: Phrase) -> bool {
    let scope = Scope { duration: Some(Duration::Forever), ..Scope::default() };
    let (clauses, offers) = (statement.descendants(Rule::clause), statement.contains(Rule::one_of));
    statement.has(Rule::trigger)
        || !offers && clauses.into_iter().any(|clause| super::lasting::is_continuous(clause, &scope))
}

pub(super) fn missing_duration<T>(phrase: Phrase) -> Lowered<T> {
    let refusal = Refusal::mistake("missing-duration", phrase.range(), "this does not say for how long");
    Err(refusal.help("add \"until end of turn\", \"for this attack\" or \"until end of game\""))
}

impl Lowerer<'_> {
    pub(super) fn statement<'t>(
        &mut self,
        statement: Phrase<'t>,
        scope: &Scope<'t>,
        steps: &mut Vec<Effect>,
    ) -> Lowered<()> {
        let Some((lead, rest)) = after_lead(statement) else { return self.clauses(statement, false, scope, steps) };
        let Some(lead) = lead else { return self.statement(rest, scope, steps) };
        match lead.rule() {
            Rule::if_done => {
                let sealed = std::mem::take(&mut self.state.sealed);
                let effect = self.nested(rest, scope)?;
                hang(lead, &self.player(lead.need(Rule::player)?)?, lead.says("not"), (1, &sealed), effect, steps)?;
            }
            Rule::if_searched if self.state.searched_own_deck => self.statement(rest, scope, steps)?,
            Rule::if_correct => {
                let Some((event, condition)) = self.state.prediction.take() else {
                    return unbound(lead, "nothing has been predicted before this point");
                };
                let trigger = Triggered {
                    event,
                    condition: Some(condition),
                    effect: Effect::sequence(self.nested(rest, scope)?),
                    once_per_turn: false,
                };
                steps.push(Effect::Delayed {
                    trigger: Box::new(trigger),
                    repeats: false,
                    expires: Duration::Until(Moment::End(Period::Attack)),
                });
            }
            Rule::otherwise => {
                let sealed = std::mem::take(&mut self.state.sealed);
                self.state.other_branch = other_branch(&sealed, steps);
                let effect = self.nested(rest, scope)?;
                self.state.other_branch.clear();
                match self.state.idle_case.take() {
                    Some(idle) => {
                        steps.push(Effect::If { condition: idle.negated(), then: boxed(effect), otherwise: None })
                    }
                    None => otherwise(lead, &sealed, effect, steps)?,
                }
            }
            // "If it is tapped when the turn ends" asks at that time.
            Rule::if_clause if !statement.says(",") && rest.has(Rule::trigger) => {
                let (trigger, inner) = (rest.need(Rule::trigger)?, rest.need(Rule::statement)?);
                let occasion = self.trigger(trigger)?;
                let effect = |this: &mut Self| {
                    let mut steps = Vec::new();
                    this.conditional(lead, inner, &Scope::default(), &mut steps).map(|()| steps)
                };
                steps.push(self.delayed(trigger, occasion, scope, effect)?);
            }
            Rule::trigger if !statement.says(",") && rest.has(Rule::trigger) && lead.first_word() == "if" => {
                let (trigger, inner) = (rest.need(Rule::trigger)?, rest.need(Rule::statement)?);
                let (occasion, condition) = (self.trigger(trigger)?, Condition::at_least_one(self.times(lead)?));
                let effect = |this: &mut Self| {
                    Ok(vec![Effect::If {
                        condition,
                        then: boxed(this.nested(inner, &Scope::default())?),
                        otherwise: None,
                    }])
                };
                steps.push(self.delayed(trigger, occasion, scope, effect)?);
            }
            Rule::trigger if !statement.says(",") && rest.has(Rule::trigger) => {
                return rest
                    .need(Rule::trigger)?
                    .refuse("a trigger can't be narrowed to a moment; write \"during\" and a step");
            }
            Rule::if_clause => match doomed(lead).filter(|_| self.state.standing) {
                Some(states) => {
                    let occasion = (self.would_be_discarded(states)?, None);
                    steps.push(self.delayed(lead, occasion, scope, |this| this.nested(rest, &Scope::default()))?);
                }
                None => match awaited(lead).filter(|_| !steps.is_empty() || self.is_spent()) {
                    // In the present tense, the event is still to come.
                    Some(past) => {
                        let occasion = self.trigger(past)?;
                        steps.push(self.delayed(past, occasion, scope, |this| this.nested(rest, &Scope::default()))?);
                    }
                    None => self.conditional(lead, rest, scope, steps)?,
                },
            },
            Rule::as_long_as if !goes_on_for_a_time(rest) => self.conditional(lead, rest, scope, steps)?,
            Rule::as_long_as => {
                let mut inner = scope.clone();
                inner.conditions.push(self.condition(lead.nth(0)?)?);
                self.statement(rest, &inner, steps)?;
            }
            Rule::duration => {
                let used = self.state.durations_used;
                let inner = Scope { duration: Some(self.duration(lead)?), ..scope.clone() };
                self.statement(rest, &inner, steps)?;
                if self.state.durations_used == used {
                    return lead.refuse("nothing in this sentence lasts for a time");
                }
            }
            Rule::trigger => {
                let occasion = self.trigger(lead)?;
                steps.push(self.delayed(lead, occasion, scope, |this| this.nested(rest, &Scope::default()))?);
            }
            Rule::unless => {
                let escape = self.escape(lead)?;
                steps.push(escape.around(self.nested(rest, scope)?));
            }
            Rule::for_each => self.for_each(lead, rest, scope, steps)?,
            Rule::while_in if self.state.works.is_none() => {
                self.state.works = Some(super::works::stated(lead));
                self.statement(rest, scope, steps)?;
            }
            _ => return lead.refuse("this phrase must begin an ability"),
        }
        Ok(())
    }

    pub(super) fn nested<'t>(&mut self, statement: Phrase<'t>, scope: &Scope<'t>) -> Lowered<Vec<Effect>> {
        self.state.actor = Player::You;
        self.state.subject = None;
        let mut steps = Vec::new();
        self.statement(statement, scope, &mut steps)?;
        if steps.is_empty() { statement.refuse("this can't stand by itself") } else { Ok(steps) }
    }

    /// A trigger that an effect sets up. `lead` holds the event's words.
    pub(super) fn delayed(
        &mut self,
        lead: Phrase,
        (event, condition): Occasion,
        scope: &Scope,
        effect: impl FnOnce(&mut Self) -> Lowered<Vec<Effect>>,
    ) -> Lowered<Effect> {
        let standing = std::mem::take(&mut self.state.standing);
        let duration = if lead.says("turn") { Some(THIS_TURN) } else { scope.duration.clone() };
        self.state.durations_used += 1;
        let once = lead.says("time") || (lead.first_word() == "if" || lead.rule() == Rule::past) && !standing;
        let is_last = lead.first_word() == "when"
            && matches!(event, Event::Discarded { card: cardc_ir::Selector::Is(cardc_ir::Reference::Slot(_)), .. });
        let comes_once = is_last
            || !lead.contains(Rule::harmless)
                && matches!(event, Event::At(_) | Event::BuildRoll | Event::AttackEnds { .. });
        if matches!(event, Event::Holds(_)) && !standing {
            return lead.refuse("only an ability's own trigger can wait for a state");
        }
        let mut conditions = scope.conditions.clone();
        let duration =
            duration.or_else(|| Condition::and(conditions.extract_if(.., |_| !standing)).map(Duration::While));
        let (repeats, expires) = match duration {
            Some(_) if standing => return lead.refuse("an ability that is always in force has no duration"),
            Some(duration) => (!once, duration),
            None if standing || comes_once || lead.says("time") => (false, Duration::Forever),
            // The attacking and defending units are those of this attack.
            None if lead.contains(Rule::harmless)
                || walk::any(&event, |role: &Role| matches!(role, Role::Attacker | Role::Defender)) =>
            {
                (!once, Duration::Until(Moment::End(Period::Attack)))
            }
            None => return missing_duration(lead),
        };
        self.state.event = Some(event.clone());
        let effect = Effect::sequence(effect(self)?);
        let condition = Condition::and(conditions.into_iter().chain(condition));
        Ok(Effect::Delayed {
            trigger: Box::new(Triggered { event, condition, effect, once_per_turn: false }),
            repeats,
            expires,
        })
    }

    fn conditional<'t>(
        &mut self,
        lead: Phrase,
        rest: Phrase<'t>,
        scope: &Scope<'t>,
        steps: &mut Vec<Effect>,
    ) -> Lowered<()> {
        let condition = self.condition(lead.nth(0)?)?;
        if rest.tokens().iter().map(|token| token.word.as_str()).eq(["nothing", "happen"]) {
            self.state.idle_case = Some(condition);
            return if steps.is_empty() { rest.refuse("this says nothing by itself") } else { Ok(()) };
        }
        self.state.idle_case = None;
        let previous = steps.last().cloned().or(scope.previous.clone());
        let then = self.nested(rest, &Scope { previous, ..scope.clone() })?;
        let replaced = if self.state.replaces && !steps.is_empty() { self.replaced(rest, &then, steps)? } else { None };
        let otherwise = replaced.or_else(|| for_want_of(&condition, steps));
        steps.push(Effect::If { condition, then: boxed(then), otherwise });
        Ok(())
    }

    /// Takes off the step that `then` happens instead of.
    pub(super) fn replaced(
        &mut self,
        phrase: Phrase,
        then: &[Effect],
        steps: &mut Vec<Effect>,
    ) -> Lowered<Option<Box<Effect>>> {
        self.state.replaces = false;
        match (steps.pop(), then.last()) {
            (Some(old), Some(new))
                if are_alike(&old, new)
                    || matches!(&old, Effect::If { then, otherwise: None, .. } if are_alike(then, new)) =>
            {
                Ok(Some(Box::new(old)))
            }
            _ => phrase.refuse("\"instead\" must follow an effect of the same sort"),
        }
    }

    fn for_each<'t>(
        &mut self,
        lead: Phrase<'t>,
        rest: Phrase<'t>,
        scope: &Scope<'t>,
        steps: &mut Vec<Effect>,
    ) -> Lowered<()> {
        let slot = self.slot();
        if lead.says("player") {
            self.state.mentions.players.push(Player::Slot(slot));
            let effect = boxed(self.nested(rest, scope)?);
            steps.push(Effect::ForEachPlayer { slot, effect });
            return Ok(());
        }
        let counted = lead.nth(0)?;
        let times = self.number_of(counted)?;
        if counted.rule() == Rule::noun_phrase {
            let noun = self.noun(counted, Range::Play, Position::Subject)?;
            self.mention(&noun, Selector::slot(slot), Some("current")).plural = false;
        }
        let inner = self.nested(rest, scope)?;
        let refers_back = slots::read(&Effect::sequence(inner.clone())).contains(&slot);
        steps.extend(super::scaling::repeated(inner, times, slot, refers_back, lead)?);
        Ok(())
    }
}

/// An effect that waits for the next turn.
pub(super) fn next_turn(steps: Vec<Effect>) -> Effect {
    let event = if steps.iter().all(changes_build_points) {
        Event::BuildRoll
    } else {
        Event::At(Moment::Start(Period::NextTurn))
    };
    let trigger = Triggered { event, condition: None, effect: Effect::sequence(steps), once_per_turn: false };
    Effect::Delayed { trigger: Box::new(trigger), repeats: false, expires: Duration::Forever }
}

/// "If your opponent has no Droids", after one of them was to be chosen, is the other case. This takes off the first.
fn for_want_of(condition: &Condition, steps: &mut Vec<Effect>) -> Option<Box<Effect>> {
    use cardc_ir::swtcg::{Amount, Choice, Place, Selector, Trait};
    let Condition::Not(inner) = condition else { return None };
    let Condition::Compare { left: Amount::Count(lacking), right: Amount::Number(1), .. } = &**inner else {
        return None;
    };
    let is_among = |among: &Selector| {
        lacking
            .conjuncts()
            .iter()
            .all(|test| among.conjuncts().contains(test) || *test == Selector::Has(Trait::In(Place::Play)))
    };
    let start = steps.iter().position(
        |step| matches!(step, Effect::Choose { choice: Choice::Objects { among, .. }, .. } if is_among(among)),
    )?;
    let takes = walk::any(&steps[start..].to_vec(), |it: &cardc_ir::swtcg::Alteration| {
        matches!(it, cardc_ir::swtcg::Alteration::Control(_))
    });
    takes.then(|| boxed(steps.split_off(start)))
}

pub(super) fn changes_build_points(step: &Effect) -> bool {
    matches!(step.action(), Some(Action::Gain { resource, .. } | Action::Lose { resource, .. })
        if *resource == Resource::BuildPoints)
}
