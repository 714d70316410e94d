//! What holds at every stop of every game.
//!
//! `CARDC_GAMES=10000 cargo test --release -p cardc-tests random_games` plays more of them. Game N has the seed N.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::{env, thread};

use cardc_api::{Input, Project};
use cardc_formats::read_deck;
use cardc_ir::swtcg::{Counter, Resource, Side, Swtcg};
use cardc_playtest::bot::{Bot, Greedy, Random};
use cardc_playtest::{deck, play};
use cardc_source::Sources;
use cardc_swtcg::{CardId, Context, Game, Library, Logged, Move, Outcome, PerSide, Position, Step, Zone};

use crate::fixture;

const USUAL_GAMES: u64 = 12;
const MAX_TURNS: u32 = 12;
/// Far more than those turns take.
const MAX_STOPS: usize = 200_000;
/// The checks that copy the game are made at one stop in so many.
const COPY_ODDS: usize = 16;

#[test]
fn games_on_the_example_decks_keep_the_invariants() {
    let (library, decks) = example();
    each_seed(games(), |seed| {
        let outcome = watch(&library, &decks, seed);
        assert!(matches!(outcome, None | Some(Outcome::Won(_))), "{outcome:?}");
    });
}

/// This game pauses, and its copy is restored after the table was checked and before the last stop.
#[test]
fn a_game_that_is_restored_near_its_end_is_saved_as_the_original() {
    let (library, decks) = example();
    assert!(matches!(watch(&library, &decks, 111), Some(Outcome::Won(_))));
}

/// These decks hold every construct that the conformance suite has, in mixtures that no scenario foresaw.
#[test]
fn games_on_the_cards_of_the_conformance_suite_keep_the_invariants() {
    let compile =
        |(name, text): (String, String)| fixture::pool(&Project::compile(&[Input::new(name, text)], None).unwrap());
    let mut pools = fixture::scenario_files("rulebook").into_iter().map(compile);
    let mut pool = pools.next().unwrap();
    for other in pools {
        pool.cards.extend(other.cards);
        pool.keywords.extend(other.keywords);
    }
    pool.keywords.sort_by(|a, b| a.name.cmp(&b.name));
    pool.keywords.dedup_by(|a, b| a.name == b.name);
    pool.cards.retain(|card| !card.abilities.is_empty());
    let count = pool.cards.len();
    let library = Library::new(pool);
    each_seed(games(), |seed| {
        let mut random = Random::new(seed);
        watch(&library, &Side::BOTH.map(|_| (0..60).map(|_| random.below(count)).collect()), seed);
    });
}

#[test]
fn a_seed_fixes_the_game_and_the_bots_play_it_to_a_winner() {
    let (library, [dark, light]) = example();
    let game = |seed| {
        let mut game = Game::new(Arc::clone(&library), [&dark, &light], seed).unwrap();
        play::play_out(&mut game, &mut Side::BOTH.map(|_| Greedy::<Swtcg>::new(&library)), 100);
        game
    };
    let (first, again, other) = (game(1), game(1), game(2));
    assert!(first.winner().is_some() && other.winner().is_some());
    assert_eq!(first.log_lines(), again.log_lines());
    assert_ne!(first.log_lines(), other.log_lines());
    assert!(first.log().any(|entry| entry.is_effect()), "no card's ability did anything");
}

fn games() -> u64 {
    env::var("CARDC_GAMES").map_or(USUAL_GAMES, |count| count.parse().expect("CARDC_GAMES is a number of games"))
}

pub fn example() -> (Arc<Library>, [Vec<usize>; 2]) {
    let pool = fixture::pool(&Project::example(cardc_api::GameKind::Swtcg, None).unwrap());
    let decks = [0, 1].map(|index| {
        let (file, mut sources) = (cardc_cards::EXAMPLE_DECKS[index], Sources::new());
        let id = sources.add_text(file.name, file.text);
        deck::resolve(&pool, &read_deck(&sources, id).0, &[]).unwrap().cards
    });
    (Library::new(pool), decks)
}

/// A thread is named for its seed, so that any panic says which game it was.
fn each_seed(count: u64, play: impl Fn(u64) + Sync) {
    let play = &play;
    let has_failed = |&seed: &u64| {
        let thread = thread::Builder::new().name(format!("the game of seed {seed}"));
        thread::scope(|scope| thread.spawn_scoped(scope, move || play(seed)).unwrap().join().is_err())
    };
    let failed: Vec<u64> = (0..count).filter(has_failed).take(10).collect();
    assert!(failed.is_empty(), "the games of these seeds broke an invariant: {failed:?}");
}

