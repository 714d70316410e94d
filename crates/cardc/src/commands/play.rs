mod human;
mod protocol;

use std::io::{self, BufRead, Read};

use cardc_api::{Diagnostic, Ending, Game, InputError, Side};
use clap::{Args, ValueEnum};
use serde::Serialize;

use super::{Outcome, Verdict};
use crate::files;
use crate::matchup::{Matchup, Seat};
use crate::terminal::{BOLD, Terminal};

/// Play one game: watch two bots, take a seat, or let a program take one
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Play {
    #[command(flatten)]
    matchup: Matchup,
    /// Take this seat yourself; a bot plays the other
    #[arg(long, value_enum, value_name = "SIDE", ignore_case = true)]
    human: Option<Seat>,
    /// Write decisions and read choices as JSON lines, for another program to play
    #[arg(long)]
    protocol: bool,
    /// The seats that the program takes [default: all that --bot SEAT=NAME leaves]
    #[arg(long, value_enum, value_name = "SIDE", ignore_case = true, requires = "protocol", conflicts_with = "human")]
    seat: Option<Seats>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Seats {
    Dark,
    Light,
    Both,
}

const EXAMPLES: &str = "\
Examples:
  cardc play
  cardc play --human light --bot search --seed 7
  cardc play rim.txt --deck dark.txt --deck light.dek --seed 2
  cardc play --protocol --seat dark";

/// Far more than any answer needs.
const LONGEST_LINE: u64 = 1 << 20;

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
        if self.protocol {
            return protocol::serve(terminal, &self.matchup, &self.client_seats()?);
        }
        let json = self.matchup.cards.json();
        if self.human.is_some() && json {
            return Err(InputError::new("--human", "a game with a human player can't be printed as JSON"));
        }
        let table = self.matchup.open(terminal)?;
        if !table.is_playable() {
            table.refuse(terminal, json);
            return Ok(Verdict::Faults);
        }
        let mut options = self.matchup.options(&table)?;
        options.human = self.human.map(Side::from);
        let mut game = Game::new(&table.project, table.decks.each_ref(), options)?;
        table.note_faults(terminal);
        let ([first, second], seed) = (table.decks.each_ref().map(|deck| deck.file.as_str()), options.seed);
        let [dark, light] = if game.seats()[0] == Side::Dark { [first, second] } else { [second, first] };
        if json {
            let (log, diagnostics) = (game.log(0), table.diagnostics());
            terminal.json(&Played { seed, dark, light, ending: &game.ending(), log, diagnostics });
        } else {
            terminal.styled(&[(BOLD, &format!("Dark plays {dark}, and Light plays {light}. The seed is {seed}."))]);
            human::follow(terminal, &mut game, options.human)?;
        }
        Ok(verdict(game.ending()))
    }

    fn client_seats(&self) -> Result<Vec<Side>, InputError> {
        let of_bots: Vec<Option<Side>> = self.matchup.bot_seats().collect();
        let seats = match (self.seat, self.human) {
            (Some(Seats::Dark), _) => vec![Side::Dark],
            (Some(Seats::Light), _) => vec![Side::Light],
            (Some(Seats::Both), _) => Side::BOTH.into(),
            (None, Some(seat)) => vec![seat.into()],
            (None, None) => Side::BOTH.into_iter().filter(|side| !of_bots.contains(&Some(*side))).collect(),
        };
        let is_unseated = |bot: &Option<Side>| bot.map_or(seats.len() == 2, |side| seats.contains(&side));
        if seats.is_empty() || of_bots.iter().any(is_unseated) {
            let cause = "the program and the bot need a seat each, as in --seat dark --bot search";
            return Err(InputError::new("--protocol", cause));
        }
        Ok(seats)
    }
}

fn verdict(ending: Option<Ending>) -> Verdict {
    Verdict::fine_if(!ending.is_some_and(|ending| ending.endless_loop))
}

/// Sends all output, and waits for a line. `None` if the input has ended, or if nobody reads the output.
fn read_line(terminal: &mut Terminal) -> Result<Option<Vec<u8>>, InputError> {
    if !terminal.is_open() {
        return Ok(None);
    }
    let (mut input, mut line) = (io::stdin().lock(), Vec::new());
    let failed = |error| files::failed("standard input", &error);
    let length = input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).map_err(failed)?;
    if length as u64 == LONGEST_LINE && !line.ends_with(b"\n") {
        input.skip_until(b'\n').map_err(failed)?;
    }
    Ok((length > 0).then_some(line))
}
