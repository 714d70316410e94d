//! What the commands that play need from each game.

use std::sync::Arc;

use cardc_formats::{DeckList, Scenario, SetFile};
use cardc_interp::CardId;
use cardc_ir::Pool;
use cardc_playtest::scenario::Report;
use cardc_playtest::trial::Trial;
use cardc_playtest::{Playtest, Seat};
use cardc_source::{Diagnostic, FileId, Sources};

use super::{Item, Language};
use crate::deck::{Format, Identity};
use crate::{Board, Prompt};

pub(crate) trait Playable: Language + Playtest {
    /// How a game is won, in a sentence.
    const GOAL: &str;
    /// What the numbers of a unit on the table are.
    const STATS: &str;
    /// The play formats that the rules themselves name, the usual one first.
    const FORMATS: &[&str];

    fn run_scenario(library: &Arc<Self::Library>, scenario: &Scenario, set: Option<&str>) -> Report;
    fn try_card(pool: &Pool<Self>, card: usize) -> Vec<Trial>;

    /// Each entry has a card's name, even where the file has another way to name it. `sets` are those that the
    /// pool was compiled from.
    fn read_list(sources: &Sources, file: FileId, pool: &Pool<Self>, sets: &[SetFile]) -> (DeckList, Vec<Diagnostic>);
    /// `None` for a format of another game.
    fn format(format: &Format) -> Option<Self::Format>;
    fn identity(deck: &Self::Deck, pool: &Pool<Self>) -> Identity;

    /// Of options that come to the same, only one is offered.
    fn menu(game: &Self::Game, decision: &Self::Decision) -> Vec<Item>;
    /// All but the `options`, the `default` and the `table`.
    fn prompt(game: &Self::Game, decision: &Self::Decision) -> Prompt;

    /// All but the `text` and the `options` of its pieces.
    fn board(game: &Self::Game, seat: Seat) -> Board;
    fn cards_of_option(decision: &Self::Decision, option: usize) -> Vec<CardId>;
    /// The log as that seat may know it, without the first `skip` lines.
    fn log_for(game: &Self::Game, seat: Seat, skip: usize) -> Vec<String>;
}
