//! What playing a game out needs from its engine.

pub mod swtcg;
mod swu;

use std::fmt::Debug;
use std::sync::Arc;

use cardc_interp::{CardId, ChoiceError, Seat};
use cardc_ir::Pool;

/// One game's engine, in terms that all games share.
pub trait Engine: cardc_ir::Game {
    /// A pool, indexed for play.
    type Library: Debug + Send + Sync;
    type Game: Clone + Debug + Send;
    type Decision;
    /// A game as one player sees it.
    type Sight<'g>;

    /// By [`Seat`].
    const SEATS: &'static [SeatName];
    /// What the game calls the period that [`Self::turn`] counts.
    const TURN: &'static str;

    fn library(pool: Pool<Self>) -> Arc<Self::Library>;
    fn pool(library: &Self::Library) -> &Pool<Self>;
    fn library_of(game: &Self::Game) -> &Arc<Self::Library>;

    /// `None` at a checkpoint, and when the game is over.
    fn decision(game: &Self::Game) -> Option<&Self::Decision>;
    fn asked(decision: &Self::Decision) -> Asked;
    fn choose(game: &mut Self::Game, option: usize) -> Result<(), ChoiceError>;
    /// Goes on from a checkpoint.
    fn resume(game: &mut Self::Game);

    fn turn(game: &Self::Game) -> u32;
    fn is_over(game: &Self::Game) -> bool;
    fn ending(game: &Self::Game) -> Option<Ending>;
    fn describe_ending(game: &Self::Game) -> Option<String>;
    /// The whole log in English, with nothing hidden.
    fn log_lines(game: &Self::Game) -> Vec<String>;
    /// The owner of each card and its index in the pool, in the order of their ids.
    fn cards(game: &Self::Game) -> impl Iterator<Item = (Seat, usize)>;

    fn sight(game: &Self::Game, seat: Seat) -> Self::Sight<'_>;
    /// A game that looks the same to the player, with all that is hidden dealt afresh. It stops only at decisions.
    fn sample(sight: &Self::Sight<'_>, seed: u64) -> Self::Game;

    /// Whether the rules allow the option although it can only use something up.
    fn is_futile(_decision: &Self::Decision, _option: usize) -> bool {
        false
    }

    fn seats() -> impl Iterator<Item = Seat> {
        (0..).take(Self::SEATS.len()).map(Seat)
    }

    fn seat_name(seat: Seat) -> SeatName {
        Self::SEATS[usize::from(seat.0) % Self::SEATS.len()]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SeatName {
    /// In options and in JSON.
    pub key: &'static str,
    /// In a sentence.
    pub name: &'static str,
}

/// What any decision has.
#[derive(Clone, Copy, Debug)]
pub struct Asked {
    pub player: Seat,
    pub options: usize,
    /// The option of a player who says nothing.
    pub default: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    Won(Seat),
    Draw,
    /// The effects of these cards set one another off without end.
    EndlessLoop(Vec<CardId>),
    /// It can't go on, as when its scripted dice have run out.
    Unfinished,
}

impl Ending {
    pub fn winner(&self) -> Option<Seat> {
        if let Self::Won(seat) = self { Some(*seat) } else { None }
    }
}
