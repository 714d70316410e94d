//! A scenario's words for players, places and steps, as the engine has them.

use cardc_formats::scenario::swtcg as written;
use cardc_ir::swtcg::{Arena, Side};
use cardc_swtcg::{Step, Zone};

pub(super) fn side(player: written::Player) -> Side {
    match player {
        written::Player::Dark => Side::Dark,
        written::Player::Light => Side::Light,
    }
}

pub(super) fn arena(arena: written::Arena) -> Arena {
    match arena {
        written::Arena::Space => Arena::Space,
        written::Arena::Ground => Arena::Ground,
        written::Arena::Character => Arena::Character,
    }
}

pub(super) fn step(step: written::Step) -> Step {
    match step {
        written::Step::Setup => Step::Setup,
        written::Step::Ready => Step::Ready,
        written::Step::Build(player) => Step::Build(side(player)),
        written::Step::Retreat(player) => Step::Retreat(side(player)),
        written::Step::Battle => Step::BattleStart,
        written::Step::ArenaBattle(place) => Step::Battle(arena(place)),
    }
}

pub(super) fn zone(zone: written::Zone) -> Zone {
    match zone {
        written::Zone::Arena(place) => Zone::Arena(arena(place)),
        written::Zone::BuildZone => Zone::BuildZone,
        written::Zone::Hand => Zone::Hand,
        written::Zone::Deck => Zone::Deck,
        written::Zone::Discard => Zone::Discard,
        written::Zone::OutOfGame => Zone::OutOfGame,
    }
}

/// As a scenario writes it.
pub(super) fn zone_name(zone: Zone) -> String {
    let name = match zone {
        Zone::Arena(arena) => arena.name(),
        Zone::BuildZone => "build zone",
        Zone::Hand => "hand",
        Zone::Deck => "deck",
        Zone::Discard => "discard",
        Zone::Resolving => "played, and waiting to take effect",
        Zone::OutOfGame => "out of game",
    };
    name.to_lowercase()
}

/// As a scenario writes it.
pub(super) fn side_name(side: Side) -> String {
    side.name().to_lowercase()
}
