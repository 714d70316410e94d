//! The speed of games and of `odds`, and the strength of the bots.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use crate::measure::{self, cardc, medians};
use crate::{Outcome, path, published_sets, show, show_at_least, show_at_most, skip};

const STARTER_DECKS: [&str; 2] = ["Starter_Reb_DS.dek", "Reb_LS_Starter.dek"];
const SWU_DECKS: [&str; 3] = ["vader-starter.json", "bossk-pq.json", "thrawn-control.json"];

/// The command that plays so many games.
type Sim<'a> = &'a dyn Fn(u32) -> Command;

pub fn games(folder: &Path) -> Outcome {
    cost(&sim, folder)
}

pub fn swu_games(folder: &Path) -> Outcome {
    cost(&|games| swu_sim(games, [0, 1]), folder)?;
    if !swu_corpus().is_dir() {
        return skip("the published decks are not there");
    }
    for decks @ [first, second] in [[0, 1], [0, 2], [1, 2]] {
        println!("  {} against {}", SWU_DECKS[first], SWU_DECKS[second]);
        outcomes(&|games| swu_sim(games, decks), "Player 1")?;
        instructions(&|games| swu_sim(games, decks), folder)?;
    }
    Ok(())
}

pub fn bots(_: &Path) -> Outcome {
    strength(&sim, ["Dark", "Light"])
}

pub fn swu_bots(_: &Path) -> Outcome {
    strength(&|games| swu_sim(games, [0, 1]), ["Player 1", "Player 2"])
}

/// What a game between two `greedy` bots costs.
fn cost(sim: Sim, folder: &Path) -> Outcome {
    let [mut few, mut one, mut two] = [(2_000, 1), (20_000, 1), (20_000, 2)].map(|(games, threads)| {
        let mut command = sim(games);
        command.args(["--threads", &threads.to_string()]);
        command
    });
    let [few, one, two] = medians(3, [&mut few, &mut one, &mut two])?;
    show("games a second, one thread", 20_000e3 / one.wall_ms, "");
    show_at_least("two threads, against one", one.wall_ms / two.wall_ms, "times", 1.7);
    show("memory of 2000 games", few.peak_mb, "MB");
    show_at_most("memory of 20000, against that", one.peak_mb / few.peak_mb, "times", 1.05);
    instructions(sim, folder)
}

fn instructions(sim: Sim, folder: &Path) -> Outcome {
    if !measure::is_installed("valgrind") {
        return skip("there is no valgrind to count instructions");
    }
    let [few, many] = [20, 120].map(|games| measure::instructions(sim(games).args(["--threads", "1"]), folder));
    show_at_most("instructions in a game", (many? - few?) / 100e6, "million", 8.0);
    Ok(())
}

/// Each bot against the one before it, from each seat.
fn strength(sim: Sim, seats: [&str; 2]) -> Outcome {
    for (better, worse, games, least) in [("greedy", "random", 2_000, 90.0), ("search", "greedy", 100, 50.0)] {
        let mut rates = Vec::new();
        for (deck, seat, bots) in [(0, seats[0], [better, worse]), (1, seats[1], [worse, better])] {
            let result = json(sim(games).args(["--bot", &bots.join(",")]))?;
            rates.push(100.0 * number(&result["wins"][deck])? / f64::from(games));
            show(&format!("{better} as {seat} beats {worse}, of {games} games"), rates[deck], "%");
        }
        if better == "greedy" {
            show_at_least("the lower of these", rates[0].min(rates[1]), "%", least);
        } else {
            // The decks are not even, so only the two seats together tell.
            let variance: f64 = rates.iter().map(|rate| rate * (100.0 - rate) / f64::from(games)).sum();
            let (mean, margin) = (rates[0].midpoint(rates[1]), 1.96 * variance.sqrt() / 2.0);
            show("their mean", mean, "%");
            show_at_least("the low end of its 95% interval", mean - margin, "%", least);
        }
    }
    outcomes(sim, seats[0])
}

fn outcomes(sim: Sim, first_seat: &str) -> Outcome {
    let result = json(&mut sim(10_000))?;
    show(&format!("greedy as {first_seat} beats greedy, of 10000 games"), number(&result["wins"][0])? / 100.0, "%");
    show_at_most("those that are unfinished", number(&result["unfinished"])? / 100.0, "%", 1.0);
    Ok(())
}

pub fn odds(_: &Path) -> Outcome {
    let command = || cardc(&["odds", "--power=6", "--critical-hit=2", "--accuracy=1", "--parry=1", "--fury=2"]);
    let [cost] = medians(21, [&mut command()])?;
    show_at_most("wall time", cost.wall_ms, "ms", 20.0);
    show("mean damage", number(&json(&mut command())?["mean"])?, "");
    Ok(())
}

/// With the starter decks, Dark first, or with the example decks if there is no corpus.
fn sim(games: u32) -> Command {
    let mut command = cardc(&["sim", "--games", &games.to_string()]);
    if let Some(sets) = published_sets() {
        command.args(sets);
        for deck in STARTER_DECKS {
            command.arg("--deck").arg(path("../shared/corpus/swtcg/decks").join(deck));
        }
    }
    command
}

/// With two of the published decks, or with the example decks if there is no corpus.
fn swu_sim(games: u32, decks: [usize; 2]) -> Command {
    let (mut command, corpus) = (cardc(&["sim", "--games", &games.to_string()]), swu_corpus());
    if corpus.is_dir() {
        command.arg(corpus.join("sets"));
        for deck in decks {
            command.arg("--deck").arg(corpus.join("decks").join(SWU_DECKS[deck]));
        }
    } else {
        command.args(["--game", "swu"]);
    }
    command
}

fn swu_corpus() -> PathBuf {
    path("../shared/corpus/swu")
}

fn json(command: &mut Command) -> Outcome<Value> {
    Ok(serde_json::from_slice(&command.args(["--format", "json"]).output()?.stdout)?)
}

fn number(value: &Value) -> Outcome<f64> {
    Ok(value.as_f64().ok_or_else(|| format!("{value} is no number"))?)
}
