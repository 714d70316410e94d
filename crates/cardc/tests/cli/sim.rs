use serde_json::{Value, json};

use crate::folder::{Folder, GARBLED, RIM, Run, column};

const SIM: &str = include_str!("fixtures/sim.cards");
const GAME: &str = "rim.cards --deck a.txt --deck b.txt";

/// Games of a few units and a few turns.
pub fn with_decks(first: &str, second: &str) -> Folder {
    Folder::new()
        .with("rim.cards", format!("{RIM}{GARBLED}\n{}", SIM.replace("set: SIM", "")))
        .with("a.txt", first)
        .with("b.txt", second)
}

fn even() -> Folder {
    with_decks("3 Brawler\n2 Ore Barge\n1 Kessa Vane (A)\n", "3 Brawler\n2 Rim Picket\n1 Dust Crawler\n")
}

fn sim(folder: &Folder, options: &str) -> Value {
    folder.run(&format!("sim {GAME} --format json {options}")).exits(0).json()
}

fn swap(folder: &Folder, names: &str, options: &str) -> Run {
    let call = format!("sim {GAME} --max-turns 5 {options}");
    folder.run_with(&call.split(' ').chain(["--swap", names]).collect::<Vec<_>>(), "")
}

fn number(value: &Value) -> u64 {
    value.as_u64().unwrap()
}

#[test]
fn the_result_is_the_same_to_the_byte_on_any_number_of_threads() {
    let folder = even();
    let run =
        |threads| swap(&folder, "Ore Barge=Hulk", &format!("--games 30 --format json --threads {threads}")).exits(0);
    let one = run(1);
    assert_eq!((&one.out, &one.out), (&run(2).out, &run(7).out));
    assert!(one.err.lines().all(|line| line.starts_with("note: ")), "there is no progress bar in a pipe: {}", one.err);
    let result = one.json();
    assert_eq!(number(&result["wins"][0]) + number(&result["wins"][1]) + number(&result["unfinished"]), 30);
}

#[test]
fn the_parts_of_a_split_run_add_up_to_the_whole() {
    let folder = even();
    let [whole, first, second] = ["--games 20", "--games 7", "--first-game 7 --games 13"]
        .map(|range| sim(&folder, &format!("--max-turns 4 {range}")));
    let mut counts = ["/games", "/wins/0", "/wins/1", "/unfinished", "/decisions"].map(String::from).to_vec();
    for (card, what) in (0..3).flat_map(|card| ["drawn", "played", "used"].map(|what| (card, what))) {
        counts.extend(["games", "wins"].map(|count| format!("/decks/1/cards/{card}/{what}/{count}")));
    }
    for count in counts {
        let of = |run: &Value| number(run.pointer(&count).unwrap());
        assert_eq!(of(&whole), of(&first) + of(&second), "{count}");
    }
}

#[test]
fn each_game_is_replayed_by_play_with_its_seed() {
    let (folder, options) = (even(), "--bot random,greedy --max-turns 3");
    let result = sim(&folder, &format!("{options} --seed 5 --first-game 2 --games 8"));
    let replay = |seed: u64| folder.run(&format!("play {GAME} {options} --seed {seed} --format json")).json();
    let games: Vec<Value> = (2..10).map(|game| replay(5 + game * 1_000_000)).collect();
    let won_by = |winner: Value| games.iter().filter(move |game| game["winner"] == winner);
    // The first deck is the Light Side's.
    assert_eq!(result["wins"], json!([won_by(json!("light")).count(), won_by(json!("dark")).count()]));
    assert_eq!(result["unfinished"], won_by(Value::Null).count());
    let turns: Vec<u64> =
        games.iter().filter(|game| !game["winner"].is_null()).map(|game| number(&game["turns"])).collect();
    assert!(
        (result["lengths"]["mean"].as_f64().unwrap() * turns.len() as f64 - turns.iter().sum::<u64>() as f64).abs()
            < 1e-9
    );
    for notable in result["notable_games"].as_array().unwrap() {
        assert_eq!(replay(number(&notable["seed"]))["winner"].is_null(), notable["kind"] == "unfinished", "{notable}");
    }
    let has_line =
        |game: &&Value| game["log"].as_array().unwrap().contains(&json!("Rim Picket's Critical Hit triggers."));
    let (picket, used) = (&result["decks"][1]["cards"][1], games.iter().filter(has_line));
    assert_eq!(picket["used"]["games"], used.clone().count());
    assert_eq!(picket["used"]["wins"], used.filter(|game| game["winner"] == "dark").count());
    let shown = folder.run(&format!("sim {GAME} {options} --games 1"));
    shown.prints(&format!("cardc play {GAME} --bot random --bot greedy --max-turns 3 --seed SEED"));
}

