//! Applying the safe fixes of diagnostics to the bytes of their files.

mod cell;
mod guard;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use cardc_source::{DecodeError, RewriteError, Sources, rewrite};

use crate::authoring::gathered::Gathered;
use crate::{Diagnostic, Edition, Input, InputError, Project, pool};
use cell::Cells;

/// The outcome of fixing. Nothing is written: that is left to the caller.
#[derive(Debug)]
#[non_exhaustive]
pub struct Fixes {
    /// The files that changed.
    pub files: Vec<FixedFile>,
    /// The project as it is with these files.
    pub project: Project,
    /// The diagnostics whose fix is not applied after all, each with the reason.
    pub withheld: Vec<(Diagnostic, String)>,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FixedFile {
    pub name: String,
    /// In the file's own encoding.
    pub bytes: Vec<u8>,
    pub old_text: String,
    pub new_text: String,
    /// How many fixes it got.
    pub count: usize,
}

/// The bytes of the files that may be changed, by name.
type Files = BTreeMap<String, Vec<u8>>;

/// One diagnostic's fix, in the spelling that its cell needs.
struct Mend {
    diagnostic: Diagnostic,
    file: String,
    /// In the order of the text, and never none.
    edits: Vec<(Range<usize>, String)>,
}

/// The project before any fix.
struct Origin<'o> {
    inputs: &'o [Input],
    files: Files,
    rules: Option<Edition>,
}

struct State {
    files: Files,
    project: Project,
    cells: Cells,
}

/// One round of fixes, which all start from the same files.
struct Pass<'p> {
    origin: &'p Origin<'p>,
    start: &'p State,
    kept: Vec<&'p Mend>,
    result: Option<State>,
    withheld: Vec<(Diagnostic, String)>,
}

/// Fixes that touch one another take a pass each, and one fix may bring another to light.
const MAX_PASSES: usize = 50;

impl Fixes {
    /// Applies the safe fixes of the diagnostics that `shown` gives for a project, until none is left.
    ///
    /// `editable` has the name and bytes of each of the `inputs` that may be changed. The files are compiled again, and
    /// no fix is kept that changes a card's name or IR, or that brings a new error.
    pub fn find(
        inputs: &[Input],
        editable: BTreeMap<String, Vec<u8>>,
        rules: Option<Edition>,
        shown: impl Fn(&Project) -> Vec<Diagnostic>,
    ) -> Result<Self, InputError> {
        let origin = &Origin { inputs, files: editable, rules };
        let mut state = origin.with(origin.files.clone())?;
        let (mut history, mut counts, mut withheld) = (Vec::new(), BTreeMap::<String, usize>::new(), Vec::new());
        // A pass depends on the files alone, so a second run ends where this one does, even if two fixes undo each other.
        while history.len() < MAX_PASSES && !history.contains(&state.files) {
            history.push(state.files.clone());
            let mends = state.mends(shown(&state.project));
            let mut pass = Pass { origin, start: &state, kept: Vec::new(), result: None, withheld: Vec::new() };
            pass.run(&mends);
            pass.kept.iter().for_each(|mend| *counts.entry(mend.file.clone()).or_default() += 1);
            withheld = pass.withheld;
            state = pass.result.unwrap_or(state);
        }
        let mut files = Vec::new();
        for ((name, bytes), old) in state.files.into_iter().zip(origin.files.values()) {
            if bytes != *old {
                let (old_text, new_text) = (text_of(&name, old)?, text_of(&name, &bytes)?);
                let count = counts.get(&name).copied().unwrap_or_default();
                files.push(FixedFile { name, bytes, old_text, new_text, count });
            }
        }
        Ok(Self { files, project: state.project, withheld })
    }

    /// Why a file with these bytes can't be written back, if it can't.
    pub fn obstacle(bytes: &[u8]) -> Option<&'static str> {
        let mut sources = Sources::new();
        match sources.add_bytes("", bytes) {
            Ok(file) if pool::is_like_pool(&sources, file) => {
                Some("it is a pool; fix its set files and build it again")
            }
            Ok(_) => None,
            Err(DecodeError::Spreadsheet) => {
                Some("it is a spreadsheet, which cardc does not write; make the changes by hand")
            }
            Err(_) => Some("it is not text"),
        }
    }
}

