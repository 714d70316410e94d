//! What the director is to do in a staged game.

use cardc_interp::{CardId, Seat, Source};
use cardc_swu::Move;

#[derive(Default)]
pub(in crate::trial) struct Plan {
    /// The actions that give the ability its occasion, in order.
    pub errands: Vec<Errand>,
    /// Answers to questions.
    pub choices: Vec<Move>,
    /// The cards that are to be played, each with the unit that it goes on.
    pub plays: Vec<(CardId, Option<CardId>)>,
    /// Whether units are defeated to pay for a card.
    pub exploits: bool,
    /// Whether each "may" is accepted, and cards are chosen in the order of the plan.
    pub is_eager: bool,
    /// Whether the players also act and choose as they please.
    pub is_lively: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::trial) struct Errand {
    pub by: Seat,
    pub deed: Deed,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::trial) enum Deed {
    Play {
        card: CardId,
        on: Option<CardId>,
    },
    Attack {
        attacker: CardId,
        defender: CardId,
    },
    /// An action ability of the card: that which comes from `source`, or any.
    Use {
        card: CardId,
        source: Option<Source>,
    },
    TakeInitiative,
}

/// An errand, while it is still open who runs it and on what.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Task {
    Play(CardId),
    /// By its index among the stage's fights.
    Fight(usize),
    Use {
        card: CardId,
        source: Option<Source>,
        by: Option<Seat>,
    },
    TakeInitiative(Seat),
}

/// When a task is run, relative to the ability.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum When {
    Earlier,
    Now,
    /// After the ability has resolved, but before what is `Later`.
    Meanwhile,
    Later,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Fight {
    pub attacker: Option<CardId>,
    /// A unit or a base.
    pub defender: Option<CardId>,
    /// An effect begins it, so it is no errand.
    pub is_given: bool,
}
