//! Files as a front end hands them over, and how each is told apart.

use std::collections::{BTreeMap, BTreeSet};

use cardc_formats::{FileKind, SetFile, add_workbook, file_kind, is_workbook, read_set};
use cardc_source::{Diagnostic, FileId, Sources, Span};

use crate::games::{AnyCards, Language, with_game};
use crate::{GameKind, pool};

/// The name and content of a file. The name appears in messages, and gives a set with no code its code.
#[derive(Clone, Debug)]
pub struct Input {
    pub(crate) name: String,
    pub(crate) bytes: Vec<u8>,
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
    Pool(AnyCards),
    /// A file in a folder that is no set, with a warning if it may have been meant as one.
    PassedOver(Option<Diagnostic>),
}

/// The files that have been read, by their names without extension, in lower case.
#[derive(Default)]
pub(crate) struct Stems(BTreeMap<Option<String>, Vec<FileId>>);

const EMPTY: &str = "this file is empty";
const SPREADSHEETS: [&str; 4] = ["xlsx", "xlsm", "xls", "ods"];
const TEXTS: [&str; 6] = ["cards", "txt", "tsv", "tab", "csv", "json"];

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
        has_extension(name, &TEXTS) || has_extension(name, &SPREADSHEETS)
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

    /// The game of a set file or a pool, if it tells one.
    pub fn game(&self) -> Option<GameKind> {
        crate::gathered::Gathered::read(std::slice::from_ref(self)).ok()?.game().ok()?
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
        if sources.text(file).trim().is_empty() { Err(self.error(EMPTY)) } else { Ok(file) }
    }

    /// Adds the file's text, or each sheet of a spreadsheet that is not blank. There is at least one.
    pub(crate) fn open(&self, sources: &mut Sources) -> Result<Vec<FileId>, InputError> {
        if !is_workbook(&self.bytes) {
            return Ok(vec![self.decode(sources)?]);
        }
        self.check_size()?;
        let sheets = add_workbook(sources, &self.name, &self.bytes).map_err(|cause| self.error(cause))?;
        if sheets.is_empty() { Err(self.error(EMPTY)) } else { Ok(sheets) }
    }

    pub(crate) fn check_size(&self) -> Result<(), InputError> {
        if self.bytes.len() > Self::MAX_BYTES {
            return Err(self.error(format!("this file is larger than {} MB", Self::MAX_BYTES >> 20)));
        }
        Ok(())
    }

    pub(crate) fn read(&self, sources: &mut Sources, stems: &mut Stems) -> Result<Content, InputError> {
        let files = match self.open(sources) {
            Ok(files) => files,
            Err(_) if self.in_folder && self.bytes.trim_ascii().is_empty() => return Ok(Content::PassedOver(None)),
            Err(error) if has_extension(&self.name, &["cards"]) => return Err(error),
            Err(error) => return self.unreadable(error, sources),
        };
        let namesakes = stems.0.entry(self.name.rsplit_once('.').map(|(stem, _)| stem.to_lowercase())).or_default();
        namesakes.extend(&files);
        if pool::is_like_pool(sources, files[0]) {
            // A pool beside its sources would give each card twice.
            if self.in_folder {
                return Ok(Content::PassedOver(None));
            }
            return pool::read(sources.text(files[0])).map(Content::Pool).map_err(|cause| self.error(cause));
        }
        let (sets, others): (Vec<_>, Vec<_>) = files.into_iter().partition(|file| file_kind(sources, *file).is_set());
        let Some((first, further)) = sets.split_first() else { return self.no_set(&others, sources) };
        let mut set = read_set(sources, *first);
        if let Some(damage) = set.diagnostics.iter().find(|fault| fault.code == "not-a-set-file") {
            return Err(self.error(&damage.message));
        }
        further.iter().for_each(|sheet| set.append(read_set(sources, *sheet)));
        for sheet in others.into_iter().filter(|sheet| file_kind(sources, *sheet) != FileKind::Deck) {
            let warning = Diagnostic::warning("unread-file", Span::new(sheet, 0..0), "this sheet is passed over");
            set.diagnostics.push(warning.help("it has no header row with Name, Type and Text"));
        }
        match self.twin(&set, namesakes, sources) {
            Some(twin) => {
                let cause = format!("it is another copy of {twin}, which is read; name this one to read it instead");
                self.unreadable(self.error(cause), sources)
            }
            None => Ok(Content::Set(set)),
        }
    }

    fn no_set(&self, files: &[FileId], sources: &mut Sources) -> Result<Content, InputError> {
        // Notes are kept as text, but a table that is no deck was likely meant as a set.
        let is_table = is_workbook(&self.bytes) || has_extension(&self.name, &["csv", "tsv"]);
        if self.in_folder && (!is_table || files.iter().any(|file| file_kind(sources, *file) == FileKind::Deck)) {
            return Ok(Content::PassedOver(None));
        }
        let faults = read_set(sources, files[0]).diagnostics;
        let words: Vec<_> = faults.into_iter().flat_map(|fault| [Some(fault.message), fault.help]).flatten().collect();
        self.unreadable(self.error(words.join("; ")), sources)
    }

    /// A sheet often lies beside the text that was saved from it, and the two would give each card twice. This is an
    /// earlier file that differs only in its extension, and has most of the same cards.
    fn twin(&self, set: &SetFile, namesakes: &[FileId], sources: &Sources) -> Option<String> {
        let earlier = namesakes.iter().filter(|file| self.in_folder && sources.path(**file) != self.name);
        let cards: Vec<_> = earlier.flat_map(|file| read_set(sources, *file).cards).collect();
        let names: BTreeSet<_> = cards.iter().map(|card| (card.name.text(), &card.set)).collect();
        let shared = set.cards.iter().filter(|card| names.contains(&(card.name.text(), &card.set))).count();
        let has_only_cards = set.keywords.is_empty() && set.errata.is_empty() && set.scenarios.is_empty();
        let file = cards.first()?.name.span().file;
        (has_only_cards && shared * 2 > set.cards.len()).then(|| sources.path(file).to_owned())
    }

    /// A folder holds all kinds of files, so there one that can't be used is only warned of.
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
