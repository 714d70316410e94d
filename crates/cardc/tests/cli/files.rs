//! Paths, and what is done with the output.

use crate::folder::{Folder, RIM};

const SHEET: &str = "Name\tSet\tSide\tType\tCost\tText\nZoë’s Errand\tTWO\tL\tMission\t2\tDraw a card.\n";

#[test]
fn every_command_names_a_missing_file() {
    let folder = Folder::new().with("deck.txt", "4 Rim Picket\n");
    let calls = [
        "check nope.txt",
        "build nope.txt -o a.json",
        "explain nope.txt --format json",
        "test nope.txt",
        "try nope.txt",
        "diff rim.cards nope.txt",
        "deck rim.cards --deck nope.txt",
        "play rim.cards --deck deck.txt --deck nope.txt",
    ];
    for call in calls {
        folder.run(call).fails_with("error: nope.txt: there is no such file or folder\n");
    }
}

#[test]
fn a_file_of_the_wrong_kind_is_refused_with_the_cause() {
    let files: [(&str, &[u8], &str); 6] = [
        ("a.txt", b" \n", "this file is empty"),
        ("a.png", b"\x89PNG\r\n\x1A\n\0\0\0\rIHDR", "this is binary data"),
        ("a.xlsx", b"PK\x03\x04\x14\0", "this is a spreadsheet"),
        ("a.csv", b"Title,Kind\nTug,Space\n", "this is not a set file"),
        ("a.txt", b"4 Rim Picket\n", "this is a deck list"),
        ("a.json", b"{\"name\": 1}", "this JSON file is neither a pool nor a set file"),
    ];
    for (name, bytes, cause) in files {
        Folder::new().with(name, bytes).run(&format!("check {name}")).fails_with(&format!("{name}: {cause}"));
    }
}

#[test]
fn a_folder_gives_each_of_its_sets_once_and_nothing_else() {
    let folder = Folder::new().with("sets/two.txt", SHEET).with("decks/a.txt", "4 Rim Picket\n");
    let folder = folder.with("notes.txt", "More ships.\n").with(".backup/rim.cards", RIM).with("~$two.txt", SHEET);
    folder.run("build . -o pool.txt").exits(0);
    for paths in [".", ". rim.cards", "sets rim.cards ./rim.cards"] {
        // The one warning is for the sheet's curly apostrophe.
        folder.run(&format!("check {paths}")).exits(0).prints("6 of 6 cards compiled: 0 errors, 1 warning.");
    }
    folder.run("check decks").fails_with("decks: this folder holds no set file");
}

#[test]
fn a_sheet_reads_alike_as_windows_and_spreadsheets_save_it() {
    let cards = |bytes: Vec<u8>| Folder::new().with("a.txt", bytes).run("explain a.txt").exits(0).out;
    let windows = SHEET.replace('\n', "\r\n");
    let utf16 = format!("\u{FEFF}{windows}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let ansi = windows.chars().map(|c| if c == '’' { 0x92 } else { u8::try_from(c).unwrap() }).collect();
    let spreadsheet = format!("Draft 3\t\t\n\n{}", SHEET.replace("\t2\tDraw a card.", "\t2.0\t\"Draw a card.\""));
    let expected = cards(SHEET.into());
    assert!(expected.starts_with("Zoë’s Errand {TWO}\n  Light, Mission, cost 2\n"));
    for bytes in [utf16, ansi, spreadsheet.into()] {
        assert_eq!(cards(bytes), expected);
    }
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let many: String = (0..400).map(|set| RIM.replace("RIM", &format!("S{set}"))).collect();
    let folder = Folder::new().with("many.cards", many);
    let mut child = folder.command(&["explain", "many.cards"]).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn control_characters_in_a_file_do_not_reach_the_terminal() {
    let folder = Folder::new().with("a.cards", RIM.replace("Ore Barge\n  side: Light", "Ore\x1B[2J Barge\n  side: ?"));
    for call in ["check a.cards", "check a.cards --format json"] {
        assert!(!folder.run(call).exits(1).prints("[2J Barge").out.contains('\x1B'));
    }
}
