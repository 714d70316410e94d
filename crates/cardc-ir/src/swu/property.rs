use derive_visitor::{Drive, DriveMut};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Amount, Arena, Aspect, CardType, Event, Player, Reference, Selector};
use crate::Slot;

/// Something that an object is or is not.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
#[serde(deny_unknown_fields)]
pub enum Trait {
    /// Each selector that refers to no known object has one of these, in each of its alternatives.
    Kind(Kind),
    /// What the card prints, except that a card in play, or in the event of its play, has the type that it has there.
    Type(CardType),
    /// Has the trait, printed or gained.
    Subtype(String),
    Aspect(Aspect),
    /// Has exactly this title.
    Named(String),
    /// Has the title that the slot holds.
    ChosenName(Slot),
    /// Has the keyword, printed or gained, whether or not it works where the object is.
    Keyword(String),
    /// Has at least one keyword.
    AnyKeyword,
    /// Has a "When Defeated" ability.
    WhenDefeated,
    Unique,
    Token,
    /// A leader card, or a unit that an effect makes a leader unit.
    Leader,
    Exhausted,
    /// Its printed cost is an odd number.
    OddCost,
    /// Whose hand, deck, discard pile or resources it is follows from who controls the object.
    In(Zone),
    /// An upgrade is where its unit is. A unit card that is not in play has the arena that it prints.
    InArena(ArenaRef),
    OwnedBy(Player),
    /// Is the attacker, against such a unit or base, in an attack that the keyword began.
    Attacking {
        target: Option<Box<Selector>>,
        using: Option<String>,
    },
    /// Is the unit or base that is being attacked.
    Defending {
        attacker: Option<Box<Selector>>,
    },
    /// Has such an upgrade on it.
    Carrying(Box<Selector>),
    /// Is an upgrade on such a unit, or was as that unit left play.
    On(Box<Selector>),
    /// A unit to which the upgrade could be attached by its [`AttachTo`](super::Frame::AttachTo), and is not now.
    Fits(Reference),
    /// Guards at least one captured card.
    Guarding,
    /// A captured card under such a unit.
    GuardedBy(Box<Selector>),
    /// Has a title, trait, aspect or cost that one of those has.
    Shares(Attribute, Box<Selector>),
    /// Among that many cards from the top of the deck. Selected top first.
    Top {
        player: Player,
        count: Box<Amount>,
    },
    /// The ability that is resolving has done this to it, wherever it is now. It counts as a known object, and a
    /// delayed or lasting effect of that ability still finds it.
    ThisWay(Fate),
}

/// What a noun ranges over.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, Drive, DriveMut,
)]
pub enum Kind {
    /// In play as a unit.
    Unit,
    /// In play as an upgrade.
    Upgrade,
    Base,
    /// A card in a resource zone. It is face down, so only its controller may choose it by what it prints.
    Resource,
    /// A unit, upgrade, leader or base in play: what a name or "a card you control" means.
    InPlay,
    /// Any card or token, wherever it is.
    Card,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, Drive, DriveMut,
)]
pub enum Zone {
    Hand,
    Deck,
    DiscardPile,
    Captured,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
pub enum ArenaRef {
    Named(Arena),
    Slot(Slot),
    /// The arena that the object is in, or was last in.
    Of(Reference),
}

/// What an ability has done to an object.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, Drive, DriveMut,
)]
pub enum Fate {
    /// A token, made as a unit or given as an upgrade.
    Created,
    Damaged,
    /// By the ability itself, or by the damage or the loss of HP that it caused.
    Defeated,
    Discarded,
    Drawn,
    Exhausted,
    /// Defeated to pay for the card that has the ability.
    Exploited,
    Revealed,
    Searched,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, Drive, DriveMut,
)]
pub enum Attribute {
    Name,
    Subtype,
    Aspect,
    Cost,
}

/// While the triggers of an attack resolve, its completion included, the roles are those of that attack.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, Drive, DriveMut,
)]
pub enum Role {
    Attacker,
    /// None in an attack on a base.
    Defender,
    /// The unit that this upgrade is on, or was on as it left play.
    Attached,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, Drive, DriveMut,
)]
pub enum Seat {
    Attacking,
    Defending,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, Drive, DriveMut,
)]
pub enum Stat {
    Power,
    Hp,
}

/// A number that each object has. A card that prints none has 0.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, Drive, DriveMut,
)]
pub enum Measure {
    /// The total, with upgrades and all effects, and not under 0.
    Stat(Stat),
    RemainingHp,
    Damage,
    /// As printed.
    Cost,
    /// The resources that were paid to play it.
    Paid,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
#[serde(deny_unknown_fields)]
pub enum Quantity {
    /// How many different titles, traits, aspects or costs the objects have.
    Variety { objects: Box<Selector>, by: Attribute },
    /// The sum of the amounts of such events this phase.
    Total(Box<Event>),
    /// The damage of the current attack that went beyond the defender's remaining HP, and not to a base.
    ExcessDamage,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
#[serde(deny_unknown_fields)]
pub enum Fact {
    HasInitiative(Player),
    /// A player has taken the initiative this round.
    InitiativeTaken,
    DuringActionPhase,
    /// All of the objects have one in common.
    Alike {
        objects: Selector,
        by: Attribute,
    },
    /// No two of the objects have one in common.
    Distinct {
        objects: Selector,
        by: Attribute,
    },
    SameArena(Selector),
}

/// A continuous change to one object.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
pub enum Alteration {
    /// "+2/+0" is one of these, and "+2/+2" two, with power first.
    Add(Stat, Amount),
    /// Gains the trait.
    Subtype(String),
    /// Is a leader unit.
    Leader,
    /// No effect grants it an ability.
    CannotGainAbilities,
}
