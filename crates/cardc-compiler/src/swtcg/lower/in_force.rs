//! What a clause puts in force, on which objects, and on what condition.

use cardc_grammar::Rule;
use cardc_ir::swtcg::{
    Condition, Continuous, Deed, Duration, Fact, Modifier, Moment, Period, Player, Reference, Rule as GameRule,
    Selector, Trait,
};
use cardc_ir::walk;

use super::clauses::verb_and_tails;
use super::lasting::CHANGING;
use super::mentions::Mention;
use super::noun::{Noun, Position, Quantifier, Range};
use super::nouns::is_alternatives;
use super::qualifiers::any_unit;
use super::scaling::scale_continuous;
use super::statements::Scope;
use super::unless::Escape;
use super::{Lowered, Lowerer, Mood};
use crate::parse::Phrase;

const AFFECTED: Selector = Selector::Is(Reference::Affected);

pub(super) fn is_about_affected(condition: &Condition) -> bool {
    walk::any(condition, |reference: &Reference| *reference == Reference::Affected)
}

/// What a clause puts in force.
pub(super) struct InForce<'t> {
    pub effects: Vec<Continuous>,
    /// A player picks one of the effects.
    pub alternatives: bool,
    pub duration: Option<Duration>,
    /// The trailing phrases that are still to be read.
    pub tails: Vec<Phrase<'t>>,
}

