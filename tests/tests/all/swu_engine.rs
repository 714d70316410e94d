//! The interface of Unlimited's engine. Its rules are tested by the scenarios under `tests/scenarios/swu`.

use std::sync::Arc;

use cardc_core::{Input, Project};
use cardc_ir::swu::Arena;
use cardc_swu::{
    CardId, ChoiceError, Deck, Game, Library, Logged, Move, Outcome, Position, Question, SEATS, Seat, Setup, Source,
    Step,
};

const ONE: Seat = SEATS[0];
const TWO: Seat = SEATS[1];
const GROUND: Position = Position::Arena(Arena::Ground);

const CARDS: &str = "game: swu
set: TEST

card Picket
  type: Unit - Trooper
  arena: Ground
  cost: 0
  stats: 2/3
  | Sentinel

card Restless Droid
  type: Unit - Droid
  arena: Ground
  cost: 0
  stats: 0/9
  | When this unit completes an attack: Ready this unit. Attack with this unit.

card Eager Droid
  type: Unit - Droid
  arena: Ground
  cost: 0
  stats: 0/9
  | When this unit completes an attack: You may attack with this unit, even if it's exhausted.

card Secret Plan
  type: Event - Plan
  cost: 0
  | Search the top 3 cards of your deck for a card and draw it.

card Buried Cache
  type: Upgrade - Item
  cost: 0
  upgrade: +1/+1
";

fn library(text: &str) -> Arc<Library> {
    let project = Project::compile(&[Input::new("test.cards", text)], None).unwrap();
    assert!(!project.diagnostics().iter().any(|it| it.is_error()), "{:#?}", project.diagnostics());
    Library::new(serde_json::from_value(serde_json::to_value(project.pool()).unwrap()).unwrap())
}

fn index(library: &Library, name: &str) -> usize {
    library.pool().cards.iter().position(|card| card.name == name).unwrap()
}

/// The action phase with these cards, whose ids are their places in the list.
fn position(library: &Library, cards: &[(&str, Seat, Position)]) -> Setup {
    let mut setup = Setup::new(Step::Action);
    for (name, owner, position) in cards {
        setup.place(index(library, name), *owner, *position);
    }
    setup
}

fn game(cards: &[(&str, Seat, Position)]) -> Game {
    let library = library(CARDS);
    let setup = position(&library, cards);
    Game::from_setup(library, &setup).unwrap()
}

fn attack_base(game: &mut Game, attacker: CardId) {
    game.make(&Move::Attack { attacker, defender: game.base(TWO) }).unwrap();
}

#[test]
fn a_position_that_the_rules_do_not_allow_is_refused_with_its_card() {
    let library = library(CARDS);
    let cases = [
        ("Secret Plan", GROUND, "Secret Plan is no unit, so it can't be in an arena"),
        ("Picket", Position::BaseZone, "Picket is no leader or base, so it can't be in the base zone"),
        ("Picket", Position::Attached(CardId(0)), "Picket can't be an upgrade"),
        ("Picket", Position::Captured(CardId(1)), "Picket is on a card that is no unit in play"),
        ("Buried Cache", Position::Attached(CardId(9)), "Buried Cache is on a card that is no unit in play"),
        ("Shield", Position::Hand, "Shield is a token, so it is in play or set aside"),
        ("Leader", Position::Deck, "Leader is a leader, so it is in the base zone or deployed"),
        ("Base", GROUND, "Base is a base, so it stays in the base zone"),
    ];
    for (name, place, message) in cases {
        let setup = position(&library, &[("Picket", ONE, GROUND), (name, ONE, place)]);
        let error = Game::from_setup(Arc::clone(&library), &setup).unwrap_err();
        assert_eq!((error.card, error.message.as_str()), (Some(CardId(1)), message));
    }
    let setup = position(&library, &[("Picket", Seat(2), GROUND)]);
    let error = Game::from_setup(Arc::clone(&library), &setup).unwrap_err();
    assert_eq!(error.message, "there is no player 3: a game has two");
    let deck = Deck { leader: index(&library, "Picket"), base: library.plain_base(), cards: &[] };
    assert_eq!(Game::new(library, [deck; 2], 0).unwrap_err().message, "Picket is not a leader");
}

#[test]
fn an_answer_that_is_not_offered_leaves_the_game_as_it_was() {
    let mut game = game(&[("Picket", ONE, GROUND), ("Picket", TWO, GROUND)]);
    let before = game.decision().cloned();
    // The Sentinel is the only target. The other options are the initiative and the pass.
    assert_eq!(game.choose(3), Err(ChoiceError::NoSuchOption { index: 3, last: 2 }));
    assert_eq!(
        game.make(&Move::Attack { attacker: CardId(0), defender: game.base(TWO) }),
        Err(ChoiceError::NotOffered)
    );
    assert_eq!(game.decision().cloned(), before);
}

#[test]
fn an_ability_that_is_switched_off_does_nothing() {
    let library = library(CARDS);
    let mut setup = position(&library, &[("Picket", ONE, GROUND), ("Picket", TWO, GROUND)]);
    setup.switched_off.push(Source { card: CardId(1), ability: 0 });
    let mut game = Game::from_setup(library, &setup).unwrap();
    assert_eq!((game.keywords(CardId(0)).len(), game.keywords(CardId(1)).len()), (1, 0));
    attack_base(&mut game, CardId(0));
    assert_eq!(game.damage(game.base(TWO)), 2);
}

