//! Any text compiles or is refused, with spans inside it. What compiles is stored, loaded and played.

use cardc_core::{Input, Project};

use super::pool::exercise;

const UNIT: &str = "side: Neutral\n  type: Character - Jedi Pilot\n  cost: 3\n  stats: 40/3/3";
const SWU_UNIT: &str = "arena: Ground\n  cost: 3\n  stats: 3/3\n  upgrade: +1/+1";
/// What a deck needs beside the card.
const OTHERS: &str = "card Ox\n  side: Neutral\n  type: Ground/Character - Droid\n  cost: 3\n  stats: 30/3/3\n";
const SWU_OTHERS: &str = "game: swu\ncard Rock\n  type: Base\n  hp: 30\n\
    card Ox\n  type: Unit\n  arena: Ground\n  cost: 1\n  stats: 2/2\n\
    card Tam, Pilot\n  type: Leader\n  arena: Ground\n  cost: 5\n  stats: 4/4\n";

/// The first byte picks the game and the card's type. The rest is the card's text, with a line for each ability.
/// Says whether it came to a game.
pub fn compiler(data: &[u8]) -> bool {
    let Some((&pick, text)) = data.split_first() else { return false };
    let (game, face) = match pick % 10 {
        0 => ("swtcg", UNIT.to_owned()),
        1 => ("swtcg", "side: Neutral\n  type: Battle".into()),
        2 => ("swtcg", "side: Neutral\n  type: Mission\n  cost: 2".into()),
        3 => ("swtcg", "side: Neutral\n  type: Equipment - Character - Weapon\n  cost: 2".into()),
        4 => ("swtcg", "side: Neutral\n  type: Location - Ground\n  cost: 2".into()),
        5 => ("swu", format!("type: Unit - Rebel\n  {SWU_UNIT}")),
        6 => ("swu", format!("type: Leader - Rebel\n  {SWU_UNIT}")),
        7 => ("swu", "type: Event\n  cost: 2".into()),
        8 => ("swu", "type: Upgrade\n  cost: 2\n  upgrade: +1/+1".into()),
        _ => ("swu", "type: Base\n  hp: 30".into()),
    };
    let lines: String = String::from_utf8_lossy(text).split(['\r', '\n']).map(|line| format!("  | {line}\n")).collect();
    let file = format!("game: {game}\ncard Rim Warden\n  {face}\n{lines}");
    // Control characters can make it a binary file.
    let others = Input::new("b.cards", if game == "swu" { SWU_OTHERS } else { OTHERS });
    let Ok(project) = Project::compile(&[others, Input::new("a.cards", file.as_str())], None) else { return false };
    let found = project.lint();
    for diagnostic in &found {
        for range in diagnostic.edits().map(|edit| &edit.range).chain([&diagnostic.place.range]) {
            assert!(diagnostic.place.file == "a.cards" && file.get(range.clone()).is_some(), "{diagnostic:?}");
        }
    }
    assert_eq!(project.refused().is_empty(), !found.iter().any(cardc_core::Diagnostic::is_error), "{found:?}");
    let stored = || Input::new("pool.json", serde_json::to_vec(project.pool()).expect("a pool is JSON"));
    project.refused().is_empty()
        && exercise(&Project::load(&stored()).expect("a pool that is built loads"), "Rim Warden")
}
