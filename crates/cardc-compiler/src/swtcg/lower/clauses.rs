//! One clause of an effect: its subject, its verb and the phrases that trail it.

use super::statements::changes_build_points;
use cardc_grammar::Rule;
use cardc_ir::swtcg::{Action, Continuous, Duration, Effect, Event, Moment, Period, Selector};

use super::lasting::is_continuous;
use super::noun::{Position, Range};
use super::scaling::{repeated, scale_effect};
use super::statements::{Scope, next_turn};
use super::time::THIS_TURN;
use super::{Lowered, Lowerer, slots};
use crate::english::boxed;
use crate::parse::Phrase;

/// A clause's verb phrase, and those that follow it.
pub(super) fn verb_and_tails(clause: Phrase) -> Lowered<(Phrase, Vec<Phrase>)> {
    let mut rest =
        clause.children().skip_while(|child| [Rule::player, Rule::subject, Rule::manner].contains(&child.rule()));
    let Some(verb) = rest.next() else { return clause.refuse("a verb is missing") };
    let tails: Vec<Phrase> = rest.collect();
    let repeats = |(index, tail): &(usize, &Phrase)| {
        [Rule::duration, Rule::instead, Rule::trigger].contains(&tail.rule())
            && tails[..*index].iter().any(|t| t.rule() == tail.rule())
    };
    match tails.iter().enumerate().find(repeats) {
        Some((_, tail)) => tail.refuse("this clause has such a phrase already"),
        None => Ok((verb, tails)),
    }
}

