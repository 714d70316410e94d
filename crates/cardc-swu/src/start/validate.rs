//! Whether the rules allow a position.

use cardc_interp::{CardId, SetupError};
use cardc_ir::swu::{CardType, Face};

use crate::state::MOST_CARDS;
use crate::{Library, Placed, Position, SEATS, Setup, seat_name};

pub(super) fn validate(library: &Library, setup: &Setup) -> Result<(), SetupError> {
    let whole = |message| Err(SetupError { card: None, message });
    if setup.cards.len() > MOST_CARDS {
        return whole(format!("a game can have at most {MOST_CARDS} cards, and this one has {}", setup.cards.len()));
    }
    let owners = setup.cards.iter().flat_map(|it| it.controller.into_iter().chain([it.owner]));
    if let Some(seat) = owners.chain(setup.active).chain([setup.initiative]).find(|seat| !SEATS.contains(seat)) {
        return whole(format!("there is no player {}: a game has two", u32::from(seat.0) + 1));
    }
    let ids = || (0..=u16::MAX).map(CardId).zip(&setup.cards);
    if let Some((id, placed)) = ids().find(|(_, placed)| placed.card >= library.cards.len()) {
        return Err(SetupError { card: Some(id), message: format!("the pool has no card number {}", placed.card) });
    }
    for (id, placed) in ids() {
        let card = &library.pool().cards[placed.card];
        if let Some(fault) = fault(library, setup, id, &card.face) {
            return Err(SetupError { card: Some(id), message: format!("{} {fault}", card.name) });
        }
    }
    match setup.switched_off.iter().find(|source| source.card.index() >= setup.cards.len()) {
        Some(source) => {
            whole(format!("an ability of card {} is switched off, and there is no such card", source.card.0))
        }
        None => Ok(()),
    }
}

/// What is wrong with where and how the card is placed, as the rest of a sentence about it.
fn fault(library: &Library, setup: &Setup, id: CardId, face: &Face) -> Option<String> {
    let placed = &setup.cards[id.index()];
    let (position, card_type) = (placed.position, face.card_type);
    let is_headed = matches!(card_type, CardType::Leader | CardType::Base);
    let is_twin = |other: &Placed| other.owner == placed.owner && library.face(other.card).card_type == card_type;
    if is_headed && setup.cards[..id.index()].iter().any(is_twin) {
        return Some(format!("would be a second {} of {}", card_type.name().to_lowercase(), seat_name(placed.owner)));
    }
    let is_on_unit = |host: CardId| setup.cards.get(host.index()).is_some_and(|it| it.position.arena().is_some());
    let is_afield = matches!(position, Position::Arena(_) | Position::Attached(_));
    let fault = match position {
        Position::BaseZone if !is_headed => "is no leader or base, so it can't be in the base zone",
        _ if card_type == CardType::Base && position != Position::BaseZone => "is a base, so it stays in the base zone",
        _ if is_headed && !position.is_face_up() => "is a leader, so it is in the base zone or deployed",
        _ if face.token && !is_afield && position != Position::SetAside => "is a token, so it is in play or set aside",
        Position::SetAside if !face.token => "is no token, so it can't be set aside",
        Position::Arena(_) if !matches!(card_type, CardType::Unit | CardType::Leader) => {
            "is no unit, so it can't be in an arena"
        }
        Position::Attached(_) if card_type != CardType::Upgrade && face.upgrade.is_none() => "can't be an upgrade",
        Position::Captured(_) if card_type != CardType::Unit => "is no unit, so it can't be captured",
        Position::Attached(host) | Position::Captured(host) if !is_on_unit(host) => {
            "is on a card that is no unit in play"
        }
        _ if placed.damage > 0 && position.arena().is_none() && card_type != CardType::Base => {
            "has damage, but only a unit in play or a base can"
        }
        _ if placed.exhausted
            && (card_type == CardType::Base
                || !matches!(position, Position::Arena(_) | Position::BaseZone | Position::Resource)) =>
        {
            "is exhausted, but only a unit in play, a leader or a resource can be"
        }
        _ if placed.controller.is_some_and(|it| it != placed.owner)
            && (is_headed || !is_afield && position != Position::Resource) =>
        {
            "can be controlled only by its owner there"
        }
        _ => return None,
    };
    Some(fault.to_owned())
}
