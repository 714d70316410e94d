use cardc_core::{ScenarioFailure, TestRun};
use clap::Args;

use super::{Outcome, Verdict};
use crate::options::Cards;
use crate::render::{self, count};
use crate::terminal::{BOLD, FAINT, GREEN, PLAIN, RED, Terminal};

/// Run the scenarios of .cards files
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Test {
    #[command(flatten)]
    cards: Cards,
    /// Run only the scenarios whose names hold this text
    #[arg(long, value_name = "TEXT", visible_alias = "name")]
    filter: Option<String>,
}

const EXAMPLES: &str = "\
Examples:
  cardc test rim.cards
  cardc test rim.txt scenarios --filter evade";

impl Test {
    pub fn run(self, terminal: &mut Terminal) -> Outcome {
        let workspace = self.cards.open(terminal)?;
        let (mut project, scope) = (workspace.compile()?, workspace.scope()?);
        if let Some(scope) = &scope {
            scope.drop_other_scenarios(&mut project);
        }
        let mut run = project.test(self.filter.as_deref())?;
        run.diagnostics = workspace.without_context(run.diagnostics);
        if self.cards.json() {
            terminal.json(&run);
        } else {
            show(terminal, &run);
        }
        render::note_own_errors(terminal, &workspace, &project, scope.as_ref());
        Ok(Verdict::fine_if(run.passed()))
    }
}

fn show(terminal: &mut Terminal, run: &TestRun) {
    for scenario in run.scenarios.iter().filter(|scenario| scenario.passed) {
        terminal.styled(&[(GREEN, "passed"), (PLAIN, ": "), (PLAIN, &scenario.name)]);
    }
    let passed = run.scenarios.iter().filter(|scenario| scenario.passed).count();
    if passed > 0 {
        terminal.line("");
    }
    for (name, failure) in
        run.scenarios.iter().filter_map(|scenario| Some((&scenario.name, scenario.failure.as_ref()?)))
    {
        terminal.styled(&[(RED, "failed"), (BOLD, ": "), (BOLD, name)]);
        explain(terminal, failure);
    }
    render::diagnostics(terminal, &run.diagnostics);
    let unread = if run.diagnostics.is_empty() {
        String::new()
    } else {
        format!(", and {} could not be read", count(run.diagnostics.len(), "block"))
    };
    if run.scenarios.is_empty() {
        terminal.line(format!("These files hold no scenario{unread}."));
    } else {
        terminal.line(format!("{passed} of {} passed{unread}.", count(run.scenarios.len(), "scenario")));
    }
}

fn explain(terminal: &mut Terminal, failure: &ScenarioFailure) {
    let margin = render::place(terminal, &failure.place, None, None, RED);
    terminal.styled(&[(FAINT, &margin), (BOLD, "Expected: "), (PLAIN, &failure.expected)]);
    terminal.styled(&[(FAINT, &margin), (BOLD, "Found:    "), (PLAIN, &failure.found)]);
    for (title, lines) in [("Options:", &failure.options), ("Log:", &failure.log)] {
        if !lines.is_empty() {
            terminal.styled(&[(FAINT, &margin), (BOLD, title)]);
            lines.iter().for_each(|line| terminal.styled(&[(FAINT, &margin), (PLAIN, "  "), (PLAIN, line)]));
        }
    }
    terminal.line("");
    render::diagnostics(terminal, &failure.diagnostics);
}
