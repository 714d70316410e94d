use serde_json::json;

use crate::folder::{Folder, column};

#[test]
fn the_example_decks_are_legal() {
    let decks = &Folder::new().run("deck --format json").exits(0).json()["decks"];
    assert_eq!([column(decks, "side"), column(decks, "legal")], [json!(["dark", "light"]), json!([true, true])]);
}

#[test]
fn all_faults_are_listed_at_once_for_either_form_of_list() {
    let card = |name| format!("<card><name>{name}</name></card>");
    let dek = format!(
        "<deck><superzone name=\"Deck\">{}{}</superzone></deck>",
        card("Rim Picket").repeat(5),
        card("Ore Barge")
    );
    let folder =
        Folder::new().with("a.txt", "5\tRim Picket\n1\tOre Barge\nSideboard:\n9\tDust Crawler\n").with("a.dek", dek);
    let decks = &folder.run("deck rim.cards --deck a.txt --deck a.dek --format json").exits(1).json()["decks"];
    let mut codes = vec!["too-few-cards", "too-few-units"];
    codes.extend(
        ["too-few-for-arena"; 3].into_iter().chain(["lopsided-arenas"; 2]).chain(["too-many-copies", "mixed-sides"]),
    );
    assert_eq!((&decks[0]["cards"], column(&decks[0]["faults"], "code")), (&json!(6), json!(codes)));
    assert_eq!(decks[0]["faults"], decks[1]["faults"]);
}

#[test]
fn an_unknown_card_hides_only_the_faults_that_need_a_full_count() {
    let folder = Folder::new().with("a.txt", "5\tRim Picket\n55\tGhost Ship\tLOST\n");
    let deck = &folder.run("deck rim.cards --deck a.txt --format json").exits(1).json()["decks"][0];
    assert_eq!(column(&deck["faults"], "code"), json!(["too-many-copies"]));
    assert_eq!(column(&deck["diagnostics"], "help"), json!(["its set is LOST; add that set's file to the paths"]));
}

#[test]
fn a_set_needs_a_deck() {
    Folder::new().run("deck rim.cards").fails_with("name a deck");
}
