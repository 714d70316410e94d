//! What today's game adds to the rulebook's decks.

use serde_json::{Value, json};

use crate::folder::{Folder, column};

const FORMATS: &str = "<formatdefinitions>
<format><label>Draft</label><set>OLD</set></format>
<format><label>ALL - Every Set</label><set>OLD</set><set>NEW</set></format>
</formatdefinitions>";

/// Semicolons stand for tabs.
const OTHERS: &str = "\
Foul Play;OLD;N;Mission;;1;;;;**BANNED**: Leave it at home.;
Foul Play (Promo);GIFT;N;Mission;;1;;;;;
Rare Find;OLD;N;Mission;;1;;;;*RESTRICTED;
Rare Find (Starter);GIFT;N;Mission;;1;;;;;
Old Trick;OLD;N;Mission;;1;;;;*BANNED:Draft;
New Trick;NEW;N;Mission;;1;;;;;
Ore Seam;OLD;N;Resource;;2;;;;;
Long Night;OLD;N;Event;;;;;;;
Sentry;OLD;N;Subordinate;Ground - Soldier;;30;2;2;;
Spore Pod;OLD;Y;Mission;;1;;;;;
Dark Deed;OLD;D;Mission;;1;;;;;
Good Deed;OLD;L;Mission;;1;;;;;
";

/// `sets/a.txt` has [`OTHERS`], and five Neutral units for each arena.
fn folder() -> Folder {
    let units = units().map(|(name, arena)| format!("{name};OLD;N;{arena};;3;30;2;2;;\n")).collect::<String>();
    let set = format!("Name;Set;Side;Type;Subtype;Cost;Speed;Power;Health;Usage;Text\n{units}{OTHERS}");
    Folder::new().with("sets/a.txt", set.replace(';', "\t")).with("formats.txt", FORMATS)
}

fn units() -> impl Iterator<Item = (String, &'static str)> {
    ["Space", "Ground", "Character"].into_iter().flat_map(|arena| (1..=5).map(move |n| (format!("{arena} {n}"), arena)))
}

/// A legal deck of 60 cards, and some more lines.
fn list(more: &str) -> String {
    units().map(|(name, _)| format!("4\t{name}\n")).collect::<String>() + more
}

fn judged(list: &str, options: &str) -> Value {
    let run = folder().with("a.txt", list).run(format!("deck sets --deck a.txt --format json {options}").trim());
    let deck = run.json()["decks"][0].clone();
    run.exits(if deck["legal"] == true { 0 } else { 1 });
    deck
}

fn faults(list: &str, options: &str) -> Value {
    column(&judged(list, options)["faults"], "code")
}

#[test]
fn a_resource_outside_allows_59_cards_under_todays_rules() {
    let short = |more| list(more).replacen('4', "3", 1);
    assert_eq!(faults(&short(""), ""), json!(["too-few-cards"]));
    assert_eq!(faults(&short("Outside the game:\n1 Ore Seam\n"), ""), json!([]));
    assert_eq!(faults(&short("Supply:\n1 Ore Seam\n"), ""), json!([]));
    assert_eq!(faults(&short("Sideboard:\n1 Ore Seam\n"), ""), json!(["too-few-cards"]));
    assert_eq!(faults(&short("Outside the game:\n1 Long Night\n"), ""), json!(["too-few-cards"]));
    assert_eq!(faults(&short("Outside the game:\n1 Ore Seam\n"), "--rules hoth"), json!(["too-few-cards"]));
    assert_eq!(faults(&list("4 Ore Seam\nOutside the game:\n1 Ore Seam\n"), ""), json!(["too-many-copies"]));
}

#[test]
fn subordinates_and_events_are_no_deck_cards() {
    assert_eq!(faults(&list("Supply:\n9 Sentry\nOutside the game:\n1 Long Night\n1 Ore Seam\n"), ""), json!([]));
    assert_eq!(faults(&list("1 Sentry\n").replacen('4', "3", 1), ""), json!(["too-few-cards", "not-a-deck-card"]));
    assert_eq!(faults(&list("1 Long Night\n"), ""), json!(["not-a-deck-card"]));
    assert_eq!(faults(&list("Outside the game:\n2 Long Night\n"), ""), json!(["too-many-outside"]));
}

