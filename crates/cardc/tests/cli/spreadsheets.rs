//! Sets and decks as spreadsheets save them: xlsx, ods and CSV.

use serde_json::{Value, json};

use crate::folder::{Folder, column};

/// Semicolons divide cells.
const CLEAN: [&str; 4] = [
    "Name;Set;Side;Type;Subtype;Cost;Speed;Power;Health;Number;Text",
    "Zoë \"Ace\" Renn;TWO;L;Character;Rebel Pilot;4;40;3;3;1;Armor | Tap, Pay 1 Force -> Draw a card.",
    "Salt & Ore;TWO;N;Mission;;2;;;;2;Draw 2 cards.",
    "Ore Hulk;TWO;D;Space;Transport;3;20;1;5;3;",
];
/// The same cards, as a person keeps them.
const KEPT: [&str; 8] = [
    "",
    ";Second set, draft 3",
    ";TEXT;name ;Set;side;Type;Sub-type;Cost;Speed;Power;Health;Number",
    ";Armor\nTap, Pay 1 Force -> Draw a card.; Zoë \"Ace\" Renn;TWO;Light;Character;Rebel Pilot;4.0;40;3;3;1.0",
    "",
    "",
    ";Draw 2 cards.;Salt & Ore;TWO;neutral;Mission ;;2;;;;2",
    ";;Ore Hulk;TWO;Dark Side;Space;Transport;3;20;1;5;3",
];

