use cardc_core::{Attack, Bearing, Duel, Duelist, InputError};
use clap::Args;
use serde::Serialize;

use super::{Outcome, Verdict};
use crate::options::Cards;
use crate::render;
use crate::terminal::{BOLD, FAINT, PLAIN, Terminal, YELLOW};

/// Work out the exact damage of one attack, from numbers or from two cards
#[derive(Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Odds {
    #[command(flatten)]
    cards: Cards,
    /// Take the attacker's numbers from this card; an option replaces the card's number
    #[arg(long, value_name = "NAME", help_heading = "Attacker")]
    attacker: Option<String>,
    /// The dice that it rolls
    #[arg(long, value_name = "N", help_heading = "Attacker")]
    power: Option<u32>,
    /// Add N to each die; N may be negative
    #[arg(long, value_name = "N", help_heading = "Attacker")]
    accuracy: Option<i32>,
    /// A natural 6 adds N damage
    #[arg(long, value_name = "N", help_heading = "Attacker")]
    critical_hit: Option<u32>,
    /// A natural 4 in the first roll adds N dice
    #[arg(long, value_name = "N", help_heading = "Attacker")]
    fury: Option<u32>,
    /// The attacker rerolls up to N dice
    #[arg(long, value_name = "N", help_heading = "Attacker")]
    lucky: Option<u32>,
    /// Take the defender's numbers from this card; an option replaces the card's number
    #[arg(long, value_name = "NAME", help_heading = "Defender")]
    defender: Option<String>,
    /// Show the chance of N damage or more, which discards it
    #[arg(long, value_name = "N", help_heading = "Defender", value_parser = clap::value_parser!(u32).range(1..))]
    health: Option<u32>,
    /// It is hit only on 5 or more
    #[arg(long, help_heading = "Defender")]
    armor: bool,
    /// The attacker gets -N power
    #[arg(long, value_name = "N", help_heading = "Defender")]
    shields: Option<u32>,
    /// A natural 1 prevents N damage
    #[arg(long, value_name = "N", help_heading = "Defender")]
    parry: Option<u32>,
    /// The defender has up to N dice rerolled
    #[arg(long, value_name = "N", help_heading = "Defender")]
    defender_lucky: Option<u32>,
}

const EXAMPLES: &str = "\
The Dark Side attacks, unless the cards' sides say otherwise. Each player rerolls as is best for them.

Examples:
  cardc odds --power 5 --health 3
  cardc odds --power 6 --critical-hit 2 --accuracy 1 --parry 1 --fury 2
  cardc odds rim.txt --attacker \"Rim Picket\" --defender \"Ore Barge\"
  cardc odds rim.txt --power 4 --lucky 1 --defender \"Ore Barge\"";

const BAR_WIDTH: f64 = 40.0;
/// The histogram leaves out the ends that would show as 0.00%.
const VISIBLE: f64 = 0.000_05;

#[derive(Serialize)]
struct Answer<'a> {
    #[serde(flatten)]
    odds: &'a cardc_core::Odds,
    attacker: Option<&'a Duelist>,
    defender: Option<&'a Duelist>,
}

impl Odds {
    pub fn run(self, terminal: &mut Terminal) -> Outcome {
        let (attacker, defender) = (self.attacker.as_deref(), self.defender.as_deref());
        if let Some(game) = self.cards.common.game {
            Duel::is_possible_in(game)?;
        }
        if self.power.is_none() && attacker.is_none() {
            return Err(InputError::new("odds", "say what attacks, as in --power 5 or --attacker \"Rim Picket\""));
        }
        let mut duel = None;
        if attacker.or(defender).is_some() {
            let project = self.cards.compile(terminal)?;
            Duel::is_possible_in(project.game())?;
            if render::refuses_any(terminal, &project, attacker.into_iter().chain(defender), self.cards.json()) {
                return Ok(Verdict::Faults);
            }
            duel = Some(project.duel(attacker, defender)?);
        } else if !self.cards.paths.is_empty() {
            terminal.note("note: no card is named with --attacker or --defender, so the paths are not read");
        }
        let odds = self.attack(duel.as_ref())?.odds().map_err(|error| InputError::new("odds", error.to_string()))?;
        if duel.as_ref().is_some_and(|duel| !duel.can_reach) {
            terminal.note("note: these units share no arena, so this attack needs an effect that allows it");
        }
        let (attacker, defender) = duel.map_or((None, None), |duel| (duel.attacker, duel.defender));
        let answer = Answer { odds: &odds, attacker: attacker.as_ref(), defender: defender.as_ref() };
        if self.cards.json() {
            terminal.json(&answer);
        } else {
            show(terminal, &answer);
        }
        Ok(Verdict::Fine)
    }

