//! Effects that are repeated, and rolls that the players compare.

use super::references::as_named;
use cardc_grammar::Rule;
use cardc_ir::swtcg::{Action, Amount, Choice, Condition, Destination, Effect, Player, Selector, Trait};
use cardc_ir::{Comparison, walk};

use super::statements::Scope;
use super::{Lowered, Lowerer, unbound};
use crate::english::{boxed, down_the_tail};
use crate::parse::Phrase;

impl Lowerer<'_> {
    pub(super) fn repeat<'t>(&mut self, verb: Phrase<'t>, scope: &Scope<'t>) -> Lowered<Vec<Effect>> {
        let effect = boxed(self.verb(verb.need(Rule::block)?, None, scope)?);
        Ok(vec![Effect::Repeat { effect, until: self.condition(verb.need(Rule::condition)?)? }])
    }

    /// A bare "repeat" goes back to where cards were set aside, and picks only among those that still are.
    pub(super) fn repeats_the_rest(&mut self, verb: Phrase, steps: &mut Vec<Effect>) -> Lowered<()> {
        let set_aside = steps.iter().find_map(|step| match step.action()? {
            Action::Move { cards, to: Destination::SetAside, .. } => Some(as_named(cards)),
            _ => None,
        });
        let picks_one = |step: &Effect| match step {
            Effect::Choose { choice: Choice::Objects { among, .. }, .. } => Some(among) == set_aside.as_ref(),
            _ => false,
        };
        let (Some(start), Some(cards)) = (steps.iter().position(picks_one), set_aside.clone()) else {
            return verb.refuse("put what is repeated in [brackets] after \"repeat\"");
        };
        let still = Selector::Has(Trait::SetAside);
        let mut effect = boxed(steps.split_off(start));
        let mut until = self.condition(verb.need(Rule::condition)?)?;
        let left = Selector::and([cards.clone(), still.clone()]);
        walk::each_mut(&mut *effect, |choice: &mut Choice| {
            if let Choice::Objects { among, .. } = choice
                && *among == cards
            {
                among.clone_from(&left);
            }
        });
        walk::each_mut_inner_first(&mut until, |selector: &mut Selector| {
            if matches!(selector, Selector::And(tests) if tests.contains(&still)) {
                *selector = Selector::and([selector.clone(), cards.clone()]);
            }
        });
        steps.push(Effect::Repeat { effect, until });
        Ok(())
    }

    /// The latest rolls of you and your opponent.
    pub(super) fn both_rolls(&self, phrase: Phrase) -> Lowered<[Amount; 2]> {
        let mut rolls = self.state.mentions.tallies.iter().rev().filter(|tally| tally.verb == "rolled");
        match (rolls.next(), rolls.next()) {
            (Some(theirs), Some(yours)) => Ok([yours, theirs].map(|tally| Amount::Slot(tally.slot))),
            _ => unbound(phrase, "both players must have rolled before this point"),
        }
    }

    pub(super) fn rerolls_ties(&mut self, verb: Phrase, steps: &mut Vec<Effect>) -> Lowered<()> {
        let [left, right] = self.both_rolls(verb)?;
        let until = Condition::Compare { left, comparison: Comparison::Equal, right }.negated();
        let is_roll = |step: &Effect| matches!(step.action(), Some(Action::Roll { .. }));
        let repeat = |steps: &mut Vec<Effect>| {
            let found = matches!(&steps[..], [.., first, second] if is_roll(first) && is_roll(second));
            if found {
                let effect = boxed(steps.split_off(steps.len() - 2));
                steps.push(Effect::Repeat { effect, until: until.clone() });
            }
            found
        };
        let mut found = repeat(steps);
        if let Some(last) = steps.last_mut().filter(|_| !found) {
            down_the_tail(last, &mut |step| {
                if let Effect::May { then: Some(block), .. } | Effect::If { then: block, .. } = step {
                    let mut inner = block.steps().to_vec();
                    found = repeat(&mut inner);
                    **block = Effect::sequence(inner);
                }
                found
            });
        }
        if found { Ok(()) } else { unbound(verb, "both players must have rolled right before this") }
    }

    /// What "the player who rolls higher" does, for each player who might.
    pub(super) fn as_higher_roller(
        &mut self,
        who: Phrase,
        steps: &mut Vec<Effect>,
        mut lower: impl FnMut(&mut Self, &mut Vec<Effect>) -> Lowered<()>,
    ) -> Lowered<()> {
        let [yours, theirs] = self.both_rolls(who)?;
        let mentions = self.state.mentions.objects.clone();
        for (player, left, right) in [(Player::You, yours.clone(), theirs.clone()), (Player::Opponent, theirs, yours)] {
            (self.state.actor, self.state.mentions.objects) = (player, mentions.clone());
            let mut then = Vec::new();
            lower(self, &mut then)?;
            let condition = Condition::Compare { left, comparison: Comparison::Greater, right };
            steps.push(Effect::If { condition, then: boxed(then), otherwise: None });
        }
        Ok(())
    }
}
