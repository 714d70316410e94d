//! One file for each command.

mod build;
mod check;
mod completions;
mod convert;
mod deck;
mod diff;
mod explain;
mod fmt;
mod init;
mod lsp;
mod odds;
mod play;
mod schema;
mod search;
mod sim;
mod studio;
mod test;
mod trial;

use cardc_core::InputError;
use clap::Subcommand;

use crate::terminal::Terminal;

#[derive(Subcommand)]
pub enum Command {
    Studio(studio::Studio),
    Check(check::Check),
    Build(build::Build),
    Explain(explain::Explain),
    Test(test::Test),
    Try(trial::Try),
    Play(play::Play),
    Sim(sim::Sim),
    Odds(odds::Odds),
    Deck(deck::Deck),
    Diff(diff::Diff),
    Search(search::Search),
    Init(init::Init),
    Fmt(fmt::Fmt),
    Convert(convert::Convert),
    Lsp(lsp::Lsp),
    Schema(schema::Schema),
    Completions(completions::Completions),
}

/// What a command that could do its work has found.
pub enum Verdict {
    Fine,
    Faults,
}

pub type Outcome = Result<Verdict, InputError>;

impl Command {
    pub fn run(self, terminal: &mut Terminal) -> Outcome {
        match self {
            Self::Studio(command) => command.run(terminal),
            Self::Lsp(command) => command.run(),
            Self::Schema(command) => command.run(terminal),
            Self::Completions(command) => command.run(terminal),
            Self::Check(command) => command.run(terminal),
            Self::Build(command) => command.run(terminal),
            Self::Explain(command) => command.run(terminal),
            Self::Test(command) => command.run(terminal),
            Self::Try(command) => command.run(terminal),
            Self::Play(command) => command.run(terminal),
            Self::Sim(command) => command.run(terminal),
            Self::Odds(command) => command.run(terminal),
            Self::Deck(command) => command.run(terminal),
            Self::Diff(command) => command.run(terminal),
            Self::Search(command) => command.run(terminal),
            Self::Init(command) => command.run(terminal),
            Self::Fmt(command) => command.run(terminal),
            Self::Convert(command) => command.run(terminal),
        }
    }
}

impl Verdict {
    fn fine_if(fine: bool) -> Self {
        if fine { Self::Fine } else { Self::Faults }
    }
}