#[test]
fn bots_are_named_for_both_decks_in_their_order_or_by_seat() {
    let folder = even();
    let bots = |options: &str| column(&sim(&folder, &format!("--games 1 --max-turns 1 {options}"))["decks"], "bot");
    assert_eq!(bots("--seed 1"), json!(["greedy", "greedy"]));
    assert_eq!(bots("--bot Random"), json!(["random", "random"]));
    assert_eq!(bots("--bot greedy --bot random"), json!(["greedy", "random"]));
    assert_eq!(bots("--bot dark=random"), json!(["greedy", "random"]));
    assert_eq!(bots("--bot dark=greedy,random"), json!(["random", "greedy"]));
    folder.run("sim --bot clever").fails_with("the bots are random, greedy, search");
    folder.run("play --bot grey=random").fails_with("the seats are dark and light");
    folder.run(&format!("sim {GAME} --bot random,random,random")).fails_with("or one for each");
    folder.run(&format!("play {GAME} --bot dark=random,dark=greedy")).fails_with("more than one bot");
}

#[test]
fn unused_abilities_and_assumed_rules_are_named() {
    let folder = with_decks("5 Veteran\n1 Pipe Dream\nOutside the game:\n1 Drone Bay\n", "6 Titan\n");
    let result = sim(&folder, "--games 12 --max-turns 3");
    let unused = result["unused_abilities"].as_array().unwrap().iter();
    // Whether Retaliate is played is up to the bot.
    let unused: Vec<_> =
        unused.filter(|it| it["ability"] != 7).map(|it| json!([it["card"], it["ability"], it["reason"]])).collect();
    let expected = json!([
        ["Veteran", 3, "never_chosen"],
        ["Veteran", 4, "never_triggered"],
        ["Veteran", 5, "no_effect"],
        ["Veteran", 6, "never_chosen"],
        ["Pipe Dream", 1, "card_never_played"],
    ]);
    assert_eq!(json!(unused), expected);
    let cards = &result["decks"][0]["cards"];
    assert_eq!(cards[0]["abilities"][0]["kind"], "static");
    assert_eq!(column(&column(cards, "drawn"), "games"), json!([12, 12, 12]), "the whole deck is the first hand");
    assert_eq!(column(&result["assumptions"], "topic"), json!(["Resources", "The cost of Retaliate"]));
    folder
        .run(&format!("sim {GAME} --games 1 --max-turns 1"))
        .prints("Dark's Pipe Dream: Pay 99 Force")
        .prints("Resources, for Drone Bay");
}

#[test]
fn an_ability_counts_as_used_in_just_the_games_whose_logs_show_it() {
    let folder = with_decks("5 Gunboat\n2 Ace\n", "12 Skiff\n");
    let options = "--bot random,greedy --max-turns 3";
    let result = sim(&folder, &format!("{options} --games 24"));
    let log = |game: u64| folder.run(&format!("play {GAME} {options} --seed {}", 1 + game * 1_000_000)).out;
    let logs: Vec<String> = (0..24).map(log).collect();
    let pays_force = |log: &str| {
        log.contains("Dark pays 1 Force") || log.contains("Dark pays 2 Force") || log.contains("Dark pays 3 Force")
    };
    let has = |words: &'static str| move |log: &str| log.contains(words);
    type Trace<'t> = &'t dyn Fn(&str) -> bool;
    let traces: [(&str, Trace); 7] = [
        ("0/cards/0/abilities/0", &has("using Bombard")),
        ("0/cards/0/abilities/1", &|log| log.contains("hit goes to") || log.contains("hits go to")),
        ("0/cards/0/abilities/2", &has("Fury triggers")),
        ("0/cards/0/abilities/3", &has("Dark rerolls")),
        ("0/cards/0/abilities/4", &|log| {
            pays_force(log) || log.lines().any(|line| line.starts_with("Dark deploys") && line.ends_with("chance."))
        }),
        ("0/cards/1/abilities/0", &has("Ace goes onto")),
        ("1/cards/0/abilities/0", &has("is prevented")),
    ];
    for (ability, is_shown) in traces {
        let (ability, games) =
            (result.pointer(&format!("/decks/{ability}")).unwrap(), logs.iter().filter(|log| is_shown(log)).count());
        assert!(games > 0 && ability["used"] == games, "{ability} shows in {games} logs");
    }
}

