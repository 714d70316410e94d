use serde_json::json;

use crate::folder::{Folder, GARBLED, RIM, column};

fn two_versions() -> Folder {
    let edits = [
        ("card Ore Barge", "card Ore Hauler"),
        ("Draw 2 cards.", "Draw two cards."),
        ("Evade 2", "Evade 3"),
        ("50/3/2", "50/3/3"),
        (
            "card Dust Crawler\n  side: Dark\n  type: Ground - Imperial Walker",
            "card Moon Hopper\n  side: Light\n  type: Ground",
        ),
    ];
    Folder::new().with("new.cards", edits.iter().fold(RIM.to_owned(), |text, (old, new)| text.replace(old, new)))
}

#[test]
fn each_kind_of_change_is_told_apart() {
    let folder = two_versions();
    let diff = folder.run("diff rim.cards new.cards --format json").exits(0).json();
    let lists = ["added", "removed", "renamed", "reworded", "changed"].map(|list| column(&diff[list], "name"));
    let changed = ["Kessa Vane (A)", "Rim Picket"];
    assert_eq!(json!(lists), json!([["Moon Hopper"], ["Dust Crawler"], ["Ore Hauler"], ["Quiet Errand"], changed]));
    assert_eq!(column(&diff["changed"], "meaning"), json!([true, false]));
    insta::assert_snapshot!(folder.run("diff rim.cards new.cards").exits(0).out);
}

#[test]
fn a_pool_compares_as_its_set_does() {
    let folder = two_versions();
    folder.run("build rim.cards -o rim.json").exits(0);
    assert_eq!(folder.run("diff rim.json new.cards").out, folder.run("diff rim.cards new.cards").out);
    assert_eq!(folder.run("diff rim.json rim.cards").exits(0).out, "No differences: 5 unchanged.\n");
}

#[test]
fn a_card_that_stops_compiling_is_not_called_removed() {
    let sound = GARBLED.replace("Sing a song", "Draw a card");
    let run = Folder::new().with("a.cards", sound).with("b.cards", GARBLED).run("diff a.cards b.cards").exits(0);
    assert!(!run.prints("is refused in the new version only").out.contains("Removed"));
}

#[test]
fn a_new_definition_of_a_keyword_changes_the_cards_that_use_it() {
    let set = |gain: &str| {
        let keyword =
            format!("\nkeyword Salvage\n  | When this unit is discarded from any arena, you gain {gain} Force.\n");
        RIM.replace("| Armor", "| Salvage") + &keyword
    };
    let folder = Folder::new().with("a.cards", set("1")).with("b.cards", set("2"));
    let diff = folder.run("diff a.cards b.cards --format json").exits(0).json();
    assert_eq!(column(&diff["changed"], "name"), json!(["Dust Crawler"]));
}
