//! What a front end can do with a run, and the command does not show.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU32, Ordering};

use cardc_core::sim::{Options, Simulation};
use cardc_core::{Edition, Input};

use crate::fixture;

const CARD: &str = "card Tug\n  side: Neutral\n  type: Space/Ground - Transport\n  cost: 9\n  stats: 10/2/1\n";

#[test]
fn progress_counts_each_game_and_can_stop_the_run() {
    let project = fixture::project("tug.cards", CARD, Edition::Current);
    let deck = project.deck(&Input::new("tugs.txt", "2 Tug\n"), None).unwrap();
    for threads in [1, 3] {
        let run = |games: u32, stop_at: u32| {
            let (mut options, calls) = (Options::default(), AtomicU32::new(0));
            (options.games, options.threads, options.game.max_turns) = (games, Some(threads), 1);
            let report = Simulation::new(&project, [&deck, &deck], options).unwrap().run(|progress| {
                calls.fetch_add(1, Ordering::Relaxed);
                if progress.played < stop_at { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
            (report.unwrap().map(|report| report.results.games), calls.into_inner())
        };
        assert_eq!(run(10, 11), (Some(10), 10));
        let (stopped, calls) = run(Options::MOST_GAMES, 5);
        assert!(stopped.is_none() && (5..20).contains(&calls), "{calls}");
    }
}
