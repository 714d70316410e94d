use serde_json::{Value, json};

use crate::editor_client::{Client, uri};
use crate::folder::{Folder, HEADER, column, row};

const KEYWORDS: &str = "keyword Scavenge X\n  | When this unit attacks, gain X Force.\n";
const ZOE: &str = "card Zoë Varn (A)
  side: Light
  type: Character - Pilot
  cost: 5
  stats: 40/4/4
  | Zoë gets “When this unit attacks, draw a card.”
  | Pay 2 Force → Evade 2
";

fn range(line: u32, start: u32, end: u32) -> Value {
    json!({ "start": { "line": line, "character": start }, "end": { "line": line, "character": end } })
}

/// A server with one file open, and that file's URI and diagnostics.
fn editing(folder: &Folder, file: &str) -> (Client, String, Value) {
    let (mut client, uri) = (Client::start(folder.command(&["lsp", "--stdio"])), uri(&folder.path(file)));
    let diagnostics = client.open(&uri, &folder.read(file));
    (client, uri, diagnostics)
}

impl Client {
    fn at(&mut self, method: &str, uri: &str, line: u32, character: u32) -> Value {
        self.about(method, uri, json!({ "position": { "line": line, "character": character } }))
    }

    fn about(&mut self, method: &str, uri: &str, mut params: Value) -> Value {
        params["textDocument"] = json!({ "uri": uri });
        let mut response = self.ask(&format!("textDocument/{method}"), params);
        assert_eq!(response["error"], Value::Null);
        response["result"].take()
    }

    fn fixes(&mut self, uri: &str, range: &Value) -> Value {
        self.about("codeAction", uri, json!({ "range": range, "context": { "diagnostics": [] } }))
    }

    /// Makes the first fix, and gives the diagnostics that are left.
    fn fix(&mut self, uri: &str, range: &Value) -> Value {
        let edit = self.fixes(uri, range)[0]["edit"]["changes"][uri][0].take();
        self.change(uri, &edit["range"], edit["newText"].as_str().unwrap())
    }

    fn end(mut self) {
        assert_eq!(self.ask("shutdown", Value::Null)["error"], Value::Null);
        assert_eq!(self.exit(), Some(0));
    }
}

#[test]
fn an_edit_a_fix_and_a_hover() {
    let folder = Folder::new().with("Zoë’s set.cards", ZOE);
    let (mut client, uri, diagnostics) = editing(&folder, "Zoë’s set.cards");
    assert_eq!((&client.capabilities["hoverProvider"], diagnostics), (&json!(true), json!([])));

    // Before "attacks" stand 29 characters, of which the ë takes two bytes and the quote three.
    let found = client.change(&uri, &range(5, 29, 36), "attakcs");
    assert_eq!((column(&found, "code"), &found[0]["range"]), (json!(["misspelling"]), &range(5, 29, 36)));
    let fixes = client.fixes(&uri, &range(5, 31, 31));
    assert_eq!(column(&fixes, "title"), json!(["Write \"attacks\""]));
    assert_eq!(fixes[0]["edit"]["changes"][&uri], json!([{ "range": range(5, 29, 36), "newText": "attacks" }]));
    assert_eq!(client.fixes(&uri, &range(6, 0, 9)), json!([]));
    assert_eq!(client.fix(&uri, &range(5, 31, 31)), json!([]));

    let hover = client.at("hover", &uri, 6, 20)["contents"]["value"].as_str().unwrap().to_owned();
    assert!(hover.starts_with("**Evade X**: Prevent up to X damage to this unit."), "{hover}");
    assert!(hover.contains("**Zoë Varn (A)** is understood as:"), "{hover}");
    assert!(hover.contains("2. Pay 2 Force -\\> Evade 2\n    - window: "), "{hover}");
    assert_eq!(folder.read("Zoë’s set.cards"), ZOE);
    client.end();
}

