//! The commands that read cards and play none.

use serde_json::{Value, json};

use super::{DOCKS, GARBLED, folder};
use crate::folder::column;

/// As SWU Base has it: with no word on uniqueness.
const JSON: &str = r#"{
 "scow": {"title": "Scow", "subtitle": "Last Afloat", "type": "Unit", "arenas": ["Space"], "cost": 2, "power": 1, "hp": 3,
   "text": "Grit\nWhen Played: Deal 2 damage to a unit , then draw a card.", "keywords": ["Grit"]},
 "winch": {"title": "Winch", "type": "Upgrade", "cost": 1, "upgradePower": 1, "upgradeHp": 0}
}"#;

#[test]
fn check_names_the_words_at_fault_and_sums_them_up() {
    let folder = folder().with("docks.cards", [DOCKS, GARBLED].concat());
    let run = folder.run("check docks.cards --format json").exits(1);
    let (found, line) = (&run.json()["diagnostics"][0], DOCKS.lines().count() + 6);
    assert_eq!(
        [&found["card"], &found["line"], &run.json()["compiled"]],
        [&json!("Sea Shanty"), &json!(line), &json!(7)]
    );
    folder.run("check docks.cards --summary").exits(1).prints("DOK      8         7");
    folder.run("check docks.cards --write-baseline").exits(0).prints("Recorded 1 fault");
    folder.run("check docks.cards --baseline cardc-baseline.json").exits(0).prints("1 in the baseline");
}

#[test]
fn a_pasted_text_gets_a_card_of_its_type() {
    let check =
        |text, card_type| folder().run_with(&["check", "--game", "swu", "--text", text, "--type", card_type], "");
    check("Raid 2\nWhen Defeated: Draw a card.", "Unit - Rebel").exits(0).prints("2. When Defeated: Draw a card.");
    check("Attached unit gains Grit.", "Upgrade").exits(0);
    check("Draw a card.", "Event").exits(0);
    check("Epic Action: Deploy this leader.\nDeployed:\nGrit", "Leader").exits(0).prints("2. Deployed: Grit");
    check("Attached unit gains Grit.", "Event").exits(1).prints("the text is refused");
    check("Grit", "Mission").fails_with("the card's type");
}

#[test]
fn the_lints_look_at_every_box_and_across_cards() {
    let faults = |old: &str, new: &str| {
        let run = folder().with("docks.cards", DOCKS.replace(old, new)).run("check docks.cards --format json");
        run.faults()
    };
    assert_eq!(faults("", ""), [""; 0]);
    let cases = [
        ("On Attack: Draw a card.", "On Attack: Draw a a card.", "Ila Voss, Harbour Chief: doubled-word"),
        ("gains Sentinel.", "gains Sentinel .", "Tam Orrel, Ferry Pilot: stray-punctuation"),
        ("number: 5", "number: 4", "Tow Cable: duplicate-number"),
        ("Vehicle, Transport", "Vehicle, Trasnport", "Harbour Tug: misspelt-subtype"),
        ("hp: 12", "hp: 0", "Dry Dock: unlikely-stats"),
        ("card Tow Cable", "card Tow CÃ¢ble", "Tow CÃ¢ble: damaged-encoding"),
        ("resources, deploy this leader", "resources, draw a card", "Ila Voss, Harbour Chief: undeployable-leader"),
    ];
    cases.into_iter().for_each(|(old, new, fault)| assert_eq!(faults(old, new), [fault]));
    let reprints = DOCKS.replace("set: DOK", "set: ORE").replace("stats: 2/3", "stats: 2/4");
    let run = folder().with("ore.cards", reprints).run("check docks.cards ore.cards --format json");
    assert_eq!(run.faults(), ["Harbour Tug: name-clash"]);
}

#[test]
fn a_fix_keeps_every_other_byte_of_json_and_of_cards() {
    let damaged = DOCKS.replace("On Attack: Draw a card.", "On Attack: Draw a card .");
    let folder = folder().with("ore.json", JSON).with("docks.cards", damaged);
    folder.run("check ore.json docks.cards --fix").exits(0).notes("Fixed 1 fault in ore.json");
    assert_eq!([folder.read("ore.json"), folder.read("docks.cards")], [JSON.replace("unit ,", "unit,"), DOCKS.into()]);
}

#[test]
fn uniqueness_that_the_data_lacks_is_told_from_a_subtitle_or_warned_of() {
    let unique = |json: &str| {
        let folder = folder().with("ore.json", json.replace("unit ,", "unit,"));
        let cards = folder.run("build ore.json --format json").exits(0).json()["cards"].take();
        (column(&column(&cards, "face"), "unique"), folder.run("check ore.json --format json").faults())
    };
    assert_eq!(unique(JSON), (json!([true, false]), vec!["Winch: unknown-uniqueness".to_owned()]));
    assert_eq!(
        unique(&JSON.replace("\"upgradeHp\"", "\"unique\": true, \"upgradeHp\"")),
        (json!([true, true]), vec![])
    );
}

