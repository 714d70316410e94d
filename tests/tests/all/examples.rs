//! The example set under `cards/swtcg/example`: each card's reading, its scenarios, and the decks.
//!
//! After a change of the IR or the printer, `INSTA_UPDATE=always cargo test -p cardc-tests examples` writes the
//! snapshots again. Read their diff before you commit it.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use cardc_api::{Edition, Game, GameOptions, Input, Project};
use cardc_cards::{EXAMPLE_DECKS, EXAMPLE_SET};
use cardc_compiler::english_of_card;
use cardc_ir::swtcg::{Card, Pool};

use crate::{fixture, outline::outline};

pub static POOL: LazyLock<Pool> =
    LazyLock::new(|| fixture::pool(&Project::example(cardc_api::GameKind::Swtcg, None).unwrap()));

/// The files whose cards are there to be played with, and not to show a construct.
const WITHOUT_SCENARIOS: [&str; 4] = ["drifters.cards", "extras.cards", "league.cards", "regency.cards"];

#[test]
fn the_set_compiles_without_a_warning_under_both_editions() {
    for rules in [Edition::Current, Edition::Hoth] {
        let project = Project::example(cardc_api::GameKind::Swtcg, Some(rules)).unwrap();
        assert!(project.diagnostics().is_empty(), "{:#?}", project.diagnostics());
        assert!(project.card_count() >= 60);
    }
}

#[test]
fn each_file_of_the_folder_is_embedded() {
    let embedded = EXAMPLE_SET.iter().chain(EXAMPLE_DECKS).map(|file| file.name.rsplit('/').next().unwrap().to_owned());
    assert_eq!(embedded.collect::<BTreeSet<_>>(), files_in("../cards/swtcg/example"));
}

#[test]
fn each_card_reads_as_its_snapshot() {
    insta::with_settings!({ snapshot_path => "../../snapshots/examples", prepend_module_to_snapshot => false, omit_expression => true }, {
        for card in &POOL.cards {
            insta::assert_snapshot!(snapshot_name(card), reading(card));
        }
    });
}

#[test]
fn each_card_has_a_snapshot_and_each_snapshot_a_card() {
    let wanted: BTreeSet<_> = POOL.cards.iter().map(|card| snapshot_name(card) + ".snap").collect();
    assert_eq!(wanted.len(), POOL.cards.len(), "two cards share a snapshot");
    let found: BTreeSet<_> =
        files_in("snapshots/examples").into_iter().filter(|name| !name.ends_with(".new")).collect();
    let strays: Vec<_> = wanted.symmetric_difference(&found).collect();
    assert!(strays.is_empty(), "missing, or without a card: {strays:?}");
}

#[test]
fn the_english_of_each_card_compiles_to_the_same_abilities() {
    let erratum = |card: &Card| {
        let lines: String = english_of_card(card, &POOL).iter().map(|line| format!("  | {line}\n")).collect();
        format!("errata {}\n{lines}", card.name)
    };
    let errata: String = POOL.cards.iter().filter(|card| !card.abilities.is_empty()).map(erratum).collect();
    let inputs = EXAMPLE_SET.iter().map(|file| Input::new(file.name, file.text));
    let inputs: Vec<_> = inputs.chain([Input::new("english.cards", errata)]).collect();
    let project = Project::compile(&inputs, None).unwrap();
    let mut faults: Vec<_> =
        project.diagnostics().iter().map(|found| format!("{}: {}", found.place.excerpt, found.message)).collect();
    for again in fixture::pool(&project).cards {
        let card = POOL.cards.iter().find(|card| card.name == again.name).unwrap();
        assert_eq!(again.errata.is_some(), !card.abilities.is_empty(), "{} was not compiled again", card.name);
        if again.abilities != card.abilities {
            faults.push(format!("{}: {:?} means something else", card.name, again.errata));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn each_scenario_passes() {
    let scenarios = Project::example(cardc_api::GameKind::Swtcg, None).unwrap().test(None).unwrap().scenarios;
    let failed: Vec<_> =
        scenarios.iter().filter(|it| !it.passed).map(|it| format!("{}: {}", it.name, it.message)).collect();
    assert!(failed.is_empty(), "{}", failed.join("\n"));
    let written = EXAMPLE_SET.iter().flat_map(|file| file.rows()).filter(|row| row.starts_with("scenario "));
    assert_eq!(scenarios.len(), written.count());
}

#[test]
fn each_card_that_shows_a_construct_has_a_scenario() {
    let topics = EXAMPLE_SET.iter().filter(|file| !WITHOUT_SCENARIOS.iter().any(|name| file.name.ends_with(name)));
    let mut bare = Vec::new();
    for file in topics {
        let has_scenario = |name: &&str| file.text.contains(&format!("\nscenario {name} "));
        bare.extend(file.rows().filter_map(|row| row.strip_prefix("card ")).filter(|name| !has_scenario(name)));
    }
    // No scenario can see what a player sees; `try` does.
    assert_eq!(bare, ["Glass Observatory"]);
}

#[test]
fn the_decks_play_disrupts_of_disrupts() {
    let project = Project::example(cardc_api::GameKind::Swtcg, None).unwrap();
    let decks: Vec<_> = Input::example_decks(cardc_api::GameKind::Swtcg)
        .iter()
        .map(|input| project.deck(input, None).unwrap())
        .collect();
    let has_one = |seed: &u64| {
        let mut options = GameOptions::default();
        options.seed = *seed;
        let log = Game::new(&project, [&decks[0], &decks[1]], options).unwrap().log(0);
        // One player disrupts and pays, and the other answers that.
        let disrupter = |line: &String| line.contains("disrupt chance").then(|| line.starts_with("Dark"));
        log.windows(3).any(|lines| disrupter(&lines[0]).is_some_and(|is_dark| disrupter(&lines[2]) == Some(!is_dark)))
    };
    assert!((1..=8).filter(has_one).count() >= 4);
}

/// The card's text, and then the English and the IR of each ability.
fn reading(card: &Card) -> String {
    let mut lines = vec![format!("{} ({})", card.name, card.fields["type"])];
    lines.extend(card.text.split(" | ").filter(|line| !line.is_empty()).map(|line| format!("| {line}")));
    for (index, (ability, english)) in card.abilities.iter().zip(english_of_card(card, &POOL)).enumerate() {
        lines.push(format!("\n{}. {english}\n{}", index + 1, outline(ability)));
    }
    lines.join("\n")
}

fn snapshot_name(card: &Card) -> String {
    let name = card.name.to_lowercase().replace('\'', "");
    name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_")
}

fn files_in(folder: &str) -> BTreeSet<String> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}
