//! Begins a game from two decks, or from any position that the rules allow.

mod validate;

use std::sync::Arc;

use cardc_interp::Object;
use cardc_ir::swtcg::{Arena, CardType, Counter, Side};

use crate::board::Cache;
use crate::flow::{Dice, Flow, Task};
use crate::log::Log;
use crate::state::{Notes, Piece, Roster, Status, Stay, Table, count_of};
use crate::{CardId, Game, Library, PerSide, Placed, Position, Setup, SetupError, Step};
use validate::validate;

const STARTING_HAND: u32 = 7;
pub(super) const MOST_CARDS: usize = 10_000;

impl Game {
    /// Shuffles, draws, and runs to the first decision. The decks (Dark, then Light) hold indices into the pool's `cards`.
    pub fn new(library: Arc<Library>, decks: [&[usize]; 2], seed: u64) -> Result<Self, SetupError> {
        Self::with_outside_cards(library, decks, [&[], &[]], seed)
    }

    /// The same, with each player's cards from outside the deck, whose ids follow those of both decks. An Event lies face
    /// up from the start, and a Resource starts in the hand in place of a drawn card. Others take no part.
    pub fn with_outside_cards(
        library: Arc<Library>,
        decks: [&[usize]; 2],
        outside: [&[usize]; 2],
        seed: u64,
    ) -> Result<Self, SetupError> {
        let mut setup = Setup { seed, ..Setup::new(Step::Setup) };
        let place = |card: usize, side, is_outside: bool| {
            let position = match library.pool().cards.get(card).map(|card| &card.face) {
                Some(face) if face.is(CardType::Event) => Position::BuildZone,
                Some(face) if is_outside && face.is(CardType::Resource) => Position::Hand,
                Some(face) if is_outside || face.is_subordinate() => Position::OutOfGame,
                Some(_) | None => Position::Deck,
            };
            Placed::new(card, side, position)
        };
        for (lists, is_outside) in [(decks, false), (outside, true)] {
            for (side, list) in Side::BOTH.into_iter().zip(lists) {
                setup.cards.extend(list.iter().map(|card| place(*card, side, is_outside)));
            }
        }
        let mut game = Self::lay_out(library, &setup)?;
        for side in Side::BOTH {
            game.shuffle(side);
            game.draw(side, STARTING_HAND.saturating_sub(count_of(&game.table.hand(side))));
        }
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
        let mut flow = Flow::default();
        flow.pausing = setup.pausing;
        let (table, dice) = (table(&library, setup), Dice::new(setup.seed, setup.dice.clone()));
        let (notes, log, derived) = (Notes::default(), Log::default(), Cache::default());
        let mut game = Self { library, table, notes, flow, dice, log, derived, is_checked: false };
        // The cards have taken the first stamps as their ranks.
        setup.cards.iter().for_each(|_| _ = game.stamp());
        game.next([Task::Check, Task::StartStep(setup.step)]);
        Ok(game)
    }
}

fn table(library: &Library, setup: &Setup) -> Table {
    let placed = || (0..=u16::MAX).map(CardId).zip(&setup.cards);
    let piece = |(id, placed): (CardId, &Placed)| {
        let Placed { card, owner, controller, position, tapped, damage, build_counters, .. } = *placed;
        let name = |card: usize| &library.cards[card].unique_name;
        let is_listed = matches!(position, Position::Beneath(top) if setup.cards.get(top.index()).is_some_and(|top| name(card).is_none() || name(top.card) != name(card)));
        let mut status = Status { controller, tapped, damage, build_counters, is_listed, ..Status::default() };
        placed.counters.iter().for_each(|(name, count)| status.set_count(&Counter::Named(name.clone()), *count));
        Piece { card, owner, position, rank: id.0.into(), object: Object(id.0.into()), status }
    };
    let deck =
        |side| placed().filter(|(_, it)| it.position == Position::Deck && it.owner == side).map(|(id, _)| id).collect();
    let fought = match setup.step {
        Step::Battle(current) => Arena::ALL.into_iter().take_while(|arena| *arena != current).collect(),
        _ => Vec::new(),
    };
    let pieces: Vec<Piece> = placed().map(piece).collect();
    Table {
        turn: u32::from(!matches!(setup.step, Step::Setup | Step::Ready)),
        step: setup.step,
        untapping: None,
        fought,
        force: setup.force,
        build_points: setup.build_points,
        build_roll: 0,
        roster: Roster::new(library, &pieces),
        pieces,
        decks: PerSide { dark: deck(Side::Dark), light: deck(Side::Light) },
        stays: placed().map(|(card, _)| Stay { card, departure: None }).collect(),
        lasting: Vec::new(),
        attack: None,
        roll: None,
        blast: None,
        dooms: Vec::new(),
        plays: Vec::new(),
        last_turn: Vec::new(),
        arrivals: Vec::new(),
        recalled: setup.cards.iter().map(|placed| library.cards[placed.card].recalls).collect(),
        history: Vec::new(),
        switched_off: setup.switched_off.clone(),
    }
}
