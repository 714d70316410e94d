//! Runs the `cardc` binary, and prints each figure beside its target: `cargo bench -p cardc [-- NAME]`.

mod cards;
mod compile;
mod editing;
#[path = "../../tests/cli/editor_client.rs"]
mod editor_client;
mod games;
mod measure;

use std::error::Error;
use std::path::{Path, PathBuf};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;
/// It is given an empty folder to work in.
type Benchmark = fn(&Path) -> Outcome;

const BENCHMARKS: &[(&str, Benchmark)] = &[
    ("corpus", compile::corpus),
    ("scaling", compile::scaling),
    ("startup", compile::startup),
    ("edits", editing::edits),
    ("games", games::games),
    ("bots", games::bots),
    ("swu-games", games::swu_games),
    ("swu-bots", games::swu_bots),
    ("odds", games::odds),
];

fn main() -> Outcome {
    let (flags, names): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(|word| word.starts_with('-'));
    // `cargo test --all-targets` runs this program too, but without the flag.
    if !flags.iter().any(|flag| flag == "--bench") {
        return Ok(());
    }
    let known: Vec<&str> = BENCHMARKS.iter().map(|(name, _)| *name).collect();
    if let Some(name) = names.iter().find(|name| !known.contains(&name.as_str())) {
        return Err(format!("there is no benchmark {name}; there are {}", known.join(", ")).into());
    }
    for (name, run) in BENCHMARKS.iter().filter(|(name, _)| names.is_empty() || names.iter().any(|it| it == name)) {
        println!("\n{name}");
        run(tempfile::tempdir()?.path())?;
    }
    Ok(())
}

/// A path from the root of the repository.
fn path(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

/// The folders of the published sets, if they are there.
fn published_sets() -> Option<[PathBuf; 2]> {
    let folders = ["vintage", "modern"].map(|folder| path("../shared/corpus/swtcg").join(folder));
    folders.iter().all(|folder| folder.is_dir()).then_some(folders)
}

/// Prints a figure that has no target.
fn show(what: &str, value: f64, unit: &str) {
    println!("  {what:<52}{value:>10.2} {unit}");
}

/// Prints a figure beside the most that it should be.
fn show_at_most(what: &str, value: f64, unit: &str, most: f64) {
    let verdict = if value <= most { "met" } else { "MISSED" };
    println!("  {what:<52}{value:>10.2} {unit:<8} target: at most {most}, {verdict}");
}

fn show_at_least(what: &str, value: f64, unit: &str, least: f64) {
    let verdict = if value >= least { "met" } else { "MISSED" };
    println!("  {what:<52}{value:>10.2} {unit:<8} target: at least {least}, {verdict}");
}

fn skip(why: &str) -> Outcome {
    println!("  skipped: {why}");
    Ok(())
}
