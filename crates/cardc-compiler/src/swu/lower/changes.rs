//! Clauses that hold for a time: their subject, their duration, and the changes to objects.

use cardc_grammar::Rule;
use cardc_ir::Parameter;
use cardc_ir::swu::{
    self, AbilityKind, Action, Alteration, Amount, Change, Condition, Continuous, Duration, Effect, Loss, Modifier,
    Moment, Period, Reference, Selector, Stat,
};

use super::clauses::manner;
use super::playing::is_played;
use super::references::Mention;
use super::statements::Scope;
use super::time::THIS_ATTACK;
use super::{Lowered, Lowerer, Mood, as_reference, unbound};
use crate::parse::Phrase;
use crate::refusal::Refusal;

/// What a clause puts in force.
pub(super) enum Force {
    Changes(Vec<(Selector, Vec<Change>)>),
    Rules(Vec<swu::Rule>),
    /// A replacement effect.
    Answer(swu::Triggered),
    /// It changes the play that comes before it, and so has no duration.
    Amendment(Effect),
}

pub(super) fn missing_duration<T>(phrase: Phrase) -> Lowered<T> {
    let refusal = Refusal::mistake("missing-duration", phrase.range(), "this does not say for how long");
    Err(refusal.help("add \"for this phase\", \"for this attack\" or \"for this round\""))
}

/// Whether the words are of cards as they are played, and not of those that were.
fn is_of_plays(subject: Phrase) -> bool {
    subject.descendants(Rule::swu_played).iter().any(|words| words.says("play") || words.says("by"))
}

