use std::io::{self, BufRead};
use std::path::PathBuf;

use cardc_api::{Deck, Diagnostic, Ending, Game, GameOptions, InputError, Prompt, Side};
use clap::{Args, ValueEnum};
use serde::Serialize;
use serde_json::json;

use super::{Outcome, Verdict};
use crate::options::Cards;
use crate::terminal::{BOLD, FAINT, Terminal};
use crate::{files, render};

/// Play one game, and show its log
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Play {
    #[command(flatten)]
    cards: Cards,
    /// A deck, as a text list or a .dek file; give two [default: the example decks]
    #[arg(long, value_name = "FILE")]
    deck: Vec<PathBuf>,
    /// The same seed gives the same game
    #[arg(long, value_name = "N", default_value_t = GameOptions::default().seed)]
    seed: u64,
    /// Take this seat yourself; bots play the rest
    #[arg(long, value_enum, value_name = "SIDE", ignore_case = true)]
    human: Option<Seat>,
    /// Leave the game unfinished after so many turns
    #[arg(long, value_name = "N", default_value_t = GameOptions::default().max_turns)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=10_000))]
    max_turns: u32,
}

#[derive(Clone, Copy, ValueEnum)]
enum Seat {
    Dark,
    Light,
}

const EXAMPLES: &str = "\
Examples:
  cardc play
  cardc play --human light --seed 7
  cardc play rim.txt --deck dark.txt --deck light.dek --seed 2";

#[derive(Serialize)]
struct Played<'a> {
    seed: u64,
    dark: &'a str,
    light: &'a str,
    #[serde(flatten)]
    ending: &'a Option<Ending>,
    log: Vec<String>,
    diagnostics: Vec<&'a Diagnostic>,
}

impl Play {
    pub fn run(self, terminal: &mut Terminal) -> Outcome {
        if self.human.is_some() && self.cards.json() {
            return Err(InputError::new("--human", "a game with a human player can't be printed as JSON"));
        }
        let two_decks = || InputError::new("--deck", "a game needs two decks, as in --deck dark.txt --deck light.txt");
        if self.deck.len() != 2 && !(self.deck.is_empty() && self.cards.paths.is_empty()) {
            return Err(two_decks());
        }
        let (project, decks) = self.cards.compile_with_decks(&self.deck, None, terminal)?;
        let [first, second] = &decks[..] else { return Err(two_decks()) };
        let diagnostics: Vec<_> = decks.iter().flat_map(|deck| &deck.diagnostics).collect();
        if !decks.iter().all(Deck::is_playable) {
            self.refuse(terminal, &decks, diagnostics);
            return Ok(Verdict::Faults);
        }
        let mut game = Game::new(&project, [first, second], self.options())?;
        decks.iter().for_each(|deck| note_faults(terminal, deck));
        let [dark, light] =
            if game.seats()[0] == Side::Dark { [&first.file, &second.file] } else { [&second.file, &first.file] };
        if self.cards.json() {
            terminal.json(&Played {
                seed: self.seed,
                dark,
                light,
                ending: &game.ending(),
                log: game.log(0),
                diagnostics,
            });
        } else {
            terminal
                .styled(&[(BOLD, &format!("Dark plays {dark}, and Light plays {light}. The seed is {}.", self.seed))]);
            follow(terminal, &mut game)?;
        }
        Ok(Verdict::fine_if(!game.ending().is_some_and(|ending| ending.endless_loop)))
    }

    fn options(&self) -> GameOptions {
        let mut options = GameOptions::default();
        options.seed = self.seed;
        options.max_turns = self.max_turns;
        options.human = self.human.map(|seat| match seat {
            Seat::Dark => Side::Dark,
            Seat::Light => Side::Light,
        });
        options
    }

    fn refuse(&self, terminal: &mut Terminal, decks: &[Deck], diagnostics: Vec<&Diagnostic>) {
        if self.cards.json() {
            return terminal.json(&json!({ "diagnostics": diagnostics }));
        }
        render::diagnostics(terminal, diagnostics);
        for deck in decks.iter().filter(|deck| !deck.is_playable()) {
            terminal.line(format!("{} can't be played: {}.", deck.file, render::tally(&deck.diagnostics)));
        }
    }
}

/// A designer tries cards in small or lopsided decks, so the deck rules do not stop a game.
fn note_faults(terminal: &mut Terminal, deck: &Deck) {
    for warning in &deck.diagnostics {
        terminal.note(format!("note: {}: {}", render::position(&warning.place), warning.message));
    }
    if !deck.is_legal() {
        terminal.note(format!("note: {} is not a legal deck; `cardc deck` shows why", deck.file));
    }
}

/// Prints the log, and asks the human player at each decision.
fn follow(terminal: &mut Terminal, game: &mut Game) -> Result<(), InputError> {
    let (mut shown, mut last) = (0, String::new());
    loop {
        for line in game.log(shown) {
            terminal.line(&line);
            (shown, last) = (shown + 1, line);
        }
        let Some(prompt) = game.prompt() else { break };
        match ask(terminal, &prompt)? {
            Some(option) => game.choose(option)?,
            None => break,
        }
    }
    let outcome = game.ending().map_or("You leave the game.".to_owned(), |ending| ending.outcome);
    // The log has a line of its own for a win.
    if !last.contains(outcome.trim_end_matches('.')) {
        terminal.styled(&[(BOLD, &outcome)]);
    }
    Ok(())
}

/// The index of the chosen option, or `None` if the player has left.
fn ask(terminal: &mut Terminal, prompt: &Prompt) -> Result<Option<usize>, InputError> {
    terminal.line("");
    terminal.styled(&[(BOLD, "Your decision: "), (BOLD, &prompt.question)]);
    for (index, option) in prompt.options.iter().enumerate() {
        terminal.line(format!(
            "{:>4}. {option}{}",
            index + 1,
            if prompt.default == Some(index) { " (Enter)" } else { "" }
        ));
    }
    loop {
        let last = prompt.options.len();
        terminal.styled(&[(FAINT, &format!("Type a number from 1 to {last}, t to see the table, or q to leave."))]);
        let mut answer = Vec::new();
        let mut read = || {
            io::stdin().lock().read_until(b'\n', &mut answer).map_err(|error| files::failed("standard input", &error))
        };
        if !terminal.is_open() || read()? == 0 {
            return Ok(None);
        }
        match String::from_utf8_lossy(&answer).trim().to_lowercase().as_str() {
            "q" | "quit" => return Ok(None),
            "t" | "table" => prompt.table.iter().for_each(|line| terminal.line(line)),
            "" if prompt.default.is_some() => return Ok(prompt.default),
            number => {
                if let Some(number) =
                    number.trim_end_matches('.').parse().ok().filter(|number| (1..=last).contains(number))
                {
                    return Ok(Some(number - 1));
                }
            }
        }
    }
}
