//! A `cardc.toml` on disk, and the files that it names.

use std::path::{Path, PathBuf};

use cardc_core::{Config, InputError};

use super::Leads;
use crate::files::{self, Found};

/// A `cardc.toml`, and where it lies.
#[derive(Clone)]
pub struct Manifest {
    pub file: PathBuf,
    pub config: Config,
}

impl Manifest {
    pub fn read(file: PathBuf) -> Result<Self, InputError> {
        Ok(Self { config: Config::read(&files::read(&file)?)?, file })
    }

    /// The nearest at or above the first path, or else at or above the current folder.
    pub fn nearest(paths: &[PathBuf]) -> Result<Option<Self>, InputError> {
        let here = Path::new(".");
        let above = |start: &Path| {
            let start = start.canonicalize().ok()?;
            let folder = start.ancestors().find(|folder| folder.join(Config::FILE_NAME).is_file())?;
            Some(files::relative(folder, here).join(Config::FILE_NAME))
        };
        paths.first().and_then(|path| above(path)).or_else(|| above(here)).map(Self::read).transpose()
    }

    /// A path of the file, as seen from the current folder.
    pub fn resolve(&self, path: &str) -> PathBuf {
        self.file.parent().unwrap_or(Path::new("")).join(path).components().collect()
    }

    pub fn paths(&self) -> Result<Vec<PathBuf>, InputError> {
        self.existing("paths", &self.config.paths)
    }

    pub fn context(&self) -> Result<Vec<PathBuf>, InputError> {
        self.existing("context", &self.config.context)
    }

    fn existing(&self, key: &str, paths: &[String]) -> Result<Vec<PathBuf>, InputError> {
        let existing = |written: &String| {
            let cause = || format!("{key} names \"{written}\", but there is no such file or folder");
            let path = Some(self.resolve(written)).filter(|path| path.exists());
            path.ok_or_else(|| InputError::new(files::name(&self.file), cause()))
        };
        paths.iter().map(existing).collect()
    }

    /// Whether any file is one of the project's sets. A pool that was built from them is not: it holds the context already.
    pub(super) fn holds_any(&self, files: &[Found]) -> bool {
        let all: Vec<_> = self.config.paths.iter().chain(&self.config.context).map(|path| self.resolve(path)).collect();
        let leads = Leads::new(&all);
        files.iter().any(|file| leads.closeness(file).is_some() && file.input.is_set())
    }
}
