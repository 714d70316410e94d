//! Runs the boxes of the manual, and follows its links. The guide and the language references have tests of their own.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::folder::{Folder, RIM, Run};
use crate::guide::fits;
use crate::help::words;

const RUN_ELSEWHERE: [&str; 2] = ["guide.md", "language.md"];

#[test]
fn each_call_runs() {
    let (desk, mut count) = (desk(), 0);
    for (page, calls) in boxes("") {
        for call in calls.lines() {
            // It runs until it is stopped.
            let call = if call.starts_with("cardc studio") { format!("{call} --help") } else { call.to_owned() };
            let run = type_in(&desk, &call);
            assert_eq!(run.code, 0, "{page}: {call}\n{}{}", run.out, run.err);
            count += 1;
        }
    }
    assert!(count >= 50, "{count}");
    for (page, session) in boxes("console") {
        let (call, shown) = session.strip_prefix("> ").unwrap().split_once('\n').unwrap();
        let answer = type_in(&desk, call).exits(0).out;
        assert!(fits(answer.trim(), shown.trim()), "{page}: {call} prints\n{answer}");
    }
}

#[test]
fn each_file_of_cards_compiles_and_passes_its_scenarios() {
    for (page, cards) in boxes("cards") {
        let folder = Folder::new().with("a.cards", &cards).with("b.cards", "card Lull\n  side: Dark\n  type: Battle\n");
        let call = if cards.contains("card ") { "check a.cards" } else { "check a.cards b.cards" };
        assert_eq!(folder.run(&format!("{call} --format json")).faults(), [""; 0], "{page}");
        if cards.contains("\nscenario ") {
            folder.run("test a.cards").exits(0).prints("1 of 1 scenario passed.");
        }
    }
    let folder = Folder::new().with("words.cards", include_str!("fixtures/manual.cards"));
    for (_, texts) in boxes("card") {
        texts.lines().for_each(|text| _ = folder.run_with(&["check", "words.cards", "--text", text], "").exits(0));
    }
}

#[test]
fn each_deck_names_known_cards() {
    let folder = Folder::new()
        .with("more.cards", include_str!("fixtures/manual.cards"))
        .with("docks.cards", include_str!("fixtures/docks.cards"));
    for (page, list) in boxes("deck") {
        fs::write(folder.path("deck.txt"), &list).unwrap();
        let sets = if list.starts_with("Leader") { "docks.cards" } else { "rim.cards more.cards" };
        let deck = &folder.run(&format!("deck {sets} --deck deck.txt --format json")).json()["decks"][0];
        assert_eq!(deck["diagnostics"], serde_json::json!([]), "{page}");
        assert!(deck["cards"].as_u64() > Some(5), "{page}: {deck}");
    }
}

#[test]
fn the_settings_the_baseline_and_the_formats_are_heeded() {
    let of = |kind, page: &str| boxes(kind).into_iter().find(|(found, _)| found == page).unwrap().1;
    let misspelt = crate::folder::row("Rim Picket", "RIM", 1, "Acuracy 1");
    let folder = Folder::new()
        .with("set/cardc.toml", of("toml", "checking.md"))
        .with("set/cardc-baseline.json", of("json", "checking.md"))
        .with("set/rim.txt", [crate::folder::HEADER, &misspelt].concat())
        .with("set/keywords.cards", "keyword Hardy\n  | This unit gets +2 health.\n")
        .with(
            "released/old.cards",
            "card Old Hermit (A)\n  side: Light\n  type: Character\n  cost: 1\n  stats: 10/1/1\n",
        )
        .with("set/formats.txt", of("xml", "files.md"))
        .with("set/deck.txt", "4 Rim Picket\n1 Old Hermit (A)\n");
    assert_eq!(folder.run_in("set", "check --format json").exits(0).json()["known"], 1);
    folder.run_in("set", "check --no-baseline").exits(1).prints("error[misspelling]");
    let faults =
        folder.run_in("set", "deck --deck deck.txt --legal-in rim --format json").json()["decks"][0]["faults"].take();
    let outside = faults.as_array().unwrap().iter().find(|fault| fault["code"] == "not-in-format").unwrap().to_string();
    assert!(outside.contains("Old Hermit") && !outside.contains("Rim Picket"), "{outside}");
}

#[test]
fn the_client_plays_a_game() {
    let [(_, client)] = &boxes("python")[..] else { panic!("the manual has one program") };
    let (folder, binary) = (Folder::new(), Path::new(env!("CARGO_BIN_EXE_cardc")));
    let client = client.replace("\"cardc\"", &format!("{binary:?}"));
    match Command::new("python3").args(["-c", &client]).current_dir(folder.path("")).output() {
        Err(error) if error.kind() == ErrorKind::NotFound => println!("skipped: there is no python3"),
        output => _ = Run::of(output.unwrap()).exits(0).prints("wins"),
    }
}

#[test]
fn each_box_is_of_a_known_kind() {
    let kinds = ["", "console", "cards", "card", "deck", "toml", "json", "xml", "python", "sh", "lua", "text"];
    for (path, text) in pages().into_iter().filter(|(path, _)| !is_run_elsewhere(path)) {
        for fenced in text.split("```").skip(1).step_by(2) {
            assert!(kinds.contains(&fenced.lines().next().unwrap()), "{path:?}: {fenced}");
        }
    }
}

