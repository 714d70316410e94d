use cardc_source::Sources;

use crate::read_set;
use crate::set::outline;

const HEADER: &str = "Name;Side;Type;Subtype;Cost;Speed;Power;Health;Rarity;Number;Usage;Text;Script;Classification";
const TUG: &str = "Tug;L;Space;Transport;2;20;1;3;;;;Armor;;";
const TUG_READ: &str = "Tug {rim} L;Space;Transport;2;20;1;3 <Armor>";

/// Semicolons stand for tabs.
fn read(lines: &[&str]) -> Vec<String> {
    outline("sets/rim.txt", &lines.join("\n").replace(';', "\t"))
}

#[test]
fn cells_are_trimmed_but_not_interpreted() {
    assert_eq!(
        read(&[
            "Name;Set;Side;Type;Cost;Power;Image File;Text;Note",
            "Dhowl ;RIM;D;Space ;4.0;*;s1; Armor | Stun 1;new"
        ]),
        ["Dhowl {RIM} D;Space;-;4;-;*;- <Armor | Stun 1> imagefile=s1 note=new"]
    );
}

#[test]
fn files_as_people_save_them() {
    for end in ["\n", "\r\n", "\r"] {
        let lines =
            ["\u{FEFF}Rim set\t\t", "", " TEXT\ttype \tname", "\t\t", "Armor\tSpace\tTug", "x\tReminder\tAid", ""];
        assert_eq!(outline("rim.tsv", &lines.join(end)), ["Tug {rim} -;Space;-;-;-;-;- <Armor>"]);
    }
    assert_eq!(read(&[TUG, HEADER, TUG, "Text;Type;Name", ";Battle;Ruse"]).len(), 3);
    assert_eq!(read(&[HEADER, &format!("{TUG};;"), TUG]), [TUG_READ, TUG_READ]);
}

#[test]
fn rows_may_lack_their_last_tabs() {
    assert_eq!(
        read(&[HEADER, "Tug;L;Space;Transport;2;20;1;3;;;;Armor", "Hulk;L;Space;;1;10;0;5;;;Text erratum"]),
        [TUG_READ, "Hulk {rim} L;Space;-;1;10;0;5 <> usage=Text erratum"]
    );
}

#[test]
fn only_a_wholly_quoted_cell_is_unquoted() {
    let rows = [
        r#""Bo ""Ace"" Renn";Space;"It gets ""Armor.""""#,
        r#""Lefty" Oss;Space;"Open"#,
        r#"Tug;Space;It gets "Armor.""#,
    ];
    assert_eq!(
        read(&["Name;Type;Text", rows[0], rows[1], rows[2]]),
        [
            r#"Bo "Ace" Renn {rim} -;Space;-;-;-;-;- <It gets "Armor.">"#,
            r#""Lefty" Oss {rim} -;Space;-;-;-;-;- <"Open>"#,
            r#"Tug {rim} -;Space;-;-;-;-;- <It gets "Armor.">"#,
        ]
    );
}

#[test]
fn spans_lead_through_quoting() {
    let text = "Name\tType\tText\nTug\tSpace\t\"It gets \"\"Armor\"\" now\"";
    let mut sources = Sources::new();
    let file = sources.add_text("rim.txt", text);
    let card = read_set(&sources, file).cards.remove(0);
    assert_eq!(&text[card.text.span_of(8..19).range()], "\"\"Armor\"\" now");
}

#[test]
fn a_line_break_in_a_quoted_cell_divides_abilities() {
    assert_eq!(
        read(&["Name;Type;Text", "Tug;Space;\"Armor", "Stun 1 |", "Lucky 1\""]),
        [
            "Tug {rim} -;Space;-;-;-;-;- <Armor | Stun 1 | Lucky 1>",
            "2:12 warning[line-break-in-cell] (Tug) each line break in the text of \"Tug\" is read as \" | \"",
        ]
    );
}

#[test]
fn a_broken_row_is_refused_by_name_and_the_next_is_read() {
    let cases = [
        (
            "Ox;D;Ground Walker;6;20;5;5;C;7;;Armor;;",
            "2:20 error[shifted-columns] (Ox) this row's columns are shifted: \"6\" stands under Subtype",
        ),
        (
            "Ox;D;Ground;;6;20;5;5;C;7;;Armor |;Stun 1;;",
            "2:36 error[spilled-text] (Ox) \"Stun 1\" stands under Script, so the card's text may be cut off",
        ),
        (
            "Ox;D;Ground;;6;20;5;5;C;7;;Armor |;;Stun 1;;",
            "2:37 error[spilled-text] (Ox) \"Stun 1\" stands under Classification, so the card's text may be cut off",
        ),
        (
            "Ox;D;Ground;;6;20;5;5;C;7;;Armor;;;Stun 1",
            "2:36 error[spilled-text] (Ox) \"Stun 1\" stands under no heading, so the card's text may be cut off",
        ),
        (
            "Ox;D;Ground;;6;20;5;5;C;7;Armor;;",
            "2:27 error[shifted-columns] (Ox) this row is short and has no Text, but \"Armor\" stands under Usage",
        ),
        (
            "Ox;D;Ground;;6;20;5;5;C;7;;Armor\nStun 1;;",
            "3:1 error[broken-row] (Ox) a line break cuts this card's row in two",
        ),
        ("Ox;D", "2:1 error[incomplete-row] (Ox) this row has no Type"),
        (";D;Ground;;6;20;5;5;C;7;;Armor;;", "2:1 error[missing-name] this row has no card name"),
    ];
    for (row, error) in cases {
        assert_eq!(read(&[HEADER, row, TUG]), [TUG_READ, error]);
    }
}

