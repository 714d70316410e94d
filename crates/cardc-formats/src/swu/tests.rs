use cardc_source::{Diagnostic, Sources};

use super::{Shape, read_deck};
use crate::{SetFile, SetFormat, read_set, write_sets};

const FIELDS: [&str; 10] =
    ["set", "number", "type", "subtype", "aspects", "cost", "power", "health", "upgrade power", "upgrade hp"];

fn set(name: &str, text: &str) -> (Sources, SetFile) {
    let mut sources = Sources::new();
    let file = sources.add_text(name, text);
    let set = read_set(&sources, file);
    (sources, set)
}

fn outline(name: &str, text: &str) -> Vec<String> {
    let (sources, set) = set(name, text);
    let cards = set.cards.iter().map(|card| format!("{}: {}", card.name, FIELDS.map(|it| card.value(it)).join(";")));
    cards.chain(set.diagnostics.iter().map(|it| shown(&sources, it))).collect()
}

fn shown(sources: &Sources, fault: &Diagnostic) -> String {
    format!("{} at {}", fault.code, &sources.text(fault.span.file)[fault.span.range()])
}

const REPRINT: &str = r#"{"tam": {"title": "Tam Orrel", "subtitle": "Ferry Pilot", "type": "Unit", "cost": 2, "power": 1,
    "hp": 3, "upgradePower": 0, "upgradeHp": 2, "traits": ["Fringe", "Pilot"], "aspects": ["Cunning", "Cunning"],
    "deployBox": null, "variants": {
        "a": {"set": "rim", "cardNo": 301, "variantName": "Hyperspace"},
        "p": {"set": "rim", "cardNo": 2, "variantName": "Hyperspace"},
        "b": {"set": "rim", "cardNo": 7, "variantName": "Standard"},
        "c": {"set": "ore", "cardNo": 90, "variantName": "Standard"}}}}"#;

#[test]
fn a_reprint_takes_the_standard_number_of_its_files_set() {
    let rest = "Unit;Fringe, Pilot;Cunning, Cunning;2;1;3;0;2";
    assert_eq!(outline("sets/ore.json", REPRINT), [format!("Tam Orrel, Ferry Pilot: ORE;90;{rest}")]);
    assert_eq!(outline("all.json", REPRINT), [format!("Tam Orrel, Ferry Pilot: RIM;7;{rest}")]);
}

