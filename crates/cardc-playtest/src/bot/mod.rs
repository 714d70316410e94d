//! Players that know no card by name.

mod forecast;
mod greedy;
mod search;
mod swtcg;
mod swu;

use std::fmt::Debug;
use std::sync::Arc;

use cardc_interp::Seat;
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg32;

use crate::engine::Engine;
pub use greedy::Greedy;
pub use search::{Budget, Search};

/// A player. It sees only its own view, and any chance in its play comes from its own seeded generator.
pub trait Bot<G: Engine> {
    /// An index into the decision's options.
    fn choose(&mut self, sight: &G::Sight<'_>, decision: &G::Decision) -> usize;
}

/// What [`Greedy`] and [`Search`] know of one game.
pub trait Tactics: Engine {
    /// What a library's cards are worth in no position.
    type Book: Debug + Send + Sync;
    /// A part of a turn.
    type Step: Copy + Debug + PartialEq + Send;

    const BUDGET: Budget;

    fn book(library: &Self::Library) -> Arc<Self::Book>;
    /// The turn, and the part of it.
    fn time(sight: &Self::Sight<'_>) -> (u32, Self::Step);
    /// Adds the worth of each option to `worths`. Doing nothing is worth 0.
    fn judge(book: &Self::Book, sight: &Self::Sight<'_>, decision: &Self::Decision, worths: &mut Vec<f32>);
    /// Whether the option is of a kind that might be taken again and again for free.
    fn is_action(decision: &Self::Decision, option: usize) -> bool;

    /// Whether it pays to look ahead at this decision.
    fn matters(decision: &Self::Decision) -> bool;
    /// Whether an option of that worth could be the best.
    fn is_plausible(decision: &Self::Decision, option: usize, worth: f32) -> bool;
    /// The index in the pool of the card that the option takes from the hand.
    fn card_taken(sight: &Self::Sight<'_>, decision: &Self::Decision, option: usize) -> Option<usize>;
    /// The chance that the player wins a sampled game which is not over. Reading all of a sample tells nothing of the
    /// real game.
    fn outlook(book: &Self::Book, sample: &Self::Game, seat: Seat) -> f32;
}

/// The worth of an option that a bot takes only if it has no other.
const NEVER: f32 = -1000.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Kind {
    Random,
    #[default]
    Greedy,
    Search,
}

/// A bot of any [`Kind`].
#[derive(Clone, Debug)]
pub enum Player<G: Tactics> {
    Random(Random),
    Greedy(Greedy<G>),
    Search(Search<G>),
}

impl Kind {
    /// The weakest first.
    pub const ALL: [Self; 3] = [Self::Random, Self::Greedy, Self::Search];

    pub fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Greedy => "greedy",
            Self::Search => "search",
        }
    }

    /// A bot for one game with that library.
    pub fn player<G: Tactics>(self, library: &Arc<G::Library>, seed: u64) -> Player<G> {
        match self {
            Self::Random => Player::Random(Random::new(seed)),
            Self::Greedy => Player::Greedy(Greedy::new(&**library)),
            Self::Search => Player::Search(Search::new(&**library, seed)),
        }
    }
}

impl<G: Tactics> Bot<G> for Player<G> {
    fn choose(&mut self, sight: &G::Sight<'_>, decision: &G::Decision) -> usize {
        match self {
            Self::Random(bot) => Bot::<G>::choose(bot, sight, decision),
            Self::Search(bot) => bot.choose(sight, decision),
            Self::Greedy(bot) => bot.choose(sight, decision),
        }
    }
}

/// Takes any option that is not [futile](Engine::is_futile), each as likely as the next.
#[derive(Clone, Debug)]
pub struct Random(Pcg32);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::seed_from_u64(seed))
    }

    fn seed(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number from 0 to `count - 1`, the same on any machine.
    pub fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.0.next_u32()) * count as u128) >> 32) as usize
    }
}

impl<G: Engine> Bot<G> for Random {
    fn choose(&mut self, _: &G::Sight<'_>, decision: &G::Decision) -> usize {
        let mut options = (0..G::asked(decision).options).filter(|option| !G::is_futile(decision, *option));
        options.nth(self.below(options.clone().count())).unwrap_or(0)
    }
}
