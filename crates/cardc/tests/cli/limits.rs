//! Past a limit of `docs/limits.md` comes a refusal that names it.

use crate::folder::{Folder, HEADER};

const UNIT: &str = "card Ox\n  side: Dark\n  type: Character\n  cost: 1\n  stats: 10/1/1\n";

#[track_caller]
fn refuses(text: &str, message: &str) {
    Folder::new().with("a.cards", text).run("check a.cards --format concise").exits(1).prints(message);
}

/// A word of its own for each number.
fn name(number: usize) -> String {
    format!("Kq{}", number.to_string().bytes().map(|digit| char::from(digit - b'0' + b'a')).collect::<String>())
}

/// Keywords of which each uses the one before so many times, and a card with the last.
fn chain(length: usize, uses: usize) -> String {
    let keyword = |number| format!("keyword {}\n{}", name(number), format!("  | {}\n", name(number - 1)).repeat(uses));
    let later: String = (1..length).rev().map(keyword).collect();
    format!("{later}keyword {}\n  | When this unit attacks, draw a card.\n{UNIT}  | {}\n", name(0), name(length - 1))
}

#[test]
fn a_text_is_bounded_in_length_nesting_and_numbers() {
    let ability = |text: String| format!("{UNIT}  | {text}\n");
    let quotes = |count| ability(format!("{}Armor{}", "This unit gets \"".repeat(count), "\"".repeat(count)));
    let ifs = |count| ability(format!("When this unit attacks, {}draw a card.", "if you have a Jedi, ".repeat(count)));
    for text in [quotes(10_000), ifs(10_000), ability("(".repeat(10_000) + &")".repeat(10_000))] {
        refuses(&text, "a field holds at most 16000 bytes");
    }
    refuses(&ifs(300), "a text box holds at most 4000 characters");
    for text in [quotes(9), ifs(150), ability("[".repeat(1900))] {
        refuses(&text, "error[too-deep]");
    }
    refuses(&ability(format!("Stun {}", "9".repeat(30))), "a number can be at most 9999");
    refuses(&UNIT.replace("cost: 1", &format!("cost: {}", "9".repeat(30))), "error[bad-number]");
    Folder::new().with("a.cards", ability("Stun 9999".into())).run("check a.cards").exits(0);
}

#[test]
fn keywords_are_bounded_in_depth_size_and_number() {
    Folder::new().with("a.cards", chain(8, 1)).run("try a.cards").exits(0);
    refuses(&chain(9, 1), "goes through more than 8 keywords");
    refuses(&chain(7, 3), "is too long once its keywords are written out");
    refuses(&format!("keyword Aaq\n  | Bbq\nkeyword Bbq\n  | Aaq\n{UNIT}"), "does not compile, or depends on this one");
    Folder::new().with("a.cards", chain(1001, 1)).run("check a.cards").fails_with("a pool holds at most 1000 keywords");
}

#[test]
fn a_file_is_bounded_in_bytes_lines_cells_and_faults() {
    let refused = |name: &str, text: String, cause: &str| {
        Folder::new().with(name, text).run(&format!("check {name}")).fails_with(&format!("{name}: this file {cause}"));
    };
    refused("a.txt", "a".repeat(33 << 20), "has more than 32 MB of text");
    refused("a.cards", UNIT.to_owned() + &"\n".repeat(1_000_000), "has more than 1000000 lines");
    refused("a.txt", HEADER.to_owned() + &"\t".repeat(4_000_000), "has more than 4000000 cells");
    refused("a.json", format!("[{{\"title\": \"Ox\"}}{}]", ",1".repeat(100_001)), "has more than 100000 faults");
    let folder = Folder::new();
    std::fs::File::create(folder.path("a.txt")).unwrap().set_len(200_000_000).unwrap();
    folder.run("check a.txt").fails_with("a.txt: this file is larger than 128 MB");
}
