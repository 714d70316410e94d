//! What the bots know of Unlimited.

mod greedy;
mod worth;

use std::sync::Arc;

use cardc_interp::Seat;
use cardc_ir::swu::Swu;
use cardc_swu::{Context, Decision, Game, Library, Move, Question, Sight, Step};

use super::{Budget, Tactics};
use worth::{Book, Scene};

/// The lead, in resources, that wins three games of four.
const CLEAR_LEAD: f32 = 8.0;

impl Tactics for Swu {
    type Book = Book;
    type Step = Step;

    const BUDGET: Budget = Budget { per_decision: 2_500, per_turn: 25_000 };

    fn book(library: &Library) -> Arc<Book> {
        library.memo(|| Book::new(library))
    }

    fn time(sight: &Sight) -> (u32, Step) {
        (sight.round(), sight.step())
    }

    fn judge(book: &Book, sight: &Sight, decision: &Decision, worths: &mut Vec<f32>) {
        greedy::judge(book, sight, decision, worths);
    }

    fn is_action(decision: &Decision, option: usize) -> bool {
        decision.context.is_main()
            && matches!(decision.options.get(option), Some(Move::Use(_) | Move::Play(_) | Move::Attack { .. }))
    }

    fn matters(decision: &Decision) -> bool {
        match &decision.context {
            Context::Action => true,
            Context::Triggers => false,
            Context::Question { question, .. } => matches!(
                question,
                Question::May | Question::Cards { .. } | Question::OneOf | Question::Attack | Question::Play
            ),
        }
    }

    /// To take the initiative does all that a pass does, unless the opponent acts again.
    fn is_plausible(decision: &Decision, option: usize, worth: f32) -> bool {
        worth > -1.0 && decision.options[option] != Move::Pass
    }

    fn card_taken(sight: &Sight, decision: &Decision, option: usize) -> Option<usize> {
        let Move::Play(play) = &decision.options[option] else { return None };
        sight.card(play.card).map(|card| card.index())
    }

    fn outlook(book: &Book, sample: &Game, seat: Seat) -> f32 {
        let lead = Scene::seen(&sample.sight(seat), book).lead();
        0.5 + 0.5 * lead / (lead.abs() + CLEAR_LEAD)
    }
}