#[test]
fn a_tab_missing_or_added_anywhere_never_changes_the_text() {
    let row = "Ox;D;Ground;Walker;6;20;5;5;C;7;;Armor | Stun 1;;";
    let missing = row.match_indices(';').map(|(at, _)| format!("{}{}", &row[..at], &row[at + 1..]));
    let added = (1..row.len()).map(|at| format!("{};{}", &row[..at], &row[at..]));
    for row in missing.chain(added) {
        let lines = read(&[HEADER, TUG, &row]);
        assert!(lines[1].contains("error[") || lines[1].contains("<Armor | Stun 1>"), "{row}: {lines:?}");
    }
}

#[test]
fn a_faulty_header_refuses_its_cards() {
    let refusal = "2:1 error[unreadable-row] (Tug) this card is left out until the header is mended";
    let cases = [
        ("Name;Side;Type", "1:1 error[missing-column] the header has no Text column"),
        ("Name;Type;Text;Text", "1:16 error[duplicate-column] the header has Text twice"),
        (
            "Name;Type;Text;Subtpye",
            "1:16 error[misspelt-column] the header has \"Subtpye\" but no Subtype column => Subtype",
        ),
    ];
    for (header, error) in cases {
        assert_eq!(read(&[header, "Tug;L;Space"]), [error, refusal]);
    }
}

#[test]
fn other_files_are_refused() {
    assert_eq!(read(&[TUG]), ["1:1 error[missing-header] this set file has no header row"]);
    assert_eq!(read(&["3;Tug"]), ["1:1 error[not-a-set-file] this is a deck list, not a set file"]);
    assert_eq!(read(&[""]), ["1:1 error[not-a-set-file] this file is empty"]);
}

#[test]
fn a_set_code_that_is_nearly_the_usual_one_is_warned_of() {
    let read = read(&["Name;Set;Type;Text", "A;Rim.;Battle;", "B;RIM;Battle;", "C;RIM;Battle;", "D;RIM2;Battle;"]);
    let warning = r#"2:3 warning[stray-set-code] (A) "Rim." puts this card into another set than "RIM" => RIM"#;
    assert_eq!(read[4..], [warning]);
}

#[test]
fn a_set_code_in_wide_letters_is_warned_of() {
    let read = read(&["Name;Set;Type;Text", "A;ＲＩＭ;Battle;", "B;RIM;Battle;", "C;RIM;Battle;"]);
    assert!(read[3].contains("warning[stray-set-code] (A)"), "{read:?}");
}

#[test]
fn csv_with_either_separator_and_any_line_end() {
    let lines = [
        "Rim set~~",
        "~~",
        " TEXT ~\"Type\"~name~Side~Cost",
        "\"Armor",
        "Tap~ Pay 1 -> It gets \"\"Stun 1.\"\"\"~Space~Tug~Light~\"4,0\"",
        "",
        "'+1 power~ Battle ~ \"Cut~\u{A0}Run\" ~ dark side ~",
        "~Space~\"Lefty\" Oss~n~1.00E+01",
    ];
    for (separator, end) in [(",", "\r\n"), (";", "\n"), (",", "\r")] {
        let expected = [
            "Tug {rim} L;Space;-;4;-;-;- <Armor | Tap~ Pay 1 -> It gets \"Stun 1.\">",
            "Cut~ Run {rim} D;Battle;-;-;-;-;- <+1 power>",
            "\"Lefty\" Oss {rim} N;Space;-;10;-;-;- <>",
        ];
        let read = outline("rim.csv", &lines.join(end).replace('~', separator));
        assert_eq!(read, expected.map(|line| line.replace('~', separator)));
    }
}

#[test]
fn a_fault_in_csv_hides_no_later_row() {
    let text = "Name,Type,Text\nA,Space,\"Open\nB,Space,Tap, Pay 1\nC,Space,\"x\ny\"\nD,Space,#NAME?\nE,Space,\"Cut";
    assert_eq!(
        outline("rim.csv", text),
        [
            "A {rim} -;Space;-;-;-;-;- <\"Open>",
            "C {rim} -;Space;-;-;-;-;- <x | y>",
            "E {rim} -;Space;-;-;-;-;- <\"Cut>",
            "3:14 error[spilled-text] (B) \"Pay 1\" stands under no heading, so the card's text may be cut off",
            "6:9 error[unreadable-row] (D) a failed formula has left \"#NAME?\" under Text",
        ]
    );
}

#[test]
fn csv_cut_anywhere_gives_spans_inside_it() {
    let text = "Name,Type,Text\r\n\"Zoë \"\"A\"\"\", Space , \"a,\r\n\u{FEFF}b\" \r\n\u{FEFF},\"\"x,'=é";
    for (cut, _) in text.char_indices() {
        let mut sources = Sources::new();
        let file = sources.add_text("rim.csv", &text[..cut]);
        let set = read_set(&sources, file);
        let spans = set.diagnostics.iter().map(|d| d.span).chain(set.cards.iter().map(|card| card.text.span()));
        spans.for_each(|span| assert!(text[..cut].get(span.range()).is_some(), "{cut}"));
    }
}

#[test]
fn two_columns_of_one_name_are_both_kept() {
    assert_eq!(
        read(&["Name;Note;Type;note;;Text", "Tug;a;Space;b;c;"]),
        ["Tug {rim} -;Space;-;-;-;-;- <> note=a note 2=b column 5=c"]
    );
}
