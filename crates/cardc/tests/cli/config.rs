//! `cardc.toml` and baselines.

use std::fs;

use serde_json::json;

use crate::folder::{Folder, GARBLED, HEADER, column, row};

const SLIP: &str = "Each of you Space units gets +1 power.";
const TYPO: &str = "Acuracy 1";
const SALVAGE: &str = "keyword Salvage X\n  | When this unit is discarded from any arena, you gain X Force.\n";

fn faulty() -> String {
    [HEADER, &row("Picket", "NEW", 1, SLIP), &row("Tender", "NEW", 2, TYPO), &row("Hulk", "NEW", 3, TYPO)].concat()
}

fn project(rest: &str) -> Folder {
    Folder::new()
        .with("sets/new.txt", faulty())
        .with("cardc.toml", format!("format = 1\ngame = \"swtcg\"\npaths = [\"sets\"]\n{rest}"))
}

/// A new card with a slip, which needs the keyword of an old set that has faults of its own.
fn with_context(lists: &str) -> Folder {
    let scenario = "scenario Old and wrong\n  given step: ready\n  until: step ends\n  expect winner: dark\n";
    Folder::new()
        .with("sets/old/old.cards", format!("set: OLD\n{SALVAGE}{GARBLED}{scenario}"))
        .with("sets/old/older.txt", [HEADER, &row("Tender", "AGE", 1, TYPO)].concat())
        .with("sets/new.txt", [HEADER, &row("Picket", "NEW", 1, &format!("Salvage 2 | {SLIP}"))].concat())
        .with("cardc.toml", lists)
}

const LISTS: &str = "paths = [\"sets/new.txt\"]\ncontext = [\"sets/old\"]\n";

#[test]
fn with_no_path_the_nearest_project_is_used() {
    let folder = project("").with("art/drafts/notes.md", "").with("side/cardc.toml", "paths = [\"../rim.cards\"]");
    assert_eq!(folder.run("check --format json").exits(0).json()["compiled"], 3);
    let from_below = folder.run_in("art/drafts", "check --format json").exits(0).json();
    assert_eq!(from_below["diagnostics"][0]["file"].as_str().unwrap().replace('\\', "/"), "../../sets/new.txt");
    assert_eq!(folder.run_in("side", "check --format json").json()["compiled"], 5);
    assert_eq!(folder.run("check --config side/cardc.toml --format json").json()["compiled"], 5);
    folder.run("check --no-config").notes("the example set");
    for command in ["build", "explain", "try"] {
        let cards = &folder.run(&format!("{command} --format json")).exits(0).json()["cards"];
        assert_eq!(column(cards, "name"), json!(["Hulk", "Picket", "Tender"]), "{command}");
    }
    folder.run("test").exits(0).prints("no scenario");
    folder.run("deck").fails_with("name a deck");
}

#[test]
fn a_file_from_notepad_is_read_and_paths_default_to_its_folder() {
    let text = "\u{FEFF}format = 1\r\n[lints]\r\nslip = \"allow\"\r\n";
    let wide: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &wide] {
        Folder::new().with("cardc.toml", bytes).run("check").exits(0).prints("5 of 5 cards");
    }
    project("").with("cardc.toml", "paths = ['sets\\new.txt']").run("check").exits(0).prints("3 of 3 cards");
}

#[test]
fn the_rules_of_the_project_yield_to_the_option() {
    let folder = project("rules = \"hoth\"");
    let rules = |call| folder.run(call).exits(0).json()["setting"]["rules"].clone();
    assert_eq!(rules("build --format json"), rules("build sets --no-config --rules hoth --format json"));
    assert_ne!(rules("build --format json"), rules("build --rules current --format json"));
}

