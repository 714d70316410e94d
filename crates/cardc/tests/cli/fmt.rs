use std::fs;
use std::path::Path;

use cardc_core::{Input, Layout, Project};
use serde_json::json;
use walkdir::WalkDir;

use crate::folder::{Folder, GARBLED, RIM, column};

const MESSY: &str = "

// About the file.
GAME :swtcg\u{20}\u{20}
Set:   ODD


// About the Moth.
Card   Lamp Moth\t
\t|Armor
\t// Was 4.
\tStats: 40 / 2 /3

\tImage File : moth
\ttext: When this unit attacks,
\t  // Two was too many.
\t\t\tdraw a card.
\tSET:TWO
\tCOST:3
\ttype:Space  –  Creature
\tside :Neutral
\t// | Stealth
// About the keyword.
keyword Glow X
 | Prevent up to X damage to this unit.
 Copies:layered
// | Armor

   // On its own.

subtypes:Moth,
Lamp Lighter
SCENARIO  It waits

GIVEN   dark space :Lamp Moth


    Until :turn ends
    expect Lamp Moth damage:   0


// The end.";

const TIDY: &str = "\
// About the file.
game: swtcg
set: ODD

// About the Moth.
card Lamp Moth
  side: Neutral
  type: Space - Creature
  cost: 3
  // Was 4.
  stats: 40/2/3
  set: TWO
  imagefile: moth
  | Armor
  | When this unit attacks,
    // Two was too many.
    draw a card.
  // | Stealth

// About the keyword.
keyword Glow X
  copies: layered
  | Prevent up to X damage to this unit.
  // | Armor

// On its own.

subtypes: Moth,
  Lamp Lighter

scenario It waits
  given dark space: Lamp Moth

  until: turn ends
  expect Lamp Moth damage: 0

// The end.
";

type Encode<'e> = &'e dyn Fn(&str) -> Vec<u8>;

fn laid_out(bytes: &[u8]) -> Vec<u8> {
    match Layout::of("a.cards", bytes).unwrap() {
        Layout::Unchanged => bytes.to_vec(),
        Layout::Changed(bytes) => bytes,
        Layout::Unreadable(errors) => panic!("{errors:#?}"),
    }
}

fn tidied(text: &str) -> String {
    String::from_utf8(laid_out(text.as_bytes())).unwrap()
}

#[test]
fn it_gives_one_layout_and_keeps_each_comment_with_its_line() {
    let folder = Folder::new().with("a.cards", MESSY);
    folder.run("fmt a.cards").exits(0).prints("a.cards changed\n1 file changed, 0 already in shape");
    assert_eq!(folder.read("a.cards"), TIDY);
    folder.run("fmt a.cards").exits(0).prints("0 files changed, 1 already in shape");
}

#[test]
fn check_names_the_files_and_writes_nothing() {
    let folder = Folder::new().with("a.cards", MESSY).with("b.cards", TIDY);
    folder.run("fmt --check b.cards").exits(0);
    folder.run("fmt --check a.cards b.cards").exits(1).prints("a.cards would change");
    let report = folder.run("fmt --check a.cards b.cards --format json").exits(1).json();
    assert_eq!((&report["changed"], &report["unchanged"]), (&json!(["a.cards"]), &json!(["b.cards"])));
    assert_eq!(folder.read("a.cards"), MESSY);
}

#[test]
fn it_keeps_the_encoding_and_the_line_ends() {
    let windows = |text: &str| text.chars().map(|c| if c == '–' { 0x96 } else { u8::try_from(c).unwrap() }).collect();
    let encodings: [Encode; 6] = [
        &|text| text.into(),
        &|text| format!("\u{FEFF}{text}").into(),
        &|text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        &|text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        &windows,
        &|text| {
            let (first, rest) = text.split_at(text.find("Was").unwrap());
            ["\u{FEFF}".into(), first.into(), windows(rest)].concat()
        },
    ];
    for (index, encode) in encodings.into_iter().enumerate() {
        for end in ["\n", "\r\n", "\r"] {
            let file = |text: &str| encode(&text.replace("Moth", "Mötte").replace('\n', end));
            assert_eq!(laid_out(&file(MESSY)), file(TIDY), "encoding {index}, {end:?}");
            assert_eq!(Layout::of("a.cards", &file(TIDY)), Ok(Layout::Unchanged), "encoding {index}, {end:?}");
        }
    }
    assert_eq!(tidied("set: A\r\ncard B\n side: Dark\r cost: 1"), "set: A\r\n\r\ncard B\n  side: Dark\r  cost: 1\r");
}

