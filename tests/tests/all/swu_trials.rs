//! `try` shows each ability of Unlimited that can work, and vouches for none that can't.

use cardc_core::{AbilityTrial, Input, Project};

const UNIT: &str = "type: Unit - Trooper\n  arena: Ground\n  cost: 3\n  stats: 3/4";
const EVENT: &str = "type: Event\n  cost: 2";
const UPGRADE: &str = "type: Upgrade - Item\n  cost: 1\n  upgrade: +1/+1";
const BASE: &str = "type: Base\n  hp: 28";

fn trials_of(inputs: &[Input]) -> Vec<(String, AbilityTrial)> {
    let project = Project::compile(inputs, None).unwrap();
    assert!(project.refused().is_empty(), "{:#?}", project.refused());
    let cards = project.try_cards(&[""; 0], std::num::NonZeroUsize::MIN).unwrap().cards;
    cards.into_iter().flat_map(|card| card.abilities.into_iter().map(move |it| (card.name.clone(), it))).collect()
}

/// The trial of the first ability of a card named Probe.
fn trial(face: &str, text: &[&str]) -> AbilityTrial {
    let card = format!("game: swu\n\ncard Probe\n  {face}\n  | {}\n", text.join("\n  | "));
    trials_of(&[Input::new("probe.cards", card)]).remove(0).1
}

#[track_caller]
fn assert_shows(face: &str, text: &str, words: &[&str]) {
    let trial = trial(face, &[text]);
    let shows = |line: &String| words.iter().all(|word| line.contains(word));
    assert!(trial.fired && trial.remark.is_none() && trial.evidence.iter().any(shows), "{trial:#?}");
    assert!(trial.log.len() <= 15, "{trial:#?}");
}

#[track_caller]
fn assert_never_fires(face: &str, text: &[&str], remark: &str) {
    let trial = trial(face, text);
    assert!(!trial.fired && trial.evidence.is_empty(), "{trial:#?}");
    assert!(trial.remark.as_ref().is_some_and(|said| said.contains(remark)), "{trial:#?}");
}

#[test]
fn each_ability_of_the_example_set_fires() {
    let inputs: Vec<_> = cardc_cards::SWU_EXAMPLE_SET.iter().map(|file| Input::new(file.name, file.text)).collect();
    let trials = trials_of(&inputs);
    assert!(!trials.is_empty());
    let unfired =
        trials.iter().filter(|(_, trial)| !trial.fired).map(|(card, trial)| format!("{card}: {}", trial.english));
    assert_eq!(unfired.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_trigger_gets_its_event_and_its_condition() {
    assert_shows(UNIT, "When an enemy Droid unit is defeated: Draw a card.", &["Player 1 draws"]);
    let text = "On Attack: If you played a Tactic event this phase, deal 2 damage to a damaged enemy space unit.";
    assert_shows(UNIT, text, &["Probe deals 2 damage to Enemy Unit"]);
}

#[test]
fn a_constant_or_lasting_effect_shows_the_value_that_it_changes() {
    assert_shows(UNIT, "While you control a Walker unit, this unit gets +2/+0.", &["Probe has power 5 instead of 3"]);
    assert_shows(UNIT, "When Played: This unit gets +0/+3 for this phase.", &["Probe has HP 7 instead of 4"]);
}

#[test]
fn a_rule_shows_the_option_that_it_changes() {
    assert_shows(UNIT, "Sentinel", &["Only without it", "Player 2 is offered", "base"]);
    assert_shows(UNIT, "Smuggle [4 resources]", &["Only with it", "Player 1 is offered", "Smuggle"]);
    assert_shows(UPGRADE, "Attach to a Droid unit.", &["Only without it", "Player 1 is offered"]);
}

#[test]
fn a_granted_ability_is_shown_at_work() {
    assert_shows(UPGRADE, "Attached unit gains Restore 2.", &["Player 1's base is healed of 2 damage"]);
}

#[test]
fn a_rule_for_decks_shows_in_the_deck_check() {
    assert_shows(BASE, "Your minimum deck size is increased by 4 cards.", &["With it", "at least 54 cards"]);
    assert_shows(UNIT, "A deck can have up to 6 copies of this card.", &["With it, the deck is legal", "has 6"]);
    assert_never_fires(UNIT, &["A deck can have up to 3 copies of this card."], "the same decks without it");
}

#[test]
fn having_or_gaining_a_keyword_is_not_firing() {
    let unreachable = ["Restore 2", "This unit can't attack."];
    assert_never_fires(UNIT, &unreachable, "never came into effect");
    let unreachable = ["While you control a Walker unit, this unit gains Restore 2.", "This unit can't attack."];
    assert_never_fires(UNIT, &unreachable, "never came into effect");
}

#[test]
fn paying_for_an_effect_that_changes_nothing_is_not_firing() {
    assert_never_fires(UNIT, &["Action [Exhaust]: Exhaust this unit."], "never changed anything");
    assert_never_fires(EVENT, &["Deal 0 damage to a unit."], "never changed anything");
    let text = "When Played: You may pay 1 resource. If you do, deal 0 damage to a unit.";
    assert_never_fires(UNIT, &[text], "never changed anything");
}

#[test]
fn one_ability_does_not_fire_for_another() {
    let text = ["On Attack: Draw a card.", "This unit can't attack.", "When Played: Draw a card."];
    assert_never_fires(UNIT, &text, "never came into effect");
}
