use serde_json::{Value, json};

use crate::folder::{Folder, GARBLED, RIM};

const GAME: &str = "play rim.cards --deck light.txt --deck dark.txt";

fn with_decks() -> Folder {
    let folder = Folder::new().with("dark.txt", "30 Rim Picket\n30 Dust Crawler\n");
    folder.with("light.txt", "25 Ore Barge\n25 Kessa Vane (A)\n10 Quiet Errand\n")
}

#[test]
fn without_arguments_the_example_decks_play_to_a_winner() {
    let folder = Folder::new();
    let game = folder.run("play --format json").exits(0).json();
    assert!(game["winner"] == "dark" || game["winner"] == "light", "{}", game["outcome"]);
    let shown = folder.run("play").exits(0).out;
    assert!(game["log"].as_array().unwrap().iter().all(|line| shown.contains(line.as_str().unwrap())));
}

#[test]
fn the_same_seed_gives_the_same_log_and_another_seed_another() {
    let folder = with_decks();
    let log = |seed| folder.run(&format!("{GAME} --seed {seed} --format json")).exits(0).json()["log"].clone();
    assert_eq!(log(1), log(1));
    assert_ne!(log(1), log(2));
}

#[test]
fn decks_take_their_seats_in_any_order_and_an_illegal_one_is_played_with_a_note() {
    let folder = with_decks();
    let run = folder.run(GAME).exits(0).prints("Dark plays dark.txt, and Light plays light.txt.");
    assert!(run.err.contains("dark.txt is not a legal deck"));
    assert_eq!(folder.run("play rim.cards --deck dark.txt --deck light.txt").out, run.out);
}

#[test]
fn a_game_that_nobody_can_win_is_left_unfinished() {
    let folder = Folder::new().with("a.txt", "60 Quiet Errand\n");
    let game = folder.run("play rim.cards --deck a.txt --deck a.txt --max-turns 3 --format json").exits(0).json();
    assert_eq!((&game["winner"], &game["turns"]), (&Value::Null, &json!(3)));
}

#[test]
fn an_unknown_or_refused_card_stops_only_the_deck_that_holds_it() {
    let folder = with_decks().with("rim.cards", format!("{RIM}{GARBLED}"));
    folder.run(GAME).exits(0);
    let folder = folder.with("dark.txt", "30 Rim Pickett\n30 Garbled Orders\n");
    folder.run(GAME).exits(1).prints("did you mean \"Rim Picket\"?").prints("Garbled Orders did not compile");
    assert_eq!(
        folder.run(&format!("{GAME} --format json")).exits(1).json()["diagnostics"][1]["card"],
        "Garbled Orders"
    );
}

#[test]
fn a_wrong_call_says_what_is_needed() {
    let folder = with_decks();
    folder.run("play rim.cards").fails_with("a game needs two decks");
    folder.run("play rim.cards --deck dark.txt").fails_with("a game needs two decks");
    folder.run("play rim.cards --deck dark.txt --deck dark.txt").fails_with("both decks are Dark Side decks");
    folder.run(&format!("{GAME} --human dark --format json")).fails_with("can't be printed as JSON");
}

#[test]
fn a_human_sees_only_their_own_hand_and_is_asked_again_after_a_wrong_answer() {
    let call: Vec<_> = GAME.split(' ').chain(["--human", "dark"]).collect();
    let run = with_decks().run_with(&call, "0\nwhat\nt\nq\n").exits(0).prints("  Hand: ").prints("You leave the game.");
    assert_eq!((run.out.matches("Your decision").count(), run.out.matches("Type a number").count()), (1, 4));
    let draws = run.out.lines().filter(|line| line.starts_with("Light draws"));
    assert!(draws.clone().count() >= 7 && draws.into_iter().all(|line| line == "Light draws a card."));
    let their_halves = run.out.split("Light: Force").skip(1).map(|table| table.split("Dark: Force").next().unwrap());
    assert_eq!(their_halves.map(|half| half.contains("Hand:")).collect::<Vec<_>>(), [false, false]);
}

#[test]
fn copies_in_the_hand_are_offered_once_and_copies_on_the_table_are_numbered() {
    let folder = Folder::new().with("dark.txt", "60 Rim Picket\n").with("light.txt", "60 Ore Barge\n");
    let call: Vec<_> = GAME.split(' ').chain(["--human", "dark", "--max-turns", "1"]).collect();
    // The second option deploys a unit.
    let run = folder.run_with(&call, &format!("2\n{}", "1\n".repeat(100))).exits(0);
    let first_menu = run.out.split("Type a number").next().unwrap();
    assert_eq!(first_menu.matches("deploy Rim Picket to the Space arena").count(), 1);
    run.prints("attack Ore Barge with Rim Picket (Ore Barge #1)").prints("(Ore Barge #2)");
}

#[test]
fn a_human_can_play_to_the_end() {
    let call: Vec<_> = GAME.split(' ').chain(["--human", "light", "--max-turns", "2"]).collect();
    let run = with_decks().run_with(&call, &"1\n".repeat(1000)).exits(0).prints("Your decision");
    assert!(!run.out.contains("You leave the game."));
}

#[test]
fn a_human_can_read_the_cards_in_sight_and_is_told_what_is_wrong_with_an_answer() {
    let call: Vec<_> = GAME.split(' ').chain(["--human", "dark"]).collect();
    let folder = with_decks().with("dark.txt", "60 Rim Picket\n");
    let run =
        folder.run_with(&call, "c pick\nc 2\nc 1\nc kessa\n99\nh\n").exits(0).prints("There is no option \"99\".");
    assert_eq!(run.out.matches("Rim Picket: Dark, Space - Imperial Starfighter, cost 3").count(), 2);
    run.prints("names no card").prints("You see no card with \"kessa\"").prints("leaves the game");
}
