//! The files that the studio was started on, as they were last read.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use cardc_core::editor::Editor;
use cardc_core::{Input, InputError, Project};
use cardc_workspace::files::{self, Found};
use cardc_workspace::workspace::Workspace;

use crate::refusal::Refusal;

pub struct Desk {
    pub workspace: Workspace,
    /// Those that were named, beside any in the workspace's folders.
    named_decks: Vec<Found>,
    /// The cards as they are saved, which is how they are played.
    pub project: Arc<Project>,
    pub editor: Editor,
    /// It changes when any set does. The page counts cards by their places, so it must have the same.
    pub revision: String,
}

impl Desk {
    pub fn open(workspace: Workspace, named_decks: Vec<Found>) -> Result<Self, InputError> {
        let project = Arc::new(workspace.compile()?);
        let inputs = if workspace.is_example() { Input::example_set(project.game()) } else { workspace.inputs() };
        let (editor, mut hasher) = (Editor::open(&inputs, workspace.rules)?, DefaultHasher::new());
        let sets = inputs.iter().filter(|input| editor.files().any(|file| file == input.name()));
        sets.for_each(|input| (input.name(), input.bytes()).hash(&mut hasher));
        Ok(Self { workspace, named_decks, project, editor, revision: format!("{:016x}", hasher.finish()) })
    }

    /// Reads the files again. If a set can't be read, all stay as they were.
    pub fn refresh(&mut self) -> Result<(), InputError> {
        // A folder also holds notes and decks, which may well be gone.
        self.renew(|file| {
            file.read_again().or_else(|error| if file.input.is_set() { Err(error) } else { Ok(file.clone()) })
        })
    }

    /// Takes in what the studio itself has written to a file.
    pub fn note_saved(&mut self, name: &str, bytes: &[u8]) -> Result<(), InputError> {
        let saved = |file: &Found| Found { path: file.path.clone(), input: file.input.with_bytes(bytes) };
        self.renew(|file| Ok(if file.input.name() == name { saved(file) } else { file.clone() }))
    }

    fn renew(&mut self, current: impl Fn(&Found) -> Result<Found, InputError>) -> Result<(), InputError> {
        let (mut workspace, mut has_changed) = (self.workspace.clone(), false);
        for file in workspace.own.iter_mut().chain(&mut workspace.context) {
            let now = current(file)?;
            has_changed |= now.input.bytes() != file.input.bytes();
            *file = now;
        }
        if has_changed {
            *self = Self::open(workspace, self.named_decks.clone())?;
        }
        Ok(())
    }

    pub fn expect_revision(&self, revision: &str) -> Result<(), Refusal> {
        if revision == self.revision {
            Ok(())
        } else {
            Err(Refusal::stale("The set has changed since this page read it."))
        }
    }

    /// `None` for a file of the context or of the example set.
    pub fn own_file(&self, name: &str) -> Option<&Found> {
        self.workspace.own.iter().find(|file| file.input.name() == name)
    }

    /// The decks that lie in files, each once.
    pub fn deck_files(&self) -> impl Iterator<Item = &Found> {
        let is_named = |file: &Found| {
            self.named_decks.iter().any(|deck| files::identity(&deck.path) == files::identity(&file.path))
        };
        self.named_decks
            .iter()
            .chain(self.workspace.own.iter().filter(move |file| file.input.is_deck() && !is_named(file)))
    }
}
