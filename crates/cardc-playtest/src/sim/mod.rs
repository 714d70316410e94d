//! Many games between bots, and what they show.

mod lengths;
mod page;
mod report;
mod roster;
mod run;
mod simulation;
mod stats;
mod swap;
mod swtcg;
mod swu;
mod tally;
mod uses;
mod words;

use cardc_ir::{Ability, Pool};

use crate::bot::Tactics;
use crate::deck::Decks;
use crate::matchup::Matchup;
pub use lengths::{GamesOfLength, Lengths};
pub use report::{
    AbilityKind, AbilityReport, Assumption, CardReport, CardShare, DeckReport, NotableGame, Report, Results,
    SwapReport, Unused, UnusedAbility,
};
pub use roster::Marks;
pub use run::{Games, Progress};
pub use simulation::Simulation;
pub use stats::{Difference, Rate};
pub use swap::{Swap, SwapError};

/// What a simulation needs to know of one game. Cards are indices into the pool's `cards`.
pub trait Simulated: Decks + Tactics {
    /// A move that only an ability allows, and for which the log names no ability as the cause.
    type Deed: Send + Sync;

    /// Each copy of each card that the deck brings to a game, in the order of its list.
    fn listed(deck: &Self::Deck) -> impl Iterator<Item = usize>;
    /// The move by which the ability is used, if that is how it is.
    fn deed(ability: &Ability<Self>, pool: &Pool<Self>) -> Option<Self::Deed>;
    /// Marks the cards that were drawn and played in a game, and the abilities that were used.
    fn read_log(game: &Self::Game, marks: &mut Marks<Self>);

    fn replaced(pool: &Pool<Self>, deck: &Self::Deck, replace: impl Fn(usize) -> usize) -> Self::Deck;
    /// Why the new card can't take the old one's place, if it can't.
    fn check_swap(pool: &Pool<Self>, given: &Matchup<Self>, swap: &Swap<Self>) -> Result<(), String>;

    /// The rules that are no official ones, and on which these cards rest.
    fn assumptions(pool: &Pool<Self>, cards: impl Iterator<Item = usize>) -> Vec<Assumption>;
    /// The edition of the rules.
    fn rules(pool: &Pool<Self>) -> &'static str;
}
