//! Telling the game, and keeping games apart.

use serde_json::json;

use super::{DOCKS, folder};
use crate::folder::{Folder, column};

#[test]
fn a_pool_holds_one_game() {
    let mixed = "docks.cards: this is of Star Wars: Unlimited, but rim.cards is of the Star Wars TCG";
    for command in ["check", "explain", "search", "test", "convert -o all.csv"] {
        folder().run(&format!("{command} rim.cards docks.cards")).fails_with(mixed);
    }
    folder().run("diff rim.cards docks.cards").fails_with("the old cards are of the Star Wars TCG");
}

#[test]
fn a_file_that_lacks_its_game_line_is_told_so() {
    let folder = folder().with("more.cards", DOCKS.replace("game: swu", ""));
    folder.run("check docks.cards more.cards").fails_with("more.cards: this file names no game");
    folder.run("check more.cards").exits(1).prints("starts with \"game: swu\"");
    let folder = folder.with("errata.cards", "errata Harbour Tug\n  | Grit\n");
    let run = folder.run("explain docks.cards errata.cards --format json").exits(0);
    assert!(column(&run.json()["cards"], "english").as_array().unwrap().contains(&json!(["Grit"])));
}

#[test]
fn an_option_of_the_other_game_is_refused() {
    let cases = [
        ("check docks.cards --rules hoth", "--rules: this picks an edition of the Star Wars TCG"),
        (
            "check rim.cards --game swu",
            "--game: this asks for Star Wars: Unlimited, but the cards are of the Star Wars TCG",
        ),
        ("odds --game swu --power 3", "attacks in Star Wars: Unlimited roll none"),
        ("odds docks.cards --attacker Crate", "attacks in Star Wars: Unlimited roll none"),
        ("search docks.cards --side Dark", "--side: the cards of Star Wars: Unlimited have no side"),
        ("search rim.cards --aspect Command", "--aspect: the cards of the Star Wars TCG have no aspect"),
        ("convert rim.cards -o rim.json", "cards of the Star Wars TCG are not written as JSON"),
        ("play --game swu --human dark", "\"dark\" is no seat of Star Wars: Unlimited; the seats are p1 and p2"),
        ("play --human p1", "the seats are dark and light"),
        ("deck --game swu --legal-in Vintage", "there are: Premier, Sealed, Draft"),
    ];
    cases.into_iter().for_each(|(call, message)| folder().run(call).fails_with(message));
}

#[test]
fn a_project_names_its_game() {
    let project = |config: &str| folder().with("cardc.toml", config);
    let of_swu = project("game = \"swu\"\npaths = [\"docks.cards\"]\n");
    of_swu.run_with(&["check", "--text", "Sentinel"], "").exits(0).prints("On a card of type Unit");
    of_swu.run("check rim.cards").exits(0);
    project("game = \"swu\"\npaths = [\"rim.cards\"]\n")
        .run("check")
        .fails_with("cardc.toml: this asks for Star Wars: Unlimited");
    project("game = \"swu\"\nrules = \"hoth\"\n")
        .run("check")
        .fails_with("cardc.toml:2:9: only the Star Wars TCG has editions");
    project("rules = \"hoth\"\npaths = [\"rim.cards\"]\n").run("check docks.cards").exits(0);
}

#[test]
fn with_no_path_the_game_picks_the_example_set() {
    let run = Folder::new().run("build --game swu --format json").exits(0).notes("the example set");
    assert_eq!(run.json()["game"], "swu");
    assert!(run.json()["cards"].as_array().unwrap().len() > 60);
}

#[test]
fn a_new_set_is_ready_for_every_command() {
    let folder = Folder::new();
    folder.run("init docks --game swu").exits(0).prints("cardc play --deck decks/wardens.txt --deck decks/raiders.txt");
    let calls = [
        ("check", "27 of 27 cards compiled: 0 errors, 0 warnings."),
        ("fmt --check", "0 files would change"),
        ("test", "1 of 1 scenario passed."),
        ("try", " abilities fired."),
        ("deck", "is a legal deck of 50 cards in Premier."),
        ("play", " wins"),
        ("sim --games 4", "Win rates"),
    ];
    calls.into_iter().for_each(|(call, answer)| drop(folder.run_in("docks", call).exits(0).prints(answer)));
}
