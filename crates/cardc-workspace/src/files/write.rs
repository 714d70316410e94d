//! Writing a result, whole or not at all, and never over an input.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use super::{cause, folder_of, identity, name, read};
use cardc_core::InputError;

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
