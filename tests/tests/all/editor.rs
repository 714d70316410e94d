//! The editor, which compiles a few cards at a time, held against a compile of them all.

use cardc_core::editor::{Draft, Editor, FieldKind};
use cardc_core::{Conversion, GameKind, Input, Project, SetFormat};

use crate::corpus;

const UNIT: &str = "card Rim Warden (A)\n  side: Dark\n  type: Character - Dark Jedi\n  cost: 5\n  stats: 40/4/4\n";
const SWU_UNIT: &str = "game: swu\ncard Tug\n  type: Unit\n  arena: Space\n  cost: 1\n  stats: 1/1\n";

fn editor(text: &str) -> Editor {
    Editor::open(&[Input::new("a.cards", text)], None).unwrap()
}

fn draft(file: &str, card: usize, changes: &[(&str, &str)]) -> Draft {
    let mut draft = Draft::new(file, Some(card));
    draft.changes.extend(changes.iter().map(|(key, value)| (key.to_string(), value.to_string())));
    draft
}

fn assert_checks_as_a_whole(inputs: &[Input], every: usize) {
    let (all, mut editor) = (Project::compile(inputs, None).unwrap().lint(), Editor::open(inputs, None).unwrap());
    assert!(!all.is_empty());
    for file in inputs.iter().step_by(every).map(Input::name) {
        let expected: Vec<_> = all.iter().filter(|found| found.place.file == file).cloned().collect();
        assert_eq!(editor.check(file).unwrap(), expected, "{file}");
    }
}

#[test]
fn a_file_is_checked_against_errata_keywords_and_printings_in_others() {
    let promo = UNIT.replace("(A)", "(A) (Promo)");
    let files = [
        (
            "a.cards",
            format!("{UNIT}  | When this unit attacks, you gain 1 Force.\n{}", UNIT.replace("Warden", "Keeper")),
        ),
        // The first is worded otherwise and means the same, which only compiling the other file tells.
        (
            "b.cards",
            format!(
                "{promo}  | Whenever this unit attacks, gain 1 Force.\n{}  | Loot 1\n",
                promo.replace("Promo", "Starter")
            ),
        ),
        (
            "c.cards",
            "errata Rim Keeper (A)\n  | Draw a crad.\nkeyword Loot X\n  | When this unit attakcs, gain X Force.\n"
                .into(),
        ),
    ];
    let inputs = files.map(|(name, text)| Input::new(name, text));
    let codes =
        |file| Vec::from_iter(Editor::open(&inputs, None).unwrap().check(file).unwrap().iter().map(|it| it.code));
    assert_eq!(["a.cards", "b.cards", "c.cards"].map(codes), [vec![], vec!["differing-promo"], vec!["misspelling"; 2]]);
    assert_checks_as_a_whole(&inputs, 1);
}

#[test]
fn a_file_of_the_corpus_is_checked_as_among_all() {
    for (folders, every) in [(&["swtcg/vintage", "swtcg/modern"][..], 4), (&["swu/sets"], 2)] {
        corpus::inputs_of(folders).inspect(|inputs| assert_checks_as_a_whole(inputs, every));
    }
}

#[test]
fn checking_only_the_changes_gives_what_checking_all_gives() {
    let card = |name: &str, text: &str| format!("{}  | {text}\n", UNIT.replace("Warden", name));
    let start =
        [card("Warden", "Critcal Hit 1"), card("Zoë", "Armor"), card("Keeper", "Sing. | Stun 1 | Critcal Hit 2")]
            .concat();
    let edits = [
        ("Armor", "When this unit attakcs, draw a card."),
        ("attakcs", "attacks"),
        ("Critcal Hit 1", "Stun 1"),
        ("card Rim Zoë", "crad Rim Zoë"),
        ("crad Rim Zoë", "card Rim Zoë"),
        ("card Rim Keeper", "  card Rim Keeper"),
        ("  card Rim Keeper", "card Rim Keeper"),
        ("Sing. | ", "Loot | "),
        ("card Rim Warden", "keyword Loot\n  | Armor\ncard Rim Warden"),
        ("Hit 2\n", "Hit 2\ncard Last"),
        ("card Last", ""),
    ];
    let (mut text, mut editor) = (start.clone(), editor(&start));
    assert!(editor.check_changes("a.cards").unwrap().len() > 1);
    for (old, new) in edits {
        assert!(text.contains(old));
        text = text.replacen(old, new, 1);
        editor.update(&Input::new("a.cards", &*text)).unwrap();
        let all = Project::compile(&[Input::new("a.cards", &*text)], None).unwrap().lint();
        assert_eq!(editor.check_changes("a.cards").unwrap(), all, "{text}");
    }
}

