//! Which diagnostics are shown: not those of the context, nor those that are allowed or in the baseline.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use cardc_core::{Baseline, Diagnostic, InputError, Project};

use crate::files;
use crate::workspace::{Workspace, holders};

pub struct Screen<'w> {
    workspace: &'w Workspace,
    /// Of the checked files only.
    known: Baseline,
    /// For each of the project's own files, its name in the baseline.
    keys: BTreeMap<String, String>,
}

pub struct Screened {
    pub shown: Vec<Diagnostic>,
    /// How many faults the baseline hides.
    pub known: usize,
    /// How many faults of the baseline are there no more.
    pub gone: usize,
}

impl<'w> Screen<'w> {
    pub fn new(workspace: &'w Workspace, baseline: Option<&Path>) -> Result<Self, InputError> {
        let Some(file) = baseline else {
            return Ok(Self { workspace, known: Baseline::default(), keys: BTreeMap::new() });
        };
        if !file.exists() {
            return Err(InputError::new(
                files::name(file),
                "there is no such baseline; `cardc check --write-baseline` writes it",
            ));
        }
        let mut screen = Self { workspace, known: Baseline::read(&files::read(file)?)?, keys: keys(workspace, file) };
        let own: BTreeSet<&str> = screen.keys.values().map(String::as_str).collect();
        screen.known.retain_files(|key| holders(key).any(|file| own.contains(file)));
        Ok(screen)
    }

    pub fn apply(&self, project: &Project) -> Screened {
        self.sift(project.lint())
    }

    pub fn sift(&self, diagnostics: Vec<Diagnostic>) -> Screened {
        let mut shown = self.workspace.judge(diagnostics);
        let (mut left, all) = (self.known.clone(), shown.len());
        shown.retain(|found| !left.cross_off(&key(&self.keys, found), found));
        Screened { known: all - shown.len(), gone: left.fault_count(), shown }
    }
}

/// Records the faults of the checked files, and keeps what the baseline has of other files that still exist.
/// Returns how many it recorded.
pub fn write_baseline(workspace: &Workspace, project: &Project, file: &Path) -> Result<usize, InputError> {
    files::check_output(file, &[])?;
    let unusable =
        |error: InputError| InputError::new(error.subject, format!("{}; it is not overwritten", error.cause));
    let is_new = !file.is_file() || files::bytes(file)?.is_empty();
    let mut baseline =
        if is_new { Baseline::default() } else { Baseline::read(&files::read(file)?).map_err(unusable)? };
    let keys = keys(workspace, file);
    let exists = |key: &str| {
        let mut ends = key.match_indices(['[', ' ']).map(|(end, _)| end).chain([key.len()]);
        ends.any(|end| files::folder_of(file).join(&key[..end]).is_file())
    };
    let own: BTreeSet<&str> = keys.values().map(String::as_str).collect();
    baseline.retain_files(|key| !holders(key).any(|file| own.contains(file)) && exists(key));
    let found = workspace.judge(project.lint());
    found.iter().for_each(|found| baseline.add(&key(&keys, found), found));
    let json = baseline.to_json().map_err(|error| files::failed(files::name(file), &error.into()))?;
    files::write(file, json.as_bytes())?;
    Ok(found.len())
}

/// A file is named from the baseline's folder, so that the project can be moved, and checked from anywhere.
fn keys(workspace: &Workspace, baseline: &Path) -> BTreeMap<String, String> {
    let key = |path: &PathBuf| files::with_slashes(&files::name(&files::relative(path, files::folder_of(baseline))));
    workspace.own.iter().map(|file| (files::name(&file.path), key(&file.path))).collect()
}

fn key(keys: &BTreeMap<String, String>, found: &Diagnostic) -> String {
    let place = &found.place.file;
    let holder = holders(place).find_map(|name| keys.get_key_value(name));
    holder.map_or_else(|| place.clone(), |(name, key)| format!("{key}{}", &place[name.len()..]))
}