impl Lowerer<'_> {
    /// `carried` is the subject of the clause before, for one that has none.
    pub(super) fn clause<'t>(
        &mut self,
        clause: Phrase<'t>,
        scope: &Scope<'t>,
        carried: &mut Option<Selector>,
        steps: &mut Vec<Effect>,
    ) -> Lowered<()> {
        self.state.sealed = Default::default();
        let (verb, tails) = verb_and_tails(clause)?;
        if self.bars_prevention(clause, verb, &tails, steps)?
            || self.settles_tie(verb, steps)?
            || self.sets_floor(clause, verb, steps.iter_mut().filter_map(as_lasting).collect())?
        {
            return Ok(());
        }
        let outer = std::mem::take(&mut self.state.hoisted);
        let standing = std::mem::take(&mut self.state.standing);
        let trailing = tails.iter().copied().find(|tail| [Rule::trigger, Rule::draw_step].contains(&tail.rule()));
        // An ability's own trigger is read first, wherever it stands.
        let mut occasion = None;
        if let Some(trigger) = trailing.filter(|_| standing) {
            self.state.standing = true;
            let found = self.trailing_trigger(trigger)?;
            self.state.standing = false;
            self.state.event = Some(found.0.clone());
            occasion = Some(found);
        }
        if verb.rule() == Rule::increase && verb.says("all") {
            let (occasion, mut scope) = ((self.doubled(verb)?, None), scope.clone());
            for tail in tails {
                scope.duration = Some(if tail.rule() == Rule::duration {
                    self.duration(tail)?
                } else {
                    return tail.refuse("this can't limit the doubling");
                });
            }
            self.state.standing = standing;
            steps.push(self.delayed(verb, occasion, &scope, |this| this.increase(verb))?);
            return Ok(());
        }
        let lasts = is_continuous(clause, scope);
        let (mut effects, rest) =
            if lasts { self.lasting(clause, scope, carried)? } else { self.at_once(clause, scope, carried)? };
        let mut picks = std::mem::replace(&mut self.state.hoisted, outer);
        for tail in rest.into_iter().filter(|tail| trailing.is_none() || tail.rule() != Rule::next_turn) {
            effects = self.trailed(tail, effects, &mut picks, steps)?;
        }
        picks.extend(effects);
        if let Some(trigger) = trailing {
            let occasion = occasion.map_or_else(|| self.trailing_trigger(trigger), Ok)?;
            self.state.standing = standing;
            let scope = Scope { duration: scope.duration.clone().filter(|_| !lasts), ..Scope::default() };
            picks = vec![self.delayed(trigger, occasion, &scope, |_| Ok(picks))?];
            if clause.has(Rule::next_turn) {
                picks = vec![next_turn(picks)];
            }
        }
        steps.extend(picks);
        Ok(())
    }

    fn trailing_trigger(&mut self, tail: Phrase) -> Lowered<super::events::Occasion> {
        self.state.subject = None;
        match tail.child(Rule::possessor).filter(|_| tail.rule() == Rule::draw_step) {
            Some(whose) => Ok((Event::At(Moment::Start(Period::BuildStep(self.possessor(whose)?))), None)),
            None => self.trigger(tail),
        }
    }

    /// A clause that happens once, and the trailing phrases that are still to be read.
    fn at_once<'t>(
        &mut self,
        clause: Phrase<'t>,
        scope: &Scope<'t>,
        carried: &mut Option<Selector>,
    ) -> Lowered<(Vec<Effect>, Vec<Phrase<'t>>)> {
        let (verb, tails) = verb_and_tails(clause)?;
        if let Some(subject) = clause.child(Rule::subject) {
            let noun = self.settled_list(subject, Range::Play, Position::Subject, |_| ())?;
            self.mention(&noun, noun.selector.clone(), None);
            *carried = Some(noun.selector);
            self.state.subject.clone_from(carried);
        }
        let is_order = clause.has(Rule::player)
            || !clause.has(Rule::subject) && !verb.tokens().first().is_some_and(|word| word.inflected);
        let redirects = clause.has(Rule::instead)
            && (verb.rule() == Rule::attacks_instead || verb.rule() == Rule::make_attack && verb.says("attack"));
        let mut effects = match verb.rule() {
            Rule::attacks_instead => self.attacks(verb, carried.clone(), clause.has(Rule::instead))?,
            Rule::make_attack if redirects => self.attacks(verb, None, true)?,
            _ => self.verb(verb, carried.clone().filter(|_| !is_order), scope)?,
        };
        if !scope.conditions.is_empty() && verb.rule() != Rule::block {
            return verb.refuse("\"as long as\" goes with something that lasts, and this happens once");
        }
        let mut rest = Vec::new();
        if scope.duration == Some(THIS_TURN) && effects.iter().any(changes_build_points) {
            self.state.durations_used += 1;
        }
        for tail in tails {
            match tail.rule() {
                Rule::where_is => {
                    let read = self.define_variable(tail)?;
                    if slots::bound(&Effect::sequence(effects.clone())).iter().any(|slot| read.contains(slot)) {
                        return tail.refuse("this asks about something that has not happened yet");
                    }
                }
                Rule::duration => {
                    // Build points and attack dice last just so long anyway.
                    let natural = match effects.last().and_then(Effect::action) {
                        Some(Action::AddDice(_) | Action::AddDamage(_) | Action::Reroll { .. }) => {
                            Some(Duration::Until(Moment::End(Period::Attack)))
                        }
                        _ => effects.last().is_some_and(changes_build_points).then_some(THIS_TURN),
                    };
                    if Some(self.duration(tail)?) != natural {
                        return tail.refuse("this effect happens once, and has no duration");
                    }
                }
                Rule::for_each if rest.is_empty() => {
                    let times = self.number_of(tail.nth(0)?)?;
                    let mut scaled = effects.clone();
                    if scaled.iter_mut().all(|step| scale_effect(step, &times)) {
                        effects = scaled;
                    } else {
                        let steps = [std::mem::take(&mut self.state.hoisted), effects].concat();
                        effects = repeated(steps, times, self.slot(), true, tail)?;
                    }
                }
                Rule::instead if redirects => {}
                _ => rest.push(tail),
            }
        }
        Ok((effects, rest))
    }

    /// Applies a trailing phrase. `picks` stay in front of it if it speaks of what they choose.
    fn trailed(
        &mut self,
        tail: Phrase,
        effects: Vec<Effect>,
        picks: &mut Vec<Effect>,
        steps: &mut Vec<Effect>,
    ) -> Lowered<Vec<Effect>> {
        let yours: Vec<_> = picks
            .iter()
            .filter_map(|it| {
                if let Effect::Choose { player: cardc_ir::Player::You, slot, .. } = it { Some(*slot) } else { None }
            })
            .collect();
        let mut guarded = |guard: Vec<cardc_ir::Slot>, effects: Vec<Effect>| {
            if slots::bound(&Effect::sequence(effects.clone())).iter().any(|slot| guard.contains(slot)) {
                return tail.refuse("this asks about something that has not happened yet");
            }
            let chosen = slots::bound(&Effect::sequence(picks.clone()));
            Ok(if guard.iter().any(|slot| chosen.contains(slot)) {
                effects
            } else {
                [std::mem::take(picks), effects].concat()
            })
        };
        Ok(match tail.rule() {
            Rule::trigger | Rule::draw_step => effects,
            Rule::next_turn => vec![next_turn(effects)],
            Rule::if_clause => {
                let condition = self.condition(tail.nth(0)?)?;
                let then = guarded(slots::read(&condition), effects)?;
                let otherwise =
                    if self.state.replaces && !steps.is_empty() { self.replaced(tail, &then, steps)? } else { None };
                vec![Effect::If { condition, then: boxed(then), otherwise }]
            }
            Rule::unless => {
                let escape = self.escape(tail)?;
                let mut guard = escape.reads();
                // The other player knows what you have picked before deciding whether to pay.
                if tail.child(Rule::ransom).is_some_and(|it| it.first_word() != "you") {
                    guard.extend(yours);
                }
                vec![escape.around(guarded(guard, effects)?)]
            }
            Rule::instead if carves_out(steps.last_mut(), &effects) => effects,
            Rule::instead => self.instead(tail, effects)?,
            _ => return tail.refuse("this phrase goes with something that lasts, and this effect happens once"),
        })
    }

    fn instead(&mut self, tail: Phrase, mut effects: Vec<Effect>) -> Lowered<Vec<Effect>> {
        let spared = tail.child(Rule::noun_phrase).map(|noun| self.test(noun, Range::Play)).transpose()?;
        let doomed = match &self.state.event {
            Some(
                Event::Discarded { card: Selector::Remember { slot, .. }, .. }
                | Event::WouldDiscard { card: Selector::Remember { slot, .. }, .. },
            ) => Some(Selector::slot(*slot)),
            Some(Event::Discarded { card, .. } | Event::WouldDiscard { card, .. }) => Some(card.clone()),
            _ => None,
        };
        match (spared, doomed) {
            (Some(spared), Some(doomed)) => {
                self.state.forestalls = true;
                effects.extend((spared == doomed).then_some(Effect::Instead));
            }
            (Some(_), None) => return tail.refuse("nothing is being discarded here"),
            (None, Some(doomed))
                if matches!(self.state.event, Some(Event::Discarded { .. }))
                    && effects
                        .iter()
                        .any(|it| matches!(it.action(), Some(Action::Move { cards, .. }) if *cards == doomed)) =>
            {
                self.state.forestalls = true;
                effects.push(Effect::Instead);
            }
            _ if self.state.event.as_ref().is_some_and(is_pending) => effects.push(Effect::Instead),
            _ => self.state.replaces = true,
        }
        Ok(effects)
    }
}

fn as_lasting(step: &mut Effect) -> Option<(&mut Continuous, Option<&Duration>)> {
    if let Effect::Lasting { continuous, duration } = step { Some((continuous, Some(duration))) } else { None }
}

fn carves_out(earlier: Option<&mut Effect>, effects: &[Effect]) -> bool {
    match (earlier, effects) {
        (Some(Effect::Lasting { continuous: earlier, .. }), [Effect::Lasting { continuous, .. }]) => {
            super::lasting::carve_out(earlier, continuous)
        }
        _ => false,
    }
}

/// Whether the event is only about to happen.
pub(super) fn is_pending(event: &Event) -> bool {
    match event {
        Event::Either(events) => events.iter().all(is_pending),
        _ => matches!(event, Event::WouldAttack { .. } | Event::WouldDamage { .. } | Event::WouldDiscard { .. }),
    }
}