#[test]
fn a_faulty_file_is_refused_with_its_line() {
    let cases = [
        ("format = 1\npath = [\"sets\"]", "cardc.toml:2:1: unknown key \"path\", expected one of \"format\""),
        ("format = 2\nfuture = true", "cardc.toml:1:10: this file has format 2, which is newer"),
        ("format = 0", "cardc.toml:1:10: there is no format 0"),
        ("\ngame = \"chess\"", "cardc.toml:2:8: \"chess\" is not a game"),
        ("rules = \"endor\"", "cardc.toml:1:9: unknown value \"endor\", expected \"hoth\" or \"current\""),
        ("paths = \"sets\"", "cardc.toml:1:9: wrong kind of value: string \"sets\", expected a list"),
        ("paths = []", "cardc.toml:1:9: name at least one"),
        ("paths = [\"sets\\new.txt\"]", "cardc.toml:1:10: write / between folders"),
        ("paths = [\"sets\\old.txt\"]", "write / between folders"),
        ("paths = [\"gone\"]", "cardc.toml: paths names \"gone\", but there is no such file"),
        ("context = [\"gone\"]", "cardc.toml: context names \"gone\""),
        (
            "[lints]\nmispelling = \"warn\"",
            "cardc.toml:2:1: there is no code \"mispelling\"; did you mean \"misspelling\"?",
        ),
        ("[lints]\nslip = \"off\"", "cardc.toml:2:8: unknown value \"off\""),
        ("[lints]\nunknown-wording = \"allow\"", "cardc.toml:2:1: \"unknown-wording\" keeps a card"),
        ("[exemptions]\nPicket = [\"slip\", \"zzz\"]", "cardc.toml:2:19: there is no code \"zzz\""),
        ("[lints", "cardc.toml:1:7: "),
    ];
    for (text, message) in cases {
        project("").with("cardc.toml", text).run("check").fails_with(message);
    }
}

#[test]
fn levels_hide_or_raise_a_code_but_keep_no_card_out_of_the_pool() {
    let folder = project("[lints]\nslip = \"error\"\nmisspelling = \"allow\"");
    for call in ["check --format json", "check sets/new.txt --format json"] {
        let run = folder.run(call).exits(1);
        assert_eq!(run.faults(), ["Picket: slip"]);
        assert_eq!((&run.json()["diagnostics"][0]["severity"], &run.json()["compiled"]), (&json!("error"), &json!(3)));
    }
    folder.run("build -o all.json").exits(0).prints("Wrote 3 cards");
    folder.run_with(&["check", "--text", SLIP], "").exits(1).prints("error[slip]");
}

#[test]
fn an_exemption_holds_for_one_card_and_one_code() {
    let folder =
        project("[exemptions]\ntender = [\"misspelling\"]\nPicket = [\"misspelling\"]\n\"Lost (A)\" = [\"slip\"]");
    let run = folder.run("check --format json").exits(0);
    assert_eq!(run.faults(), ["Picket: slip", "Hulk: misspelling"]);
    assert_eq!(run.err, "note: cardc.toml exempts \"Lost (A)\", but no card has that name\n");
}

#[test]
fn the_context_is_compiled_but_not_reported_on() {
    for lists in
        [LISTS, "paths = [\"sets\"]\ncontext = [\"sets/old\"]", "paths = [\"sets/new.txt\"]\ncontext = [\"sets\"]"]
    {
        let folder = with_context(lists);
        for call in ["check --format json", "check sets/new.txt --format json"] {
            let run = folder.run(call).exits(0);
            assert_eq!(run.faults(), ["Picket: slip"], "{lists}");
            assert_eq!((&run.json()["compiled"], &run.json()["refused"]), (&json!(1), &json!([])));
        }
    }
    assert_eq!(with_context(LISTS).run("check sets/old/older.txt --format json").faults(), ["Tender: misspelling"]);
}

#[test]
fn a_clash_with_the_context_is_shown_at_the_new_card_and_its_own_sheet_is_no_context() {
    let unit =
        |set| [HEADER, &row("Night Heron (A)", set, 1, if set == "MID" { "Armor" } else { "Shields 1" })].concat();
    for old in ["AGE", "OLD"] {
        let folder = Folder::new()
            .with("sets/mid.txt", unit("MID"))
            .with("sets/mid.csv", unit("MID").replace('\t', ","))
            .with(&format!("sets/{old}.txt"), unit(old))
            .with("cardc.toml", "paths = [\"sets/mid.txt\"]\ncontext = [\"sets\"]");
        assert_eq!(folder.run("check --format json").faults(), ["Night Heron (A): name-clash"], "{old}");
    }
}

