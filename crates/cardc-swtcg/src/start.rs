//! Begins a game from two decks, or from any position that the rules allow.

use std::sync::Arc;

use cardc_interp::Object;
use cardc_ir::swtcg::{Arena, CardType, Counter, Face, Side};

use crate::board::Cache;
use crate::flow::{Dice, Flow, Task};
use crate::log::Log;
use crate::state::{Notes, Piece, Roster, Status, Stay, Table, count_of};
use crate::{CardId, Game, Library, PerSide, Placed, Position, Setup, SetupError, Step};

const STARTING_HAND: u32 = 7;
const MOST_CARDS: usize = 10_000;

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

fn validate(library: &Library, setup: &Setup) -> Result<(), SetupError> {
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
