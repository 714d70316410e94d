//! Reading the paths of a call.

mod paths;
mod write;

pub use paths::{folder_of, identity, name, relative, with_slashes};
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
pub use write::{check_output, write, write_with};

use cardc_core::{Fixes, Input, InputError};
use walkdir::{DirEntry, WalkDir};

/// A file, and where it was found.
#[derive(Clone)]
pub struct Found {
    pub path: PathBuf,
    pub input: Input,
}

impl Found {
    /// The file as it is now.
    pub fn read_again(&self) -> Result<Self, InputError> {
        Ok(Self { path: self.path.clone(), input: self.input.with_bytes(bytes(&self.path)?) })
    }

    /// Why the file can't be written back, if it can't.
    pub fn obstacle(&self) -> Option<&'static str> {
        Fixes::obstacle(self.input.bytes()).or_else(|| match fs::metadata(&self.path) {
            Ok(data) if !data.is_file() => Some("it is not a plain file"),
            Ok(data) if data.permissions().readonly() && self.input.is_set() => Some("it is read-only"),
            Ok(_) | Err(_) => None,
        })
    }

    /// Whether the file is still as it was read.
    pub fn is_current(&self) -> Result<bool, InputError> {
        Ok(bytes(&self.path)? == self.input.bytes())
    }

    /// Writes the file, unless that would undo another program's change.
    pub fn replace(&self, bytes: &[u8]) -> Result<(), InputError> {
        if !self.is_current()? {
            let cause = "this file was changed while it was checked, and is left alone; run again";
            return Err(InputError::new(name(&self.path), cause));
        }
        write(&self.path, bytes)
    }
}

/// The content of the files that [`find`] finds.
pub fn gather(paths: &[PathBuf]) -> Result<Vec<Input>, InputError> {
    Ok(find(paths)?.into_iter().map(|file| file.input).collect())
}

/// The files that the paths stand for: each once, in the order of the paths and, within a folder, of their names.
pub fn find(paths: &[PathBuf]) -> Result<Vec<Found>, InputError> {
    // A file that is named outright must be usable, even if a folder among the paths holds it too.
    let named: BTreeSet<PathBuf> = paths.iter().map(|path| identity(path)).collect();
    let mut seen = BTreeSet::new();
    let mut inputs = Vec::new();
    for path in paths {
        if path.is_dir() {
            let is_new = |file: PathBuf| !named.contains(&file) && seen.insert(file);
            inputs.extend(folder(path, is_new)?);
        } else if seen.insert(identity(path)) {
            inputs.push(Found { path: path.clone(), input: read(path)? });
        }
    }
    Ok(inputs)
}

pub fn read(path: &Path) -> Result<Input, InputError> {
    Ok(Input::new(name(path), bytes(path)?))
}

pub(super) fn folder(path: &Path, mut is_new: impl FnMut(PathBuf) -> bool) -> Result<Vec<Found>, InputError> {
    // Spreadsheets and editors leave lock files and drafts under such names.
    let is_hidden = |entry: &DirEntry| entry.depth() > 0 && entry.file_name().to_string_lossy().starts_with(['.', '~']);
    let (mut inputs, mut has_set) = (Vec::new(), false);
    for entry in
        WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter().filter_entry(|entry| !is_hidden(entry))
    {
        let file = match entry {
            Ok(entry) if entry.file_type().is_file() && Input::may_be_set(&name(entry.path())) => entry.into_path(),
            Ok(_) => continue,
            Err(error) => match (error.path().unwrap_or(path), error.io_error()) {
                (at, Some(cause)) if at.is_dir() || Input::may_be_set(&name(at)) => {
                    return Err(failed(name(at), cause));
                }
                // A link that leads nowhere, or back to a folder that is being read.
                _ => continue,
            },
        };
        let input = Input::in_folder(name(&file), bytes(&file)?);
        has_set = has_set || input.is_set();
        if is_new(identity(&file)) {
            inputs.push(Found { path: file, input });
        }
    }
    let cause = "this folder holds no set file (a .cards file, Unlimited's JSON, or a sheet as .txt, .tsv, .csv, .xlsx or .ods)";
    if has_set { Ok(inputs) } else { Err(InputError::new(name(path), cause)) }
}

/// The first file of this name that lies in the folder of one of the paths, or else in the folder above one.
pub fn near(paths: &[PathBuf], name: &str) -> Option<PathBuf> {
    let folders = paths.iter().map(|path| if path.is_dir() { path } else { folder_of(path) });
    let beside = folders.clone().map(|folder| folder.join(name));
    beside.chain(folders.map(|folder| folder.join("..").join(name))).find(|file| file.is_file())
}

/// One byte past the limit is enough for the file to be refused.
pub fn bytes(path: &Path) -> Result<Vec<u8>, InputError> {
    if path.is_dir() {
        return Err(InputError::new(name(path), "this is a folder, not a file"));
    }
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| {
        let most = Input::MAX_BYTES as u64 + 1;
        bytes.reserve_exact(file.metadata().map_or(0, |data| data.len()).min(most) as usize);
        file.take(most).read_to_end(&mut bytes)
    });
    read.map(|_| bytes).map_err(|error| failed(name(path), &error))
}

pub fn failed(subject: impl Into<String>, error: &io::Error) -> InputError {
    InputError::new(subject, cause(error))
}

pub(super) fn cause(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "there is no such file or folder".into(),
        io::ErrorKind::PermissionDenied => "permission is denied".into(),
        _ => error.to_string(),
    }
}
