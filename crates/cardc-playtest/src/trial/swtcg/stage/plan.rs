//! What the director is to do in a staged game.

use cardc_swtcg::{CardId, Move};

pub(in crate::trial) struct Plan {
    /// Moves that give the ability its occasion, each to be made once a turn.
    pub errands: Vec<Errand>,
    /// Answers to questions.
    pub choices: Vec<Move>,
    /// A stand-in, and the card that its effect is to choose.
    pub aims: Vec<(CardId, CardId)>,
    pub order: Order,
    /// Whether a player plays the ability, and whether by playing its card, with or without Enhance.
    pub is_played: bool,
    pub is_card: bool,
    pub is_enhanced: bool,
    /// Whether other units attack too, and the card's other abilities are played.
    pub is_lively: bool,
    pub turns: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::trial) enum Errand {
    Attack {
        attacker: CardId,
        defender: CardId,
    },
    /// Play, deploy or complete it.
    Play(CardId),
    Use(CardId),
    Retreat(CardId),
    /// Move it into an arena.
    Enter(CardId),
    /// Play the card in answer to `target`, and to nothing else.
    Disrupt {
        card: CardId,
        target: CardId,
    },
    /// Deploy it beneath the unit.
    Stack {
        card: CardId,
        unit: CardId,
    },
    Board {
        card: CardId,
        unit: CardId,
    },
}

/// When an ability that is played comes, among the errands.
#[derive(Clone, Copy)]
pub(in crate::trial) enum Order {
    AbilityFirst,
    AbilityLast,
    Mixed,
}

impl Plan {
    pub(super) fn new(attempt: u32) -> Self {
        Self {
            errands: Vec::new(),
            choices: Vec::new(),
            aims: Vec::new(),
            order: [Order::AbilityFirst, Order::AbilityLast, Order::Mixed][attempt as usize % 3],
            is_played: false,
            is_card: false,
            is_enhanced: false,
            is_lively: false,
            turns: 1,
        }
    }
}