type Sheets<'a> = &'a [(&'a str, &'a [&'a str])];
type Writer = fn(Sheets) -> Vec<u8>;

const WORKBOOKS: [(&str, Writer); 2] = [("two.xlsx", xlsx), ("two.ods", ods)];

/// An archive whose files are stored as they are.
fn zip(files: &[(String, String)]) -> Vec<u8> {
    let (mut body, mut index) = (Vec::new(), Vec::new());
    for (name, text) in files {
        let step = |sum: u32, _| (sum >> 1) ^ if sum & 1 == 1 { 0xEDB8_8320 } else { 0 };
        let checksum = !text.bytes().fold(!0, |sum, byte| (0..8).fold(sum ^ u32::from(byte), step));
        let sizes = [checksum, text.len() as u32, text.len() as u32, name.len() as u32].map(u32::to_le_bytes).concat();
        let entry = [b"\x14\0\0\0\0\0\0\0\x21\0", &sizes[..]].concat();
        let offset = (body.len() as u32).to_le_bytes();
        index.extend([b"PK\x01\x02\x14\0", &entry[..], &[0; 10], &offset, name.as_bytes()].concat());
        body.extend([b"PK\x03\x04", &entry[..], name.as_bytes(), text.as_bytes()].concat());
    }
    let places = [files.len() * 0x1_0001, index.len(), body.len()].map(|number| (number as u32).to_le_bytes()).concat();
    [&body[..], &index, b"PK\x05\x06\0\0\0\0", &places, b"\0\0"].concat()
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('>', "&gt;")
}

pub fn xlsx(sheets: Sheets) -> Vec<u8> {
    let cell = |row: usize, (column, value): (u8, &str)| {
        let place = format!("{}{row}", char::from(column));
        match value {
            "" => String::new(),
            "#NAME?" => format!(r#"<c r="{place}" t="e"><v>#NAME?</v></c>"#),
            "=\"\"" => format!(r#"<c r="{place}" t="str"><f>""</f><v></v></c>"#),
            _ if value.starts_with('=') => format!(r#"<c r="{place}"><f>{}</f><v/></c>"#, &value[1..]),
            _ if value.parse::<f64>().is_ok() => format!(r#"<c r="{place}"><v>{value}</v></c>"#),
            _ => format!(r#"<c r="{place}" t="inlineStr"><is><t>{}</t></is></c>"#, escaped(value)),
        }
    };
    let row = |(number, row): (usize, &&str)| {
        let cells: Vec<_> = (b'A'..).zip(row.split(';')).map(|value| cell(number, value)).collect();
        format!(r#"<row r="{number}">{}</row>"#, cells.concat())
    };
    xlsx_of(sheets.iter().map(|(name, rows)| (*name, (1..).zip(*rows).map(row).collect())))
}

fn xlsx_of<'a>(sheets: impl Iterator<Item = (&'a str, String)>) -> Vec<u8> {
    let (mut files, mut listed, mut links) = (Vec::new(), String::new(), String::new());
    for (id, (name, rows)) in sheets.enumerate() {
        listed += &format!(r#"<sheet name="{name}" r:id="s{id}"/>"#);
        links += &format!(r#"<Relationship Id="s{id}" Target="worksheets/{id}.xml"/>"#);
        files
            .push((format!("xl/worksheets/{id}.xml"), format!("<worksheet><sheetData>{rows}</sheetData></worksheet>")));
    }
    files.push(("xl/workbook.xml".into(), format!("<workbook><sheets>{listed}</sheets></workbook>")));
    files.push(("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{links}</Relationships>")));
    zip(&files)
}

fn ods(sheets: Sheets) -> Vec<u8> {
    let cell = |value: &str| match value.parse::<f64>() {
        _ if value.is_empty() => "<table:table-cell/>".to_owned(),
        Ok(_) => format!(r#"<table:table-cell office:value-type="float" office:value="{value}"/>"#),
        Err(_) => {
            let lines = escaped(value).replace('\n', "</text:p><text:p>");
            format!(r#"<table:table-cell office:value-type="string"><text:p>{lines}</text:p></table:table-cell>"#)
        }
    };
    let row =
        |row: &&str| format!("<table:table-row>{}</table:table-row>", row.split(';').map(cell).collect::<String>());
    // As LibreOffice fills a sheet up.
    let rest = r#"<table:table-row table:number-rows-repeated="1048000"><table:table-cell table:number-columns-repeated="1024"/></table:table-row>"#;
    let table = |(name, rows): &(&str, &[&str])| {
        format!(r#"<table:table table:name="{name}">{}{rest}</table:table>"#, rows.iter().map(row).collect::<String>())
    };
    ods_of(&format!("<office:spreadsheet>{}</office:spreadsheet>", sheets.iter().map(table).collect::<String>()))
}

fn ods_of(content: &str) -> Vec<u8> {
    let files = [
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        ("content.xml", content),
    ];
    zip(&files.map(|(name, text)| (name.to_owned(), text.to_owned())))
}

fn csv(rows: &[&str], separator: &str) -> String {
    let cell = |cell: &str| {
        if cell.contains([',', '"', '\n']) { format!("\"{}\"", cell.replace('"', "\"\"")) } else { cell.to_owned() }
    };
    rows.iter().map(|row| row.split(';').map(cell).collect::<Vec<_>>().join(separator) + "\r\n").collect()
}

fn lackey(rows: &[&str]) -> String {
    rows.join("\n").replace(';', "\t")
}

fn built(name: &str, bytes: impl AsRef<[u8]>) -> Value {
    Folder::new().with(name, bytes).run(&format!("build {name} --format json")).exits(0).json()
}

#[test]
fn every_form_gives_the_pool_of_the_clean_file() {
    let expected = built("two.txt", lackey(&CLEAN));
    assert_eq!((expected["cards"].as_array().unwrap().len(), &expected["diagnostics"]), (3, &json!([])));
    for (name, write) in WORKBOOKS {
        assert_eq!(built(name, write(&[("Cards", &KEPT), ("Sheet2", &[])])), expected, "{name}");
        assert_eq!(built(name, write(&[("Light", &CLEAN[..2]), ("Rest", &[KEPT[2], KEPT[6], KEPT[7]])])), expected);
    }
    for separator in [",", ";"] {
        let text = csv(&KEPT, separator);
        let ansi: Vec<_> = text.chars().map(|c| u8::try_from(c).unwrap()).collect();
        let utf16 = format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [format!("\u{FEFF}sep={separator}\n{text}").into(), ansi, utf16] {
            assert_eq!(built("two.csv", bytes), expected);
        }
    }
}

#[test]
fn a_fault_is_shown_at_its_sheet_row_and_cell() {
    let rows = [KEPT[2], KEPT[3], "", ";Armor\nSing a song.;Tug;TWO;L;Space;;1;10;1;1", ";#NAME?;Ruse;TWO;L;Battle"];
    let rows = [&rows[..], &[";;Ox;TWO;Grey;Ground;;1;10;1;1"]].concat();
    for (name, write) in WORKBOOKS {
        let folder = Folder::new().with(name, write(&[("Notes", &["More ships."]), ("Cards", &rows)]));
        let run = folder.run(&format!("build {name} --format json")).exits(1).json();
        let place =
            |found: &Value| format!("{}:{}:{}", found["file"].as_str().unwrap(), found["line"], found["column"]);
        let mut places: Vec<_> = run["diagnostics"].as_array().unwrap().iter().map(place).collect();
        places.sort();
        assert_eq!(
            places,
            ["[Cards]:4:2", "[Cards]:5:2", "[Cards]:6:5", "[Notes]:1:1"].map(|at| format!("{name}{at}"))
        );
    }
}

#[test]
fn a_formula_without_its_result_is_no_blank_cell() {
    let folder = Folder::new().with("a.xlsx", xlsx(&[("Cards", &[CLEAN[0], &format!("{}=A1", CLEAN[3])])]));
    folder.run("check a.xlsx").exits(1).prints("a failed formula has left \"#N/A\" under Text").prints("a.xlsx:2:11");
    let computed = xlsx(&[("Cards", &[CLEAN[0], &format!("{}=\"\"", CLEAN[3])])]);
    assert_eq!(built("a.xlsx", computed)["cards"][0]["text"], "");
}

#[test]
fn a_spreadsheet_is_never_edited() {
    for (name, write) in WORKBOOKS {
        let bytes = write(&[("Cards", &[CLEAN[0], &format!("{}Acuracy 1", CLEAN[3])])]);
        let folder = Folder::new().with(name, &bytes);
        folder.run(&format!("check {name} --fix")).prints("Accuracy");
        assert_eq!(std::fs::read(folder.path(name)).unwrap(), bytes);
    }
}

#[test]
fn a_spreadsheet_that_cannot_be_read_is_refused_with_the_cause() {
    let whole = xlsx(&[("Cards", &CLEAN)]);
    let far = r#"<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>"#;
    let unshared = r#"<row r="1"><c r="A1" t="s"><v>7</v></c></row>"#;
    let repeated = r#"<table:table table:name="A"><table:table-row table:number-rows-repeated="999999999"><table:table-cell office:value="1"/>"#;
    let cases = [
        (whole[..whole.len() / 2].to_vec(), "it is damaged or cut short"),
        (b"\xD0\xCF\x11\xE0\xA1".to_vec(), "this is an old xls file, or has a password"),
        (zip(&[("word/document.xml".into(), String::new())]), "it is neither xlsx nor ods"),
        (xlsx(&[("Cards", &[])]), "this file is empty"),
        (xlsx(&[("Cards", &["Title;Kind"])]), "this is not a set file"),
        (xlsx_of([("A", far.to_owned())].into_iter()), "as far as row 1048576 and column 16384"),
        (xlsx_of([("A", unshared.to_owned())].into_iter()), "this is a spreadsheet that can't be read"),
        (ods_of(repeated), "as far as row 999999999"),
        (ods_of(r#"<table:table table:name="A">"#), "it is cut short"),
    ];
    for (bytes, cause) in cases {
        Folder::new().with("a.xlsx", bytes).run("check a.xlsx").fails_with(cause);
    }
}

#[test]
fn a_sheet_beside_its_text_gives_each_card_once() {
    let folder = Folder::new().with("sets/two.txt", lackey(&CLEAN)).with("sets/two.xlsx", xlsx(&[("Cards", &KEPT)]));
    let run = folder.run("build sets --format json").exits(0).prints("another copy of sets").json();
    assert_eq!(
        (run["cards"].as_array().unwrap().len(), column(&run["diagnostics"], "code")),
        (3, json!(["unread-file"]))
    );
    let folder = Folder::new().with("sets/two.ods", ods(&[("Cards", &KEPT)])).with("sets/list.csv", "Title,Kind\n");
    folder.run("check sets").exits(0).prints("3 of 3 cards compiled").prints("this is not a set file");
}

#[test]
fn a_deck_reads_alike_from_any_table() {
    let faults = |name: &str, bytes: Vec<u8>| {
        let run = Folder::new().with(name, bytes).run(&format!("deck rim.cards --deck {name} --format json"));
        run.exits(1).out.replace(name, "")
    };
    let expected = faults("list.txt", "5\tRim Picket\n3\tDust Crawler\nSideboard:\n1\tOre Barge\n".into());
    assert!(expected.contains("\"cards\":8"), "{expected}");
    let plain = ["5.0;Rim Picket", "3;Dust Crawler", ";", "Sideboard:;", "1;Ore Barge"];
    let headed = ["", ";Card;Type;Qty", ";Rim Picket;Space;5", ";Dust Crawler;;3", ";Sideboard", ";Ore Barge;;1"];
    for rows in [&plain[..], &headed] {
        for (name, write) in WORKBOOKS {
            assert_eq!(faults(name, write(&[("Dark", rows)])), expected);
        }
        for separator in [",", ";", "\t"] {
            assert_eq!(faults("list.csv", csv(rows, separator).into()), expected);
        }
    }
    let folder = Folder::new().with("two.xlsx", xlsx(&[("A", &plain), ("B", &plain)]));
    folder.run("deck rim.cards --deck two.xlsx").fails_with("each of two.xlsx[A], two.xlsx[B] is a deck");
}

#[test]
fn a_spreadsheet_converts_as_its_clean_file_does() {
    let folder = Folder::new().with("two.xlsx", xlsx(&[("Cards", &KEPT)])).with("clean.txt", lackey(&CLEAN));
    folder.run("convert two.xlsx -o a.txt").exits(0).prints("Left out the row \"Second set, draft 3\"");
    folder.run("convert clean.txt -o b.txt").exits(0);
    assert_eq!(folder.read("a.txt"), folder.read("b.txt"));
}
