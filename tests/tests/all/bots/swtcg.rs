//! The bots in the TCG.

use std::sync::{Arc, LazyLock};

use cardc_core::Edition;
use cardc_ir::swtcg::{Arena, Counter, Side, Swtcg};
use cardc_playtest::bot::{Bot, Kind};
use cardc_playtest::play;
use cardc_swtcg::{CardId, Checkpoint, Game, Library, Move, Position, Setup, Step, Zone};

use crate::{fixture, random_games};

/// Name, type, cost, stats and text.
const CARDS: &[(&str, &str, u32, &str, &str)] = &[
    ("Mule", "Ground - Tank", 4, "30/4/4", ""),
    ("Hare", "Ground - Speeder", 4, "60/4/4", ""),
    ("Gnat", "Ground - Speeder", 1, "10/1/4", ""),
    ("Ox", "Ground - Walker", 8, "20/8/8", ""),
    ("Tortoise", "Ground - Tank", 4, "30/4/4", "Armor"),
    ("Eel", "Ground - Speeder", 4, "10/4/2", "Pay 2 Force -> Evade 2"),
    (
        "Ram",
        "Ground - Tank",
        4,
        "60/4/4",
        "Pay 0 Force -> This unit gets +1 power until end of turn. You may play this ability any number of times.",
    ),
    ("Goat", "Ground - Tank", 4, "60/4/4", "Lucky 2"),
    ("Wasp", "Ground - Speeder", 2, "70/3/1", ""),
    ("Mortar", "Ground - Artillery", 7, "10/14/1", ""),
    ("Kite", "Space - Starfighter", 4, "30/4/4", ""),
    ("Clerk", "Character - Diplomat", 4, "30/4/4", ""),
    ("Cadet", "Character - Soldier", 2, "10/1/1", "Starfighter Pilot. The Starfighter gets +3 power."),
    ("Spur", "Battle", 0, "", "Pay 2 Force -> The attacking unit gets +3 power for this attack."),
    ("Bolt", "Battle", 0, "", "Pay 1 Force -> Do 2 damage to a unit in the Ground arena."),
    ("Hail", "Battle", 0, "", "Pay X Force -> Do X damage to a unit in the Ground arena."),
    (
        "Fork",
        "Battle",
        0,
        "",
        "Pay 1 Force -> Choose one: Gain 1 Force. Or: Do 4 damage to a unit in the Ground arena.",
    ),
    ("Hush", "Battle", 0, "", "Pay 2 Force -> Disrupt a Battle card."),
    ("Flood", "Mission", 1, "", "Do 3 damage to each unit in the Ground arena."),
    ("Lance", "Equipment - Ground - Weapon", 1, "", "Pay 1 build point -> Equip\n  | Equipped Tank gets +3 power."),
];

static LIBRARY: LazyLock<Arc<Library>> = LazyLock::new(|| {
    let card = |(name, types, cost, stats, text): &(&str, &str, u32, &str, &str)| {
        let line =
            |label: &str, value: &str| if value.is_empty() { String::new() } else { format!("  {label} {value}\n") };
        let cost = if *cost == 0 { String::new() } else { cost.to_string() };
        let lines = [line("type:", types), line("cost:", &cost), line("stats:", stats), line("|", text)];
        format!("card {name}\n  side: Neutral\n{}\n", lines.concat())
    };
    let text: String = CARDS.iter().map(card).collect();
    Library::new(fixture::pool(&fixture::project("bots.cards", &text, Edition::Current)))
});

const GROUND: Position = Position::Arena(Arena::Ground);
const SPACE: Position = Position::Arena(Arena::Space);
const CHARACTER: Position = Position::Arena(Arena::Character);
const BATTLE: Step = Step::Battle(Arena::Ground);
const BUILD: Step = Step::Build(Side::Dark);

#[test]
fn greedy_attacks_the_unit_that_it_can_discard_and_then_the_greater_threat() {
    let target = |one: &str, other: &str, damage: u32| {
        let mut setup = Setup::new(BATTLE);
        let [attacker] = put(&mut setup, Side::Dark, GROUND, ["Hare"]);
        let [_, defender] = put(&mut setup, Side::Light, GROUND, [one, other]);
        setup.cards[defender.index()].damage = damage;
        assert_eq!(choice(&start(&setup), Kind::Greedy), Move::Attack { attacker, defender }, "{one} or {other}");
    };
    target("Mule", "Mule", 3);
    target("Gnat", "Mule", 0);
    target("Tortoise", "Mule", 0);
}

