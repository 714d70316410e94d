//! A sentence of an effect: the phrases that lead it, and how its clauses combine.

use cardc_grammar::Rule;
use cardc_ir::swtcg::{Action, Condition, Duration, Effect, Event, Moment, Period, Player, Role, Selector, Triggered};
use cardc_ir::walk;

use super::events::Occasion;
use super::nouns::{Position, Range};
use super::sentences::{are_alike, boxed};
use super::time::THIS_TURN;
use super::{Lowered, Lowerer, Mood, slots, unbound};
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

/// A clause or a nested statement, with the words that join it to the one before.
type Item<'t> = (Option<Phrase<'t>>, Phrase<'t>);

fn joined_by(item: &Item, word: &str) -> bool {
    item.0.is_some_and(|joiner| joiner.says(word))
}

fn modal(clause: Phrase, word: &str) -> bool {
    clause.all(Rule::manner).any(|manner| manner.says(word))
}

fn has_subject(clause: Phrase) -> bool {
    clause.rule() == Rule::statement || clause.has(Rule::player) || clause.has(Rule::subject)
}

/// Splits before each item that passes `starts`.
fn split<'i, 't>(items: &'i [Item<'t>], starts: impl Fn(&Item) -> bool) -> Vec<&'i [Item<'t>]> {
    items.chunk_by(|_, next| !starts(next)).collect()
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
                let effect = self.nested(rest, scope)?;
                self.if_done(lead, effect, steps)?;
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
                let closed = self.state.closed_case.take();
                let effect = self.nested(rest, scope)?;
                self.state.closed_case = closed;
                match self.state.idle_case.take() {
                    Some(idle) => {
                        steps.push(Effect::If { condition: idle.negated(), then: boxed(effect), otherwise: None })
                    }
                    None => self.otherwise(lead, effect, steps)?,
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
        self.state.closed_case = (rest.first_word() == "[").then(|| condition.clone());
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

    /// `listed` says that the clauses follow "choose one".
    pub(super) fn clauses<'t>(
        &mut self,
        statement: Phrase<'t>,
        listed: bool,
        scope: &Scope<'t>,
        steps: &mut Vec<Effect>,
    ) -> Lowered<()> {
        let mut items: Vec<Item> = Vec::new();
        let mut joiner = None;
        for child in statement.children() {
            if child.rule() == Rule::joiner { joiner = Some(child) } else { items.push((joiner.take(), child)) }
        }
        let fallback = items.last().and_then(|(_, last)| last.child(Rule::duration));
        let scope = Scope { fallback, ..scope.clone() };
        if listed && self.state.is_one_way {
            return self.statement(statement, &scope, steps);
        } else if listed && self.state.lists_options {
            // The other options follow in sentences of their own.
            self.state.options_from = Some(self.state.mentions.objects.len());
            let (player, mut first) = (self.state.actor.clone(), Vec::new());
            self.statement(statement, &Scope::default(), &mut first)?;
            steps.push(Effect::OneOf { player, options: vec![Effect::sequence(first)] });
            return Ok(());
        }
        let semicolons = items.iter().any(|item| joined_by(item, ";"));
        if let Some(index) = items.iter().position(|item| joined_by(item, "to")) {
            // "Pay 1 Force to draw a card" is "Pay 1 Force. If you do, draw a card."
            self.runs(&items[..index], &scope, steps)?;
            let (player, mut effect) = (self.state.actor.clone(), Vec::new());
            self.runs(&items[index..], &scope, &mut effect)?;
            return self.hang(statement, &player, false, effect, steps);
        }
        let offers = listed || items.iter().any(|item| joined_by(item, "or") && (semicolons || has_subject(item.1)));
        if !offers {
            return self.runs(&items, &scope, steps);
        }
        let options = if semicolons { split(&items, |item| joined_by(item, ";")) } else { options(&items) };
        if options.len() < 2 && statement.descendants(Rule::list).iter().any(|list| list.says("or")) {
            return self.runs(&items, &scope, steps);
        }
        self.one_of(&options, steps, |this, option, inner| this.runs(option, &scope, inner))
    }

    fn one_of<'t>(
        &mut self,
        options: &[&[Item<'t>]],
        steps: &mut Vec<Effect>,
        mut lower: impl FnMut(&mut Self, &[Item<'t>], &mut Vec<Effect>) -> Lowered<()>,
    ) -> Lowered<()> {
        let player = self.state.actor.clone();
        let mut effects = Vec::new();
        for option in options {
            let mut inner = Vec::new();
            self.state.actor = player.clone();
            lower(self, option, &mut inner)?;
            effects.push(Effect::sequence(inner));
        }
        steps.push(Effect::OneOf { player, options: effects });
        Ok(())
    }

    /// A run is a clause with those after it that share its subject and its "may".
    fn runs<'t>(&mut self, items: &[Item<'t>], scope: &Scope<'t>, steps: &mut Vec<Effect>) -> Lowered<()> {
        let mut carried = None;
        for run in split(items, |item| has_subject(item.1) || modal(item.1, "may")) {
            let Some((_, head)) = run.first().copied() else { continue };
            let start = steps.len();
            if head.rule() == Rule::statement {
                self.sentence_in(head, scope, steps)?;
                continue;
            }
            if let Some(who) = head.child(Rule::player).filter(|who| who.says("roll") && !modal(head, "may")) {
                self.as_higher_roller(who, steps, |this, then| this.run(run, false, scope, &mut None, then))?;
                continue;
            }
            let mut each = None;
            if let Some(who) = head.child(Rule::player) {
                self.state.actor = self.player(who)?;
                if self.state.actor == Player::Anyone && !super::lasting::is_continuous(head, scope) {
                    if !who.says("each") {
                        return who.refuse("say which player");
                    }
                    let slot = self.slot();
                    self.state.actor = Player::Slot(slot);
                    self.state.mentions.players.push(Player::Slot(slot));
                    each = Some(slot);
                }
            } else if head.has(Rule::subject) {
                self.state.actor = Player::You;
            }
            if has_subject(head) {
                (carried, self.state.subject) = (None, None);
            }
            let player = self.state.actor.clone();
            let optional = modal(head, "may") && !head.has(Rule::may_stay_tapped);
            let mood = if optional && self.state.mood == Mood::Plain { Mood::Optional } else { self.state.mood };
            self.in_mood(mood, |this| this.run(run, optional || modal(head, "must"), scope, &mut carried, steps))?;
            let must = modal(head, "must") && !head.has(Rule::one_of);
            let wraps = optional || must || each.is_some();
            if wraps && steps.len() > start {
                let effect = boxed(steps.split_off(start));
                let effect = match () {
                    () if optional => optionally(player, effect),
                    () if must => Effect::Must { cost: effect, then: None },
                    () => *effect,
                };
                steps
                    .push(each.map_or(effect.clone(), |slot| Effect::ForEachPlayer { slot, effect: Box::new(effect) }));
            }
        }
        Ok(())
    }

    fn run<'t>(
        &mut self,
        run: &[Item<'t>],
        is_modal: bool,
        scope: &Scope<'t>,
        carried: &mut Option<Selector>,
        steps: &mut Vec<Effect>,
    ) -> Lowered<()> {
        let third_person = run
            .first()
            .is_some_and(|(_, head)| head.has(Rule::player) && !head.nth(0).is_ok_and(|who| who.says("they")));
        for (index, stage) in split(run, |item| joined_by(item, "then")).into_iter().enumerate() {
            let mut lower = |this: &mut Self, items: &[Item<'t>], steps: &mut Vec<Effect>| {
                for (position, (_, clause)) in items.iter().enumerate() {
                    // After "your opponent discards a card", a bare "draw a card" speaks to you again.
                    let is_order = clause.tokens().first().is_some_and(|verb| !verb.inflected && verb.word != "can");
                    if (index, position) != (0, 0) && third_person && !is_modal && is_order && !has_subject(*clause) {
                        this.state.actor = Player::You;
                    }
                    let follows_ransom = position > 0
                        && items[position - 1].1.child(Rule::unless).is_some_and(|it| it.has(Rule::ransom));
                    if follows_ransom && !is_order && !has_subject(*clause) {
                        return clause.refuse("only one payment can follow \"unless\"");
                    }
                    this.clause(*clause, scope, carried, steps)?;
                }
                Ok(())
            };
            if stage.iter().skip(1).any(|item| joined_by(item, "or")) {
                self.one_of(&options(stage), steps, lower)?;
            } else {
                lower(self, stage, steps)?;
            }
        }
        Ok(())
    }

    /// What follows "unless".
    pub(super) fn escape(&mut self, unless: Phrase) -> Lowered<Escape> {
        let Some(ransom) = unless.child(Rule::ransom) else {
            return Ok(Escape::Condition(self.condition(unless.nth(0)?)?));
        };
        let player = match self.player(ransom.nth(0)?)? {
            Player::Anyone => return ransom.refuse("say which player"),
            player => player,
        };
        let able = ransom
            .child(Rule::objects)
            .map(|it| self.there_are(it, super::nouns::controlled_by(player.clone())))
            .transpose()?;
        let actor = std::mem::replace(&mut self.state.actor, player.clone());
        let (outer, mut payments) = (std::mem::take(&mut self.state.hoisted), Vec::new());
        for payment in ransom.children().filter(|it| ![Rule::player, Rule::objects, Rule::list].contains(&it.rule())) {
            let is_order = payment.tokens().first().is_some_and(|verb| !verb.inflected);
            if !payments.is_empty() && is_order && player != Player::You && !ransom.nth(0)?.says("they") {
                return payment.refuse("put a comma before this if it is no part of the \"unless\"");
            }
            let actions = self.in_mood(Mood::Cost, |this| this.verb(payment, None, &Scope::default()))?;
            payments.push(Effect::sequence([std::mem::take(&mut self.state.hoisted), actions].concat()));
        }
        (self.state.hoisted, self.state.actor) = (outer, actor);
        let cost = if super::nouns::is_alternatives(ransom) {
            vec![Effect::OneOf { player: player.clone(), options: payments }]
        } else {
            payments
        };
        let ransom = Escape::Ransom(player, boxed(cost));
        Ok(match able {
            Some(condition) => Escape::IfAble(condition, Box::new(ransom)),
            None => ransom,
        })
    }
}

pub(super) enum Escape {
    Condition(Condition),
    Ransom(Player, Box<Effect>),
    /// It is open only while the condition holds.
    IfAble(Condition, Box<Escape>),
}

impl Escape {
    /// The slots that it asks about.
    pub fn reads(&self) -> Vec<cardc_ir::Slot> {
        match self {
            Self::Condition(condition) => slots::read(condition),
            Self::Ransom(player, cost) => [slots::read(player), slots::read(&**cost)].concat(),
            Self::IfAble(condition, escape) => [slots::read(condition), escape.reads()].concat(),
        }
    }

    pub fn around(self, steps: Vec<Effect>) -> Effect {
        match self {
            Self::Condition(condition) => {
                Effect::If { condition: condition.negated(), then: boxed(steps), otherwise: None }
            }
            Self::IfAble(condition, escape) => {
                Effect::If { condition, then: Box::new(escape.around(steps.clone())), otherwise: Some(boxed(steps)) }
            }
            Self::Ransom(player, effect) => Effect::May { player, effect, then: None, otherwise: Some(boxed(steps)) },
        }
    }
}

/// "A, B, or C" is three options, and "A and B or C" is two.
fn options<'i, 't>(items: &'i [Item<'t>]) -> Vec<&'i [Item<'t>]> {
    split(items, |item| !joined_by(item, "and") && !joined_by(item, "then"))
}

/// An attack that waits for another is declined when its time comes.
fn optionally(player: Player, effect: Box<Effect>) -> Effect {
    match *effect {
        Effect::Do(Action::Attack { attacker, defenders, .. }) => {
            Effect::Do(Action::Attack { attacker, defenders, optional: true })
        }
        _ => Effect::May { player, effect, then: None, otherwise: None },
    }
}

/// An effect that waits for the next turn.
pub(super) fn next_turn(steps: Vec<Effect>) -> Effect {
    let is_build = |step: &Effect| {
        use cardc_ir::swtcg::Resource::BuildPoints;
        matches!(
            step.action(),
            Some(Action::Gain { resource: BuildPoints, .. } | Action::Lose { resource: BuildPoints, .. })
        )
    };
    let event = if steps.iter().all(is_build) { Event::BuildRoll } else { Event::At(Moment::Start(Period::NextTurn)) };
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
