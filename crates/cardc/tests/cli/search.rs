use serde_json::json;

use crate::folder::{Folder, GARBLED, Run, column};

/// Name, side, type, cost, stats and text.
const CARDS: [[&str; 6]; 13] = [
    ["Plated", "Dark", "Ground - Walker", "5", "20/4/5", "Armor | Critical Hit 2"],
    ["Dodger", "Light", "Space - Starfighter", "3", "50/2/2", "Pay 2 Force -> Evade 2"],
    ["Giver", "Neutral", "Battle", "", "", "Pay 1 Force -> One of your units gets Armor until end of turn."],
    ["Insert", "Light", "Character - Droid", "2", "20/1/3", "INSERT: Armor"],
    [
        "Flyer",
        "Light",
        "Character - Rebel",
        "2",
        "30/2/2",
        "[Pilot] Starfighter Pilot. The Starfighter gets: - Pay 1 Force -> Evade 1",
    ],
    ["Taker", "Dark", "Space/Ground - Gunship", "6", "40/5/5", "Each of your opponent's units loses Armor."],
    ["Seeker", "Dark", "Character - Bounty Hunter", "4", "40/4/3", "Each of your units with Armor gets +1 power."],
    [
        "Mourner",
        "Neutral",
        "Character - Droid",
        "1",
        "10/1/1",
        "When this unit is discarded from any arena, draw a card.",
    ],
    ["Stander", "Neutral", "Ground - Droid", "2", "10/2/2", "Last Stand: Draw a card."],
    [
        "Split",
        "Dark",
        "Ground - Tank",
        "4",
        "30/3/3",
        "When this unit attacks, you gain 1 Force. | [tap] -> Draw a card.",
    ],
    [
        "Tapper",
        "Dark",
        "Character - Spy",
        "3",
        "30/2/3",
        "When this unit is attacked, tap one of your opponent's units.",
    ],
    ["Errand", "Neutral", "Mission", "X", "", "Draw X cards."],
    ["Waiter", "Light", "Ground - Tank", "3", "30/3/3", "Reserves: When the turn ends, you gain 1 Force."],
];

fn folder() -> Folder {
    let card = |[name, side, kind, cost, stats, text]: [&str; 6]| {
        format!("card {name}\n  side: {side}\n  type: {kind}\n  cost: {cost}\n  stats: {stats}\n  | {text}\n")
    };
    Folder::new().with("a.cards", CARDS.map(card).concat())
}

/// A `_` in the filters stands for a space within an argument.
fn search(folder: &Folder, filters: &str) -> Run {
    let arguments: Vec<_> = format!("search a.cards {filters}").split(' ').map(|word| word.replace('_', " ")).collect();
    folder.run_with(&arguments.iter().map(String::as_str).collect::<Vec<_>>(), "")
}

#[track_caller]
fn assert_finds(cases: &[(&str, &str)]) {
    let folder = folder();
    for (filters, names) in cases {
        let run = search(&folder, &format!("{filters} --format json")).exits(0);
        assert_eq!(run.json()["searched"], CARDS.len(), "{}", run.out);
        assert_eq!(
            column(&run.json()["cards"], "name"),
            json!(names.split_whitespace().collect::<Vec<_>>()),
            "{filters}"
        );
    }
}

#[test]
fn a_keyword_is_found_wherever_a_card_has_or_gives_it_and_not_where_it_is_only_named() {
    assert_finds(&[
        ("--keyword armor", "Giver Insert Plated"),
        ("--keyword Evade", "Dodger Flyer"),
        ("--keyword Evade_2+", "Dodger"),
        ("--keyword Evade<2", "Flyer"),
        ("--keyword critical-hit_2", "Plated"),
        ("--keyword Pilot,INSERT,Reserves", "Flyer Insert Waiter"),
        ("--keyword Stealth", ""),
    ]);
}

#[test]
fn triggers_and_effects_are_found_on_the_card_and_in_its_keywords() {
    assert_finds(&[
        ("--trigger discarded", "Mourner Stander"),
        ("--trigger discarded --skip-definitions", "Mourner"),
        ("--trigger attacks", "Split"),
        ("--trigger attacked", "Tapper"),
        ("--trigger turn-ends", "Waiter"),
        ("--effect draw --skip-definitions", "Errand Mourner Split Stander"),
        ("--effect prevent", "Dodger Flyer"),
        ("--effect lose-ability", "Taker"),
        ("--effect tap", "Tapper"),
        ("--pays tap", "Split"),
        ("--pays pay-force", "Dodger Flyer Giver"),
    ]);
}

