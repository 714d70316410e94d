//! The TCG's engine. Dark has the first seat.

use std::sync::Arc;

use cardc_interp::Seat;
use cardc_ir::swtcg::{Pool, Side, Swtcg};
use cardc_swtcg::{ChoiceError, Decision, Game, Library, Outcome, Sight};

use super::{Asked, Ending, Engine, SeatName};

pub fn seat_of(side: Side) -> Seat {
    Seat(side as u8)
}

pub fn side_of(seat: Seat) -> Side {
    if seat == seat_of(Side::Dark) { Side::Dark } else { Side::Light }
}

impl Engine for Swtcg {
    type Library = Library;
    type Game = Game;
    type Decision = Decision;
    type Sight<'g> = Sight<'g>;

    const SEATS: &'static [SeatName] =
        &[SeatName { key: "dark", name: "Dark" }, SeatName { key: "light", name: "Light" }];
    const TURN: &'static str = "turn";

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
        Asked { player: seat_of(decision.player), options: decision.options.len(), default: decision.default }
    }

    fn choose(game: &mut Game, option: usize) -> Result<(), ChoiceError> {
        game.choose(option)
    }

    fn resume(game: &mut Game) {
        game.resume();
    }

    fn turn(game: &Game) -> u32 {
        game.turn()
    }

    fn is_over(game: &Game) -> bool {
        game.outcome().is_some()
    }

    fn ending(game: &Game) -> Option<Ending> {
        Some(match game.outcome()? {
            Outcome::Won(side) => Ending::Won(seat_of(*side)),
            Outcome::EndlessLoop(cards) => Ending::EndlessLoop(cards.clone()),
            Outcome::OutOfDice { .. } => Ending::Unfinished,
        })
    }

    fn describe_ending(game: &Game) -> Option<String> {
        game.outcome().map(|outcome| game.describe_outcome(outcome))
    }

    fn log_lines(game: &Game) -> Vec<String> {
        game.log_lines()
    }

    fn cards(game: &Game) -> impl Iterator<Item = (Seat, usize)> {
        game.ids().map(|id| (seat_of(game.owner(id)), game.card_index(id)))
    }

    fn sight(game: &Game, seat: Seat) -> Sight<'_> {
        game.sight(side_of(seat))
    }

    fn sample(sight: &Sight, seed: u64) -> Game {
        let mut game = sight.sample(seed);
        game.set_pausing(false);
        game
    }
}
