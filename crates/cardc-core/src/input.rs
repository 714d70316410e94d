//! Files as a front end hands them over, and how each is told apart.

use cardc_formats::{FileKind, add_workbook, file_kind, is_workbook, limits};
use cardc_source::{FileId, Sources};

use crate::games::{Language, with_game};
use crate::{GameKind, pool};

/// The name and content of a file. The name appears in messages, and gives a set with no code its code.
#[derive(Clone, Debug)]
pub struct Input {
    pub(crate) name: String,
    pub(crate) bytes: Vec<u8>,
    pub(crate) in_folder: bool,
}

/// A file or an argument that can't be used at all. Faults within a usable file are [`Diagnostic`](crate::Diagnostic)s.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{subject}: {cause}")]
#[non_exhaustive]
pub struct InputError {
    /// The file's name, or the argument.
    pub subject: String,
    pub cause: String,
}

const EMPTY: &str = "this file is empty";
const SPREADSHEETS: [&str; 4] = ["xlsx", "xlsm", "xls", "ods"];
const TEXTS: [&str; 6] = ["cards", "txt", "tsv", "tab", "csv", "json"];

impl Input {
    /// The most bytes that a file may hold. Only a pool or a spreadsheet may come near it.
    pub const MAX_BYTES: usize = 128 << 20;

    /// A file that was asked for by name. It must be what it is used as.
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), bytes: bytes.into(), in_folder: false }
    }

    /// A file that was found in a folder. It is passed over unless it is a set file.
    pub fn in_folder(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { in_folder: true, ..Self::new(name, bytes) }
    }

    /// The same file with other content.
    pub fn with_bytes(&self, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: self.name.clone(), bytes: bytes.into(), in_folder: self.in_folder }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The files of [`Project::example`](crate::Project::example).
    pub fn example_set(game: GameKind) -> Vec<Self> {
        with_game!(game, G => G::EXAMPLE_SET).iter().map(Self::embedded).collect()
    }

    /// The two decks of [`Project::example`](crate::Project::example).
    pub fn example_decks(game: GameKind) -> Vec<Self> {
        with_game!(game, G => G::EXAMPLE_DECKS).iter().map(Self::embedded).collect()
    }

    /// Whether a file of this name in a folder is worth reading.
    pub fn may_be_set(name: &str) -> bool {
        has_extension(name, &TEXTS) || Self::is_named_as_spreadsheet(name)
    }

    pub fn is_named_as_spreadsheet(name: &str) -> bool {
        has_extension(name, &SPREADSHEETS)
    }

    /// Whether this is a set that cardc reads, in any format.
    pub fn is_set(&self) -> bool {
        self.is_of_kind(FileKind::is_set)
    }

    /// Whether this is a deck list, in any format.
    pub fn is_deck(&self) -> bool {
        self.is_of_kind(|kind| kind == FileKind::Deck)
    }

    fn is_of_kind(&self, is_meant: fn(FileKind) -> bool) -> bool {
        let mut sources = Sources::new();
        self.open(&mut sources).is_ok_and(|files| files.into_iter().any(|file| is_meant(file_kind(&sources, file))))
    }

    /// Whether this is a set file or a deck: someone's own work, which output must not replace.
    pub fn is_source(&self) -> bool {
        let mut sources = Sources::new();
        match self.decode(&mut sources) {
            Ok(file) => file_kind(&sources, file) != FileKind::Unrelated,
            Err(_) => is_workbook(&self.bytes) || has_extension(&self.name, &SPREADSHEETS),
        }
    }

    pub(crate) fn embedded(file: &cardc_cards::File) -> Self {
        Self::new(file.name, file.text)
    }

    /// Adds the file's text to `sources`, if it has any.
    pub(crate) fn decode(&self, sources: &mut Sources) -> Result<FileId, InputError> {
        self.check_size()?;
        let file = sources.add_bytes(&self.name, &self.bytes).map_err(|error| self.error(error.to_string()))?;
        if sources.text(file).trim().is_empty() {
            return Err(self.error(EMPTY));
        }
        self.bounded(sources, file)
            .or_else(|error| if pool::is_like_pool(sources, file) { Ok(file) } else { Err(error) })
    }

    /// Adds the file's text, or each sheet of a spreadsheet that is not blank. There is at least one.
    pub(crate) fn open(&self, sources: &mut Sources) -> Result<Vec<FileId>, InputError> {
        if !is_workbook(&self.bytes) {
            return Ok(vec![self.decode(sources)?]);
        }
        self.check_size()?;
        let sheets = add_workbook(sources, &self.name, &self.bytes).map_err(|cause| self.error(cause))?;
        if sheets.is_empty() {
            Err(self.error(EMPTY))
        } else {
            sheets.into_iter().map(|sheet| self.bounded(sources, sheet)).collect()
        }
    }

    fn bounded(&self, sources: &Sources, file: FileId) -> Result<FileId, InputError> {
        limits::excess(sources.text(file)).map_or(Ok(file), |cause| Err(self.error(cause)))
    }

    pub(crate) fn check_size(&self) -> Result<(), InputError> {
        if self.bytes.len() > Self::MAX_BYTES {
            return Err(self.error(format!("this file is larger than {} MB", Self::MAX_BYTES >> 20)));
        }
        Ok(())
    }

    pub(crate) fn error(&self, cause: impl Into<String>) -> InputError {
        InputError::new(&self.name, cause)
    }
}

impl InputError {
    pub fn new(subject: impl Into<String>, cause: impl Into<String>) -> Self {
        Self { subject: subject.into(), cause: cause.into() }
    }
}

pub(crate) fn has_extension(name: &str, extensions: &[&str]) -> bool {
    name.rsplit_once('.').is_some_and(|(_, own)| extensions.iter().any(|one| one.eq_ignore_ascii_case(own)))
}
