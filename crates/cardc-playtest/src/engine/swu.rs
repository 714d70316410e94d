//! Unlimited's engine.

use std::sync::Arc;

use cardc_interp::{ChoiceError, Seat};
use cardc_ir::swu::{Pool, Swu};
use cardc_swu::{Decision, Game, Library, Move, Outcome, Sight};

use super::{Asked, Ending, Engine, SeatName};

impl Engine for Swu {
    type Library = Library;
    type Game = Game;
    type Decision = Decision;
    type Sight<'g> = Sight<'g>;

    const SEATS: &'static [SeatName] =
        &[SeatName { key: "p1", name: "Player 1" }, SeatName { key: "p2", name: "Player 2" }];
    const TURN: &'static str = "round";

    fn library(pool: Pool) -> Arc<Library> {
        Library::new(pool)
    }

    fn pool(library: &Library) -> &Pool {
        library.pool()
    }

    fn library_of(game: &Game) -> &Arc<Library> {
        game.library()
    }

    fn decision(game: &Game) -> Option<&Decision> {
        game.decision()
    }

    fn asked(decision: &Decision) -> Asked {
        Asked { player: decision.player, options: decision.options.len(), default: decision.default }
    }

    fn is_futile(decision: &Decision, option: usize) -> bool {
        matches!(&decision.options[option], Move::Use(usable) if usable.is_idle)
    }

    fn choose(game: &mut Game, option: usize) -> Result<(), ChoiceError> {
        game.choose(option)
    }

    fn resume(game: &mut Game) {
        game.resume();
    }

    fn turn(game: &Game) -> u32 {
        game.round()
    }

    fn is_over(game: &Game) -> bool {
        game.outcome().is_some()
    }

    fn ending(game: &Game) -> Option<Ending> {
        Some(match game.outcome()? {
            Outcome::Won(seat) => Ending::Won(*seat),
            Outcome::EndlessLoop(cards) => Ending::EndlessLoop(cards.clone()),
            Outcome::Draw => Ending::Draw,
        })
    }

    fn describe_ending(game: &Game) -> Option<String> {
        game.outcome().map(|outcome| game.describe_outcome(outcome))
    }

    fn log_lines(game: &Game) -> Vec<String> {
        game.log_lines()
    }

    fn cards(game: &Game) -> impl Iterator<Item = (Seat, usize)> {
        game.ids().map(|id| (game.owner(id), game.card_index(id)))
    }

    fn sight(game: &Game, seat: Seat) -> Sight<'_> {
        game.sight(seat)
    }

    fn sample(sight: &Sight, seed: u64) -> Game {
        let mut game = sight.sample(seed);
        game.set_pausing(false);
        game
    }
}
