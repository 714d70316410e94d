use serde_json::{Value, json};

use crate::folder::{Folder, GARBLED, RIM, column};

const NAMES: [&str; 5] = ["Dust Crawler", "Kessa Vane (A)", "Ore Barge", "Quiet Errand", "Rim Picket"];

fn pool(folder: &Folder, name: &str) -> Value {
    serde_json::from_str(&folder.read(name)).unwrap()
}

#[test]
fn a_pool_has_the_documented_keys() {
    let folder = Folder::new();
    folder.run("build rim.cards -o rim.json").exits(0).prints("Wrote 5 cards to rim.json.");
    let pool = pool(&folder, "rim.json");
    assert_eq!((&pool["format"], &pool["game"]), (&json!(1), &json!("swtcg")));
    assert_eq!(column(&pool["cards"], "name"), json!(NAMES));
    let card = &pool["cards"][1];
    assert_eq!((&card["set"], &card["text"]), (&json!("RIM"), &json!("Pay 2 Force -> Evade 2")));
    assert_eq!(card["abilities"].as_array().unwrap().len(), 1);
    assert_eq!(folder.run("build rim.cards --format json").exits(0).json()["cards"], pool["cards"]);
}

#[test]
fn an_error_leaves_the_old_pool_as_it_was() {
    let folder = Folder::new().with("a.cards", format!("{RIM}{GARBLED}")).with("a.json", "{\"format\": 1}");
    folder.run("build a.cards -o a.json").exits(1).prints("Nothing is written");
    assert_eq!(folder.run("build a.cards -o a.json --format json").exits(1).json()["written"], Value::Null);
    assert_eq!(folder.read("a.json"), "{\"format\": 1}");
}

#[test]
fn skip_errors_leaves_out_the_refused_cards_and_names_them() {
    let folder = Folder::new().with("a.cards", format!("{RIM}{GARBLED}"));
    folder.run("build a.cards -o a.json --skip-errors").exits(0).prints("Left out Garbled Orders {RIM}");
    assert_eq!(column(&pool(&folder, "a.json")["cards"], "name"), json!(NAMES));
}

#[test]
fn the_output_never_replaces_a_set_or_a_deck() {
    let folder = Folder::new().with("other.cards", RIM).with("deck.txt", "4 Rim Picket\n");
    folder.run("build rim.cards -o rim.cards").fails_with("rim.cards: this file is an input");
    folder.run("build rim.cards -o other.cards").fails_with("other.cards: this is a set file or a deck");
    folder.run("build rim.cards -o deck.txt").fails_with("deck.txt: this is a set file or a deck");
    folder.run("build rim.cards -o no/rim.json").fails_with("its folder does not exist");
    folder.run("build rim.cards -o .").fails_with("this is a folder");
    folder.run("build rim.cards").fails_with("name the file to write");
    assert_eq!([folder.read("rim.cards"), folder.read("other.cards")], [RIM, RIM]);
}

#[test]
fn a_pool_compiles_again_to_what_its_sources_do() {
    let extras = "keyword Brace X\n  cost: Pay 1 Force\n  | Prevent X damage to this unit.\n\n\
        errata Ore Barge\n  | Pay 2 Force -> Brace 2\n";
    let folder =
        Folder::new().with("extras.cards", extras).with("more.cards", RIM.replace("RIM", "TWO").replace("Ore", "Ice"));
    folder.run("build rim.cards extras.cards -o rim.json").exits(0);
    for more in ["--rules current", "--rules hoth", "more.cards"] {
        folder.run(&format!("build rim.json {more} -o from-pool.json")).exits(0);
        folder.run(&format!("build rim.cards extras.cards {more} -o from-sources.json")).exits(0);
        assert_eq!(pool(&folder, "from-pool.json"), pool(&folder, "from-sources.json"), "{more}");
    }
}

#[test]
fn a_pool_keeps_its_edition_of_the_rules() {
    let folder = Folder::new();
    folder.run("build rim.cards --rules hoth -o hoth.json").exits(0);
    folder.run("build rim.cards -o current.json").exits(0);
    let rules = |path| folder.run(&format!("build {path} --format json")).exits(0).json()["setting"]["rules"].clone();
    assert_eq!([rules("hoth.json"), rules("current.json")], ["hoth", "current"]);
    folder.run("check hoth.json current.json").fails_with("this pool has other rules than hoth.json");
}

#[test]
fn the_bytes_of_a_pool_depend_on_neither_the_order_nor_the_folder() {
    // These two clash in a card, a keyword, errata and the spelling of a subtype.
    let file = |number: u32, subtype: &str| {
        let card = format!("card Tug\n  side: Dark\n  type: Space\n  cost: {number}\n  stats: 10/1/1\n");
        let others = format!(
            "keyword Loot\n  | Stun {number}\nerrata Ore Barge\n  | Each of your Tugboats gets +{number} power.\n"
        );
        format!("set: TWO\nsubtypes: {subtype}\n{card}{others}")
    };
    let (one, two) = (file(1, "Tugboat"), file(2, "TugBoat"));
    let folder = Folder::new().with("a.cards", &one).with("b.cards", &two);
    let folder = folder.with("x/3/a.cards", &one).with("x/2/b.cards", &two).with("x/1/rim.cards", RIM);
    folder.run("build a.cards b.cards rim.cards --skip-errors -o 1.json").exits(0);
    folder.run("build rim.cards b.cards a.cards --skip-errors -o 2.json").exits(0);
    folder.run_in("x", "build . --skip-errors -o ../3.json").exits(0);
    assert!(["2.json", "3.json"].iter().all(|other| folder.read(other) == folder.read("1.json")));
}

#[test]
fn schema_prints_a_json_schema_for_both_games() {
    let schema = Folder::new().run("schema").exits(0).json();
    assert_eq!(schema["properties"]["game"]["enum"], json!(["swtcg", "swu"]));
    assert_eq!(schema["$schema"], "https://json-schema.org/draft/2020-12/schema");
}

#[test]
fn a_damaged_or_newer_pool_is_refused() {
    let folder = Folder::new();
    folder.run("build rim.cards -o rim.json").exits(0);
    let text = folder.read("rim.json");
    let folder = folder.with("cut.json", &text[..200]).with("new.json", text.replace("\"format\":1", "\"format\":2"));
    folder.run("check cut.json").fails_with("cut.json: this pool is damaged");
    folder.run("check new.json").fails_with("new.json: this pool has format 2");
}
