//! Begins a game from two decks, or from any position that the rules allow.

use std::sync::Arc;

use cardc_interp::{CardId, Generator, Log, Seat, SetupError};
use cardc_ir::swu::{CardType, Face};

use crate::board::{Derived, Staleness};
use crate::flow::{Flow, Task};
use crate::state::{MOST_CARDS, Table};
use crate::{Deck, Game, Library, Placed, Position, SEATS, Setup, Step, seat_name};

impl Game {
    /// Runs to the choice of the first player. The ids are those of Player 1's leader, base and cards, then Player 2's.
    pub fn new(library: Arc<Library>, decks: [Deck; 2], seed: u64) -> Result<Self, SetupError> {
        let mut setup = Setup { seed, ..Setup::new(Step::Setup) };
        for (seat, deck) in SEATS.into_iter().zip(decks) {
            for (card, card_type) in [(deck.leader, CardType::Leader), (deck.base, CardType::Base)] {
                let id = setup.place(card, seat, Position::BaseZone);
                if let Some(card) = library.pool().cards.get(card).filter(|card| card.face.card_type != card_type) {
                    let message = format!("{} is not a {}", card.name, card_type.name().to_lowercase());
                    return Err(SetupError { card: Some(id), message });
                }
            }
            setup.cards.extend(deck.cards.iter().map(|card| Placed::new(*card, seat, Position::Deck)));
        }
        let mut game = Self::lay_out(library, &setup)?;
        game.table.initiative = SEATS[game.random.below(SEATS.len())];
        game.next([Task::ChooseFirstPlayer]);
        game.run();
        Ok(game)
    }

    /// Runs to the first decision or checkpoint.
    pub fn from_setup(library: Arc<Library>, setup: &Setup) -> Result<Self, SetupError> {
        let mut game = Self::lay_out(library, setup)?;
        game.run();
        Ok(game)
    }

    fn lay_out(library: Arc<Library>, setup: &Setup) -> Result<Self, SetupError> {
        validate(&library, setup)?;
        let (table, random) = (table(&library, setup), Generator::new(setup.seed));
        let (flow, log, derived) = (Flow::default(), Log::default(), Derived::default());
        let mut game = Self { library, table, flow, random, log, derived, stale: Staleness::Layout };
        game.flow.pausing = setup.pausing;
        game.edit(Staleness::Layout);
        game.new_moment();
        game.next([Task::Check, Task::StartStep(setup.step)]);
        Ok(game)
    }
}

fn table(library: &Library, setup: &Setup) -> Table {
    let mut table = Table {
        round: if setup.step == Step::Setup { 0 } else { setup.round },
        step: setup.step,
        active: setup.active.unwrap_or(setup.initiative),
        initiative: setup.initiative,
        initiative_taken: setup.initiative_taken,
        switched_off: setup.switched_off.clone(),
        ..Table::default()
    };
    table.players[setup.initiative].has_passed = setup.initiative_taken;
    let is_of = |it: &Placed, seat, card_type| it.owner == seat && library.face(it.card).card_type == card_type;
    let lacks_base = |seat: &Seat| !setup.cards.iter().any(|it| is_of(it, *seat, CardType::Base));
    let bases =
        SEATS.into_iter().filter(lacks_base).map(|seat| Placed::new(library.plain_base(), seat, Position::BaseZone));
    let bases: Vec<Placed> = bases.collect();
    let cards = || setup.cards.iter().chain(&bases);
    cards().for_each(|placed| _ = table.add(placed.card, placed.owner));
    for (id, placed) in table.ids().zip(cards()) {
        table.set_down(library, id, placed.position, placed.controller.unwrap_or(placed.owner));
        let piece = &mut table[id];
        (piece.exhausted, piece.damage) = (placed.exhausted, placed.damage);
        piece.epics_used = if placed.epic_used { u32::MAX } else { 0 };
        match library.face(placed.card).card_type {
            CardType::Base => table.players[placed.owner].base = id,
            CardType::Leader => table.players[placed.owner].leader = Some(id),
            CardType::Unit | CardType::Event | CardType::Upgrade => {}
        }
    }
    for seat in SEATS {
        let holdings = &table.players[seat];
        let providers = holdings.leader.into_iter().chain([holdings.base]);
        table.players[seat].aspects =
            crate::offer::icons(providers.flat_map(|id| &library.face(table[id].card).aspects));
        table.players[seat].deck.reverse();
    }
    table
}

fn validate(library: &Library, setup: &Setup) -> Result<(), SetupError> {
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
