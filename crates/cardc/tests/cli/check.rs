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

#[test]
fn words_for_the_card_itself_must_fit_its_type() {
    let folder = Folder::new();
    let faults = |game, card_type, text| {
        folder.run_with(&["check", "--format", "json", "--game", game, "--type", card_type, "--text", text], "").json()
            ["diagnostics"]
            .take()
    };
    for (game, card_type, text) in [
        ("swtcg", "Battle", "Pay 1 Force -> This unit gets +1 power for this attack."),
        ("swtcg", "Location - Ground", "When this Character attacks, draw a card."),
        ("swtcg", "Ground", "Pay 1 Force -> Discard this Location."),
        ("swu", "Event", "Deal 2 damage to this unit."),
        ("swu", "Upgrade", "When Played: Give a Shield token to this unit."),
        ("swu", "Unit", "When Played: Heal 2 damage from this base."),
    ] {
        assert_eq!(faults(game, card_type, text)[0]["code"], "wrong-card-type", "{text}");
    }
    assert_eq!(faults("swtcg", "Battle", "Each pay 3 Force -> Draw 2 cards.")[0]["code"], "unknown-wording");
    let text = "When this Character attacks, draw a card.";
    folder
        .run_with(&["check", "--type", "Equipment - Character", "--text", text], "")
        .prints("When the equipped unit attacks");
}

#[test]
fn a_letter_that_needs_an_attack_gives_the_ability_its_window() {
    let text = "Pay 4 Force -> Gain X Force, where X is the defending unit's power.";
    Folder::new().run_with(&["check", "--text", text], "").exits(0).prints("window: during the attack chance");
}

#[test]
fn that_much_after_otherwise_is_not_of_the_branch_before_it() {
    let tcg = "card Leech\n side: N\n type: Ground\n cost: 1\n stats: 10/1/1\n \
        | When this unit damages another unit, if you have a Jedi, you gain 3 Force. Otherwise, you gain that much Force.";
    let swu = "game: swu\ncard Leech\n type: Unit\n arena: Ground\n cost: 1\n stats: 1/1\n \
        | When this unit deals combat damage to a base: If you control a Rebel unit, heal 3 damage from your base. \
        Otherwise, heal that much damage from your base.";
    for cards in [tcg, swu] {
        let pool = Folder::new().with("a.cards", cards).run("build a.cards --format json").exits(0).json();
        let ability = pool["cards"][0]["abilities"].to_string();
        assert!(ability.contains("Triggering") && !ability.contains("Tally"), "{ability}");
    }
}