#[test]
fn the_context_fails_no_other_command_and_is_never_fixed() {
    let folder = with_context(LISTS);
    for command in ["explain", "try"] {
        let run = folder.run(&format!("{command} --format json")).exits(0);
        assert_eq!((column(&run.json()["cards"], "name"), run.err.as_str()), (json!(["Picket"]), ""));
    }
    let summary = folder.run("check --summary --format json").exits(0).json()["summary"].clone();
    assert_eq!((column(&summary["sets"], "set"), &summary["phrases"]), (json!(["NEW"]), &json!([])));
    assert_eq!(folder.run("search --keyword Accuracy").exits(0).prints("Tender").err, "");
    folder.run("explain --card Tender").exits(0).prints("Accuracy 1");
    folder.run("test").exits(0).prints("no scenario");
    folder.run("test sets/old").exits(1).prints("Old and wrong");
    folder.run("build -o all.json").exits(0).prints("Wrote 2 cards to all.json.");
    assert_eq!(folder.run("check all.json --format json").exits(0).json()["compiled"], 2);
    folder.run_with(&["check", "--text", "Salvage 1"], "").exits(0);
    folder.run("check --fix").exits(0);
    assert!(folder.read("sets/old/older.txt").contains(TYPO) && !folder.read("sets/new.txt").contains(SLIP));
}

#[test]
fn a_baseline_is_sorted_and_holds_no_positions() {
    let folder = project("baseline = \"known.json\"");
    folder.run("check").fails_with("known.json: there is no such baseline");
    folder.run("check --write-baseline").exits(0).prints("Recorded 3 faults in known.json.");
    let expected = r#"{
  "format": 1,
  "faults": [
    {"file":"sets/new.txt","card":"Hulk","code":"misspelling","words":"Acuracy","count":1},
    {"file":"sets/new.txt","card":"Picket","code":"slip","words":"you","count":1},
    {"file":"sets/new.txt","card":"Tender","code":"misspelling","words":"Acuracy","count":1}
  ]
}
"#;
    assert_eq!(folder.read("known.json"), expected);
    folder.run_in("sets", "check new.txt --write-baseline").exits(0);
    assert_eq!(folder.read("known.json"), expected);
}

#[test]
fn only_new_faults_show_wherever_the_rows_move() {
    let folder = project("baseline = \"known.json\"").with("sets/bad.cards", GARBLED);
    folder.run("check --write-baseline").exits(0);
    folder.run("check").exits(0).prints("0 errors, 0 warnings, and 4 in the baseline.");
    folder.run("check --no-baseline").exits(1).prints("1 error, 3 warnings.");

    let twice = format!("{SLIP} | Each of you Ground units gets +1 health.");
    let rows = [row("Hulk", "NEW", 3, TYPO), row("Skiff", "NEW", 4, TYPO), row("Picket", "NEW", 1, &twice)];
    let folder = folder.with("sets/new.txt", format!("{HEADER}\n{}", rows.concat()).replace('\n', "\r\n"));
    let run = folder.run_in("sets", "check --format json").exits(0).notes("lists 1 fault that");
    assert_eq!(run.faults(), ["Skiff: misspelling", "Picket: slip"]);
    assert_eq!(run.json()["known"], 3);
}

#[test]
fn writing_for_one_file_keeps_the_faults_of_the_others_while_they_exist() {
    let folder = Folder::new().with("a.txt", faulty()).with("b.cards", GARBLED);
    folder.run("check a.txt b.cards --write-baseline").exits(0).notes("--baseline cardc-baseline.json");
    folder.run("check a.txt --write-baseline").exits(0);
    let run = folder.run("check b.cards --baseline cardc-baseline.json").exits(0).prints("1 in the baseline");
    assert_eq!(run.err, "");
    fs::remove_file(folder.path("b.cards")).unwrap();
    folder.run("check a.txt --write-baseline").exits(0);
    assert!(!folder.read("cardc-baseline.json").contains("b.cards"));
}

#[test]
fn what_is_no_baseline_is_neither_used_nor_overwritten() {
    let folder = project("").with("newer.json", "{\"format\": 2}").with("cut.json", "{\"format\": 1,\n\"faults\": [");
    folder.run("check --baseline newer.json").fails_with("newer.json: this baseline has format 2");
    folder.run("check --baseline cut.json").fails_with("line 2");
    for file in ["newer.json", "cut.json", "rim.cards", "cardc.toml"] {
        let before = folder.read(file);
        folder.run(&format!("check --write-baseline --baseline {file}")).fails_with("not overwritten");
        assert_eq!(folder.read(file), before);
    }
}
