//! Files of format 1, which every later release must open whole. The fixtures are never written again.

use std::fs;
use std::path::Path;

use cardc_core::{Baseline, Config, Game, GameOptions, Input, Project};
use serde_json::{Value, json};

const GAMES: [(&str, [&str; 2]); 2] =
    [("swtcg", ["dark-deck.txt", "light-deck.txt"]), ("swu", ["convoy-deck.txt", "slagworks-deck.txt"])];

pub fn fixture(name: &str) -> Input {
    Input::new(name, fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/format-1").join(name)).unwrap())
}

/// The name and text of each card, and how many abilities it has.
fn cards(pool: &Value) -> Vec<Value> {
    let card =
        |card: &Value| json!([card["name"], card["text"], card["fields"], card["abilities"].as_array().unwrap().len()]);
    pool["cards"].as_array().unwrap().iter().map(card).collect()
}

#[test]
fn a_cards_file_compiles_and_its_scenarios_pass() {
    for (game, _) in GAMES {
        let project = Project::compile(&[fixture(&format!("{game}.cards"))], None).unwrap();
        let stored = serde_json::from_slice(fixture(&format!("{game}.pool.json")).bytes()).unwrap();
        assert_eq!(cards(&json!(project.pool())), cards(&stored));
        let scenarios = project.test(None).unwrap().scenarios;
        assert!(!scenarios.is_empty() && !project.has_errors());
        assert_eq!(Vec::from_iter(scenarios.iter().filter(|it| !it.passed).map(|it| &it.message)), [""; 0]);
    }
}

#[test]
fn a_pool_loads_plays_and_compiles_again() {
    for (game, decks) in GAMES {
        let file = fixture(&format!("{game}.pool.json"));
        let (stored, pool) = (serde_json::from_slice(file.bytes()).unwrap(), Project::load(&file).unwrap());
        assert_eq!(cards(&json!(pool.pool())), cards(&stored));
        let decks = decks.map(|deck| pool.deck(&fixture(deck), None).unwrap());
        assert!(Game::new(&pool, &decks, GameOptions::default()).unwrap().ending().unwrap().winner.is_some());

        // Beside another file, it is compiled from the text that it keeps.
        let again = Project::compile(&[file, Input::new("more.cards", format!("game: {game}"))], None).unwrap();
        assert_eq!(json!(again.pool())["cards"], json!(pool.pool())["cards"]);
    }
}

#[test]
fn a_project_file_and_its_baseline_still_hide_the_same_faults() {
    let (config, mut baseline) =
        (Config::read(&fixture("cardc.toml")).unwrap(), Baseline::read(&fixture("baseline.json")).unwrap());
    let files: Vec<_> = config.context.iter().chain(&config.paths).map(|name| fixture(name)).collect();
    let own =
        Project::compile(&files, config.rules).unwrap().lint().into_iter().filter(|it| it.place.file == "flawed.cards");
    let [found] = &Vec::from_iter(own.filter_map(|found| config.judge(found)))[..] else { panic!("not one fault") };
    assert_eq!((found.card.as_deref(), found.is_error()), (Some("Tin Skiff"), true));
    assert!(baseline.cross_off("flawed.cards", found));
}
