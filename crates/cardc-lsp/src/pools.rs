//! The pool that each open document is compiled in: that of the call's paths, that of its project, or its own.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use cardc_core::editor::Editor;
use cardc_core::{Diagnostic, Input, InputError};
use cardc_workspace::files;
use cardc_workspace::screen::Screen;
use cardc_workspace::workspace::{Manifest, Workspace};
use tempfile::TempDir;

use crate::document::Document;

/// How the name of the folder for the built-in files begins.
const BUILT_IN: &str = "cardc-standard-";

/// One of the editor's ways to check a file.
pub type Check = fn(&mut Editor, &str) -> Result<Vec<Diagnostic>, InputError>;

pub struct Pools {
    paths: Vec<PathBuf>,
    /// Each is read when it is first needed.
    read: Vec<Pool>,
    /// Where the built-in files are put, for the editor to show a definition in them.
    built_in: Option<TempDir>,
}

pub struct Pool {
    pub editor: Editor,
    workspace: Option<Workspace>,
    /// The name in the editor of each open document that is one of its files, by URI.
    names: BTreeMap<String, String>,
}

impl Pools {
    /// Paths that can't be read are a wrong call.
    pub fn new(paths: Vec<PathBuf>) -> Result<Self, InputError> {
        files::find(&paths)?;
        Ok(Self { paths, read: Vec::new(), built_in: None })
    }

    /// Has all files read again.
    pub fn forget(&mut self) {
        self.read.clear();
    }

    /// Takes in a document's new text.
    pub fn update(&mut self, document: &Document) {
        self.read.retain_mut(|pool| match pool.names.get(document.uri.as_str()) {
            Some(name) => {
                let input = Input::new(name, document.text.as_str());
                input.is_set() && pool.editor.update(&input).is_ok()
            }
            None => true,
        });
    }

    /// The pool of a document, and its name there. `None` if it is no set file.
    pub fn of(&mut self, document: &Document, open: &[Document]) -> Result<Option<(&mut Pool, String)>, InputError> {
        let holds = |pool: &Pool| pool.names.contains_key(document.uri.as_str());
        if !self.read.iter().any(holds) {
            // The editor may have started another server for the copy of a built-in file.
            let folder = document.path.as_deref().and_then(|path| path.parent()?.file_name()?.to_str());
            if !input_of(document).is_set() || folder.is_some_and(|name| name.starts_with(BUILT_IN)) {
                return Ok(None);
            }
            let pool = Pool::read(self.workspace_of(document)?, document, open)?;
            self.read.retain(|known| known.names.keys().all(|uri| !pool.names.contains_key(uri)));
            self.read.push(pool);
        }
        let pool = self.read.iter_mut().find(|pool| holds(pool));
        Ok(pool.and_then(|pool| pool.names.get(document.uri.as_str()).cloned().map(|name| (pool, name))))
    }

    pub fn all(&self) -> &[Pool] {
        &self.read
    }

    /// A copy of a built-in file, which lasts as long as the server does.
    pub fn built_in(&mut self, name: &str, text: &str) -> Option<PathBuf> {
        if self.built_in.is_none() {
            self.built_in = tempfile::Builder::new().prefix(BUILT_IN).tempdir().ok();
        }
        let path = self.built_in.as_ref()?.path().join(Path::new(name).file_name()?);
        files::write(&path, text.as_bytes()).ok().map(|()| path)
    }

    fn workspace_of(&self, document: &Document) -> Result<Option<Workspace>, InputError> {
        let Some(path) = document.path.as_ref().filter(|path| path.is_file()) else { return Ok(None) };
        let holds =
            |all: &Workspace| all.own.iter().chain(&all.context).any(|file| files::identity(&file.path) == *path);
        let open = |paths: &[PathBuf], manifest| Workspace::open(paths, manifest, None, None);
        if !self.paths.is_empty() {
            let given = open(&self.paths, Manifest::nearest(&self.paths)?)?;
            if holds(&given) {
                return Ok(Some(given));
            }
        }
        let alone = std::slice::from_ref(path);
        let manifest = Manifest::nearest(alone)?;
        let project = manifest.is_some().then(|| open(&[], manifest.clone())).transpose()?;
        project.filter(holds).map_or_else(|| open(alone, manifest), Ok).map(Some)
    }
}

impl Pool {
    /// The `open` documents stand in for their files.
    fn read(workspace: Option<Workspace>, document: &Document, open: &[Document]) -> Result<Self, InputError> {
        let (mut inputs, mut names) = (Vec::new(), BTreeMap::new());
        for file in workspace.iter().flat_map(|all| all.context.iter().chain(&all.own)) {
            let path = files::identity(&file.path);
            let edited = open.iter().find(|open| open.path.as_ref() == Some(&path));
            match edited.map(|open| (open, Input::new(file.input.name(), open.text.as_str()))) {
                Some((open, input)) if input.is_set() => {
                    names.insert(open.uri.to_string(), input.name().to_owned());
                    inputs.push(input);
                }
                Some(_) | None => inputs.push(file.input.clone()),
            }
        }
        if workspace.is_none() {
            inputs.push(input_of(document));
            names.insert(document.uri.to_string(), inputs[0].name().to_owned());
        }
        Ok(Self { editor: Editor::open(&inputs, workspace.as_ref().and_then(|all| all.rules))?, workspace, names })
    }

    /// Those that `cardc check` shows for one file.
    pub fn diagnostics(&mut self, name: &str, check: Check) -> Result<Vec<Diagnostic>, InputError> {
        let found = check(&mut self.editor, name)?;
        let Some(workspace) = &self.workspace else { return Ok(found) };
        Ok(Screen::new(workspace, workspace.baseline().as_deref())?.sift(found).shown)
    }

    /// The open document that has this name in the editor.
    pub fn document<'d>(&self, name: &str, open: &'d [Document]) -> Option<&'d Document> {
        open.iter().find(|open| self.names.get(open.uri.as_str()).is_some_and(|own| own == name))
    }
}

/// One that has never been saved can only be a `.cards` file or a table by its content.
fn input_of(document: &Document) -> Input {
    Input::new(document.path.as_deref().map_or_else(|| document.uri.to_string(), files::name), document.text.as_str())
}
