//! What the lints find and what they leave alone, their fixes, and their manual. `diagnostics/` has each one's message.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use cardc_core::{Code, Diagnostic, Input, Project, TextBox};

use crate::folder::Folder;

const HEADER: &str = "Name\tSet\tImageFile\tSide\tType\tSubtype\tCost\tSpeed\tPower\tHealth\tRarity\tNumber\tText\n";

/// A row of a Lackey file: a plain Character, but for what is changed.
#[derive(Clone, Copy)]
struct Row<'a> {
    name: &'a str,
    set: &'a str,
    image: &'a str,
    /// The cells from Type to Health, with commas for tabs.
    face: &'a str,
    number: &'a str,
    text: &'a str,
}

const UNIT: Row =
    Row { name: "Rim Guard", set: "RIM", image: "", face: "Character,Rebel Soldier,3,30,2,2", number: "", text: "" };
const BATTLE: Row = Row { face: "Battle,,,,,", ..UNIT };
const MISSION: Row = Row { face: "Mission,,2,,,", ..UNIT };

fn file(rows: &[Row]) -> String {
    let line = |Row { name, set, image, face, number, text }: &Row| {
        format!("{name}\t{set}\t{image}\tL\t{}\tC\t{number}\t{text}\n", face.replace(',', "\t"))
    };
    HEADER.to_owned() + &rows.iter().map(line).collect::<String>()
}

fn project(name: &str, text: &str) -> Project {
    Project::compile(&[Input::new(name, text)], None).unwrap()
}

fn lint(rows: &[Row]) -> Vec<Diagnostic> {
    project("rim.txt", &file(rows)).lint()
}

/// Each diagnostic as its row, counted from 1, and its code.
#[track_caller]
fn finds(rows: &[Row], expected: &[(usize, &str)]) {
    let found = lint(rows);
    let codes: Vec<_> = found.iter().map(|found| (found.place.line - 1, found.code)).collect();
    assert_eq!(codes, expected, "{}{:#?}", file(rows), found.iter().map(|found| &found.message).collect::<Vec<_>>());
}

/// The one diagnostic of a file: whether its fix is safe, and the file with that fix.
#[track_caller]
fn fixed(name: &str, text: &str) -> (bool, String) {
    let found = project(name, text).lint();
    let [Diagnostic { fix: Some(fix), .. }] = &found[..] else { panic!("not one diagnostic with a fix: {found:#?}") };
    (fix.is_safe, [&text[..fix.range.start], &fix.replacement, &text[fix.range.end..]].concat())
}

fn named(name: &str) -> Row<'_> {
    Row { name, ..UNIT }
}

#[test]
fn the_manual_is_up_to_date() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/lints.md");
    if std::env::var_os("CARDC_BLESS").is_some() {
        fs::write(&path, Code::manual()).unwrap();
    }
    let page = fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(page == Code::manual(), "docs/lints.md is stale; run this test with CARDC_BLESS=1");
}

#[test]
fn each_code_is_explained_once() {
    let all = Code::all();
    assert_eq!(all.iter().map(|code| code.name).collect::<BTreeSet<_>>().len(), all.len());
    for code in all {
        assert!(code.summary.ends_with('.') && !code.explanation.is_empty(), "{code:?}");
        assert_eq!(Code::find(code.name), Some(code));
    }
}

#[test]
fn the_example_set_and_the_standard_keywords_are_clean() {
    assert_eq!(Project::example(cardc_core::GameKind::Swtcg, None).unwrap().lint(), []);
}

#[test]
fn only_check_lints_and_no_lint_keeps_a_card_out() {
    let folder = Folder::new().with("set.txt", file(&[named("Rim Guard(A)")]));
    folder.run("check set.txt").exits(0).prints("[malformed-name]");
    let built = folder.run("build set.txt -o pool.json").exits(0);
    assert!(!(built.out + &built.err).contains("malformed-name"));
    assert!(folder.read("pool.json").contains("Rim Guard(A)"));
}

