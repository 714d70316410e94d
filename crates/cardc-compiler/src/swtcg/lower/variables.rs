//! Amounts that the text has named or counted before: "X", "that much", "for each card discarded".

use cardc_grammar::Rule;
use cardc_ir::Slot;
use cardc_ir::swtcg::{Amount, CardType, Counter, Event, Kind, Measure, Printed, Selector, Trait};

use super::noun::Range;
use super::references::{as_reference, numbered};
use super::{Lowered, Lowerer, Mood, Subject, Variable, unbound};
use crate::parse::Phrase;

impl Lowerer<'_> {
    /// Gives a placeholder to each letter that a "where" clause among the phrases defines.
    pub(super) fn declare_variables(&mut self, phrases: &[Phrase]) -> Lowered<()> {
        let inherited = self.state.variables.len();
        for clause in phrases.iter().flat_map(|phrase| phrase.descendants(Rule::where_is)) {
            let letter = clause.need(Rule::variable)?.value().to_owned();
            if self.state.variables[inherited..].iter().any(|variable| variable.letter == letter) {
                return clause.refuse("this letter is defined twice in one ability; use another letter");
            }
            let slot = self.slot();
            self.state.variables.push(Variable { letter, slot, value: None });
        }
        Ok(())
    }

    /// Gives the slots that the value reads.
    pub(super) fn define_variable(&mut self, clause: Phrase) -> Lowered<Vec<Slot>> {
        let value = clause.need(Rule::value)?;
        let letter = clause.need(Rule::variable)?.value();
        if !value.descendants(Rule::variable).iter().all(|used| used.value() != letter) {
            return unbound(clause, "this letter is defined by itself");
        }
        let value = self.value(value)?;
        let read = super::slots::read(&value);
        if let Some(variable) = self.state.variables.iter_mut().rfind(|variable| variable.letter == letter) {
            variable.value = Some(value);
        }
        Ok(read)
    }

    pub(super) fn variable(&mut self, phrase: Phrase) -> Lowered<Amount> {
        let letter = phrase.value();
        if let Some(variable) = self.state.variables.iter().rfind(|variable| variable.letter == letter) {
            return Ok(Amount::Slot(variable.slot));
        }
        let costs_x = self.context.face.is_some_and(|face| face.cost == Some(Printed::Variable));
        if letter == "X" && matches!(self.context.subject, Subject::Keyword(parameter) if parameter.has_number()) {
            Ok(Amount::Parameter)
        } else if letter == "X" && costs_x && self.is_on(CardType::Mission) {
            Ok(Amount::Measure { measure: Measure::Counters(Counter::Build), of: Box::new(Selector::THIS) })
        } else if matches!(self.state.mood, Mood::Cost | Mood::Optional) {
            let slot = self.named_number(None);
            self.state.variables.push(Variable { letter: letter.into(), slot, value: None });
            Ok(Amount::Slot(slot))
        } else {
            unbound(phrase, &format!("nothing says what {letter} is"))
        }
    }

    pub(super) fn that_much(&mut self, phrase: Phrase) -> Lowered<Amount> {
        if let Some(counted) = self.state.counted.take() {
            return Ok(counted);
        }
        let mut tallies =
            self.state.mentions.tallies.iter().filter(|tally| !self.state.other_branch.contains(&tally.slot));
        match tallies.clone().rfind(|tally| tally.open) {
            Some(tally) => Ok(Amount::Slot(tally.slot)),
            None if self.event_has_amount() => Ok(Amount::Triggering),
            None => tallies
                .next_back()
                .map_or_else(|| unbound(phrase, "no amount comes before this"), |tally| Ok(Amount::Slot(tally.slot))),
        }
    }

    fn event_has_amount(&self) -> bool {
        fn has_amount(event: &Event) -> bool {
            match event {
                Event::Either(events) => events.iter().all(has_amount),
                other => matches!(
                    other,
                    Event::BuildRoll
                        | Event::HitsCounted { .. }
                        | Event::WouldDamage { .. }
                        | Event::Damages { .. }
                        | Event::Prevents { .. }
                        | Event::Gains { .. }
                        | Event::Counters { .. }
                ),
            }
        }
        self.state.event.as_ref().is_some_and(has_amount)
    }

    pub(super) fn tally(&mut self, phrase: Phrase) -> Lowered<Amount> {
        match phrase.child(Rule::tallied) {
            Some(tallied) => self.tallied(tallied, phrase),
            None if phrase.says("chosen") => self.tally_by_verb("chosen", phrase),
            None if phrase.says("that") && phrase.says("number") => self.that_much(phrase),
            None => self.tally_by_verb(phrase.child(Rule::tally_verb).map_or("rolled", Phrase::first_word), phrase),
        }
    }

    /// `counted` holds the ordinal, if there is one.
    pub(super) fn tallied(&mut self, tallied: Phrase, counted: Phrase) -> Lowered<Amount> {
        let verb = tallied.need(Rule::tally_verb)?.first_word();
        let Some(group) =
            tallied.child(Rule::group).filter(|group| !group.mentions("card") || group.tokens().len() > 1)
        else {
            return self.tally_by_verb(verb, counted);
        };
        let test = self.groups(&[group], Range::Test)?;
        let done = self.state.mentions.latest(|m| m.role == Some(verb) || m.later_roles.contains(&verb));
        let Some(done) = done else { return unbound(tallied, &format!("nothing has been {verb} before this point")) };
        let is_unit = done.described.conjuncts().contains(&Selector::Has(Trait::Kind(Kind::Unit)));
        if is_unit && test == Selector::Has(Trait::UnitType) {
            return self.tally_by_verb(verb, counted);
        }
        Ok(Amount::Count(Box::new(Selector::and([Selector::Is(as_reference(&done.selector, tallied)?), test]))))
    }

    pub(super) fn tally_by_verb(&self, verb: &str, phrase: Phrase) -> Lowered<Amount> {
        let has = |verb| self.state.mentions.tallies.iter().any(|tally| tally.verb == verb);
        // Cards that are removed from the game or set aside are moved.
        let verb = match verb {
            "remove" | "removed" if has("removed") || !has("moved") || phrase.mentions("counter") => "removed",
            "remove" | "removed" | "set" => "moved",
            verb => verb,
        };
        let found = numbered(phrase, self.state.mentions.tallies.iter().filter(|tally| tally.verb == verb));
        match (found, verb, &self.state.event) {
            (Some(tally), ..) => Ok(Amount::Slot(tally.slot)),
            (None, "done", Some(Event::Damages { .. }))
            | (None, "prevented", Some(Event::Prevents { .. }))
            | (None, "gained", Some(Event::Gains { .. }))
            | (None, "rolled", Some(Event::BuildRoll)) => Ok(Amount::Triggering),
            _ => unbound(phrase, &format!("nothing has been {verb} before this point")),
        }
    }
}
