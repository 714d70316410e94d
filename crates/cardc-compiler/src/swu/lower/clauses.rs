//! The clauses of a sentence: who acts, "may", "or", and the phrases that trail each verb.

use cardc_grammar::Rule;
use cardc_ir::swu::{Action, Effect, Reference, Selector, Swu};
use cardc_ir::walk::Drive;

use super::joining::Revision;
use super::references::Mention;
use super::statements::{Scope, provided};
use super::{Lowered, Lowerer, Mood, child_among};
use crate::english::{Slots, boxed, number};
use crate::parse::Phrase;

/// The parts of a clause that stand before its verb.
const BEFORE_VERB: [Rule; 4] = [Rule::swu_player, Rule::swu_who, Rule::swu_manner, Rule::swu_subject];
/// The most options of which a player can choose several. Each order of them is written out.
const MOST_OPTIONS: usize = 5;

pub(super) fn manner(clause: Phrase, word: &str) -> bool {
    clause.all(Rule::swu_manner).any(|manner| manner.says(word))
}

pub(super) fn says_instead(clause: Phrase) -> bool {
    clause.has(Rule::swu_instead) || manner(clause, "instead")
}

fn verb(clause: Phrase) -> Lowered<Phrase> {
    let verb = clause.children().find(|part| !BEFORE_VERB.contains(&part.rule()));
    verb.map_or_else(|| clause.refuse("a verb is missing"), Ok)
}

/// Takes the choices, unless the words speak of them.
fn apart_from(words: &impl Drive, picks: &mut Vec<Effect>) -> Vec<Effect> {
    let bound = Slots::of::<Swu>(&*picks).bound();
    if Slots::of::<Swu>(words).read().iter().any(|slot| bound.contains(slot)) {
        Vec::new()
    } else {
        std::mem::take(picks)
    }
}

fn is_or(part: &Phrase) -> bool {
    part.rule() == Rule::swu_joiner && part.says("or")
}