#[test]
fn any_example_card_is_saved_alone_in_each_format() {
    let formats = [("a.cards", SetFormat::Cards), ("a.csv", SetFormat::Csv), ("a.txt", SetFormat::Lackey)];
    for (game, (file, format)) in GameKind::ALL.into_iter().flat_map(|game| formats.map(|format| (game, format))) {
        let text = Conversion::new(&Input::example_set(game), format).unwrap().text.unwrap();
        let editor = Editor::open(&[Input::new(file, &*text)], None).unwrap();
        let form = editor.form(file).unwrap();
        for (index, card) in form.cards.iter().enumerate().step_by(form.cards.len() / 12) {
            let save = |changes: &[_]| editor.save_draft(&draft(file, index, changes), text.as_bytes()).unwrap();
            let all: Vec<_> = card.values.iter().map(|(key, value)| (key.as_str(), value.as_str())).collect();
            assert_eq!(save(&all), text.as_bytes(), "{all:?}");

            let longer = format!("Ambush, or \"Stun 1\"\n{}", card.values.get("text").map_or("", String::as_str));
            let saved = String::from_utf8(save(&[("text", &longer)])).unwrap();
            let changed = saved.lines().filter(|line| !text.lines().any(|old| old == *line)).count();
            let added = usize::from(format == SetFormat::Cards);
            assert_eq!((changed, saved.lines().count()), (1, text.lines().count() + added), "{all:?}");
        }
    }
}

#[test]
fn a_fault_of_a_draft_lies_in_its_own_field() {
    let places = |card: &str, changes: &[(&str, &str)]| {
        let found = editor(card).check_draft(&draft("a.cards", 0, changes)).unwrap().diagnostics;
        Vec::from_iter(
            found
                .into_iter()
                .map(|(field, found)| format!("{} {:?} {}", field.unwrap(), found.place.range, found.code)),
        )
    };
    assert_eq!(places(UNIT, &[("text", "Armor\n\n  Pay 1 Force → Draw a crad.")]), ["text 32..36 misspelling"]);
    assert_eq!(places(UNIT, &[("cost", "five")]), ["cost 0..4 bad-number"]);
    assert_eq!(places(UNIT, &[("power", "")]), ["power 0..0 missing-field"]);
    assert_eq!(places(UNIT, &[("name", "")]), ["name 0..0 missing-name"]);
    let epic = "Epic Action: If you control 5 or more resources, deploy this leader.";
    assert_eq!(
        places(SWU_UNIT, &[("type", "Leader"), ("epic", epic), ("back", "Grit\nSentinle")]),
        ["back 5..13 misspelling"]
    );
}

