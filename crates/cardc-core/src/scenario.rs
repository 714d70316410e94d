//! Running the scenarios of a project.

use cardc_formats::{Scenario, SetFile};
use cardc_ir::Pool;
use cardc_playtest::names::is_spelling_of;
use cardc_playtest::scenario::Failure;
use serde::Serialize;

use crate::games::{Cards, Supported, with_cards};
use crate::select::answers_to;
use crate::{Diagnostic, InputError, Place, Project, RefusedCard};

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TestRun {
    /// In the order of the files.
    pub scenarios: Vec<ScenarioResult>,
    /// Errors that may have kept a scenario from being read at all. They fail the run.
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ScenarioResult {
    pub name: String,
    pub passed: bool,
    /// The failure in one line, or empty.
    pub message: String,
    pub failure: Option<ScenarioFailure>,
}

/// The first line of a scenario that did not hold.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ScenarioFailure {
    #[serde(flatten)]
    pub place: Place,
    pub expected: String,
    pub found: String,
    /// What could have been done instead, where that bears on the failure.
    pub options: Vec<String>,
    /// The game up to the failure. Empty if it never began.
    pub log: Vec<String>,
    /// The errors of a card that the line names, if it did not compile.
    pub diagnostics: Vec<Diagnostic>,
}

/// A scenario, and the set whose cards it means where several sets have a card of one name.
#[derive(Debug)]
pub(crate) struct FiledScenario {
    scenario: Scenario,
    set: Option<String>,
}

impl FiledScenario {
    /// Each scenario belongs to the set of the nearest card above it, or else to that of the file's first card.
    pub fn all_of(file: SetFile) -> Vec<Self> {
        let filed = |scenario: Scenario| {
            let above = file.cards.partition_point(|card| card.name.span() < scenario.name.span());
            Self { set: file.cards.get(above.saturating_sub(1)).map(|card| card.set.clone()), scenario }
        };
        file.scenarios.into_iter().map(filed).collect()
    }
}

impl TestRun {
    pub fn passed(&self) -> bool {
        self.diagnostics.is_empty() && self.scenarios.iter().all(|scenario| scenario.passed)
    }
}

impl Project {
    /// Runs the scenarios whose names hold `filter`, in any letter case. A filter that finds none is an error.
    pub fn test(&self, filter: Option<&str>) -> Result<TestRun, InputError> {
        let wanted = filter.unwrap_or_default().to_lowercase();
        let is_wanted = |filed: &&FiledScenario| filed.scenario.name.text().to_lowercase().contains(&wanted);
        let wanted = self.scenarios.iter().filter(is_wanted);
        let scenarios: Vec<_> = with_cards!(&self.cards, cards => wanted.map(|filed| self.run(cards, filed)).collect());
        let hides_block =
            |found: &&Diagnostic| found.card.is_none() && matches!(found.code, "unknown-block" | "missing-name");
        let diagnostics: Vec<_> = self.diagnostics().iter().filter(hides_block).cloned().collect();
        match filter {
            Some(filter) if scenarios.is_empty() && diagnostics.is_empty() => {
                Err(InputError::new("filter", format!("no scenario has \"{filter}\" in its name")))
            }
            Some(_) | None => Ok(TestRun { scenarios, diagnostics }),
        }
    }

    fn run<G: Supported>(&self, cards: &Cards<G>, filed: &FiledScenario) -> ScenarioResult {
        let failure = self.refused_card(&cards.pool, filed).or_else(|| {
            let Failure { span, expected, found, options, log, .. } =
                G::run_scenario(cards.library(), &filed.scenario, filed.set.as_deref()).failure?;
            let place = Place::new(span, &self.sources);
            Some(ScenarioFailure { place, expected, found, options, log, diagnostics: Vec::new() })
        });
        let message =
            failure.as_ref().map(|at| format!("{}: expected {}; found {}", at.place.words, at.expected, at.found));
        let name = filed.scenario.name.to_string();
        ScenarioResult { name, passed: failure.is_none(), message: message.unwrap_or_default(), failure }
    }

    /// The runner knows only the pool, so it would call a refused card unknown, or take a namesake from another set.
    fn refused_card<G: Supported>(&self, pool: &Pool<G>, filed: &FiledScenario) -> Option<ScenarioFailure> {
        let is_meant = |card: &&RefusedCard| {
            let compiled = || pool.cards.iter().filter(|other| is_spelling_of(&other.name, &card.name));
            let is_own = |set: &String| filed.set.as_ref() == Some(set);
            compiled().next().is_none() || is_own(&card.set) && !compiled().any(|other| is_own(&other.set))
        };
        filed.scenario.lines.iter().find_map(|line| {
            let is_named =
                |card: &&RefusedCard| line.names.iter().any(|typed| answers_to(typed, &card.name, &card.set));
            let card = self.refused().iter().filter(is_named).find(is_meant)?;
            Some(ScenarioFailure {
                place: Place::new(line.span, &self.sources),
                expected: "cards that compile".into(),
                found: format!("{}, which does not", card.name),
                options: Vec::new(),
                log: Vec::new(),
                diagnostics: card.errors.clone(),
            })
        })
    }
}
