//! The formats of `check`, `--explain`, and colour.

use cardc_core::Code;
use serde_json::json;

use crate::folder::{Folder, GARBLED, Run, column};

const ODD: &str = "100%, é#1.cards";

fn faulty() -> Folder {
    let slip = "card Picket\n  side: Dark\n  type: Space - Starfighter\n  cost: 3\n  stats: 50/2/2\n  | Acuracy 1\n";
    Folder::new().with(&format!("sets/{ODD}"), format!("set: OUT\n{slip}{}", GARBLED.replace("Orders", "100% {OUT}")))
}

#[test]
fn concise_has_one_line_for_each_fault() {
    let out = faulty().run("check sets --format concise").exits(1).out.replace('\\', "/");
    let lines: Vec<_> = out.lines().collect();
    assert!(lines[0].starts_with(&format!("sets/{ODD}:7:5: warning[misspelling]: Picket: ")), "{out}");
    assert!(lines[1].starts_with(&format!("sets/{ODD}:12:20: error[unknown-wording]: Garbled")), "{out}");
    assert_eq!(lines[2..], ["1 of 2 cards compiled: 1 error, 1 warning."]);
}

#[test]
fn json_keeps_its_keys() {
    let found = faulty().run("check sets --format json").exits(1).json();
    for key in ["code", "severity", "message", "file", "line", "column", "words", "card", "label", "help"] {
        assert!(found["diagnostics"][0].get(key).is_some(), "{key}");
    }
    assert_eq!((&found["compiled"], column(&found["refused"], "kind")), (&json!(1), json!(["wording"])));
}

#[test]
fn sarif_names_rules_and_encodes_places() {
    let log = faulty().run("check ./sets --format sarif").exits(1).json();
    let (rules, results) = (&log["runs"][0]["tool"]["driver"]["rules"], &log["runs"][0]["results"]);
    assert_eq!((&log["version"], &log["runs"][0]["columnKind"]), (&json!("2.1.0"), &json!("unicodeCodePoints")));
    assert_eq!(column(rules, "id"), json!(["misspelling", "unknown-wording"]));
    assert_eq!((column(results, "ruleId"), column(results, "ruleIndex")), (column(rules, "id"), json!([0, 1])));
    assert_eq!(column(results, "level"), json!(["warning", "error"]));
    let place = json!({
        "artifactLocation": { "uri": "sets/100%25%2C%20%C3%A9%231.cards" },
        "region": { "startLine": 7, "startColumn": 5, "endColumn": 12 },
    });
    assert_eq!(results[0]["locations"][0]["physicalLocation"], place);
    assert!(results[1]["message"]["text"].as_str().unwrap().starts_with("Garbled 100% {{OUT}}: "));
    assert_eq!(Folder::new().run("check rim.cards --format sarif").exits(0).json()["runs"][0]["results"], json!([]));
}

#[test]
fn sarif_gives_a_file_elsewhere_as_a_file_uri() {
    let sets = faulty();
    let log = Folder::new().run_with(&["check", sets.path("sets").to_str().unwrap(), "--format", "sarif"], "").json();
    let uri = log["runs"][0]["results"][0]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"].as_str();
    assert!(uri.is_some_and(|uri| uri.starts_with("file:///") && uri.ends_with("%231.cards")), "{uri:?}");
}

#[test]
fn github_annotations_are_escaped() {
    faulty()
        .run("check sets --format github")
        .exits(1)
        .prints("::warning file=sets/100%25%2C é#1.cards,line=7,col=5,endLine=7,endColumn=12,title=cardc (misspelling)::Picket: ")
        .prints("\n::error file=sets/100%25%2C é#1.cards,line=12,col=20,")
        .prints("::Garbled 100%25 {OUT}: ");
}

#[test]
fn a_format_that_can_not_hold_the_result_is_refused() {
    let folder = Folder::new();
    folder.run("explain rim.cards --format sarif").fails_with("human, json");
    folder.run("check rim.cards --diff --format github").fails_with("--diff: this can't be printed");
    folder.run("check rim.cards --summary --format sarif").fails_with("--summary: this can't be printed");
}

#[test]
fn a_code_is_explained() {
    let (folder, code) = (Folder::new(), Code::find("misspelling").unwrap());
    for typed in ["misspelling", "warning[Misspelling]"] {
        let run = folder.run(&format!("check --explain {typed}")).exits(0).prints(code.summary).prints("is a warning");
        run.prints(code.explanation.trim());
    }
    folder.run("check --explain unknown-wording").exits(0).prints("no level in cardc.toml can allow it");
    assert_eq!(folder.run("check --explain misspelling --format json").json()["summary"], code.summary);
    folder.run("check --explain mispeling").fails_with("did you mean \"misspelling\"?");
    assert_eq!(folder.run("check --explain").exits(0).out.lines().count(), Code::all().len());
}

#[test]
fn colour_follows_the_terminal_and_no_color() {
    let folder = faulty();
    let is_coloured = |format: &str, variables: &[&str]| {
        let mut command = folder.command(&["check", "sets", "--format", format]);
        command.env_remove("NO_COLOR").envs(variables.iter().map(|name| (name, "1")));
        Run::of(command.output().unwrap()).exits(1).out.contains('\u{1b}')
    };
    for format in ["human", "concise"] {
        assert!(!is_coloured(format, &[]), "a pipe is no terminal");
        assert!(is_coloured(format, &["CLICOLOR_FORCE"]));
        assert!(!is_coloured(format, &["CLICOLOR_FORCE", "NO_COLOR"]));
    }
    for format in ["json", "sarif", "github"] {
        assert!(!is_coloured(format, &["CLICOLOR_FORCE"]));
    }
}
