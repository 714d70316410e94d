//! `check --fix` and `check --diff`.

use std::fs;

use serde_json::json;

use crate::folder::{Folder, GARBLED, HEADER, column, row};

const FAULTY: [&str; 2] = ["Acuracy 1", "Each of you Space units gets +1 power."];
const SOUND: [&str; 2] = ["Accuracy 1", "Each of your Space units gets +1 power."];

fn set([first, second]: [&str; 2]) -> String {
    [HEADER, &row("Zoë's Picket", "RIM", 1, first), &row("Café Tender", "RIM", 2, second)].concat()
}

/// The file becomes just `expected`, its cards keep their meaning, and a second run changes nothing.
#[track_caller]
fn assert_fixes(name: &str, faulty: &[u8], expected: &[u8]) {
    let folder = Folder::new().with(name, faulty);
    let meaning = || {
        let cards = &folder.run(&format!("build {name} --format json")).exits(0).json()["cards"];
        ["name", "face", "abilities"].map(|key| column(cards, key))
    };
    let before = meaning();
    folder.run(&format!("check {name} --fix")).exits(0).notes(&format!("faults in {name}."));
    assert_eq!(folder.bytes(name).escape_ascii().to_string(), expected.escape_ascii().to_string());
    assert_eq!(meaning(), before);
    assert!(!folder.run(&format!("check {name} --fix")).exits(0).err.contains("Fixed"));
    assert_eq!(folder.bytes(name), expected);
}

#[test]
fn a_fix_keeps_the_encoding() {
    let encodings: [fn(&str) -> Vec<u8>; 6] = [
        |text| text.into(),
        |text| format!("\u{FEFF}{text}").into(),
        |text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        |text| text.chars().map(|c| u8::try_from(c).unwrap()).collect(),
        |text| text.split('ë').map(str::as_bytes).collect::<Vec<_>>().join(&0xEB),
    ];
    for encode in encodings {
        assert_fixes("a.txt", &encode(&set(FAULTY)), &encode(&set(SOUND)));
    }
}

#[test]
fn a_fix_keeps_the_line_ends() {
    let shapes: [fn(String) -> String; 4] = [
        |text| text.replace('\n', "\r\n"),
        |text| text.replace('\n', "\r"),
        |text| text.replacen('\n', "\r\n\n", 2),
        |text| text.trim_end().into(),
    ];
    for shape in shapes {
        assert_fixes("a.txt", shape(set(FAULTY)).as_bytes(), shape(set(SOUND)).as_bytes());
    }
}

#[test]
fn a_fix_keeps_the_quoting_of_a_spreadsheet() {
    let quoted = |[first, second]: [&str; 2], separator| {
        let granted = format!("\"Each of your other Space units gets \"\"{first}.\"\"\"");
        set([&granted, &format!("\"{second}\"")]).replace('\t', separator)
    };
    for separator in [",", ";"] {
        assert_fixes("a.csv", quoted(FAULTY, separator).as_bytes(), quoted(SOUND, separator).as_bytes());
    }
    let folder = Folder::new().with("a.txt", quoted(FAULTY, "\t"));
    let folder = folder.with("cardc.toml", "[lints]\nspreadsheet-quoting = \"allow\"");
    folder.run("check a.txt --fix").exits(0);
    assert_eq!(folder.read("a.txt"), quoted(SOUND, "\t"));
}

#[test]
fn fixes_within_a_cell_that_loses_its_quotes_are_made_in_the_same_run() {
    let granted = |quote: &str, keyword| format!("Each of your other Space units gets {quote}{keyword}.{quote}");
    let faulty = set([&format!("\"{}\"", granted("\"\"", FAULTY[0])), FAULTY[1]]);
    assert_fixes("a.txt", faulty.as_bytes(), set([&granted("\"", SOUND[0]), SOUND[1]]).as_bytes());
}

#[test]
fn a_folder_gives_its_tables_and_a_spreadsheet_in_it_is_left_alone() {
    let other = |texts| [HEADER, &row("Skiff", "OUT", 1, texts)].concat();
    let folder = Folder::new()
        .with("sets/a.csv", set(FAULTY).replace('\t', ","))
        .with("sets/a.tsv", set(FAULTY))
        .with("sets/b.TSV", other(FAULTY[0]))
        .with("sets/c.xlsx", b"PK\x03\x04")
        .with("sets/d.ods", b"PK\x03\x04");
    let run = folder.run("check sets --fix").exits(0).prints("3 of 3 cards");
    run.notes("c.xlsx is left alone: it is a spreadsheet").notes("d.ods is left alone: it is a spreadsheet");
    assert_eq!(
        (folder.read("sets/a.csv"), folder.read("sets/b.TSV")),
        (set(SOUND).replace('\t', ","), other(SOUND[0]))
    );
    assert_eq!((folder.read("sets/a.tsv"), folder.bytes("sets/c.xlsx")), (set(FAULTY), b"PK\x03\x04".into()));
}