#[test]
fn an_unknown_name_is_only_a_warning_where_it_takes_no_part() {
    let severities = |more| column(&judged(&list(more), "")["diagnostics"], "severity");
    assert_eq!(severities("Supply:\n1 Ghost\nSideboard:\n1 Ghost\n"), json!(["warning", "warning"]));
    assert_eq!(severities("Outside the game:\n1 Ghost\n"), json!(["error"]));
}

#[test]
fn a_mark_holds_for_all_printings() {
    assert_eq!(faults(&list("1 Foul Play (Promo)\n"), ""), json!(["banned-card"]));
    assert_eq!(faults(&list("1 Rare Find\n"), ""), json!([]));
    assert_eq!(faults(&list("1 Rare Find\n1 Rare Find (Starter)\n"), ""), json!(["restricted-card"]));
    assert_eq!(faults(&list("1 Foul Play\n4 Rare Find\n"), "--rules hoth"), json!([]));
}

#[test]
fn a_format_has_its_own_sets_and_marks() {
    let deck = list("1 Old Trick\n1 New Trick\n1 Rare Find (Starter)\n");
    assert_eq!(faults(&deck, ""), json!([]));
    assert_eq!(faults(&deck, "--legal-in all"), json!([]));
    assert_eq!(faults(&deck, "--legal-in Draft"), json!(["not-in-format", "banned-card"]));
    assert_eq!(faults(&deck, "--legal-in Draft --rules hoth"), json!(["not-in-format", "banned-card"]));
}

#[test]
fn the_list_of_formats_is_found_near_the_sets_or_named() {
    let folder = folder().with("a.txt", list("")).with("my/own.xml", FORMATS.replace("Draft", "Mine"));
    let deck = |more| folder.run(&format!("deck sets/a.txt --deck a.txt --legal-in {more}"));
    deck("draft").exits(0).prints("a.txt is a legal Neutral deck of 60 cards in Draft.");
    deck("mine --formats my/own.xml").exits(0);
    deck("mine").fails_with("no play format is named \"mine\"; there are: Draft; ALL - Every Set");
    deck("mine --formats a.txt").fails_with("a.txt: this file lists no play format");
    Folder::new().run("deck --legal-in draft").fails_with("name the file with --formats");
}

#[test]
fn the_yuuzhan_vong_mix_only_with_neutral_and_take_the_seat_that_is_left() {
    let vong = list("2 Spore Pod\n");
    assert_eq!((&judged(&vong, "")["side"], faults(&vong, "")), (&json!("yuuzhan vong"), json!([])));
    assert_eq!(faults(&format!("{vong}1 Dark Deed\n1 Good Deed\n"), ""), json!(["mixed-sides", "mixed-sides"]));
    for (other, seat) in [("1 Dark Deed\n", "light"), ("1 Good Deed\n", "dark"), ("", "dark")] {
        let folder = folder().with("vong.txt", &vong).with("other.txt", list(other));
        let game = folder.run("play sets --deck other.txt --deck vong.txt --max-turns 1 --format json");
        assert_eq!(game.exits(0).json()[seat], "vong.txt");
    }
}

#[test]
fn a_game_starts_with_the_cards_outside_the_deck() {
    let deck = list("9 Sentry\nOutside the game:\n2 Ore Seam\n1 Long Night\n");
    let folder = folder().with("a.txt", deck).with("b.txt", list(""));
    let call: Vec<_> = "play sets --deck a.txt --deck b.txt --human dark".split(' ').collect();
    let run =
        folder.run_with(&call, "t\nq\n").exits(0).prints("Build zone:      Long Night\n").prints("hand 7, deck 54");
    let from_hand = run.out.lines().skip_while(|line| !line.starts_with("  Hand: "));
    let hand: Vec<_> = from_hand.take_while(|line| line.starts_with("  Hand: ") || line.starts_with("   ")).collect();
    assert_eq!((hand.len(), hand.iter().filter(|line| line.contains("Ore Seam")).count()), (7, 1));
}
