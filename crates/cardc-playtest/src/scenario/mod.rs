//! Runs `scenario` blocks.

mod answer;
mod cast;
mod expect;
mod given;
mod pick;
mod report;
mod runner;
mod terms;

use std::sync::Arc;

use cardc_formats::Scenario;
use cardc_formats::scenario::{Line, Statement};
use cardc_swtcg::Library;

use cast::Cast;
use report::Checked;
pub use report::{Failure, Report};
use runner::Runner;

/// A line with its meaning.
#[derive(Clone, Copy)]
struct Cue<'s> {
    line: &'s Line,
    statement: &'s Statement,
}

/// Plays a scenario. Where several sets have a card of one name, that of `preferred_set` is meant.
pub fn run(library: &Arc<Library>, scenario: &Scenario, preferred_set: Option<&str>) -> Report {
    let failure = play(library, scenario, preferred_set).err().map(|failure| *failure);
    Report { name: scenario.name.text().to_owned(), passed: failure.is_none(), failure }
}

fn play(library: &Arc<Library>, scenario: &Scenario, preferred_set: Option<&str>) -> Checked<()> {
    let mut cast = Cast::new(library.pool(), preferred_set);
    let cues = scenario.lines.iter().map(|line| cast.read(line)).collect::<Checked<Vec<Cue>>>()?;
    if cues.is_empty() {
        return Err(Failure::of_whole(scenario, "lines that say what to play and what to expect", "an empty scenario"));
    }
    let game = given::start(library, &cues, &mut cast)?;
    Runner::new(game, &cast).run(&cues)
}
