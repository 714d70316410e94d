//! `try` shows each ability that can work, and vouches for none that can't.

use cardc_core::{Edition, Project};
use cardc_ir::swtcg::Pool;
use cardc_playtest::trial::Trial;
use cardc_playtest::trial::swtcg::try_card;

use crate::fixture;

const UNIT: &str = "type: Space - Starfighter\n  cost: 3\n  stats: 40/3/4";
const BATTLE: &str = "type: Battle";

/// The trials of a card named Probe.
fn trials(face: &str, text: &[&str]) -> Vec<Trial> {
    let card = format!("card Probe\n  side: Dark\n  {face}\n  | {}\n", text.join("\n  | "));
    try_card(&fixture::pool(&fixture::project("probe.cards", &card, Edition::Current)), 0)
}

#[track_caller]
fn assert_shows(face: &str, text: &str, words: &[&str]) {
    let trial = trials(face, &[text]).remove(0);
    let shows = |line: &String| words.iter().all(|word| line.contains(word));
    assert!(trial.fired && trial.remark.is_none() && trial.evidence.iter().any(shows), "{trial:#?}");
}

#[track_caller]
fn assert_never_fires(face: &str, text: &[&str], remark: &str) {
    let trial = trials(face, text).remove(0);
    assert!(!trial.fired && trial.evidence.is_empty(), "{trial:#?}");
    assert!(trial.remark.as_ref().is_some_and(|said| said.contains(remark)), "{trial:#?}");
}

fn unfired(pool: &Pool) -> Vec<String> {
    let of_card = |(index, card): (usize, &cardc_ir::swtcg::Card)| {
        let unfired = try_card(pool, index).into_iter().zip(1..).filter(|(trial, _)| !trial.fired);
        unfired.map(|(_, number)| format!("{}, ability {number}: {}", card.name, card.text)).collect::<Vec<_>>()
    };
    pool.cards.iter().enumerate().flat_map(of_card).collect()
}

#[test]
fn each_ability_of_the_example_set_fires() {
    let pool = fixture::pool(&Project::example(cardc_core::GameKind::Swtcg, None).unwrap());
    assert!(!pool.cards.is_empty());
    assert_eq!(unfired(&pool), [""; 0]);
}

#[test]
fn a_static_ability_shows_the_value_that_it_changes() {
    let text = "As long as you have a Walker in the Ground arena, this unit gets +2 power.";
    assert_shows(UNIT, text, &["Probe has power 5 instead of 3"]);
}

#[test]
fn a_lasting_effect_shows_the_value_that_it_changes() {
    assert_shows(UNIT, "Pay 1 Force -> This unit gets +20 speed until end of turn.", &["speed 60 instead of 40"]);
}

#[test]
fn a_rule_shows_the_option_that_it_takes_away() {
    assert_shows(UNIT, "Stealth", &["Only without it", "Light is offered", "Probe"]);
}

#[test]
fn a_trigger_gets_its_event_and_a_disrupt_something_to_answer() {
    assert_shows(UNIT, "Whenever this unit damages a Transport, you gain 3 Force.", &["Dark", "3 Force"]);
    assert_shows(BATTLE, "Pay 2 Force -> Disrupt a Mission card.", &["Mission Stand-in"]);
}

#[test]
fn the_same_card_gets_the_same_trial() {
    assert_eq!(trials(UNIT, &["Critical Hit 2"]), trials(UNIT, &["Critical Hit 2"]));
}

#[test]
fn having_a_keyword_is_not_firing() {
    let harmless = "type: Space - Transport\n  cost: 3\n  stats: 40/0/4";
    assert_never_fires(harmless, &["Critical Hit 2"], "never came into effect");
    assert_never_fires(harmless, &["Accuracy 1"], "never came into effect");
}

#[test]
fn paying_for_an_effect_that_changes_nothing_is_not_firing() {
    assert_never_fires(UNIT, &["[tap] -> Tap this unit."], "never changed anything");
    assert_never_fires(UNIT, &["Pay 1 Force -> This unit gets +0 power until end of turn."], "never changed anything");
}

#[test]
fn one_ability_does_not_fire_for_another() {
    let text = [
        "Whenever this unit attacks, you gain 1 Force.",
        "This unit can't attack.",
        "Pay 0 Force -> You gain 1 Force.",
    ];
    assert_never_fires(UNIT, &text, "never came into effect");
}