impl Lowerer<'_> {
    pub(super) fn in_force<'t>(
        &mut self,
        clause: Phrase<'t>,
        scope: &Scope<'t>,
        carried: &mut Option<Selector>,
    ) -> Lowered<InForce<'t>> {
        let (verb, tails) = verb_and_tails(clause)?;
        let noun = self.holder(clause, verb, carried)?;
        let mark = self.state.mentions.objects.len();
        let affected = noun.as_ref().map(|noun| self.mention_affected(noun));
        let changes_objects = CHANGING.contains(&verb.rule());
        let selector = noun.as_ref().map(|noun| noun.selector.clone());
        let alternatives = verb.child(Rule::gain_list).is_some_and(is_alternatives) || verb.has(Rule::dice_table);
        let modifiers = match &selector {
            Some(objects) if changes_objects => {
                let changes = self.changes(verb)?;
                let lists =
                    if alternatives { changes.into_iter().map(|change| vec![change]).collect() } else { vec![changes] };
                lists.into_iter().map(|changes| Modifier::Objects { objects: objects.clone(), changes }).collect()
            }
            None if changes_objects => return verb.refuse("say which units"),
            _ => self.rules(verb, selector.as_ref())?.into_iter().map(Modifier::Rule).collect::<Vec<_>>(),
        };
        let effects = modifiers.into_iter().map(|modifier| Continuous { condition: None, modifier }).collect();
        let mut found = InForce { effects, alternatives, duration: None, tails: Vec::new() };
        let mut conditions = [scope.conditions.clone(), std::mem::take(&mut self.state.implied_conditions)].concat();
        if let Some(period) = verb.child(Rule::period) {
            let during = self.period(period)?;
            if period.says("next") || period.says("this") || period.says("that") {
                found.duration = Some(Duration::Until(Moment::End(during.clone())));
            }
            conditions.extend(
                (!matches!(during, Period::Turn | Period::Attack) || found.duration.is_none())
                    .then_some(Condition::Fact(Fact::During(during))),
            );
        }
        if let Some(owned) = verb.child(Rule::owned).filter(|_| verb.rule() == Rule::can_not) {
            let subject = super::references::as_reference(&self.owned(owned)?, owned)?;
            conditions
                .push(Condition::Is { subject, test: Selector::Has(Trait::Attacking { defender: None, using: None }) });
        }
        for tail in tails {
            conditions.extend(self.limit(tail, affected.as_ref(), &mut found)?);
        }
        let condition = Condition::and(conditions);
        for effect in &mut found.effects {
            effect.condition.clone_from(&condition);
            if !changes_objects && let Some(selector) = &selector {
                fold_affected(effect, selector, clause)?;
            }
        }
        if let Some(noun) = noun {
            self.state.mentions.objects.drain(mark..mark + 2);
            *carried = Some(noun.selector.clone());
            if changes_objects && self.state.mood != Mood::Static {
                let remembered = self.remembered(&noun, "affected");
                for effect in &mut found.effects {
                    if let Modifier::Objects { objects, .. } = &mut effect.modifier {
                        objects.clone_from(&remembered);
                    }
                }
            } else {
                self.mention(&noun, noun.selector.clone(), None);
            }
            self.state.subject = Some(noun.selector);
        }
        Ok(found)
    }

    /// The objects that the clause is about, unless it is about a player or about nothing.
    fn holder<'t>(
        &mut self,
        clause: Phrase<'t>,
        verb: Phrase<'t>,
        carried: &Option<Selector>,
    ) -> Lowered<Option<Noun<'t>>> {
        let range = if [Rule::costs, Rule::cost_is].contains(&verb.rule())
            || verb.mentions("not be played")
            || verb.mentions("not be completed")
            || verb.mentions("not be disrupted")
        {
            Range::Cards
        } else {
            Range::Play
        };
        let own = match verb.rule() {
            Rule::give => verb.child(Rule::noun_phrase),
            Rule::treat | Rule::take_control => verb.child(Rule::objects),
            _ => None,
        };
        match (own.or(clause.child(Rule::subject)), carried) {
            (Some(list), _) => Ok(Some(self.settled_list(list, range, Position::Subject, |_| ())?)),
            (None, Some(selector)) => Ok(Some(Noun::new(clause, selector.clone(), Quantifier::Known))),
            (None, None) if verb.rule() == Rule::treat => {
                Ok(Some(Noun::new(clause, Selector::THIS, Quantifier::Known)))
            }
            (None, None) => Ok(None),
        }
    }

    /// Within its clause, "it" or "they" is each object in turn.
    fn mention_affected(&mut self, noun: &Noun) -> Selector {
        let affected =
            if matches!(noun.selector, Selector::Is(_)) && !noun.plural { noun.selector.clone() } else { AFFECTED };
        let described = Selector::and(noun.described.clone().into_iter().chain([noun.selector.clone()]));
        self.state.mentions.note_arenas(&noun.selector);
        for plural in [true, false] {
            self.state.mentions.objects.push(Mention { plural, ..Mention::new(affected.clone(), described.clone()) });
        }
        self.state.subject = None;
        affected
    }

    /// Reads a trailing phrase into `found`, and gives the condition that it sets.
    fn limit<'t>(
        &mut self,
        tail: Phrase<'t>,
        affected: Option<&Selector>,
        found: &mut InForce<'t>,
    ) -> Lowered<Option<Condition>> {
        let is_static = self.state.mood == Mood::Static;
        let speaks_of_each = affected == Some(&AFFECTED) && tail.contains(Rule::pronoun);
        match tail.rule() {
            Rule::then_shown | Rule::regardless | Rule::besides => {
                let confirms = |effect: &Continuous| match &effect.modifier {
                    Modifier::Rule(GameRule::SecretDice { .. }) => {
                        tail.rule() == Rule::then_shown && tail.mentions("opponent")
                    }
                    Modifier::Rule(GameRule::AttackFirst { .. }) => tail.rule() == Rule::regardless,
                    Modifier::Rule(_) => false,
                    Modifier::Objects { .. } => tail.rule() == Rule::besides,
                };
                if !found.effects.iter().all(confirms) {
                    return tail.refuse("this does not go with the words before it");
                }
            }
            Rule::where_is => drop(self.define_variable(tail)?),
            Rule::for_each => {
                let times = self.number_of(tail.nth(0)?)?;
                if !found.effects.iter_mut().all(|effect| scale_continuous(effect, &times)) {
                    return tail.refuse("there is no amount here to multiply");
                }
            }
            Rule::duration if tail.says("untap") => {
                let whose = tail.child(Rule::possessor).map(|whose| self.possessor(whose)).transpose()?;
                let own = affected.and_then(|affected| {
                    if let Selector::Is(unit @ (Reference::This | Reference::Slot(_))) = affected {
                        Some(Player::ControllerOf(unit.clone()))
                    } else {
                        None
                    }
                });
                let is_one = !self
                    .state
                    .mentions
                    .objects
                    .iter()
                    .any(|m| m.plural && m.role.is_some() && Some(&m.selector) == affected);
                let Some(whose) = whose.or(own.filter(|_| is_one)) else {
                    // The Light Side untaps last.
                    found.duration = Some(Duration::Until(Moment::End(Period::UntapStep(Player::Seat(
                        cardc_ir::swtcg::Side::Light,
                    )))));
                    return Ok(Some(Condition::Fact(Fact::During(Period::UntapStep(Player::Anyone)))));
                };
                let step = Period::UntapStep(whose);
                found.duration = Some(Duration::Until(Moment::End(step.clone())));
                return Ok(Some(Condition::Fact(Fact::During(step))));
            }
            Rule::duration => found.duration = Some(self.duration(tail)?),
            Rule::while_unbuilt => {
                return Ok(Some(Condition::Is {
                    subject: Reference::This,
                    test: Selector::Has(Trait::PartiallyBuilt),
                }));
            }
            Rule::as_long_as => return self.condition(tail.nth(0)?).map(Some),
            Rule::if_clause if is_static || speaks_of_each => return self.condition(tail.nth(0)?).map(Some),
            Rule::when_attacking => {
                let Some(Selector::Is(subject)) = affected.cloned() else {
                    return tail.refuse("say which unit is attacking");
                };
                let defender = self
                    .optional_tests(tail.child(Rule::objects), Range::Play)?
                    .filter(|defender| *defender != any_unit());
                let other = Selector::Is(Reference::Role(if tail.says("being") {
                    cardc_ir::swtcg::Role::Attacker
                } else {
                    cardc_ir::swtcg::Role::Defender
                }));
                let described = defender.clone().unwrap_or_else(any_unit);
                self.state.mentions.objects.push(Mention { salient: false, ..Mention::new(other, described) });
                if tail.says("being") {
                    return Ok(Some(Condition::Is {
                        subject,
                        test: Selector::Has(Trait::Defending { attacker: defender.map(Box::new) }),
                    }));
                }
                return Ok(Some(Condition::Is {
                    subject,
                    test: Selector::Has(Trait::Attacking { defender: defender.map(Box::new), using: None }),
                }));
            }
            Rule::unless if is_static || speaks_of_each || found.effects.iter().all(is_ban) => match self
                .escape(tail)?
            {
                Escape::Condition(condition) => return Ok(Some(condition.negated())),
                Escape::IfAble(..) => return tail.refuse("a cost that a rule adds has no condition"),
                Escape::Ransom(payer, mut cost) => {
                    // In a tax, "you" is whoever must pay it.
                    walk::each_mut(&mut *cost, |player: &mut Player| {
                        if *player == payer {
                            *player = Player::You
                        }
                    });
                    for effect in &mut found.effects {
                        match &effect.modifier {
                            Modifier::Rule(GameRule::Forbid(deed @ (Deed::Attack { .. } | Deed::Retreat { .. }))) => {
                                effect.modifier =
                                    Modifier::Rule(GameRule::Tax { deed: deed.clone(), cost: cost.clone() });
                            }
                            _ => {
                                return tail
                                    .refuse("only attacking and retreating can be made to cost something in this way");
                            }
                        }
                    }
                }
            },
            _ => found.tails.push(tail),
        }
        Ok(None)
    }
}

