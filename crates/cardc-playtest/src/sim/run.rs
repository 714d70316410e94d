//! Shares the games of a run out among threads.

use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicU32, Ordering};

use rayon::prelude::*;

use super::tally::Totals;

/// Which games a run plays.
#[derive(Clone, Copy, Debug)]
pub struct Games {
    pub seed: u64,
    /// Games are numbered from 0.
    pub first: u32,
    pub count: u32,
}

/// How far a run has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// With a swap, a game counts once it has been played both ways.
    pub played: u32,
    pub games: u32,
}

/// From one game's seed to the next one's. A step of 1 would give the seeds 1 and 2 all games but one in common, and so
/// make a result look surer than it is to someone who tries another seed.
const SEED_STEP: u64 = 1_000_000;
/// A thread takes no more games at once, so that none is left with much to do at the end.
const LONGEST_BATCH: usize = 16;
/// As much as the command gives its own thread. Only what is used takes memory.
const STACK_BYTES: usize = 64 << 20;

impl Games {
    /// The seed with which that game is played alone.
    pub fn seed_of(&self, game: u32) -> u64 {
        self.seed.wrapping_add(u64::from(game) * SEED_STEP)
    }

    fn numbers(&self) -> Range<u32> {
        self.first..self.first.saturating_add(self.count)
    }

    /// How many threads play, if so many are asked for. `None` asks for one on each core.
    pub(super) fn threads(&self, asked: Option<usize>) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        asked.unwrap_or_else(cores).min(self.count as usize).max(1)
    }

    /// Has `play` add each game to some totals, given the number of its thread and that of the game. `None` if either
    /// it or `progress` has stopped the run.
    pub(super) fn run(
        &self,
        threads: usize,
        play: impl Fn(usize, u32, &mut Totals) -> Option<()> + Sync,
        progress: impl Fn(Progress) -> ControlFlow<()> + Sync,
    ) -> Option<Totals> {
        let played = AtomicU32::new(0);
        let step = |thread: usize, mut totals: Totals, game: u32| {
            play(thread, game, &mut totals)?;
            let played = played.fetch_add(1, Ordering::Relaxed) + 1;
            progress(Progress { played, games: self.count }).is_continue().then_some(totals)
        };
        let build = || rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build().ok();
        // Where threads can't be had, the caller's own gives the same result.
        let Some(pool) = (threads > 1).then(build).flatten() else {
            return self.numbers().try_fold(Totals::default(), |totals, game| step(0, totals, game));
        };
        let batch = (self.count as usize / threads / LONGEST_BATCH).clamp(1, LONGEST_BATCH);
        let step = |totals, game| step(rayon::current_thread_index().unwrap_or(0), totals, game);
        pool.install(|| {
            let batches = self.numbers().into_par_iter().with_max_len(batch).try_fold(Totals::default, step);
            batches.try_reduce(Totals::default, |one, other| Some(one.merge(other)))
        })
    }
}