impl Origin<'_> {
    fn with(&self, files: Files) -> Result<State, InputError> {
        let current = |input: &Input| match files.get(&input.name) {
            Some(bytes) if self.files.get(&input.name) != Some(bytes) => Input::new(&input.name, bytes.clone()),
            // This may be a file that is passed over in its folder.
            Some(_) | None => input.clone(),
        };
        let gathered = Gathered::read(&self.inputs.iter().map(current).collect::<Vec<_>>())?;
        let cells = Cells::of(&gathered);
        Ok(State { files, project: gathered.compile(self.rules)?, cells })
    }
}

impl State {
    /// In the order of the files and their text.
    fn mends(&self, diagnostics: Vec<Diagnostic>) -> Vec<Mend> {
        let mend = |diagnostic: Diagnostic| {
            let edit = diagnostic.fix.as_ref().filter(|edit| edit.is_safe && self.files.contains_key(&edit.file))?;
            Some(Mend { file: edit.file.clone(), edits: self.cells.spell(edit, &self.project.sources), diagnostic })
        };
        let mut mends: Vec<_> = diagnostics.into_iter().filter_map(mend).collect();
        mends.sort_by_key(|mend| (mend.file.clone(), mend.range().start, mend.range().end));
        mends
    }
}

impl<'p> Pass<'p> {
    /// Tries the fixes that touch no earlier one. Only if none of them is kept do the others get their turn in this pass.
    fn run(&mut self, mends: &'p [Mend]) {
        let mut waiting: Vec<_> = mends.iter().collect();
        while self.kept.is_empty() && !waiting.is_empty() {
            let mut last: Option<&Mend> = None;
            let batch;
            (batch, waiting) = waiting.into_iter().partition(|mend| {
                let is_free = last.is_none_or(|last| last.file != mend.file || last.range().end < mend.range().start);
                last = if is_free { Some(mend) } else { last };
                is_free
            });
            self.sift(batch);
        }
    }

    /// Keeps as much of a batch as does no harm. A compile is dear, so the cards that were harmed guide the search.
    fn sift(&mut self, batch: Vec<&'p Mend>) {
        let (reason, harmed) = match self.attempt(&batch) {
            Ok(state) => match guard::harmed(&self.start.project, &state.project) {
                harmed if harmed.is_empty() => {
                    self.kept.extend(batch);
                    self.result = Some(state);
                    return;
                }
                harmed => ("it would change how a card is read".to_owned(), harmed),
            },
            Err(cause) => (cause, BTreeSet::new()),
        };
        let is_suspect = |mend: &&Mend| mend.diagnostic.card.is_some() && harmed.contains(&mend.diagnostic.card);
        let (mut first, mut second): (Vec<_>, Vec<_>) = batch.into_iter().partition(|mend| !is_suspect(mend));
        if first.is_empty() {
            let mut cards = BTreeSet::new();
            (first, second) = second.into_iter().partition(|mend| cards.insert(&mend.diagnostic.card));
        } else if second.is_empty() {
            second = first.split_off(first.len().div_ceil(2));
        }
        if second.is_empty() {
            // One fix, or one for each harmed card.
            self.withheld.extend(first.into_iter().map(|mend| (mend.diagnostic.clone(), reason.clone())));
        } else {
            self.sift(first);
            self.sift(second);
        }
    }

    fn attempt(&self, batch: &[&Mend]) -> Result<State, String> {
        let edited = |(name, bytes): (&String, &Vec<u8>)| {
            let mends = self.kept.iter().chain(batch).filter(|mend| mend.file == *name);
            let edits: Vec<_> = mends.flat_map(|mend| mend.edits.iter().cloned()).collect();
            Ok((name.clone(), if edits.is_empty() { bytes.clone() } else { rewrite(bytes, &edits)? }))
        };
        let files = self.start.files.iter().map(edited).collect::<Result<_, RewriteError>>();
        self.origin.with(files.map_err(|error| error.to_string())?).map_err(|error| error.cause)
    }
}

impl Mend {
    fn range(&self) -> Range<usize> {
        let (first, last) = (self.edits.first(), self.edits.last());
        first.map_or(0, |(range, _)| range.start)..last.map_or(0, |(range, _)| range.end)
    }
}

fn text_of(name: &str, bytes: &[u8]) -> Result<String, InputError> {
    let mut sources = Sources::new();
    let file = sources.add_bytes(name, bytes).map_err(|error| InputError::new(name, error.to_string()))?;
    Ok(sources.text(file).to_owned())
}

#[cfg(test)]
mod tests;
