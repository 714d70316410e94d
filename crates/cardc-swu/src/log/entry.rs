use std::sync::Arc;

use cardc_interp::{CardId, Seat, Source};
use serde::{Deserialize, Serialize};

use crate::{Move, Outcome, Position, Step};

/// One line of the log.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    /// The printed ability that did it, if the rules did not.
    pub cause: Option<Source>,
    /// It was part of a cost.
    pub cost: bool,
    pub event: Logged,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Logged {
    RoundStarts(u32),
    StepStarts(Step),
    /// The player begins the game with the initiative.
    GoesFirst(Seat),
    Mulligan(Seat),
    Passed(Seat),
    TookInitiative(Seat),
    /// `paid` is in resources.
    Played {
        player: Seat,
        card: CardId,
        on: Option<CardId>,
        paid: u32,
        keyword: Option<Arc<str>>,
    },
    /// An action ability of `card` is used.
    Activated {
        player: Seat,
        card: CardId,
        keyword: Option<Arc<str>>,
    },
    /// A triggered ability, delayed effect or replacement effect of `card` resolves.
    Triggered {
        player: Seat,
        card: CardId,
        keyword: Option<Arc<str>>,
    },
    /// The answer to a question. A `secret` one names a card that the other player cannot see.
    Chose {
        player: Seat,
        choice: Move,
        secret: bool,
    },
    Deployed {
        player: Seat,
        card: CardId,
        on: Option<CardId>,
    },
    /// A token is created, as a unit or `on` one.
    Created {
        player: Seat,
        card: CardId,
        on: Option<CardId>,
    },
    Attacks {
        player: Seat,
        attacker: CardId,
        defender: CardId,
    },
    Damaged {
        source: Option<CardId>,
        target: CardId,
        amount: u32,
        combat: bool,
    },
    Prevented {
        target: CardId,
        amount: u32,
    },
    Healed {
        card: CardId,
        amount: u32,
    },
    Defeated(CardId),
    /// What was about to happen to the card does not.
    Replaced(CardId),
    Exhausted(CardId),
    Readied(CardId),
    /// Resources are paid for an ability.
    Paid {
        player: Seat,
        amount: u32,
    },
    /// An effect readies or exhausts resources.
    Resources {
        player: Seat,
        amount: u32,
        ready: bool,
    },
    Drew {
        player: Seat,
        cards: Vec<CardId>,
    },
    Discarded {
        player: Seat,
        card: CardId,
        from: Position,
    },
    /// Any other change of place: to the hand, a deck, the resources, an arena, onto or under a unit. `player` now
    /// controls the card.
    Moved {
        player: Seat,
        card: CardId,
        from: Position,
        to: Position,
        seen_by: Sees,
    },
    Control {
        player: Seat,
        card: CardId,
        seen_by: Sees,
    },
    Shuffled(Seat),
    Looked {
        player: Seat,
        cards: Vec<CardId>,
    },
    Revealed(Vec<CardId>),
    /// A lasting effect begins, on these cards or on the rules of play.
    Lasting {
        cards: Vec<CardId>,
        what: String,
    },
    /// An effect begins to wait.
    Delayed,
    Expired,
    ExtraAction(Seat),
    Loses(Seat),
    GameOver(Outcome),
}

/// Who saw which card it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sees {
    Both,
    Only(Seat),
    Neither,
}

impl Entry {
    /// Whether its cause's effect changed the game or what a player sees. Paying, triggering, choosing and beginning to
    /// wait are not such changes.
    pub fn is_effect(&self) -> bool {
        let announces = matches!(
            self.event,
            Logged::Activated { .. }
                | Logged::Triggered { .. }
                | Logged::Chose { .. }
                | Logged::Delayed
                | Logged::Expired
        );
        self.cause.is_some() && !self.cost && !announces
    }
}
