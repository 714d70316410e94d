use derive_visitor::{Drive, DriveMut};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{ArenaRef, Player};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
pub enum Moment {
    Start(Period),
    End(Period),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
pub enum Period {
    Turn,
    /// The turn after the one in which the effect resolves.
    NextTurn,
    UntapStep(Player),
    /// The draw step is its start.
    BuildStep(Player),
    RetreatStep(Player),
    BattlePhase,
    /// Of that arena, or of any.
    BattleStep(Option<ArenaRef>),
    /// The attack that is under way. What waits for its end is dropped if the attack is disrupted or there is none.
    Attack,
    /// An attack until its dice are rolled.
    BeforeAttackDice,
}
