use cardc_source::Sources;

use crate::read_set;
use crate::set::outline;

const FILE: &str = "\
// The rim.
game: swtcg
set: RIM

card Kessa Vane (A)
  side: Light
  type: Character - Rebel Smuggler
  cost: 5
  stats: 40 / 4 / *
  rarity: R
  | Salvage 2
  // Dear, on purpose.
  | Pay 2 Force -> Draw a
    card from your deck.
keyword Bounty: [effect]
  copies: layered
  cost: Pay 1 Force
  | When this unit attacks, [effect]

errata Old Hermit (A)
  | Armor
";

fn read(text: &str) -> Vec<String> {
    outline("sets\\own.cards", text)
}

#[test]
fn every_block_in_any_layout() {
    let layouts = [
        FILE.to_owned(),
        FILE.replace("  ", "\t"),
        FILE.replace("  ", " "),
        FILE.replace("Kessa Vane", "Kessa\u{A0}Vane"),
        FILE.replace('\n', " \r\n"),
        FILE.replace('\n', "\r\r"),
        format!("\u{FEFF}   {}", FILE.replace('\n', "\n   ")),
        FILE.replace("card K", "Card  K").replace("side:", "SIDE :"),
    ];
    for text in layouts {
        assert_eq!(
            read(&text),
            [
                "Kessa Vane (A) {RIM} Light;Character;Rebel Smuggler;5;40;4;* \
                 <Salvage 2 | Pay 2 Force -> Draw a card from your deck.> rarity=R",
                "keyword Bounty: [effect] layered;Pay 1 Force <When this unit attacks, [effect]>",
                "errata Old Hermit (A) <Armor>",
            ]
        );
    }
}

#[test]
fn spans_lead_through_continued_lines() {
    let mut sources = Sources::new();
    let file = sources.add_text("own.cards", FILE);
    let set = read_set(&sources, file);
    let text = &set.cards[0].text;
    let start = text.text().find("a card").unwrap();
    assert_eq!(&FILE[text.span_of(start..start + 6).range()], "a\n    card");
    assert_eq!(set.game.unwrap().text(), "swtcg");
}

#[test]
fn type_lines() {
    let cases = [
        ("Battle", "Battle;-"),
        ("Equipment - Space - Armor", "Equipment;Space - Armor"),
        ("Space – Tri-Wing", "Space;Tri-Wing"),
        ("Mission - Trap", "Mission - Trap;-"),
        ("Mission  -  Campaign - Siege", "Mission - Campaign;Siege"),
    ];
    for (line, fields) in cases {
        assert_eq!(read(&format!("card Tug\n  type: {line}")), [format!("Tug {{own}} -;{fields};-;-;-;- <>")]);
    }
}

#[test]
fn a_set_line_holds_until_the_next() {
    let cards = read("card A\nset: ONE\ncard B\nset: TWO\ncard C\ncard D\n  set: OWN");
    assert_eq!(cards.iter().map(|card| &card[..7]).collect::<Vec<_>>(), ["A {ONE}", "B {ONE}", "C {TWO}", "D {OWN}"]);
}

#[test]
fn a_broken_block_is_refused_and_the_next_is_read() {
    let cases = [
        ("card Ox\n  cots: 3", "2:3 error[unknown-field] (Ox) this block has no field \"cots\" => cost"),
        ("card Ox\n  cost: 3\n  cost: 4", "3:9 error[duplicate-field] (Ox) \"cost\" is given twice"),
        ("card Ox\n  power: 3\n  stats: 1/2/3", "3:12 error[duplicate-field] (Ox) \"power\" is given twice"),
        ("card Ox\n  stats: 40/4", "2:10 error[malformed-stats] (Ox) \"40/4\" is not speed/power/health"),
        ("card Ox\n  | Draw\n  two.", "3:3 error[stray-line] (Ox) this line is neither a field nor an ability"),
        (
            "card Ox\n  | Armor\n\n| Stun 1",
            "4:1 error[missing-indentation] (Ox) this line is not indented under \"Ox\"",
        ),
        ("card Ox\n  | Draw\ntwo.", "3:1 error[missing-indentation] (Ox) this line is not indented under \"Ox\""),
        ("crad Ox\n  cost: 3", "1:1 error[unknown-block] (Ox) no block starts with \"crad\" => card"),
        ("card\n  cost: 3", "1:1 error[missing-name] \"card\" needs a name after it"),
        ("errata Ox\n  cost: 3", "2:3 error[unknown-field] this block has no field \"cost\""),
        ("game: swtcg\ngame: swu", "2:7 error[second-game] this file is already for the game \"swtcg\""),
    ];
    for (block, error) in cases {
        assert_eq!(read(&format!("{block}\ncard Tug\n  | Armor")), ["Tug {own} -;-;-;-;-;-;- <Armor>", error]);
    }
}

#[test]
fn a_file_cut_anywhere_gives_spans_inside_it() {
    let text = format!("{FILE}scenario Zoë\n  given “Zoë, Ace” #2 ion counters: 1\n  dark uses \"A\"\"\": 2\n");
    for (cut, _) in text.char_indices() {
        for part in [&text[..cut], &text[cut..]] {
            let mut sources = Sources::new();
            let file = sources.add_text("own.cards", part);
            let set = read_set(&sources, file);
            let spans = set.diagnostics.iter().map(|d| d.span).chain(set.cards.iter().map(|card| card.text.span()));
            spans.for_each(|span| assert!(part.get(span.range()).is_some(), "{part}"));
        }
    }
}

#[test]
fn a_declared_column_is_a_field() {
    let text = "columns: Art By, \"To do: A, B\", Stats\ncard Tug\n  ART BY: Oru: no. 2\n  \"To do: A, B\": x\n  \
                \"Stats\": low\n  stats: 1/2/3\ncard Aid\n  type: Reminder\ncard Ox\n  art by: a\n  art by: b";
    assert_eq!(
        read(text),
        [
            "Tug {own} -;-;-;-;1;2;3 <> art by=Oru: no. 2 to do: a, b=x stats=low",
            "11:11 error[duplicate-field] (Ox) \"art by\" is given twice",
        ]
    );
}