#[test]
fn a_lackey_file_with_wide_characters_and_crlf() {
    let rows = [HEADER.to_owned(), row("Dés 🎲", "RIM", 1, "Armor | Critcal Hit 1")].concat().replace('\n', "\r\n");
    let folder = Folder::new().with("rim.txt", &rows);
    let (mut client, uri, found) = editing(&folder, "rim.txt");
    let line = rows.lines().nth(1).unwrap();
    let start = line[..line.find("Critcal").unwrap()].encode_utf16().count() as u32;
    let misspelt = found.as_array().unwrap().iter().find(|found| found["code"] == "misspelling").unwrap();
    assert_eq!(misspelt["range"]["start"], json!({ "line": 1, "character": start }));
    let left = client.fix(&uri, &misspelt["range"]);
    assert!(left.as_array().unwrap().iter().all(|found| found["code"] != "misspelling"));
    assert_eq!(client.at("completion", &uri, 1, start + 3)["items"][0]["label"], "Critical Hit");
    let symbols = client.about("documentSymbol", &uri, json!({}));
    assert_eq!((column(&symbols, "name"), &symbols[0]["selectionRange"]), (json!(["Dés 🎲"]), &range(1, 0, 6)));
    assert_eq!(
        client.about("formatting", &uri, json!({ "options": { "tabSize": 2, "insertSpaces": true } })),
        Value::Null
    );
    client.end();
}

#[test]
fn the_files_of_a_project_see_one_another() {
    let text = format!(
        "{ZOE}  | Scavenge 1\n\nscenario Lone\n  given light character: Zoë Varn (A)\n  given step: battle\n  until: turn ends\n  expect winner: none\n"
    );
    let config = "paths = [\"cards\"]\n[lints]\nmisspelling = \"error\"\n";
    let folder = Folder::new().with("cardc.toml", config).with("cards/a.cards", KEYWORDS).with("cards/b.cards", &text);
    let (mut client, cards, found) = editing(&folder, "cards/b.cards");
    assert_eq!(found, json!([]));
    let keywords = uri(&folder.path("cards/a.cards"));
    let defined = client.at("definition", &cards, 7, 6);
    assert!(defined[0]["uri"].as_str().unwrap().ends_with("/cards/a.cards"));
    assert_eq!(defined[0]["range"], range(0, 8, 18));
    assert_eq!(client.at("definition", &cards, 10, 30), json!([{ "uri": cards, "range": range(0, 5, 17) }]));
    let symbols = client.ask("workspace/symbol", json!({ "query": "scav" }));
    assert_eq!(column(&symbols["result"], "name"), json!(["Scavenge X"]));

    // A standard keyword is shown in a copy of the file that defines it.
    let standard = client.at("definition", &cards, 6, 20)[0].take();
    let path = standard["uri"].as_str().unwrap().trim_start_matches(if cfg!(windows) { "file:///" } else { "file://" });
    let line = standard["range"]["start"]["line"].as_u64().unwrap() as usize;
    let copy = std::fs::read_to_string(path).unwrap();
    assert_eq!(copy.lines().nth(line), Some("keyword Evade X"));
    let mut other = Client::start(folder.command(&["lsp"]));
    assert_eq!(other.open(standard["uri"].as_str().unwrap(), &copy), json!([]));
    other.end();

    // A lint has the level that the project gives it, and an edit that is not saved reaches the other file.
    client.open(&keywords, KEYWORDS);
    let found = client.change(&keywords, &range(1, 19, 26), "attakcs")[0].take();
    assert_eq!((&found["code"], &found["severity"]), (&json!("misspelling"), &json!(1)));
    client.change(&keywords, &range(0, 8, 16), "Scavenger");
    assert_eq!(client.diagnostics(&cards, None)[0]["range"], range(7, 4, 12));
    client.tell("textDocument/didClose", json!({ "textDocument": { "uri": keywords } }));
    assert_eq!(client.diagnostics(&keywords, None), json!([]));
    assert_eq!(client.diagnostics(&cards, None), json!([]));
    client.end();
}