fn is_ban(effect: &Continuous) -> bool {
    matches!(effect.modifier, Modifier::Rule(GameRule::Forbid(_)))
}

/// A rule has no affected object, so what a condition says of one narrows the rule's `subject`.
fn fold_affected(effect: &mut Continuous, subject: &Selector, clause: Phrase) -> Lowered<()> {
    let parts = match effect.condition.take() {
        Some(Condition::And(parts)) => parts,
        other => other.into_iter().collect(),
    };
    let (own, general): (Vec<_>, Vec<_>) = parts.into_iter().partition(is_about_affected);
    effect.condition = Condition::and(general);
    for condition in own {
        let test = match condition {
            Condition::Is { subject: Reference::Affected, test } => test,
            other => match other.negated() {
                Condition::Is { subject: Reference::Affected, test } => test.negated(),
                _ => return clause.refuse("this rule can't depend on each unit in that way"),
            },
        };
        let mut done = false;
        walk::each_mut(&mut effect.modifier, |selector: &mut Selector| {
            if !done
                && selector.conjuncts().len() >= subject.conjuncts().len()
                && subject.conjuncts().iter().all(|t| selector.conjuncts().contains(t))
            {
                (*selector, done) = (Selector::and([selector.clone(), test.clone()]), true);
            }
        });
    }
    if walk::any(&effect.modifier, |reference: &Reference| *reference == Reference::Affected) {
        return clause.refuse("this rule can't depend on each unit in that way");
    }
    Ok(())
}
