mod human;
mod protocol;

use std::io::{self, BufRead, Read};

use cardc_core::{Diagnostic, Ending, Game, InputError, Seat};
use clap::Args;
use serde::{Serialize, Serializer};

use super::{Outcome, Verdict};
use crate::files;
use crate::matchup::{Matchup, Table};
use crate::terminal::{BOLD, Terminal};

/// Play one game: watch two bots, take a seat, or let a program take one
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Play {
    #[command(flatten)]
    matchup: Matchup,
    /// Take this seat yourself: dark or light, or in Unlimited p1 or p2; a bot plays the other
    #[arg(long, value_name = "SEAT")]
    human: Option<String>,
    /// Write decisions and read choices as JSON lines, for another program to play
    #[arg(long)]
    protocol: bool,
    /// The seat that the program takes, or both [default: all that --bot SEAT=NAME leaves]
    #[arg(long, value_name = "SEAT", requires = "protocol", conflicts_with = "human")]
    seat: Option<String>,
}

const EXAMPLES: &str = "\
Examples:
  cardc play
  cardc play --human light --bot search --seed 7
  cardc play rim.txt --deck dark.txt --deck light.dek --seed 2
  cardc play --game swu --human p1
  cardc play --protocol --seat dark";

/// Far more than any answer needs.
const LONGEST_LINE: u64 = 1 << 20;

#[derive(Serialize)]
struct Played<'a> {
    seed: u64,
    /// The deck of each seat.
    #[serde(flatten, serialize_with = "by_seat")]
    decks: Vec<(Seat, &'a str)>,
    #[serde(flatten)]
    ending: &'a Option<Ending>,
    log: Vec<String>,
    diagnostics: Vec<&'a Diagnostic>,
}

impl Play {
    pub fn run(self, terminal: &mut Terminal) -> Outcome {
        if self.protocol {
            let table = self.matchup.open(terminal)?;
            return protocol::serve(terminal, &self.matchup, &table, &self.client_seats(&table)?);
        }
        let json = self.matchup.cards.json();
        if self.human.is_some() && json {
            return Err(InputError::new("--human", "a game with a human player can't be printed as JSON"));
        }
        let table = self.matchup.open(terminal)?;
        let human = table.seat("--human", self.human.as_deref())?;
        if !table.is_playable() {
            table.refuse(terminal, json);
            return Ok(Verdict::Faults);
        }
        let mut options = self.matchup.options(&table)?;
        options.human = human;
        let seed = options.seed;
        let mut game = Game::new(&table.project, &table.decks, options)?;
        table.note_faults(terminal);
        let deck_at = |seat| Some((seat, table.decks[game.seats().iter().position(|it| *it == seat)?].file.as_str()));
        let decks: Vec<_> = table.project.all_seats().into_iter().filter_map(deck_at).collect();
        if json {
            let (log, diagnostics) = (game.log(None, 0), table.diagnostics());
            terminal.json(&Played { seed, decks, ending: &game.ending(), log, diagnostics });
        } else {
            let players: Vec<_> = decks.iter().map(|(seat, deck)| format!("{} plays {deck}", seat.name)).collect();
            terminal.styled(&[(BOLD, &format!("{}. The seed is {seed}.", players.join(", and ")))]);
            human::follow(terminal, &mut game, human)?;
        }
        Ok(verdict(game.ending()))
    }

    fn client_seats(&self, table: &Table) -> Result<Vec<Seat>, InputError> {
        let (all, of_bots) = (table.project.all_seats(), self.matchup.bot_seats(table)?);
        let seats = match (self.seat.as_deref(), self.human.as_deref()) {
            (Some(both), _) if both.eq_ignore_ascii_case("both") => all.clone(),
            (seat @ Some(_), _) => Vec::from_iter(table.seat("--seat", seat)?),
            (None, seat @ Some(_)) => Vec::from_iter(table.seat("--human", seat)?),
            (None, None) => all.iter().copied().filter(|seat| !of_bots.contains(&Some(*seat))).collect(),
        };
        let is_unseated = |bot: &Option<Seat>| bot.map_or(seats.len() == all.len(), |seat| seats.contains(&seat));
        if seats.is_empty() || of_bots.iter().any(is_unseated) {
            let cause = format!("the program and the bot need a seat each, as in --seat {} --bot search", all[0].key);
            return Err(InputError::new("--protocol", cause));
        }
        Ok(seats)
    }
}

fn by_seat<S: Serializer>(decks: &[(Seat, &str)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(decks.iter().copied())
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
