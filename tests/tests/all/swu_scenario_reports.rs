//! A scenario for Unlimited that is wrong fails, at the line that is wrong, and says why.

use cardc_core::{Input, Project, ScenarioFailure};

const CARDS: &str = "
game: swu

card Raider
  type: Unit - Trooper
  arena: Ground
  cost: 2
  stats: 3/3

card Warden
  type: Unit - Trooper
  arena: Ground
  cost: 2
  stats: 1/5

card Hound
  type: Unit - Creature
  arena: Ground
  cost: 1
  stats: 1/2
  | Raid 1

card Snipe
  type: Event
  cost: 1
  | Deal 2 damage to an enemy unit.

card Scatter Shot
  type: Event
  cost: 1
  | Deal 3 damage divided as you choose among enemy units.

card Visor
  type: Upgrade - Item
  cost: 1
  upgrade: +1/+0

card Relay
  type: Unit - Droid
  arena: Ground
  cost: 1
  stats: 0/2
  | Action [Exhaust]: Draw a card.
  | Action [Exhaust]: Deal 1 damage to each enemy unit.

card Oda Marr, Foreman
  type: Leader - Official
  arena: Ground
  cost: 4
  stats: 3/5
  | Epic Action: If you control 4 or more resources, deploy this leader.

card Oda Marr, Retired
  type: Unit - Fringe
  arena: Ground
  cost: 1
  stats: 1/1

scenario Under test
  given one ground: Raider
  given two ground: Warden, Hound
";

fn outcome(lines: &[&str]) -> Option<ScenarioFailure> {
    let text = lines.iter().fold(CARDS.to_owned(), |text, line| format!("{text}  {line}\n"));
    let project = Project::compile(&[Input::new("reports.cards", text)], None).unwrap();
    assert!(project.refused().is_empty(), "{:#?}", project.refused());
    project.test(None).unwrap().scenarios.remove(0).failure
}

#[track_caller]
fn passes(lines: &[&str]) {
    let failure = outcome(lines);
    assert!(failure.is_none(), "{failure:#?}");
}

/// The failure, which must be at that one of the lines and have that in its `found`.
#[track_caller]
fn failure(lines: &[&str], at: usize, found: &str) -> ScenarioFailure {
    let failure = outcome(lines).expect("the scenario passed");
    assert_eq!(failure.place.words, lines[at], "{failure:#?}");
    assert!(failure.found.contains(found), "{failure:#?}");
    failure
}

fn offers(failure: &ScenarioFailure, words: &str) -> bool {
    failure.options.iter().any(|option| option.contains(words))
}

const ATTACK: &str = "one attacks Warden with Raider";
const PAY: &str = "given one resources: 1";

#[test]
fn a_wrong_value_shows_both_values_and_the_log() {
    passes(&[ATTACK, "expect Warden damage: 3", "expect Raider exhausted: yes", "expect active player: two"]);
    let failure = failure(&[ATTACK, "expect Warden damage: 2"], 1, "3");
    assert_eq!((failure.expected.as_str(), failure.found.as_str()), ("2", "3"));
    assert!(failure.log.iter().any(|line| line.contains("Raider") && line.contains("Warden")), "{:#?}", failure.log);
}

#[test]
fn a_value_of_a_card_that_has_left_play_says_where_it_is() {
    failure(&["one attacks Hound with Raider", "expect Hound damage: 3"], 1, "the zone of Hound is \"discard\"");
}

#[test]
fn each_kind_of_expectation_can_fail() {
    let cases = [
        ("phase: regroup", "action"),
        ("initiative: two", "one"),
        ("active player: two", "one"),
        ("one leader: \"Oda Marr, Foreman\"", "Leader"),
        ("two ground: Warden", "Warden, Hound"),
        ("two ground: 1", "2: Warden, Hound"),
        ("one deck: Raider, 19", "20 blanks"),
        ("one ready resources: 1", "0"),
        ("two base damage: 1", "0"),
        ("Raider exhausted: yes", "no"),
        ("Raider upgrades: Shield", "no cards"),
        ("Raider captives: Hound", "no cards"),
        ("Raider owner: two", "one"),
        ("Raider controller: two", "one"),
        ("Raider power: 4", "3"),
        ("Raider hp: 4", "3"),
        ("Hound keywords: Raid 2", "Raid 1"),
        ("Raider zone: hand", "ground"),
        ("winner: one", "none"),
    ];
    for (line, found) in cases {
        assert_eq!(failure(&[&format!("expect {line}")], 0, found).found, found);
    }
}

#[test]
fn a_deck_must_be_listed_in_order() {
    let given = "given one deck: Snipe, 2, Visor";
    passes(&[given, "expect one deck: Snipe, 1, Blank, Visor"]);
    failure(&[given, "expect one deck: 2, Snipe, Visor"], 1, "Snipe, 2 blanks, Visor");
    failure(&[given, "expect one deck: Visor, 2, Snipe"], 1, "Snipe, 2 blanks, Visor");
}