#[test]
fn games_without_a_winner_are_told_apart() {
    let idle = sim(&with_decks("9 Pipe Dream\n", "9 Pipe Dream\n"), "--games 5 --max-turns 2");
    assert_eq!((&idle["unfinished"], &idle["endless_loops"], &idle["lengths"]), (&json!(5), &json!(0), &Value::Null));
    let folder = with_decks("3 Squib\n", "3 Brawler\n");
    let looping = folder.run(&format!("sim {GAME} --games 2 --format json")).exits(1).json();
    assert_eq!((&looping["unfinished"], &looping["endless_loops"]), (&json!(2), &json!(2)));
    folder.run(&format!("sim {GAME} --games 1")).exits(1).prints("1 game stopped in an endless loop of Squib.");
}

#[test]
fn a_card_swapped_for_itself_changes_nothing() {
    let result = swap(&even(), "kessa vane=Kessa Vane (A)", "--games 10 --format json").exits(0).json();
    let swap = &result["swap"];
    assert_eq!(json!([swap["difference"], swap["low"], swap["high"]]), json!([0.0, 0.0, 0.0]));
    assert_eq!((&swap["decisions"], &swap["decks"]), (&result["decisions"], &result["decks"]));
}

#[test]
fn a_plainly_better_card_shows_as_better_in_the_deck_that_gets_it() {
    let folder = with_decks("4 Hulk\n", "3 Brawler\n1 Hulk\n");
    let result = swap(&folder, "Hulk=Titan", "--games 12 --format json").exits(0).json();
    let change = &result["swap"];
    assert!(change["low"].as_f64().unwrap() > 0.0, "{change}");
    assert_eq!(
        number(&change["wins"][0]) + number(&change["lost"]),
        number(&result["wins"][0]) + number(&change["gained"])
    );
    assert_eq!(column(&change["decks"][1]["cards"], "name"), json!(["Brawler", "Hulk"]));
    swap(&folder, "Hulk=Titan", "--games 12").prints("Titan is better than Hulk").prints("Light's deck keeps its own");
    swap(&folder, "Hulk=Titan", "--games 1 --swap-in light").prints("the one copy of Hulk in Light's deck");
    swap(&with_decks("4 Titan\n", "4 Brawler\n"), "Titan=Hulk", "--games 12")
        .prints("Hulk is worse than Titan")
        .prints("Dark wins more often");
}

#[test]
fn a_swap_that_cannot_be_made_says_why() {
    let folder = even();
    let swap = |names, options| swap(&folder, names, options);
    swap("Hulk=Titan", "--games 1").fails_with("Hulk is in neither deck");
    swap("Ore Barge=Titan", "--swap-in dark").fails_with("Ore Barge is not in Dark's deck");
    swap("Ore Barge=Titen", "--games 1").fails_with("did you mean \"Titan\"?");
    swap("Ore Barge=Rim Picket", "--games 1").fails_with("Rim Picket is a Dark Side card");
    swap("Ore Barge", "--games 1").fails_with("with = between");
    swap("Rim Picket=Garbled Orders", "--games 1").exits(1).prints("Garbled Orders {RIM} does not compile");
}

#[test]
fn a_refused_card_stops_the_run_and_a_project_has_its_own_decks() {
    with_decks("4 Garbled Orders\n", "4 Hulk\n").run(&format!("sim {GAME}")).exits(1).prints("did not compile");
    let folder = Folder::new();
    folder.run("init lan").exits(0);
    folder.run_in("lan", "sim --games 1 --max-turns 1").exits(0).prints("4 Comet Tug");
    folder.run("sim --games 1 --max-turns 1").exits(0).notes("this is the example set");
    folder.run("sim --games 0").fails_with("--games");
}

#[test]
fn the_page_stands_alone_and_keeps_markup_in_cards_as_text() {
    let name = "<script>x</script> & <img src=x>";
    let text = format!("card {name}\n  side: Neutral\n  type: Ground - Tank\n  cost: 3\n  stats: 10/1/1\n  | Armor\n");
    let folder = with_decks(&format!("3 Brawler\n1 {name}\n"), "3 Hulk\n").with("odd.cards", text);
    let call = format!("sim odd.cards {GAME} --games 4 --swap Hulk=Brawler --report");
    folder.run(&format!("{call} page.html")).exits(0).notes("Wrote page.html");
    let page = folder.read("page.html");
    assert!(page.contains("&lt;script&gt;x&lt;/script&gt; &amp; &lt;img src=x&gt;") && page.contains("<svg"), "{page}");
    assert!(["<script", "<img", "<link", "http", "url("].iter().all(|fetching| !page.contains(fetching)), "{page}");
    folder.run(&format!("{call} page.html")).exits(0);
    for input in ["a.txt", "odd.cards"] {
        folder.run(&format!("{call} {input}")).fails_with("is not overwritten");
    }
    folder.run(&format!("{call} nowhere/page.html")).fails_with("its folder does not exist");
}