#[test]
fn a_file_that_cannot_be_read_whole_is_left_alone_and_holds_up_no_other() {
    let faults = [
        ("card A\n   sied: Dark\n", "unknown-field"),
        ("card A\n   side: Dark\n| Armor\n", "missing-indentation"),
        ("crad A\n   side: Dark\n", "unknown-block"),
        ("scenario A\n   dark sings\n", "unreadable-scenario-line"),
    ];
    for (broken, code) in faults {
        let folder = Folder::new().with("a.cards", broken).with("b.cards", MESSY);
        folder.run("fmt a.cards b.cards").exits(1).prints(code).prints("a.cards is left as it is");
        assert_eq!([folder.read("a.cards"), folder.read("b.cards")], [broken, TIDY]);
        assert_eq!(
            column(&folder.run("fmt a.cards --format json").exits(1).json()["diagnostics"], "code"),
            json!([code])
        );
    }
    let folder = Folder::new().with("a.cards", b"card A\0\n").with("b.cards", MESSY);
    assert!(folder.run("fmt a.cards b.cards").exits(2).err.contains("a.cards: line 1 holds a NUL"));
    assert_eq!(folder.read("b.cards"), TIDY);
}

#[test]
fn card_text_that_does_not_compile_is_laid_out_like_any_other() {
    assert_eq!(tidied(&GARBLED.replace("  ", "\t")), GARBLED.trim_start());
}

#[test]
fn only_the_cards_files_of_the_project_are_touched() {
    let lackey = "Name\tType\tSide\tText\nShout \tBattle\tN\tPay 1 Force -> Draw a card.";
    let folder = Folder::new().with("own/a.cards", MESSY).with("own/b.txt", lackey).with("old/c.cards", MESSY);
    folder.run("fmt").fails_with("there is no cardc.toml here");
    folder.run("fmt own/b.txt").fails_with("not in the form of a .cards file");
    let folder = folder.with("cardc.toml", "paths = [\"own/a.cards\", \"own/b.txt\"]\ncontext = [\"old\"]\n");
    folder.run("fmt").exits(0).prints("1 file changed, 0 already");
    assert_eq!(["own/a.cards", "own/b.txt", "old/c.cards"].map(|name| folder.read(name)), [TIDY, lackey, MESSY]);
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let folder = Folder::new().with("a.cards", MESSY);
    let mut permissions = fs::metadata(folder.path("a.cards")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path("a.cards"), permissions).unwrap();
    folder.run("fmt a.cards").fails_with("a.cards: this file is read-only");
    assert_eq!(folder.read("a.cards"), MESSY);
}

/// The text of each `.cards` file under a folder of the repository.
fn shipped(folder: &str) -> Vec<String> {
    let entries = WalkDir::new(Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(folder)).sort_by_file_name();
    let paths = entries.into_iter().map(|entry| entry.unwrap().into_path());
    let files = paths.filter(|path| path.extension().is_some_and(|extension| extension == "cards"));
    let texts: Vec<_> = files.map(|path| fs::read_to_string(path).unwrap().replace("\r\n", "\n")).collect();
    assert!(!texts.is_empty(), "{folder}");
    texts
}

/// A tidy file with its fields reversed, and other indentation, letter case, spaces and blank lines.
fn messed_up(tidy: &str, style: usize) -> String {
    let is_field = |line: &&str| {
        ["side", "type", "cost", "stats", "copies"].iter().any(|field| line.starts_with(&format!("  {field}:")))
    };
    let mut lines: Vec<_> = tidy.lines().collect();
    lines.chunk_by_mut(|one, next| is_field(one) && is_field(next)).for_each(<[&str]>::reverse);
    let (indent, trail) = [("\t", " "), (" ", "\t"), ("\u{A0}    ", "")][style];
    let mess = |line: &str| {
        let (text, level) = (line.trim_start(), (line.len() - line.trim_start().len()) / 2);
        let text = match text.split_once(' ') {
            _ if level == 2 || text.starts_with("//") => text.to_owned(),
            Some(("|", ability)) => format!("{}{ability}", ["|", "Text: ", "|   "][style]),
            Some((word, rest)) => format!("{}  {rest}", word.to_uppercase().replace(':', " :")),
            None => text.to_owned(),
        };
        let gap = if text.is_empty() || is_field(&line) { "\n" } else { "" };
        format!("{gap}{}{text}{trail}", indent.repeat(level))
    };
    lines.into_iter().map(mess).collect::<Vec<_>>().join("\n")
}

