use std::cmp::Reverse;

use cardc_api::{BlockingPhrase, Summary, Tally, TextBox};
use clap::builder::NonEmptyStringValueParser;
use clap::{Args, ValueEnum};
use serde_json::json;

use super::{Outcome, Verdict, explain};
use crate::files;
use crate::options::Cards;
use crate::render::{self, count};
use crate::terminal::{BOLD, Terminal};

/// Compile cards, and show their errors and warnings
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Check {
    #[command(flatten)]
    cards: Cards,
    /// Count the cards of each set, and rank the phrases that block the most
    #[arg(long, conflicts_with = "text")]
    summary: bool,
    /// Check this one text box; any paths only lend it their keywords and names
    #[arg(long, allow_hyphen_values = true, value_parser = NonEmptyStringValueParser::new())]
    text: Option<String>,
    /// The game of the text box
    #[arg(long, value_enum, ignore_case = true, requires = "text")]
    game: Option<Game>,
    /// The type of its card, with any subtypes after " - " [default: Character]
    #[arg(long = "type", value_name = "TYPE", requires = "text")]
    type_line: Option<String>,
    /// The name of its card, if the text uses it
    #[arg(long, requires = "text", value_parser = NonEmptyStringValueParser::new())]
    name: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Game {
    Swtcg,
}

const EXAMPLES: &str = "\
Examples:
  cardc check rim.txt
  cardc check sets --summary
  cardc check --text \"Pay 2 Force -> Evade 2\"
  cardc check --text \"Draw 2 cards.\" --type Mission";

/// How many phrases each ranking shows.
const RANKED: usize = 20;

impl Check {
    pub fn run(self, terminal: &mut Terminal) -> Outcome {
        if let Some(text) = &self.text {
            return self.check_text(text, terminal);
        }
        let project = self.cards.compile(terminal)?;
        let (diagnostics, compiled, refused) = (project.diagnostics(), project.card_count(), project.refused());
        if self.cards.json() {
            let mut result = json!({ "diagnostics": diagnostics, "compiled": compiled, "refused": refused });
            if self.summary {
                result["summary"] = json!(project.summary());
            }
            terminal.json(&result);
        } else {
            if self.summary {
                summary(terminal, project.summary())
            } else {
                render::diagnostics(terminal, diagnostics)
            }
            let cards = count(compiled + refused.len(), "card");
            terminal.line(format!("{compiled} of {cards} compiled: {}.", render::tally(diagnostics)));
        }
        Ok(Verdict::fine_if(!project.has_errors()))
    }

    fn check_text(&self, text: &str, terminal: &mut Terminal) -> Outcome {
        let mut text_box = match self.game {
            Some(Game::Swtcg) | None => TextBox::new(text),
        };
        text_box.type_line = self.type_line.clone().unwrap_or(text_box.type_line);
        text_box.name = self.name.clone().unwrap_or(text_box.name);
        let mut checked = text_box.check(&files::gather(&self.cards.paths)?, self.cards.common.edition())?;
        checked.diagnostics.iter_mut().for_each(|diagnostic| diagnostic.card.clone_from(&self.name));
        if self.cards.json() {
            let english = checked.card.as_ref().map(|card| &card.english);
            terminal.json(&json!({ "diagnostics": checked.diagnostics, "english": english }));
        } else {
            render::diagnostics(terminal, &checked.diagnostics);
            if let Some(card) = &checked.card {
                explain::abilities(terminal, card);
            }
            let verdict = if checked.card.is_some() { "compiles" } else { "is refused" };
            let (type_line, tally) = (&text_box.type_line, render::tally(&checked.diagnostics));
            terminal.line(format!("On a card of type {type_line}, the text {verdict}: {tally}."));
            if checked.card.is_none() && self.type_line.is_none() {
                terminal.note("note: --type gives the card another type, and --name a name");
            }
        }
        Ok(Verdict::fine_if(checked.card.is_some()))
    }
}

fn summary(terminal: &mut Terminal, mut summary: Summary) {
    let code = |set: &str| if set.is_empty() { "(unread)".to_owned() } else { render::cut(set) };
    let width = summary.sets.iter().map(|set| code(&set.set).chars().count()).fold(3, usize::max);
    let row = |name: &str, tally: Tally| {
        let Tally { cards, compiled, mistake, wording, rules, .. } = tally;
        // Rounded down, so that 100% means all.
        let share = (compiled * 100).checked_div(cards).unwrap_or(100);
        format!("{name:width$}  {cards:>5}  {compiled:>8} {share:>4}%  {mistake:>7}  {wording:>7}  {rules:>5}")
    };
    terminal.styled(&[(BOLD, &format!("{:width$}  Cards  Compiled        Mistake  Wording  Rules", "Set"))]);
    summary.sets.iter().for_each(|set| terminal.line(row(&code(&set.set), set.tally)));
    if summary.sets.len() > 1 {
        terminal.line(row("All", summary.total));
    }
    terminal.line("");
    if summary.total.refused > 0 {
        terminal.line("A card is refused for a mistake, for wording that the language does not have,");
        terminal.line("or for something that the rules do not allow.");
        terminal.line("");
    }
    ranking(terminal, "Phrases that block the most cards", &summary.phrases);
    summary.phrases.retain(|phrase| phrase.alone > 0);
    summary.phrases.sort_by_key(|phrase| Reverse(phrase.alone));
    ranking(terminal, "Phrases that alone block the most cards", &summary.phrases);
}

fn ranking(terminal: &mut Terminal, title: &str, phrases: &[BlockingPhrase]) {
    if phrases.is_empty() {
        return;
    }
    terminal.styled(&[(BOLD, title)]);
    terminal.line("Cards  Alone");
    for BlockingPhrase { cards, alone, phrase, example, .. } in phrases.iter().take(RANKED) {
        terminal.line(format!("{cards:>5}  {alone:>5}  \"{phrase}\", as in {}", render::cut(example)));
    }
    if phrases.len() > RANKED {
        terminal.line(format!("and {} more, which --format json lists", phrases.len() - RANKED));
    }
    terminal.line("");
}
