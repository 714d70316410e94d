//! Any position, from which a game can begin.

use cardc_ir::swtcg::Side;
use serde::{Deserialize, Serialize};

use crate::{CardId, PerSide, Position, Source, Step};

/// A position. No deck rules apply to it.
///
/// Play begins as `step` starts, with its start-of-step effects. Health is first checked after all is placed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    /// With [`Step::Setup`], play begins at the mulligan, with the hands and decks as given.
    pub step: Step,
    pub force: PerSide<u32>,
    /// Kept until that player's build step ends. A ready phase adds to them.
    pub build_points: PerSide<u32>,
    /// A card's index here is its [`CardId`]. A deck is listed top first, and so are the cards beneath a card.
    pub cards: Vec<Placed>,
    /// Seeds the shuffles and random choices, and the dice unless they are scripted.
    pub seed: u64,
    /// The faces of all dice to come, in order. A roll with none left ends the game as
    /// [`Outcome::OutOfDice`](crate::Outcome::OutOfDice).
    pub dice: Option<Vec<u8>>,
    /// Stop at each [`Checkpoint`](crate::Checkpoint), and at decisions that leave no real choice. Any game stops at least
    /// once a turn.
    pub pausing: bool,
    /// Printed abilities that their cards do not have in this game.
    pub switched_off: Vec<Source>,
}

/// One card of a [`Setup`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Placed {
    /// An index into the pool's `cards`.
    pub card: usize,
    pub owner: Side,
    /// For a card in play that its owner does not control.
    pub controller: Option<Side>,
    /// It may name a card that comes later in the list.
    pub position: Position,
    pub tapped: bool,
    pub damage: u32,
    /// For a card that is [`Position::PartiallyBuilt`].
    pub build_counters: u32,
    /// Other counters, by their name in lower case.
    pub counters: Vec<(String, u32)>,
}

impl Setup {
    /// An empty table.
    pub fn new(step: Step) -> Self {
        Self {
            step,
            force: PerSide::default(),
            build_points: PerSide::default(),
            cards: Vec::new(),
            seed: 0,
            dice: None,
            pausing: false,
            switched_off: Vec::new(),
        }
    }

    /// Adds an untapped card without counters.
    pub fn place(&mut self, card: usize, owner: Side, position: Position) -> CardId {
        // A game refuses a setup with this many cards, so the id is never used.
        let id = CardId(u16::try_from(self.cards.len()).unwrap_or(u16::MAX));
        self.cards.push(Placed::new(card, owner, position));
        id
    }
}

impl Placed {
    pub fn new(card: usize, owner: Side, position: Position) -> Self {
        let counters = Vec::new();
        Self { card, owner, controller: None, position, tapped: false, damage: 0, build_counters: 0, counters }
    }
}