fn comments(text: &str) -> Vec<&str> {
    text.lines().map(str::trim).filter(|line| line.starts_with("//")).collect()
}

#[test]
fn every_shipped_file_and_its_messy_variants_come_to_one_layout_that_then_stays() {
    for text in [shipped("cards"), shipped("tests/scenarios")].concat() {
        let tidy = tidied(&text);
        assert_eq!(comments(&tidy), comments(&text));
        assert_eq!(Layout::of("a.cards", tidy.as_bytes()), Ok(Layout::Unchanged), "{tidy}");
        for style in 0..3 {
            assert_eq!(tidied(&messed_up(&tidy, style)), tidy);
        }
    }
}

#[test]
fn no_card_and_no_scenario_changes_its_meaning() {
    let meaning = |texts: &[String]| {
        let inputs: Vec<_> =
            (0..).zip(texts).map(|(n, text)| Input::new(format!("{n}.cards"), text.as_str())).collect();
        let project = Project::compile(&inputs, None).unwrap();
        let results = serde_json::to_value(project.test(None).unwrap()).unwrap();
        let results = ["name", "passed"].map(|key| column(&results["scenarios"], key));
        (serde_json::to_string(project.pool()).unwrap(), project.refused().len(), results)
    };
    let alone = shipped("tests/scenarios").into_iter().chain([RIM.to_owned()]).map(|text| vec![text]);
    for (index, texts) in alone.chain([shipped("cards/swtcg/example")]).enumerate() {
        let messy: Vec<_> = texts.iter().map(|text| messed_up(&tidied(text), index % 3)).collect();
        let tidy: Vec<_> = messy.iter().map(|text| tidied(text)).collect();
        let expected = meaning(&tidy);
        assert!(meaning(&messy) == expected && (tidy == texts || meaning(&texts) == expected), "{}", texts[0]);
    }
}

#[test]
fn lines_in_any_order_are_refused_or_come_to_a_layout_that_stays() {
    let lines: Vec<_> = MESSY.lines().collect();
    let (mut seed, mut formatted) = (1_usize, 0);
    let mut below = |limit: usize| {
        seed = (seed * 75 + 74) % 65537;
        seed % limit
    };
    for _ in 0..1500 {
        let mut lines: Vec<_> = lines.iter().map(ToString::to_string).collect();
        for _ in 0..3 {
            let line = lines.remove(below(lines.len()));
            lines.insert(below(lines.len()), format!("{}{line}", " ".repeat(below(3))));
        }
        let text = lines.join("\n");
        match Layout::of("a.cards", text.as_bytes()).unwrap() {
            Layout::Unreadable(errors) => assert!(!errors.is_empty(), "{text}"),
            Layout::Unchanged => panic!("{text}"),
            Layout::Changed(bytes) => {
                formatted += 1;
                assert_eq!(Layout::of("a.cards", &bytes), Ok(Layout::Unchanged), "{text}");
                assert_eq!(comments(&String::from_utf8(bytes).unwrap()).len(), comments(&text).len(), "{text}");
            }
        }
    }
    assert!(formatted > 100, "{formatted}");
}

#[test]
fn declared_columns_and_quoted_types_keep_their_spelling() {
    let messy =
        "Columns:Art by, \"Stats\"\ncard Aid\n\tArt by: Me\n\t\"stats\": left\n\ttype: \"A  -  B\"\n\tside: Dark\n";
    let tidy =
        "columns: Art by, \"Stats\"\n\ncard Aid\n  side: Dark\n  type: \"A  -  B\"\n  Art by: Me\n  \"stats\": left\n";
    assert_eq!(tidied(messy), tidy);
}