#[test]
fn what_an_edit_means_for_another_card_follows_unasked() {
    let folder = Folder::new().with("a.cards", [ZOE, &ZOE.replace("(A)", "(B)")].concat());
    let (mut client, uri, _) = editing(&folder, "a.cards");
    assert_eq!(client.change(&uri, &range(0, 15, 16), "B"), json!([]));
    let found = client.diagnostics(&uri, None)[0].take();
    assert_eq!((&found["code"], &found["range"]), (&json!("duplicate-card"), &range(7, 5, 17)));
    client.end();
}

#[test]
fn completion_colours_and_layout_in_unlimited() {
    let text = "game: swu\n// Ë\ncard Tug\n type: Event\n cost: 1\n | Give a Shield token to a friendly unit.\n";
    let folder = Folder::new().with("a.cards", text);
    let (mut client, uri, _) = editing(&folder, "a.cards");
    let items = client.at("completion", &uri, 5, 31)["items"].take();
    assert_eq!((&items[0]["label"], &items[0]["textEdit"]["range"]), (&json!("friendly"), &range(5, 28, 31)));
    assert_eq!(column(&client.at("completion", &uri, 3, 9)["items"], "label"), json!(["Event"]));
    assert_eq!(column(&client.at("completion", &uri, 4, 3)["items"], "label"), json!(["cost:"]));

    let legend = client.capabilities["semanticTokensProvider"]["legend"]["tokenTypes"].clone();
    let data: Vec<usize> =
        serde_json::from_value(client.about("semanticTokens/full", &uri, json!({}))["data"].take()).unwrap();
    let (mut line, mut start) = (0, 0);
    let coloured = data.chunks(5).map(|token| {
        (line, start) = (line + token[0], token[1] + if token[0] == 0 { start } else { 0 });
        let words: String = text.lines().nth(line).unwrap().chars().skip(start).take(token[2]).collect();
        format!("{words}={}", legend[token[3]].as_str().unwrap())
    });
    let expected = "game:=keyword, // Ë=comment, card=keyword, Tug=string, type:=keyword, cost:=keyword, Shield=string";
    assert_eq!(coloured.collect::<Vec<_>>().join(", "), expected);

    let edits = client.about("formatting", &uri, json!({ "options": { "tabSize": 8, "insertSpaces": false } }));
    folder.run("fmt a.cards").exits(0);
    assert_eq!((&edits[0]["newText"], &edits[0]["range"]["end"]["line"]), (&json!(folder.read("a.cards")), &json!(6)));
    client.end();
}

#[test]
fn a_document_may_be_empty_unsaved_or_no_set() {
    let folder = Folder::new().with("notes.txt", "More ships.\n").with("new.cards", "");
    let (mut client, notes, found) = editing(&folder, "notes.txt");
    assert_eq!((found, client.at("hover", &notes, 0, 1)), (json!([]), Value::Null));
    for uri in [uri(&folder.path("new.cards")), uri(&folder.path("unsaved.cards")), "untitled:Untitled-1".into()] {
        assert_eq!(client.open(&uri, ""), json!([]));
        assert_eq!(
            column(&client.change(&uri, &Value::Null, "card Tug\n  type: Battle\n"), "code"),
            json!(["missing-field"])
        );
        assert_eq!(client.at("hover", &uri, 99, 99), Value::Null);
        assert_eq!(client.change(&uri, &Value::Null, ""), json!([]));
    }
    client.end();
}

#[test]
fn faults_of_the_project_and_of_the_editor_are_told() {
    let folder = Folder::new().with("cardc.toml", "pahts = []\n");
    let (mut client, _, found) = editing(&folder, "rim.cards");
    assert!(found[0]["message"].as_str().unwrap().contains("cardc.toml:1:1: unknown key"), "{found}");
    assert_eq!(client.ask("textDocument/rename", json!({}))["error"]["code"], -32601);
    assert_eq!(client.ask("textDocument/hover", json!({}))["error"]["code"], -32602);
    assert_eq!(client.exit(), Some(1));
    folder.run_with(&["lsp"], "hello\n").fails_with("this is not the Language Server Protocol");
    folder.run_with(&["lsp"], "Content-Length: 99999999999999\r\n\r\n{}").fails_with("at most 128 MB");
    folder.run("lsp missing").fails_with("missing: there is no such file or folder");
}
