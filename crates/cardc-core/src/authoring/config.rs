//! `cardc.toml`: which files form a project, and which of its faults are shown.

mod scope;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use cardc_source::{FileId, Sources, Span};
use serde::Deserialize;
use toml::Spanned;

use crate::diagnostic::shortened;
use crate::{Code, Diagnostic, Edition, GameKind, Input, InputError, Project, Severity};
pub use scope::Scope;

/// What a `cardc.toml` says. Its paths are as written, with `/` between folders, and start from the file's own folder.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Config {
    pub game: Option<GameKind>,
    /// The project's own files and folders.
    pub paths: Vec<String>,
    /// Older sets, which are compiled with the project but not reported on.
    pub context: Vec<String>,
    pub rules: Option<Edition>,
    pub baseline: Option<String>,
    levels: BTreeMap<String, Level>,
    /// By the [`letters`] of the card's name.
    exemptions: BTreeMap<String, Exemption>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Level {
    Allow,
    Warn,
    Error,
}

#[derive(Clone, Debug, Default)]
struct Exemption {
    card: String,
    codes: Vec<String>,
}

/// All that is sure to be in a file of any format.
#[derive(Deserialize)]
struct Label {
    format: Option<Spanned<i64>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    #[serde(rename = "format")]
    _format: Option<i64>,
    game: Option<Spanned<String>>,
    paths: Option<Spanned<Vec<Spanned<String>>>>,
    #[serde(default)]
    context: Vec<Spanned<String>>,
    rules: Option<Spanned<Edition>>,
    baseline: Option<Spanned<String>>,
    #[serde(default)]
    lints: BTreeMap<Spanned<String>, Level>,
    #[serde(default)]
    exemptions: BTreeMap<Spanned<String>, Vec<Spanned<String>>>,
}

struct Reader {
    sources: Sources,
    file: FileId,
}

const FORMAT: i64 = 1;
const BACKSLASH: &str = "write / between folders, since \\ has another meaning within double quotes";

impl Config {
    pub const FILE_NAME: &str = "cardc.toml";

    /// An error names the file, the line and the column.
    pub fn read(input: &Input) -> Result<Self, InputError> {
        let mut sources = Sources::new();
        let file = input.decode(&mut sources)?;
        Reader { sources, file }.config()
    }

    /// The diagnostic at the level that it is given, or nothing if it is allowed. An error always stays one.
    pub fn judge(&self, mut diagnostic: Diagnostic) -> Option<Diagnostic> {
        if diagnostic.is_error() {
            return Some(diagnostic);
        }
        let exemption = diagnostic.card.as_ref().and_then(|card| self.exemptions.get(&letters(card)));
        match self.levels.get(diagnostic.code) {
            _ if exemption.is_some_and(|it| it.codes.iter().any(|code| code == diagnostic.code)) => return None,
            Some(Level::Allow) => return None,
            Some(Level::Error) => diagnostic.severity = Severity::Error,
            Some(Level::Warn) | None => {}
        }
        Some(diagnostic)
    }

    /// The names under `[exemptions]` that no card of the project has.
    pub fn unknown_cards(&self, project: &Project) -> Vec<&str> {
        let known: BTreeSet<_> = project.names().map(|(name, _)| letters(name)).collect();
        self.exemptions.iter().filter(|(key, _)| !known.contains(*key)).map(|(_, it)| it.card.as_str()).collect()
    }
}

/// Letter case and spacing do not matter in a card's name.
fn letters(name: &str) -> String {
    name.split_whitespace().collect::<String>().to_lowercase()
}

impl Reader {
    fn config(&self) -> Result<Config, InputError> {
        // A newer format may have keys that this one lacks, and its number says more than they would.
        self.format(self.parse::<Label>()?)?;
        let written: Written = self.parse()?;
        let game = written.game.as_ref().map(|name| self.game(name)).transpose()?;
        if let Some(rules) = written.rules.as_ref().filter(|_| game.is_some_and(|game| game != GameKind::Swtcg)) {
            return Err(
                self.error(rules.span(), &format!("only {} has editions of its rules", GameKind::Swtcg.title()))
            );
        }
        let paths = match &written.paths {
            None => vec![".".to_owned()],
            Some(paths) if paths.get_ref().is_empty() => {
                return Err(self.error(paths.span(), "name at least one file or folder, as in paths = [\"rim.txt\"]"));
            }
            Some(paths) => self.paths(paths.get_ref())?,
        };
        let level = |(code, level): (&Spanned<String>, &Level)| Ok((self.code(code, *level)?, *level));
        Ok(Config {
            game,
            paths,
            context: self.paths(&written.context)?,
            rules: written.rules.as_ref().map(|rules| *rules.get_ref()),
            baseline: written.baseline.as_ref().map(|path| self.path(path)).transpose()?,
            levels: written.lints.iter().map(level).collect::<Result<_, InputError>>()?,
            exemptions: self.exemptions(&written)?,
        })
    }

