use serde_json::json;

use crate::folder::{Folder, GARBLED, RIM, Run, column};

const UNITS: &str = "
card Siege Barque
  side: Light
  type: Space - Capital Ship
  cost: 6
  stats: 20/5/6
  | Bombard 3
  | Lucky 1
  | Accuracy 1
  | Accuracy 1
  | Shields 1
  | Pay 1 Force -> This unit gets +2 power for this attack.

card Mirage
  side: Neutral
  type: Space - Starfighter
  cost: 2
  stats: 20/*/2
  | This unit's power is equal to the number of cards in your hand.
";

fn duel(attacker: &str, defender: &str, more: &[&str]) -> Run {
    let folder = Folder::new().with("rim.cards", format!("{RIM}{UNITS}{GARBLED}"));
    folder.run_with(&[&["odds", "rim.cards", "--attacker", attacker, "--defender", defender], more].concat(), "")
}

#[test]
fn numbers_give_a_distribution_a_mean_and_the_chance_to_discard() {
    let folder = Folder::new();
    let run = folder.run("odds --power 2 --health 2").exits(0).prints("Mean damage: 1.00");
    assert_eq!(run.prints("     1    50.00%     75.00%  ████").prints("Chance to discard: 25.00%").err, "");
    let odds = folder.run("odds --power 6 --critical-hit 2 --accuracy 1 --parry 1 --fury 2 --format json").json();
    assert!((odds["mean"].as_f64().unwrap() - 5.63).abs() < 0.01, "{odds}");
    assert_eq!(odds["distribution"].as_array().unwrap().len(), 6 + 2 + 2 + 1);
    folder.run("odds --power 6 --accuracy -1 --armor --rules hoth").exits(0).prints("Mean damage: 1.00");
}

#[test]
fn each_ability_of_two_cards_is_counted_or_named() {
    let odds = duel("siege barque", "Dust Crawler", &["--format", "json"]).exits(0).json();
    let bearings = json!(["counted", "counted", "counted", "counted", "no_effect", "not_counted"]);
    assert_eq!(column(&odds["attacker"]["abilities"], "bearing"), bearings);
    // Bombard's three dice, with Accuracy 2 against Armor.
    assert_eq!((&odds["dice"], &odds["hits_on"]), (&json!(3), &json!(3)));
    assert_eq!((&odds["attack"]["health"], &odds["attack"]["light_attacks"]), (&json!(4), &json!(true)));
    duel("Siege Barque", "Rim Picket", &[]).prints("rolls 5 dice").prints("NOT counted     Pay 1 Force ->");
    duel("Rim Picket", "Siege Barque", &["--shields", "0"]).prints("rolls 3 dice");
    duel("Rim Picket", "Kessa Vane", &[]).exits(0).notes("share no arena");
}

#[test]
fn what_cannot_be_worked_out_is_refused_with_its_cause() {
    Folder::new().run("odds --armor").fails_with("say what attacks");
    Folder::new().run("odds --power 4000000000").fails_with("rolls at most 1000");
    duel("Mirage", "Ore Barge", &[]).fails_with("give it with --power");
    duel("Mirage", "Ore Barge", &["--power", "2"]).exits(0);
    duel("Rim Pickett", "Ore Barge", &[]).fails_with("did you mean \"Rim Picket\"?");
    duel("Rim Picket", "Quiet Errand", &[]).fails_with("is no unit");
    duel("Garbled Orders", "Ore Barge", &[]).exits(1).prints("Sing");
}
