use derive_visitor::{Drive, DriveMut};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Affiliation, Amount, Arena, ArenaRef, CardType, Counter, Event, Period, Place, Player, Reference, Selector,
};
use crate::Slot;

/// Something that an object is or is not.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
#[serde(deny_unknown_fields)]
pub enum Trait {
    Kind(Kind),
    /// A multi-arena unit in an arena has only that arena's type.
    Type(CardType),
    /// Has a unit type, in or out of play.
    UnitType,
    /// A Location or Equipment whose type line lists the arena.
    ForArena(Arena),
    Side(Affiliation),
    /// Has every word of the phrase among its subtypes, printed or gained.
    Subtype(String),
    /// Has exactly this title.
    Named(String),
    /// Its title has these words in a row, whatever their case.
    TitleHas(String),
    /// Prints more than one unit type.
    MultiArena,
    /// Has the subtype, type or title that the slot holds.
    Chosen(Slot),
    /// Has the keyword, alone or after a cost, printed or granted, whether or not it works where the object is.
    /// Pilot, Switch and Reserves count as keywords.
    Keyword(String),
    Unique,
    Tapped,
    In(Place),
    PartiallyBuilt,
    /// Is the attacking unit. `using` is the keyword that allows the attack.
    Attacking {
        defender: Option<Box<Selector>>,
        using: Option<String>,
    },
    Defending {
        attacker: Option<Box<Selector>>,
    },
    /// The rules and all effects let the unit attack it, whether or not that unit is tapped.
    OpenTo(Reference),
    /// The defender at the end of that unit's latest attack, in any turn.
    LastAttackedBy(Reference),
    /// Has enough damage pending on it now, or counters already, to be discarded.
    Doomed,
    SetAside,
    /// Is tapped, and no effect keeps it from being untapped.
    FreeToUntap,
    /// No effect in force prevents all damage to it from that unit's attack.
    HarmableBy(Reference),
    /// Has a Pilot ability that names the subtype.
    PilotOf(String),
    /// Is among the objects that the card [keeps](super::Action::Note).
    NotedBy(Reference),
    /// Has such a Pilot on it, or such Equipment attached.
    Carrying(Box<Selector>),
    /// Pilots, or is attached to, such a unit.
    On(Box<Selector>),
    /// A unit that the Pilot or Equipment could be put on by the rules, and is not on now.
    Fits(Reference),
    FaceDownUnder(Reference),
    /// A card of the unit's stack other than the top one.
    StackedUnder(Reference),
    /// Has the same name, or the same whole subtype line, as one of those.
    Shares(Attribute, Box<Selector>),
    /// No object of `among` goes further in that measure. Ties all pass.
    Most {
        extreme: Extreme,
        measure: Measure,
        among: Box<Selector>,
    },
    /// Among that many cards from the top of the deck. Selected top first.
    Top {
        player: Player,
        count: Box<Amount>,
    },
    /// Among that many cards from the bottom of the deck.
    Bottom {
        player: Player,
        count: Box<Amount>,
    },
    /// In the deck, from the top down to the first card that matches, or to the end. Selected top first.
    TopUntil {
        player: Player,
        matching: Box<Selector>,
    },
}

/// What a noun ranges over.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, Drive, DriveMut,
)]
pub enum Kind {
    /// A unit in play, in an arena or the build zone. A Pilot on a unit is not one, and a stack is one.
    Unit,
    /// A unit, or a Pilot on a unit: what a subtype or a name means without a noun.
    UnitOrPilot,
    /// In an arena.
    Location,
    /// Completed, whether attached or not.
    Equipment,
    /// Any card, wherever it is.
    Card,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, Drive, DriveMut,
)]
pub enum Attribute {
    Name,
    Subtypes,
    Types,
    /// Types and subtypes.
    TypeLine,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, Drive, DriveMut,
)]
pub enum Extreme {
    Lowest,
    Highest,
}

/// While the triggers of an attack's end resolve, the attacker and defender are still those of that attack.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, Drive, DriveMut,
)]
pub enum Role {
    Attacker,
    Defender,
    /// The unit that this Equipment is attached to.
    Equipped,
    /// The unit that this Pilot is on.
    Piloted,
    /// The card, or the bearer of the ability, or the attacker, that this disrupt answers.
    Answered,
    /// The unit that the arrival chance is for.
    Arriving,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, Drive, DriveMut,
)]
pub enum Stat {
    Speed,
    Power,
    Health,
}

/// A number that each object has. A card that prints none has 0.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
pub enum Measure {
    /// The total, with the stack's bonus and all effects. Negative speed counts as 0.
    Stat(Stat),
    Printed(Stat),
    RemainingHealth,
    /// The top card's, plus 1 for each card beneath it.
    BuildCost,
    /// The top card's alone.
    PrintedBuildCost,
    /// The Force in a Battle card's printed cost.
    ForceCost,
    /// A Mission keeps, for its own effect, the build counters with which it was completed.
    Counters(Counter),
    /// Build counters beyond the build cost.
    ExtraBuildCounters,
    /// The build cost less the build counters, and not under 0.
    RemainingBuildCost,
    /// Cards in the stack, the top one included.
    StackSize,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
#[serde(deny_unknown_fields)]
pub enum Quantity {
    Force(Player),
    BuildPoints(Player),
    /// This turn's roll for build points.
    BuildRoll,
    /// Hits rolled in the current attack.
    Hits,
    /// Damage that the current attack has done to its defender, after prevention.
    AttackDamage,
    /// How many such events there were in the turn before this one.
    TimesLastTurn(Box<Event>),
    /// How many different names, speeds or arenas the objects have.
    Variety {
        objects: Box<Selector>,
        by: Difference,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
#[serde(deny_unknown_fields)]
pub enum Fact {
    Controls {
        player: Player,
        arena: ArenaRef,
    },
    During(Period),
    /// The attacker tapped to make the current attack.
    TappedToAttack,
    /// All of the objects share it.
    Alike {
        objects: Selector,
        by: Attribute,
    },
    /// No two of the objects share it.
    Distinct {
        objects: Selector,
        by: Difference,
    },
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, Drive, DriveMut,
)]
pub enum Difference {
    Name,
    Speed,
    Arena,
}

/// A continuous change to one object.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
#[serde(deny_unknown_fields)]
pub enum Alteration {
    Add(Stat, Amount),
    /// Stands in for the printed number.
    Set(Stat, Amount),
    /// Gains each word of the phrase.
    Subtype(String),
    /// Gains the subtype that the slot holds.
    ChosenSubtype(Slot),
    /// Does not have any word of the phrase, printed or gained.
    LoseSubtype(String),
    /// Gains the ability that the slot holds.
    ChosenAbility(Slot),
    /// No effect grants the keyword. No effect, nor its stack, adds to the stat.
    CannotGain(Feature),
    /// No effect takes the keyword away, or subtracts from the stat.
    CannotLose(Feature),
    /// Also counts as a unit of that arena, and may be in it.
    UnitType(Arena),
    /// That player controls it. The latest such effect wins.
    Control(Player),
    /// Gains that part of what is printed on those cards, wherever they are. A lasting effect keeps the cards it finds.
    Copy {
        from: Selector,
        part: Copied,
    },
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, Drive, DriveMut,
)]
pub enum Copied {
    Abilities,
    ActivatedAbilities,
    /// All that the Pilot abilities give a unit.
    PilotAbilities,
    Subtypes,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
pub enum Feature {
    Stat(Stat),
    Keyword(String),
}
