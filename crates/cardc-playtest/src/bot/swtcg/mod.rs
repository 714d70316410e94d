//! What the bots know of the TCG.

mod field;
mod greedy;
mod worth;

use std::sync::Arc;

use cardc_interp::Seat;
use cardc_ir::swtcg::{Counter, Swtcg};
use cardc_swtcg::{Chance, Context, Decision, Game, Library, Move, Position, Question, Sight, Step};

use super::{Budget, Tactics};
use crate::engine::swtcg::side_of;
use field::Field;
use worth::Book;

impl Tactics for Swtcg {
    type Book = Book;
    type Step = Step;

    const BUDGET: Budget = Budget { per_decision: 10_000, per_turn: 100_000 };

    fn book(library: &Library) -> Arc<Book> {
        library.memo(|| Book::new(library))
    }

    fn time(sight: &Sight) -> (u32, Step) {
        (sight.turn(), sight.step())
    }

    fn judge(book: &Book, sight: &Sight, decision: &Decision, worths: &mut Vec<f32>) {
        greedy::judge(book, sight, decision, worths);
    }

    fn is_action(decision: &Decision, option: usize) -> bool {
        decision.context.question().is_none()
            && matches!(
                decision.options.get(option),
                Some(
                    Move::Use(_)
                        | Move::Play { .. }
                        | Move::Complete { .. }
                        | Move::Equip { .. }
                        | Move::Detach(_)
                        | Move::Rearrange { .. }
                        | Move::Relocate { .. }
                )
            )
    }

    fn matters(decision: &Decision) -> bool {
        match &decision.context {
            Context::Setup | Context::Build | Context::Retreat | Context::WouldAttack => true,
            Context::Chance(chance) => *chance != Chance::Reroll,
            Context::Triggers => false,
            Context::Question { question, .. } => {
                matches!(question, Question::May | Question::Cards { .. } | Question::OneOf | Question::Arena)
            }
        }
    }

    /// Giving up an attack, or the rest of the build points, is never better.
    fn is_plausible(decision: &Decision, option: usize, worth: f32) -> bool {
        let is_building = matches!(decision.context, Context::Setup | Context::Build);
        let option = &decision.options[option];
        let is_idle = matches!(option, Move::Tap(_)) || *option == Move::Pass && is_building;
        !is_idle && worth > if is_building { -0.5 } else { -1.0 }
    }

    fn card_taken(sight: &Sight, decision: &Decision, option: usize) -> Option<usize> {
        match &decision.options[option] {
            Move::Build(card) | Move::Deploy { card, .. } | Move::Complete { card, .. } | Move::Play { card, .. } => {
                sight.card(*card).map(|card| card.index())
            }
            _ => None,
        }
    }

    fn outlook(book: &Book, game: &Game, seat: Seat) -> f32 {
        let (side, library) = (side_of(seat), game.library());
        let in_store = |id| match (game.position(id), book.card(library, game.card_index(id))) {
            (Position::Hand, _) => 0.5,
            (Position::PartiallyBuilt, _) => 0.5 + game.counters(id, &Counter::Build) as f32,
            (Position::Arena(_) | Position::BuildZone | Position::Attached(_), entry) if !entry.is_unit => {
                0.5 * entry.worth.min(4.0)
            }
            _ => 0.0,
        };
        let cards: f32 = game.ids().map(|id| if game.owner(id) == side { in_store(id) } else { -in_store(id) }).sum();
        let means = |side| 0.1 * game.force(side).min(12) as f32 + game.build_points(side) as f32;
        Field::of(&game.sight(side), book).outlook(cards + means(side) - means(side.opponent()))
    }
}
