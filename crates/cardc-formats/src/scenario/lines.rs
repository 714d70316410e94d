//! A block's lines, and the order in which they must stand.

use cardc_source::{Diagnostic, Excerpt};

use super::values::Parsed;
use super::{CardName, Line, Readings, Scenario, swtcg, swu};
use crate::Game;
use crate::spelling::plain;

/// What one line of a game's scenarios says.
pub trait Syntax: Sized {
    /// The words with which a line starts.
    const OPENERS: &'static [&'static str];
    /// Whether an `expect` needs an `until` since the last move.
    const NEEDS_UNTIL: bool;

    /// Each way to read the line, the longest first name first, or else what is wrong with it.
    fn readings(line: &Excerpt) -> Result<Vec<Self>, String>;
    fn part(&self) -> Part;
    /// The names that must be those of cards.
    fn card_names(&self) -> Vec<&CardName>;
}

/// The part that a line plays in its scenario.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Given,
    Move,
    Cannot,
    Until,
    Expect,
    /// It may stand anywhere.
    Aside,
}

pub(crate) fn is_line_opener(word: &str) -> bool {
    let word = plain(word);
    [swtcg::Statement::OPENERS, swu::Statement::OPENERS].concat().contains(&word.trim_end_matches([':', ' ']))
}

/// A line that cannot be read stays in the scenario, so that the scenario fails instead of passing without it.
pub(crate) fn read<'a>(
    game: Game,
    name: &Excerpt,
    lines: impl Iterator<Item = &'a Excerpt>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Scenario {
    match game {
        Game::Swtcg => read_as::<swtcg::Statement>(name, lines, diagnostics),
        Game::Swu => read_as::<swu::Statement>(name, lines, diagnostics),
    }
}

fn read_as<'a, S: Syntax>(
    name: &Excerpt,
    lines: impl Iterator<Item = &'a Excerpt>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Scenario {
    let line = |text: &Excerpt, words| Line { span: text.span(), text: text.to_string(), names: Vec::new(), words };
    let mut scenario =
        Scenario { name: name.clone(), lines: lines.map(|text| line(text, Some(text.clone()))).collect() };
    if scenario.lines.is_empty() {
        scenario.lines.push(line(name, None));
    }
    let all: Vec<_> = scenario.readings::<S>().into_iter().map(|readings| readings.all).collect();
    for (line, readings) in scenario.lines.iter_mut().zip(all) {
        match readings {
            Ok(all) => line.names = all.iter().flat_map(S::card_names).map(|card| card.name.clone()).collect(),
            Err(message) => diagnostics.push(Diagnostic::error("unreadable-scenario-line", line.span, message)),
        }
    }
    scenario
}

impl Scenario {
    /// What each line can mean in a game. A line that is out of its place has no meaning.
    pub fn readings<S: Syntax>(&self) -> Vec<Readings<'_, S>> {
        let mut stage = Stage::Giving;
        let mut read = |words: Option<&Excerpt>| match words {
            Some(words) => stage.admit(S::readings(words)),
            None => Err("this scenario has no lines".to_owned()),
        };
        self.lines.iter().map(|line| Readings { line, all: read(line.words.as_ref()) }).collect()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Giving,
    Moving,
    Stopped,
    /// After an unreadable line, which may have been of any kind.
    Unknown,
}

impl Stage {
    fn admit<S: Syntax>(&mut self, readings: Parsed<Vec<S>>) -> Parsed<Vec<S>> {
        match (readings.as_ref().ok().and_then(|readings| readings.first()).map(S::part), *self) {
            (Some(Part::Given), Self::Moving | Self::Stopped) => {
                let later = if S::NEEDS_UNTIL { "move or \"until\"" } else { "move, \"until\" or \"expect\"" };
                return Err(format!("a \"given\" line must come before the first {later}"));
            }
            (Some(Part::Expect), Self::Giving | Self::Moving) if S::NEEDS_UNTIL => {
                *self = Self::Unknown;
                return Err("an \"expect\" needs an \"until:\" line before it, to say when to look".to_owned());
            }
            (Some(Part::Move), _) | (Some(Part::Cannot), Self::Giving) => *self = Self::Moving,
            (Some(Part::Until), _) | (Some(Part::Expect), Self::Giving) => *self = Self::Stopped,
            (Some(Part::Given | Part::Expect | Part::Aside | Part::Cannot), _) => {}
            (None, _) => *self = Self::Unknown,
        }
        readings
    }
}