#[test]
fn a_pasted_text_box_is_linted() {
    let checked = TextBox::new("Pay 1 build point -> Evade 1 | Pay 2 force -> Intercept").check(&[], None).unwrap();
    let codes: Vec<_> = checked.diagnostics.iter().map(|found| found.code).collect();
    assert_eq!((codes, checked.card.is_some()), (vec!["unpayable-cost", "irregular-wording"], true));
}

#[test]
fn names_are_written_in_one_way() {
    let cases = [
        ("Rim Guard(A)", "Rim Guard (A)"),
        ("Rim  Guard", "Rim Guard"),
        ("Rim Guard ( b2 )", "Rim Guard (B2)"),
        ("Rim Guard [A]", "Rim Guard (A)"),
        ("Rim Guard (A", "Rim Guard (A)"),
        ("Rim Guard A)", "Rim Guard (A)"),
        ("Rim Guard (A) (A)", "Rim Guard (A)"),
        ("Rim Guard (A)(promo)", "Rim Guard (A) (Promo)"),
        ("Rim Guard (A) Promo", "Rim Guard (A) (Promo)"),
        ("Rim Guard (Strater)", "Rim Guard (Starter)"),
    ];
    for (written, meant) in cases {
        assert_eq!(fixed("rim.txt", &file(&[named(written)])), (false, file(&[named(meant)])));
    }
    let sound =
        ["Rim Guard (Starter) (A)", "Rim Guard (K2) (Promo 2)", "Who Goes There?", "Rim Guard {RIM}", "Kick Starter"];
    finds(&sound.map(named), &[]);
}

#[test]
fn the_spelling_with_less_to_back_it_is_reported() {
    finds(&["Dorn Halvec (A)", "Dorn Halvek (B)", "Dorn Halvek (C)"].map(named), &[(1, "misspelt-name")]);
    finds(&["Ysa Kor-Rin (A)", "Ysa Kor Rin (B)"].map(named), &[(2, "misspelt-name")]);
    finds(&[named("Rim Starfigher")], &[(1, "misspelt-name")]);
    finds(
        &["Dorn Halvec (A)", "Dorn Halvek (A)", "K-wing Flight", "Q-wing Flight", "Drone RX-11", "Drone RX-12"]
            .map(named),
        &[],
    );
    // The text is right, so nothing offers to make it follow the name.
    let text = "Pay 1 Force -> Dorn Halvek gets +1 power for this attack.";
    finds(&[Row { image: "RIM001_Dorn_Halvek_A", text, ..named("Dorn Halvec (A)") }], &[(1, "misspelt-name")]);
}

#[test]
fn an_image_may_be_named_in_many_ways() {
    let row = |image| Row { image, number: "7", ..named("Kessa Vane's Blaster Mk I (A)") };
    let sound = [
        "RIM007_Kessa_Vane_s_Blaster_Mk_I_A",
        "Kessas_Blaster_A_HD.jpg",
        "007-kessavanesblastermkia",
        "RIM007",
        "img_0042",
    ];
    sound.into_iter().for_each(|image| finds(&[row(image)], &[]));
    let faulty = [
        "RIM007_Kessa_Vane_s_Blaster_Mk_I_B",
        "RIM008_Kessa_Vane_s_Blaster_Mk_I_A",
        "RIM007_Dust_Crawler",
        "Kessa_Vanes_Balster_Mk_I_A",
    ];
    faulty.into_iter().for_each(|image| finds(&[row(image)], &[(1, "image-mismatch")]));
}

#[test]
fn a_clash_offers_the_next_free_version_and_a_reprint_is_none() {
    let again = Row { set: "TWO", ..named("Ysa Corrin (A)") };
    finds(&[named("Ysa Corrin (A)"), again], &[]);
    let found = lint(&[named("Ysa Corrin (A)"), named("Ysa Corrin (Z)"), Row { text: "Armor", ..again }]);
    assert_eq!(
        found.iter().map(|found| found.help.as_deref()).collect::<Vec<_>>(),
        [Some("the next free version is (A2)")]
    );
}

