//! Every diagnostic code, with what the manual says of it.

use std::sync::LazyLock;

use cardc_source::Severity;

use crate::card::Card;
use crate::row::Row;
use crate::{Finding, Survey, across, names, rows, rules, swu, wording};

#[derive(Clone, Debug)]
pub struct Code {
    pub name: &'static str,
    pub severity: Severity,
    /// One line.
    pub summary: String,
    /// Markdown.
    pub explanation: String,
    pub(crate) group: &'static str,
}

pub(crate) struct Lint {
    pub name: &'static str,
    pub severity: Severity,
    pub doc: &'static [&'static str],
    pub checks: Checks,
}

pub(crate) struct Checks {
    /// For each text box of a card of any game.
    pub text: Option<fn(&Row) -> Vec<Finding>>,
    pub swtcg: Option<fn(&Card, &Survey) -> Vec<Finding>>,
    pub swu: Option<fn(&swu::Card, &swu::Survey) -> Vec<Finding>>,
}

impl Checks {
    pub const NONE: Self = Self { text: None, swtcg: None, swu: None };
}

/// Declares the `NAME` and `LINT` of a file, with its [`Checks`]; if it lists none, its `check` is for the TCG.
/// The doc comment is the lint's page of the manual: a
/// line of summary, an empty line, and Markdown. A lint that only ever explains why a card is refused is an `Error`.
macro_rules! lint {
    ($(#[doc = $doc:literal])+ $severity:ident $name:literal) => {
        lint! { $(#[doc = $doc])+ $severity $name, swtcg: check }
    };
    ($(#[doc = $doc:literal])+ $severity:ident $name:literal, $($game:ident: $check:expr),+) => {
        pub(crate) const NAME: &str = $name;
        $(#[doc = $doc])+
        pub(crate) const LINT: $crate::code::Lint = $crate::code::Lint {
            name: NAME,
            severity: cardc_source::Severity::$severity,
            doc: &[$($doc),+],
            checks: $crate::code::Checks { $($game: Some($check),)+ ..$crate::code::Checks::NONE },
        };
    };
}
pub(crate) use lint;

pub(crate) const LINTS: [(&str, &[Lint]); 5] = [
    ("Rows", rows::LINTS),
    ("Names", names::LINTS),
    ("Across cards", across::LINTS),
    ("Wording", wording::LINTS),
    ("Rules", rules::LINTS),
];

/// The codes that only other crates give. An entry is a line with the name and the severity, a line of summary, and the
/// explanation; an empty line ends it.
pub(crate) const OTHERS: [(&str, &str); 3] = [
    ("Reading set files", include_str!("codes/files.txt")),
    ("Compiling cards", include_str!("codes/cards.txt")),
    ("Decks", include_str!("codes/decks.txt")),
];

/// Group by group.
pub fn codes() -> &'static [Code] {
    static CODES: LazyLock<Vec<Code>> = LazyLock::new(|| {
        let lints = LINTS.into_iter().flat_map(|(group, lints)| lints.iter().map(move |lint| lint.code(group)));
        lints.chain(OTHERS.into_iter().flat_map(|(group, table)| entries(group, table))).collect()
    });
    &CODES
}

impl Lint {
    fn code(&self, group: &'static str) -> Code {
        let lines = self.doc.iter().map(|line| line.strip_prefix(' ').unwrap_or(line));
        let mut code = Code::new(self.name, self.severity, group, lines);
        code.explanation += match self.checks {
            Checks { text: None, swu: None, .. } => "\n\nOnly for the TCG.",
            Checks { text: None, swtcg: None, .. } => "\n\nOnly for Unlimited.",
            Checks { .. } => "",
        };
        code
    }
}

fn entries(group: &'static str, table: &'static str) -> Vec<Code> {
    let lines: Vec<&str> = table.lines().collect();
    let entry = |lines: &[&'static str]| {
        let (heading, text) = lines.split_first()?;
        let (name, severity) = heading.split_once(' ')?;
        let severity = if severity == "warning" { Severity::Warning } else { Severity::Error };
        Some(Code::new(name, severity, group, text.iter().copied()))
    };
    lines.split(|line| line.is_empty()).filter_map(entry).collect()
}

impl Code {
    fn new<'t>(
        name: &'static str,
        severity: Severity,
        group: &'static str,
        mut lines: impl Iterator<Item = &'t str>,
    ) -> Self {
        let summary = lines.next().unwrap_or_default().to_owned();
        Self { name, severity, summary, explanation: lines.collect::<Vec<_>>().join("\n").trim().to_owned(), group }
    }
}
