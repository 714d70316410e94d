use std::io::ErrorKind;
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;

use cardc_core::InputError;
use clap::Args;

use super::{Outcome, Verdict};
use crate::files;
use crate::options::Cards;
use crate::terminal::Terminal;

/// Write, try, playtest and print cards in your browser
#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("format", |format| format.hide(true)))]
pub struct Studio {
    #[command(flatten)]
    cards: Cards,
    /// A deck to offer; give it again for another [default: the project's, and those in the folders]
    #[arg(long, value_name = "FILE")]
    deck: Vec<PathBuf>,
    /// The port on 127.0.0.1 [default: any that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address, and open no browser
    #[arg(long)]
    no_open: bool,
}

const EXAMPLES: &str = "\
Examples:
  cardc studio
  cardc studio rim.txt --deck dark.txt --deck light.txt
  cardc studio sets --port 8080 --no-open";

impl Studio {
    pub fn run(self, terminal: &mut Terminal) -> Outcome {
        let workspace = self.cards.open(terminal)?;
        // Cards can be written before there is any deck.
        let decks = self.cards.deck_files(&self.deck).unwrap_or_default();
        let studio = cardc_studio::Studio::open(workspace, &decks, self.cards.arguments())?;
        let failed = |error: std::io::Error| match error.kind() {
            ErrorKind::AddrInUse => InputError::new("--port", "another program uses this port; name another, or none"),
            _ => files::failed("--port", &error),
        };
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, self.port.unwrap_or(0))).map_err(failed)?;
        let address = format!("http://{}/", listener.local_addr().map_err(failed)?);
        terminal.line(&address);
        terminal.note("The studio is at this address for as long as this runs. Ctrl+C ends it.");
        if !self.no_open && open::that_detached(&address).is_err() {
            terminal.note("note: no browser could be opened; copy the address into one");
        }
        studio.serve(listener).map_err(|error| files::failed(address, &error))?;
        Ok(Verdict::Fine)
    }
}
