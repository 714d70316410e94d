//! The bots in Unlimited. Player 1 is the one that is watched.

use std::sync::{Arc, LazyLock};

use cardc_ir::swu::{Arena, Swu};
use cardc_playtest::bot::{Bot, Kind};
use cardc_playtest::{Seat, play};
use cardc_swu::{CardId, Checkpoint, Game, Library, Logged, Move, Position, SEATS, Setup, Step};

use crate::random_games::swu::{compile, example};

/// Name, type, cost, stats and text.
const CARDS: &[(&str, &str, u32, &str, &str)] = &[
    ("Gnat", "Unit", 1, "1/1", ""),
    ("Hare", "Unit", 2, "3/2", ""),
    ("Mule", "Unit", 3, "3/4", ""),
    ("Boar", "Unit", 4, "4/5", ""),
    ("Ox", "Unit", 7, "7/8", ""),
    ("Wall", "Unit", 5, "5/7", "Sentinel"),
    ("Eel", "Unit", 3, "3/4", "Smuggle [4 resources]"),
    ("Lynx", "Unit", 3, "4/3", "Ambush"),
    (
        "Parrot",
        "Unit",
        1,
        "0/3",
        "Action [0 resources]: Give a unit +0/+1 for this phase. Draw a card. Discard a card from your hand.",
    ),
    ("Titan", "Unit", 1, "9999/9999", "Raid 9999\n  | When Played: Draw 9999 cards."),
    ("Bolt", "Event", 1, "", "Deal 3 damage to a unit."),
    ("Mend", "Event", 1, "", "Heal 4 damage from a base."),
    ("Hail", "Event", 2, "", "Deal 3 indirect damage to a player."),
    ("Lance", "Upgrade", 1, "+2/+2", ""),
    ("Fetter", "Upgrade", 1, "-2/-2", ""),
    ("Chief", "Leader", 4, "3/6", "Epic Action: If you control 4 or more resources, deploy this leader."),
];

static LIBRARY: LazyLock<Arc<Library>> = LazyLock::new(|| {
    let card = |(name, card_type, cost, stats, text): &(&str, &str, u32, &str, &str)| {
        let numbers = match *card_type {
            "Event" => String::new(),
            "Upgrade" => format!("  upgrade: {stats}\n"),
            _ => format!("  arena: Ground\n  stats: {stats}\n"),
        };
        let text = if text.is_empty() { String::new() } else { format!("  | {text}\n") };
        format!("card {name}\n  type: {card_type}\n  cost: {cost}\n{numbers}{text}\n")
    };
    let text = format!("game: swu\nset: BOT\n\n{}", CARDS.iter().map(card).collect::<String>());
    let pool = compile([("bots.cards", &*text)]);
    assert_eq!(pool.cards.len(), CARDS.len(), "a card is refused");
    Library::new(pool)
});

const ME: Seat = SEATS[0];
const FOE: Seat = SEATS[1];
const GROUND: Position = Position::Arena(Arena::Ground);

#[test]
fn greedy_keeps_only_a_hand_with_early_units() {
    let answer = |hand| {
        let mut setup = table(Step::Setup, 0);
        put(&mut setup, ME, Position::Hand, hand);
        choice(&start(&setup), Kind::Greedy)
    };
    assert_eq!(answer(["Hare", "Mule", "Boar", "Ox", "Bolt", "Wall"]), Move::Decline);
    assert_eq!(answer(["Boar", "Boar", "Ox", "Ox", "Bolt", "Wall"]), Move::Accept);
}

#[test]
fn greedy_makes_a_resource_of_what_it_can_play_last_or_can_smuggle() {
    let resource = |hand: [&str; 2]| {
        let mut setup = table(Step::Regroup, 2);
        let [expected, ..] = put(&mut setup, ME, Position::Hand, hand);
        put(&mut setup, ME, Position::Deck, ["Hare", "Boar"]);
        assert_eq!(through_step(&setup).position(expected), Position::Resource, "{hand:?}");
    };
    resource(["Ox", "Mule"]);
    resource(["Eel", "Mule"]);
}

#[test]
fn greedy_spends_all_its_resources_rather_than_play_its_dearest_card() {
    let mut setup = table(Step::Action, 5);
    let cards = put(&mut setup, ME, Position::Hand, ["Boar", "Mule", "Hare"]);
    let game = through_step(&setup);
    assert_eq!(cards.map(|card| game.position(card)), [Position::Hand, GROUND, GROUND]);
}

