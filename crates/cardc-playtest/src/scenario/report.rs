//! What became of a scenario.

use std::fmt;

use cardc_formats::Scenario;
use cardc_formats::scenario::Line;
use cardc_interp::SetupError;
use cardc_source::Span;

use crate::engine::Engine;
use crate::log::abridged;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    pub name: String,
    pub passed: bool,
    /// Present exactly if it did not pass.
    pub failure: Option<Failure>,
}

/// The first line of a scenario that did not hold. It displays as the whole report, without the line's place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    pub span: Span,
    /// The line as written.
    pub line: String,
    pub expected: String,
    pub found: String,
    /// What could have been done instead, where that bears on the failure.
    pub options: Vec<String>,
    /// The game up to the failure, in English. Empty if it never began.
    pub log: Vec<String>,
}

pub(super) type Checked<T> = Result<T, Box<Failure>>;

impl Report {
    pub(super) fn of(scenario: &Scenario, result: Checked<()>) -> Self {
        let failure = result.err().map(|failure| *failure);
        Self { name: scenario.name.to_string(), passed: failure.is_none(), failure }
    }
}

impl Failure {
    pub(super) fn at(line: &Line, expected: impl Into<String>, found: impl Into<String>) -> Box<Self> {
        let (expected, found) = (expected.into(), found.into());
        Box::new(Self { span: line.span, line: line.text.clone(), expected, found, options: vec![], log: vec![] })
    }

    pub(super) fn of_empty(scenario: &Scenario) -> Box<Self> {
        Box::new(Self {
            span: scenario.name.span(),
            line: format!("scenario {}", scenario.name),
            expected: "lines that say what to play and what to expect".into(),
            found: "an empty scenario".into(),
            options: vec![],
            log: vec![],
        })
    }

    pub(super) fn impossible(line: &Line, found: impl Into<String>) -> Box<Self> {
        Self::at(line, "a position that the rules allow", found)
    }

    /// At the line that gave the card at fault. `lines` has one for each card that is given.
    pub(super) fn of_setup(error: SetupError, lines: &[&Line], first: &Line) -> Box<Self> {
        let line = error.card.and_then(|card| lines.get(card.index()).copied()).unwrap_or(first);
        Self::impossible(line, error.message)
    }

    pub(super) fn offering(mut self: Box<Self>, options: Vec<String>) -> Box<Self> {
        self.options = options;
        self
    }

    /// With the game's log, unless it has a log already.
    pub(super) fn logged<G: Engine>(mut self: Box<Self>, game: &G::Game) -> Box<Self> {
        if !self.log.is_empty() {
            return self;
        }
        self.log = abridged(G::log_lines(game));
        self
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n  expected: {}\n  found:    {}", self.line, self.expected, self.found)?;
        for (heading, lines) in [("options", &self.options), ("log", &self.log)] {
            if !lines.is_empty() {
                write!(f, "\n  {heading}:")?;
                lines.iter().try_for_each(|line| write!(f, "\n    {line}"))?;
            }
        }
        Ok(())
    }
}
