//! The scenarios under `tests/scenarios`. Each file is a pool of its own.
//!
//! `cardc test FILE --filter NAME` shows the log of one that fails.

use cardc_core::{Edition, Input, Project};

use crate::fixture::scenario_files;

#[test]
fn the_rulebook_holds_under_its_own_rules() {
    assert!(run("rulebook", Some(Edition::Hoth)) >= 200);
}

#[test]
fn the_rulebook_holds_under_the_current_rules() {
    assert!(run("rulebook", Some(Edition::Current)) >= 200);
}

#[test]
fn the_keywords_of_the_hoth_edition_hold() {
    assert!(run("hoth", Some(Edition::Hoth)) > 0);
}

#[test]
fn the_keywords_of_the_current_edition_hold() {
    assert!(run("current", Some(Edition::Current)) > 0);
}

#[test]
fn the_rules_of_unlimited_hold() {
    assert!(run("swu", None) >= 300);
}

/// Fails with every error and every failed scenario of the folder, or else says how many passed.
fn run(folder: &str, rules: Option<Edition>) -> usize {
    let (mut passed, mut faults) = (0, Vec::new());
    for (name, text) in scenario_files(folder) {
        let project = Project::compile(&[Input::new(&name, text)], rules).unwrap();
        let errors = project.diagnostics().iter().filter(|found| found.is_error());
        faults
            .extend(errors.map(|error| format!("{name}: {}: {}", error.card.as_deref().unwrap_or(""), error.message)));
        for scenario in project.test(None).unwrap().scenarios {
            if scenario.passed {
                passed += 1;
            } else {
                faults.push(format!("{name}: {}\n    {}", scenario.name, scenario.message));
            }
        }
    }
    assert!(faults.is_empty(), "{passed} scenarios passed, but:\n{}", faults.join("\n"));
    passed
}
