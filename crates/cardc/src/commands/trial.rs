use std::num::NonZeroUsize;
use std::thread;

use cardc_core::{AbilityTrial, CardTrial, Trials};
use clap::Args;
use serde_json::json;

use super::{Outcome, Verdict};
use crate::options::Cards;
use crate::render;
use crate::terminal::{BOLD, GREEN, PLAIN, RED, Terminal};
use crate::workspace::own_refused;

/// Stage a game for each ability, and show what it did
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Try {
    #[command(flatten)]
    cards: Cards,
    /// A card to try; give it again for another [default: all that compile, in brief]
    #[arg(long, value_name = "NAME")]
    card: Vec<String>,
    /// Show each game even without --card
    #[arg(long)]
    logs: bool,
}

const EXAMPLES: &str = "\
Examples:
  cardc try rim.txt
  cardc try rim.txt --card \"Kessa Vane (A)\"";

impl Try {
    pub fn run(self, terminal: &mut Terminal) -> Outcome {
        let workspace = self.cards.open(terminal)?;
        let (project, scope) = (workspace.compile()?, workspace.scope()?);
        let threads = thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        let trials = match scope.as_ref().filter(|_| self.card.is_empty()) {
            Some(scope) => scope.try_cards(&project, threads),
            None => project.try_cards(&self.card, threads)?,
        };
        if self.cards.json() {
            let Trials { cards, refused, .. } = &trials;
            terminal.json(&json!({ "cards": cards, "refused": refused, "diagnostics": render::errors_of(refused) }));
        } else {
            self.show(terminal, &trials);
        }
        if self.card.is_empty() {
            render::note_own_errors(terminal, &workspace, &project, scope.as_ref());
        }
        let are_all_refused = trials.cards.is_empty() && !own_refused(&project, scope.as_ref()).is_empty();
        Ok(Verdict::fine_if(trials.passed() && !are_all_refused))
    }

    fn show(&self, terminal: &mut Terminal, trials: &Trials) {
        let in_full = self.logs || !self.card.is_empty();
        trials.cards.iter().for_each(|card| if in_full { games(terminal, card) } else { misses(terminal, card) });
        render::refused(terminal, &trials.refused);
        let (fired, all) = (trials.abilities().filter(|ability| ability.fired).count(), trials.abilities().count());
        if all > 0 || trials.refused.is_empty() {
            terminal.line(format!("{fired} of {all} {} fired.", if all == 1 { "ability" } else { "abilities" }));
        }
        if !in_full {
            terminal.note("note: --card NAME shows the games of one card, and --logs those of all");
        }
    }
}

fn games(terminal: &mut Terminal, card: &CardTrial) {
    terminal.styled(&[(BOLD, &render::full_name(&card.name, &card.set))]);
    if card.abilities.is_empty() {
        terminal.line("  No abilities");
        terminal.line("");
    }
    for (index, ability) in card.abilities.iter().enumerate() {
        terminal.styled(&[(BOLD, &format!("  {}. {}", index + 1, ability.english))]);
        render::section(terminal, "Position", &ability.position);
        render::section(terminal, "Log", &ability.log);
        verdict(terminal, ability);
        terminal.line("");
    }
}

fn misses(terminal: &mut Terminal, card: &CardTrial) {
    for (index, ability) in card.abilities.iter().enumerate().filter(|(_, ability)| !ability.fired) {
        terminal.styled(&[(BOLD, &render::full_name(&card.name, &card.set))]);
        terminal.line(format!("  {}. {}", index + 1, ability.english));
        verdict(terminal, ability);
        terminal.line("");
    }
}

fn verdict(terminal: &mut Terminal, ability: &AbilityTrial) {
    let (style, word) = if ability.fired { (GREEN, "Fired") } else { (RED, "Never fired") };
    terminal.styled(&[(PLAIN, "  "), (style, word)]);
    ability.evidence.iter().chain(&ability.remark).for_each(|line| terminal.line(format!("    {line}")));
}