#[test]
fn greedy_holds_force_for_an_evade_and_then_evades() {
    let (game, spur, _) = spur_with("Mule", GROUND, 2);
    assert_eq!(game.zone(spur), Zone::Discard, "with nothing to wait for, the card is worth its Force");
    let (game, spur, eel) = spur_with("Eel", GROUND, 2);
    assert_eq!((game.zone(spur), game.position(eel), game.force(Side::Dark)), (Zone::Hand, GROUND, 0));
}

#[test]
fn greedy_holds_force_for_a_disrupt_unless_it_has_enough_for_both() {
    let zone = |force| {
        let (game, spur, _) = spur_with("Hush", Position::Hand, force);
        game.zone(spur)
    };
    assert_eq!([zone(2), zone(4)], [Zone::Hand, Zone::Discard]);
}

/// Dark attacks first with a Spur in hand, and misses. Light then rolls two hits.
fn spur_with(name: &str, position: Position, force: u32) -> (Game, CardId, CardId) {
    let mut setup = Setup::new(BATTLE);
    let [attacker] = put(&mut setup, Side::Dark, GROUND, ["Hare"]);
    let [other] = put(&mut setup, Side::Dark, position, [name]);
    let [spur] = put(&mut setup, Side::Dark, Position::Hand, ["Spur"]);
    let [foe] = put(&mut setup, Side::Light, GROUND, ["Ox"]);
    setup.force[Side::Dark] = force;
    setup.dice = Some([[1; 4].as_slice(), &[1, 1, 1, 1, 1, 1, 6, 6], &[1; 20]].concat());
    let mut game = start(&Setup { pausing: true, ..setup });
    let mut bot = Kind::Greedy.player::<Swtcg>(&LIBRARY, 0);
    while game.checkpoint() != Some(Checkpoint::StepEnded(BATTLE)) {
        assert_eq!(game.outcome(), None);
        game.resume();
        let target = if position == GROUND { other } else { attacker };
        if game.make(&Move::Attack { attacker: foe, defender: target }).is_err() {
            play::decide(&mut game, &mut bot);
        }
    }
    (game, spur, other)
}

#[test]
fn greedy_aims_harm_at_what_it_discards_and_pays_no_more_than_that_takes() {
    for (card, left, spent) in [("Bolt", 2, 1), ("Hail", 3, 3), ("Fork", 4, 1)] {
        let mut setup = Setup::new(Step::BattleStart);
        put(&mut setup, Side::Dark, Position::Hand, [card]);
        put(&mut setup, Side::Dark, GROUND, ["Eel"]);
        let [_, hurt] = put(&mut setup, Side::Light, GROUND, ["Ox", "Ox"]);
        (setup.cards[hurt.index()].damage, setup.force[Side::Dark]) = (8 - left, 6);
        let game = through_step(&setup);
        assert_eq!((game.zone(hurt), game.force(Side::Dark)), (Zone::Discard, 6 - spent), "{card}");
    }
}

#[test]
fn greedy_disrupts_a_card_that_would_discard_its_unit() {
    let mut setup = Setup::new(Step::BattleStart);
    put(&mut setup, Side::Dark, Position::Hand, ["Fork"]);
    put(&mut setup, Side::Light, Position::Hand, ["Hush"]);
    let [mule] = put(&mut setup, Side::Light, GROUND, ["Mule"]);
    (setup.force[Side::Dark], setup.force[Side::Light]) = (1, 2);
    let game = through_step(&setup);
    assert_eq!((game.position(mule), game.force(Side::Dark), game.force(Side::Light)), (GROUND, 0, 0));
}

#[test]
fn greedy_rerolls_its_misses_and_keeps_its_hits() {
    let mut setup = Setup::new(BATTLE);
    put(&mut setup, Side::Dark, GROUND, ["Goat"]);
    let [ox] = put(&mut setup, Side::Light, GROUND, ["Ox"]);
    setup.cards[ox.index()].tapped = true;
    setup.dice = Some(vec![4, 1, 5, 6, 6, 1, 1]);
    assert_eq!(through_step(&setup).counters(ox, &Counter::Damage), 4);
}

#[test]
fn greedy_stops_repeating_a_free_ability() {
    let mut setup = Setup::new(BATTLE);
    put(&mut setup, Side::Dark, GROUND, ["Ram"]);
    let [ox] = put(&mut setup, Side::Light, GROUND, ["Ox"]);
    assert_eq!(through_step(&setup).zone(ox), Zone::Discard);
}

