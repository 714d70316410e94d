//! Players that know no card by name.

mod field;
mod greedy;
mod search;
mod worth;

use std::sync::Arc;

use cardc_swtcg::{Decision, Library, Sight};
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg32;

pub use greedy::Greedy;
pub use search::Search;

/// A player. It sees only its own view, and any chance in its play comes from its own seeded generator.
pub trait Bot {
    /// An index into the decision's options.
    fn choose(&mut self, sight: &Sight, decision: &Decision) -> usize;
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Kind {
    Random,
    #[default]
    Greedy,
    Search,
}

/// A bot of any [`Kind`].
#[derive(Clone, Debug)]
pub enum Player {
    Random(Random),
    Greedy(Greedy),
    Search(Search),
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
    pub fn player(self, library: &Arc<Library>, seed: u64) -> Player {
        match self {
            Self::Random => Player::Random(Random::new(seed)),
            Self::Greedy => Player::Greedy(Greedy::new(library)),
            Self::Search => Player::Search(Search::new(library, seed)),
        }
    }
}

impl Bot for Player {
    fn choose(&mut self, sight: &Sight, decision: &Decision) -> usize {
        match self {
            Self::Random(bot) => bot.choose(sight, decision),
            Self::Search(bot) => bot.choose(sight, decision),
            Self::Greedy(bot) => bot.choose(sight, decision),
        }
    }
}

/// Takes any option, each as likely as the next.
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

impl Bot for Random {
    fn choose(&mut self, _: &Sight, decision: &Decision) -> usize {
        self.below(decision.options.len())
    }
}