#[test]
fn swu_db_gives_one_printing_of_each_card_and_no_number_that_it_lacks() {
    let cards = r#"[
        {"Set": "RIM", "Number": "012", "Name": "Tow Cable", "Type": "Upgrade", "Cost": "1", "Power": "1", "HP": "0", "VariantType": "Normal"},
        {"Set": "RIM", "Number": "312", "Name": "Tow Cable", "Type": "Upgrade", "Cost": "1", "VariantType": "Hyperspace"},
        {"Set": "RIM", "Number": "013", "Name": "Ballast", "Type": "Upgrade", "Cost": "2", "VariantType": "Normal"}]"#;
    let expected = ["Tow Cable: RIM;012;Upgrade;;;1;;;1;0", "Ballast: RIM;013;Upgrade;;;2;;;;"];
    assert_eq!(outline("a.json", cards), expected);
    assert_eq!(outline("a.json", &format!(r#"{{"total_cards": 3, "data": {cards}}}"#)), expected);
}

#[test]
fn a_text_box_leads_back_to_its_escapes() {
    let text = r#"{"a": {"title": "Mynock \ud83e\udd87", "text": "Grit \r\n\nAttached unit gains: \u201cRaid 1.\"", "deployBox": "\n"}}"#;
    let (sources, set) = set("a.json", text);
    let card = &set.cards[0];
    assert_eq!((card.name.text(), card.value("back")), ("Mynock 🦇", ""));
    assert_eq!(card.text.text(), "Grit | Attached unit gains: “Raid 1.\"");
    let source = |words: &str| {
        let start = card.text.text().find(words).unwrap();
        &sources.text(card.text.span().file)[card.text.span_of(start..start + words.len()).range()]
    };
    assert_eq!([source("gains"), source("“Raid"), source("1.\"")], ["gains", r"\u201cRaid", r#"1.\""#]);
}

#[test]
fn one_bad_card_does_not_hide_the_next() {
    let text = r#"{"a": 5, "b": {"type": "Unit"}, "c": {"title": "Skiff", "cost": [3]}, "d": {"title": "Tug \ud83e"}}"#;
    let expected = ["Tug \u{fffd}: RIM;;;;;;;;;", "unreadable-row at 5", "missing-name at {", "unreadable-row at [3]"];
    assert_eq!(outline("rim.json", text), expected);
}

#[test]
fn other_json_is_refused_whole() {
    for text in ["{}", "[]", "7", r#"{"format": 1, "cards": [{"name": "Tug"}]}"#, r#"{"data": [{"id": 1}]}"#] {
        assert_eq!(outline("a.json", text), ["not-a-set-file at "], "{text}");
    }
    assert!(set("a.json", "{\n\"a\": {\"title\": ").1.diagnostics[0].message.contains("at line 2"));
}

/// All fields of each card, sorted.
fn fields(set: &SetFile) -> Vec<Vec<String>> {
    let of_card = |card: &crate::CardRecord| {
        let own = ["name", "set", "type", "subtype", "cost", "power", "health", "text"];
        let names = own.into_iter().chain(card.others.iter().map(|(name, _)| name.as_str()));
        let filled = names.filter(|name| !card.value(name).is_empty());
        let mut fields: Vec<_> = filled.map(|name| format!("{name}={}", card.value(name))).collect();
        fields.sort();
        fields
    };
    set.cards.iter().map(of_card).collect()
}

const CARDS: &str = "game: swu
set: RIM
columns: Status

card Tam Orrel, Ferry Pilot
  type: Unit - Fringe, Pilot
  arena: Ground
  aspects: Cunning
  cost: 2
  stats: 1/3
  upgrade: +0/-1
  unique: yes
  number: 7
  ids: ORE_090, RIM_301
  status: final
  | Grit
  | As an upgrade:
  | Piloting [2 resources]
  | Attached unit gains Grit.

card Ila Voss, Harbour Chief
  type: Leader
  cost: 5
  stats: 3/6
  | Action [Exhaust]: Draw a card.
  | Epic Action: If you control 5 or more resources, deploy this leader.
  | Deployed:
  | Sentinel

card Steady, Now
  type: Event
  cost: 1

card Hook, Line and Sinker
  subtitle: none
  type: Upgrade
  upgrade power: 1

card Dry Dock
  type: Base
  hp: 30
  location: Orsa
  epic: Epic Action: Draw a card.
";

#[test]
fn a_block_gives_the_fields_that_json_does() {
    let expected = [
        "arena=Ground; aspects=Cunning; cost=2; epic=Piloting [2 resources] | Attached unit gains Grit.; health=3; \
         ids=ORE_090, RIM_301; name=Tam Orrel, Ferry Pilot; number=7; power=1; set=RIM; status=final; \
         subtitle=Ferry Pilot; subtype=Fringe, Pilot; text=Grit; type=Unit; unique=true; upgrade hp=-1; upgrade power=0",
        "back=Sentinel; cost=5; epic=Epic Action: If you control 5 or more resources, deploy this leader.; health=6; \
         name=Ila Voss, Harbour Chief; power=3; set=RIM; subtitle=Harbour Chief; text=Action [Exhaust]: Draw a card.; \
         type=Leader",
        "cost=1; name=Steady, Now; set=RIM; type=Event",
        "name=Hook, Line and Sinker; set=RIM; type=Upgrade; upgrade power=1",
        "epic=Epic Action: Draw a card.; health=30; location=Orsa; name=Dry Dock; set=RIM; type=Base",
    ];
    assert_eq!(fields(&set("a.cards", CARDS).1).iter().map(|card| card.join("; ")).collect::<Vec<_>>(), expected);
}

#[test]
fn every_form_is_written_without_loss() {
    let (sources, original) = set("a.cards", CARDS);
    let json = [Shape::SwuBase, Shape::SwuDb].map(SetFormat::Json);
    for format in [SetFormat::Csv, SetFormat::Lackey].into_iter().chain(json) {
        let written = write_sets(&sources, &[(None, original.clone())], format).unwrap();
        let (sources, read) = set("a", &written.text);
        assert_eq!((fields(&read), written.left_out.len(), written.notes.len()), (fields(&original), 0, 0));
        assert_eq!(write_sets(&sources, &[(None, read)], SetFormat::Cards).unwrap().text, CARDS, "{format:?}");
    }
}

#[test]
fn a_table_may_spell_its_headings_as_the_json_does() {
    let table = "Title;Subtitle;Type;Traits;Aspects;HP;Upgrade HP;Unique;Text;Deploy Box\n\
        Ila Voss;Harbour Chief;Leader;Official;Command;6,0;+2;TRUE;Epic Action: Deploy this leader.;\"Grit\nRaid 1\"\n";
    let expected = "aspects=Command; back=Grit | Raid 1; epic=Epic Action: Deploy this leader.; health=6; \
        name=Ila Voss, Harbour Chief; set=rim; subtitle=Harbour Chief; subtype=Official; type=Leader; unique=true; upgrade hp=2";
    assert_eq!(fields(&set("rim.csv", table).1)[0].join("; "), expected);
    assert!(outline("rim.csv", &table.replace("Unique", "Uniqe")).contains(&"misspelt-column at Uniqe".into()));
    assert!(outline("rim.csv", &table.replace("Aspects", "Colours"))[0].starts_with("missing-column"));
}

#[test]
fn a_bad_field_refuses_its_card() {
    let cases = [
        ("stats: 40/3/4", "malformed-stats at 40/3/4"),
        ("upgrade: +1", "malformed-stats at +1"),
        ("unique: maybe", "malformed-field at maybe"),
        ("ids: Tug", "malformed-field at Tug"),
        ("side: Dark", "unknown-field at side"),
        ("back: Grit\n  | Deployed: Raid 1", "duplicate-field at Raid 1"),
    ];
    for (line, fault) in cases {
        assert_eq!(outline("a.cards", &format!("game: swu\ncard Tug\n  {line}\n")), [fault]);
    }
}

#[test]
fn json_that_another_tool_has_saved_gives_the_same_card() {
    let saved = r#"[{"title": "Ila\nVoss", "Type": "Leader", "HP": 6.0, "deploy_box": "Grit",
        "variants": {"a": {"set": " rim ", "cardNo": 7.0, "variantName": "Standard"}}}]"#;
    let read = set("a.json", saved).1;
    assert_eq!(fields(&read)[0].join("; "), "back=Grit; health=6; name=Ila Voss; number=7; set=RIM; type=Leader");
    assert_eq!(read.unread_keys, [""; 0]);
    assert!(set("a.json", &format!("// Mine\n{saved}")).1.diagnostics[0].message.contains("damaged"));
}

#[test]
fn other_printings_lend_their_ids() {
    assert_eq!(set("ore.json", REPRINT).1.cards[0].value("ids"), "RIM_007, RIM_301");
    let rows = r#"[{"Set": "RIM", "Number": "312", "Name": "Cable", "VariantType": "Hyperspace"},
        {"Set": "RIM", "Number": "012", "Name": "Cable", "Traits": ["BOUNTY HUNTER", "TWI'LEK"], "VariantType": "Normal"},
        {"Set": "RIM", "Number": "313", "Name": "Dock", "Subtitle": "Orsa", "Type": "Base", "VariantType": "Foil"}]"#;
    let expected = [
        "ids=RIM_312; name=Cable; number=012; set=RIM; subtype=Bounty Hunter, Twi'lek",
        "location=Orsa; name=Dock; number=313; set=RIM; type=Base",
    ];
    assert_eq!(fields(&set("a.json", rows).1).iter().map(|card| card.join("; ")).collect::<Vec<_>>(), expected);
}

/// Each entry, and then each fault.
fn deck(text: &str) -> Vec<String> {
    let mut sources = Sources::new();
    let file = sources.add_text("a.txt", text);
    let (deck, faults) = read_deck(&sources, file);
    let entries = deck.entries.iter().map(|it| format!("{:?} {} {}", it.section, it.count, it.name));
    entries.chain(faults.iter().map(|it| shown(&sources, it))).collect()
}

#[test]
fn a_text_list_names_its_leader_and_base_in_a_line_or_under_a_heading() {
    let expected = ["Leader 1 Ila, Chief", "Base 1 Dock", "Main 3 Tam, Pilot", "Sideboard 2 Cable"];
    for text in [
        "Leader: Ila, Chief\nBase: Dock\n3 Tam, Pilot\nSideboard:\n2x Cable",
        "Leaders\n1 | Ila | Chief\n\nBase\n1 | Dock\n\nDeck\n3 | Tam | Pilot\n\nSideboard\n2 | Cable\n",
        "LEADER:\nIla, Chief\nBase:\n\nDock\n\n3 Tam, Pilot\nSideboard\n2 Cable",
        "Leader,\"Ila, Chief\"\nBase,Dock\n3,\"Tam, Pilot\"\nSideboard,\n2,Cable",
    ] {
        assert_eq!(deck(text), expected, "{text}");
    }
    assert_eq!(deck("3 Tug\nSupply:"), ["Main 3 Tug", "unknown-deck-section at Supply:"]);
}

#[test]
fn a_deck_has_four_parts() {
    let text = r#"{"metadata": {"name": "Haul"}, "leader": {"id": "RIM_001", "count": 1}, "secondleader": null,
        "base": {"id": "rim_20", "count": 1}, "deck": [{"id": "RIM_030", "count": 3}, {"id": "ORE_101", "count": "2"}],
        "sideboard": [{"id": "RIM_031", "count": 1}]}"#;
    let expected = ["Leader 1 RIM_001", "Base 1 RIM_020", "Main 3 RIM_030", "Main 2 ORE_101", "Sideboard 1 RIM_031"];
    assert_eq!(deck(text), expected);
}

#[test]
fn each_bad_entry_of_a_deck_is_named() {
    let text = r#"{"deck": [{"id": "Tug", "count": 1}, {"id": "RIM_002"}, {"id": "RIM_003", "count": 0}, 4,
        {"id": "RIM_005", "count": 1}]}"#;
    let faults = ["unknown-card at Tug", "missing-count at RIM_002", "count-out-of-range at 0", "unknown-card at 4"];
    assert_eq!(deck(text), [&["Main 1 RIM_005"][..], &faults].concat());
    assert_eq!(deck(r#"{"deck": []}"#), ["empty-deck at "]);
    assert_eq!(deck(REPRINT), ["not-a-deck at "]);
    let many = [r#"{"id": "RIM_001", "count": 999}"#; 11].join(",");
    assert_eq!(deck(&format!(r#"{{"deck": [{many}]}}"#))[10..], ["oversized-deck at RIM_001"]);
}
