//! The example set of the TCG.

use std::sync::LazyLock;

use cardc_cards::{EXAMPLE_DECKS, EXAMPLE_SET, File};
use cardc_core::{Edition, Game, GameKind, GameOptions, Input, Project};
use cardc_ir::swtcg::{Card, Pool, Swtcg};

use super::{Example, shared_tests};

static POOL: LazyLock<Pool> = LazyLock::new(Swtcg::compile);

/// The files whose cards are there to be played with, and not to show a construct.
const WITHOUT_SCENARIOS: [&str; 4] = ["drifters.cards", "extras.cards", "league.cards", "regency.cards"];

impl Example for Swtcg {
    const KIND: GameKind = GameKind::Swtcg;
    const SET: &[File] = EXAMPLE_SET;
    const DECKS: &[File] = EXAMPLE_DECKS;
    const SNAPSHOTS: &str = "snapshots/examples";

    fn pool() -> &'static Pool {
        &POOL
    }

    fn english(card: &Card, pool: &Pool) -> Vec<String> {
        cardc_printer::swtcg::english_of_card(card, pool)
    }
}

shared_tests!(Swtcg);

#[test]
fn the_set_compiles_without_a_warning_under_both_editions() {
    for rules in [Edition::Current, Edition::Hoth] {
        let project = Project::example(GameKind::Swtcg, Some(rules)).unwrap();
        assert!(project.diagnostics().is_empty(), "{:#?}", project.diagnostics());
        assert!(project.card_count() >= 60);
    }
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
    let project = Project::example(GameKind::Swtcg, None).unwrap();
    let decks: Vec<_> =
        Input::example_decks(GameKind::Swtcg).iter().map(|input| project.deck(input, None).unwrap()).collect();
    let has_one = |seed: &u64| {
        let mut options = GameOptions::default();
        options.seed = *seed;
        let log = Game::new(&project, [&decks[0], &decks[1]], options).unwrap().log(None, 0);
        // One player disrupts and pays, and the other answers that.
        let disrupter = |line: &String| line.contains("disrupt chance").then(|| line.starts_with("Dark"));
        log.windows(3).any(|lines| disrupter(&lines[0]).is_some_and(|is_dark| disrupter(&lines[2]) == Some(!is_dark)))
    };
    assert!((1..=8).filter(has_one).count() >= 4);
}
