use derive_visitor::{Drive, DriveMut};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Amount, Arena, Aspect, Effect, Keyword, Player, Selector};

/// A continuous change to the rules of play.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
#[serde(deny_unknown_fields)]
pub enum Rule {
    /// Increases apply before decreases, and no cost goes under 0.
    Cost {
        plays: PlayPattern,
        change: CostChange,
    },
    /// An additional cost of such plays. In it, "you" is the player who plays.
    Tax {
        plays: PlayPattern,
        cost: Box<Effect>,
    },
    /// The player may play such cards from the zone in which they are, as an action or as part of a
    /// [modified one](super::Play). In a keyword's definition, that is playing them by that keyword.
    MayPlay {
        player: Player,
        cards: Selector,
        /// Paid in place of the printed cost. The resources in it are changed as that cost would be.
        cost: Option<Box<Effect>>,
        /// The card is played as an upgrade on such a unit. A test there for having no upgrade of some kind lets
        /// [`ExtraPilots`](Rule::ExtraPilots) more of them pass.
        onto: Option<Selector>,
        /// The top card of the player's deck takes the card's place among their resources.
        restock: bool,
    },
    /// While playing this card, its player may defeat up to that many of their units. Each takes `discount` from the cost.
    DefeatToPay {
        up_to: Amount,
        discount: i32,
    },
    EntersReady(Selector),
    /// An enemy unit that could attack one of these in its own arena must attack such a guard. Nothing keeps a guard
    /// from being attacked.
    Guard(Selector),
    IgnoreGuards(Selector),
    /// These units may attack the units of that arena too.
    Reach {
        attackers: Selector,
        arena: Arena,
    },
    /// As attackers, they deal combat damage before the defender.
    StrikeFirst(Selector),
    /// As attackers, they deal their excess combat damage to the defending player's base (7.5.7).
    SpillDamage(Selector),
    /// That many more Pilots may be played or deployed on these units.
    ExtraPilots {
        units: Selector,
        count: i32,
    },
    /// The ability's controller assigns the indirect damage that they deal to opponents, from such a source.
    AssignIndirect {
        source: Option<Selector>,
    },
    /// Added to the indirect damage that the ability's controller deals to opponents.
    MoreIndirect(Amount),
    /// These units are not defeated by having no remaining HP.
    Endure(Selector),
    Forbid(Deed),
}

/// Some of the times that a card is played.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
#[serde(deny_unknown_fields)]
pub struct PlayPattern {
    pub player: Player,
    pub cards: Selector,
    /// As an upgrade on such a unit.
    pub onto: Option<Selector>,
    pub which: Which,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, Drive, DriveMut,
)]
pub enum Which {
    Each,
    /// Plays from before the rule was in force count too.
    FirstEachRound,
    FirstEachPhase,
    /// The next so many after the lasting effect began.
    Next(u32),
}

/// What is different about a play.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
pub enum CostChange {
    /// A negative amount is a discount.
    Add(Amount),
    Free,
    /// For that aspect, or for all.
    IgnorePenalty(Option<Aspect>),
    /// The unit enters play ready.
    EntersReady,
    /// The card has the keyword from when it is weighed for playing, and for the rest of the phase.
    Gain(Keyword),
    /// The card, which is an event, has no abilities: it is paid for and discarded, and does nothing.
    LoseAbilities,
}

/// Something that a rule can forbid.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
#[serde(deny_unknown_fields)]
pub enum Deed {
    /// `target` is a unit or a base.
    Attack {
        attacker: Option<Selector>,
        target: Option<Selector>,
    },
    Play {
        player: Player,
        cards: Selector,
    },
    Ready(Selector),
    ReadyInRegroup(Selector),
    Heal(Selector),
    /// By the abilities of cards that an opponent of the object's controller controls. `harms` is sorted.
    Harm {
        objects: Selector,
        harms: Vec<Harm>,
    },
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, Drive, DriveMut,
)]
pub enum Harm {
    Capture,
    Damage,
    Defeat,
    ReturnToHand,
}
