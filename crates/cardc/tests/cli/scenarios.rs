use serde_json::json;

use crate::folder::{Folder, GARBLED, RIM, column};

/// Two hits, and Critical Hit 1 for the six, make 3 damage.
fn attack(name: &str, damage: u32) -> String {
    format!(
        "
scenario {name}
  given step: Space battle
  given dark space: Rim Picket
  given light space: Ore Barge
  dice: 6 4 1
  dark attacks Ore Barge with Rim Picket
  until: attack ends
  expect Ore Barge damage: {damage}
"
    )
}

fn right_and_wrong() -> Folder {
    Folder::new().with("tests.cards", attack("A six is a critical hit", 3) + &attack("A six is a plain hit", 2))
}

#[test]
fn a_failure_shows_the_line_what_was_expected_and_found_and_the_log() {
    let folder = right_and_wrong();
    let scenarios = &folder.run("test . --format json").exits(1).json()["scenarios"];
    assert_eq!(column(scenarios, "name"), json!(["A six is a critical hit", "A six is a plain hit"]));
    assert_eq!(column(scenarios, "passed"), json!([true, false]));
    assert!(scenarios[1]["message"].as_str().unwrap().starts_with("expect Ore Barge damage: 2"));
    insta::assert_snapshot!(folder.run("test rim.cards tests.cards").exits(1).out);
}

#[test]
fn a_filter_picks_scenarios_by_name() {
    let folder = right_and_wrong();
    folder.run("test . --filter CRITICAL").exits(0).prints("1 of 1 scenario passed.");
    folder.run("test . --filter evade").fails_with("no scenario has \"evade\" in its name");
}

#[test]
fn a_refused_card_fails_only_the_scenarios_that_name_it() {
    let folder = Folder::new().with("a.cards", format!("{RIM}{GARBLED}{}", attack("Fine", 3)));
    folder.run("test a.cards").exits(0);
    let folder = folder.with("b.cards", "scenario Needs it\n  given dark hand: Garbled Orders\n  until: step ends\n");
    folder.run("test a.cards b.cards").exits(1).prints("Garbled Orders, which does not").prints("Sing a song");
}

#[test]
fn a_namesake_from_another_set_does_not_stand_in_for_a_refused_card() {
    let own = RIM.replace("RIM", "TWO").replace("Critical Hit 1", "Sing a song.") + &attack("Mine", 3);
    Folder::new().with("two.cards", own).run("test .").exits(1).prints("Rim Picket, which does not");
}

#[test]
fn a_scenario_that_is_lost_to_a_slip_fails_the_run() {
    let folder =
        Folder::new().with("tests.cards", attack("Fine", 3) + &attack("Lost", 2).replace("scenario", "scenaro"));
    folder.run("test .").exits(1).prints("1 of 1 scenario passed, and 1 block could not be read.");
}

#[test]
fn a_set_without_scenarios_says_so() {
    Folder::new().run("test rim.cards").exits(0).prints("These files hold no scenario.");
}
