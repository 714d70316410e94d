//! Reading the paths of a call, and writing a result.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Component, Path, PathBuf};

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

fn folder(path: &Path, mut is_new: impl FnMut(PathBuf) -> bool) -> Result<Vec<Found>, InputError> {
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

/// Refuses to put a result in place of an input, or of any other set file or deck.
pub fn check_output(output: &Path, inputs: &[PathBuf]) -> Result<(), InputError> {
    let cause = if output.is_dir() {
        "this is a folder; name a file in it"
    } else if !folder_of(output).is_dir() {
        "its folder does not exist"
    } else if inputs.iter().any(|input| identity(input) == identity(output)) {
        "this file is an input, and is not overwritten; give the output another name"
    } else if output.is_file() && !opens_like_pool(output) && read(output)?.is_source() {
        "this is a set file or a deck, and is not overwritten; give the output another name"
    } else if fs::metadata(output).is_ok_and(|file| file.permissions().readonly()) {
        "this file is read-only"
    } else {
        return Ok(());
    };
    Err(InputError::new(name(output), cause))
}

/// A pool is large, and shows in its first bytes.
fn opens_like_pool(path: &Path) -> bool {
    let mut start = [0; 10];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == *br#"{"format":"#
}

/// Writes beside the file and then renames, so that it is never seen half written.
pub fn write(output: &Path, bytes: &[u8]) -> Result<(), InputError> {
    write_with(output, |file| file.write_all(bytes))
}

/// The same, for content that is made as it is written.
pub fn write_with(
    output: &Path,
    content: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
) -> Result<(), InputError> {
    let fill = |file: &File| {
        let mut buffered = BufWriter::with_capacity(1 << 16, file);
        content(&mut buffered).and_then(|()| buffered.flush())
    };
    let write = || {
        // Renaming would replace a device or a pipe instead of writing to it.
        if output.exists() && !output.is_file() {
            return fill(&File::create(output)?);
        }
        let target = identity(output);
        let draft = tempfile::Builder::new().make_in(folder_of(&target), |path| File::create_new(path))?;
        fill(draft.as_file())?;
        if let Ok(old) = fs::metadata(&target) {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.as_file().sync_all()?;
        draft.persist(&target).map(drop).map_err(|failure| failure.error)
    };
    write().map_err(|error| InputError::new(name(output), format!("this file can't be written: {}", cause(&error))))
}

pub fn failed(subject: impl Into<String>, error: &io::Error) -> InputError {
    InputError::new(subject, cause(error))
}

fn cause(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "there is no such file or folder".into(),
        io::ErrorKind::PermissionDenied => "permission is denied".into(),
        _ => error.to_string(),
    }
}

pub fn name(path: &Path) -> String {
    path.display().to_string()
}

/// A file's name as it is written on any system.
pub fn with_slashes(name: &str) -> String {
    name.replace(std::path::MAIN_SEPARATOR, "/")
}

/// The way from a folder to a path, or the whole path if they are on different drives.
pub fn relative(path: &Path, folder: &Path) -> PathBuf {
    let (path, folder) = (identity(path), identity(folder));
    let shared = path.components().zip(folder.components()).take_while(|(ours, theirs)| ours == theirs).count();
    if shared == 0 {
        return path;
    }
    folder.components().skip(shared).map(|_| Component::ParentDir).chain(path.components().skip(shared)).collect()
}

/// The same for all paths that lead to one file.
pub fn identity(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