impl Lowerer<'_> {
    /// `parts` are clauses with their joiners. A player and a "may" govern the clauses up to the next of either.
    pub(super) fn clauses<'t>(
        &mut self,
        parts: &[Phrase<'t>],
        scope: &Scope<'t>,
        steps: &mut Vec<Effect>,
    ) -> Lowered<()> {
        let Some(first) = parts.first() else { return Ok(()) };
        if first.rule() == Rule::swu_statement {
            self.statement(*first, scope, steps)?;
            return self.clauses(parts.get(2..).unwrap_or_default(), scope, steps);
        }
        let opens =
            |part: &Phrase| part.rule() == Rule::swu_statement || part.has(Rule::swu_player) || manner(*part, "may");
        let next = parts.iter().skip(1).position(opens).filter(|_| !parts.iter().any(is_or));
        let (run, later) = next.map_or((parts, &[][..]), |joiner| (&parts[..joiner], &parts[joiner + 1..]));
        let added = self.governed(run, scope)?;
        self.state.last_run = added.len();
        self.add(steps, added);
        self.clauses(later, scope, steps)
    }

    fn governed<'t>(&mut self, run: &[Phrase<'t>], scope: &Scope<'t>) -> Lowered<Vec<Effect>> {
        let Some(first) = run.first().copied() else { return Ok(Vec::new()) };
        let outer = self.state.each_player.take();
        let mut condition = None;
        if let Some(words) = first.child(Rule::swu_player) {
            self.state.actor = None;
            let mood = if verb(first)?.rule() == Rule::swu_can_not_play { Mood::Test } else { self.state.mood };
            let player = self.in_mood(mood, |this| this.player(words))?;
            condition = first.child(Rule::swu_who).map(|who| self.who(who, &player)).transpose()?;
            self.state.actor = Some(player);
        }
        let mut steps = std::mem::take(&mut self.state.hoisted);
        let (player, is_optional) =
            (self.actor(), manner(first, "may") && !self.is_permission(first, verb(first)?, scope));
        let mut inner = Vec::new();
        if run.iter().any(is_or) {
            inner.push(self.alternatives(run, scope, is_optional)?);
        } else {
            self.in_turn(run, scope, &mut inner)?;
        }
        if is_optional {
            inner = vec![Effect::May { player, effect: boxed(inner), then: None, otherwise: None }];
        }
        steps.extend(provided(condition, inner));
        if first.child(Rule::swu_player).is_some_and(|player| player.says("each")) {
            // What each player has chosen is "those units" to the next sentence.
            let chosen = self.state.mentions.last().filter(|it| it.is_choice).cloned();
            self.state.mentions.extend(chosen.map(|it| Mention { plural: true, is_choice: false, ..it }));
        }
        Ok(match std::mem::replace(&mut self.state.each_player, outer) {
            Some(slot) => vec![Effect::ForEachPlayer { slot, effect: boxed(steps) }],
            None => steps,
        })
    }

    fn in_turn<'t>(&mut self, run: &[Phrase<'t>], scope: &Scope<'t>, steps: &mut Vec<Effect>) -> Lowered<()> {
        for clause in run.iter().filter(|part| part.rule() != Rule::swu_joiner) {
            // An earlier clause may have left a revision for the steps before this sentence.
            let pending = self.state.revision.take();
            let added = match clause.rule() {
                Rule::swu_statement => self.nested(*clause, scope)?,
                _ => self.clause(*clause, scope)?,
            };
            self.add(steps, added);
            self.state.revision = self.state.revision.or(pending);
        }
        Ok(())
    }

    /// "A, B, or C", in which "and" binds more tightly. To leave a card where it is, is to decline a "may".
    fn alternatives<'t>(&mut self, run: &[Phrase<'t>], scope: &Scope<'t>, is_optional: bool) -> Lowered<Effect> {
        let divides = |part: &Phrase| {
            is_or(part) || part.rule() == Rule::swu_joiner && part.tokens().len() == 1 && part.says(",")
        };
        let (player, mut options) = (self.actor(), Vec::new());
        for (index, option) in run.split(divides).enumerate() {
            if is_optional && matches!(option, [only] if only.has(Rule::swu_leave)) {
                continue;
            }
            options.push(self.option(|this, steps| match index {
                0 => this.in_turn(option, scope, steps),
                _ => this.clauses(option, scope, steps),
            })?);
        }
        Ok(match <[Effect; 2]>::try_from(options) {
            Ok([pay, otherwise]) if !is_optional && matches!(pay.action(), Some(Action::Pay { .. })) => {
                Effect::May { player, effect: Box::new(pay), then: None, otherwise: Some(Box::new(otherwise)) }
            }
            Ok(options) => Effect::OneOf { player, options: options.into() },
            Err(options) if options.len() == 1 => Effect::sequence(options),
            Err(options) => Effect::OneOf { player, options },
        })
    }

    /// One of several options, none of which can speak of what another chooses.
    fn option(&mut self, lower: impl FnOnce(&mut Self, &mut Vec<Effect>) -> Lowered<()>) -> Lowered<Effect> {
        let (mentions, actor) = (self.state.mentions.len(), self.state.actor.clone());
        let mut steps = Vec::new();
        lower(self, &mut steps)?;
        self.state.mentions.truncate(mentions);
        (self.state.actor, self.state.action) = (actor, None);
        Ok(Effect::sequence(steps))
    }

    /// "Choose one:" or "Choose two, in any order:".
    pub(super) fn options<'t>(&mut self, phrase: Phrase<'t>, scope: &Scope<'t>) -> Lowered<Vec<Effect>> {
        let (count, options) = (number(phrase.nth(0)?), phrase.all(Rule::swu_option).collect::<Vec<_>>());
        let count = usize::try_from(count).unwrap_or_default();
        if let Some(statement) = phrase.child(Rule::swu_statement) {
            if count != 1 || !statement.children().any(|part| is_or(&part)) {
                return phrase.refuse("put \"or\" between two options, or each option on a line of its own");
            }
            return self.nested(statement, scope);
        } else if count == 0 || count >= options.len() || count > 1 && options.len() > MOST_OPTIONS {
            return phrase.refuse("there must be more options than are chosen, and at most 5 if several are");
        }
        Ok(vec![self.some_of(&options, count, scope)?])
    }

    /// Each option is followed by a choice among the others (8.5.4).
    fn some_of<'t>(&mut self, options: &[Phrase<'t>], count: usize, scope: &Scope<'t>) -> Lowered<Effect> {
        let mut lowered = Vec::new();
        for (index, option) in options.iter().enumerate() {
            let text = option.nth(0)?;
            let first =
                self.option(|this, steps| text.children().try_for_each(|it| this.sentence(it, scope, steps)))?;
            let others = [&options[..index], &options[index + 1..]].concat();
            let then = (count > 1).then(|| self.some_of(&others, count - 1, scope)).transpose()?;
            lowered.push(Effect::sequence([first].into_iter().chain(then)));
        }
        Ok(Effect::OneOf { player: self.actor(), options: lowered })
    }

    fn clause<'t>(&mut self, clause: Phrase<'t>, scope: &Scope<'t>) -> Lowered<Vec<Effect>> {
        self.state.sealed = Default::default();
        match clause.child(Rule::swu_later) {
            Some(later) => {
                // The moment is read first, so that an "it" of the clause is not taken for part of it.
                Ok(vec![self.later(later, &Scope::default(), |this| this.timeless(clause, scope))?])
            }
            None => self.timeless(clause, scope),
        }
    }

    fn timeless<'t>(&mut self, clause: Phrase<'t>, scope: &Scope<'t>) -> Lowered<Vec<Effect>> {
        let verb = verb(clause)?;
        let mut effects = match self.lasting(clause, verb, scope)? {
            Some(effects) => effects,
            None => self.instant(clause, verb, scope)?,
        };
        for each in clause.all(Rule::swu_for_each) {
            let mut all = [std::mem::take(&mut self.state.hoisted), effects].concat();
            self.scale_by(each, &mut all)?;
            let picks = all.iter().take_while(|step| matches!(step, Effect::Choose { .. })).count();
            effects = all.split_off(picks);
            self.state.hoisted = all;
        }
        if self.state.mood == Mood::Effect {
            self.forget_each();
        }
        let mut picks = std::mem::take(&mut self.state.hoisted);
        for tail in clause.children().filter(|tail| [Rule::swu_if, Rule::swu_unless].contains(&tail.rule())) {
            effects = self.guarded(tail, &mut picks, effects)?;
        }
        self.forget_each();
        if says_instead(clause) {
            self.state.revision = Some(Revision::Instead);
        }
        Ok([picks, effects].concat())
    }

    /// A clause that does something once.
    fn instant<'t>(&mut self, clause: Phrase<'t>, verb: Phrase<'t>, scope: &Scope<'t>) -> Lowered<Vec<Effect>> {
        if let Some(time) = child_among(clause, &[Rule::swu_duration, Rule::swu_while]) {
            return time.refuse("this clause does something once, and so can't last");
        } else if [Rule::swu_block, Rule::swu_options].contains(&verb.rule()) {
            return self.action(clause, verb, scope);
        } else if self.state.mood == Mood::Static {
            return Err(super::statics::no_timing(clause));
        } else if scope.duration.is_some() || !scope.conditions.is_empty() || !scope.fighting.is_empty() {
            return clause.refuse("this does something once, and so can't last; put it in a sentence of its own");
        }
        self.action(clause, verb, scope)
    }

    /// A trailing "if" or "unless". The clause's choices come before it only if it speaks of them.
    fn guarded(&mut self, tail: Phrase, picks: &mut Vec<Effect>, effects: Vec<Effect>) -> Lowered<Vec<Effect>> {
        let first = tail.nth(0)?;
        if first.rule() == Rule::swu_player {
            let (player, actor) = (self.player(first)?, self.state.actor.take());
            let mut payer = std::mem::take(&mut self.state.hoisted);
            self.state.actor = Some(player.clone());
            let ransom = self.action(tail, tail.nth(1)?, &Scope::default())?;
            self.state.actor = actor;
            let effect = boxed([std::mem::take(&mut self.state.hoisted), ransom].concat());
            let inside = apart_from(&(player.clone(), effect.clone()), picks);
            picks.append(&mut payer);
            return Ok(vec![Effect::May {
                player,
                effect,
                then: None,
                otherwise: Some(boxed([inside, effects].concat())),
            }]);
        }
        let condition = self.condition(first)?;
        let inside = apart_from(&condition, picks);
        let condition = if tail.rule() == Rule::swu_unless { condition.negated() } else { condition };
        Ok(provided(Some(condition), [inside, effects].concat()))
    }

    /// "It" means each of several objects only within their clause.
    pub(super) fn forget_each(&mut self) {
        self.state.mentions.retain(|it| it.selector != Selector::Is(Reference::Affected));
    }
}