#[test]
fn an_illegal_action_lists_what_was_legal() {
    let failure = failure(&["given one hand: Snipe", "one plays Snipe"], 1, "it is the turn of one");
    assert!(offers(&failure, "Warden") && !offers(&failure, "Snipe"), "{:#?}", failure.options);
}

#[test]
fn an_action_must_come_before_the_phase_ends() {
    failure(&["one passes", ATTACK], 1, "the action phase ended first");
    failure(&["two passes", ATTACK], 1, "the action phase ended first");
    passes(&["two passes", "until: next round", ATTACK, "expect one hand: 2"]);
}

#[test]
fn an_answer_must_come_before_the_action_ends() {
    let lines = ["given one hand: Snipe", PAY, "one plays Snipe", "one chooses Warden", "one chooses Hound"];
    failure(&lines, 4, "the action ended, and nothing in it asked for this");
}

#[test]
fn an_open_choice_lists_its_options() {
    for last in ["expect Warden damage: 2", "one chooses Raider", "two cannot pass"] {
        let lines = ["given one hand: Snipe", PAY, "one plays Snipe", last];
        let failure = failure(&lines, 3, "Player 1 has a choice that no line answers");
        assert!(offers(&failure, "Warden") && offers(&failure, "Hound") && !offers(&failure, "Raider"), "{failure:#?}");
    }
}

#[test]
fn a_division_must_be_whole() {
    let lines =
        |shares| ["given one hand: Scatter Shot", PAY, "one plays Scatter Shot", shares, "expect Warden damage: 2"];
    passes(&lines("one assigns 1 to Hound, 2 to Warden"));
    failure(&lines("one assigns 2 to Warden"), 3, "no line answers");
    failure(&lines("one assigns 2 to Hound, 2 to Warden"), 3, "no line answers");
}

#[test]
fn a_line_that_fits_several_moves_lists_them() {
    let upgrade = failure(&["given one hand: Visor", PAY, "one plays Visor"], 2, "it fits several");
    assert!(offers(&upgrade, "Raider") && offers(&upgrade, "Warden"), "{upgrade:#?}");
    assert_eq!(failure(&["given one ground: Relay", "one uses Relay"], 1, "it fits several").options.len(), 2);
    passes(&["given one ground: Relay", "one uses Relay: 2", "expect Warden damage: 1"]);
}

#[test]
fn cannot_fails_if_the_move_is_offered_and_leaves_the_game_where_it_was() {
    failure(&["two cannot attack Raider with Hound"], 0, "it is offered in");
    passes(&["given Hound exhausted: yes", "two cannot attack Raider with Hound", "expect active player: one"]);
}

#[test]
fn a_leader_that_stays_in_the_base_zone_has_not_deployed() {
    let lines = |resources| {
        ["given one leader: \"Oda Marr, Foreman\"", resources, "one deploys Oda Marr", "expect one leader zone: ground"]
    };
    passes(&lines("given one resources: 4"));
    failure(&lines("given one resources: 3"), 2, "it is the turn of one");
}

#[test]
fn a_name_must_be_in_the_pool_and_in_the_game() {
    failure(&["one cannot attack Wraden with Raider"], 0, "did you mean \"Warden\"?");
    failure(&["one cannot play Snipe"], 0, "no `given` line puts Snipe anywhere");
    failure(&["expect Raider #2 damage: 0"], 0, "only one Raider is given");
    failure(&["expect Shield zone: set aside"], 0, "the game has had 0 of them");
    failure(&["given one hand: Oda Marr"], 0, "several different cards are named \"Oda Marr\"");
    failure(&["one chooses Wraden"], 0, "did you mean \"Warden\"?");
}

#[test]
fn an_impossible_position_fails_at_its_line() {
    let cases = [
        ("given one space: Snipe", "Snipe is no unit"),
        ("given one leader: Raider", "Raider is not a leader"),
        ("given Raider upgrades: Snipe", "Snipe can't be an upgrade"),
        ("given one hand: Shield", "Shield is a token"),
        ("given one hand: two base", "two base can't be here"),
        ("given one base upgrades: Visor", "one base"),
        ("given one ready resources: 2", "one is given only 0"),
        ("given one discard: 9999", "more"),
    ];
    for (line, found) in cases {
        failure(&[line, "until: action ends"], 0, found);
    }
}

#[test]
fn an_unreadable_line_fails_its_scenario() {
    failure(&["dark attacks Warden with Raider"], 0, "is not the start of a scenario line");
}

#[test]
fn a_move_after_the_end_of_the_game_fails() {
    let lines = ["given two base damage: 29", "one attacks two base with Raider", "expect winner: one", "two passes"];
    failure(&lines, 3, "the game ended first: Player 1 wins");
}
