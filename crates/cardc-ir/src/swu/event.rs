use derive_visitor::{Drive, DriveMut};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{CardType, Player, Reusable, Selector, Zone};

/// A pattern of something that happens. Objects are tested as they were when it happened. An ability sees the event
/// in which its own card leaves play, and the others that happen at the same time.
///
/// The events whose names start with `Would` are for replacement effects, which resolve at once. All other triggers
/// wait until the current action or ability has resolved, or for the end of the attack's step.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
#[serde(deny_unknown_fields)]
pub enum Event {
    Either(Vec<Event>),
    At(Moment),
    /// The event, for an ability that an opponent of its card's controller resolves as their own: a Bounty. It is
    /// collected if its effect, a "may", is accepted.
    ForOpponent(Box<Event>),
    /// The event, when it is the one with that number among such events this phase. The first is 1.
    Nth(u32, Box<Event>),
    /// "When Played" is this with [`This`](crate::Reference::This) and nothing else. Its amount is the resources paid.
    Plays {
        player: Player,
        card: Selector,
        /// The type as which it was played.
        card_type: Option<CardType>,
        /// The keyword by which it was played.
        using: Option<String>,
        from: Option<Zone>,
        /// As an upgrade on such a unit.
        onto: Option<Selector>,
    },
    Deploys {
        player: Player,
        leader: Selector,
        card_type: Option<CardType>,
    },
    Creates {
        player: Player,
        token: Selector,
    },
    /// In any way.
    EntersPlay(Selector),
    LeavesPlay(Selector),
    /// `target` is a unit or a base. The attacking player acts.
    Attacks {
        attacker: Selector,
        target: Option<Selector>,
    },
    /// Only if the attacker is still in play.
    CompletesAttack(Selector),
    /// The defender was defeated during the attack, by whatever cause.
    AttacksAndDefeats {
        attacker: Selector,
        defender: Selector,
    },
    /// `by` is the player whose ability or unit did it.
    Defeated {
        card: Selector,
        by: Player,
    },
    WouldBeDefeated(Selector),
    Captured(Selector),
    WouldBeCaptured(Selector),
    /// At least 1 damage was dealt, and that is its amount. `player` controls its source.
    Damages {
        player: Player,
        source: Option<Selector>,
        target: Selector,
        kind: Option<DamageKind>,
    },
    /// Unpreventable damage is not offered to an ability that prevents. Of several abilities, the controller of the
    /// target picks one at a time, for as long as damage is left. Its amount is the damage.
    WouldDamage {
        target: Selector,
        kind: Option<DamageKind>,
    },
    /// At least 1 damage was healed, and that is its amount.
    Healed(Selector),
    /// Once for all the cards of a draw, whose number is its amount.
    Draws {
        player: Player,
    },
    /// For each card. `player` owns it.
    Discards {
        player: Player,
        card: Selector,
        from: Option<Zone>,
    },
    Readies(Selector),
    /// In any way, by being played or given too.
    Attaches {
        upgrade: Selector,
        unit: Selector,
    },
    /// In any way, by leaving play too.
    Detaches {
        upgrade: Selector,
        unit: Selector,
    },
    /// The player has resolved such an ability.
    Uses {
        player: Player,
        ability: Reusable,
    },
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, Drive, DriveMut,
)]
pub enum DamageKind {
    Combat,
    NonCombat,
    Indirect,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, Drive, DriveMut,
)]
pub enum Moment {
    Start(Period),
    End(Period),
    /// In the regroup phase, when the players have readied their cards.
    Readying,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, Drive, DriveMut,
)]
pub enum Period {
    /// Whichever phase it is.
    Phase,
    ActionPhase,
    /// The action phase of the first round.
    FirstActionPhase,
    RegroupPhase,
    Round,
    /// The attack that is under way, or that [the ability is about to begin](super::Attack).
    Attack,
}
