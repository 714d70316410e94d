use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout};

use serde_json::{Value, json};

use crate::folder::{Folder, column};
use crate::sim::with_decks;

const GAME: &str = "play rim.cards --deck a.txt --deck b.txt --protocol";

/// A program at the other end of the pipes. It waits for each line, so one that is not flushed stops the test.
struct Client {
    child: Child,
    lines: BufReader<ChildStdout>,
    heard: String,
}

impl Client {
    fn start(folder: &Folder, options: &str) -> Self {
        let call = format!("{GAME} {options}");
        let mut child = folder.command(&call.split_whitespace().collect::<Vec<_>>()).spawn().unwrap();
        Self { lines: BufReader::new(child.stdout.take().unwrap()), child, heard: String::new() }
    }

    fn read(&mut self) -> Value {
        let start = self.heard.len();
        self.lines.read_line(&mut self.heard).unwrap();
        serde_json::from_str(&self.heard[start..]).unwrap()
    }

    fn send(&mut self, line: impl AsRef<[u8]>) {
        self.child.stdin.as_mut().unwrap().write_all(&[line.as_ref(), b"\r\n"].concat()).unwrap();
    }

    /// Deploys and attacks whenever it can, and gives the `end` message.
    fn play(&mut self, mut on_decision: impl FnMut(&mut Self, &Value)) -> Value {
        loop {
            let message = self.read();
            if message["type"] == "end" {
                assert_eq!(self.child.wait().unwrap().code(), Some(0));
                return message;
            }
            on_decision(self, &message);
            let options = message["options"].as_array().unwrap();
            let mut eager =
                options.iter().filter(|option| option["action"] == "deploy" || option["action"] == "attack");
            let eager = eager.nth(message["id"].as_u64().unwrap() as usize % 2).map(|option| &option["index"]);
            let choice = eager.unwrap_or(&message["default"]).as_u64().unwrap_or(0);
            self.send(json!({ "id": message["id"], "choose": choice }).to_string());
        }
    }
}

#[test]
fn a_program_plays_both_seats_to_the_end_and_illegal_lines_change_nothing() {
    let folder = with_decks("6 Titan\n", "6 Brawler\n");
    let wrong: [(&[u8], &str); 8] = [
        (b"{\"choose\": 9999}", "illegal_choice"),
        (b"-1", "illegal_choice"),
        (b"{\"choose\": 0.5}", "illegal_choice"),
        (b"{\"choose\": \"pass\"}", "not_a_choice"),
        (b"{\"choose\": 0, \"id\": 0}", "wrong_id"),
        (b"attack!", "not_json"),
        (b"\xff\xfe", "not_json"),
        (b"", "not_json"),
    ];
    let mut players = BTreeSet::new();
    let [clean, mangled] = [false, true].map(|errs| {
        let mut client = Client::start(&folder, "");
        let start =
            json!({ "type": "start", "protocol": 1, "game": "swtcg", "seats": ["dark", "light"], "max_turns": 100 });
        assert_eq!(client.read(), start);
        let mut wrong = wrong.iter().filter(|_| errs);
        let end = client.play(|client, decision| {
            players.insert(decision["player"].to_string());
            let Some((line, code)) = wrong.next() else { return };
            client.send(line);
            let (error, again) = (client.read(), client.read());
            assert_eq!(json!([error["type"], error["code"], error["id"]]), json!(["error", code, decision["id"]]));
            assert_eq!((&again["id"], &again["options"]), (&decision["id"], &decision["options"]));
        });
        assert_eq!(wrong.count(), 0);
        end
    });
    assert_eq!((&clean["reason"], players.len()), (&json!("won"), 2));
    assert_eq!(clean, mangled);
}

#[test]
fn a_seat_learns_nothing_of_the_other_hand_or_deck() {
    // Setup's 30 build points go to the three Brawlers, so that the Canaries stay in the hand or face down.
    let folder = with_decks("4 Titan\n", "4 Canary\n3 Brawler\n");
    let mut client = Client::start(&folder, "--seat dark --max-turns 2");
    assert_eq!(client.read()["seats"], json!(["dark"]));
    let mut ids = BTreeSet::new();
    client.play(|_, decision| {
        assert_eq!(decision["player"], "dark");
        let seen = column(&decision["view"]["cards"], "id");
        let seen = seen.as_array().unwrap();
        let named = decision["options"].as_array().unwrap().iter().flat_map(|it| [it.get("card"), it.get("target")]);
        assert!(named.flatten().all(|id| seen.contains(id)), "{decision}");
        ids.extend(seen.iter().map(|id| id.as_u64().unwrap()));
    });
    assert!(ids.iter().copied().eq(1..=ids.len() as u64), "ids follow the order of sight, not the lists: {ids:?}");
    let heard = client.heard;
    assert!(heard.contains("Brawler") && heard.contains("Light draws a card.") && !heard.contains("Canary"), "{heard}");
}

#[test]
fn secret_dice_are_not_in_the_log_while_the_defender_decides() {
    let folder = with_decks("3 Fox\n", "3 Dodger\n");
    let mut client = Client::start(&folder, "--max-turns 2");
    client.read();
    let mut chances = 0;
    client.play(|_, decision| {
        if decision["player"] == "light" && decision["question"]["chance"] == "prevention" {
            chances += 1;
            let log = decision["log"].to_string();
            let since_attack = log.rsplit("Fox attacks").next().unwrap();
            assert!(!since_attack.contains("rolls") && !since_attack.contains("scores"), "{log}");
        }
    });
    assert!(chances > 0 && client.heard.contains("Fox scores"));
}

#[test]
fn the_end_of_input_ends_the_game_and_a_wrong_call_says_why() {
    let folder = with_decks("6 Titan\n", "6 Brawler\n");
    let lines = |options: &str, code: i32| -> Value {
        let run = folder.run(format!("{GAME} {options}").trim()).exits(code);
        run.out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()).collect()
    };
    let cut_short = lines("--bot dark=random", 0);
    assert_eq!(column(&cut_short, "type"), json!(["start", "decision", "end"]));
    assert_eq!((&cut_short[0]["seats"], &cut_short[2]["reason"]), (&json!(["light"]), &json!("input_ended")));
    assert_eq!(cut_short[1]["new_cards"][0]["name"], "Brawler");
    folder.run(&format!("{GAME} --bot random")).fails_with("need a seat each");
    std::fs::write(folder.path("a.txt"), "4 Garbled Orders\n").unwrap();
    assert_eq!(column(&lines("", 1), "code"), json!(["unplayable_deck"]));
}
