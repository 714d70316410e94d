use cardc_source::{Diagnostic, Excerpt};

use super::values::{Parsed, faces, unknown_word};
use super::{Line, Player, Scenario, Statement, Until, facts, moves};
use crate::phrase::Phrase;
use crate::spelling::{plain, quoted};

const OPENERS: [&str; 6] = ["given", "expect", "dice", "until", "dark", "light"];

pub(super) const STEPS: &str = "setup, ready, Dark build, Light build, Dark retreat, Light retreat, battle, \
    Space battle, Ground battle or Character battle";

pub(crate) fn is_line_opener(word: &str) -> bool {
    OPENERS.contains(&plain(word).trim_end_matches([':', ' ']))
}

/// A line that cannot be read stays in the scenario, so that the scenario fails instead of passing without it.
pub(crate) fn read<'a>(
    name: &Excerpt,
    lines: impl Iterator<Item = &'a Excerpt>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Scenario {
    let line = |text: &Excerpt, readings| Line { span: text.span(), text: text.text().to_owned(), readings };
    let mut stage = Stage::Giving;
    let mut lines: Vec<_> = lines.map(|text| line(text, stage.admit(readings(text)))).collect();
    if lines.is_empty() {
        lines.push(line(name, Err("this scenario has no lines".to_owned())));
    }
    for line in &lines {
        if let Err(message) = &line.readings {
            diagnostics.push(Diagnostic::error("unreadable-scenario-line", line.span, message));
        }
    }
    Scenario { name: name.clone(), lines }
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
    fn admit(&mut self, readings: Parsed<Vec<Statement>>) -> Parsed<Vec<Statement>> {
        match (readings.as_ref().ok().and_then(|readings| readings.first()), *self) {
            (Some(Statement::Given(_)), Self::Moving | Self::Stopped) => {
                return Err("a \"given\" line must come before the first move or \"until\"".to_owned());
            }
            (Some(Statement::Expect(_)), Self::Giving | Self::Moving) => {
                *self = Self::Unknown;
                return Err("an \"expect\" needs an \"until:\" line before it, to say when to look".to_owned());
            }
            (Some(Statement::Move(..)), _) | (Some(Statement::Cannot(..)), Self::Giving) => *self = Self::Moving,
            (Some(Statement::Until(_)), _) => *self = Self::Stopped,
            (Some(Statement::Given(_) | Statement::Expect(_) | Statement::Dice(_) | Statement::Cannot(..)), _) => {}
            (None, _) => *self = Self::Unknown,
        }
        readings
    }
}

fn readings(line: &Excerpt) -> Parsed<Vec<Statement>> {
    if let Some((word, value)) = line.split_at_first(':') {
        match plain(word.text()).as_str() {
            "dice" => return Ok(vec![Statement::Dice(faces(&value)?)]),
            "until" => return Ok(vec![Statement::Until(until(&value)?)]),
            _ => {}
        }
    }
    let (word, rest) = line.first_word();
    match plain(word.text()).as_str() {
        "given" => Ok(facts::given(&rest)?.into_iter().map(Statement::Given).collect()),
        "expect" => Ok(facts::expected(&rest)?.into_iter().map(Statement::Expect).collect()),
        "dark" => moves::read(Player::Dark, &rest),
        "light" => moves::read(Player::Light, &rest),
        word @ ("dice" | "until") => Err(format!("\"{word}\" needs a colon after it")),
        word => Err(unknown_word("the start of a scenario line", word.trim_end_matches(':'), &OPENERS)),
    }
}

fn until(value: &Excerpt) -> Parsed<Until> {
    Until::from_name(value.text()).ok_or_else(|| {
        let stops = "attack ends, step ends, turn ends, next choice";
        format!("play cannot stop at {}; write {stops}, {STEPS}", quoted(value.text()))
    })
}
