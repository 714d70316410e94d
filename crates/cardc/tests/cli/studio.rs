//! The studio's server. The tests of its page are in `studio/tests`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;

use serde_json::{Value, json};

use crate::folder::{Folder, HEADER, RIM, column, row};

struct Server {
    child: Child,
    host: String,
}

impl Server {
    fn start(folder: &Folder, arguments: &[&str]) -> Self {
        let mut child = folder.command(&[&["studio", "--no-open"], arguments].concat()).spawn().unwrap();
        let address = BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        assert!(address.starts_with("http://127.0.0.1:"));
        Self { child, host: address["http://".len()..].trim_end_matches('/').to_owned() }
    }

    /// The status, and the rest of the response.
    fn send(&self, head: &str, body: &str) -> (u16, String) {
        let (mut stream, mut response) = (TcpStream::connect(&self.host).unwrap(), Vec::new());
        // A request that is too large is refused before all of it is read.
        write!(stream, "{head}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}", body.len()).ok();
        stream.read_to_end(&mut response).ok();
        let response = String::from_utf8(response).unwrap();
        (response[9..12].parse().unwrap(), response)
    }

    fn head(&self, route: &str) -> String {
        format!("POST /api/{route} HTTP/1.1\r\nHost: {}\r\nContent-Type: application/json", self.host)
    }

    fn call(&self, route: &str, asked: &Value) -> (u16, Value) {
        let (status, response) = self.send(&self.head(route), &asked.to_string());
        (status, serde_json::from_str(response.split_once("\r\n\r\n").unwrap().1).unwrap())
    }

    fn set(&self) -> Value {
        self.call("set", &json!({})).1
    }

    /// A request about the first card of a file.
    fn draft(&self, file: &str, changes: Value) -> Value {
        json!({ "revision": self.set()["revision"], "draft": { "file": file, "card": 0, "changes": changes } })
    }

