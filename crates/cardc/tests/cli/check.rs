use serde_json::json;

use crate::folder::{Folder, GARBLED, RIM, column};

#[test]
fn a_sound_set_passes() {
    let run = Folder::new().run("check rim.cards").exits(0);
    assert_eq!((run.out.as_str(), run.err.as_str()), ("5 of 5 cards compiled: 0 errors, 0 warnings.\n", ""));
}

#[test]
fn without_a_path_it_checks_the_example_set() {
    let found = Folder::new().run("check --format json").exits(0).json();
    assert_eq!(found["diagnostics"], json!([]));
    assert!(found["compiled"].as_u64().unwrap() >= 60);
}

#[test]
fn json_gives_the_place_in_characters_and_one_bad_card_does_not_hide_the_next() {
    let set =
        "card Zoë\n  side: Purple\n  type: Battle\n\ncard Éclair\n  side: Dark\n  type: Mission - Été\n  cost: é\n";
    let found = Folder::new().with("a.cards", set).run("check a.cards --format json").exits(1).json();
    let keys = ["code", "severity", "file", "line", "column", "card"];
    let expected = json!([
        ["unknown-side", "bad-number"],
        ["error", "error"],
        ["a.cards", "a.cards"],
        [2, 8],
        [9, 9],
        ["Zoë", "Éclair"]
    ]);
    assert_eq!(json!(keys.map(|key| column(&found["diagnostics"], key))), expected);
}

#[test]
fn a_warning_does_not_fail_the_check() {
    let folder = Folder::new().with("a.cards", RIM.replace("Critical Hit", "Acuracy"));
    folder.run("check a.cards").exits(0).prints("5 of 5 cards compiled: 0 errors, 1 warning.");
}

#[test]
fn the_summary_counts_each_set_and_ranks_phrases() {
    let other = format!("set: OUT\n{GARBLED}{}", GARBLED.replace("Garbled", "Muddled"));
    let folder = Folder::new().with("out.cards", other);
    let summary = &folder.run("check rim.cards out.cards --summary --format json").exits(1).json()["summary"];
    let counts = ["set", "cards", "compiled"].map(|key| column(&summary["sets"], key));
    assert_eq!(json!(counts), json!([["OUT", "RIM"], [2, 5], [0, 5]]));
    assert_eq!(column(&summary["phrases"], "cards"), json!([2]));
    insta::assert_snapshot!(folder.run("check rim.cards out.cards --summary").exits(1).out);
}

#[test]
fn a_text_box_is_checked_on_a_card_of_the_given_type_and_name() {
    let folder = Folder::new();
    let check = |more: &[&str]| folder.run_with(&[&["check", "--text"], more].concat(), "");
    check(&["Pay 2 Force -> Evade 2"]).exits(0).prints("1. Pay 2 Force -> Evade 2");
    check(&["Armor\nShields 1", "--game", "swtcg", "--type", "space"]).exits(0).prints("2. Shields 1");
    check(&["Draw 2 cards.", "--type", "Mission"]).exits(0);
    check(&["Pay 1 Force -> Dorn gets +1 power for this attack.", "--name", "Dorn Halvek (A)"]).exits(0);
    check(&["Pay 2 Force -> Sing a song."]).exits(1).prints("<text>:1:16");
    check(&["Armor", "--type", "Misson"]).fails_with("\"Misson\" is not a card type");
    check(&["Armor", "--game", "chess"]).fails_with("swtcg");
}

#[test]
fn a_text_box_may_use_the_keywords_of_a_path_whose_faults_are_not_its_own() {
    let keyword = "keyword Salvage X\n  | When this unit is discarded from any arena, you gain X Force.\n";
    let folder = Folder::new().with("a.cards", format!("{keyword}{GARBLED}"));
    folder.run_with(&["check", "a.cards", "--text", "Salvage 2"], "").exits(0);
    folder.run_with(&["check", "--text", "Salvage 2"], "").exits(1);
}
