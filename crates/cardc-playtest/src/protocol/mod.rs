//! Decisions and choices as lines of JSON, as `docs/protocol.md` describes them.
//!
//! These shapes are a promise to other programs, so no type of an engine is serialised here.

mod observer;
mod swtcg;
mod swu;

use serde::Serialize;
use serde_json::Value;

pub use observer::{Details, Observer, Told};

/// It goes up only when a key is removed or changes its meaning.
pub const VERSION: u32 = 1;

/// A line to the client.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Message<D> {
    Start { protocol: u32, game: &'static str, seats: Vec<&'static str>, max_turns: u32 },
    Decision(Decision<D>),
    Error { code: Fault, message: String, id: Option<u64> },
    End { winner: Option<&'static str>, reason: Reason, turns: u32, text: String, log: Vec<SeatLog> },
}

/// All of it is as `player` sees the game.
#[derive(Clone, Debug, Serialize)]
pub struct Decision<D> {
    /// Counted from 1.
    pub id: u64,
    pub player: &'static str,
    pub default: Option<usize>,
    /// The question, its options and the view.
    #[serde(flatten)]
    pub details: D,
    /// What has happened since this player's last decision.
    pub log: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct SeatLog {
    pub player: &'static str,
    pub lines: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    Won,
    Draw,
    Unfinished,
    EndlessLoop,
    InputEnded,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Fault {
    NotJson,
    NotAChoice,
    IllegalChoice,
    WrongId,
    GameOver,
}

const FORM: &str = "write a line such as {\"choose\": 0}";

/// The index that a client's line picks, of the decision with that id and so many options.
pub fn read_choice(line: &[u8], id: u64, options: usize) -> Result<usize, (Fault, String)> {
    // PowerShell puts a byte order mark in front of what it pipes.
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    let value: Value = serde_json::from_slice(line)
        .map_err(|error| (Fault::NotJson, format!("this line is not JSON ({error}); {FORM}")))?;
    if value.get("id").is_some_and(|given| *given != id) {
        return Err((Fault::WrongId, format!("the decision to answer has the id {id}")));
    }
    let Value::Number(index) = value.get("choose").unwrap_or(&value) else {
        return Err((Fault::NotAChoice, format!("this line has no option's index; {FORM}")));
    };
    let legal = index.as_u64().and_then(|index| usize::try_from(index).ok()).filter(|index| *index < options);
    let last = options.saturating_sub(1);
    legal.ok_or_else(|| (Fault::IllegalChoice, format!("there is no option {index}; the options are 0 to {last}")))
}
