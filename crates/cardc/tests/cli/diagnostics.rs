//! Each diagnostic code has a case in `diagnostics/`, named for it, and a snapshot of that case with its message.
//!
//! A `.deck` or `.dek` case goes to `cardc deck`, with `fixtures/decks.cards` beside the usual set, and a
//! `.swudeck` case with `fixtures/docks.cards`. Any other goes to `cardc check`, in a folder if it is a `.csv` file.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use cardc_core::Code;
use walkdir::WalkDir;

use crate::folder::Folder;

/// These refuse a whole file, with exit 2 and no code shown.
const WHOLE_FILE: [&str; 2] = ["not-a-deck", "not-a-set-file"];
/// Strings in the sources that only look like codes.
const NO_CODES: [&str; 11] = [
    "cross-origin-resource-policy",
    "face-down",
    "face-up",
    "force-activated",
    "multi-arena",
    "no-store",
    "non-unique",
    "non-unit",
    "partially-built",
    "re-roll",
    "same-origin",
];

fn files_under(folder: &str) -> impl Iterator<Item = PathBuf> {
    let walk = WalkDir::new(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).sort_by_file_name();
    walk.into_iter().map(Result::unwrap).filter(|entry| entry.file_type().is_file()).map(|entry| entry.into_path())
}

fn stem(path: &Path) -> &str {
    path.file_stem().unwrap().to_str().unwrap()
}

#[test]
fn each_case_gives_its_code_and_its_message() {
    for case in files_under("tests/cli/diagnostics") {
        let (code, source) = (stem(&case), fs::read_to_string(&case).unwrap());
        let extension = case.extension().unwrap().to_str().unwrap();
        let name = format!("case.{extension}");
        let folder = Folder::new().with(&name, &source);
        let run = match extension {
            "deck" | "dek" => {
                let folder = folder.with("decks.cards", include_str!("fixtures/decks.cards"));
                let folder = folder.with("formats.txt", "<format><label>Draft</label><set>RIM</set></format>");
                let format = if code == "not-in-format" { " --legal-in draft" } else { "" };
                folder.run(&format!("deck rim.cards decks.cards --deck {name}{format}"))
            }
            "swudeck" => folder
                .with("docks.cards", include_str!("fixtures/docks.cards"))
                .run(&format!("deck docks.cards --deck {name}")),
            "csv" => folder.run("check ."),
            _ => folder.run(&format!("check {name}")),
        };
        let is_shown = if WHOLE_FILE.contains(&code) { run.code == 2 } else { run.out.contains(&format!("[{code}]")) };
        assert!(is_shown, "{code} is not what its case gives:\n{}{}", run.out, run.err);
        let shown = format!("{source}\n---- exit {}\n{}{}", run.code, run.out, run.err).replace(".\\", "./");
        insta::assert_snapshot!(code, shown);
    }
}

#[test]
fn each_code_in_the_sources_has_a_case() {
    let cases: BTreeSet<String> = files_under("tests/cli/diagnostics").map(|case| stem(&case).to_owned()).collect();
    let is_test =
        |path: &Path| stem(path) == "tests" || path.parent().unwrap().iter().rev().take(2).any(|part| part == "tests");
    // The names of mechanics and of benchmarks look like codes.
    let is_exempt =
        |path: &Path| path.parent().unwrap().ends_with("search") || path.iter().any(|part| part == "benches");
    let mut codes = BTreeSet::new();
    for file in files_under("..")
        .filter(|file| file.extension().is_some_and(|end| end == "rs") && !is_test(file) && !is_exempt(file))
    {
        codes.extend(codes_in(fs::read_to_string(file).unwrap().split("#[cfg(test)]\nmod tests {").next().unwrap()));
    }
    let lacking: Vec<_> = codes.difference(&cases).filter(|code| !NO_CODES.contains(&code.as_str())).collect();
    assert!(lacking.is_empty(), "add a case under tests/cli/diagnostics for each of {lacking:?}, or add to NO_CODES");
    assert!(cases.is_subset(&codes), "no source has the codes {:?}", cases.difference(&codes).collect::<Vec<_>>());
}

#[test]
fn the_manual_has_just_the_codes_that_have_a_case() {
    let cases: BTreeSet<String> = files_under("tests/cli/diagnostics").map(|case| stem(&case).to_owned()).collect();
    let documented: BTreeSet<String> = Code::all().iter().map(|code| code.name.to_owned()).collect();
    let odd: Vec<_> = cases.symmetric_difference(&documented).collect();
    assert!(odd.is_empty(), "each code needs a case, and a lint or an entry in cardc-lint/src/codes: {odd:?}");
}

/// The kebab-case strings, and the single words that are the first argument of a diagnostic's constructor.
fn codes_in(source: &str) -> Vec<String> {
    let constructors = ["::error(", "::warning(", "mistake(", "against_rules(", "repaired("];
    let parts: Vec<&str> = source.split('"').collect();
    let is_code = |before: &str, string: &str| {
        string.split('-').all(|word| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_lowercase()))
            && (string.contains('-') || constructors.iter().any(|name| before.trim_end().ends_with(name)))
    };
    parts.windows(2).filter(|pair| is_code(pair[0], pair[1])).map(|pair| pair[1].to_owned()).collect()
}
