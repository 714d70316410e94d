//! A scenario that is wrong fails, at the line that is wrong, and says why.

use cardc_core::{Edition, ScenarioFailure};

use crate::fixture;

const CARDS: &str = "
card Raider
  side: Dark
  type: Space - Starfighter
  cost: 3
  stats: 50/2/3

card Barge
  side: Light
  type: Space - Transport
  cost: 4
  stats: 10/1/5
  | Pay 1 Force -> Evade 1

card Skiff
  side: Light
  type: Space - Transport
  cost: 2
  stats: 20/1/2

card Snipe
  side: Dark
  type: Battle
  | Pay 1 Force -> Put 1 damage counter on one of your opponent's units.

scenario Under test
  given step: Space battle
  given dark space: Raider
  given light space: Barge, Skiff
";

fn outcome(lines: &[&str]) -> Option<ScenarioFailure> {
    let text = lines.iter().fold(CARDS.to_owned(), |text, line| format!("{text}  {line}\n"));
    fixture::project("reports.cards", &text, Edition::Current).test(None).unwrap().scenarios.remove(0).failure
}

/// The failure, which must be at that one of the lines and have that in its `found`.
#[track_caller]
fn failure(lines: &[&str], at: usize, found: &str) -> ScenarioFailure {
    let failure = outcome(lines).expect("the scenario passed");
    assert_eq!(failure.place.words, lines[at], "{failure:#?}");
    assert!(failure.found.contains(found), "{failure:#?}");
    failure
}

const ATTACK: &str = "dark attacks Barge with Raider";

#[test]
fn a_true_scenario_passes() {
    assert!(outcome(&["dice: 4 3", ATTACK, "until: attack ends", "expect Barge damage: 1"]).is_none());
}

#[test]
fn a_wrong_value_shows_both_values_and_the_log() {
    let failure = failure(&["dice: 4 3", ATTACK, "until: attack ends", "expect Barge damage: 2"], 3, "1");
    assert_eq!((failure.expected.as_str(), failure.found.as_str()), ("2", "1"));
    assert!(failure.log.iter().any(|line| line.contains("Raider") && line.contains("Barge")), "{:#?}", failure.log);
}

#[test]
fn a_zone_must_be_listed_whole() {
    failure(&["until: step ends", "expect light space: Barge"], 1, "Barge, Skiff");
    failure(&["until: step ends", "expect light discard: Skiff"], 1, "no cards");
}

#[test]
fn a_deck_must_be_listed_in_order() {
    let given = "given light deck: Barge, Skiff";
    failure(&[given, "until: step ends", "expect light deck: Skiff, Barge"], 2, "Barge #2, Skiff #2");
}

#[test]
fn dice_must_come_out_even() {
    failure(&["dice: 4 3 6", ATTACK, "until: attack ends"], 0, "left over: 6");
    failure(&["dice: 4", ATTACK, "until: attack ends"], 2, "a roll of 2 dice came first, and `dice:` had 1 left");
}

#[test]
fn a_move_that_is_never_legal_lists_what_was() {
    let failure = failure(&["given dark hand: Snipe", "dark plays Snipe"], 1, "Dark was never offered it");
    assert!(failure.options.iter().any(|option| option.contains("Barge")), "{:#?}", failure.options);
}

#[test]
fn an_open_choice_lists_its_options() {
    let lines = ["given dark hand: Snipe", "given dark force: 1", "dark plays Snipe", "until: step ends"];
    let failure = failure(&lines, 3, "Dark has a choice that no line answers");
    let offers = |name| failure.options.iter().any(|option| option.contains(name));
    assert!(offers("Barge") && offers("Skiff") && !offers("Raider"), "{:#?}", failure.options);
}

#[test]
fn cannot_fails_if_the_move_is_offered() {
    let lines = |force| [force, "dice: 4 4", ATTACK, "light cannot use Barge", "until: attack ends"];
    assert!(outcome(&lines("given light force: 0")).is_none());
    failure(&lines("given light force: 1"), 3, "it is offered in");
}

#[test]
fn cannot_holds_where_the_next_line_is_made_and_as_the_last_line() {
    let cannot = "dark cannot attack Skiff with Raider";
    failure(&["dice: 1 1", cannot, ATTACK, "until: attack ends"], 1, "it is offered in");
    failure(&[cannot], 0, "it is offered in");
}

#[test]
fn a_name_must_be_in_the_pool_and_in_the_game() {
    failure(&["dark cannot attack Brage with Raider", "until: step ends"], 0, "did you mean \"Barge\"?");
    failure(&["dark cannot play Snipe", "until: step ends"], 0, "no `given` line puts Snipe anywhere");
    failure(&["until: step ends", "expect Raider #2 damage: 0"], 1, "only one Raider is given");
}

#[test]
fn waiting_for_an_attack_that_no_line_makes_fails() {
    failure(&["until: attack ends"], 0, "a unit attacks only if a line says so");
}

#[test]
fn an_impossible_position_fails_at_its_line() {
    let failure = failure(&["given dark ground: Snipe", "until: step ends"], 0, "Snipe");
    assert_eq!(failure.expected, "a position that the rules allow");
}
