//! The names of players, zones and phases. They are read in any letter case.

use super::{Fixture, Phase, Player, Until, Winner, Zone};
use crate::scenario::values::bare;
use crate::spelling::plain;

impl Player {
    /// Reads `one`, or `Player 1` as the log has it.
    pub fn from_name(name: &str) -> Option<Self> {
        match plain(name).as_str() {
            "one" | "player one" | "player 1" => Some(Self::One),
            "two" | "player two" | "player 2" => Some(Self::Two),
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::One => "one",
            Self::Two => "two",
        }
    }
}

impl Fixture {
    pub fn from_name(name: &str) -> Option<Self> {
        match plain(name).rsplit_once(' ')? {
            (player, "base") => Player::from_name(player).map(Self::Base),
            (player, "leader") => Player::from_name(player).map(Self::Leader),
            _ => None,
        }
    }
}

impl Zone {
    /// Those of which each player has a list.
    pub const LISTED: [Self; 6] = [Self::Ground, Self::Space, Self::Hand, Self::Deck, Self::Discard, Self::Resources];

    /// Reads `space`, `the Space arena` or `discard pile`.
    pub fn from_name(name: &str) -> Option<Self> {
        let name = plain(name);
        let name = bare(bare(&name, " pile"), " arena");
        let mut all = Self::LISTED.into_iter().chain([Self::BaseZone, Self::Attached, Self::Captured, Self::SetAside]);
        all.find(|zone| zone.name() == name)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Ground => "ground",
            Self::Space => "space",
            Self::Hand => "hand",
            Self::Deck => "deck",
            Self::Discard => "discard",
            Self::Resources => "resources",
            Self::BaseZone => "base zone",
            Self::Attached => "attached",
            Self::Captured => "captured",
            Self::SetAside => "set aside",
        }
    }
}

impl Phase {
    pub fn from_name(name: &str) -> Option<Self> {
        let name = plain(name);
        [Self::Setup, Self::Action, Self::Regroup].into_iter().find(|phase| phase.name() == bare(&name, " phase"))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Setup => "setup",
            Self::Action => "action",
            Self::Regroup => "regroup",
        }
    }
}

impl Until {
    pub fn from_name(name: &str) -> Option<Self> {
        match plain(name).as_str() {
            "action ends" => Some(Self::ActionEnds),
            "regroup phase" => Some(Self::RegroupPhase),
            "next round" => Some(Self::NextRound),
            _ => None,
        }
    }
}

impl Winner {
    pub fn from_name(name: &str) -> Option<Self> {
        let other = [Self::Draw, Self::None].into_iter().find(|winner| winner.name() == plain(name));
        Player::from_name(name).map(Self::Player).or(other)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Player(player) => player.name(),
            Self::Draw => "draw",
            Self::None => "none",
        }
    }
}
