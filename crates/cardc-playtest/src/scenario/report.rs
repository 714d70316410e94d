//! What became of a scenario.

use std::fmt;

use cardc_formats::Scenario;
use cardc_formats::scenario::Line;
use cardc_source::Span;
use cardc_swtcg::Game;

/// A longer log loses its middle, since only an endless loop writes one.
const MAX_LOG_LINES: usize = 400;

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

impl Failure {
    pub(super) fn at(line: &Line, expected: impl Into<String>, found: impl Into<String>) -> Box<Self> {
        let (expected, found) = (expected.into(), found.into());
        Box::new(Self { span: line.span, line: line.text.clone(), expected, found, options: vec![], log: vec![] })
    }

    pub(super) fn of_whole(scenario: &Scenario, expected: &str, found: &str) -> Box<Self> {
        let text = format!("scenario {}", scenario.name.text());
        Self::at(&Line { span: scenario.name.span(), text, readings: Ok(Vec::new()) }, expected, found)
    }

    pub(super) fn offering(mut self: Box<Self>, options: Vec<String>) -> Box<Self> {
        self.options = options;
        self
    }

    pub(super) fn logged(mut self: Box<Self>, game: &Game) -> Box<Self> {
        self.log = game.log_lines();
        if self.log.len() > MAX_LOG_LINES {
            let middle = MAX_LOG_LINES / 2..self.log.len() - MAX_LOG_LINES / 2;
            let gap = format!("... {} more lines ...", middle.len());
            self.log.splice(middle, [gap]);
        }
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
