//! The engine's interface. The rules are tested by the scenarios under `tests/scenarios`.

use std::sync::Arc;

use cardc_ir::swtcg::{Affiliation, Arena, Card, CardType, Counter, Edition, Face, Pool, Printed, Setting, Side};

use crate::{CardId, ChoiceError, Game, Library, Logged, Move, Outcome, Position, Setup, Step};

const SHIP: usize = 0;
const PLAN: usize = 1;
const SPACE: Position = Position::Arena(Arena::Space);

fn library(power: i32) -> Arc<Library> {
    let card = |name: &str, card_type: CardType| {
        let stat = |number| card_type.arena().map(|_| Printed::Number(number));
        let face = Face {
            title: name.into(),
            version: None,
            side: Affiliation::Neutral,
            types: vec![card_type],
            arenas: Vec::new(),
            subtypes: Vec::new(),
            cost: stat(3),
            speed: stat(40),
            power: stat(power),
            health: stat(5000),
        };
        Card { set: "TEST".into(), text: format!("power {power}"), ..Card::bare(name, face) }
    };
    Library::new(Pool {
        format: cardc_ir::FORMAT,
        game: "swtcg".into(),
        setting: Setting {
            rules: Edition::Current,
            equivalent_names: Vec::new(),
            subtypes: Vec::new(),
            counters: Vec::new(),
        },
        keywords: Vec::new(),
        cards: vec![card("Kestrel", CardType::Space), card("Secret Plan", CardType::Battle)],
    })
}

/// Dark's Kestrel is about to attack Light's.
fn duel(power: i32, dice: Option<Vec<u8>>) -> (Game, Move) {
    let mut setup = Setup { dice, ..Setup::new(Step::Battle(Arena::Space)) };
    let [attacker, defender] = Side::BOTH.map(|side| setup.place(SHIP, side, SPACE));
    (Game::from_setup(library(power), &setup).unwrap(), Move::Attack { attacker, defender })
}

#[test]
fn a_position_that_the_rules_do_not_allow_is_refused_with_its_card() {
    let cases = [
        (SHIP, Position::Arena(Arena::Ground), "Kestrel cannot stand in the Ground arena"),
        (PLAN, Position::PartiallyBuilt, "Secret Plan is a Battle card, which cannot be built"),
        (PLAN, Position::BuildZone, "Secret Plan cannot be face up in the build zone"),
        (SHIP, Position::Piloting(CardId(1)), "Kestrel cannot pilot Kestrel"),
        (SHIP, Position::Attached(CardId(0)), "Kestrel cannot be attached to Kestrel"),
        (SHIP, Position::Under(CardId(9)), "Kestrel is given on a card that is not in the game"),
        (7, SPACE, "the pool has no card number 7"),
    ];
    for (card, position, message) in cases {
        let mut setup = Setup::new(Step::Ready);
        setup.place(SHIP, Side::Dark, SPACE);
        let id = setup.place(card, Side::Dark, position);
        let error = Game::from_setup(library(3), &setup).unwrap_err();
        assert_eq!((error.card, error.message.as_str()), (Some(id), message));
    }
}

#[test]
fn a_scripted_die_has_six_faces() {
    let setup = Setup { dice: Some(vec![4, 7]), ..Setup::new(Step::Ready) };
    assert_eq!(Game::from_setup(library(3), &setup).unwrap_err().message, "a die shows 1 to 6, not 7");
}

#[test]
fn a_wrong_answer_changes_nothing() {
    let (mut game, _) = duel(3, None);
    let before = game.decision().cloned();
    assert_eq!(game.choose(2), Err(ChoiceError::NoSuchOption { index: 2, last: 1 }));
    assert_eq!(game.make(&Move::Accept), Err(ChoiceError::NotOffered));
    assert_eq!(game.decision().cloned(), before);
}

#[test]
fn a_roll_beyond_the_script_ends_the_game() {
    let (mut game, attack) = duel(3, Some(vec![6, 6]));
    game.make(&attack).unwrap();
    assert_eq!(game.outcome(), Some(&Outcome::OutOfDice { needed: 3, left: 2 }));
    assert_eq!(game.choose(0), Err(ChoiceError::NoDecision));
}

#[test]
fn the_greatest_power_rolls_a_thousand_dice() {
    let (mut game, attack) = duel(i32::MAX, Some(vec![6; 1001]));
    game.make(&attack).unwrap();
    assert_eq!((game.counters(CardId(1), &Counter::Damage), game.dice_left()), (1000, &[6][..]));
}

#[test]
fn a_game_in_which_nobody_can_act_still_stops_each_turn() {
    let mut game = Game::new(library(3), [&[], &[]], 1).unwrap();
    for turn in 1..=3 {
        assert_eq!((game.turn(), game.decision().map(|it| it.options.clone())), (turn, Some(vec![Move::Pass])));
        game.choose(0).unwrap();
    }
}

#[test]
fn the_log_keeps_a_drawn_card_from_the_other_player() {
    let game = Game::new(library(3), [&[PLAN], &[]], 1).unwrap();
    let draw = game.log().find(|entry| matches!(entry.event, Logged::Drew { .. })).unwrap();
    assert_eq!(game.describe(draw, Some(Side::Dark)), "Dark draws Secret Plan.");
    assert_eq!(game.describe(draw, Some(Side::Light)), "Dark draws a card.");
    assert!(game.view(Side::Light).cards.is_empty());
}

#[test]
fn a_saved_game_needs_its_own_pool() {
    let (game, _) = duel(3, None);
    assert_eq!(Game::restore(library(3), game.save()).unwrap().decision(), game.decision());
    let error = Game::restore(library(4), game.save()).unwrap_err();
    assert_eq!(error.message, "the game was saved with another pool of cards");
}
