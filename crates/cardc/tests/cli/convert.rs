//! `cardc convert`.

use serde_json::{Value, json};

use crate::folder::{Folder, GARBLED, RIM, column};

const HEADER: &str = "Name;Set;ImageFile;Side;Type;Subtype;Cost;Speed;Power;Health;Rarity;Number;Usage;Text";
const EXTRAS: &str = "
// Ours.
subtypes: Moth
keyword Salvage X
  | When this unit is discarded from any arena, you gain X Force.
errata Ore Barge
  | Salvage 2
scenario Nothing happens
  given step: ready
  until: step ends
  expect winner: none
";

fn meanings(folder: &Folder, path: &str) -> [Value; 4] {
    let built = folder.run(&format!("build {path} --skip-errors --format json")).exits(0).json();
    let of_cards = |key| column(&built["cards"], key);
    [of_cards("name"), of_cards("face"), of_cards("abilities"), column(&built["refused"], "name")]
}

#[test]
fn cards_keep_their_meaning_through_every_format_and_refused_ones_stay() {
    let folder = Folder::new().with("a.cards", format!("{RIM}{GARBLED}"));
    let expected = meanings(&folder, "a.cards");
    assert_eq!(expected[3], json!(["Garbled Orders"]));
    for pair in ["a.cards", "b.txt", "c.csv", "d.cards"].windows(2) {
        let run = folder.run(&format!("convert {} -o {}", pair[0], pair[1])).exits(0);
        assert_eq!(run.out, format!("Wrote 6 cards to {}.\n", pair[1]));
        assert_eq!(meanings(&folder, pair[1]), expected);
    }
    assert_eq!(folder.read("d.cards"), folder.read("a.cards"));
    assert!(folder.read("b.txt").replace('\t', ";").starts_with(&format!("{HEADER}\nKessa Vane (A);RIM;;L;")));
}

#[test]
fn unknown_and_empty_columns_and_reminders_outlast_the_formatter() {
    let rows =
        "Tug;RIM;t;L;Space;Transport;2;20;1;3;C;1;;Armor;;Oru, 2nd try\nAid;RIM;a;N;Reminder;;;;;;;;;Read me.;;\n";
    let set = format!("{HEADER};Script;Art By\n{rows}").replace(';', "\t");
    let folder = Folder::new().with("a.txt", &set);
    folder.run("convert a.txt -o b.cards").exits(0).prints("Wrote 1 card and 1 reminder to b.cards.");
    folder.run("check b.cards").exits(0).prints("1 of 1 card");
    folder.run("fmt --check b.cards").exits(0);
    folder.run("convert b.cards -o c.txt").exits(0);
    assert_eq!(folder.read("c.txt"), set);
}

#[test]
fn what_a_table_cannot_hold_is_named() {
    let folder = Folder::new().with("a.cards", format!("{RIM}{EXTRAS}"));
    let left_out = json!([
        "the comments of a.cards",
        "the keyword \"Salvage X\"",
        "the declared subtype \"Moth\"",
        "the errata of \"Ore Barge\"",
        "the scenario \"Nothing happens\"",
    ]);
    assert_eq!(folder.run("convert a.cards -o b.csv --format json").exits(0).json()["left_out"], left_out);
    folder.run("convert a.cards -o b.txt").exits(0).prints("Left out the keyword \"Salvage X\".\n");
    assert_eq!(folder.run("convert a.cards -o b.cards").exits(0).out, "Wrote 5 cards to b.cards.\n");
    assert_eq!(folder.read("b.cards"), folder.read("a.cards"));
}

#[test]
fn a_pool_gives_back_its_cards_keywords_and_errata() {
    let folder = Folder::new().with("a.cards", format!("{RIM}{EXTRAS}"));
    folder.run("build a.cards -o pool.json").exits(0);
    folder.run("convert pool.json -o b.cards").exits(0);
    assert_eq!(meanings(&folder, "b.cards"), meanings(&folder, "a.cards"));
}

#[test]
fn several_files_become_one_and_keep_their_sets() {
    let folder = Folder::new().with("two.csv", "Name,Side,Type,Cost,Text\nErrand,L,Mission,1,Draw a card.\n");
    let folder = folder.with("three.cards", "card Chore\n  side: Dark\n  type: Mission\n  cost: 1\n  | Draw a card.");
    for output in ["all.cards", "all.txt"] {
        folder.run(&format!("convert two.csv three.cards rim.cards -o {output}")).exits(0).prints("Wrote 7 cards");
        folder.run(&format!("explain {output}")).prints("Errand {two}").prints("Chore {three}").prints("Barge {RIM}");
    }
}

#[test]
fn a_row_that_cannot_be_read_stops_the_conversion() {
    let folder =
        Folder::new().with("a.csv", "Name,Type,Text\nTug,Space,Tap, Pay 1 Force -> Draw a card.\nOx,Ground,\n");
    folder
        .run("convert a.csv -o b.txt")
        .exits(1)
        .prints("[spilled-text]")
        .prints("a.csv:2:")
        .prints("Nothing is written");
    assert_eq!(folder.run("convert a.csv -o b.txt --format json").exits(1).json()["written"], Value::Null);
    assert!(!folder.path("b.txt").exists());
}

#[test]
fn a_set_is_replaced_only_on_request_and_an_input_never() {
    let other = "Name,Type,Text\nTug,Space,\n";
    let folder = Folder::new().with("a.csv", other);
    folder.run("convert rim.cards -o a.csv").fails_with("a.csv: this is a set file or a deck, and is not overwritten");
    folder.run("convert rim.cards -o rim.cards --force").fails_with("this file is an input");
    folder.run("convert . -o a.csv --force").fails_with("this file is an input");
    assert_eq!((folder.read("a.csv"), folder.read("rim.cards")), (other.into(), RIM.into()));
    folder.run("convert rim.cards -o a.csv --force").exits(0);
    folder.run("convert rim.cards -o a.csv").exits(0);
    assert!(folder.read("a.csv").contains("Kessa Vane (A),RIM"));
}

#[test]
fn a_wrong_call_is_refused_with_the_cause() {
    let folder = Folder::new().with("deck.txt", "4 Rim Picket\n");
    folder.run("convert rim.cards -o a.xlsx").fails_with("a.xlsx: convert writes .txt");
    folder.run("convert rim.cards -o no/a.txt").fails_with("its folder does not exist");
    folder.run("convert nope.txt -o a.csv").fails_with("nope.txt: there is no such file");
    folder.run("convert deck.txt -o a.csv").fails_with("deck.txt: this is a deck list");
    folder.run("convert rim.cards -o a.set --to csv").exits(0);
    assert!(folder.read("a.set").starts_with("Name,Set,"));
}