#[test]
fn greedy_builds_where_it_would_otherwise_lose_and_banks_what_is_left() {
    let mut setup = Setup::new(BUILD);
    put(&mut setup, Side::Dark, GROUND, ["Mule"]);
    let [_, kite] = put(&mut setup, Side::Dark, Position::Hand, ["Hare", "Kite"]);
    put(&mut setup, Side::Light, SPACE, ["Kite"]);
    put(&mut setup, Side::Light, CHARACTER, ["Clerk"]);
    setup.build_points[Side::Dark] = 6;
    let game = through_step(&setup);
    assert_eq!(game.position(kite), SPACE);
    assert_eq!(game.ids().map(|id| game.counters(id, &Counter::Build)).sum::<u32>(), 2);
}

#[test]
fn greedy_completes_a_mission_only_when_it_hurts_the_opponent_more() {
    let zone = |victim| {
        let mut setup = Setup::new(BUILD);
        put(&mut setup, victim, GROUND, ["Eel", "Eel"]);
        let [flood] = put(&mut setup, Side::Dark, Position::Hand, ["Flood"]);
        setup.build_points[Side::Dark] = 1;
        through_step(&setup).zone(flood)
    };
    assert_eq!(zone(Side::Light), Zone::Discard);
    assert_ne!(zone(Side::Dark), Zone::Discard);
}

#[test]
fn greedy_equips_the_unit_that_gains_and_boards_a_spare_pilot() {
    let mut setup = Setup::new(BUILD);
    let [_, mule] = put(&mut setup, Side::Dark, GROUND, ["Hare", "Mule"]);
    let [kite] = put(&mut setup, Side::Dark, SPACE, ["Kite"]);
    let [_, _, cadet] = put(&mut setup, Side::Dark, CHARACTER, ["Clerk", "Clerk", "Cadet"]);
    let [lance] = put(&mut setup, Side::Dark, Position::Hand, ["Lance"]);
    put(&mut setup, Side::Light, GROUND, ["Ox"]);
    put(&mut setup, Side::Light, SPACE, ["Kite"]);
    setup.build_points[Side::Dark] = 2;
    let game = through_step(&setup);
    assert_eq!([lance, cadet].map(|id| game.position(id)), [Position::Attached(mule), Position::Piloting(kite)]);
}

#[test]
fn greedy_retreats_an_outmatched_unit_unless_that_loses_the_game() {
    let position = |holder_of_space| {
        let mut setup = Setup::new(Step::Retreat(Side::Dark));
        let [eel] = put(&mut setup, Side::Dark, GROUND, ["Eel"]);
        put(&mut setup, Side::Dark, CHARACTER, ["Clerk"]);
        put(&mut setup, holder_of_space, SPACE, ["Kite"]);
        put(&mut setup, Side::Light, CHARACTER, ["Clerk"]);
        put(&mut setup, Side::Light, GROUND, ["Ox", "Ox"]);
        through_step(&setup).position(eel)
    };
    assert_eq!([position(Side::Dark), position(Side::Light)], [Position::BuildZone, GROUND]);
}

#[test]
fn what_is_hidden_changes_neither_a_sample_nor_any_bots_choice() {
    // Each arrangement has the same cards under the same ids, and other dice to come.
    let game = |turn: usize| {
        let mut setup = Setup { seed: turn as u64, ..Setup::new(BATTLE) };
        put(&mut setup, Side::Dark, GROUND, ["Hare"]);
        put(&mut setup, Side::Dark, Position::Deck, ["Kite", "Clerk"]);
        put(&mut setup, Side::Light, GROUND, ["Mule", "Eel"]);
        let mut places = [Position::Hand, Position::Deck, Position::PartiallyBuilt, Position::Deck];
        places.rotate_left(turn);
        for (name, place) in ["Flood", "Bolt", "Ox", "Kite"].into_iter().zip(places) {
            let [id] = put(&mut setup, Side::Light, place, [name]);
            setup.cards[id.index()].build_counters = u32::from(place == Position::PartiallyBuilt);
        }
        start(&setup)
    };
    let games = [0, 2, 3].map(game);
    let story = |game: &Game, seed| {
        let mut sample = game.sight(Side::Dark).sample(seed);
        assert_eq!(sample.view(Side::Dark), game.view(Side::Dark));
        let places: Vec<Position> = sample.ids().map(|id| sample.position(id)).collect();
        let mut bots = Side::BOTH.map(|_| Kind::Greedy.player::<Swtcg>(&LIBRARY, 0));
        sample.set_logging(true);
        play::play_out(&mut sample, &mut bots, 3);
        (places, sample.log_lines())
    };
    let stories: Vec<_> = (0..8).map(|seed| games.each_ref().map(|game| story(game, seed))).collect();
    assert!(stories.iter().all(|told| told.iter().all(|story| *story == told[0])));
    assert!(stories.iter().any(|told| told[0].0 != stories[0][0].0), "the seed does not deal the cards");
    for kind in Kind::ALL {
        let choices = games.each_ref().map(|game| choice(game, kind));
        assert!(choices.iter().all(|chosen| *chosen == choices[0]), "{}: {choices:?}", kind.name());
    }
}