    fn exemptions(&self, written: &Written) -> Result<BTreeMap<String, Exemption>, InputError> {
        let mut exemptions = BTreeMap::<_, Exemption>::new();
        for (card, codes) in &written.exemptions {
            let exemption = exemptions.entry(letters(card.get_ref())).or_default();
            exemption.card = card.get_ref().trim().to_owned();
            for code in codes {
                exemption.codes.push(self.code(code, Level::Allow)?);
            }
        }
        Ok(exemptions)
    }

    fn parse<'de, T: Deserialize<'de>>(&'de self) -> Result<T, InputError> {
        toml::from_str(self.sources.text(self.file)).map_err(|error| {
            let cause = match error.message().trim() {
                message if message.contains("escape") || message.contains("unicode") => BACKSLASH.to_owned(),
                message => in_plain_words(message),
            };
            self.error(error.span().unwrap_or_default(), &cause)
        })
    }

    fn format(&self, label: Label) -> Result<(), InputError> {
        let Some(format) = label.format else { return Ok(()) };
        let cause = match *format.get_ref() {
            FORMAT => return Ok(()),
            number @ ..FORMAT => format!("there is no format {number}; write format = {FORMAT}"),
            number => {
                format!("this file has format {number}, which is newer than this cardc reads ({FORMAT}); update cardc")
            }
        };
        Err(self.error(format.span(), &cause))
    }

    fn game(&self, name: &Spanned<String>) -> Result<GameKind, InputError> {
        GameKind::named(name.get_ref()).ok_or_else(|| {
            let names = GameKind::ALL.map(GameKind::name).join("\" or \"");
            self.error(name.span(), &format!("\"{name}\" is not a game that cardc knows; write \"{names}\""))
        })
    }

    fn paths(&self, paths: &[Spanned<String>]) -> Result<Vec<String>, InputError> {
        paths.iter().map(|path| self.path(path)).collect()
    }

    fn path(&self, path: &Spanned<String>) -> Result<String, InputError> {
        match path.get_ref() {
            text if text.trim().is_empty() => Err(self.error(path.span(), "this path is empty")),
            // Such as the \n of "sets\new.txt".
            text if text.contains(char::is_control) => Err(self.error(path.span(), BACKSLASH)),
            text => Ok(text.replace('\\', "/")),
        }
    }

    fn code(&self, code: &Spanned<String>, level: Level) -> Result<String, InputError> {
        let found = Code::named(code.get_ref()).map_err(|cause| self.error(code.span(), &cause))?;
        if found.is_refusal && level != Level::Error {
            let cause = format!(
                "\"{code}\" keeps a card or a file from being used, so it is always an error; a baseline can hide it"
            );
            return Err(self.error(code.span(), &cause));
        }
        Ok(found.name.to_owned())
    }

    fn error(&self, range: Range<usize>, cause: &str) -> InputError {
        let at = self.sources.position(Span::new(self.file, range));
        InputError::new(format!("{}:{}:{}", self.sources.name(self.file), at.line, at.column), shortened(cause, 400))
    }
}

/// serde speaks to programmers.
fn in_plain_words(message: &str) -> String {
    let words = [
        ("unknown field", "unknown key"),
        ("unknown variant", "unknown value"),
        ("invalid type: ", "wrong kind of value: "),
        ("a sequence", "a list in square brackets"),
        ("a string", "text in double quotes"),
        ("a map", "a section"),
        ("wanted string or table", "write this value as a word in double quotes"),
        ("i64", "a whole number"),
        ("`", "\""),
    ];
    words.into_iter().fold(message.to_owned(), |message, (theirs, ours)| message.replace(theirs, ours))
}