#[test]
fn greedy_trades_up_races_when_a_trade_is_even_and_takes_a_win() {
    let target = |foe, base_damage| {
        let mut setup = table(Step::Action, 0);
        put(&mut setup, ME, GROUND, ["Mule"]);
        let [foe] = put(&mut setup, FOE, GROUND, [foe]);
        let base = setup.place(LIBRARY.plain_base(), FOE, Position::BaseZone);
        setup.cards[base.index()].damage = base_damage;
        let Move::Attack { defender, .. } = choice(&start(&setup), Kind::Greedy) else { panic!("it does not attack") };
        if defender == foe { "unit" } else { "base" }
    };
    assert_eq!([target("Hare", 0), target("Mule", 0), target("Hare", 27)], ["unit", "base", "base"]);
}

#[test]
fn greedy_takes_the_initiative_rather_than_throw_a_unit_at_a_sentinel() {
    let mut setup = table(Step::Action, 0);
    put(&mut setup, ME, GROUND, ["Hare"]);
    put(&mut setup, FOE, GROUND, ["Wall"]);
    assert_eq!(choice(&start(&setup), Kind::Greedy), Move::TakeInitiative);
}

#[test]
fn greedy_aims_harm_at_the_best_unit_that_it_defeats_and_else_keeps_the_card() {
    let mut setup = table(Step::Action, 1);
    let [bolt] = put(&mut setup, ME, Position::Hand, ["Bolt"]);
    let [own] = put(&mut setup, ME, GROUND, ["Lynx"]);
    setup.cards[own.index()].exhausted = true;
    assert_eq!(through_step(&setup).position(bolt), Position::Hand);
    let foes = put(&mut setup, FOE, GROUND, ["Gnat", "Ox", "Hare"]);
    foes.iter().for_each(|foe| setup.cards[foe.index()].exhausted = true);
    let game = through_step(&setup);
    assert_eq!(foes.map(|foe| game.position(foe)), [GROUND, GROUND, Position::Discard]);
}

#[test]
fn greedy_puts_a_bonus_on_its_own_unit_before_that_attacks_and_a_malus_on_an_enemy() {
    let mut setup = table(Step::Action, 2);
    let [lance, fetter] = put(&mut setup, ME, Position::Hand, ["Lance", "Fetter"]);
    let [own] = put(&mut setup, ME, GROUND, ["Mule"]);
    let [foe] = put(&mut setup, FOE, GROUND, ["Ox"]);
    setup.cards[foe.index()].exhausted = true;
    let game = through_step(&setup);
    assert_eq!([lance, fetter].map(|card| game.position(card)), [own, foe].map(Position::Attached));
    assert_eq!(game.damage(game.base(FOE)), 5);
}

#[test]
fn greedy_ambushes_only_where_that_pays() {
    let damage = |foe| {
        let mut setup = table(Step::Action, 3);
        let [lynx] = put(&mut setup, ME, Position::Hand, ["Lynx"]);
        let [foe] = put(&mut setup, FOE, GROUND, [foe]);
        setup.cards[foe.index()].exhausted = true;
        let game = through_step(&setup);
        (game.position(lynx), game.position(foe))
    };
    assert_eq!([damage("Gnat"), damage("Ox")], [(GROUND, Position::Discard), (GROUND, GROUND)]);
}

#[test]
fn greedy_heals_its_own_base_and_spreads_indirect_damage_so_that_no_unit_is_lost() {
    let mut setup = table(Step::Action, 1);
    let bases = SEATS.map(|seat| setup.place(LIBRARY.plain_base(), seat, Position::BaseZone));
    bases.iter().for_each(|base| setup.cards[base.index()].damage = 10);
    put(&mut setup, ME, Position::Hand, ["Mend"]);
    let game = through_step(&setup);
    assert_eq!(bases.map(|base| game.damage(base)), [6, 10]);

    let mut setup = table(Step::Action, 2);
    let [hail] = put(&mut setup, ME, Position::Hand, ["Hail"]);
    let foes = put(&mut setup, FOE, GROUND, ["Gnat", "Hare"]);
    let mut game = start(&setup);
    let is_hail = |option: &Move| matches!(option, Move::Play(play) if play.card == hail);
    game.choose(game.decision().unwrap().options.iter().position(is_hail).unwrap()).unwrap();
    while !game.decision().unwrap().context.is_main() {
        game.make(&choice(&game, Kind::Greedy)).unwrap();
    }
    assert_eq!(foes.map(|foe| game.position(foe)), [GROUND; 2]);
    assert_eq!(game.damage(foes[1]) + game.damage(game.base(FOE)), 3);
}

