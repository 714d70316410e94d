//! Sentences that are always in force.

use cardc_grammar::Rule;
use cardc_ir::swtcg::{Condition, Continuous, Duration, Moment, Period, Player, Selector, Trait};
use cardc_ir::walk;

use super::clauses::verb_and_tails;
use super::lasting::is_continuous;
use super::statements::{Scope, after_lead};
use super::unless::Escape;
use super::{Lowered, Lowerer};
use crate::parse::Phrase;
use crate::refusal::Refusal;

impl Lowerer<'_> {
    /// Adds a sentence to the effects of a static ability.
    pub(super) fn static_sentence<'t>(
        &mut self,
        statement: Phrase<'t>,
        scope: &Scope<'t>,
        effects: &mut Vec<Continuous>,
    ) -> Lowered<()> {
        self.state.actor = Player::You;
        self.state.subject = None;
        let Some((lead, rest)) = after_lead(statement) else { return self.static_clauses(statement, scope, effects) };
        let mut scope = scope.clone();
        match lead.map(|lead| (lead.rule(), lead)) {
            None => {}
            Some((Rule::as_long_as | Rule::if_clause, lead)) => scope.conditions.push(self.condition(lead.nth(0)?)?),
            Some((Rule::while_in, lead)) => self.state.works = Some(super::works::stated(lead)),
            Some((Rule::unless, lead)) => match self.escape(lead)? {
                Escape::Condition(condition) => scope.conditions.push(condition.negated()),
                Escape::Ransom(..) | Escape::IfAble(..) => return lead.refuse("put this after what can't be done"),
            },
            Some((Rule::otherwise, lead)) => match effects.last().and_then(|last| last.condition.clone()) {
                Some(condition) => scope.conditions.push(condition.negated()),
                None => return super::unbound(lead, "no \"if\" comes before this"),
            },
            Some((Rule::for_each, lead)) if !lead.says("player") => {
                let (times, start) = (self.number_of(lead.nth(0)?)?, effects.len());
                self.static_sentence(rest, &scope, effects)?;
                let scaled = effects[start..].iter_mut().all(|effect| super::scaling::scale_continuous(effect, &times));
                return if scaled { Ok(()) } else { lead.refuse("there is no amount here to multiply") };
            }
            Some((_, lead)) => return lead.refuse("this can't begin an ability that is always in force"),
        }
        self.static_sentence(rest, &scope, effects)
    }

    fn static_clauses<'t>(
        &mut self,
        statement: Phrase<'t>,
        scope: &Scope<'t>,
        effects: &mut Vec<Continuous>,
    ) -> Lowered<()> {
        let mut carried = None;
        for clause in statement.children() {
            match clause.rule() {
                Rule::joiner if clause.says("or") || clause.says("then") => {
                    return clause.refuse("an ability that is always in force has no order and no choices");
                }
                Rule::joiner => {}
                Rule::statement => self.static_sentence(clause, scope, effects)?,
                _ => self.static_clause(clause, scope, &mut carried, effects)?,
            }
        }
        Ok(())
    }

    fn static_clause<'t>(
        &mut self,
        clause: Phrase<'t>,
        scope: &Scope<'t>,
        carried: &mut Option<Selector>,
        effects: &mut Vec<Continuous>,
    ) -> Lowered<()> {
        let (verb, _) = verb_and_tails(clause)?;
        if self.sets_floor(clause, verb, effects.iter_mut().map(|effect| (effect, None)).collect())? {
            return Ok(());
        }
        // Its controller picks among the units that an attacker must attack anyway.
        let is_duty = |last: &Continuous| {
            matches!(last.modifier, cardc_ir::Modifier::Rule(cardc_ir::swtcg::Rule::MustAttack { .. }))
        };
        if verb.rule() == Rule::tie_choice && verb.says("attack") && effects.last().is_some_and(is_duty) {
            return Ok(());
        }
        let is_optional = clause.all(Rule::manner).any(|manner| manner.says("may"))
            && ![Rule::may_stay_tapped, Rule::divides_hits].contains(&verb.rule());
        if !is_continuous(clause, scope) && verb.rule() != Rule::prevent || is_optional {
            let refusal = Refusal::mistake("no-timing", clause.range(), "nothing says when this happens");
            return Err(
                refusal.help("put a cost and \"->\" before it, or a trigger such as \"When this unit attacks,\"")
            );
        }
        if let Some(player) = clause.child(Rule::player) {
            self.state.actor = self.player(player)?;
            *carried = None;
        }
        let found = self.in_force(clause, scope, carried)?;
        if found.alternatives {
            return verb.refuse("an ability that is always in force can't choose");
        }
        // "As long as it is attacking" lasts for that attack anyway.
        let is_attacking = found
            .effects
            .iter()
            .all(|effect| walk::any(&effect.condition, |has: &Trait| matches!(has, Trait::Attacking { .. })));
        if found
            .duration
            .as_ref()
            .is_some_and(|duration| !is_attacking || *duration != Duration::Until(Moment::End(Period::Attack)))
        {
            let refusal =
                Refusal::mistake("no-timing", clause.range(), "this lasts for a time, but nothing says when it starts");
            return Err(refusal.help("put a cost or a trigger before it, or take the duration away"));
        }
        for tail in found.tails {
            let condition = found.effects.first().and_then(|first| first.condition.clone());
            let carves = |(last, first): (&mut Continuous, &Continuous)| super::lasting::carve_out(last, first);
            if tail.rule() == Rule::instead && effects.last_mut().zip(found.effects.first()).is_some_and(carves) {
                continue;
            }
            match (tail.rule(), effects.last_mut(), condition) {
                (Rule::instead, Some(last), Some(condition)) => {
                    last.condition = Condition::and(last.condition.take().into_iter().chain([condition.negated()]));
                }
                _ => return tail.refuse("this has no meaning in an ability that is always in force"),
            }
        }
        effects.reserve_exact(found.effects.len());
        effects.extend(found.effects);
        Ok(())
    }
}
