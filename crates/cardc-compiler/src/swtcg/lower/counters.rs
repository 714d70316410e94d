//! Putting, removing and moving counters.

use super::Variable;
use super::amounts::counter;
use super::noun::Position;
use super::noun::Range;
use super::{Lowered, Lowerer};
use crate::english::plus;
use crate::parse::Phrase;
use cardc_grammar::Rule;
use cardc_ir::swtcg::CardType;
use cardc_ir::swtcg::Event;
use cardc_ir::swtcg::Player;
use cardc_ir::swtcg::{Action, Amount, Counter, Effect, Extent, Measure, Selector, Share, Stat};

impl Lowerer<'_> {
    pub(super) fn counters(&mut self, verb: Phrase) -> Lowered<Vec<Effect>> {
        let mut steps = Vec::new();
        let groups = if verb.rule() == Rule::put_counters { verb.children().collect() } else { vec![verb] };
        for group in groups {
            let holder =
                self.target(group.child(Rule::objects).map_or_else(|| group.need(Rule::noun_phrase), Ok)?, "affected")?;
            for phrase in group.all(Rule::counter_amount) {
                let counter = counter(phrase.need(Rule::counter)?);
                let extent = match group
                    .child(Rule::down_to)
                    .filter(|_| counter == Counter::Damage && !phrase.has(Rule::extent))
                {
                    Some(down_to) => {
                        let excess = self.excess_damage(down_to, &holder)?;
                        Ok(Extent::Exactly(if verb.rule() == Rule::put_counters { excess.times(-1) } else { excess }))
                    }
                    None if group.has(Rule::down_to) => phrase.refuse("the amount is given twice"),
                    None => self.extent(
                        phrase.child(Rule::extent),
                        phrase.child(Rule::equal_to).or(group.child(Rule::equal_to)),
                        phrase,
                    ),
                }?;
                let action = match (verb.rule(), extent) {
                    (Rule::remove_counters, extent) => {
                        let share = if verb.has(Rule::divided) { Share::Divided } else { Share::Each };
                        Action::RemoveCounters { counter, extent, from: holder.clone(), share }
                    }
                    (Rule::move_counters, extent) => Action::MoveCounters {
                        counter,
                        extent,
                        from: holder.clone(),
                        to: self.target(verb.nth(2)?, "affected")?,
                    },
                    (_, Extent::Exactly(amount)) => Action::PutCounters { counter, amount, on: holder.clone() },
                    (_, Extent::UpTo(most)) => Action::PutCounters {
                        counter,
                        amount: Amount::Slot(self.named_number(Some(most))),
                        on: holder.clone(),
                    },
                    (_, Extent::Any) => Action::PutCounters {
                        counter,
                        amount: Amount::Slot(self.named_number(None)),
                        on: holder.clone(),
                    },
                    (_, Extent::All | Extent::AllBut(_)) => return phrase.refuse("say how many counters"),
                };
                steps.push(self.act(action));
            }
        }
        Ok(steps)
    }

    /// How many damage counters must go for the unit to have so much health left.
    pub(super) fn excess_damage(&mut self, down_to: Phrase, holder: &Selector) -> Lowered<Amount> {
        let unit = Selector::Is(self.reference(down_to.nth(0)?)?);
        if unit != *holder {
            return down_to.refuse("this must be the unit that loses the counters");
        }
        let of = |measure| Amount::Measure { measure, of: Box::new(unit.clone()) };
        Ok(plus(
            plus(of(Measure::Counters(Counter::Damage)), of(Measure::Stat(Stat::Health)).times(-1)),
            self.count(down_to)?,
        ))
    }

    /// The counters of a Resource.
    pub(super) fn stock(&mut self, verb: Phrase) -> Lowered<Vec<Effect>> {
        let holder = match verb.child(Rule::objects) {
            Some(objects) => self.target(objects, "affected")?,
            None if self.is_on(CardType::Resource) => Selector::THIS,
            None => return verb.refuse("say which counters, and on which card"),
        };
        let (counter, extent) =
            (Counter::Named(Counter::RESOURCE.into()), self.extent(verb.child(Rule::extent), None, verb)?);
        let amount = match extent {
            extent if verb.says("remove") => {
                return Ok(vec![self.act(Action::RemoveCounters {
                    counter,
                    extent,
                    from: holder,
                    share: Share::Each,
                })]);
            }
            Extent::Exactly(amount) => amount,
            Extent::UpTo(most) => Amount::Slot(self.named_number(Some(most))),
            Extent::Any | Extent::All | Extent::AllBut(_) => return verb.refuse("say how many counters"),
        };
        Ok(vec![self.act(Action::PutCounters { counter, amount, on: holder })])
    }

    pub(super) fn double_counters(&mut self, verb: Phrase) -> Lowered<Action> {
        let on = Selector::Is(self.reference(verb.nth(1)?)?);
        let counter = counter(verb.nth(0)?);
        if counter == Counter::Any {
            return verb.refuse("say which kind of counter");
        }
        let amount = Amount::Measure { measure: Measure::Counters(counter.clone()), of: Box::new(on.clone()) };
        Ok(Action::PutCounters { amount, counter, on })
    }

    /// The event that counters are put or removed.
    pub(super) fn counter_event(&mut self, phrase: Phrase, player: Player) -> Lowered<Event> {
        if let Some(letter) = phrase.child(Rule::variable) {
            if self.state.variables.iter().any(|variable| variable.letter == letter.value()) {
                return letter.refuse("this letter is given two meanings");
            }
            let slot = self.slot();
            self.state.variables.push(Variable {
                letter: letter.value().into(),
                slot,
                value: Some(Amount::Triggering),
            });
        }
        let counter = phrase.child(Rule::counter).map_or_else(|| Counter::Named(Counter::RESOURCE.into()), counter);
        let on = self.participant(phrase.need(Rule::noun_phrase)?, Range::Play, "affected", Position::Subject)?;
        Ok(Event::Counters { player, counter, added: !phrase.says("remove") && !phrase.says("removed"), on })
    }
}