#[test]
fn search_sees_a_win_that_greedy_walks_away_from() {
    // Dark holds Space, and the Ground arena too if its fast unit gets a hit on the one that outweighs it.
    let mut setup = Setup::new(Step::Retreat(Side::Dark));
    let [wasp] = put(&mut setup, Side::Dark, GROUND, ["Wasp"]);
    put(&mut setup, Side::Dark, SPACE, ["Kite"]);
    put(&mut setup, Side::Dark, CHARACTER, ["Clerk"]);
    put(&mut setup, Side::Light, CHARACTER, ["Clerk"]);
    put(&mut setup, Side::Light, Position::BuildZone, ["Kite"; 3]);
    put(&mut setup, Side::Light, GROUND, ["Mortar"]);
    let mut game = start(&setup);
    while !game.decision().unwrap().options.contains(&Move::Retreat(wasp)) {
        game.make(&Move::Pass).unwrap();
    }
    assert_eq!([Kind::Greedy, Kind::Search].map(|kind| choice(&game, kind)), [Move::Retreat(wasp), Move::Pass]);
}

#[test]
fn greedy_survives_huge_numbers() {
    const TEXT: &str = "\
card Titan
  side: Neutral
  type: Ground - Walker
  cost: 1
  stats: 9999/9999/9999
  | Critical Hit 9999
  | Pay 1 Force -> Choose a unit. That unit gets -9999 health until end of turn.
  | Pay X Force -> Gain 9999 Force. Draw X cards. Play only once per turn.
";
    let library = Library::new(fixture::pool(&fixture::project("huge.cards", TEXT, Edition::Current)));
    let mut setup = Setup::new(Step::Ready);
    for (side, position) in Side::BOTH.into_iter().flat_map(|side| [(side, GROUND), (side, Position::Hand)]) {
        setup.place(0, side, position);
    }
    let mut game = Game::from_setup(Arc::clone(&library), &setup).unwrap();
    let mut bots = Side::BOTH.map(|_| Kind::Greedy.player::<Swtcg>(&library, 0));
    play::play_out(&mut game, &mut bots, 1);
    assert!(game.turn() > 1 && game.ids().any(|id| game.zone(id) == Zone::Discard), "{:#?}", game.log_lines());
}

#[test]
fn greedy_beats_random_from_either_seat() {
    let (library, decks) = random_games::swtcg::example();
    super::greedy_beats_random::<Swtcg>(&library, &decks);
}

fn put<const N: usize>(setup: &mut Setup, side: Side, position: Position, names: [&str; N]) -> [CardId; N] {
    let index = |name| LIBRARY.pool().cards.iter().position(|card| card.name == name).unwrap();
    names.map(|name| setup.place(index(name), side, position))
}

fn start(setup: &Setup) -> Game {
    Game::from_setup(Arc::clone(&LIBRARY), setup).unwrap()
}

fn choice(game: &Game, kind: Kind) -> Move {
    let decision = game.decision().unwrap();
    decision.options[kind.player::<Swtcg>(&LIBRARY, 1).choose(&game.sight(decision.player), decision)].clone()
}

/// The game when two greedy bots have played its first step.
fn through_step(setup: &Setup) -> Game {
    let mut game = start(&Setup { pausing: true, ..setup.clone() });
    let mut bots = Side::BOTH.map(|_| Kind::Greedy.player::<Swtcg>(&LIBRARY, 0));
    for _ in 0..1000 {
        match game.decision().map(|decision| decision.player) {
            Some(side) => play::decide(&mut game, &mut bots[side as usize]),
            None if game.checkpoint() == Some(Checkpoint::StepEnded(setup.step)) => return game,
            None => game.resume(),
        }
    }
    panic!("the step does not end:\n{}", game.log_lines().join("\n"));
}