#[test]
fn a_folder_gives_its_json_sets_and_passes_over_other_json() {
    let folder = folder().with("sets/ore.json", JSON).with("sets/deck.json", r#"{"deck": []}"#);
    folder.run("build sets -o sets/pool.json").exits(0);
    folder.run("check sets").exits(0).prints("2 of 2 cards compiled");
    folder.run("build docks.cards -o sets/ore.json").fails_with("is not overwritten");
    folder.with("sets/ore.json", &JSON[..200]).run("check sets").fails_with("ore.json: this JSON is damaged");
}

#[test]
fn fmt_puts_the_fields_in_this_games_order() {
    let messy = "game: swu\ncard Winch\n\t| Attached unit gains Grit.\n\tUpgrade: +1 / +0\n\tcost:1\n\ttype: Upgrade\n";
    let folder = folder().with("winch.cards", messy);
    folder.run("fmt winch.cards docks.cards").exits(0).prints("1 file changed, 1 already in shape");
    let tidy = "game: swu\n\ncard Winch\n  type: Upgrade\n  cost: 1\n  upgrade: +1/+0\n  | Attached unit gains Grit.\n";
    assert_eq!(folder.read("winch.cards"), tidy);
}

#[test]
fn convert_goes_through_every_format_and_back_without_loss() {
    let folder = folder();
    for step in ["docks.cards -o a.json", "a.json -o b.csv", "b.csv -o c.json --to swu-db", "c.json -o d.cards"] {
        assert!(!folder.run(&format!("convert {step}")).exits(0).prints("Wrote 7 cards").out.contains("Left out"));
    }
    assert_eq!(folder.read("d.cards"), DOCKS);
    let published: Value = serde_json::from_str(&folder.read("a.json")).unwrap();
    let leader = &published["ila-voss--harbour-chief"];
    assert_eq!(
        [&leader["title"], &leader["hp"], &leader["deployBox"]],
        [&json!("Ila Voss"), &json!(6), &json!("On Attack: Draw a card.")]
    );
    folder
        .with("ore.json", JSON)
        .run("convert ore.json -o ore.csv")
        .exits(0)
        .prints("Left out the keys keywords of ore.json.");
}

#[test]
fn a_pool_is_a_path_alone_and_beside_other_files() {
    let keyword = "keyword Moored\n  | When Played: Draw a card.\ncard Buoy\n  type: Unit\n  arena: Space\n  cost: 1\n  stats: 0/1\n  | Moored\n";
    let folder = folder().with("docks.cards", [DOCKS, keyword].concat()).with("ore.json", JSON);
    folder.run("build docks.cards -o pool.json").exits(0);
    folder.run("diff docks.cards pool.json").exits(0).prints("No differences: 8 unchanged.");
    folder.run("build pool.json ore.json -o more.json").exits(0);
    folder.run("diff pool.json more.json").exits(0).prints("2 added, 8 unchanged.");
    folder.run("check pool.json rim.cards").fails_with("a pool holds one game");
}

#[test]
fn explain_shows_each_box_of_a_card_that_is_named_by_its_title() {
    let run = folder().run_with(&["explain", "docks.cards", "--card", "ila voss", "--format", "json"], "").exits(0);
    let card = &run.json()["cards"][0];
    assert_eq!(card["name"], "Ila Voss, Harbour Chief");
    assert!(card["text"].as_str().unwrap().ends_with("deploy this leader. | Deployed: | On Attack: Draw a card."));
    assert_eq!(card["english"][2], "Deployed: On Attack: Draw a card.");
    let run = folder().run_with(&["explain", "docks.cards", "--card", "Tam Orrel"], "").exits(0);
    run.prints("Unit - Fringe/Pilot, Ground, Cunning, cost 3, power 3, hp 4, upgrade +1/+1, unique");
}

#[test]
fn diff_tells_meaning_from_wording() {
    let edits = [
        ("On Attack: Draw a card.", "On Attack: Draw 2 cards."),
        ("[2 resources, Cunning]", "[C=2 Cunning]"),
        ("+1/+2", "+2/+2"),
        ("Vehicle, Transport", "Transport, Vehicle"),
        ("card Dry Dock", "card Dry dock"),
    ];
    let folder =
        folder().with("new.cards", edits.into_iter().fold(DOCKS.to_owned(), |text, (old, new)| text.replace(old, new)));
    let diff = folder.run("diff docks.cards new.cards --format json").exits(0).json();
    let names = ["changed", "reworded", "renamed"].map(|list| column(&diff[list], "name"));
    assert_eq!(
        names,
        [json!(["Ila Voss, Harbour Chief", "Tow Cable"]), json!(["Tam Orrel, Ferry Pilot"]), json!(["Dry dock"])]
    );
    assert_eq!(diff["changed"][1]["stats"], json!([{"field": "upgrade", "old": "+1/+2", "new": "+2/+2"}]));
}

#[test]
fn search_goes_by_this_games_faces_and_mechanics() {
    let (folder, ila, tam) = (folder(), "Ila Voss, Harbour Chief", "Tam Orrel, Ferry Pilot");
    let search = |filters: &str| folder.run(&format!("search docks.cards {filters} --format json")).exits(0).json();
    let cases = [
        ("--aspect Command", json!([ila, "Tow Cable"])),
        ("--aspect None --arena Space", json!(["Harbour Tug"])),
        ("--trait pilot --hp 4+", json!([tam])),
        ("--type Token,Base", json!(["Crate", "Dry Dock"])),
        ("--keyword Sentinel", json!([tam])),
        ("--trigger when-played --effect damage", json!(["Harbour Tug"])),
        ("--trigger on-attack --pays exhaust", json!([ila])),
        ("--trigger on-attack --pays exhaust --same-ability", json!([])),
        ("--effect create", json!(["Shift Change"])),
    ];
    for (filters, names) in cases {
        assert_eq!(column(&search(filters)["cards"], "name"), names, "{filters}");
    }
    let route = &search("--keyword Sentinel")["cards"][0]["abilities"][0]["matches"][0]["route"];
    assert_eq!(*route, json!(["as an upgrade", "granted"]));
    for term in search("--list")["terms"].as_array().unwrap().iter().filter(|term| term["kind"] != "keyword") {
        let row = format!("| `{}` | {} |", term["name"].as_str().unwrap(), term["meaning"].as_str().unwrap());
        assert!(include_str!("../../../../../docs/search.md").contains(&row), "docs/search.md lacks {row}");
    }
}
