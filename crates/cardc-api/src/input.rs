//! Files as a front end hands them over, and how each is told apart.

use cardc_formats::{FileKind, SetFile, file_kind, read_set};
use cardc_ir::swtcg::Pool;
use cardc_source::{Diagnostic, FileId, Sources, Span};

use crate::pool;

/// The name and content of a file. The name appears in messages, and gives a set with no code its code.
#[derive(Clone, Debug)]
pub struct Input {
    pub(crate) name: String,
    bytes: Vec<u8>,
    in_folder: bool,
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

pub(crate) enum Content {
    Set(SetFile),
    Pool(Pool),
    /// A file in a folder that is no set, with a warning if it may have been meant as one.
    PassedOver(Option<Diagnostic>),
}

const SPREADSHEETS: [&str; 3] = ["xlsx", "xls", "ods"];
const TEXTS: [&str; 5] = ["cards", "txt", "tsv", "tab", "csv"];

impl Input {
    /// The most bytes that a file may hold.
    pub const MAX_BYTES: usize = 64 << 20;

    /// A file that was asked for by name. It must be what it is used as.
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), bytes: bytes.into(), in_folder: false }
    }

    /// A file that was found in a folder. It is passed over unless it is a set file.
    pub fn in_folder(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { in_folder: true, ..Self::new(name, bytes) }
    }

    /// The Dark Side deck and the Light Side deck of [`Project::example`](crate::Project::example).
    pub fn example_decks() -> Vec<Self> {
        cardc_cards::EXAMPLE_DECKS.iter().map(Self::embedded).collect()
    }

    /// Whether a file of this name in a folder is worth reading.
    pub fn may_be_set(name: &str) -> bool {
        has_extension(name, &TEXTS) || has_extension(name, &SPREADSHEETS)
    }

    /// Whether this is a set file or a `.cards` file that cardc reads.
    pub fn is_set(&self) -> bool {
        let mut sources = Sources::new();
        self.decode(&mut sources)
            .is_ok_and(|file| matches!(file_kind(&sources, file), FileKind::Cards | FileKind::Lackey))
    }

    /// Whether this is a set file or a deck: someone's own work, which output must not replace.
    pub fn is_source(&self) -> bool {
        let mut sources = Sources::new();
        match self.decode(&mut sources) {
            Ok(file) => !pool::is_like_pool(sources.text(file)) && file_kind(&sources, file) != FileKind::Unrelated,
            Err(_) => has_extension(&self.name, &SPREADSHEETS),
        }
    }

    pub(crate) fn embedded(file: &cardc_cards::File) -> Self {
        Self::new(file.name, file.text)
    }

    /// Adds the file's text to `sources`, if it has any.
    pub(crate) fn decode(&self, sources: &mut Sources) -> Result<FileId, InputError> {
        if self.bytes.len() > Self::MAX_BYTES {
            return Err(self.error(format!("this file is larger than {} MB", Self::MAX_BYTES >> 20)));
        }
        let file = sources.add_bytes(&self.name, &self.bytes).map_err(|error| self.error(error.to_string()))?;
        if sources.text(file).trim().is_empty() { Err(self.error("this file is empty")) } else { Ok(file) }
    }

    pub(crate) fn read(&self, sources: &mut Sources) -> Result<Content, InputError> {
        let file = match self.decode(sources) {
            Ok(file) => file,
            Err(_) if self.in_folder && self.bytes.trim_ascii().is_empty() => return Ok(Content::PassedOver(None)),
            Err(error) if has_extension(&self.name, &["cards"]) => return Err(error),
            Err(error) => return self.unreadable(error, sources),
        };
        if pool::is_like_pool(sources.text(file)) {
            // A pool beside its sources would give each card twice.
            if self.in_folder {
                return Ok(Content::PassedOver(None));
            }
            return pool::read(sources.text(file)).map(Content::Pool).map_err(|cause| self.error(cause));
        }
        match file_kind(sources, file) {
            FileKind::Cards | FileKind::Lackey => Ok(Content::Set(read_set(sources, file))),
            FileKind::Deck | FileKind::Unrelated if self.in_folder => Ok(Content::PassedOver(None)),
            FileKind::Csv | FileKind::Deck | FileKind::Unrelated => {
                let faults = read_set(sources, file).diagnostics;
                let words: Vec<_> =
                    faults.into_iter().flat_map(|fault| [Some(fault.message), fault.help]).flatten().collect();
                self.unreadable(self.error(words.join("; ")), sources)
            }
        }
    }

    /// A sheet often lies beside the text that was saved from it, so in a folder it is only warned of.
    fn unreadable(&self, error: InputError, sources: &mut Sources) -> Result<Content, InputError> {
        if !self.in_folder {
            return Err(error);
        }
        let place = Span::new(sources.add_text(&self.name, ""), 0..0);
        let warning = Diagnostic::warning("unread-file", place, "this file is passed over").help(error.cause);
        Ok(Content::PassedOver(Some(warning)))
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