#[test]
fn each_link_leads_somewhere() {
    let anchor = |heading: &str| {
        let letters = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        letters.replace(|letter: char| !letter.is_alphanumeric() && letter != '-', "")
    };
    for (path, text) in pages() {
        let links = text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.starts_with("https:")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            assert!(target.exists(), "{path:?}: {link}");
            if !heading.is_empty() {
                let page = fs::read_to_string(target).unwrap();
                assert!(page.lines().any(|line| line.starts_with('#') && anchor(line) == heading), "{path:?}: {link}");
            }
        }
    }
}

fn pages() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let listed = ["docs", "docs/swu"].into_iter().flat_map(|folder| fs::read_dir(root.join(folder)).unwrap());
    let paths = listed.map(|entry| entry.unwrap().path()).filter(|path| path.extension().is_some_and(|it| it == "md"));
    let read = |path: PathBuf| (path.clone(), fs::read_to_string(path).unwrap().replace("\r\n", "\n"));
    paths.chain([root.join("README.md")]).map(read).collect()
}

fn is_run_elsewhere(page: &Path) -> bool {
    RUN_ELSEWHERE.iter().any(|name| page.ends_with(name))
}

/// The boxes with that heading, each with its page's name.
fn boxes(kind: &str) -> Vec<(String, String)> {
    let mut found = Vec::new();
    for (path, text) in pages().into_iter().filter(|(path, _)| !is_run_elsewhere(path)) {
        let fenced = text.split("```").skip(1).step_by(2).filter_map(|it| it.strip_prefix(kind)?.strip_prefix('\n'));
        found.extend(fenced.map(|body| (path.file_name().unwrap().to_str().unwrap().to_owned(), body.to_owned())));
    }
    assert!(!found.is_empty(), "no box is headed {kind:?}");
    found
}

/// A new set, and beside it the files that the calls name.
fn desk() -> Folder {
    let folder = Folder::new();
    folder.run("init --set RIM").exits(0);
    folder.run("init docks --game swu --set DOK").exits(0);
    let light = folder.read("decks/light.txt").replace("Comet Tug", "Ore Barge");
    let copies = light.lines().filter_map(|line| line.strip_prefix("4 "));
    let dek: String = copies.map(|name| format!("<card><name>{name}</name></card>").repeat(4)).collect();
    let sheet =
        crate::spreadsheets::xlsx(&[("RIM", &["Name;Side;Type;Cost;Text", "Quiet Errand;N;Mission;2;Draw a card."])]);
    let [cards, scenarios, dark, convoy] =
        ["cards/set.cards", "cards/scenarios.cards", "decks/dark.txt", "docks/decks/wardens.txt"]
            .map(|it| folder.read(it));
    let folder = folder
        .with(
            "rim.cards",
            [
                &cards,
                &RIM.replace("game: swtcg", ""),
                include_str!("fixtures/manual.cards"),
                "\n",
                &scenarios.replace("game: swtcg", ""),
            ]
            .concat(),
        )
        .with("scenarios/evade.cards", scenarios)
        .with("rim.xlsx", sheet)
        .with("dark.txt", dark)
        .with("light.txt", light)
        .with("light.dek", format!("<deck><superzone name=\"Deck\">{dek}</superzone></deck>"))
        .with("convoy.txt", convoy)
        .with("sets/set.cards", cards)
        .with(
            "formats.txt",
            "<formatdefinitions><format><label>Vintage</label><set>RIM</set></format></formatdefinitions>",
        )
        .with("release/notes.md", "");
    for call in [
        "convert rim.cards -o rim.txt",
        "convert cards/set.cards -o rim-draft.txt",
        "convert docks/cards/set.cards -o docks.json",
        "build -o released.pool.json",
    ] {
        folder.run(call).exits(0);
    }
    folder
}

/// Runs a call as it is written, but for what a shell does with its output, and with only a few games.
fn type_in(desk: &Folder, call: &str) -> Run {
    let mut arguments: Vec<_> = words(call).into_iter().take_while(|word| !word.starts_with('>')).collect();
    assert_eq!(arguments.remove(0), "cardc", "{call}");
    let after = |option| arguments.iter().position(|word| *word == option).map(|at| at + 1);
    match (arguments[0], after("--games"), after("-o")) {
        // These are made outside a project.
        _ if arguments[0] == "init" || arguments.contains(&"--game") => return Folder::new().run_with(&arguments, ""),
        // It would replace a file that other calls read.
        ("convert", _, Some(output)) if desk.path(arguments[output]).exists() => {
            let folder = Folder::new().with(arguments[1], desk.bytes(arguments[1]));
            fs::remove_file(folder.path(arguments[output])).ok();
            return folder.run_with(&arguments, "");
        }
        ("sim", Some(games), _) => arguments[games] = "2",
        ("sim", None, _) => arguments.extend(["--games", "2"]),
        _ => {}
    }
    desk.run_with(&arguments, "")
}
