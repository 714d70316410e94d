use serde_json::{Value, json};

use crate::folder::{Folder, GARBLED, RIM, column};

/// No position can make its second ability take effect.
const IDLE: &str = "\ncard Idle Drone\n  side: Dark\n  type: Space\n  cost: 1\n  stats: 10/1/1\n  | Armor\n  \
    | As long as this unit is tapped and this unit is untapped, it gets +1 power.\n";

fn fired(found: &Value) -> Value {
    found["cards"].as_array().unwrap().iter().map(|card| column(&card["abilities"], "fired")).collect()
}

#[test]
fn each_ability_of_a_sound_set_fires() {
    let folder = Folder::new();
    let found = folder.run("try rim.cards --format json").exits(0).json();
    assert_eq!(column(&found["cards"], "set"), json!(["RIM", "RIM", "RIM", "RIM", "RIM"]));
    assert_eq!(found["cards"][2]["name"], "Ore Barge");
    assert_eq!(fired(&found), json!([[true], [true], [], [true], [true]]));
    assert_eq!(folder.run("try rim.cards").exits(0).out, "4 of 4 abilities fired.\n");
}

#[test]
fn a_named_card_shows_the_position_and_the_log() {
    let folder = Folder::new();
    let run = folder.run_with(&["try", "rim.cards", "--card", "quiet errand"], "").exits(0);
    let run = run.prints("1. Draw 2 cards.").prints("  Position\n").prints("  Log\n").prints("  Fired\n");
    let game = run.out.strip_suffix("1 of 1 ability fired.\n").unwrap();
    folder.run("try rim.cards --logs").exits(0).prints(game);
}

#[test]
fn an_ability_that_never_fires_is_named_and_fails_the_run() {
    let folder = Folder::new().with("a.cards", format!("set: RIM\n{IDLE}"));
    assert_eq!(fired(&folder.run("try a.cards --format json").exits(1).json()), json!([[true, false]]));
    folder.run("try a.cards").exits(1).prints("Idle Drone {RIM}\n  2. ").prints("1 of 2 abilities fired.");
}

#[test]
fn a_run_in_which_no_card_compiles_fails() {
    let folder = Folder::new().with("a.cards", format!("set: RIM\n{GARBLED}"));
    assert!(folder.run("try a.cards").exits(1).err.contains("1 card left out"));
}

#[test]
fn the_loss_of_a_subtype_is_seen() {
    let text = "Pay 1 Force -> A Droid loses the Droid subtype until end of turn.";
    let folder = Folder::new().with("a.cards", format!("card Wipe\n  side: Dark\n  type: Battle\n  | {text}\n"));
    folder.run("try a.cards --card Wipe").exits(0).prints("lacks the subtype Droid.");
}

#[test]
fn a_refused_card_fails_only_the_call_that_asks_for_it() {
    let folder = Folder::new().with("a.cards", format!("{RIM}{GARBLED}"));
    assert!(folder.run("try a.cards").exits(0).err.contains("1 card left out"));
    let try_card = |name| folder.run_with(&["try", "a.cards", "--card", name], "");
    try_card("Garbled Orders").exits(1).prints("Garbled Orders {RIM} does not compile.");
    try_card("Ore Brage").fails_with("did you mean \"Ore Barge\"?");
}
