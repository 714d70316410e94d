//! The names of players, arenas, zones and steps, in any letter case.

use super::{Arena, Player, Step, Until, Zone};
use crate::scenario::values::bare;
use crate::spelling::plain;

impl Player {
    /// Reads `dark` or `Dark Side`.
    pub fn from_name(name: &str) -> Option<Self> {
        match bare(&plain(name), " side") {
            "dark" => Some(Self::Dark),
            "light" => Some(Self::Light),
            _ => None,
        }
    }
}

impl Arena {
    /// Reads `space` or `the Space arena`.
    pub fn from_name(name: &str) -> Option<Self> {
        match bare(&plain(name), " arena") {
            "space" => Some(Self::Space),
            "ground" => Some(Self::Ground),
            "character" => Some(Self::Character),
            _ => None,
        }
    }
}

impl Zone {
    pub fn from_name(name: &str) -> Option<Self> {
        match bare(&plain(name), " pile") {
            "build zone" => Some(Self::BuildZone),
            "hand" => Some(Self::Hand),
            "deck" => Some(Self::Deck),
            "discard" => Some(Self::Discard),
            "out of game" => Some(Self::OutOfGame),
            _ => Arena::from_name(name).map(Self::Arena),
        }
    }
}

impl Step {
    pub fn from_name(name: &str) -> Option<Self> {
        match bare(&plain(name), " step") {
            "setup" => Some(Self::Setup),
            "ready" => Some(Self::Ready),
            "battle" => Some(Self::Battle),
            name => match name.rsplit_once(' ')? {
                (player, "build") => Player::from_name(player).map(Self::Build),
                (player, "retreat") => Player::from_name(player).map(Self::Retreat),
                (arena, "battle") => Arena::from_name(arena).map(Self::ArenaBattle),
                _ => None,
            },
        }
    }
}

impl Until {
    pub fn from_name(name: &str) -> Option<Self> {
        match plain(name).as_str() {
            "attack ends" => Some(Self::AttackEnds),
            "step ends" => Some(Self::StepEnds),
            "turn ends" => Some(Self::TurnEnds),
            "next choice" => Some(Self::NextChoice),
            _ => Step::from_name(name).map(Self::Step),
        }
    }
}
