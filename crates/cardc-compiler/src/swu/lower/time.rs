//! Moments in a round, and how long something lasts.

use cardc_grammar::Rule;
use cardc_ir::swu::{Condition, Duration, Event, Kind, Moment, Period};
use cardc_ir::walk;

use super::{Lowered, Lowerer, as_reference, kind};
use crate::parse::Phrase;

pub(super) const THIS_ATTACK: Duration = Duration::Until(Moment::End(Period::Attack));

pub(super) fn period(phrase: Phrase) -> Period {
    let named = [
        ("first", Period::FirstActionPhase),
        ("action", Period::ActionPhase),
        ("regroup", Period::RegroupPhase),
        ("round", Period::Round),
        ("attack", Period::Attack),
    ];
    phrase.pick(&named).unwrap_or(Period::Phase)
}

/// "The start of the regroup phase", or "the regroup phase starts".
pub(super) fn moment(phrase: Phrase) -> Lowered<Moment> {
    let Some(words) = phrase.child(Rule::swu_period) else { return Ok(Moment::Readying) };
    if words.says("first") && !words.says("action") || words.says("next") && phrase.says("end") {
        return words.refuse("the game does not keep count of such a time");
    }
    Ok(if phrase.says("start") { Moment::Start(period(words)) } else { Moment::End(period(words)) })
}

impl Lowerer<'_> {
    /// The game keeps the events of one phase, which in the action phase are those of the round.
    pub(super) fn lately(&self, phrase: Phrase) -> Lowered<()> {
        let is_regroup = |event: &Event| walk::any(event, |_: &Moment| true);
        if phrase.mentions("this round") && self.state.event.as_ref().is_some_and(is_regroup) {
            return phrase.refuse("only what has happened this phase is known here");
        }
        Ok(())
    }

    pub(super) fn duration(&mut self, phrase: Phrase) -> Lowered<Duration> {
        Ok(match phrase.children().next() {
            Some(words) if words.rule() == Rule::swu_moment => Duration::Until(moment(words)?),
            Some(card) => {
                let subject = as_reference(&self.aside(|this| this.test(card))?, card)?;
                Duration::While(Condition::Is { subject, test: kind(Kind::InPlay) })
            }
            None => Duration::Until(Moment::End(period(phrase))),
        })
    }
}
