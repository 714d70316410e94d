//! The worth of each option of a decision.

mod answers;
mod battle;
mod building;
mod plays;

use cardc_swtcg::{CardId, Context, Decision, Move, Seen, Sight};

use super::worth::{Book, Entry, Forecast, Piece, Scene};
use crate::bot::NEVER;

/// Values the options of one decision. Doing nothing is worth 0.
struct Judge<'a> {
    sight: &'a Sight<'a>,
    book: &'a Book,
    decision: &'a Decision,
    forecast: Option<Forecast<'a>>,
}

pub(super) fn judge(book: &Book, sight: &Sight, decision: &Decision, worths: &mut Vec<f32>) {
    let mut judge = Judge { sight, book, decision, forecast: None };
    match &decision.context {
        Context::Setup | Context::Build => judge.build(worths),
        Context::Retreat => judge.retreat(worths),
        Context::WouldAttack | Context::Chance(_) => judge.battle(worths),
        // The draw comes first, since a trigger may want the card.
        Context::Triggers => worths.extend(decision.options.iter().map(|it| f32::from(*it == Move::Draw))),
        Context::Question { question, .. } => judge.answer(question, worths),
    }
}

impl<'a> Judge<'a> {
    fn forecast(&mut self) -> &mut Forecast<'a> {
        self.forecast.get_or_insert_with(|| Forecast::new(Scene::seen(self.sight, self.book)))
    }

    fn card(&self, id: CardId) -> Option<Seen<'a>> {
        self.sight.card(id)
    }

    fn entry(&self, card: Seen) -> &'a Entry {
        self.book.card(self.sight.library(), card.index())
    }

    fn piece(&self, card: Seen) -> Piece {
        Piece::of(card, self.sight, self.book)
    }

    fn is_own(&self, card: Seen) -> bool {
        card.controller() == self.sight.side()
    }
}