#[test]
fn a_promo_may_share_its_number_and_be_worded_otherwise() {
    let card = Row { number: "7", text: "When this unit attacks, draw a card.", ..UNIT };
    let promo = Row { name: "Rim Guard (Promo)", text: "Whenever Rim Guard attacks, draw 1 card.", ..card };
    finds(&[card, promo], &[]);
    finds(&[card, Row { text: "When this unit attacks, draw 2 cards.", ..promo }], &[(2, "differing-promo")]);
    finds(&[card, Row { name: "Rim Scout", number: "7.0", ..card }], &[(2, "duplicate-number")]);
}

#[test]
fn a_new_subtype_is_no_misspelling() {
    for face in
        ["Character,Bith Corellian,3,30,2,2", "Character,Coruscanti Warden,3,30,2,2", "Character,Talker,3,30,2,2"]
    {
        finds(&[Row { face, ..UNIT }], &[]);
    }
    for face in [
        "Character,Solider,3,30,2,2",
        "Character,Jdei,3,30,2,2",
        "Space,Captical Ship,3,30,2,2",
        "Character,rebel,3,30,2,2",
    ] {
        finds(&[Row { face, ..UNIT }], &[(1, "misspelt-subtype")]);
    }
    let declared = "subtypes: Imperail\n\ncard Rim Guard\n  side: Dark\n  type: Character - Imperail\n  cost: 3\n  stats: 30/2/2\n";
    assert_eq!(project("rim.cards", declared).lint(), []);
}

#[test]
fn a_refused_card_is_linted_too() {
    let text = "Sing a song. | Pay 1 force -> Prevent 1 damgae to this unit.";
    let expected = [(1, "malformed-name"), (1, "unknown-wording"), (1, "irregular-wording"), (1, "misspelling")];
    finds(&[Row { text, ..named("Rim Guard(A)") }], &expected);
}

#[test]
fn the_cause_of_a_refusal_stands_in_place_of_its_errors() {
    let cases = [
        ("Armor Shields 1", "Armor | Shields 1"),
        ("Pay 1 Force -> Evade 1 Pay 2 Force -> Intercept", "Pay 1 Force -> Evade 1 | Pay 2 Force -> Intercept"),
        (
            "When this unit attacks, tap one of your opponent's | Space units.",
            "When this unit attacks, tap one of your opponent's Space units.",
        ),
        ("Pay 1 Force Evade 2", "Pay 1 Force -> Evade 2"),
        (
            "When this unit attacks, draw a card, than discard a card.",
            "When this unit attacks, draw a card, then discard a card.",
        ),
        ("Luky 1", "Lucky 1"),
        ("Acurracy 1", "Accuracy 1"),
        ("Each of your opponentâ€™s units gets -10 speed.", "Each of your opponent’s units gets -10 speed."),
    ];
    for (text, meant) in cases {
        assert!(lint(&[Row { text, ..UNIT }])[0].is_error(), "{text}");
        assert_eq!(fixed("rim.txt", &file(&[Row { text, ..UNIT }])), (false, file(&[Row { text: meant, ..UNIT }])));
    }
}

#[test]
fn a_fix_that_keeps_the_ir_is_safe() {
    let cases = [
        ("Acuracy 1", "Accuracy 1"),
        (
            "Armor (This unit can be hit only by damgae of 5 or more.)",
            "Armor (This unit can be hit only by damage of 5 or more.)",
        ),
        ("Pay 2 build point -> Draw a card.", "Pay 2 build points -> Draw a card."),
        ("Pay 1 Force [tap] -> Draw a card.", "Pay 1 Force, [tap] -> Draw a card."),
        ("Pay 1 Force->Evade 1", "Pay 1 Force -> Evade 1"),
        ("This unit cannot retreat.", "This unit can't retreat."),
        ("When this unit attacks, draw | a card.", "When this unit attacks, draw a card."),
        ("Each of your opponent’s units gets -10 speed.", "Each of your opponent's units gets -10 speed."),
        ("\"Each of your units gets \"\"Armor\"\".\"", "Each of your units gets \"Armor\"."),
    ];
    for (text, meant) in cases {
        assert_eq!(fixed("rim.txt", &file(&[Row { text, ..UNIT }])), (true, file(&[Row { text: meant, ..UNIT }])));
    }
}

