//! The things that are under way and that an effect can change: an attack, a roll, damage, a discard, a play.

use cardc_interp::{KeywordId, Object, OpId, Origin, Scope};
use cardc_ir::swtcg::Side;
use serde::{Deserialize, Serialize};

use super::Listener;
use crate::{Purpose, Source, Spot, Zone};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Attack {
    pub stamp: u32,
    pub player: Side,
    pub fight: Fight,
    /// Where the attacker and the defender must still be for dice to be rolled.
    pub zones: [Zone; 2],
    /// Stands in for the attacker's printed power.
    pub power: Option<i32>,
    pub tapped_for_it: bool,
    pub stopped: bool,
    /// The other player has yet to see the dice.
    pub is_secret: bool,
    /// `None` until they are rolled.
    pub dice: Option<Vec<u8>>,
    /// What is added to each die, and the triggers that wait for a natural face: both as at the roll.
    pub die_bonus: i32,
    pub listeners: Vec<Listener>,
    pub hits: u32,
    /// The stamp of the event in which the hits were counted.
    pub counted: u32,
    pub extra_dice: u32,
    pub extra_damage: u32,
    pub damage_done: u32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Fight {
    pub attacker: Object,
    pub defender: Object,
    pub using: Option<KeywordId>,
}

/// Dice that can still be rerolled.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Roll {
    pub stamp: u32,
    pub player: Side,
    pub purpose: Purpose,
    pub dice: Vec<u8>,
}

/// Damage whose counters are all placed at once.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Blast {
    /// Past its prevention chance.
    pub settled: Vec<Instance>,
    pub open: Vec<Instance>,
    /// Made during this prevention chance, and waiting for the next.
    pub waiting: Vec<Instance>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Instance {
    pub stamp: u32,
    pub blow: Blow,
    pub target: Object,
    pub amount: u32,
    pub bar: Option<Bar>,
    pub cause: Option<Source>,
    /// The latest run waits to hear how much of it is done.
    pub is_awaited: bool,
    /// The target's player does not know the amount, which may be 0.
    pub is_secret: bool,
}

/// Where damage comes from.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Blow {
    pub source: Option<Object>,
    pub is_attack: bool,
    /// The player whose card or ability does it.
    pub effect_of: Option<Side>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Bar {
    All,
    Keyword(String),
}

/// A card that is about to be discarded.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Doom {
    pub stamp: u32,
    /// Cards that are discarded together share it.
    pub batch: u32,
    pub object: Object,
    pub for_damage: bool,
    /// The damage that made its counters lethal.
    pub blows: Vec<Blow>,
    pub spared: bool,
}

/// Something that a player has begun.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Play {
    pub stamp: u32,
    pub player: Side,
    /// The card, the bearer of the ability, or the unit that attacks or retreats.
    pub object: Object,
    pub intent: Intent,
    pub stage: Stage,
    pub unpaid: bool,
    pub is_disruptable: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Intent {
    /// A Battle card or a Mission.
    Card {
        scope: Scope,
        effects: Vec<(OpId, Origin)>,
        option: Option<usize>,
    },
    Ability {
        scope: Scope,
        effect: OpId,
        option: Option<usize>,
        target: Option<Object>,
        /// For an ability that answers each instance of damage once, the one that it is used up for if it prevents none.
        instance: Option<u32>,
    },
    /// A unit, Location or Equipment comes into play.
    Entry {
        to: Spot,
        using: Option<KeywordId>,
    },
    Attack {
        fight: Fight,
        power: Option<i32>,
        taps: bool,
    },
    Retreat,
    Rearrange,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Stage {
    Paying,
    Open,
    Disrupted,
}

impl Attack {
    pub fn new(play: &Play, fight: Fight, zones: [Zone; 2], power: Option<i32>, tapped_for_it: bool) -> Self {
        Self {
            stamp: play.stamp,
            player: play.player,
            fight,
            zones,
            power,
            tapped_for_it,
            stopped: false,
            is_secret: false,
            dice: None,
            die_bonus: 0,
            listeners: Vec::new(),
            hits: 0,
            counted: 0,
            extra_dice: 0,
            extra_damage: 0,
            damage_done: 0,
        }
    }
}

impl Instance {
    pub fn new(stamp: u32, blow: Blow, target: Object, amount: u32) -> Self {
        Self { stamp, blow, target, amount, bar: None, cause: None, is_awaited: false, is_secret: false }
    }
}
