//! What holds at every stop of every game.
//!
//! `CARDC_GAMES=10000 cargo test --release -p cardc-tests random_games` plays more of them. Game N has the seed N.

pub mod swtcg;
pub mod swu;

use std::fmt::Debug;
use std::sync::Arc;
use std::{env, thread};

use cardc_playtest::bot::{Bot, Greedy, Kind, Random};
use cardc_playtest::engine::Ending;
use cardc_playtest::{Playtest, Seat, play};

const USUAL_GAMES: u64 = 12;
const MAX_TURNS: u32 = 12;
/// Far more than those turns take.
const MAX_STOPS: usize = 200_000;
/// The checks that copy the game are made at one stop in so many.
const COPY_ODDS: usize = 16;

/// One game's own invariants, and the means to test the shared ones.
pub trait Watched: Playtest<Decision: PartialEq + Debug, View: PartialEq + Debug> {
    /// What the log has said so far.
    type Ledger: Default;

    fn check(game: &Self::Game, decks: &[Self::Deck], ledger: &mut Self::Ledger);
    fn set_pausing(game: &mut Self::Game);
    fn is_at_checkpoint(game: &Self::Game) -> bool;
    fn describe(game: &Self::Game, decision: &Self::Decision, option: usize) -> String;
    fn saved(game: &Self::Game) -> String;
    fn restored(library: Arc<Self::Library>, saved: &str) -> Self::Game;
}

/// The decks are in the order of their seats.
pub fn start<G: Playtest>(library: &Arc<G::Library>, decks: &[G::Deck], seed: u64) -> G::Game {
    G::start(Arc::clone(library), &decks.iter().collect::<Vec<_>>(), seed).unwrap()
}

/// A whole game, in which `kind` names the bot of each seat.
pub fn played<G: Playtest>(
    library: &Arc<G::Library>,
    decks: &[G::Deck],
    seed: u64,
    kind: impl Fn(Seat) -> Kind,
) -> G::Game {
    let mut game = start::<G>(library, decks, seed);
    let mut bots: Vec<_> = G::seats().map(|seat| kind(seat).player::<G>(library, play::bot_seed(seed, seat))).collect();
    play::play_out(&mut game, &mut bots, 100);
    game
}

/// Gives the first of the games.
fn a_seed_fixes_the_game<G: Playtest>(library: &Arc<G::Library>, decks: &[G::Deck]) -> G::Game {
    let [first, again, other] = [1, 1, 2].map(|seed| played::<G>(library, decks, seed, |_| Kind::Greedy));
    assert!([&first, &other].iter().all(|game| matches!(G::ending(game), Some(Ending::Won(_)))));
    assert_eq!(G::log_lines(&first), G::log_lines(&again));
    assert_ne!(G::log_lines(&first), G::log_lines(&other));
    first
}

fn games() -> u64 {
    env::var("CARDC_GAMES").map_or(USUAL_GAMES, |count| count.parse().expect("CARDC_GAMES is a number of games"))
}

/// A thread is named for its seed, so that any panic says which game it was.
fn each_seed(play: impl Fn(u64) + Sync) {
    let play = &play;
    let has_failed = |&seed: &u64| {
        let thread = thread::Builder::new().name(format!("the game of seed {seed}"));
        thread::scope(|scope| thread.spawn_scoped(scope, move || play(seed)).unwrap().join().is_err())
    };
    let failed: Vec<u64> = (0..games()).filter(has_failed).take(10).collect();
    assert!(failed.is_empty(), "the games of these seeds broke an invariant: {failed:?}");
}

/// Plays one game. Its players mix random moves with sensible ones, which fill the table.
fn watch<G: Watched>(library: &Arc<G::Library>, decks: &[G::Deck], seed: u64) -> Option<Ending> {
    let mut game = start::<G>(library, decks, seed);
    if seed % 4 == 3 {
        G::set_pausing(&mut game);
    }
    let (mut random, mut greedy) = (Random::new(!seed), Greedy::<G>::new(library));
    let (mut copy, mut ledger) = (game.clone(), G::Ledger::default());
    for _ in 0..MAX_STOPS {
        G::check(&game, decks, &mut ledger);
        let [stop, other] = [&game, &copy].map(|game| (G::decision(game), G::ending(game)));
        assert_eq!(stop, other, "a copy went another way");
        if G::is_over(&game) || G::turn(&game) > MAX_TURNS {
            assert_ne!(G::ending(&game), Some(Ending::Unfinished));
            assert_eq!(G::saved(&copy), G::saved(&game), "a copy ended differently");
            return G::ending(&game);
        }
        if random.below(COPY_ODDS) == 0 {
            each_option_can_be_taken::<G>(&game);
            a_sample_looks_the_same::<G>(&game, G::seats().nth(random.below(G::SEATS.len())).unwrap(), seed);
            // The copy is copied, so that whatever any copying loses stays lost until it shows.
            copy = if random.below(4) == 0 { G::restored(Arc::clone(library), &G::saved(&copy)) } else { copy.clone() };
        }
        let Some(decision) = G::decision(&game) else {
            assert!(G::is_at_checkpoint(&game), "the game waits for nothing");
            G::resume(&mut game);
            G::resume(&mut copy);
            continue;
        };
        let bot: &mut dyn Bot<G> = if random.below(3) <= (seed % 3) as usize { &mut random } else { &mut greedy };
        let option = bot.choose(&G::sight(&game, G::asked(decision).player), decision);
        G::choose(&mut game, option).unwrap();
        G::choose(&mut copy, option).unwrap();
    }
    panic!("{} {} never ends", G::TURN, G::turn(&game));
}

fn a_sample_looks_the_same<G: Watched>(game: &G::Game, seat: Seat, seed: u64) {
    let mut sample = G::sample(&G::sight(game, seat), seed);
    // Another player's decision is put anew, and may turn out to be none.
    if G::decision(game).is_none_or(|decision| G::asked(decision).player == seat) {
        assert_eq!(G::view(&sample, seat), G::view(game, seat));
    }
    play::decide::<G>(&mut sample, &mut Random::new(seed));
}

fn each_option_can_be_taken<G: Watched>(game: &G::Game) {
    let Some(decision) = G::decision(game) else { return };
    let asked = G::asked(decision);
    assert!(asked.default.unwrap_or(0) < asked.options);
    for option in 0..asked.options {
        let words = G::describe(game, decision, option);
        assert!(!words.is_empty());
        assert_eq!(G::choose(&mut game.clone(), option), Ok(()), "{words}");
    }
    assert!(G::choose(&mut game.clone(), asked.options).is_err());
}
