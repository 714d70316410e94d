//! Runs `scenario` blocks.
//!
//! Each game has its own runner, since its moves and stops are its own. They share the [names of cards](cast), the way
//! in which a line [answers](answer) several decisions, the [comparison](check) of lists, and the report.

mod answer;
mod cast;
mod check;
mod report;
pub mod swtcg;
pub mod swu;

use cardc_formats::scenario::{Line, Syntax};
use cardc_interp::{CardId, Source};

use crate::engine::Engine;
use crate::names::Titled;
use report::Checked;
pub use report::{Failure, Report};

/// A line with its meaning.
struct Cue<'s, G: Scripted> {
    line: &'s Line,
    statement: G::Statement,
}

/// What the shared parts of a runner need to know of a game.
trait Scripted: Engine + Titled {
    type Statement: Syntax + Clone;

    /// Whether, in a move, a bare name is the first copy of a card whose copies the scenario numbers.
    const BARE_NAME_IS_FIRST: bool;

    /// Whether effects can bring such a card into the game.
    fn is_made(face: &Self::Face) -> bool;
    /// The card that these words name by its place in the game.
    fn by_place(game: &Self::Game, words: &str) -> Option<CardId>;

    /// `None` unless the decision is a question of an effect or of the rules.
    fn question(decision: &Self::Decision) -> Option<Posed>;
    fn option_for(decision: &Self::Decision, reply: Reply) -> Option<usize>;
    /// What happens at a decision that no line answers. `None` for an open choice.
    fn unanswered(game: &Self::Game) -> Option<usize>;
    /// Takes an option, and goes on to where the runner next looks at the game.
    fn take(game: &mut Self::Game, option: usize) -> Result<(), cardc_interp::ChoiceError>;

    fn describe_context(game: &Self::Game, decision: &Self::Decision) -> String;
    fn describe_option(game: &Self::Game, decision: &Self::Decision, option: usize) -> String;
}

/// What any question has.
struct Posed {
    /// The ability that asks, if the rules do not.
    asker: Option<Source>,
    is_may: bool,
    /// It asks for another pick of the same choice.
    continues: bool,
}

#[derive(Clone, Copy)]
enum Reply {
    Accept,
    Decline,
    /// Pick no more.
    Done,
}