#[test]
fn a_cards_file_keeps_its_comments_and_layout() {
    let cards = |[first, second]: [&str; 2]| {
        format!(
            "// Acuracy?\ncard Picket\n    side:  Dark\n    type: Space - Starfighter\n    cost: 3\n    stats: 50/2/2\n    | {first}\n\n    | {second}\n"
        )
    };
    assert_fixes("a.cards", cards(FAULTY).as_bytes(), cards(SOUND).as_bytes());
}

#[test]
fn what_remains_is_shown_and_a_mere_suggestion_is_not_applied() {
    let misspelt = GARBLED.replace("side:", "sied:");
    let folder = Folder::new().with("a.txt", set(FAULTY)).with("b.cards", &misspelt);
    folder.run("check a.txt b.cards").exits(1).notes("--fix mends 2 faults");
    let run = folder.run("check a.txt b.cards --fix --format json").exits(1);
    assert_eq!(run.faults(), ["Garbled Orders: unknown-field"]);
    assert_eq!(["file", "count"].map(|key| column(&run.json()["fixes"], key)), [json!(["a.txt"]), json!([2])]);
    assert_eq!(folder.read("b.cards"), misspelt);
}

#[test]
fn a_fault_that_is_allowed_or_in_the_baseline_is_not_fixed() {
    let folder =
        Folder::new().with("a.txt", set(FAULTY)).with("cardc.toml", "paths = [\"a.txt\"]\n[lints]\nslip = \"allow\"");
    folder.run("check --write-baseline --baseline known.json").exits(0);
    folder.run("check --fix --baseline known.json").exits(0);
    assert_eq!(folder.read("a.txt"), set(FAULTY));
    folder.run("check --fix").exits(0);
    assert_eq!(folder.read("a.txt"), set([SOUND[0], FAULTY[1]]));
}

#[test]
fn a_diff_shows_the_fixes_and_writes_nothing() {
    let faulty = set([FAULTY[0], SOUND[1]]);
    let folder = Folder::new().with("a.txt", &faulty);
    let (old, new) = (row("Zoë's Picket", "RIM", 1, FAULTY[0]), row("Zoë's Picket", "RIM", 1, SOUND[0]));
    let expected = format!(
        "--- a.txt\n+++ a.txt\n@@ -1,3 +1,3 @@\n {HEADER}-{old}+{new} {}",
        row("Café Tender", "RIM", 2, SOUND[1])
    );
    for call in ["check a.txt --diff", "check a.txt --fix --diff"] {
        assert_eq!(folder.run(call).exits(0).notes("would mend 1 fault in 1 file").out, expected);
    }
    let run = folder.run("check a.txt --diff --format json").exits(0);
    assert_eq!((run.faults().len(), &run.json()["fixes"][0]["diff"]), (1, &json!(expected)));
    assert_eq!(folder.read("a.txt"), faulty);
    assert_eq!(folder.run("check rim.cards --diff").exits(0).out, "");
}

#[test]
fn a_pool_and_a_read_only_file_are_left_alone() {
    let folder = Folder::new().with("a.txt", set(FAULTY));
    folder.run("build a.txt -o a.json").exits(0);
    let pool = folder.bytes("a.json");
    folder
        .run("check a.json --rules hoth --fix")
        .exits(0)
        .notes("a.json is left alone: it is a pool")
        .prints("2 warnings");
    assert_eq!(folder.bytes("a.json"), pool);

    let mut permissions = fs::metadata(folder.path("a.txt")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path("a.txt"), permissions).unwrap();
    folder.run("check a.txt --fix").exits(0).notes("a.txt is left alone: it is read-only").prints("2 warnings");
    assert_eq!(folder.read("a.txt"), set(FAULTY));
    folder.run("check --fix").fails_with("the example set can't be changed");
}

#[cfg(unix)]
#[test]
fn a_file_is_replaced_in_one_step_through_its_link_and_with_its_permissions() {
    use std::io::read_to_string;
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::new().with("sets/a.txt", set(FAULTY));
    fs::set_permissions(folder.path("sets/a.txt"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("sets/a.txt", folder.path("link.txt")).unwrap();
    let reader = fs::File::open(folder.path("sets/a.txt")).unwrap();
    folder.run("check link.txt --fix").exits(0);
    assert_eq!((read_to_string(reader).unwrap(), folder.read("sets/a.txt")), (set(FAULTY), set(SOUND)));
    assert_eq!(fs::metadata(folder.path("sets/a.txt")).unwrap().permissions().mode() & 0o777, 0o640);
    assert!(folder.path("link.txt").is_symlink());
    assert_eq!(fs::read_dir(folder.path("sets")).unwrap().count(), 1);
}
