//! "Choose one: ... Or: ...", where each option has sentences of its own.

use cardc_grammar::Rule;
use cardc_ir::swtcg::{CardType, Effect, Mode};

use super::grouping::{Group, Sort, heading};
use super::statements::Scope;
use super::{Lowered, Lowerer, unbound};
use crate::english::down_the_tail;
use crate::parse::Phrase;

pub(super) fn starts_option(part: &Phrase) -> bool {
    heading(*part, "or").is_some()
}

impl Lowerer<'_> {
    /// Adds the part's sentence to the steps, or to the list of options that ends them.
    pub(super) fn sentence_of(&mut self, part: Phrase, steps: &mut Vec<Effect>) -> Lowered<()> {
        let statement = part.need(Rule::statement)?;
        let is_new = starts_option(&part) && !steps.is_empty();
        // "Choose one:" can go without saying.
        if is_new && self.state.options_from.is_none() && !self.state.is_one_way && self.state.event.is_none() {
            let options = vec![Effect::sequence(std::mem::take(steps))];
            steps.push(Effect::OneOf { player: cardc_ir::Player::You, options });
            self.state.options_from = Some(self.state.mentions.objects.len());
        }
        let Some(mark) = self.state.options_from.filter(|_| !self.state.is_one_way) else {
            return if is_new {
                unbound(part, "no \"choose one:\" comes before this")
            } else {
                self.sentence(statement, steps)
            };
        };
        let mut lowered = None;
        if let Some(last) = steps.last_mut() {
            down_the_tail(last, &mut |step| {
                let Effect::OneOf { player, options } = step else { return false };
                let mut option =
                    if is_new { Vec::new() } else { options.pop().map(Effect::into_steps).unwrap_or_default() };
                lowered = Some(if is_new {
                    self.state.mentions.objects.truncate(mark);
                    (self.state.actor, self.state.subject) = (player.clone(), None);
                    self.option(part, statement, &mut option)
                } else {
                    self.sentence(statement, &mut option)
                });
                options.push(Effect::sequence(option));
                true
            });
        }
        lowered.unwrap_or_else(|| unbound(part, "no \"choose one:\" comes right before this"))
    }

    /// An option of a triggered ability can have a cost, without which it does nothing.
    fn option(&mut self, part: Phrase, statement: Phrase, steps: &mut Vec<Effect>) -> Lowered<()> {
        let Some(words) = part.child(Rule::cost) else { return self.statement(statement, &Scope::default(), steps) };
        let mut cost = Vec::new();
        self.cost(words.nth(0)?, &mut cost)?;
        let then = Some(Box::new(Effect::sequence(self.nested(statement, &Scope::default())?)));
        steps.push(Effect::Must { cost: Box::new(Effect::sequence(cost)), then });
        Ok(())
    }

    /// Options that have their own costs or timing are separate ways to play the card or the ability.
    pub(super) fn ways<'t>(&self, group: Group<'t>) -> Lowered<Vec<Group<'t>>> {
        let (Sort::Played(mode), Some(first)) = (group.sort, group.parts.first().copied()) else {
            return Ok(vec![group]);
        };
        let options: Vec<&[Phrase]> = group.parts.chunk_by(|_, next| !starts_option(next)).collect();
        let has_costs = options.iter().skip(1).any(|option| option.iter().any(|part| part.has(Rule::cost)));
        let has_timings =
            options.iter().rev().skip(1).any(|option| option.iter().any(|part| part.has(Rule::restriction)));
        let says =
            |options: &[&[Phrase]], words| options.iter().flat_map(|it| it.iter()).any(|part| part.mentions(words));
        let (earlier, last) = options.split_at(options.len().saturating_sub(1));
        let has_timings = has_timings || says(earlier, "for this attack") && says(last, "only during your build step");
        let is_battle = mode == Mode::Card && self.is_on(CardType::Battle);
        let is_listed = group.parts.iter().any(|part| part.contains(Rule::one_of));
        if options.len() < 2 || !has_costs && !has_timings && (is_listed || !is_battle) {
            return Ok(vec![group]);
        }
        // Separate abilities would each have their own use, unless the cost can be paid only once anyway.
        let taps = first.child(Rule::cost).is_some_and(|cost| {
            cost.contains(Rule::tap_symbol) || cost.mentions("discard $self") || cost.mentions("discard this")
        });
        if !is_battle && (has_costs || !taps)
            || is_listed && first.child(Rule::statement).is_none_or(|statement| statement.first_word() != "choose")
        {
            return first.refuse("these options have their own costs or timing; write each as an ability of its own");
        }
        let way = |(index, option): (usize, &&[Phrase<'t>])| {
            let shares = index > 0 && is_listed && !option.iter().any(|part| part.has(Rule::cost));
            Group { sort: group.sort, parts: option.to_vec(), way_of: Some(first), shares_cost: shares }
        };
        Ok(options.iter().enumerate().map(way).collect())
    }
}

/// Has the latest option do nothing unless the conditions hold.
pub(super) fn limit_last_option(steps: &mut [Effect], conditions: Vec<cardc_ir::swtcg::Condition>) {
    let (Some(last), Some(condition)) = (steps.last_mut(), cardc_ir::Condition::and(conditions)) else { return };
    down_the_tail(last, &mut |step| {
        let Effect::OneOf { options, .. } = step else { return false };
        let limited = options.pop().map(|option| Effect::If {
            condition: condition.clone(),
            then: Box::new(option),
            otherwise: None,
        });
        options.extend(limited);
        true
    });
}
