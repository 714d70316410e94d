//! Names for cards, places and steps.

use cardc_interp::CardId;
use cardc_ir::swtcg::{Arena, Side};
use serde::{Deserialize, Serialize};

/// Exactly where a card is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Position {
    Deck,
    Hand,
    Discard,
    /// Face down in the build zone.
    PartiallyBuilt,
    /// Face up in the build zone.
    BuildZone,
    Arena(Arena),
    /// A Pilot on that unit.
    Piloting(CardId),
    /// Equipment on that unit.
    Attached(CardId),
    /// In the stack that has that card on top.
    Beneath(CardId),
    /// Face down under that unit, and not in play.
    Under(CardId),
    /// Played, deployed or completed, and waiting to take effect.
    Resolving,
    SetAside,
    OutOfGame,
}

/// The zone that a card is in. A Pilot, Equipment or stacked card is where its unit is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Zone {
    Deck,
    Hand,
    Discard,
    /// Face up or partially built.
    BuildZone,
    Arena(Arena),
    /// Played, deployed or completed, and waiting to take effect.
    Resolving,
    /// Removed, set aside, or face down under a unit.
    OutOfGame,
}

/// The steps of a game, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Step {
    /// The mulligans, and putting units into battle.
    Setup,
    /// The whole ready phase.
    Ready,
    Build(Side),
    Retreat(Side),
    /// The start of the battle phase, before the Space battle step.
    BattleStart,
    Battle(Arena),
    /// The end of the battle phase and of the turn.
    TurnEnd,
}

/// Each is `None` if the card prints none, or while its `*` is unknown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stats {
    pub speed: Option<i32>,
    pub power: Option<i32>,
    pub health: Option<i32>,
}

/// One value for each player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PerSide<T> {
    pub dark: T,
    pub light: T,
}

impl Position {
    /// The card that this position is on, in or under.
    pub fn host(self) -> Option<CardId> {
        match self {
            Self::Piloting(host) | Self::Attached(host) | Self::Beneath(host) | Self::Under(host) => Some(host),
            _ => None,
        }
    }

    /// Whether a card here is in play, given the zone that the position is in.
    pub(crate) fn is_face_up_in(self, zone: Zone) -> bool {
        matches!(self, Self::Arena(_) | Self::BuildZone | Self::Piloting(_) | Self::Attached(_))
            && matches!(zone, Zone::Arena(_) | Zone::BuildZone)
    }

    /// Whether a card here is in play, or can be part of what is.
    pub(crate) fn is_on_table(self) -> bool {
        !matches!(
            self,
            Self::Deck | Self::Hand | Self::Discard | Self::PartiallyBuilt | Self::Resolving | Self::OutOfGame
        )
    }

    /// Whether the rules let a card be played from here.
    pub(crate) fn is_at_hand(self) -> bool {
        matches!(self, Self::Hand | Self::PartiallyBuilt)
    }

    /// Whether a card here stands by itself in an arena or the build zone.
    pub(crate) fn stands(self) -> bool {
        matches!(self, Self::Arena(_) | Self::BuildZone)
    }
}

impl Zone {
    pub(crate) fn arena(self) -> Option<Arena> {
        if let Self::Arena(arena) = self { Some(arena) } else { None }
    }
}

impl Step {
    pub fn is_battle_phase(self) -> bool {
        matches!(self, Self::BattleStart | Self::Battle(_) | Self::TurnEnd)
    }
}

impl std::fmt::Display for Step {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Setup => f.write_str("setup"),
            Self::Ready => f.write_str("ready phase"),
            Self::Build(side) => write!(f, "{} build step", side.name()),
            Self::Retreat(side) => write!(f, "{} retreat step", side.name()),
            Self::BattleStart => f.write_str("battle phase"),
            Self::Battle(arena) => write!(f, "{} battle step", arena.name()),
            Self::TurnEnd => f.write_str("end of turn"),
        }
    }
}

impl<T> std::ops::Index<Side> for PerSide<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        match side {
            Side::Dark => &self.dark,
            Side::Light => &self.light,
        }
    }
}

impl<T> std::ops::IndexMut<Side> for PerSide<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        match side {
            Side::Dark => &mut self.dark,
            Side::Light => &mut self.light,
        }
    }
}
