//! The guard and the quoting, driven by edits that are made up and claim to be safe.

use super::*;
use crate::Edit;

const HEADER: &str = "Name\tSet\tSide\tType\tSubtype\tCost\tSpeed\tPower\tHealth\tUsage\tText\n";

fn row(name: &str, usage: &str, text: &str) -> String {
    format!("{name}\tRIM\tD\tSpace\tStarfighter\t3\t50\t2\t2\t{usage}\t{text}\n")
}

/// Each swap is a card, some words and their replacement. It is offered wherever the words still stand.
fn fixed(name: &str, bytes: &[u8], swaps: &[(&str, &str, &str)]) -> (Vec<u8>, Vec<String>) {
    let shown = |project: &Project| {
        // The first file of any sources has the same id.
        let file = Sources::new().add_text(name, "");
        let offer = |&(card, old, new): &(&str, &str, &str)| {
            let start = project.sources.text(file).find(old)?;
            let warning =
                cardc_source::Diagnostic::warning("slip", cardc_source::Span::new(file, 0..0), old).card(card);
            let mut found = Diagnostic::new(&warning, &project.sources);
            found.fix = Some(Edit {
                file: name.into(),
                range: start..start + old.len(),
                replacement: new.into(),
                is_safe: true,
            });
            Some(found)
        };
        swaps.iter().filter_map(offer).collect()
    };
    let editable = [(name.to_owned(), bytes.to_vec())].into();
    let mut fixes = Fixes::find(&[Input::new(name, bytes)], editable, None, shown).unwrap();
    let withheld = fixes.withheld.into_iter().map(|(found, reason)| format!("{}: {reason}", found.message)).collect();
    (fixes.files.pop().map_or(bytes.to_vec(), |file| file.bytes), withheld)
}

fn fixed_text(name: &str, text: &str, swaps: &[(&str, &str, &str)]) -> (String, Vec<String>) {
    let (bytes, withheld) = fixed(name, text.as_bytes(), swaps);
    (String::from_utf8(bytes).unwrap(), withheld)
}

#[test]
fn a_fix_that_changes_a_meaning_or_a_name_is_withheld_and_its_neighbours_are_kept() {
    let set = [HEADER, &row("Picket", "old note", "Shields 1"), &row("Tender", "", "Armor"), &row("Hulk", "", "Sing.")]
        .concat();
    let swaps = [
        ("Picket", "old note", "new note"),
        ("Picket", "Shields 1", "Shields 2"),
        ("Tender", "Tender", "Tenter"),
        ("Somebody else", "Armor", "Armor and song"),
        ("Hulk", "Hulk", "Bulk"),
    ];
    let (text, mut withheld) = fixed_text("a.txt", &set, &swaps);
    assert_eq!(text, set.replace("old note", "new note"));
    withheld.sort();
    assert_eq!(
        withheld,
        ["Armor", "Hulk", "Shields 1", "Tender"].map(|words| format!("{words}: it would change how a card is read"))
    );
}

#[test]
fn a_fix_that_changes_a_keyword_is_withheld() {
    let set = "keyword Salvage X\n  | When this unit is discarded from any arena, you gain X Force.\n";
    let (text, withheld) = fixed_text("a.cards", set, &[("", "gain X", "gain 1")]);
    assert_eq!((text.as_str(), withheld.len()), (set, 1));
}

#[test]
fn fixes_that_overlap_take_turns_and_a_withheld_one_blocks_no_other() {
    let set = [HEADER, &row("Picket", "one two three", "Shields  1")].concat();
    let swaps = [
        ("Picket", "one two", "1 two"),
        ("Picket", "two three", "2 3"),
        ("Picket", "Shields  1", "Armor"),
        ("Picket", "  ", " "),
    ];
    assert_eq!(fixed_text("a.txt", &set, &swaps).0, [HEADER, &row("Picket", "1 2 3", "Shields 1")].concat());
}

#[test]
fn fixes_that_undo_each_other_change_nothing() {
    let set = [HEADER, &row("Picket", "grey", "Armor")].concat();
    assert_eq!(fixed_text("a.txt", &set, &[("Picket", "grey", "gray"), ("Picket", "gray", "grey")]).0, set);
}

#[test]
fn a_character_that_the_encoding_lacks_is_not_written() {
    let set = |usage: &[u8]| {
        [HEADER.as_bytes(), b"Zo\xEB\tRIM\tD\tSpace\tStarfighter\t3\t50\t2\t2\t", usage, b"\tArmor\n"].concat()
    };
    let (bytes, withheld) = fixed("a.txt", &set(b"ARROW DASH"), &[("Zoë", "ARROW", "→"), ("Zoë", "DASH", "–")]);
    assert_eq!(bytes, set(b"ARROW \x96"));
    assert_eq!(withheld, ["ARROW: this file's encoding has no \"→\"; save it as UTF-8"]);
}

#[test]
fn a_quote_is_doubled_in_a_quoted_cell_only() {
    let set = |first, second| [HEADER, &row("Picket", first, "Armor"), &row("Tender", second, "Armor")].concat();
    let swaps = [("Picket", "ONE", "\"1\""), ("Tender", "TWO", "\"2\"")];
    let (text, _) = fixed_text("a.txt", &set("\"Say ONE\"", "Say TWO"), &swaps);
    assert_eq!(text, set("\"Say \"\"1\"\"\"", "Say \"2\""));
}

#[test]
fn a_csv_cell_that_gains_a_separator_gains_quotes() {
    for separator in [",", ";"] {
        let set = |usage: &str| [HEADER, &row("Picket", usage, "Armor")].concat().replace('\t', separator);
        let (text, _) = fixed_text("a.csv", &set("A 2\" base AND more"), &[("Picket", " AND", separator)]);
        assert_eq!(text, set(&format!("\"A 2\"\" base{separator} more\"")));
    }
}
