use std::sync::Arc;

use cardc_ir::swtcg::{Counter, Resource, Side};
use serde::{Deserialize, Serialize};

use crate::{CardId, Chance, Move, Outcome, Position, Source, Spot, Step};

/// One line of the log.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    /// The printed ability that did it, if the rules did not.
    pub cause: Option<Source>,
    /// It was part of an activation cost.
    pub cost: bool,
    pub event: Logged,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Logged {
    TurnStarts(u32),
    StepStarts(Step),
    /// A Battle card is played, or a Mission, Location or Equipment is completed. Without a chance, it is among the
    /// options of a build step or of a unit's turn to attack.
    Played {
        player: Side,
        card: CardId,
        enhanced: bool,
        chance: Option<Chance>,
    },
    Activated {
        player: Side,
        card: CardId,
        keyword: Option<Arc<str>>,
        chance: Option<Chance>,
    },
    /// A trigger of `card` resolves.
    Triggered {
        player: Side,
        card: CardId,
        keyword: Option<Arc<str>>,
    },
    /// The answer to a question. A `secret` one names a card that the other player cannot see.
    Chose {
        player: Side,
        choice: Move,
        secret: bool,
    },
    Deployed {
        player: Side,
        card: CardId,
        to: Spot,
        chance: Option<Chance>,
    },
    /// A unit is put into battle in setup.
    Fielded {
        player: Side,
        card: CardId,
        to: Spot,
    },
    Attacks {
        attacker: CardId,
        defender: CardId,
        using: Option<Arc<str>>,
    },
    /// An effect has the unit attack.
    Ordered {
        attacker: CardId,
    },
    Redirected {
        defender: CardId,
    },
    /// An effect ends the attack early.
    AttackStopped,
    Rolled {
        player: Side,
        purpose: Purpose,
        dice: Vec<u8>,
    },
    Rerolled {
        player: Side,
        from: Vec<u8>,
        to: Vec<u8>,
    },
    Hits {
        attacker: CardId,
        hits: u32,
    },
    HitsMoved {
        to: CardId,
        hits: u32,
    },
    DamageAdded {
        target: CardId,
        amount: u32,
    },
    Prevented {
        target: CardId,
        amount: u32,
    },
    Damaged {
        source: Option<CardId>,
        target: CardId,
        amount: u32,
    },
    /// The card, or its ability or attack, is disrupted.
    Disrupted {
        card: CardId,
    },
    /// What was about to happen to the card does not.
    Replaced {
        card: CardId,
    },
    Gained {
        player: Side,
        resource: Resource,
        amount: u32,
    },
    Paid {
        player: Side,
        resource: Resource,
        amount: u32,
    },
    Lost {
        player: Side,
        resource: Resource,
        amount: u32,
    },
    Drew {
        player: Side,
        card: CardId,
    },
    Discarded {
        card: CardId,
        from: Position,
    },
    Retreated {
        card: CardId,
    },
    /// Any other move. `player` controls the card.
    Moved {
        player: Side,
        card: CardId,
        from: Position,
        to: Position,
    },
    Tapped {
        card: CardId,
    },
    Untapped {
        card: CardId,
    },
    /// Counters are put on the card or, if `by` is negative, removed. `player` controls it.
    Counters {
        player: Side,
        card: CardId,
        counter: Counter,
        by: i32,
        face_down: bool,
    },
    /// The card keeps others for its abilities. Only those that both players see are listed.
    Noted {
        keeper: CardId,
        cards: Vec<CardId>,
    },
    Shuffled {
        player: Side,
    },
    Searched {
        player: Side,
        owner: Side,
    },
    Looked {
        player: Side,
        cards: Vec<CardId>,
    },
    Revealed {
        player: Side,
        cards: Vec<CardId>,
    },
    /// A lasting effect begins: on those cards or, if there are none, on the rules. `what` says what it does.
    Lasting {
        cards: Vec<CardId>,
        what: String,
    },
    /// A lasting effect ends.
    Expired,
    /// An effect begins to wait for its trigger.
    Delayed,
    Contest {
        dark: CardId,
        light: CardId,
    },
    Bid {
        player: Side,
        amount: u32,
    },
    ContestWon {
        card: CardId,
    },
    GameOver(Outcome),
}

/// What dice are rolled for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Purpose {
    Build,
    Attack,
    /// Dice of damage against that unit.
    Damage(CardId),
    /// An effect's own roll.
    Effect,
}

impl Entry {
    /// Whether its cause's effect changed the game or what a player sees. Playing, paying, triggering, choosing and
    /// beginning to wait are not such changes.
    pub fn is_effect(&self) -> bool {
        let announces = matches!(
            self.event,
            Logged::Played { .. }
                | Logged::Activated { .. }
                | Logged::Triggered { .. }
                | Logged::Chose { .. }
                | Logged::Bid { .. }
                | Logged::Delayed
                | Logged::Expired
        );
        self.cause.is_some() && !self.cost && !announces
    }
}
