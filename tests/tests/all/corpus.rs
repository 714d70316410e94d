//! The Vintage sets, held against what they compiled to before.
//!
//! The sets are not part of the project, so this runs only where they lie beside it. The baseline holds no card text.
//! `CARDC_UPDATE_BASELINE=1 cargo test -p cardc-tests corpus` rewrites it.

use std::collections::BTreeMap;
use std::hash::Hasher;
use std::io::Write;
use std::path::Path;
use std::{env, fs, io};

use cardc_api::{Diff, Input, Project};
use fnv::FnvHasher;
use serde_json::Value;

const CORPUS: &str = "../../shared/corpus/swtcg/vintage";
const BASELINE: &str = "tests/all/corpus-baseline.tsv";
const HEADER: &str = "set\tnumber\tname hash\tIR hash\n";

/// The hash of each compiled card's IR, under the rest of its row.
type Hashes = BTreeMap<String, String>;

#[test]
fn no_card_of_the_corpus_stops_compiling() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    if !root.join(CORPUS).is_dir() {
        return tell("The corpus test is skipped: there is no ../shared/corpus/swtcg/vintage.");
    }
    let files = fs::read_dir(root.join(CORPUS)).unwrap().map(|entry| entry.unwrap().path());
    let inputs: Vec<_> = files.map(|file| Input::new(file.display().to_string(), fs::read(&file).unwrap())).collect();
    let project = Project::compile(&inputs, None).unwrap();
    assert_pool_reads_back(&project);

    let pool = serde_json::to_value(project.pool()).unwrap();
    let cards = pool["cards"].as_array().unwrap();
    let now: Hashes = cards.iter().map(|card| (key(card), hash(&card["abilities"].to_string()))).collect();
    assert_eq!(now.len(), cards.len(), "two cards have one row");
    let baseline = fs::read_to_string(root.join(BASELINE)).unwrap();
    let rows = baseline.lines().skip(1).map(|row| row.rsplit_once('\t').unwrap());
    let before: Hashes = rows.map(|(key, hash)| (key.to_owned(), hash.to_owned())).collect();

    for card in cards.iter().filter(|card| before.get(&key(card)).is_some_and(|hash| *hash != now[&key(card)])) {
        tell(&format!("The IR of {} {} has changed.", text(&card["set"]), text(&card["name"])));
    }
    let gained = now.keys().filter(|key| !before.contains_key(*key)).count();
    tell(&format!("{} cards of the corpus compile, and {gained} of them are not in the baseline.", now.len()));
    let lost: Vec<_> = before.keys().filter(|key| !now.contains_key(*key)).map(|key| why_lost(key, &project)).collect();
    if env::var_os("CARDC_UPDATE_BASELINE").is_some() {
        lost.iter().for_each(|card| tell(&format!("No longer compiles: {card}")));
        let rows: String = now.iter().map(|(key, hash)| format!("{key}\t{hash}\n")).collect();
        return fs::write(root.join(BASELINE), format!("{HEADER}{rows}")).unwrap();
    }
    assert!(!before.is_empty(), "the baseline lists no card");
    assert!(lost.is_empty(), "{} cards no longer compile:\n{}", lost.len(), lost.join("\n"));
}

fn assert_pool_reads_back(project: &Project) {
    let file = Input::new("vintage.pool.json", serde_json::to_vec(project.pool()).unwrap());
    let read_back = Project::compile(&[file], None).unwrap();
    assert_eq!(Diff::new(project, &read_back).unchanged, project.card_count());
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
