//! Whether the rules allow a position.

use cardc_ir::swtcg::{CardType, Face};

use super::MOST_CARDS;
use crate::{CardId, Library, Placed, Position, Setup, SetupError};

pub(super) fn validate(library: &Library, setup: &Setup) -> Result<(), SetupError> {
    let whole = |message| Err(SetupError { card: None, message });
    if setup.cards.len() > MOST_CARDS {
        return whole(format!("a game can have at most {MOST_CARDS} cards, and this one has {}", setup.cards.len()));
    }
    if let Some(face) = setup.dice.iter().flatten().find(|face| !(1..=6).contains(*face)) {
        return whole(format!("a die shows 1 to 6, not {face}"));
    }
    let placed = || (0..=u16::MAX).map(CardId).zip(&setup.cards);
    if let Some((id, placed)) = placed().find(|(_, placed)| placed.card >= library.cards.len()) {
        return Err(SetupError { card: Some(id), message: format!("the pool has no card number {}", placed.card) });
    }
    for (id, placed) in placed() {
        if let Some(fault) = fault(library, setup, id, placed) {
            let message = format!("{} {fault}", library.pool().cards[placed.card].name);
            return Err(SetupError { card: Some(id), message });
        }
    }
    Ok(())
}

/// What is wrong with one card, as the end of a sentence about it.
fn fault(library: &Library, setup: &Setup, id: CardId, placed: &Placed) -> Option<String> {
    let face_of = |placed: &Placed| -> &Face { &library.pool().cards[placed.card].face };
    let (face, position) = (face_of(placed), placed.position);
    let is_equipment = face.is(CardType::Equipment);
    let host = match position.host().map(|host| setup.cards.get(host.index())) {
        Some(None) => return Some("is given on a card that is not in the game".into()),
        host => host.flatten(),
    };
    let host_name = host.map_or("", |host| &library.pool().cards[host.card].name);
    let is_aboard = |host: &Placed| matches!(host.position, Position::Piloting(_));
    let on_unit = |or_pilot: bool| {
        host.is_some_and(|it| face_of(it).is_unit() && (it.position.stands() || or_pilot && is_aboard(it)))
    };
    let fault = match position {
        Position::Deck | Position::Hand | Position::Discard | Position::SetAside | Position::OutOfGame => None,
        Position::Resolving => Some("cannot be waiting to take effect as a game begins".into()),
        Position::PartiallyBuilt => face.is(CardType::Battle).then(|| "is a Battle card, which cannot be built".into()),
        Position::BuildZone => (!face.is_unit() && !is_equipment && !face.works_in_build_zone())
            .then(|| "cannot be face up in the build zone".into()),
        Position::Arena(arena) => {
            let fits = face.is(arena.unit_type()) || face.is(CardType::Location) && face.arenas.contains(&arena);
            (!fits).then(|| format!("cannot stand in the {} arena", arena.name()))
        }
        Position::Piloting(_) => (!face.is_unit() || !on_unit(false)).then(|| format!("cannot pilot {host_name}")),
        Position::Attached(_) => {
            (!is_equipment || !on_unit(true)).then(|| format!("cannot be attached to {host_name}"))
        }
        Position::Under(_) => {
            (!on_unit(true)).then(|| format!("cannot lie under {host_name}, which is not a unit in play"))
        }
        Position::Beneath(top) => {
            let name = |placed: &Placed| &library.cards[placed.card].unique_name;
            let is_top = |host: &Placed| {
                host.position.stands() || is_aboard(host) || matches!(host.position, Position::Attached(_))
            };
            let fits = top != id
                && host.is_some_and(|it| {
                    is_top(it) && (name(placed).is_some() && name(it) == name(placed) || lists_cards(library, it))
                });
            (!fits).then(|| {
                format!("cannot be stacked beneath {host_name}: a stack is versions of one unique card, or cards that it lists, in play")
            })
        }
    };
    let is_in_play = position.stands() || matches!(position, Position::Piloting(_) | Position::Attached(_));
    let has_state = placed.tapped || placed.damage > 0 || placed.controller.is_some_and(|side| side != placed.owner);
    fault
        .or_else(|| {
            (has_state && !is_in_play)
                .then(|| "is not in play by itself, so it cannot be tapped, damaged or taken over".into())
        })
        .or_else(|| {
            (placed.build_counters > 0 && position != Position::PartiallyBuilt)
                .then(|| "has build counters but is not face down".into())
        })
}

/// Whether the card's text lets others into its stack. One that it does not list is discarded as play begins.
fn lists_cards(library: &Library, placed: &Placed) -> bool {
    use cardc_ir::swtcg::{Argument, Rule};
    let text = &library.pool().cards[placed.card].abilities;
    cardc_ir::walk::any(text, |it: &Argument| matches!(it, Argument::Cards(_)))
        || cardc_ir::walk::any(text, |it: &Rule| matches!(it, Rule::MayStack { .. }))
}
