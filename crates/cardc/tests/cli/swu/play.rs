//! The commands that play.

use serde_json::{Value, json};

use super::{DECK, DOCKS, folder};
use crate::folder::column;

const TABLE: &str = "docks.cards --deck deck.txt --deck deck.txt";

fn words(call: &str) -> Vec<&str> {
    call.split(' ').collect()
}

#[test]
fn test_runs_scenarios_and_shows_a_failure() {
    let scenario = |damage: u32| {
        let lines = "given one ground: Tam Orrel\n  one attacks two base with Tam Orrel\n  expect two base damage";
        folder()
            .with("docks.cards", format!("{DOCKS}\nscenario Raid adds 1\n  {lines}: {damage}\n"))
            .run("test docks.cards")
    };
    scenario(4).exits(0).prints("1 of 1 scenario passed.");
    scenario(3).exits(1).prints("failed: Raid adds 1").prints("Log:");
}

#[test]
fn try_sees_each_ability_fire() {
    let cards = folder().run("try docks.cards --format json").exits(0).json()["cards"].take();
    let abilities = cards.as_array().unwrap().iter().flat_map(|card| card["abilities"].as_array().unwrap());
    assert_eq!(abilities.map(|ability| ability["fired"] == true).collect::<Vec<_>>(), [true; 8]);
}

#[test]
fn bots_play_the_same_game_for_the_same_seed() {
    let game = |seed: u32| folder().run(&format!("play {TABLE} --seed {seed} --format json")).exits(0).json();
    let first = game(1);
    assert_eq!([&first["p1"], &first["p2"]], ["deck.txt"; 2]);
    assert!(first["winner"] == "p1" || first["winner"] == "p2", "{first}");
    assert_eq!(first, game(1));
    assert_ne!(first["log"], game(2)["log"]);
    folder().run(&format!("play {TABLE} --max-turns 1")).exits(0).prints("left unfinished in round 1");
}

#[test]
fn a_deck_with_no_leader_is_not_played() {
    let folder = folder().with("deck.txt", DECK.split_once('\n').unwrap().1);
    folder.run(&format!("play {TABLE}")).fails_with("deck.txt: the deck has no leader");
}

#[test]
fn a_person_sees_the_table_and_not_the_opponents_hand() {
    let folder = folder().with("tugs.txt", "Leader: Ila Voss\nBase: Dry Dock\n30 Harbour Tug\n");
    let folder = folder.with("cables.txt", "Leader: Ila Voss\nBase: Dry Dock\n30 Tow Cable\n");
    let call = "play docks.cards --deck tugs.txt --deck cables.txt --human p1 --max-turns 1";
    let run = folder.run_with(&words(call), &format!("c ila\nh\n{}", "1\n".repeat(30))).exits(0);
    let run =
        run.prints("You are Player 1.").prints("Harbour Tug [Space Unit, cost 2, 2/3]").prints("numbers are power/HP");
    let run = run.prints("Player 2: resources 2").prints("Deployed: On Attack: Draw a card.");
    // A Tow Cable shows only once it is played.
    let before_any_play = run.out.split("Player 2 plays Tow Cable").next().unwrap();
    assert!(!before_any_play.contains("Tow Cable"), "{before_any_play}");
}

#[test]
fn a_program_plays_a_whole_game_over_the_protocol() {
    let call = format!("play {TABLE} --protocol --seat p2");
    let run = folder().run_with(&words(&call), &"{\"choose\": 0}\n".repeat(2000)).exits(0);
    let lines: Vec<Value> = run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let [start, decisions @ .., end] = &lines[..] else { panic!("{}", run.out) };
    assert_eq!([&start["game"], &start["seats"], &end["reason"]], [&json!("swu"), &json!(["p2"]), &json!("won")]);
    assert!(decisions.len() > 5 && decisions.iter().all(|it| it["type"] == "decision" && it["player"] == "p2"));
}

#[test]
fn sim_counts_every_game_and_gives_a_call_that_replays_one() {
    let report = folder().run(&format!("sim {TABLE} --games 20 --bot p2=random --format json")).exits(0).json();
    let wins: Vec<_> = report["wins"].as_array().unwrap().iter().map(|wins| wins.as_u64().unwrap()).collect();
    assert!(wins[0] > wins[1] && wins[0] + wins[1] + report["draws"].as_u64().unwrap_or(0) == 20, "{report}");
    assert_eq!(column(&report["decks"], "seat"), json!(["p1", "p2"]));
    let swapped = ["sim", "--game", "swu", "--games", "2", "--swap", "Convoy Lookout=Lantern Medic", "--swap-in", "p1"];
    folder().run_with(&swapped, "").exits(0).prints("cardc play --game swu --seed SEED").prints("The swap");
}
