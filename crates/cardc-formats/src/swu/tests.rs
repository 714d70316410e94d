use cardc_source::{Diagnostic, Sources};

use super::{Entry, read_deck, read_set};
use crate::SetFile;

const FIELDS: [&str; 10] =
    ["set", "number", "type", "subtype", "aspects", "cost", "power", "health", "upgrade power", "upgrade hp"];

fn set(name: &str, text: &str) -> (Sources, Result<SetFile, String>) {
    let mut sources = Sources::new();
    let file = sources.add_text(name, text);
    let set = read_set(&sources, file);
    (sources, set)
}

fn outline(name: &str, text: &str) -> Vec<String> {
    let (sources, set) = set(name, text);
    let set = set.unwrap();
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
    let card = &set.unwrap().cards[0];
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
        assert!(set("a.json", text).1.unwrap_err().contains("holds no cards"), "{text}");
    }
    assert!(set("a.json", "{\n\"a\": {\"title\": ").1.unwrap_err().contains("at line 2"));
}

fn deck(text: &str) -> Result<Vec<String>, String> {
    let mut sources = Sources::new();
    let file = sources.add_text("a.json", text);
    let (deck, faults) = read_deck(&sources, file)?;
    let entry = |it: &Entry| format!("{} {} {}", it.count, it.set, it.number);
    let lists = [deck.leaders, deck.bases, deck.main, deck.sideboard];
    let lists = lists.iter().map(|list| list.iter().map(entry).collect::<Vec<_>>().join(", "));
    Ok(lists.chain(faults.iter().map(|it| shown(&sources, it))).collect())
}

#[test]
fn a_deck_has_four_parts() {
    let text = r#"{"metadata": {"name": "Haul"}, "leader": {"id": "RIM_001", "count": 1}, "secondleader": null,
        "base": {"id": "rim_20", "count": 1}, "deck": [{"id": "RIM_030", "count": 3}, {"id": "ORE_101", "count": "2"}],
        "sideboard": [{"id": "RIM_031", "count": 1}]}"#;
    assert_eq!(deck(text).unwrap(), ["1 RIM 1", "1 RIM 20", "3 RIM 30, 2 ORE 101", "1 RIM 31"]);
}

#[test]
fn each_bad_entry_of_a_deck_is_named() {
    let text = r#"{"deck": [{"id": "Tug", "count": 1}, {"id": "RIM_002"}, {"id": "RIM_003", "count": 0}, 4,
        {"id": "RIM_005", "count": 1}]}"#;
    let faults = ["unknown-card at Tug", "missing-count at RIM_002", "count-out-of-range at 0", "unknown-card at 4"];
    assert_eq!(deck(text).unwrap()[2..], [&["1 RIM 5", ""][..], &faults].concat());
    assert_eq!(deck(r#"{"deck": []}"#).unwrap()[4..], ["empty-deck at "]);
    assert!(deck(REPRINT).unwrap_err().contains("no deck list"));
    let many = [r#"{"id": "RIM_001", "count": 999}"#; 11].join(",");
    assert_eq!(deck(&format!(r#"{{"deck": [{many}]}}"#)).unwrap()[4..], ["oversized-deck at RIM_001"]);
}
