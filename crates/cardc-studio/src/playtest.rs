//! A run of `sim`, which goes on while the page asks how far it is.

use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::sync::{Arc, OnceLock};
use std::thread;

use cardc_core::sim::{Options, Progress, Simulation, Swap};
use cardc_core::{Input, InputError};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::json;

use crate::decks::{self, Matchup};
use crate::refusal::{Answer, Refusal};
use crate::{STACK_BYTES, Studio};

#[derive(Deserialize)]
pub struct Start {
    #[serde(flatten)]
    matchup: Matchup,
    games: u32,
    /// The old card and the new one.
    swap: Option<[String; 2]>,
}

/// It stops when it is dropped.
pub struct Run {
    /// Counted from 1, so that the page can tell a new report from the last.
    number: u32,
    games: u32,
    notes: Vec<String>,
    shared: Arc<Shared>,
}

#[derive(Default)]
struct Shared {
    played: AtomicU32,
    is_stopped: AtomicBool,
    /// The report as a page.
    outcome: OnceLock<Result<String, InputError>>,
}

impl Studio {
    pub(crate) fn start_playtest(&mut self, Start { matchup, games, swap }: Start) -> Answer {
        let (project, decks, mut options) =
            (Arc::clone(&self.desk.project), matchup.decks(&self.desk)?, Options::default());
        (options.game, options.games) = (matchup.options()?, games);
        options.swap = swap.map(|[old, new]| Swap { old, new, seat: None });
        // A fault in the request is told at once.
        Simulation::new(&project, &decks, options.clone())?;
        let files = decks.iter().map(|deck| deck.file.clone());
        let are_built_in = files.clone().eq(Input::example_decks(project.game()).iter().map(Input::name));
        let needs_files = !(are_built_in && self.desk.workspace.is_example());
        let replay = cardc_workspace::replay(self.arguments.clone(), files.filter(|_| needs_files), &options.game);
        let number = self.playtest.take().map_or(1, |last| last.number + 1);
        let run = Run { number, games, notes: decks::notes(&decks), shared: Arc::default() };
        let shared = Arc::clone(&run.shared);
        let play = move || {
            let report =
                Simulation::new(&project, &decks, options).and_then(|it| it.run(|progress| shared.hear(progress)));
            report.transpose().map(|report| shared.outcome.set(report.map(|report| report.page(&replay))));
        };
        thread::Builder::new().stack_size(STACK_BYTES).spawn(play).map_err(|error| Refusal::new(error.to_string()))?;
        self.playtest = Some(run);
        self.playtest(IgnoredAny)
    }

    pub(crate) fn stop_playtest(&mut self, _: IgnoredAny) -> Answer {
        self.playtest.iter().for_each(|run| run.shared.is_stopped.store(true, Relaxed));
        self.playtest(IgnoredAny)
    }

    pub(crate) fn playtest(&mut self, _: IgnoredAny) -> Answer {
        let told = |Run { number, games, notes, shared }: &Run| {
            let (state, error) = match shared.outcome.get() {
                Some(Ok(_)) => ("done", None),
                Some(Err(error)) => ("failed", Some(error.to_string())),
                None if shared.is_stopped.load(Relaxed) => ("stopped", None),
                None => ("running", None),
            };
            let played = shared.played.load(Relaxed);
            json!({ "number": number, "state": state, "error": error, "played": played, "games": games, "notes": notes })
        };
        Ok(json!(self.playtest.as_ref().map(told)))
    }
}

impl Run {
    pub fn page(&self) -> Option<String> {
        self.shared.outcome.get()?.clone().ok()
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        self.shared.is_stopped.store(true, Relaxed);
    }
}

impl Shared {
    fn hear(&self, progress: Progress) -> ControlFlow<()> {
        self.played.fetch_max(progress.played, Relaxed);
        if self.is_stopped.load(Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
