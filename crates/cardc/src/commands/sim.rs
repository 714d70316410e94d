mod screen;

use std::ops::ControlFlow;
use std::path::PathBuf;

use cardc_core::sim::{Options, Report, Simulation, Swap};
use cardc_core::{Diagnostic, InputError};
use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use super::{Outcome, Verdict};
use crate::matchup::Matchup;
use crate::terminal::Terminal;
use crate::{files, render};

/// Let bots play many games, and show win rates, game lengths and each card's part
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Sim {
    #[command(flatten)]
    matchup: Matchup,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = Options::default().games)]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(Options::MOST_GAMES)))]
    games: u32,
    /// Start with this game, to play one part of a long run; games are numbered from 0
    #[arg(long, value_name = "N", default_value_t = 0)]
    #[arg(value_parser = value_parser!(u32).range(..=i64::from(Options::MOST_GAMES)))]
    first_game: u32,
    /// How many games to play at once; the result is the same [default: one on each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Play each game again with one card replaced, and show the difference
    #[arg(long, value_name = "OLD=NEW", value_parser = two_names)]
    swap: Option<(String, String)>,
    /// The deck in which to swap, if both hold the card [default: the first that does]
    #[arg(long, value_name = "SEAT", requires = "swap")]
    swap_in: Option<String>,
    /// Also write a page with charts, to open in a browser
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
}

const EXAMPLES: &str = "\
Game N has the seed --seed + N × 1,000,000, with which `cardc play` replays it.

Examples:
  cardc sim
  cardc sim rim.txt --deck dark.txt --deck light.dek --games 5000 --report rim.html
  cardc sim rim.txt --deck dark.txt --deck light.dek --swap \"Ore Barge=Ore Hauler\"
  cardc sim --bot dark=search --games 100
  cardc sim --first-game 50000 --games 50000 --format json";

const BAR: &str = "{wide_bar} {human_pos}/{human_len} games, {eta} left";

#[derive(Serialize)]
struct Simulated<'a> {
    #[serde(flatten)]
    report: &'a Report,
    diagnostics: Vec<&'a Diagnostic>,
}

impl Sim {
    pub fn run(self, terminal: &mut Terminal) -> Outcome {
        let (table, json) = (self.matchup.open(terminal)?, self.matchup.cards.json());
        if let Some(page) = &self.report {
            files::check_output(page, &table.inputs)?;
        }
        if !table.is_playable() {
            table.refuse(terminal, json);
            return Ok(Verdict::Faults);
        }
        if render::refuses_any(terminal, &table.project, self.swap.iter().map(|(_, new)| new.as_str()), json) {
            return Ok(Verdict::Faults);
        }
        let mut options = Options::default();
        options.game = self.matchup.options(&table)?;
        (options.first_game, options.games) = (self.first_game, self.games);
        options.threads = self.threads.map(usize::from);
        let seat = table.seat("--swap-in", self.swap_in.as_deref())?;
        options.swap = self.swap.clone().map(|(old, new)| Swap { old, new, seat });
        let replay = self.matchup.replay(&options.game);
        let simulation = Simulation::new(&table.project, &table.decks, options)?;
        table.note_faults(terminal);
        let report = self.play(&simulation)?;

        if json {
            terminal.json(&Simulated { report: &report, diagnostics: table.diagnostics() });
        } else {
            screen::show(terminal, &report, &replay);
        }
        if let Some(page) = &self.report {
            files::write(page, report.page(&replay).as_bytes())?;
            terminal.note(format!("Wrote {}.", files::name(page)));
        }
        let loops = report.results.endless_loops + report.swap.map_or(0, |swap| swap.results.endless_loops);
        Ok(Verdict::fine_if(loops == 0))
    }

    fn play(&self, simulation: &Simulation) -> Result<Report, InputError> {
        // It draws on standard error, and only if that is a terminal.
        let bar = ProgressBar::new(self.games.into());
        bar.set_style(ProgressStyle::with_template(BAR).unwrap_or_else(|_| ProgressStyle::default_bar()));
        let report = simulation.run(|_| {
            bar.inc(1);
            ControlFlow::Continue(())
        });
        bar.finish_and_clear();
        report?.ok_or_else(|| InputError::new("sim", "the run was stopped"))
    }
}

fn two_names(text: &str) -> Result<(String, String), &'static str> {
    let names = text.split_once('=').filter(|(old, new)| !old.trim().is_empty() && !new.trim().is_empty());
    let (old, new) = names.ok_or("write the two cards' names with = between, as in --swap \"Ore Barge=Ore Hauler\"")?;
    Ok((old.to_owned(), new.to_owned()))
}
