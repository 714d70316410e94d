use super::*;

const CARDS: &str = "set: RIM\r\n\r\ncard Tug\r\n\tSide: L\r\n\ttype: Space - Transport\r\n\t// Too cheap?\r\n\tcost: 2\r\n\tspeed: 10\r\n\tpower: 1\r\n\thealth: 3\r\n\t| When this unit attacks,\r\n\t    draw a card.\r\n\t// Its signature.\r\n\t| Armor\r\n\r\ncard Ox\r\n  side: Dark\r\n  type: Battle\r\n";
const LACKEY: &str = "Name\tSet\tSide\tType\tCost\tText\tUsage\nTug\tRIM\tL\tSpace\t2.0\t\"Armor | \"\"Shields 1\"\"\"\nOx\tRIM\tD\tBattle\t\tDraw.\t\n";
const LEADER: &str = "game: swu\ncard Senna, Keeper\n  type: Leader\n  | Action: Heal.\n  | Epic Action: Deploy.\n  | Deployed:\n  | Restore 2\n";

/// The file with its first card changed, or with `is_new` one added.
fn revised(name: &str, bytes: &[u8], is_new: bool, changes: &[(&str, &str)]) -> Result<Vec<u8>, String> {
    let mut sources = Sources::new();
    let file = sources.add_bytes(name, bytes).unwrap();
    let set = read_set(&sources, file);
    let (game, old) = (set.known_game().unwrap(), set.cards.first().filter(|_| !is_new));
    let changes = changes.iter().map(|(key, value)| (key.to_string(), value.to_string())).collect();
    let new = drafted(&mut sources, file, game, (old, "RIM"), &changes).map_err(|fault| fault.message)?;
    revise(&sources, file, bytes, Revision { game, set: &set, old, new: &new })
}

#[track_caller]
fn changes(name: &str, text: &str, changes: &[(&str, &str)], from: &str, to: &str) {
    let written = String::from_utf8(revised(name, text.as_bytes(), false, changes).unwrap()).unwrap();
    assert!(text.contains(from));
    assert_eq!(written, text.replacen(from, to, 1));
}

#[test]
fn a_block_keeps_its_comments_spelling_and_line_ends() {
    let attack = "When this unit attacks, draw a card.";
    let text = |lines: &[&str]| lines.join("\n");
    changes("a.cards", CARDS, &[], "", "");
    changes("a.cards", CARDS, &[("side", "Light"), ("cost", " 3 ")], "cost: 2", "cost: 3");
    changes("a.cards", CARDS, &[("name", "Barge")], "Tug", "Barge");
    changes("a.cards", CARDS, &[("subtype", "")], "Space - Transport", "Space");
    changes("a.cards", CARDS, &[("cost", "")], "\tcost: 2\r\n", "");
    changes("a.cards", CARDS, &[("power", "2")], "speed: 10\r\n\tpower: 1\r\n\thealth: 3", "stats: 10/2/3");
    changes("a.cards", CARDS, &[("text", &text(&[attack, "Shields 1"]))], "Armor", "Shields 1");
    changes("a.cards", CARDS, &[("text", &text(&[attack, "", "Armor", "| Stun 1"]))], "Armor", "Armor\r\n\t| Stun 1");
    changes("a.cards", CARDS, &[("text", "Armor")], "\t| When this unit attacks,\r\n\t    draw a card.\r\n", "");
    changes("a.cards", CARDS, &[("text", &text(&["Stun 1", attack, "Armor"]))], "3\r\n", "3\r\n\t| Stun 1\r\n");
}

#[test]
fn a_leader_keeps_its_boxes() {
    changes("a.cards", LEADER, &[("back", "Restore 2\nRaid 1")], "Restore 2", "Restore 2\n  | Raid 1");
    changes("a.cards", LEADER, &[("back", "")], "  | Deployed:\n  | Restore 2\n", "");
    changes(
        "a.cards",
        LEADER,
        &[("name", "Senna, Warden"), ("unique", "no")],
        "Keeper\n  type: Leader",
        "Warden\n  type: Leader\n  unique: no",
    );
    let table = "Name,Subtitle,Type,Aspects,HP,Text\nSenna,Keeper,Leader,,5,Heal. | Deployed: | Grit\n";
    changes("a.csv", table, &[("back", "Raid 1")], "Grit", "Raid 1");
    changes("a.csv", table, &[("name", "Senna, Warden")], "Keeper", "Warden");
}

