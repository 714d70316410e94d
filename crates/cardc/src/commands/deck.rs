use std::path::PathBuf;

use clap::Args;
use serde::Serialize;
use serde_json::json;

use super::{Outcome, Verdict};
use crate::options::Cards;
use crate::render::{self, count};
use crate::terminal::{PLAIN, RED, Terminal};

/// Check decks against the deck rules
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Deck {
    #[command(flatten)]
    cards: Cards,
    /// A deck, as a text list or a .dek file; give it again for another [default: the example decks]
    #[arg(long, value_name = "FILE")]
    deck: Vec<PathBuf>,
}

const EXAMPLES: &str = "\
Examples:
  cardc deck rim.txt --deck smugglers.dek
  cardc deck sets --deck dark.txt --deck light.txt";

#[derive(Serialize)]
struct Judged<'d> {
    #[serde(flatten)]
    deck: &'d cardc_api::Deck,
    legal: bool,
}

impl Deck {
    pub fn run(self, terminal: &mut Terminal) -> Outcome {
        let (_, decks) = self.cards.compile_with_decks(&self.deck, terminal)?;
        if self.cards.json() {
            let decks: Vec<_> = decks.iter().map(|deck| Judged { deck, legal: deck.is_legal() }).collect();
            terminal.json(&json!({ "decks": decks }));
        } else {
            decks.iter().for_each(|deck| show(terminal, deck));
        }
        Ok(Verdict::fine_if(decks.iter().all(cardc_api::Deck::is_legal)))
    }
}

fn show(terminal: &mut Terminal, deck: &cardc_api::Deck) {
    render::diagnostics(terminal, &deck.diagnostics);
    for fault in &deck.faults {
        terminal.styled(&[(RED, &format!("error[{}]", fault.code)), (PLAIN, &format!(": {}", fault.message))]);
    }
    let side = deck.side.map_or("Neutral".to_owned(), |side| format!("{} Side", side.name()));
    let (file, cards) = (&deck.file, count(deck.cards as usize, "card"));
    terminal.line(if deck.is_legal() {
        format!("{file} is a legal {side} deck of {cards}.")
    } else if deck.is_playable() {
        format!("{file}, a {side} deck of {cards}, is not legal: {}.", count(deck.faults.len(), "fault"))
    } else {
        format!(
            "{file} can't be played: {}. The other deck rules apply once its list is mended.",
            render::tally(&deck.diagnostics)
        )
    });
}
