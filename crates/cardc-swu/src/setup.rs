//! Any position, from which a game can begin.

use cardc_interp::{CardId, Seat, Source};
use serde::{Deserialize, Serialize};

use crate::{Position, SEATS, Step};

/// A position. No deck rules apply to it.
///
/// Play begins as `step` starts, with what triggers then. Remaining HP is first checked after all is placed. A player
/// without a base gets [the plain one](crate::Library::plain_base), with the next free id; a leader is optional.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    /// With [`Step::Setup`], an empty hand is drawn from the deck as given, and play begins at the mulligan.
    pub step: Step,
    /// Counted from 1.
    pub round: u32,
    pub initiative: Seat,
    /// In the action phase: the player with the initiative has taken it, and so passes.
    pub initiative_taken: bool,
    /// Who takes the first action, if not the player with the initiative.
    pub active: Option<Seat>,
    /// A card's index here is its [`CardId`]. A deck is listed top first.
    pub cards: Vec<Placed>,
    /// Seeds the shuffles and random choices.
    pub seed: u64,
    /// Stop at each [`Checkpoint`](crate::Checkpoint), and at decisions that leave no real choice. Any game stops at
    /// least once a round.
    pub pausing: bool,
    /// Printed abilities that their cards do not have in this game.
    pub switched_off: Vec<Source>,
}

/// One card of a [`Setup`]. A leader in an arena or on a unit is deployed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Placed {
    /// An index into the pool's `cards`.
    pub card: usize,
    pub owner: Seat,
    /// For a card in play or a resource that its owner does not control.
    pub controller: Option<Seat>,
    /// It may name a card that comes later in the list.
    pub position: Position,
    pub exhausted: bool,
    pub damage: u32,
    /// Its Epic Action has been used.
    pub epic_used: bool,
}

/// What a player brings to a game, as indices into the pool's `cards`.
#[derive(Clone, Copy, Debug)]
pub struct Deck<'d> {
    pub leader: usize,
    pub base: usize,
    pub cards: &'d [usize],
}

impl Setup {
    /// An empty table in the first round, where Player 1 has the initiative.
    pub fn new(step: Step) -> Self {
        Self {
            step,
            round: 1,
            initiative: SEATS[0],
            initiative_taken: false,
            active: None,
            cards: Vec::new(),
            seed: 0,
            pausing: false,
            switched_off: Vec::new(),
        }
    }

    /// Adds a ready card without damage.
    pub fn place(&mut self, card: usize, owner: Seat, position: Position) -> CardId {
        // A game refuses a setup with this many cards, so the id is never used.
        let id = CardId(u16::try_from(self.cards.len()).unwrap_or(u16::MAX));
        self.cards.push(Placed::new(card, owner, position));
        id
    }
}

impl Placed {
    pub fn new(card: usize, owner: Seat, position: Position) -> Self {
        Self { card, owner, controller: None, position, exhausted: false, damage: 0, epic_used: false }
    }
}
