//! How a path is shown, and whether two are the same file.

use std::fs::{self};
use std::path::{Component, Path, PathBuf};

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
