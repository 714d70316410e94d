//! The `cardc` command. It reads files, hands them to `cardc-core`, and prints what comes back.

mod commands;
mod matchup;
mod options;
mod render;
mod terminal;

use std::process::ExitCode;

use cardc_workspace::{files, workspace};
use clap::Parser;

use crate::commands::{Command, Verdict};
use crate::terminal::Terminal;

/// A compile makes many small allocations, and takes an eighth longer with the system's allocator.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Compiles the printed text of trading cards, and plays it.
#[derive(Parser)]
#[command(name = "cardc", version, arg_required_else_help = true, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

const EXAMPLES: &str = "\
Examples:
  cardc play                                   Watch a game of the example set
  cardc init                                   Start a set of your own
  cardc studio rim.txt                         Write, try and print cards in your browser
  cardc check rim.txt                          Find the faults in a set
  cardc check rim.txt --fix                    Mend those that can be mended safely
  cardc check --text \"Pay 2 Force -> Evade 2\"  Check one text box
  cardc explain rim.txt --card \"Kessa Vane\"    See how a card is understood
  cardc try rim.txt --card \"Kessa Vane\"        See its abilities at work
  cardc sim --games 500                        See which of two decks wins more often
  cardc odds --power 5 --health 3              Work out the odds of an attack

Exit status:
  0  all is well
  1  errors in the cards or decks, a failed scenario, an endless loop, or an ability that never fired
  2  a wrong call, or a file that can't be read or written";

fn main() -> ExitCode {
    hush_spreadsheet_panics();
    let command = Arguments::parse().command;
    let worker = std::thread::Builder::new().stack_size(cardc_core::STACK_BYTES).spawn(move || run(command));
    match worker.map(std::thread::JoinHandle::join) {
        Ok(Ok(code)) => code,
        Ok(Err(panic)) => std::panic::resume_unwind(panic),
        Err(error) => failure(&error),
    }
}

/// calamine panics on some damaged files. That is caught, and told as an error of the file.
fn hush_spreadsheet_panics() {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !panic.location().is_some_and(|place| place.file().contains("calamine")) {
            usual(panic);
        }
    }));
}

fn run(command: Command) -> ExitCode {
    let mut terminal = Terminal::new();
    let result = command.run(&mut terminal);
    match (result, terminal.finish()) {
        (Err(error), _) | (_, Err(error)) => failure(&error),
        (Ok(Verdict::Fine), Ok(())) => ExitCode::SUCCESS,
        (Ok(Verdict::Faults), Ok(())) => ExitCode::from(1),
    }
}

fn failure(error: &dyn std::error::Error) -> ExitCode {
    terminal::complain(&error.to_string());
    ExitCode::from(2)
}
