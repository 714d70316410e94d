//! Many games between bots, and what they show.
//!
//! Only `swtcg` knows the game. The run, its tallies, the statistics, the report and its page serve any game of two decks.

mod page;
mod report;
mod run;
mod stats;
pub mod swtcg;
mod tally;
mod words;

pub use report::{
    AbilityKind, AbilityReport, Assumption, CardReport, CardShare, DeckReport, GamesOfLength, Lengths, NotableGame,
    Report, Results, SwapReport, Unused, UnusedAbility,
};
pub use run::{Games, Progress};
pub use stats::{Difference, Rate};
