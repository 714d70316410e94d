//! The published sets, held against what they compiled to before.
//!
//! The sets are not part of the project, so this runs only where they lie beside it. The baselines hold no card text.
//! `CARDC_UPDATE_BASELINE=1 cargo test -p cardc-tests corpus` rewrites them.

use std::collections::BTreeMap;
use std::hash::Hasher;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use cardc_core::{Diff, Input, Project};
use cardc_ir::swu::Swu;
use fnv::FnvHasher;
use serde_json::Value;

use crate::{examples, fixture};

const CORPUS: &str = "../../shared/corpus";
const HEADER: &str = "set\tnumber\tname hash\tIR hash\n";

/// The hash of each compiled card's IR, under the rest of its row.
type Hashes = BTreeMap<String, String>;

#[test]
fn no_vintage_card_stops_compiling() {
    hold_against_baseline("vintage", "swtcg/vintage", &[]);
}

#[test]
fn no_modern_card_stops_compiling() {
    hold_against_baseline("modern", "swtcg/modern", &["swtcg/vintage"]);
}

#[test]
fn no_card_of_unlimited_stops_compiling() {
    hold_against_baseline("swu", "swu/sets", &[]);
}

#[test]
fn the_english_of_each_card_of_unlimited_compiles_to_the_same_abilities() {
    let Some(inputs) = inputs_of(&["swu/sets"]) else { return };
    let pool = fixture::pool_of::<Swu>(&Project::compile(&inputs, None).unwrap());
    examples::assert_english_compiles_back(inputs, &pool);
}

fn files_of(folder: &str) -> Option<Vec<PathBuf>> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(CORPUS).join(folder));
    let entries =
        entries.inspect_err(|_| tell(&format!("The corpus test is skipped: there is no ../shared/corpus/{folder}.")));
    Some(entries.ok()?.map(|entry| entry.unwrap().path()).collect())
}

pub fn inputs_of(folders: &[&str]) -> Option<Vec<Input>> {
    let files: Vec<_> = folders.iter().map(|folder| files_of(folder)).collect::<Option<_>>()?;
    Some(files.concat().iter().map(|file| Input::new(file.display().to_string(), fs::read(file).unwrap())).collect())
}

/// The sets of `context` are compiled with those of `folder`, to lend them their names.
fn hold_against_baseline(era: &str, folder: &str, context: &[&str]) {
    let baseline = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/all/corpus-{era}.tsv"));
    let Some(inputs) = inputs_of(&[context, &[folder]].concat()) else { return };
    let project = Project::compile(&inputs, None).unwrap();
    assert_pool_reads_back(&project);

    let pool = serde_json::to_value(project.pool()).unwrap();
    let lent: Vec<_> = context.iter().filter_map(|folder| files_of(folder)).flatten().collect();
    let is_own = |card: &&Value| !lent.iter().any(|file| file.file_stem().unwrap() == text(&card["set"]));
    let cards: Vec<_> = pool["cards"].as_array().unwrap().iter().filter(is_own).collect();
    let now: Hashes = cards.iter().map(|card| (key(card), hash(&card["abilities"].to_string()))).collect();
    assert_eq!(now.len(), cards.len(), "two cards have one row");
    let table = fs::read_to_string(&baseline).unwrap();
    let rows = table.lines().skip(1).map(|row| row.rsplit_once('\t').unwrap());
    let before: Hashes = rows.map(|(key, hash)| (key.to_owned(), hash.to_owned())).collect();

    for card in cards.iter().filter(|card| before.get(&key(card)).is_some_and(|hash| *hash != now[&key(card)])) {
        tell(&format!("The IR of {} {} has changed.", text(&card["set"]), text(&card["name"])));
    }
    let gained = now.keys().filter(|key| !before.contains_key(*key)).count();
    tell(&format!("{} {era} cards compile, and {gained} of them are not in the baseline.", now.len()));
    let lost: Vec<_> = before.keys().filter(|key| !now.contains_key(*key)).map(|key| why_lost(key, &project)).collect();
    if env::var_os("CARDC_UPDATE_BASELINE").is_some() {
        lost.iter().for_each(|card| tell(&format!("No longer compiles: {card}")));
        let rows: String = now.iter().map(|(key, hash)| format!("{key}\t{hash}\n")).collect();
        return fs::write(baseline, format!("{HEADER}{rows}")).unwrap();
    }
    assert!(!before.is_empty(), "the baseline lists no card");
    assert!(lost.is_empty(), "{} cards no longer compile:\n{}", lost.len(), lost.join("\n"));
}

fn assert_pool_reads_back(project: &Project) {
    let file = Input::new("corpus.pool.json", serde_json::to_vec(project.pool()).unwrap());
    let read_back = Project::compile(&[file], None).unwrap();
    assert_eq!(Diff::new(project, &read_back).unwrap().unchanged, project.card_count());
}

/// Promos have no number, so the name's hash tells them apart.
fn key(card: &Value) -> String {
    let number = text(&card["fields"]["number"]).parse::<f64>().map_or("-".to_owned(), |number| format!("{number:03}"));
    format!("{}\t{number}\t{}", text(&card["set"]), hash(text(&card["name"])))
}

fn why_lost(key: &str, project: &Project) -> String {
    let card = project.refused().iter().find(|card| key.starts_with(&card.set) && key.ends_with(&hash(&card.name)));
    let why = card.and_then(|card| Some(format!("{}: {}", card.name, card.errors.first()?.message)));
    format!("{key}\t{}", why.unwrap_or("not in the files".to_owned()))
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn hash(text: &str) -> String {
    let mut hasher = FnvHasher::default();
    hasher.write(text.as_bytes());
    format!("{:016x}", hasher.finish())
}

/// The test harness hides what `eprintln!` prints in a test that passes.
fn tell(line: &str) {
    io::stderr().write_all(format!("{line}\n").as_bytes()).unwrap();
}
