//! Many games between bots.

use std::fmt::Debug;
use std::ops::ControlFlow;

use cardc_ir::Card;
use cardc_playtest::matchup::Matchup;
use cardc_playtest::sim::{self, Games};
pub use cardc_playtest::sim::{
    AbilityKind, AbilityReport, Assumption, CardReport, CardShare, DeckReport, Difference, GamesOfLength, Lengths,
    NotableGame, Progress, Rate, Report, Results, SwapReport, Unused, UnusedAbility,
};

use crate::games::{Cards, Supported, with_cards};
use crate::{Deck, GameOptions, InputError, Project, Seat};

/// Which games to play. The [`Report`] depends on all of it but `threads`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Game 0, but for its `human`. Each later game differs only in its [seed](Self::seed_of).
    pub game: GameOptions,
    /// The number of the first game to play.
    pub first_game: u32,
    /// How many to play, from 1 to [`Self::MOST_GAMES`].
    pub games: u32,
    /// `None` for one on each core. With 1, the games are played on the caller's thread.
    pub threads: Option<usize>,
    pub swap: Option<Swap>,
}

/// Plays each game a second time, with `new` in the place of each copy of `old` in one deck.
#[derive(Clone, Debug)]
pub struct Swap {
    pub old: String,
    pub new: String,
    /// The seat of that deck. `None` stands for the first deck that holds the card.
    pub seat: Option<Seat>,
}

/// A run that has been checked, and is ready to start.
#[derive(Debug)]
pub struct Simulation<'p>(Box<dyn Run + 'p>);

type Listener<'l> = &'l (dyn Fn(Progress) -> ControlFlow<()> + Sync);

trait Run: Debug {
    fn run(&self, progress: Listener) -> Result<Option<Report>, InputError>;
}

#[derive(Debug)]
struct Prepared<'p, G: Supported> {
    cards: &'p Cards<G>,
    files: Vec<String>,
    matchup: Matchup<G>,
    swap: Option<sim::Swap<G>>,
    options: Options,
}

impl Default for Options {
    fn default() -> Self {
        Self { game: GameOptions::default(), first_game: 0, games: 1000, threads: None, swap: None }
    }
}

impl Options {
    /// The limit for `games`, and for `first_game`.
    pub const MOST_GAMES: u32 = 1_000_000_000;

    /// The [`GameOptions::seed`] that replays the game with this number.
    pub fn seed_of(&self, game: u32) -> u64 {
        self.range().seed_of(game)
    }

    fn range(&self) -> Games {
        Games { seed: self.game.seed, first: self.first_game, count: self.games }
    }
}

impl<'p> Simulation<'p> {
    /// The decks must be [playable](Deck::is_playable), and take their [seats](Project::seats).
    pub fn new<'d>(
        project: &'p Project,
        decks: impl IntoIterator<Item = &'d Deck>,
        options: Options,
    ) -> Result<Self, InputError> {
        if options.games == 0 || options.games.max(options.first_game) > Options::MOST_GAMES {
            let cause = format!("a run has 1 to {0} games, and its first game is at most {0}", Options::MOST_GAMES);
            return Err(InputError::new("games", cause));
        }
        let decks = Vec::from_iter(decks);
        with_cards!(&project.cards, cards => {
            let matchup = project.matchup(cards, &decks, &options.game.bots)?;
            let swap = options.swap.as_ref().map(|swap| swap.resolve(project, cards, &matchup)).transpose()?;
            let files = decks.iter().map(|deck| deck.file.clone()).collect();
            Ok(Self(Box::new(Prepared { cards, files, matchup, swap, options })))
        })
    }

    /// Plays the games. After each, its thread calls `progress`, which can stop the run; the result is then `None`.
    pub fn run(&self, progress: impl Fn(Progress) -> ControlFlow<()> + Sync) -> Result<Option<Report>, InputError> {
        self.0.run(&progress)
    }
}

impl<G: Supported> Run for Prepared<'_, G> {
    fn run(&self, progress: Listener) -> Result<Option<Report>, InputError> {
        let (pool, files) = (&self.cards.pool, self.files.iter().map(String::as_str).collect::<Vec<_>>());
        let simulation = sim::Simulation {
            pool,
            library: self.cards.library(),
            matchup: &self.matchup,
            swap: self.swap.as_ref(),
            files: &files,
            english: &|card: &Card<G>| G::english(card, pool),
            games: self.options.range(),
            max_turns: self.options.game.max_turns,
            threads: self.options.threads,
        };
        simulation.run(progress).map_err(|error| InputError::new(files.join(" and "), error.to_string()))
    }
}

impl Swap {
    fn resolve<G: Supported>(
        &self,
        project: &Project,
        Cards { pool, .. }: &Cards<G>,
        matchup: &Matchup<G>,
    ) -> Result<sim::Swap<G>, InputError> {
        let (old, new) = (self.old.trim(), self.new.trim());
        let cards = project.select(&[old])?.cards;
        // A name that several printings share still stands for the deck's own.
        let new = if new == old { None } else { Some(project.one_card(pool, new)?) };
        sim::Swap::new(pool, matchup, (old, &cards), new, self.seat.map(|seat| seat.place))
            .map_err(|error| InputError::new("swap", error.to_string()))
    }
}
