//! Compiled cards for the other tests.

use std::fs;
use std::path::Path;

use cardc_core::{Edition, Input, Project};
use cardc_ir::swtcg::Pool;

/// Compiles the text of a `.cards` file, which must have no errors.
pub fn project(name: &str, text: &str, rules: Edition) -> Project {
    let project = Project::compile(&[Input::new(name, text)], Some(rules)).unwrap();
    let errors: Vec<_> = project.diagnostics().iter().filter(|found| found.is_error()).collect();
    assert!(errors.is_empty(), "{name} has errors: {errors:#?}");
    project
}

/// The pool as a program reads it from a pool file.
pub fn pool(project: &Project) -> Pool {
    pool_of(project)
}

/// The same, for any game.
pub fn pool_of<G: cardc_ir::Game>(project: &Project) -> cardc_ir::Pool<G> {
    serde_json::from_value(serde_json::to_value(project.pool()).unwrap()).unwrap()
}

/// The name and text of each file in a folder of `tests/scenarios`.
pub fn scenario_files(folder: &str) -> Vec<(String, String)> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("scenarios").join(folder)).unwrap();
    let read = |entry: fs::DirEntry| {
        (format!("tests/scenarios/{folder}/{}", entry.file_name().display()), fs::read_to_string(entry.path()).unwrap())
    };
    let mut files: Vec<_> = entries.map(|entry| read(entry.unwrap())).collect();
    files.sort();
    files
}