#[test]
fn a_draft_counts_as_a_card_of_its_file() {
    let upgrade =
        |title| format!(r#"{{"title": "{title}", "type": "Upgrade", "cost": 1, "upgradePower": 1, "upgradeHp": 1}}"#);
    let mut editor =
        Editor::open(&[Input::new("a.json", format!("[{}, {}]", upgrade("Hook"), upgrade("Net")))], None).unwrap();
    // This warning is given once for a file.
    let mut codes = |card| {
        Vec::from_iter(editor.check_draft(&draft("a.json", card, &[])).unwrap().diagnostics.iter().map(|it| it.1.code))
    };
    assert_eq!([codes(0), codes(1)], [vec!["unknown-uniqueness"], vec![]]);
}

#[test]
fn a_draft_may_not_take_the_name_of_a_later_card() {
    let mut editor = editor(&[UNIT, &UNIT.replace("Warden", "Keeper")].concat());
    let checked = editor.check_draft(&draft("a.cards", 0, &[("name", "Rim Keeper (A)")])).unwrap();
    assert!(checked.card.is_none() && checked.diagnostics.iter().any(|(_, found)| found.code == "duplicate-card"));
    assert_eq!(editor.check("a.cards").unwrap(), []);
}

#[test]
fn each_fix_of_a_draft_mends_it() {
    let cases = [
        (UNIT, "When this unit attacks, draw\na card.", "When this unit attacks, draw a card."),
        (UNIT, "Armor Critical Hit 1", "Armor\nCritical Hit 1"),
        (UNIT, "When this unit attacks, draw a a card.", "When this unit attacks, draw a card."),
        (UNIT, "Pay 2 Force Evade 2", "Pay 2 Force -> Evade 2"),
        (SWU_UNIT, "When Played: Draw a crad.", "When Played: Draw a card."),
    ];
    for (card, typed, meant) in cases {
        let found = editor(card).check_draft(&draft("a.cards", 0, &[("text", typed)])).unwrap().diagnostics;
        let (edit, mut text) = (found[0].1.edits().next().expect(typed), typed.to_owned());
        text.replace_range(edit.range.clone(), &edit.replacement);
        assert_eq!(text, meant);
    }
}

fn offered(editor: &mut Editor, draft: &Draft, typed: &str) -> Vec<String> {
    let found = editor.complete_draft(draft, typed).unwrap();
    found.into_iter().map(|it| format!("{}{}", &typed[..typed.len() - it.replaces], it.words)).collect()
}

#[test]
fn completion_offers_what_can_follow_in_its_usual_spelling() {
    let cases = [
        (UNIT, "Crit", "Critical Hit"),
        (UNIT, "Critical H", "Critical Hit"),
        (UNIT, "Pay 2 ", "Pay 2 Force"),
        (UNIT, "Pay 2 Force ", "Pay 2 Force ->"),
        (UNIT, "Armor\nPay 2 Force -> Ev", "Armor\nPay 2 Force -> Evade"),
        (UNIT, "This unit g", "This unit gets"),
        (UNIT, "As long ", "As long as"),
        (UNIT, "Each of your Capital S", "Each of your Capital Ship"),
        (UNIT, "As long as Rim W", "As long as Rim Warden"),
        (UNIT, "This unit gets \"When this unit att", "This unit gets \"When this unit attacks"),
        (UNIT, "Sing a song. dr", "Sing a song. Draw"),
        (SWU_UNIT, "When P", "When Played"),
        (SWU_UNIT, "When Played: Give an Exp", "When Played: Give an Experience"),
    ];
    for (card, typed, first) in cases {
        assert_eq!(
            offered(&mut editor(card), &draft("a.cards", 0, &[]), typed).first().map(String::as_str),
            Some(first)
        );
    }
    for (typed, barred) in [("Pay 2 ", "Pay 2 attacks"), ("When this ", "When this when"), ("", "Gibberish")] {
        let found = offered(&mut editor(UNIT), &draft("a.cards", 0, &[]), typed);
        assert!(!found.is_empty() && !found.iter().any(|text| text == barred), "{found:?}");
    }
}

#[test]
fn completion_offers_the_words_of_the_example_cards() {
    for game in GameKind::ALL {
        let mut editor = Editor::open(&Input::example_set(game), None).unwrap();
        let (mut asked, mut missed) = (0, Vec::new());
        for file in Vec::from_iter(editor.files().map(str::to_owned)) {
            let form = editor.form(&file).unwrap();
            assert!(form.fields.iter().any(|field| field.kind == FieldKind::Text));
            for (index, card) in form.cards.iter().enumerate().step_by(5) {
                let Some(line) = card.values.get("text").and_then(|text| text.lines().next()) else { continue };
                // The word in the middle, if it is an ordinary one.
                let start = line.match_indices(' ').map(|(at, _)| at + 1).find(|at| *at >= line.len() / 2).unwrap_or(0);
                let word = line[start..].split([' ', ',', '.']).next().unwrap();
                if word.is_empty() || !word.chars().all(|c| c.is_ascii_lowercase()) || line[..start].contains('(') {
                    continue;
                }
                asked += 1;
                let wanted = &line[..start + word.len()];
                let found = offered(&mut editor, &draft(&file, index, &[]), &line[..start]);
                missed.extend((!found.iter().any(|text| text.eq_ignore_ascii_case(wanted))).then(|| wanted.to_owned()));
            }
        }
        assert!(asked > 10 && missed.is_empty(), "{asked}: {missed:#?}");
    }
}
