use std::fmt::Debug;

use derive_visitor::{Drive, DriveMut};
use schemars::JsonSchema;
use serde::{Serialize, de::DeserializeOwned};

use crate::Effect;

/// One game's vocabulary: the leaves of the shared IR.
pub trait Game: Node + Copy {
    /// The game's name in files and pools.
    const NAME: &'static str;

    /// What a card prints outside its text box.
    type Face: Node;
    /// What a pool needs beside cards and keywords, such as the edition of the rules.
    type Setting: Node;
    /// Where an ability works. The default is the usual place for the card's type.
    type Works: Node + Default;
    /// An ability of a form that only this game has.
    type Frame: Node;
    /// When and how often a [`Played`](crate::Played) ability may be played.
    type Timing: Node;
    type Action: Node;
    type Event: Node;
    /// A point in a turn at which a duration can end.
    type Moment: Node;
    /// A continuous change to the rules of play.
    type Rule: Node;
    /// A continuous change to one object.
    type Change: Node;
    /// Something that an object is or is not.
    type Trait: Node;
    /// An object that the state of play singles out, such as the attacker.
    type Role: Node;
    /// A player, named without regard to whose ability it is.
    type Seat: Node;
    /// A number that each object has.
    type Measure: Node;
    /// A number that the game has.
    type Quantity: Node;
    /// Something that is true or false of the game.
    type Fact: Node;
    /// A choice of something other than objects, a number or a player.
    type Choice: Node;

    /// What a rule asks a player to pay.
    fn cost_of(rule: &Self::Rule) -> Option<&Effect<Self>>;
}

/// What every part of the IR can do.
pub trait Node:
    Clone + Debug + Ord + Send + Sync + Serialize + DeserializeOwned + JsonSchema + Drive + DriveMut + 'static
{
}

impl<T: Clone + Debug + Ord + Send + Sync + Serialize + DeserializeOwned + JsonSchema + Drive + DriveMut + 'static> Node
    for T
{
}
