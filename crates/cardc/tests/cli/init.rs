use serde_json::json;

use crate::folder::{Folder, column};

const DECKS: &str = "--deck decks/dark.txt --deck decks/light.txt";

#[test]
fn every_command_works_at_once_in_a_new_project() {
    let folder = Folder::new();
    folder.run("init --game swtcg --set orb").exits(0).prints("Started the set ORB").prints(DECKS);
    assert_eq!(folder.run("check --format json").exits(0).json()["diagnostics"], json!([]));
    folder.run("fmt --check").exits(0).prints("2 already in shape");
    assert_eq!(column(&folder.run("test --format json").exits(0).json()["scenarios"], "passed"), json!([true]));
    let tried = folder.run("try --format json").exits(0).json();
    assert_eq!(column(&tried["cards"], "set"), json!(vec!["ORB"; 18]));
    folder.run(&format!("deck {DECKS}")).exits(0);
    folder.run(&format!("play {DECKS}")).exits(0).prints("wins");
}

#[test]
fn the_folder_is_made_and_gives_the_set_its_code() {
    let folder = Folder::new();
    for (name, code) in [("sets/orb", "ORB"), ("far-outer_moons", "FOM"), ("lanterns", "LAN"), ("ëö", "NEW")] {
        assert_eq!(folder.run(&format!("init {name} --format json")).exits(0).json()["set"], code);
        assert!(folder.read(&format!("{name}/cards/set.cards")).contains(&format!("\nset: {code}\n")));
    }
    folder.run("init moons").exits(0).prints("cd moons");
    assert_eq!(folder.run("check moons --format json").exits(0).json()["diagnostics"], json!([]));
}

#[test]
fn nothing_is_written_if_anything_is_in_the_way() {
    let obstacles = [
        ("cardc.toml", "is there already"),
        ("decks/light.txt", "is there already"),
        ("decks", "this is a file, where a folder is needed"),
    ];
    for (name, cause) in obstacles {
        let folder = Folder::new().with(name, "mine");
        folder.run("init").fails_with(cause);
        assert_eq!(folder.read(name), "mine");
        assert!(!folder.path("cards").exists());
    }
    Folder::new().run("init rim.cards").fails_with("rim.cards: this is a file");
}

#[test]
fn a_bad_code_or_game_is_refused() {
    let folder = Folder::new();
    folder.run("init new --set a/b").fails_with("\"a/b\" can't be a set's code");
    folder.run("init new --game chess").fails_with("swtcg");
    assert!(!folder.path("new").exists());
}
