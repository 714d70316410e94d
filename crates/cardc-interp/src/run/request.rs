//! What a run needs from its game, and the answers.

use cardc_ir::Game;
use serde::{Deserialize, Serialize};

use crate::{Delayed, Lasting, Mode, Object, OpId, Seat, Value};

/// What a run needs before it can go on.
#[derive(Debug)]
pub enum Request<'c, G: Game> {
    /// For a cost, `paid` says whether all of it was fulfilled.
    Finished {
        paid: bool,
    },
    /// Keywords use one another without end.
    Endless,
    /// Reply with [`Reply::Accept`].
    May {
        player: Seat,
    },
    /// Reply with [`Reply::Option`].
    OneOf {
        player: Seat,
        options: Vec<usize>,
    },
    /// Reply with a value. `fewest <= most <= options.len()`, and `most` is at least 1. The picks so far
    /// must always be a value that [`Run::accepts`].
    Objects {
        player: Seat,
        options: Vec<Object>,
        fewest: usize,
        most: usize,
        at_random: bool,
    },
    /// Reply with one of the values: numbers or players.
    Value {
        player: Seat,
        options: Vec<Value>,
    },
    /// Reply with a value that [`Run::accepts`].
    Pick {
        player: Seat,
        choice: &'c G::Choice,
    },
    /// Reply with [`Reply::Acted`].
    Act {
        op: OpId,
        action: &'c G::Action,
        mode: Mode,
    },
    /// These three need no reply.
    Lasting(Box<Lasting>),
    Delayed(Box<Delayed>),
    Instead,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Reply {
    Accept(bool),
    Option(usize),
    Value(Value),
    /// Fewer objects than were asked for.
    Short(Value),
    Acted(Acted),
}

/// What an action came to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Acted {
    pub tally: u32,
    /// As a cost, it is fulfilled.
    pub in_full: bool,
}
