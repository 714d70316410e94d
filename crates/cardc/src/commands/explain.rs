use cardc_core::{CardExplanation, Explanation};
use clap::Args;
use serde_json::json;

use super::{Outcome, Verdict};
use crate::options::Cards;
use crate::render;
use crate::terminal::{BOLD, FAINT, PLAIN, Terminal};

/// Show how cards are understood
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Explain {
    #[command(flatten)]
    cards: Cards,
    /// A card to explain; give it again for another [default: all that compile]
    #[arg(long, value_name = "NAME")]
    card: Vec<String>,
}

const EXAMPLES: &str = "\
Examples:
  cardc explain rim.txt
  cardc explain rim.txt --card \"Kessa Vane (A)\"
  cardc explain sets --card \"Hull Plating {RIM}\" --format json";

impl Explain {
    pub fn run(self, terminal: &mut Terminal) -> Outcome {
        let workspace = self.cards.open(terminal)?;
        let (project, scope) = (workspace.compile()?, workspace.scope()?);
        let Explanation { mut cards, refused, .. } = project.explain(&self.card)?;
        if let Some(scope) = scope.as_ref().filter(|_| self.card.is_empty()) {
            cards.retain(|card| scope.holds(&card.name, &card.set));
        }
        if self.cards.json() {
            terminal.json(&json!({ "cards": cards, "refused": refused, "diagnostics": render::errors_of(&refused) }));
        } else {
            cards.iter().for_each(|card| explain(terminal, card));
            render::refused(terminal, &refused);
        }
        if self.card.is_empty() {
            render::note_own_errors(terminal, &workspace, &project, scope.as_ref());
        }
        Ok(Verdict::fine_if(refused.is_empty()))
    }
}

fn explain(terminal: &mut Terminal, card: &CardExplanation) {
    terminal.styled(&[(BOLD, &render::full_name(&card.name, &card.set))]);
    terminal.line(format!("  {}", render::face(&card.face)));
    for (title, text) in
        [("Printed", Some(&card.text).filter(|text| !text.is_empty())), ("Errata", card.errata.as_ref())]
    {
        render::section(
            terminal,
            title,
            text.into_iter().flat_map(|text| text.split(" | ")).map(|line| format!("| {line}")),
        );
    }
    abilities(terminal, card);
    render::section(
        terminal,
        "Repairs",
        card.repairs.iter().map(|slip| format!("\"{}\" is read as \"{}\"", slip.printed, slip.read_as)),
    );
    render::section(terminal, "Reminders left out", &card.reminders);
    let keywords =
        card.keywords.iter().map(|used| format!("{} = {} (copies: {})", used.keyword, used.definition, used.copies));
    render::section(terminal, "Keywords", keywords);
    terminal.line("");
}

pub fn abilities(terminal: &mut Terminal, card: &CardExplanation) {
    terminal.styled(&[(FAINT, if card.english.is_empty() { "  No abilities" } else { "  Understood as" })]);
    for (index, (english, ability)) in card.english.iter().zip(&card.abilities).enumerate() {
        terminal.line(format!("  {:>3}. {english}", index + 1));
        for (name, value) in ability.details() {
            terminal.styled(&[(FAINT, &format!("         {name}: ")), (PLAIN, value)]);
        }
    }
}