    #[track_caller]
    fn refuses(&self, route: &str, asked: &Value, status: u16, words: &str) {
        let (found, answer) = self.call(route, asked);
        assert!(found == status && answer["error"].as_str().unwrap().contains(words), "{found}: {answer}");
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

#[test]
fn only_its_own_host_and_origin_are_answered() {
    let server = Server::start(&Folder::new(), &["rim.cards"]);
    let (host, port) = (&server.host, server.host.split(':').nth(1).unwrap());
    let status = |headers: String| server.send(&format!("GET / HTTP/1.1\r\n{headers}"), "").0;
    assert_eq!(status(format!("Host: {host}\r\nOrigin: http://{host}")), 200);
    assert_eq!(status(format!("Host: localhost:{port}")), 200);
    for foreign in
        [format!("cards.example:{port}"), format!("127.0.0.1.example:{port}"), "127.0.0.1:1".into(), "localhost".into()]
    {
        assert_eq!(status(format!("Host: {foreign}")), 403);
        assert_eq!(status(format!("Host: {host}\r\nOrigin: http://{foreign}")), 403);
    }
    assert_eq!(status(format!("Host: {host}\r\nOrigin: null")), 403);
    assert_eq!(status("Accept: */*".into()), 403);
    assert_eq!(server.send(&format!("{}\r\nOrigin: https://cards.example", server.head("set")), "{}").0, 403);
    // A form of another site can send only other types than JSON.
    assert_eq!(server.send(&server.head("set").replace("application/json", "text/plain"), "{}").0, 415);
    assert!(
        server.send(&format!("GET / HTTP/1.1\r\nHost: {host}"), "").1.contains("default-src 'none'; script-src 'self'")
    );
}

#[test]
fn requests_are_bounded_and_checked() {
    let folder = Folder::new();
    let server = Server::start(&folder, &["rim.cards"]);
    server.refuses(
        "card/check",
        &server.draft("rim.cards", json!({ "text": "a".repeat(257 << 10) })),
        413,
        "at most 256 kB",
    );
    assert_eq!(server.send(&format!("{}{}", server.head("set"), "\r\nAccept: a".repeat(500)), "{}").0, 431);
    assert_eq!(server.send(&server.head("card/check"), &"[".repeat(10_000)).0 / 100, 4);
    let long = server.call("card/check", &server.draft("rim.cards", json!({ "text": "a ".repeat(100_000) }))).1;
    assert!(column(&long["problems"], "code").as_array().unwrap().contains(&json!("text-too-long")));
    let mut beyond = server.draft("rim.cards", json!({}));
    beyond["draft"]["card"] = json!(999);
    server.refuses("card/save", &beyond, 422, "has no card 999");
    server.refuses("game/choose", &json!({ "decision": 1, "option": 0 }), 409, "gone on");
}

#[test]
fn no_other_file_is_read_or_written() {
    let folder = Folder::new().with("sets/a.cards", RIM).with("deck.txt", "4 Secret\n");
    let server = Server::start(&folder, &["sets"]);
    let folder = folder.with("sets/later.txt", HEADER.to_owned() + &row("Tug", "RIM", 1, "Armor"));
    assert_eq!(server.set()["files"].as_array().unwrap().len(), 1);
    for file in ["rim.cards", "sets/../rim.cards", "sets/later.txt"] {
        server.refuses("card/check", &server.draft(file, json!({})), 422, "not among the sets");
        server.refuses(
            "card/save",
            &server.draft(file, json!({ "cost": "9" })),
            422,
            "not a file that the studio writes",
        );
        assert_eq!(server.send(&format!("GET /{file} HTTP/1.1\r\nHost: {}", server.host), "").0, 404);
    }
    let player = json!({ "deck": { "named": "deck.txt" }, "bot": "greedy" });
    server.refuses(
        "game/start",
        &json!({ "players": [player, player], "seed": 1 }),
        422,
        "not one of the studio's decks",
    );
    assert_eq!(folder.read("rim.cards"), RIM);
}

#[test]
fn a_save_changes_one_row_and_never_undoes_a_change_on_disk() {
    let rows = |first, second| [HEADER.to_owned(), row("Tug", "RIM", 1, first), row("Ox", "RIM", 2, second)].concat();
    let folder = Folder::new().with("rim.txt", rows("Armor", "Armor"));
    let server = Server::start(&folder, &["rim.txt"]);
    let edit = server.draft("rim.txt", json!({ "text": "Armor\nStun 1" }));
    assert_eq!(server.call("card/save", &edit).1["files"][0]["cards"][0]["values"]["text"], "Armor\nStun 1");
    assert_eq!(folder.read("rim.txt"), rows("Armor | Stun 1", "Armor"));
    // Another window has the set as it was before.
    server.refuses("card/save", &edit, 409, "has changed since this page read it");

    let edit = server.draft("rim.txt", json!({ "text": "Stun 2" }));
    let folder = folder.with("rim.txt", rows("Armor | Stun 1", "Lucky 1"));
    server.refuses("card/save", &edit, 409, "rim.txt has changed on disk");
    assert_eq!(folder.read("rim.txt"), rows("Armor | Stun 1", "Lucky 1"));
    assert_eq!(server.call("card/save", &server.draft("rim.txt", json!({ "text": "Stun 2" }))).0, 200);
    assert_eq!(folder.read("rim.txt"), rows("Stun 2", "Lucky 1"));
}

#[test]
fn a_file_that_is_gone_holds_up_no_other() {
    let other = HEADER.to_owned() + &row("Tug", "TWO", 1, "Armor");
    let folder = Folder::new().with("notes.txt", "More ships.").with("two.txt", other);
    let server = Server::start(&folder, &["."]);
    std::fs::remove_file(folder.path("notes.txt")).unwrap();
    let edit = server.draft(server.set()["files"][0]["name"].as_str().unwrap(), json!({ "flavor": "Slow." }));
    std::fs::remove_file(folder.path("two.txt")).unwrap();
    assert_eq!(server.call("card/save", &edit).1["files"][0]["cards"][0]["values"]["flavor"], "Slow.");
    server.refuses("set", &json!({}), 422, "two.txt: there is no such file");
}

#[test]
fn what_cannot_be_written_back_is_read_only_but_can_be_tried() {
    let rows = ["Name;Side;Type;Text", "Tug;D;Space;Armor"];
    let folder = Folder::new().with("sheet.xlsx", crate::spreadsheets::xlsx(&[("Rim", &rows)]));
    folder.run("build rim.cards -o pool.json").exits(0);
    for (file, cause) in [("sheet.xlsx", "it is a spreadsheet"), ("pool.json", "it is a pool")] {
        let (server, before) = (Server::start(&folder, &[file]), folder.bytes(file));
        assert!(server.set()["files"][0]["obstacle"].as_str().unwrap().starts_with(cause));
        let unit =
            json!({ "type": "Ground", "cost": "1", "speed": "1", "power": "1", "health": "1", "text": "Stun 1" });
        let edit = server.draft(file, unit);
        assert_eq!(server.call("card/check", &edit).1["card"]["english"], json!(["Stun 1"]));
        assert_eq!(server.call("card/try", &edit).1["abilities"][0]["fired"], true);
        server.refuses("card/save", &edit, 422, cause);
        assert_eq!(folder.bytes(file), before);
    }
}

#[test]
fn a_wrong_call_is_refused_before_it_serves() {
    let folder = Folder::new();
    let server = Server::start(&folder, &["rim.cards"]);
    let port = server.host.split(':').nth(1).unwrap();
    folder.run(&format!("studio rim.cards --no-open --port {port}")).fails_with("another program uses this port");
    folder.run("studio missing.cards --no-open").fails_with("missing.cards: there is no such file or folder");
    folder.run("studio rim.cards --deck none.txt --no-open").fails_with("none.txt: there is no such file or folder");
}
