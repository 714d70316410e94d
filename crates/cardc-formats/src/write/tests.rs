use cardc_source::Sources;

use crate::{SetFormat, Written, read_set, write_sets};

/// Tildes stand for tabs.
const SET: &str = "\
Name~Set~ImageFile~Side~Type~Subtype~Cost~Speed~Power~Health~Rarity~Number~Usage~Text~Script~Classification~Art, \"by\": who~Stats~#
Zoë \"Ace\" Renn (A)~RIM~r1~L~Character~Rebel Pilot~5~40~*~4~R~007~Dear, on purpose~Armor | It gets \"Stun 1.\"|Lucky 1~~~@oru~low~1
Turn Order~RIM~r2~N~Reminder~~~~~~~~~Build, then battle.~~~~~
Snare~TWO~r3~D~Mission - Trap~~2~~~~C~~-~+1 power~~~=A1~~
Decoy~TWO~r4~?~Mission~Trap~2~1/2~~~C~~~Sing.  | | Hum. |~~~~~
Oddity~RIM~r5~Y~Space - Barge~Hulk~~~~~~~~~~~~~
";

fn convert(name: &str, text: &str, format: SetFormat) -> Result<Written, String> {
    let mut sources = Sources::new();
    let file = sources.add_text(name, text);
    let set = read_set(&sources, file);
    assert!(set.diagnostics.is_empty(), "{:?}", set.diagnostics);
    write_sets(&sources, &[(Some(file), set)], format)
}

#[test]
fn every_cell_comes_back_from_every_format() {
    let lackey = SET.replace('~', "\t");
    for (name, format) in [("a.cards", SetFormat::Cards), ("a.csv", SetFormat::Csv), ("a.txt", SetFormat::Lackey)] {
        let there = convert("rim.txt", &lackey, format).unwrap();
        let back = convert(name, &there.text, SetFormat::Lackey).unwrap();
        assert_eq!(back.text, lackey, "{}", there.text);
        assert_eq!([there.left_out, there.notes, back.left_out, back.notes].concat(), [""; 0]);
    }
}

#[test]
fn no_cell_of_csv_is_a_formula() {
    let cards = "card -Minus\n  type: Battle\n  usage: '=quoted\n  rarity: @\n  number: 'tis\n  | +1 power, then =\n";
    let csv = convert("rim.cards", cards, SetFormat::Csv).unwrap().text;
    assert_eq!(csv.lines().nth(1), Some("'-Minus,rim,,,Battle,,,,,,'@,'tis,''=quoted,\"'+1 power, then =\""));
    let back = convert("rim.csv", &csv, SetFormat::Cards).unwrap().text;
    let fields = "type: Battle\n  rarity: @\n  number: 'tis\n  usage: '=quoted";
    assert_eq!(back, format!("game: swtcg\nset: rim\n\ncard -Minus\n  {fields}\n  | +1 power, then =\n"));
}

#[test]
fn lackey_gets_straight_marks_and_changes_are_told() {
    let cards = "card Oru’s Tug\n  type: Space\n  flavor: “Heave.”\n  | Tap → It gets “–1\tpower…” now.\ncard Ox\n";
    let written = convert("rim.cards", cards, SetFormat::Lackey).unwrap();
    let row = "Oru's Tug~rim~~~Space~~~~~~~~~Tap -> It gets \"-1 power...\" now.~\"Heave.\"";
    assert_eq!(written.text.replace('\t', "~").lines().skip(1).collect::<Vec<_>>(), [row, "Ox~rim~~~~~~~~~~~~~"]);
    assert_eq!(
        written.notes,
        [
            "\"Oru’s Tug\" is spelt \"Oru's Tug\", as LackeyCCG can show it",
            "the Flavor of \"Oru’s Tug\" is written as it is, but cardc reads it as \"Heave.\"",
            "\"Ox\" is written, but is refused until its row is mended: this row has no Type",
        ]
    );
}

#[test]
fn a_card_that_would_get_another_name_stops_the_writing() {
    let refusal = convert("rim.cards", "card \"Lefty\"\n  type: Space\n", SetFormat::Lackey).unwrap_err();
    assert_eq!(refusal, "this format can't hold the card \"\"Lefty\"\"");
}