/// Plays one game. Its players mix random moves with sensible ones, which fill the table.
fn watch(library: &Arc<Library>, decks: &[Vec<usize>; 2], seed: u64) -> Option<Outcome> {
    let mut game = Game::new(Arc::clone(library), [&decks[0], &decks[1]], seed).unwrap();
    game.set_pausing(seed % 4 == 3);
    let (mut random, mut greedy) = (Random::new(!seed), Greedy::<Swtcg>::new(library));
    let (mut copy, mut ledger) = (game.clone(), Ledger::default());
    for _ in 0..MAX_STOPS {
        ledger.read(&game);
        no_card_is_lost_or_doubled(&game, decks);
        no_unit_outlives_lethal_damage(&game);
        Side::BOTH.into_iter().for_each(|side| a_view_shows_no_hidden_card(&game, side, &ledger));
        assert_eq!((copy.decision(), copy.outcome()), (game.decision(), game.outcome()), "a copy went another way");
        if game.outcome().is_some() || game.turn() > MAX_TURNS {
            assert!(!matches!(game.outcome(), Some(Outcome::OutOfDice { .. })));
            assert_eq!(saved(&copy), saved(&game), "a copy ended differently");
            return game.outcome().cloned();
        }
        if random.below(COPY_ODDS) == 0 {
            each_option_can_be_taken(&game);
            a_sample_looks_the_same(&game, Side::BOTH[random.below(2)], seed);
            // The copy is copied, so that whatever any copying loses stays lost until it shows.
            copy = if random.below(4) == 0 { read_back(&copy) } else { copy.clone() };
        }
        let Some(decision) = game.decision() else {
            assert!(game.checkpoint().is_some(), "the game waits for nothing");
            game.resume();
            copy.resume();
            continue;
        };
        let bot: &mut dyn Bot<Swtcg> = if random.below(3) <= (seed % 3) as usize { &mut random } else { &mut greedy };
        let option = bot.choose(&game.sight(decision.player), decision);
        game.choose(option).unwrap();
        copy.choose(option).unwrap();
    }
    panic!("turn {} never ends", game.turn());
}

/// What the log has said so far.
#[derive(Default)]
struct Ledger {
    read: usize,
    force: PerSide<i64>,
    /// The cards that an effect has shown to each player, and whether one has let that player search.
    shown: PerSide<BTreeSet<CardId>>,
    has_searched: PerSide<bool>,
}

impl Ledger {
    /// Force can't be negative in the engine, so a fault would show as a payment of more than the player has.
    fn read(&mut self, game: &Game) {
        for entry in game.log().skip(self.read) {
            match &entry.event {
                Logged::Gained { player, resource: Resource::Force, amount } => {
                    self.force[*player] += i64::from(*amount)
                }
                Logged::Paid { player, resource: Resource::Force, amount }
                | Logged::Lost { player, resource: Resource::Force, amount } => {
                    self.force[*player] -= i64::from(*amount);
                    assert!(self.force[*player] >= 0, "more Force than there is: {}", game.describe(entry, None));
                }
                Logged::Looked { player, cards } => self.shown[*player].extend(cards),
                Logged::Revealed { cards, .. } => Side::BOTH.iter().for_each(|side| self.shown[*side].extend(cards)),
                Logged::Searched { player, .. } => self.has_searched[*player] = true,
                _ => {}
            }
        }
        self.read = game.log_len();
        for side in Side::BOTH {
            assert_eq!(i64::from(game.force(side)), self.force[side], "Force changed without a line in the log");
            assert!(game.build_points(side) < 1 << 20, "build points went below 0");
        }
        for (id, counter) in game.ids().flat_map(|id| [(id, Counter::Damage), (id, Counter::Build)]) {
            assert!(game.counters(id, &counter) < 1 << 20, "counters went below 0");
        }
    }
}