#[test]
fn a_loop_that_nobody_can_leave_stops_the_game_and_names_its_card() {
    let mut game = game(&[("Restless Droid", ONE, GROUND)]);
    attack_base(&mut game, CardId(0));
    assert_eq!(game.outcome(), Some(&Outcome::EndlessLoop(vec![CardId(0)])));
    assert_eq!(game.log_lines().last().unwrap(), "The game is over: an endless loop of Restless Droid stops the game.");
}

#[test]
fn a_loop_that_a_player_keeps_up_ends_with_the_next_turn() {
    let mut game = game(&[("Eager Droid", ONE, GROUND)]);
    attack_base(&mut game, CardId(0));
    while game.make(&Move::Accept).is_ok() {}
    assert_eq!(game.outcome(), None);
    assert_eq!(game.decision().map(|decision| decision.player), Some(TWO));
}

#[test]
fn a_search_shows_its_cards_to_its_player_alone_and_only_while_it_lasts() {
    let deck = ["Picket", "Buried Cache", "Eager Droid", "Restless Droid"].map(|name| (name, ONE, Position::Deck));
    let mut game = game(&[&[("Secret Plan", ONE, Position::Hand)], &deck[..]].concat());
    let seen =
        |game: &Game, seat| -> Vec<u16> { (0..5).filter(|id| game.view(seat).card(CardId(*id)).is_some()).collect() };
    assert_eq!((seen(&game, ONE), seen(&game, TWO)), (vec![0], vec![]));
    game.choose(0).unwrap();
    assert_eq!(game.decision().unwrap().context.question(), Some(&Question::Cards { picked: 0, min: 0, max: 1 }));
    assert_eq!((seen(&game, ONE), seen(&game, TWO)), (vec![0, 1, 2, 3], vec![0]));
    game.make(&Move::Card(CardId(2))).unwrap();
    assert_eq!((seen(&game, ONE), seen(&game, TWO)), (vec![0, 2], vec![0]));
    assert_eq!(game.cards_in(ONE, Position::Deck)[0], CardId(4));

    let told = |seat| game.log().map(|entry| game.describe(entry, Some(seat))).collect::<String>();
    assert!(told(ONE).contains("draws Buried Cache") && !told(TWO).contains("Buried Cache"), "{}", told(TWO));
    let draw = game.log().find(|entry| matches!(entry.event, Logged::Drew { .. })).unwrap();
    assert_eq!(draw.cause, Some(Source { card: CardId(0), ability: 0 }));
}

#[test]
fn a_sample_does_not_depend_on_where_the_hidden_cards_are() {
    let hands = |first, second| {
        let game = game(&[("Picket", TWO, first), ("Secret Plan", TWO, second), ("Buried Cache", TWO, Position::Deck)]);
        (0..20).map(|seed| game.sight(ONE).sample(seed).cards_in(TWO, Position::Hand)).collect::<Vec<_>>()
    };
    let samples = hands(Position::Hand, Position::Resource);
    assert_eq!(samples, hands(Position::Resource, Position::Hand));
    assert!((0..3).all(|id| samples.contains(&vec![CardId(id)])), "{samples:?}");
}

#[test]
fn a_saved_game_is_restored_only_with_its_own_pool() {
    let game = game(&[("Picket", ONE, Position::Hand)]);
    let saved = || serde_json::from_str(&serde_json::to_string(&game.save()).unwrap()).unwrap();
    assert_eq!(Game::restore(library(CARDS), saved()).unwrap().view(ONE), game.view(ONE));
    let error = Game::restore(library(&CARDS.replace("Sentinel", "Grit")), saved()).unwrap_err();
    assert_eq!(error.message, "the game was saved with another pool of cards");
}

#[test]
fn a_unit_with_a_gained_ability_that_changes_hands_plays_on_as_in_a_restored_game() {
    let more = "
card Flak Vest
  type: Upgrade - Armor
  cost: 0
  upgrade: +0/+0
  | Attached unit gains Grit.

card Bribe
  type: Event - Trick
  cost: 0
  | Take control of each enemy unit.

card Purge
  type: Event - Tactic
  cost: 0
  | Defeat each unit.
";
    let library = library(&[CARDS, more].concat());
    let vest = ("Flak Vest", TWO, Position::Attached(CardId(0)));
    let cards = [("Picket", TWO, GROUND), vest, ("Bribe", ONE, Position::Hand), ("Purge", TWO, Position::Hand)];
    let mut game = Game::from_setup(Arc::clone(&library), &position(&library, &cards)).unwrap();
    game.choose(0).unwrap();
    assert_eq!(game.controller(CardId(0)), ONE);
    let [original, restored] = [game.clone(), Game::restore(library, game.save()).unwrap()].map(|mut game| {
        game.choose(0).unwrap();
        assert_eq!(game.position(CardId(0)), Position::Discard);
        serde_json::to_string(&game.save()).unwrap()
    });
    assert_eq!(original, restored);
}