    fn attack(&self, duel: Option<&Duel>) -> Result<Attack, InputError> {
        if self.power.is_none() && !duel.is_some_and(|duel| duel.knows_power) {
            return Err(InputError::new("--attacker", "this card's power is set by its text; give it with --power"));
        }
        let mut attack = duel.map_or_else(Attack::default, |duel| duel.attack);
        attack.power = self.power.unwrap_or(attack.power);
        attack.accuracy = self.accuracy.unwrap_or(attack.accuracy);
        attack.critical_hit = self.critical_hit.unwrap_or(attack.critical_hit);
        attack.fury = self.fury.unwrap_or(attack.fury);
        attack.lucky = self.lucky.unwrap_or(attack.lucky);
        attack.armor |= self.armor;
        attack.shields = self.shields.unwrap_or(attack.shields);
        attack.parry = self.parry.unwrap_or(attack.parry);
        attack.defender_lucky = self.defender_lucky.unwrap_or(attack.defender_lucky);
        attack.health = self.health.or(attack.health);
        Ok(attack)
    }
}

fn show(terminal: &mut Terminal, answer: &Answer) {
    let (odds, attack) = (answer.odds, &answer.odds.attack);
    let keyword = |name: &str, number: i64| (number != 0).then(|| format!("{name} {number}"));
    let attacker = [
        Some(format!("power {}", attack.power)),
        keyword("Accuracy", attack.accuracy.into()),
        keyword("Critical Hit", attack.critical_hit.into()),
        keyword("Fury", attack.fury.into()),
        keyword("Lucky", attack.lucky.into()),
    ];
    let defender = [
        attack.health.map(|health| format!("health {health}")),
        attack.armor.then(|| "Armor".to_owned()),
        keyword("Shields", attack.shields.into()),
        keyword("Parry", attack.parry.into()),
        keyword("Lucky", attack.defender_lucky.into()),
    ];
    show_unit(terminal, "Attacker", answer.attacker, attacker);
    show_unit(terminal, "Defender", answer.defender, defender);
    let dice = if odds.dice == 1 { "1 die".to_owned() } else { format!("{} dice", odds.dice) };
    let hits = match odds.hits_on {
        ..=1 => "every face hits".to_owned(),
        6 => "only a 6 hits".to_owned(),
        7.. => "no face hits".to_owned(),
        face => format!("a {face} or more hits"),
    };
    terminal.line(format!("The attacker rolls {dice}, and {hits}."));
    if attack.lucky > 0 && attack.defender_lucky > 0 {
        let first = if attack.light_attacks { "defender" } else { "attacker" };
        terminal.line(format!("The {first}, as the Dark Side, rerolls first."));
    }
    terminal.line("");
    show_histogram(terminal, odds);
    terminal.line("");
    terminal.styled(&[(PLAIN, "Mean damage: "), (BOLD, &format!("{:.2}", odds.mean))]);
    if let (Some(discard), Some(at_best)) = (odds.discard.map(percent), odds.discard_if_rerolled_for.map(percent)) {
        let other = format!(", or {at_best} if the dice are rerolled for that alone");
        let other = if at_best == discard { "" } else { &other };
        terminal.styled(&[(PLAIN, "Chance to discard: "), (BOLD, &discard), (PLAIN, other)]);
    }
}

fn show_unit(terminal: &mut Terminal, role: &str, card: Option<&Duelist>, numbers: [Option<String>; 5]) {
    let name = card.map(|card| render::full_name(&card.name, &card.set));
    let parts: Vec<String> = name.into_iter().chain(numbers.into_iter().flatten()).collect();
    if !parts.is_empty() {
        terminal.styled(&[(BOLD, role), (PLAIN, ": "), (PLAIN, &parts.join(", "))]);
    }
    for ability in card.iter().flat_map(|card| &card.abilities) {
        let (style, label) = match ability.bearing {
            Bearing::Counted => (PLAIN, "counted"),
            Bearing::NoEffect => (FAINT, "no effect here"),
            _ => (YELLOW, "NOT counted"),
        };
        terminal.styled(&[(style, &format!("  {label:<16}")), (PLAIN, &ability.english)]);
    }
}

fn show_histogram(terminal: &mut Terminal, odds: &cardc_core::Odds) {
    let highest = odds.distribution.iter().copied().fold(0.0, f64::max);
    let is_visible = |chance: &f64| *chance >= VISIBLE;
    let first = odds.distribution.iter().position(is_visible).unwrap_or(0);
    let last = odds.distribution.iter().rposition(is_visible).unwrap_or(0);
    terminal.styled(&[(FAINT, "Damage    Chance   At least")]);
    for damage in first..=last {
        let (chance, at_least) = (odds.distribution[damage], odds.at_least[damage]);
        let bar = "█".repeat((chance / highest * BAR_WIDTH).round() as usize);
        terminal.line(format!("{damage:>6} {:>9} {:>10}  {bar}", percent(chance), percent(at_least)).trim_end());
    }
    if first > 0 && odds.distribution[..first].iter().any(|chance| *chance > 0.0) || last + 1 < odds.distribution.len()
    {
        terminal.styled(&[(FAINT, "Any other amount has a chance under 0.01%.")]);
    }
}

/// Only what can't happen shows as 0.00%.
fn percent(chance: f64) -> String {
    if chance > 0.0 && chance < VISIBLE { "<0.01%".into() } else { format!("{:.2}%", chance * 100.0) }
}
