//! A scenario's words for players, places and phases, as the engine has them.

use cardc_formats::scenario::swu::{Phase, Player, Zone};
use cardc_interp::Seat;
use cardc_ir::swu::Arena;
use cardc_swu::{Position, SEATS, Step};

pub(super) fn seat(player: Player) -> Seat {
    match player {
        Player::One => SEATS[0],
        Player::Two => SEATS[1],
    }
}

pub(super) fn player(seat: Seat) -> Player {
    if seat == SEATS[0] { Player::One } else { Player::Two }
}

pub(super) fn step(phase: Phase) -> Step {
    match phase {
        Phase::Setup => Step::Setup,
        Phase::Action => Step::Action,
        Phase::Regroup => Step::Regroup,
    }
}

pub(super) fn phase(step: Step) -> Phase {
    match step {
        Step::Setup => Phase::Setup,
        Step::Action => Phase::Action,
        Step::Regroup => Phase::Regroup,
    }
}

/// `None` for a place on another card.
pub(super) fn position(zone: Zone) -> Option<Position> {
    Some(match zone {
        Zone::Ground => Position::Arena(Arena::Ground),
        Zone::Space => Position::Arena(Arena::Space),
        Zone::Hand => Position::Hand,
        Zone::Deck => Position::Deck,
        Zone::Discard => Position::Discard,
        Zone::Resources => Position::Resource,
        Zone::BaseZone => Position::BaseZone,
        Zone::SetAside => Position::SetAside,
        Zone::Attached | Zone::Captured => return None,
    })
}

pub(super) fn zone(position: Position) -> Zone {
    match position {
        Position::Arena(Arena::Ground) => Zone::Ground,
        Position::Arena(Arena::Space) => Zone::Space,
        Position::Hand => Zone::Hand,
        Position::Deck => Zone::Deck,
        Position::Discard => Zone::Discard,
        Position::Resource => Zone::Resources,
        Position::BaseZone => Zone::BaseZone,
        Position::Attached(_) => Zone::Attached,
        Position::Captured(_) => Zone::Captured,
        Position::SetAside => Zone::SetAside,
    }
}
