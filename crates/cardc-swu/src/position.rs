//! Names for players, places and phases.

use cardc_interp::{CardId, Seat};
use cardc_ir::swu::Arena;
use serde::{Deserialize, Serialize};

/// The two players, whom the log calls Player 1 and Player 2.
pub const SEATS: [Seat; 2] = [Seat(0), Seat(1)];

/// Exactly where a card is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Position {
    Deck,
    Hand,
    Discard,
    /// Face down among its controller's resources.
    Resource,
    /// A base, or a leader that is not deployed.
    BaseZone,
    /// A unit.
    Arena(Arena),
    /// An upgrade on that unit: an upgrade card, a token, a pilot or a leader.
    Attached(CardId),
    /// Guarded by that unit, and not in play.
    Captured(CardId),
    /// A token that has left play.
    SetAside,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Step {
    /// The choice of the first player, the mulligans and the first resources.
    Setup,
    Action,
    Regroup,
}

/// A unit's totals, a base's HP, or what an upgrade adds. What a card lacks is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stats {
    pub power: i32,
    pub hp: i32,
}

/// One value for each player, indexed by [`Seat`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PerSeat<T>(pub [T; 2]);

pub fn opponent(seat: Seat) -> Seat {
    Seat(seat.0 ^ 1)
}

pub fn seat_name(seat: Seat) -> &'static str {
    if seat == SEATS[0] { "Player 1" } else { "Player 2" }
}

impl Position {
    /// The unit that a card here is on or under.
    pub fn host(self) -> Option<CardId> {
        if let Self::Attached(host) | Self::Captured(host) = self { Some(host) } else { None }
    }

    /// Whether a card here is in play and face up.
    pub fn is_face_up(self) -> bool {
        matches!(self, Self::BaseZone | Self::Arena(_) | Self::Attached(_))
    }

    pub fn arena(self) -> Option<Arena> {
        if let Self::Arena(arena) = self { Some(arena) } else { None }
    }
}

impl std::fmt::Display for Step {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Setup => "setup",
            Self::Action => "action phase",
            Self::Regroup => "regroup phase",
        })
    }
}

impl<T> PerSeat<T> {
    pub fn from_fn(value: impl FnMut(Seat) -> T) -> Self {
        Self(SEATS.map(value))
    }
}

impl<T> std::ops::Index<Seat> for PerSeat<T> {
    type Output = T;

    fn index(&self, seat: Seat) -> &T {
        &self.0[usize::from(seat.0 & 1)]
    }
}

impl<T> std::ops::IndexMut<Seat> for PerSeat<T> {
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self.0[usize::from(seat.0 & 1)]
    }
}