#[test]
fn greedy_deploys_its_leader_as_soon_as_it_can_and_attacks_with_it() {
    let after = |resources| {
        let mut setup = table(Step::Action, resources);
        let [chief] = put(&mut setup, ME, Position::BaseZone, ["Chief"]);
        let game = through_step(&setup);
        (game.position(chief), game.is_epic_used(chief), game.damage(game.base(FOE)))
    };
    assert_eq!([after(3), after(4)], [(Position::BaseZone, false, 0), (GROUND, true, 3)]);
}

#[test]
fn greedy_does_not_repeat_a_free_action_for_ever() {
    let mut setup = table(Step::Action, 0);
    put(&mut setup, ME, GROUND, ["Parrot"]);
    put(&mut setup, ME, Position::Deck, ["Ox"; 100]);
    let uses = through_step(&setup).log().filter(|entry| matches!(entry.event, Logged::Activated { .. })).count();
    assert!(uses <= 40, "{uses}");
}

#[test]
fn greedy_survives_huge_numbers() {
    let mut setup = table(Step::Action, 1);
    put(&mut setup, ME, Position::Hand, ["Titan"]);
    put(&mut setup, FOE, GROUND, ["Titan"]);
    let mut game = start(&setup);
    play::play_out(&mut game, &mut SEATS.map(|_| Kind::Greedy.player::<Swu>(&LIBRARY, 0)), 1);
    assert_eq!(game.winner(), Some(FOE));
}

#[test]
fn no_bot_is_swayed_by_what_it_cannot_see() {
    let game = |turn| {
        let mut setup = table(Step::Action, 3);
        put(&mut setup, ME, Position::Hand, ["Mule", "Bolt", "Hare"]);
        put(&mut setup, ME, GROUND, ["Hare"]);
        put(&mut setup, FOE, GROUND, ["Mule"]);
        let mut places = [Position::Hand, Position::Deck, Position::Resource, Position::Deck];
        places.rotate_left(turn);
        for (name, place) in ["Bolt", "Gnat", "Ox", "Fetter"].into_iter().zip(places) {
            put(&mut setup, FOE, place, [name]);
        }
        start(&setup)
    };
    let games = [0, 1, 2].map(game);
    let dealt = |game: &Game| {
        let sample = game.sight(ME).sample(7);
        sample.ids().map(|id| sample.position(id)).collect::<Vec<_>>()
    };
    assert!(games.iter().all(|game| dealt(game) == dealt(&games[0])));
    for kind in Kind::ALL {
        assert!(games.iter().all(|game| choice(game, kind) == choice(&games[0], kind)), "{}", kind.name());
    }
}

#[test]
fn greedy_beats_random_from_either_seat() {
    let (library, decks) = example();
    super::greedy_beats_random::<Swu>(&library, &decks);
}

/// Player 1 has so many resources.
fn table(step: Step, resources: usize) -> Setup {
    let mut setup = Setup::new(step);
    for _ in 0..resources {
        setup.place(LIBRARY.blank(), ME, Position::Resource);
    }
    setup
}

fn put<const N: usize>(setup: &mut Setup, seat: Seat, position: Position, names: [&str; N]) -> [CardId; N] {
    let index = |name| LIBRARY.pool().cards.iter().position(|card| card.name == name).unwrap();
    names.map(|name| setup.place(index(name), seat, position))
}

fn start(setup: &Setup) -> Game {
    Game::from_setup(Arc::clone(&LIBRARY), setup).unwrap()
}

fn choice(game: &Game, kind: Kind) -> Move {
    let decision = game.decision().unwrap();
    decision.options[kind.player::<Swu>(&LIBRARY, 1).choose(&game.sight(decision.player), decision)].clone()
}

/// The game when two greedy bots have played its first phase.
fn through_step(setup: &Setup) -> Game {
    let mut game = start(&Setup { pausing: true, ..setup.clone() });
    let mut bots = SEATS.map(|_| Kind::Greedy.player::<Swu>(&LIBRARY, 0));
    for _ in 0..1000 {
        match game.decision().map(|decision| decision.player) {
            Some(seat) => play::decide(&mut game, &mut bots[usize::from(seat.0)]),
            None if game.checkpoint() == Some(Checkpoint::StepEnded(setup.step)) => return game,
            None => game.resume(),
        }
    }
    panic!("the phase does not end:\n{}", game.log_lines().join("\n"));
}