fn no_card_is_lost_or_doubled(game: &Game, decks: &[Vec<usize>; 2]) {
    let arenas = cardc_ir::swtcg::Arena::ALL.map(Zone::Arena);
    let others = [Zone::Deck, Zone::Hand, Zone::Discard, Zone::BuildZone, Zone::Resolving, Zone::OutOfGame];
    let mut found = Vec::new();
    for (side, zone) in others.into_iter().chain(arenas).flat_map(|zone| Side::BOTH.map(|side| (side, zone))) {
        for id in game.cards_in(side, zone) {
            assert_eq!(game.zone(id), zone);
            assert!(game.owner(id) == side || !matches!(zone, Zone::Deck | Zone::Hand | Zone::Discard));
            found.push((id, game.card_index(id)));
        }
    }
    found.sort();
    let dealt: Vec<_> = decks.iter().flatten().zip(0..).map(|(card, id)| (CardId(id), *card)).collect();
    let (from_decks, made) = found.split_at(dealt.len().min(found.len()));
    assert_eq!(from_decks, dealt);
    assert!(found.iter().map(|(id, _)| *id).eq(game.ids()));
    assert!(made.iter().all(|(id, _)| game.card(*id).face.is_subordinate()));
}

/// A unit with lethal damage is still there during its discard chance, but not at a step's main decision.
fn no_unit_outlives_lethal_damage(game: &Game) {
    // Health is first checked when setup ends, since a unit may wait for the card that gives it some.
    if game.step() == Step::Setup || !game.decision().is_some_and(|decision| decision.context.is_main()) {
        return;
    }
    let is_unit = |id: &CardId| {
        matches!(game.position(*id), Position::Arena(_) | Position::BuildZone) && game.card(*id).face.is_unit()
    };
    for id in game.ids().filter(is_unit) {
        let (damage, health) = (i64::from(game.counters(id, &Counter::Damage)), game.stats(id).health);
        let name = &game.card(id).name;
        assert!(health.is_none_or(|health| damage < i64::from(health)), "{name}: {damage} damage, health {health:?}");
    }
}

fn a_view_shows_no_hidden_card(game: &Game, side: Side, ledger: &Ledger) {
    let view = game.view(side);
    let exposes = |id: CardId| {
        let is_exposure = |rule: &cardc_ir::swtcg::Rule| matches!(rule, cardc_ir::swtcg::Rule::Expose { .. });
        !matches!(game.zone(id), Zone::Deck | Zone::Hand)
            && game.card(id).abilities.iter().any(|ability| cardc_ir::walk::any(ability, is_exposure))
    };
    let is_secret = |id: CardId| {
        let is_hidden = match game.position(id) {
            Position::Deck => true,
            Position::Hand | Position::PartiallyBuilt => game.controller(id) != side,
            _ => false,
        };
        let is_searched = ledger.has_searched[side]
            && matches!(game.decision().map(|it| &it.context), Some(Context::Question { .. }));
        is_hidden && !ledger.shown[side].contains(&id) && !is_searched && !game.ids().any(exposes)
    };
    let offered = view.decision.iter().flat_map(|decision| &decision.options);
    let offered = offered.filter_map(|option| if let Move::Card(id) = option { Some(*id) } else { None });
    for id in view.cards.iter().map(|card| card.id).chain(offered) {
        assert!(!is_secret(id), "{} sees {} in {:?}", side.name(), game.card(id).name, game.position(id));
    }
    assert!(view.decision.is_none_or(|decision| decision.player == side));
}

fn a_sample_looks_the_same(game: &Game, side: Side, seed: u64) {
    let mut sample = game.sight(side).sample(seed);
    // The other player's decision is put anew, and may turn out to be none.
    if game.decision().is_none_or(|decision| decision.player == side) {
        assert_eq!(sample.view(side), game.view(side));
    }
    play::decide::<Swtcg>(&mut sample, &mut Random::new(seed));
}

fn each_option_can_be_taken(game: &Game) {
    let Some(decision) = game.decision() else { return };
    assert!(decision.default.unwrap_or(0) < decision.options.len());
    for (index, option) in decision.options.iter().enumerate() {
        assert!(!game.describe_move(option).is_empty());
        assert_eq!(game.clone().choose(index), Ok(()), "{}", game.describe_move(option));
    }
    assert!(game.clone().choose(decision.options.len()).is_err());
}

fn saved(game: &Game) -> String {
    serde_json::to_string(&game.save()).unwrap()
}

fn read_back(game: &Game) -> Game {
    Game::restore(Arc::clone(game.library()), serde_json::from_str(&saved(game)).unwrap()).unwrap()
}
