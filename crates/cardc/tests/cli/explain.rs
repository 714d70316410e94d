use serde_json::json;

use crate::folder::{Folder, GARBLED, RIM, column};

#[test]
fn json_has_one_string_for_each_ability_of_every_card_that_compiles() {
    let run = Folder::new().with("a.cards", format!("{RIM}{GARBLED}")).run("explain a.cards --format json").exits(0);
    let english = json!([["Armor"], ["Pay 2 Force -> Evade 2"], [], ["Draw 2 cards."], ["Critical Hit 1"]]);
    assert_eq!(column(&run.json()["cards"], "english"), english);
    assert!(run.err.contains("1 card left out"));
}

#[test]
fn it_shows_windows_limits_targets_repairs_and_reminders() {
    let card = "card Field Medic\n  side: Light\n  type: Character - Rebel\n  cost: 3\n  stats: 30/1/3\n  \
        | Armor (It is hard to hit.)\n  | Pay 2 Force -> Evade 1\n  | [tap] -> Prevent 2 damange to one of your Characters.\n";
    insta::assert_snapshot!(Folder::new().with("a.cards", card).run("explain a.cards").exits(0).out);
}

#[test]
fn a_name_may_be_typed_loosely_and_a_set_tells_namesakes_apart() {
    let folder = Folder::new().with("two.cards", RIM.replace("RIM", "TWO"));
    let explain = |name| folder.run_with(&["explain", ".", "--card", name, "--format", "json"], "");
    let sets = |name| column(&explain(name).exits(0).json()["cards"], "set");
    assert_eq!(sets("Kessa Vane (A)"), json!(["RIM", "TWO"]));
    assert_eq!(sets("kessa  vane"), json!(["RIM", "TWO"]));
    assert_eq!(sets("Ore Barge {two}"), json!(["TWO"]));
    explain("Ore Brage").fails_with("no card is named \"Ore Brage\"; did you mean \"Ore Barge\"?");
}

#[test]
fn a_refused_card_fails_only_the_call_that_asks_for_it() {
    let folder = Folder::new().with("a.cards", format!("{RIM}{GARBLED}"));
    let explain = |name| folder.run_with(&["explain", "a.cards", "--card", name], "");
    explain("Rim Picket").exits(0);
    explain("Garbled Orders").exits(1).prints("Sing a song").prints("Garbled Orders {RIM} does not compile.");
}
