//! The TCG's invariants.

use std::collections::BTreeSet;
use std::sync::Arc;

use cardc_core::{Input, Project};
use cardc_formats::read_deck;
use cardc_ir::swtcg::{Counter, Resource, Side, Swtcg};
use cardc_playtest::bot::Random;
use cardc_playtest::deck::{self, swtcg::Deck};
use cardc_playtest::engine::Ending;
use cardc_source::Sources;
use cardc_swtcg::{CardId, Context, Decision, Game, Library, Logged, Move, PerSide, Position, Step, Zone};

use super::{Watched, a_seed_fixes_the_game, each_seed, watch};
use crate::fixture;

#[test]
fn games_on_the_example_decks_keep_the_invariants() {
    let (library, decks) = example();
    each_seed(|seed| {
        let outcome = watch::<Swtcg>(&library, &decks, seed);
        assert!(matches!(outcome, None | Some(Ending::Won(_))), "{outcome:?}");
    });
}

/// This game pauses, and its copy is restored after the table was checked and before the last stop.
#[test]
fn a_game_that_is_restored_near_its_end_is_saved_as_the_original() {
    let (library, decks) = example();
    assert!(matches!(watch::<Swtcg>(&library, &decks, 111), Some(Ending::Won(_))));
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
    each_seed(|seed| {
        let mut random = Random::new(seed);
        watch::<Swtcg>(
            &library,
            &Side::BOTH.map(|_| Deck::new(library.pool(), (0..60).map(|_| random.below(count)).collect(), Vec::new())),
            seed,
        );
    });
}

#[test]
fn a_seed_fixes_the_game_and_the_bots_play_it_to_a_winner() {
    let (library, decks) = example();
    let first = a_seed_fixes_the_game::<Swtcg>(&library, &decks);
    assert!(first.log().any(|entry| entry.is_effect()), "no card's ability did anything");
}

pub fn example() -> (Arc<Library>, [Deck; 2]) {
    let pool = fixture::pool(&Project::example(cardc_core::GameKind::Swtcg, None).unwrap());
    let decks = [0, 1].map(|index| {
        let (file, mut sources) = (cardc_cards::EXAMPLE_DECKS[index], Sources::new());
        let id = sources.add_text(file.name, file.text);
        deck::resolve(&pool, &read_deck(&sources, id).0, &[]).unwrap()
    });
    (Library::new(pool), decks)
}

impl Watched for Swtcg {
    type Ledger = Ledger;

    fn check(game: &Game, decks: &[Deck], ledger: &mut Ledger) {
        ledger.read(game);
        no_card_is_lost_or_doubled(game, decks);
        no_unit_outlives_lethal_damage(game);
        Side::BOTH.into_iter().for_each(|side| a_view_shows_no_hidden_card(game, side, ledger));
    }

    fn set_pausing(game: &mut Game) {
        game.set_pausing(true);
    }

    fn is_at_checkpoint(game: &Game) -> bool {
        game.checkpoint().is_some()
    }

    fn describe(game: &Game, decision: &Decision, option: usize) -> String {
        game.describe_move(&decision.options[option])
    }

    fn saved(game: &Game) -> String {
        serde_json::to_string(&game.save()).unwrap()
    }

    fn restored(library: Arc<Library>, saved: &str) -> Game {
        Game::restore(library, serde_json::from_str(saved).unwrap()).unwrap()
    }
}

/// What the log has said so far.
#[derive(Default)]
pub struct Ledger {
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

fn no_card_is_lost_or_doubled(game: &Game, decks: &[Deck]) {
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
    let dealt: Vec<_> =
        decks.iter().flat_map(|deck| &deck.cards).zip(0..).map(|(card, id)| (CardId(id), *card)).collect();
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
