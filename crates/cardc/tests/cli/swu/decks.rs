//! `deck`.

use serde_json::{Value, json};

use super::{DECK, DOCKS, GARBLED, folder};
use crate::folder::{Folder, column};

fn judged(folder: &Folder, call: &str) -> Value {
    folder.run(&format!("deck {call} --format json")).json()["decks"][0].take()
}

/// A deck builder's list with 30 copies of one card.
fn exported(id: &str) -> String {
    json!({"leader": {"id": "DOK_001", "count": 1}, "base": {"id": "DOK_002", "count": 1}, "deck": [{"id": id, "count": 30}]}).to_string()
}

#[test]
fn the_example_decks_are_legal() {
    let run = Folder::new().run("deck --game swu --format json").exits(0).json();
    assert_eq!([&column(&run["decks"], "legal"), &run["legal_in"]], [&json!([true, true]), &json!("Premier")]);
}

#[test]
fn premier_is_stricter_than_sealed_and_draft() {
    let folder = folder();
    let premier = judged(&folder, "docks.cards --deck deck.txt");
    assert_eq!(column(&premier["faults"], "code"), json!(["too-few-cards", "too-many-copies", "too-many-copies"]));
    assert_eq!([&premier["leader"], &premier["base"]], ["Ila Voss, Harbour Chief", "Dry Dock"]);
    folder
        .run("deck docks.cards --deck deck.txt --legal-in sealed")
        .exits(0)
        .prints("a legal deck of 30 cards in Sealed");
    let folder = folder.with("deck.txt", DECK.replace("14 ", "13 "));
    folder
        .run("deck docks.cards --deck deck.txt --legal-in DRAFT")
        .exits(1)
        .prints("at least 30 cards, and this one has 29");
}

#[test]
fn an_id_finds_any_printing_of_a_card_and_never_a_token() {
    let folder = folder();
    folder.run("build docks.cards -o pool.json").exits(0);
    for (id, cards) in [("DOK_004", "docks.cards"), ("DOK_304", "docks.cards"), ("ore_90", "pool.json")] {
        std::fs::write(folder.path("deck.json"), exported(id)).unwrap();
        let deck = judged(&folder, &format!("{cards} --deck deck.json"));
        assert_eq!(deck["leader"], "Ila Voss, Harbour Chief");
        assert!(deck["faults"][1]["message"].as_str().unwrap().contains("copies of Harbour Tug"), "{deck}");
    }
}

#[test]
fn an_unknown_or_refused_card_is_named() {
    let cases = [
        ("DOK_077", "no card of the set DOK has the number 77"),
        ("FAR_001", "its set is FAR; add that set's file to the paths"),
        ("DOK_009", "Sea Shanty did not compile"),
    ];
    for (id, message) in cases {
        let folder = folder().with("docks.cards", [DOCKS, GARBLED].concat()).with("deck.json", exported(id));
        folder.run("deck docks.cards --deck deck.json").exits(1).prints(message);
        folder.run("sim docks.cards --deck deck.json --deck deck.txt").exits(1).prints(message);
    }
}

#[test]
fn a_deck_of_the_other_game_is_refused() {
    let folder = folder().with("deck.json", exported("DOK_004")).with("old.dek", "<deck></deck>");
    folder.run("deck rim.cards --deck deck.json").fails_with("this is a deck of Star Wars: Unlimited");
    folder.run("deck docks.cards --deck old.dek").fails_with("this is a deck of the Star Wars TCG");
}