impl Lowerer<'_> {
    /// Whether a "may" allows something from now on, and offers no choice.
    pub(super) fn is_permission(&self, clause: Phrase, verb: Phrase, scope: &Scope) -> bool {
        let lasts = scope.duration.is_some() || clause.has(Rule::swu_duration);
        let allows = verb.rule() == Rule::swu_play && lasts
            || [Rule::swu_other_cost, Rule::swu_extra_pilots].contains(&verb.rule());
        allows && manner(clause, "may")
    }

    /// The steps of the clause, unless its verb is one that does something once.
    pub(super) fn lasting<'t>(
        &mut self,
        clause: Phrase<'t>,
        verb: Phrase<'t>,
        scope: &Scope<'t>,
    ) -> Lowered<Option<Vec<Effect>>> {
        let mut scope = scope.clone();
        let force = match verb.rule() {
            Rule::swu_gets | Rule::swu_loses if clause.child(Rule::swu_subject).is_some_and(is_of_plays) => {
                let changes = self.changes(verb)?;
                self.changed_plays(clause, changes, &mut scope)?
            }
            Rule::swu_gets | Rule::swu_loses | Rule::swu_is_leader => {
                Force::Changes(vec![(self.subject(clause.child(Rule::swu_subject), verb)?, self.changes(verb)?)])
            }
            Rule::swu_give => {
                let grant =
                    |grant: Phrase| Ok((self.subject(grant.child(Rule::swu_objects), grant)?, self.changes(grant)?));
                Force::Changes(verb.children().map(grant).collect::<Lowered<_>>()?)
            }
            _ => match self.rules(clause, verb, &mut scope)? {
                Some(force) => force,
                None => return Ok(None),
            },
        };
        let tails = clause.children().chain(verb.child(Rule::swu_duration));
        // After cards that are played, "for this phase" is how long each keeps what it gains.
        let is_own = |tail: &Phrase| {
            tail.rule() == Rule::swu_duration && !clause.child(Rule::swu_subject).is_some_and(is_of_plays)
        };
        for tail in tails.filter(|tail| is_own(tail) || tail.rule() == Rule::swu_while) {
            self.narrow(tail, &mut scope)?;
        }
        for words in &scope.fighting {
            let subject = self
                .state
                .mentions
                .iter()
                .rev()
                .find(|it| it.selector == Selector::Is(Reference::Affected))
                .or(self.state.subject.as_ref());
            let Some(subject) = subject.map(|it| it.selector.clone()) else {
                return unbound(*words, "this does not say which unit");
            };
            scope
                .conditions
                .push(Condition::Is { subject: as_reference(&subject, *words)?, test: self.fighting(*words)? });
        }
        let modifiers = match force {
            Force::Amendment(_) if scope.duration.is_some() || !scope.conditions.is_empty() => {
                return clause.refuse("this is part of playing the card, and can't last");
            }
            Force::Amendment(effect) => return Ok(Some(vec![effect])),
            Force::Changes(all) => {
                all.into_iter().map(|(objects, changes)| Modifier::Objects { objects, changes }).collect::<Vec<_>>()
            }
            Force::Rules(rules) => rules.into_iter().map(Modifier::Rule).collect(),
            Force::Answer(trigger) => {
                let (condition, expires) = self.span(clause, scope, None)?;
                return Ok(Some(vec![Effect::Delayed {
                    trigger: Box::new(swu::Triggered { condition, ..trigger }),
                    repeats: true,
                    expires,
                }]));
            }
        };
        let (condition, duration) = self.span(clause, scope, modifiers.first())?;
        let lasting = |modifier| Effect::Lasting {
            continuous: Box::new(Continuous { condition: condition.clone(), modifier }),
            duration: duration.clone(),
        };
        Ok(Some(modifiers.into_iter().map(lasting).collect()))
    }

    /// While what the clause holds, and for how long. A "while" with no duration beside it is the duration.
    fn span(
        &mut self,
        clause: Phrase,
        scope: Scope,
        modifier: Option<&Modifier>,
    ) -> Lowered<(Option<Condition>, Duration)> {
        let condition = Condition::and(scope.conditions);
        // A keyword that works as a card is played needs no duration.
        let is_for_play = match (&self.state.action, modifier) {
            (Some((Action::Play(play), _)), Some(Modifier::Objects { objects, changes })) => {
                is_played(play, objects) && changes.iter().all(|change| self.works_while_played(change))
            }
            _ => false,
        };
        let is_for_attack = matches!(modifier, Some(Modifier::Rule(swu::Rule::StrikeFirst(_))));
        Ok(match (scope.duration, scope.fallback, condition) {
            (Some(duration), _, condition) => (condition, duration),
            (None, Some(words), condition) => (condition, self.duration(words)?),
            (None, None, Some(condition)) if scope.fighting.is_empty() => (None, Duration::While(condition)),
            (None, None, None) if is_for_play => (None, Duration::Until(Moment::End(Period::Phase))),
            (None, None, None) if is_for_attack => (None, THIS_ATTACK),
            _ => return missing_duration(clause),
        })
    }

    fn works_while_played(&self, change: &Change) -> bool {
        matches!(change, Change::Grant(swu::Ability { kind: AbilityKind::Keyword(keyword), .. })
            if self.keyword_works(&keyword.name, swu::Works::WhilePlayed))
    }

    /// The objects that the words name, or those of the clause before. For the rest of the clause, "it" is each of them.
    pub(super) fn subject(&mut self, words: Option<Phrase>, verb: Phrase) -> Lowered<Selector> {
        let objects = match (words, self.state.subject.clone()) {
            (Some(words), _) => {
                self.state.subject = None;
                let objects = self.objects(words)?;
                let plain = if let Selector::Remember { selector, .. } = &objects {
                    (**selector).clone()
                } else {
                    objects.clone()
                };
                self.state.subject =
                    self.state.mentions.last().map(|mention| Mention { selector: plain, ..mention.clone() });
                objects
            }
            (None, Some(before)) => before.selector,
            (None, None) => return unbound(verb, "this does not say of what it speaks"),
        };
        if self.state.subject.as_ref().is_some_and(|subject| subject.plural) {
            self.mention(Mention::new(Selector::Is(Reference::Affected), "", false));
        }
        Ok(objects)
    }

    fn changes(&mut self, verb: Phrase) -> Lowered<Vec<Change>> {
        let mut changes = Vec::new();
        for part in verb.children().filter(|part| part.rule() != Rule::swu_objects && part.rule() != Rule::list) {
            match part.rule() {
                Rule::swu_stats => {
                    let added = [(Stat::Power, self.signed(part.nth(0)?)?), (Stat::Hp, self.signed(part.nth(1)?)?)];
                    let added = added.into_iter().filter(|(_, amount)| *amount != Amount::Number(0));
                    changes.extend(added.map(|(stat, amount)| Change::Game(Alteration::Add(stat, amount))));
                }
                Rule::swu_quoted => changes.extend(self.granted(part.nth(0)?)?.into_iter().map(Change::Grant)),
                Rule::swu_keyword => changes.push(Change::Grant(AbilityKind::Keyword(self.keyword(part)?).into())),
                Rule::swu_keyword_name => changes.push(Change::Lose(Loss::Keyword(part.value().to_owned()))),
                Rule::swu_new_trait => {
                    changes.push(Change::Game(Alteration::Subtype(part.tokens()[1].value.to_string())))
                }
                _ => changes.push(self.placeholder(part, "$ability", Parameter::Ability).map(|()| Change::Parameter)?),
            }
        }
        match verb.rule() {
            Rule::swu_is_leader if self.state.mood == Mood::Static => changes.push(Change::Game(Alteration::Leader)),
            Rule::swu_loses if verb.says("ability") => changes.push(Change::Lose(Loss::AllBut(Vec::new()))),
            _ if changes.is_empty() => return Err(Refusal::mistake("no-effect", verb.range(), "this changes nothing")),
            _ => {}
        }
        Ok(changes)
    }
}
