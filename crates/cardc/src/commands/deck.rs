use std::path::PathBuf;

use cardc_core::{InputError, PlayFormat, Project};
use clap::Args;
use serde::Serialize;
use serde_json::json;

use super::{Outcome, Verdict};
use crate::files;
use crate::options::Cards;
use crate::render::{self, count};
use crate::terminal::{PLAIN, RED, Terminal};

/// Check decks against the deck rules
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Deck {
    #[command(flatten)]
    cards: Cards,
    /// A deck, as a text list, a .dek file or JSON; give it again for another [default: the project's, or the example decks]
    #[arg(long, value_name = "FILE")]
    deck: Vec<PathBuf>,
    /// Keep to the sets of this play format, and to what it bans and restricts; in Unlimited premier, sealed or draft
    #[arg(long, value_name = "NAME")]
    legal_in: Option<String>,
    /// The file that lists the play formats [default: formats.txt beside the sets, or one folder up]
    #[arg(long, value_name = "FILE", requires = "legal_in")]
    formats: Option<PathBuf>,
}

const EXAMPLES: &str = "\
Examples:
  cardc deck rim.txt --deck smugglers.dek
  cardc deck sets --deck dark.txt --deck light.txt
  cardc deck sets --deck dark.txt --legal-in Vintage
  cardc deck sets --deck convoy.json --legal-in sealed";

#[derive(Serialize)]
struct Judged<'d> {
    #[serde(flatten)]
    deck: &'d cardc_core::Deck,
    legal: bool,
}

impl Deck {
    pub fn run(self, terminal: &mut Terminal) -> Outcome {
        let lists = self.cards.read_decks(&self.cards.deck_files(&self.deck)?)?;
        let project = self.cards.compile(terminal)?;
        let format = self.play_format(&project)?;
        let decks: Vec<_> = lists.iter().map(|list| project.deck(list, format.as_ref())).collect::<Result<_, _>>()?;
        let label = format.as_ref().map(PlayFormat::label);
        if self.cards.json() {
            let decks: Vec<_> = decks.iter().map(|deck| Judged { deck, legal: deck.is_legal() }).collect();
            terminal.json(&json!({ "decks": decks, "legal_in": label }));
        } else {
            decks.iter().for_each(|deck| show(terminal, deck, label));
        }
        Ok(Verdict::fine_if(decks.iter().all(cardc_core::Deck::is_legal)))
    }

    fn play_format(&self, project: &Project) -> Result<Option<PlayFormat>, InputError> {
        let own = project.play_formats();
        match &self.legal_in {
            None => Ok(own.into_iter().next()),
            Some(name) if own.is_empty() || self.formats.is_some() => self.listed_format(name).map(Some),
            Some(name) => {
                let found = own.iter().find(|format| format.label().eq_ignore_ascii_case(name.trim()));
                let names = Vec::from_iter(own.iter().map(PlayFormat::label)).join(", ");
                let cause = format!("no play format is named \"{}\"; there are: {names}", render::cut(name));
                found.cloned().map(Some).ok_or_else(|| InputError::new("--legal-in", cause))
            }
        }
    }

    fn listed_format(&self, name: &str) -> Result<PlayFormat, InputError> {
        let cause = "there is no formats.txt beside the sets; name the file with --formats";
        let paths = match self.cards.manifest()? {
            Some(manifest) if self.cards.paths.is_empty() => [manifest.paths()?, manifest.context()?].concat(),
            Some(_) | None => self.cards.paths.clone(),
        };
        let file = self.formats.clone().or_else(|| files::near(&paths, "formats.txt"));
        PlayFormat::find(&files::read(&file.ok_or_else(|| InputError::new("--legal-in", cause))?)?, name)
    }
}

fn show(terminal: &mut Terminal, deck: &cardc_core::Deck, format: Option<&str>) {
    render::diagnostics(terminal, &deck.diagnostics);
    for fault in &deck.faults {
        terminal.styled(&[(RED, &format!("error[{}]", fault.code)), (PLAIN, &format!(": {}", fault.message))]);
    }
    let side = deck.identity.side.map(|side| format!("{side} ")).unwrap_or_default();
    let format = format.map(|label| format!(" in {label}")).unwrap_or_default();
    let (file, cards) = (&deck.file, count(deck.cards as usize, "card"));
    terminal.line(if deck.is_legal() {
        format!("{file} is a legal {side}deck of {cards}{format}.")
    } else if deck.is_playable() {
        format!("{file}, a {side}deck of {cards}, is not legal{format}: {}.", count(deck.faults.len(), "fault"))
    } else {
        format!(
            "{file} can't be played: {}. The other deck rules apply once its list is mended.",
            render::tally(&deck.diagnostics)
        )
    });
}
