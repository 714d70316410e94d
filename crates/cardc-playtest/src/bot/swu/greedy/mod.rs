//! The worth of each option of a decision.

mod answers;
mod hand;
mod turn;

use cardc_interp::CardId;
use cardc_swu::{Context, Decision, Move, Seen, Sight};

use super::worth::{Bits, Book, Forecast, Scene};

/// Values the options of one decision. Doing nothing is worth 0.
struct Judge<'a> {
    sight: &'a Sight<'a>,
    decision: &'a Decision,
    forecast: Forecast<'a>,
}

pub(super) fn judge(book: &Book, sight: &Sight, decision: &Decision, worths: &mut Vec<f32>) {
    let mut judge = Judge { sight, decision, forecast: Forecast::new(Scene::seen(sight, book)) };
    match &decision.context {
        Context::Action => judge.turn(worths),
        Context::Triggers => worths.extend(decision.options.iter().map(|it| -f32::from(judge.begins_attack(it)))),
        Context::Question { question, .. } => judge.answer(question, worths),
    }
}

impl<'a> Judge<'a> {
    fn card(&self, id: CardId) -> Option<Seen<'a>> {
        self.sight.card(id)
    }

    fn bit(&self, id: CardId) -> Bits {
        self.forecast.scene.find(id)
    }

    /// Such a trigger comes last, so that the attacker has all that the others give it.
    fn begins_attack(&self, option: &Move) -> bool {
        let Move::Resolve { source, .. } = option else { return false };
        let ability = self.card(source.card).and_then(|card| card.printed_abilities().get(source.ability).copied());
        ability.is_some_and(|ability| self.forecast.scene.book.ability(self.sight.library(), ability).begins_attack)
    }
}