#[test]
fn a_fix_that_would_rename_a_card_or_split_a_cell_is_unsafe() {
    assert!(!fixed("rim.txt", &file(&[named("\"Ysa \"\"Ace\"\" Corrin\"")])).0);
    assert!(!fixed("rim.txt", &file(&[named("Ysa’s Guard")])).0);
    let csv = file(&[Row { text: "Pay 1 Force [tap] -> Draw a card.", ..UNIT }]).replace('\t', ",");
    assert!(!fixed("rim.csv", &csv).0);
}

#[test]
fn the_tap_symbol_follows_its_set() {
    let (old, new) = (Row { text: "Tap -> Draw a card.", ..UNIT }, Row { text: "[tap] -> Draw a card.", ..UNIT });
    finds(&[old], &[]);
    finds(&[old, Row { name: "Rim Scout", ..new }, Row { name: "Rim Cook", ..new }], &[(1, "irregular-wording")]);
}

#[test]
fn a_form_with_no_settled_standard_is_not_irregular() {
    let text = "When you deploy this unit, put the top card of your deck facedown under it.";
    finds(&[Row { text, ..UNIT }], &[]);
}

#[test]
fn rules_that_make_an_ability_useless() {
    let cases = [
        (MISSION, "Prevent 2 damage to one of your units.", "unplayable-ability"),
        (UNIT, "Pay 1 Force -> Evade 1. Play only during your build step.", "unplayable-ability"),
        (UNIT, "When you deploy this unit, it gets +1 power for this attack.", "unplayable-ability"),
        (UNIT, "[tap] -> Disrupt an attack. Play only during your build step.", "unplayable-ability"),
        (
            BATTLE,
            "One of your units gets Armor for this attack. Play only when no unit is attacking.",
            "unplayable-ability",
        ),
        (BATTLE, "Pay 1 build point -> Draw a card.", "unpayable-cost"),
        (BATTLE, "Remove a counter from this card -> Draw a card.", "unpayable-cost"),
        (BATTLE, "Pay 1 Force -> Evade 2", "misplaced-keyword"),
        (MISSION, "Upkeep: Pay 1 Force.", "misplaced-keyword"),
        (UNIT, "Pay 1 build point -> Equip", "misplaced-keyword"),
        (UNIT, "Barrage 2", "misplaced-keyword"),
        (UNIT, "Pay 1 Force -> Gain 2 Force. You may play this ability any number of times.", "endless-ability"),
        (
            UNIT,
            "[tap] -> Draw a card. Untap this unit. You may play this ability any number of times.",
            "endless-ability",
        ),
    ];
    cases.into_iter().for_each(|(row, text, code)| finds(&[Row { text, ..row }], &[(1, code)]));
    let sound = [
        (UNIT, "Pay 0 Force -> Draw a card."),
        (UNIT, "Pay 1 Force -> Draw a card. You may play this ability any number of times."),
        (UNIT, "Pay 1 build point -> Draw a card."),
        (MISSION, "One of your units gets +2 power until end of turn."),
    ];
    sound.into_iter().for_each(|(row, text)| finds(&[Row { text, ..row }], &[]));
}

#[test]
fn odd_cells_cause_no_panic() {
    let odd = [
        "(",
        ")",
        "é(é)",
        "(A)",
        "| |",
        "Pay é",
        "Ã",
        "â€",
        "1/1/1 Subordinate",
        "é é",
        "-> é",
        "\"",
        "a (b",
        "€ ()",
        "[tap]|é ,",
    ];
    for cell in odd {
        let face = format!("Character,{} Éééééééé,3,30,2,2", cell.replace(',', ""));
        let rows = [
            Row { name: cell, image: cell, face: &face, number: cell, text: cell, ..UNIT },
            Row { text: cell, image: cell, ..UNIT },
        ];
        assert!(lint(&rows).iter().all(|found| Code::find(found.code).is_some()));
    }
}
