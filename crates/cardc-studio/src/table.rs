//! A game between the designer and a bot.

use cardc_core::{Game, Seat};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::json;

use crate::Studio;
use crate::decks::{self, Matchup};
use crate::refusal::{Answer, Refusal};

pub struct Table {
    game: Game,
    seat: Seat,
    /// It counts on through all games, so that a click on an old decision never answers a new one.
    decision: u64,
    /// How many lines the log had before the last choice.
    lines_seen: usize,
    notes: Vec<String>,
}

#[derive(Deserialize)]
pub struct Choice {
    decision: u64,
    option: usize,
    /// Whether to pass this turn's further chances at which nothing is going on, up to the next other decision.
    #[serde(default)]
    skips: bool,
}

impl Studio {
    /// The designer plays the first deck.
    pub(crate) fn start_game(&mut self, matchup: Matchup) -> Answer {
        let (project, decks, mut options) = (&self.desk.project, matchup.decks(&self.desk)?, matchup.options()?);
        let seat = project.seats(&decks)?[0];
        options.human = Some(seat);
        let (game, decision) =
            (Game::new(project, &decks, options)?, self.table.as_ref().map_or(1, |last| last.decision + 1));
        self.table = Some(Table { game, seat, decision, lines_seen: 0, notes: decks::notes(&decks) });
        self.game(IgnoredAny)
    }

    pub(crate) fn choose(&mut self, choice: Choice) -> Answer {
        let table = self.table.as_mut().filter(|table| table.decision == choice.decision);
        let table = table.ok_or_else(|| Refusal::stale("The game has gone on since this page showed it."))?;
        let (turn, lines) = (table.game.prompt().map(|prompt| prompt.turn), table.game.log(Some(table.seat), 0).len());
        table.game.choose(choice.option)?;
        (table.decision, table.lines_seen) = (table.decision + 1, lines);
        while let Some(idle) = table.game.prompt().filter(|it| choice.skips && it.is_idle && Some(it.turn) == turn) {
            table.game.choose(idle.default.unwrap_or(0))?;
        }
        self.game(IgnoredAny)
    }

    pub(crate) fn game(&mut self, _: IgnoredAny) -> Answer {
        let told = |Table { game, seat, decision, lines_seen, notes }: &Table| {
            json!({
                "decision": decision,
                "goal": game.goal(),
                "stats": game.stats(),
                "board": game.board(*seat),
                "prompt": game.prompt(),
                "ending": game.ending(),
                "log": game.log(Some(*seat), 0),
                "lines_seen": lines_seen,
                "notes": notes,
            })
        };
        Ok(json!(self.table.as_ref().map(told)))
    }
}
