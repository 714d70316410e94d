//! What a file holds: a set, a pool, or nothing to compile.

use std::collections::{BTreeMap, BTreeSet};

use cardc_formats::{FileKind, SetFile, file_kind, is_workbook, read_set};
use cardc_source::{Diagnostic, FileId, Sources, Span};

use super::gathered::Gathered;
use crate::games::AnyCards;
use crate::input::has_extension;
use crate::{GameKind, Input, InputError, pool};

pub(crate) enum Content {
    Set(SetFile),
    Pool(AnyCards),
    /// A file in a folder that is no set, with a warning if it may have been meant as one.
    PassedOver(Option<Diagnostic>),
}

/// The files that have been read, by their names without extension, in lower case.
#[derive(Default)]
pub(crate) struct Stems(BTreeMap<Option<String>, Vec<FileId>>);

impl Input {
    /// The game of a set file or a pool, if it tells one.
    pub fn game(&self) -> Option<GameKind> {
        Gathered::read(std::slice::from_ref(self)).ok()?.game().ok()?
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
            return Err(self.error(in_words([damage.clone()])));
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
        self.unreadable(self.error(in_words(faults)), sources)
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
}

fn in_words(faults: impl IntoIterator<Item = Diagnostic>) -> String {
    let words: Vec<_> = faults.into_iter().flat_map(|fault| [Some(fault.message), fault.help]).flatten().collect();
    words.join("; ")
}
