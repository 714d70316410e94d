//! A game over standard input and output, as JSON lines.

use cardc_core::{Seat, Session};
use serde_json::json;

use super::{Outcome, Verdict, read_line, verdict};
use crate::matchup::{Matchup, Table};
use crate::terminal::Terminal;

pub(super) fn serve(terminal: &mut Terminal, matchup: &Matchup, table: &Table, seats: &[Seat]) -> Outcome {
    if !table.is_playable() {
        let (message, diagnostics) = ("a deck can't be played", table.diagnostics());
        terminal.json(&json!({
            "type": "error", "code": "unplayable_deck", "message": message, "id": null, "diagnostics": diagnostics,
        }));
        return Ok(Verdict::Faults);
    }
    let (mut session, mut messages) = Session::start(&table.project, &table.decks, matchup.options(table)?, seats)?;
    table.note_faults(terminal);
    loop {
        messages.iter().for_each(|message| terminal.json(message));
        if session.is_over() {
            return Ok(verdict(session.ending()));
        }
        messages = match read_line(terminal)? {
            Some(line) => session.answer(&line),
            None => vec![session.end()],
        };
    }
}