#[test]
fn the_face_is_tested_by_words_and_comparisons() {
    assert_finds(&[
        ("--subtype bounty_hunter", "Seeker"),
        ("--subtype Hunter_Bounty", ""),
        ("--type space", "Dodger Taker"),
        ("--type Battle,Mission", "Errand Giver"),
        ("--side N --type unit", "Mourner Stander"),
        ("--cost X", "Errand"),
        ("--cost 5+", "Plated Taker"),
        ("--cost >5", "Taker"),
        ("--cost 1-", "Mourner"),
        ("--speed 40..50", "Dodger Seeker Taker"),
        ("--power >=4 --health !=5", "Seeker"),
        ("--health <=2 --health =2 --power <3", "Dodger Flyer Stander"),
    ]);
}

#[test]
fn filters_combine_on_a_card_or_in_one_ability() {
    assert_finds(&[
        ("--subtype Droid --effect draw --type Ground", "Stander"),
        ("--keyword Armor --keyword Critical_Hit", "Plated"),
        ("--trigger attacks --effect draw", "Split"),
        ("--trigger attacks --effect draw --same-ability", ""),
        ("--trigger attacks --effect gain-force --same-ability", "Split"),
    ]);
}

#[test]
fn the_result_says_which_abilities_matched_and_how() {
    let folder = folder();
    search(&folder, "--keyword Evade").exits(0).prints(
        "Dodger {a}  Light, Space - Starfighter, cost 3, speed 50, power 2, health 2\n    \
        1. Pay 2 Force -> Evade 2\n       keyword: Evade 2 (after a cost)\n",
    );
    search(&folder, "--keyword Armor,Evade")
        .prints("keyword: Armor (granted)")
        .prints("keyword: Armor (inside INSERT, granted)")
        .prints("keyword: Evade 1 (inside Pilot, granted, after a cost)")
        .prints("Found 5 of 13 cards");
    search(&folder, "--trigger discarded").prints("trigger: discarded (through Last Stand)");
    let found = search(&folder, "--pays tap --format json").json();
    let matches = json!([{ "kind": "pays", "name": "tap", "value": null, "route": [] }]);
    assert_eq!(column(&found["cards"][0]["abilities"], "number"), json!([2]));
    assert_eq!(found["cards"][0]["abilities"][0]["matches"], matches);
}

#[test]
fn an_unknown_name_gets_the_nearest_or_all() {
    let folder = folder();
    let cases = [
        ("--keyword Armour", "--keyword: there is no keyword \"Armour\"; did you mean \"Armor\"?"),
        ("--keyword Armor_2", "Armor has no number"),
        ("--trigger sneezes", "the triggers are activates, arrives,"),
        ("--effect gain", "\"gain-build-points\" or \"gain-force\""),
        ("--subtype Driod", "did you mean \"Droid\""),
        ("--subtype ,", "there is no subtype \"\""),
        ("--type ë", "the card types are Space, Ground,"),
        ("--side Grey", "the sides are Light, Dark, Neutral, Yuuzhan Vong"),
        ("--cost 5..2", "--cost: \"5..2\" is no number or comparison"),
        ("--power 99999999999", "is no number"),
    ];
    cases.into_iter().for_each(|(filters, message)| search(&folder, filters).fails_with(message));
}

#[test]
fn a_pool_and_a_sets_own_keyword_are_searched_and_a_refused_card_is_owned_up_to() {
    let own = "keyword Glow X\n  | When this unit attacks, you gain X Force.\n\n\
        card Moth\n  side: Dark\n  type: Space\n  cost: 1\n  stats: 10/1/1\n  | Glow 2\n";
    let folder = Folder::new().with("a.cards", format!("{own}{GARBLED}"));
    let run = search(&folder, "--keyword glow --effect gain-force").exits(0).prints("gain-force (through Glow)");
    assert!(run.err.contains("1 card left out"), "{}", run.err);
    folder.run("build a.cards --skip-errors -o pool.json").exits(0);
    folder.run("search pool.json --keyword Glow").exits(0).prints("Found 1 of 1 card");
}

#[test]
fn the_list_counts_cards_and_the_manual_has_each_name_in_it() {
    let terms = search(&folder(), "--list --format json").exits(0).json();
    let manual = include_str!("../../../../docs/search.md");
    let terms = terms["terms"].as_array().unwrap();
    assert_eq!(terms.iter().find(|term| term["name"] == "draw").unwrap()["cards"], 4);
    for term in terms.iter().filter(|term| term["kind"] != "keyword") {
        let row = format!("| `{}` | {} |", term["name"].as_str().unwrap(), term["meaning"].as_str().unwrap());
        assert!(manual.contains(&row), "docs/search.md lacks {row}");
    }
}
