//! Which clauses say what is in force, and how long it lasts when an effect sets it up.

use cardc_grammar::Rule;
use cardc_ir::Comparison;
use cardc_ir::swtcg::{Amount, Condition, Continuous, Duration, Effect, Fact, Modifier, Moment, Period, Selector};

use super::clauses::verb_and_tails;
use super::in_force::{InForce, is_about_affected};
use super::statements::{Scope, missing_duration};
use super::time::THIS_TURN;
use super::{Lowered, Lowerer};
use crate::parse::Phrase;

/// The verbs that change objects, and not the rules.
pub(super) const CHANGING: [Rule; 9] = [
    Rule::keeps,
    Rule::gain_list,
    Rule::gets,
    Rule::give,
    Rule::loses,
    Rule::treat,
    Rule::becomes,
    Rule::stat_is,
    Rule::take_control,
];

/// The verbs that change the rules.
const RULING: &[Rule] = &[
    Rule::toll,
    Rule::rolls_only,
    Rule::no_bounty,
    Rule::free_play,
    Rule::costs,
    Rule::may_attack,
    Rule::must_attack,
    Rule::can_not,
    Rule::can_carry,
    Rule::does_not,
    Rule::wins_ties,
    Rule::divides_hits,
    Rule::hit_only_on,
    Rule::may_board,
    Rule::need_not,
    Rule::plays_openly,
    Rule::may_stay_tapped,
    Rule::gets_control,
    Rule::damage_rule,
    Rule::abilities_rule,
    Rule::paid_in_force,
    Rule::adjust_dice,
    Rule::battle_order,
    Rule::obliged,
];

pub(super) fn is_continuous(clause: Phrase, scope: &Scope) -> bool {
    let Ok((verb, _)) = verb_and_tails(clause) else { return false };
    let lasts = clause.has(Rule::duration)
        || clause.has(Rule::as_long_as)
        || scope.duration.is_some()
        || scope.fallback.is_some()
        || !scope.conditions.is_empty();
    CHANGING.contains(&verb.rule())
        || RULING.contains(&verb.rule())
        || super::permissions::VERBS.contains(&verb.rule())
        || verb.rule() == Rule::prevent && lasts && verb.mentions("prevent all damage")
}

impl Lowerer<'_> {
    pub(super) fn lasting<'t>(
        &mut self,
        clause: Phrase<'t>,
        scope: &Scope<'t>,
        carried: &mut Option<Selector>,
    ) -> Lowered<(Vec<Effect>, Vec<Phrase<'t>>)> {
        let (verb, _) = verb_and_tails(clause)?;
        let InForce { mut effects, alternatives, duration, tails } = self.in_force(clause, scope, carried)?;
        let inherited = match &scope.previous {
            Some(Effect::Lasting { duration, .. }) if clause.has(Rule::instead) => Some(duration.clone()),
            _ => {
                self.state.table.as_ref().filter(|_| verb.has(Rule::whole_table)).map(|(_, duration)| duration.clone())
            }
        };
        self.state.durations_used += usize::from(duration.is_none());
        let duration = match (duration.or(scope.duration.clone()).or(inherited), scope.fallback) {
            (None, Some(fallback)) => Some(self.duration(fallback)?),
            (duration, _) => duration,
        };
        let duration = match duration {
            Some(duration) => duration,
            None if clause.has(Rule::next_attack) => Duration::Until(Moment::End(Period::Attack)),
            None if [Rule::rolls_only, Rule::secret_dice].contains(&verb.rule()) && !clause.has(Rule::subject) => {
                Duration::Until(Moment::End(Period::Attack))
            }
            None if clause.has(Rule::next_turn) || verb.rule() == Rule::battle_order => THIS_TURN,
            None if [Rule::treat, Rule::becomes, Rule::take_control].contains(&verb.rule()) => Duration::Forever,
            None => match effects.first().and_then(|first| first.condition.clone()).filter(|c| !is_about_affected(c)) {
                Some(condition) => {
                    // A step of the turn comes and goes while the effect lasts.
                    let parts = if let Condition::And(parts) = condition { parts } else { vec![condition] };
                    let (times, lasts): (Vec<_>, Vec<_>) = parts
                        .into_iter()
                        .partition(|part| verb.has(Rule::period) && matches!(part, Condition::Fact(Fact::During(_))));
                    effects.iter_mut().for_each(|effect| effect.condition = Condition::and(times.clone()));
                    Duration::While(Condition::and(lasts).map_or_else(|| missing_duration(clause), Ok)?)
                }
                None => return missing_duration(clause),
            },
        };
        let lasting = |continuous| Effect::Lasting { continuous: Box::new(continuous), duration: duration.clone() };
        let steps: Vec<Effect> = effects.into_iter().map(lasting).collect();
        if let Some(tail) = clause.child(Rule::next_attack) {
            let attacker = carried.clone().filter(|it| {
                matches!(it, Selector::Is(_)) && !self.state.mentions.objects.last().is_some_and(|m| m.plural)
            });
            let (Some(attacker), false) = (attacker, alternatives || clause.has(Rule::duration)) else {
                return tail.refuse("say of one unit what it gets for its next attack");
            };
            let event = cardc_ir::swtcg::Event::Attacks { attacker, defender: None };
            let trigger = Box::new(cardc_ir::Triggered {
                event,
                condition: None,
                effect: Effect::sequence(steps),
                once_per_turn: false,
            });
            let tails = tails.into_iter().filter(|it| it.rule() != Rule::next_attack).collect();
            return Ok((vec![Effect::Delayed { trigger, repeats: false, expires: Duration::Forever }], tails));
        }
        if let Some(table) = verb.child(Rule::dice_table) {
            self.state.table = Some((self.gains(table)?, duration));
            let roll = self.tally_by_verb("rolled", table)?;
            let on_face = |(face, step)| {
                let condition = Condition::Compare {
                    left: roll.clone(),
                    comparison: Comparison::Equal,
                    right: Amount::Number(crate::english::number(face)),
                };
                Effect::If { condition, then: Box::new(step), otherwise: None }
            };
            return Ok((table.all(Rule::number).zip(steps).map(on_face).collect(), tails));
        }
        Ok((
            if alternatives { vec![Effect::OneOf { player: self.state.actor.clone(), options: steps }] } else { steps },
            tails,
        ))
    }
}

/// If `later` changes only some of the objects that `earlier` does, takes those away from `earlier`.
pub(super) fn carve_out(earlier: &mut Continuous, later: &Continuous) -> bool {
    let (Modifier::Objects { objects: all, .. }, Modifier::Objects { objects: some, .. }) =
        (&mut earlier.modifier, &later.modifier)
    else {
        return false;
    };
    let (shared, beyond): (Vec<Selector>, Vec<Selector>) =
        some.conjuncts().iter().cloned().partition(|test| all.conjuncts().contains(test));
    let is_subset = later.condition.is_none() && !beyond.is_empty() && shared.len() == all.conjuncts().len();
    if is_subset {
        *all = super::events::revised(all.clone(), |tests| tests.push(Selector::and(beyond).negated()));
    }
    is_subset
}