#[test]
fn a_row_keeps_its_other_cells() {
    changes("a.txt", LACKEY, &[("side", "Dark")], "\tL\t", "\tD\t");
    changes(
        "a.txt",
        LACKEY,
        &[("text", "Armor\nIt gets “Stun 1.”")],
        "\"Armor | \"\"Shields 1\"\"\"",
        "Armor | It gets \"Stun 1.\"",
    );
    changes("a.txt", LACKEY, &[("text", "\"Stun 1\"")], "Armor | \"\"Shields", "\"\"Stun");
    changes("a.txt", LACKEY, &[("usage", "a\tb")], "\"\"\"\n", "\"\"\"\ta b\n");
    let csv = "Name;Type;Text\r\nTug;Space;Armor\r\n";
    changes("a.csv", csv, &[("text", "a, b; \"c\"")], "Armor", "\"a, b; \"\"c\"\"\"");
    changes("a.csv", csv, &[("text", "+1 power")], "Armor", "'+1 power");
}

#[test]
fn a_new_card_goes_last() {
    let card = [("name", "Yawl"), ("side", "Dark"), ("type", "Battle"), ("text", "Draw.\nWin.")];
    let block = "\r\ncard Yawl\r\n  side: Dark\r\n  type: Battle\r\n  | Draw.\r\n  | Win.\r\n";
    assert_eq!(revised("a.cards", CARDS.as_bytes(), true, &card).unwrap(), [CARDS, block].concat().as_bytes());
    let row = "Yawl\tRIM\tD\tBattle\t\tDraw. | Win.\t\n";
    assert_eq!(revised("a.txt", LACKEY.as_bytes(), true, &card).unwrap(), [LACKEY, row].concat().as_bytes());
}

#[test]
fn the_encoding_stays() {
    let old = b"Name\tType\tText\nZo\xEB\tSpace\tArmor\n";
    assert_eq!(revised("a.txt", old, false, &[("text", "Né")]).unwrap(), b"Name\tType\tText\nZo\xEB\tSpace\tN\xE9\n");
    assert_eq!(
        revised("a.txt", old, false, &[("text", "Ж")]).unwrap_err(),
        "this file's encoding has no \"Ж\"; save it as UTF-8"
    );
}

#[test]
fn what_the_file_cannot_hold_is_refused() {
    let refusal = |name, text: &str, change| revised(name, text.as_bytes(), false, &[change]).unwrap_err();
    assert_eq!(
        refusal("a.txt", LACKEY, ("power", "2")),
        "this file has no column for the power; add one to its header"
    );
    assert_eq!(refusal("a.cards", CARDS, ("name", " ")), "this card has no name");
    assert!(refusal("a.cards", CARDS, ("mood", "grim")).contains("can't hold the mood of \"Tug\""));
    assert!(refusal("a.json", r#"[{"title": "Tug"}]"#, ("cost", "1")).starts_with("it is JSON"));
}

#[test]
fn the_spot_at_the_cursor() {
    let at = |name: &str, marked: &str| {
        let mut sources = Sources::new();
        let (file, cursor) = (sources.add_text(name, marked.replace('‸', "")), marked.find('‸').unwrap());
        spot(&sources, Game::Swtcg, Span::new(file, cursor..cursor))
    };
    let text = |typed: &str| Spot::Text(typed.into());
    assert_eq!(at("a.cards", "card Tug\n  | Pay 1 ‸\n"), text(" Pay 1 "));
    assert_eq!(at("a.cards", "card Tug\n  | Pay 1\n    Force ‸-> Win.\n"), text("Pay 1 Force "));
    assert_eq!(at("a.cards", "card Tug\n  | Pay 1\n    ‸\n"), text("Pay 1 "));
    assert_eq!(at("a.cards", "card Tug\n  side: Da‸"), Spot::Value("Da".into(), "side".into()));
    assert_eq!(at("a.cards", "scenario A\n  dark plays Tu‸"), Spot::Name("dark plays Tu".into()));
    assert_eq!(at("a.cards", "card Tug\n  // si‸"), Spot::Elsewhere);
    assert!(matches!(at("a.cards", "card Tug\n  si‸"), Spot::Word(_, words) if words.contains(&"side: ".into())));
    assert_eq!(at("a.txt", "Name\tType\tText\nTug\tSpace\tArmor | Pay ‸"), text("Armor | Pay "));
    assert_eq!(at("a.txt", "Name\tType\tText\nTug\tSp‸\t"), Spot::Value("Sp".into(), "type".into()));
}
