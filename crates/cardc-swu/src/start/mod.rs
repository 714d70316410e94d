//! Begins a game from two decks, or from any position that the rules allow.

mod validate;

use std::sync::Arc;

use cardc_interp::{Generator, Log, Seat, SetupError};
use cardc_ir::swu::CardType;

use crate::board::{Derived, Staleness};
use crate::flow::{Flow, Task};
use crate::state::Table;
use crate::{Deck, Game, Library, Placed, Position, SEATS, Setup, Step};
use validate::validate;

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
