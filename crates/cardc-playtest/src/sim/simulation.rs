//! One run, from its decks to its report.

use std::ops::ControlFlow;
use std::sync::{Arc, OnceLock};

use cardc_interp::SetupError;
use cardc_ir::{Card, Pool};

use super::roster::Roster;
use super::stats::Difference;
use super::tally::Totals;
use super::{Games, Progress, Report, Simulated, Swap, SwapReport};
use crate::matchup::Matchup;

/// All that a run needs.
#[derive(Clone, Copy)]
pub struct Simulation<'a, G: Simulated> {
    /// The pool from which `library` was made.
    pub pool: &'a Pool<G>,
    pub library: &'a Arc<G::Library>,
    pub matchup: &'a Matchup<G>,
    pub swap: Option<&'a Swap<G>>,
    /// The names of the decks.
    pub files: &'a [&'a str],
    /// Each ability of a card, in English.
    pub english: &'a (dyn Fn(&Card<G>) -> Vec<String> + Sync),
    pub games: Games,
    pub max_turns: u32,
    /// `None` for one on each core.
    pub threads: Option<usize>,
}

/// The copies of the library hold no more cards than this in all.
const MOST_COPIED_CARDS: usize = 50_000;
/// A copy of the library takes about as long to make as one game for each so many cards.
const CARDS_FOR_A_GAME: usize = 20;

impl<G: Simulated> Simulation<'_, G> {
    /// `None` if `progress` has stopped the run.
    pub fn run(&self, progress: impl Fn(Progress) -> ControlFlow<()> + Sync) -> Result<Option<Report>, SetupError> {
        let given = Roster::new(self.library, self.matchup)?;
        let changed = self.swap.map(|swap| Roster::new(self.library, &swap.matchup)).transpose()?;
        let threads = self.games.threads(self.threads);
        let copies: Vec<OnceLock<Arc<G::Library>>> = (0..self.copies(threads)).map(|_| OnceLock::new()).collect();
        let failure = OnceLock::new();
        let play = |thread: usize, game: u32, totals: &mut Totals| {
            let copy = copies.get(thread % (copies.len() + 1));
            let library = copy.map_or(self.library, |copy| copy.get_or_init(|| G::library(self.pool.clone())));
            let play = |roster: &Roster<G>| {
                let record = roster.play(library, game, self.games.seed_of(game), self.max_turns);
                record.map_err(|error| failure.set(error)).ok()
            };
            let other = if let Some(changed) = &changed { Some(play(changed)?) } else { None };
            totals.add(&play(&given)?, other.as_ref());
            Some(())
        };
        let totals = self.games.run(threads, play, progress);
        failure.into_inner().map_or(Ok(totals.map(|totals| self.report(&totals, &given, changed.as_ref()))), Err)
    }

    /// A game counts references to its library all the time, and threads that share those counts slow one another down.
    /// So each thread gets a library of its own, as far as the copies are worth their time and memory.
    fn copies(&self, threads: usize) -> usize {
        let cards = self.pool.cards.len().max(1);
        let is_worth_it = self.games.count as usize / threads >= 10 * cards / CARDS_FOR_A_GAME;
        if is_worth_it { (threads - 1).min(MOST_COPIED_CARDS / cards) } else { 0 }
    }

    fn report(&self, totals: &Totals, given: &Roster<G>, changed: Option<&Roster<G>>) -> Report {
        let swap = self.swap.zip(changed).map(|(swap, roster)| {
            let (gained, lost) = (totals.gained.of(swap.deck), totals.lost.of(swap.deck));
            let change = Difference::paired(gained, lost, totals.given.games);
            SwapReport {
                deck: swap.deck,
                old: self.pool.cards[swap.old].name.clone(),
                new: self.pool.cards[swap.new].name.clone(),
                copies: swap.copies,
                new_card: roster.place_of(swap.deck, swap.new),
                other_deck_keeps_it: swap.keeper.is_some(),
                keeper: swap.keeper,
                change: if swap.matchup.decks == self.matchup.decks { change.without_doubt() } else { change },
                gained,
                lost,
                results: roster.results(&totals.changed, self),
            }
        });
        let cards = given.cards().chain(self.swap.map(|swap| swap.new));
        Report {
            results: given.results(&totals.given, self),
            swap,
            assumptions: G::assumptions(self.pool, cards),
            seed: self.games.seed,
            first_game: self.games.first,
            max_turns: self.max_turns,
            rules: G::rules(self.pool),
            turn: G::TURN,
        }
    }
}
