//! Unlimited's invariants.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use cardc_formats::read_set;
use cardc_formats::swu::read_deck;
use cardc_ir::swu::{Arena, CardType, Pool, Rule, Swu};
use cardc_ir::walk;
use cardc_playtest::Seat;
use cardc_playtest::bot::Random;
use cardc_playtest::deck::{self, swu::Deck};
use cardc_playtest::engine::Ending;
use cardc_source::Sources;
use cardc_swu::{CardId, Decision, Game, Library, Logged, Move, PerSeat, Position, SEATS};

use super::{Watched, a_seed_fixes_the_game, each_seed, watch};
use crate::fixture;

#[test]
fn games_on_the_example_decks_keep_the_invariants() {
    let (library, decks) = example();
    each_seed(|seed| {
        let ending = watch::<Swu>(&library, &decks, seed);
        assert!(matches!(ending, None | Some(Ending::Won(_) | Ending::Draw)), "{ending:?}");
    });
}

/// These decks hold every construct that the conformance suite has, in mixtures that no scenario foresaw.
#[test]
fn games_on_the_cards_of_the_conformance_suite_keep_the_invariants() {
    let mut pools = fixture::scenario_files("swu").into_iter().map(|(name, text)| compile([(&*name, &*text)]));
    let mut pool = pools.next().unwrap();
    for other in pools {
        pool.cards.extend(other.cards);
        pool.keywords.extend(other.keywords);
    }
    pool.keywords.sort_by(|a, b| a.name.cmp(&b.name));
    pool.keywords.dedup_by(|a, b| a.name == b.name);
    watch_random_decks(pool);
}

/// It passes without playing if the published sets are not there.
#[test]
fn games_on_the_published_cards_keep_the_invariants() {
    let Ok(folder) = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/corpus/swu/sets")) else {
        return;
    };
    let read = |path: &Path| (path.display().to_string(), fs::read_to_string(path).unwrap());
    let files: BTreeSet<_> = folder.map(|entry| read(&entry.unwrap().path())).collect();
    watch_random_decks(compile(files.iter().map(|(name, text)| (&**name, &**text))));
}

#[test]
fn a_seed_fixes_the_game_and_the_bots_play_it_to_a_winner() {
    let (library, decks) = example();
    let first = a_seed_fixes_the_game::<Swu>(&library, &decks);
    assert!(first.log().any(|entry| entry.is_effect()), "no card's ability did anything");
}

pub fn example() -> (Arc<Library>, [Deck; 2]) {
    let pool = compile(cardc_cards::SWU_EXAMPLE_SET.iter().map(|file| (file.name, file.text)));
    let decks = [0, 1].map(|index| {
        let (file, mut sources) = (cardc_cards::SWU_EXAMPLE_DECKS[index], Sources::new());
        let id = sources.add_text(file.name, file.text);
        deck::resolve(&pool, &read_deck(&sources, id).0, &[]).unwrap()
    });
    (Library::new(pool), decks)
}

/// The cards of these files, each a name and a text, that compile.
pub fn compile<'f>(files: impl IntoIterator<Item = (&'f str, &'f str)>) -> Pool {
    let mut sources = Sources::new();
    let ids: Vec<_> = files.into_iter().map(|(name, text)| sources.add_text(name, text)).collect();
    let sets: Vec<_> = ids.into_iter().map(|id| read_set(&sources, id)).collect();
    cardc_compiler::swu::compile(&mut sources, &sets, &|_| true).pool
}

/// Each deck's cards mostly have the aspects of its leader and base, so that they can be paid for.
fn watch_random_decks(pool: Pool) {
    let of = |types: &[CardType]| -> Vec<usize> {
        (0..pool.cards.len())
            .filter(|it| !pool.cards[*it].face.token && types.contains(&pool.cards[*it].face.card_type))
            .collect()
    };
    let (leaders, bases) = (of(&[CardType::Leader]), of(&[CardType::Base]));
    let cards = of(&[CardType::Unit, CardType::Event, CardType::Upgrade]);
    let library = Library::new(pool);
    let aspects = |card: usize| &library.pool().cards[card].face.aspects;
    each_seed(|seed| {
        let mut random = Random::new(seed);
        let mut any = |cards: &[usize]| cards[random.below(cards.len())];
        let decks = SEATS.map(|_| {
            let (leader, base) = (any(&leaders), any(&bases));
            let suits = |card: &usize| {
                aspects(*card).iter().all(|it| aspects(leader).contains(it) || aspects(base).contains(it))
            };
            let suited: Vec<_> = cards.iter().copied().filter(suits).collect();
            let cards = (0..40).map(|place| any(if place % 8 == 0 { &cards } else { &suited })).collect();
            Deck { leaders: vec![leader], bases: vec![base], cards, sideboard: Vec::new() }
        });
        watch::<Swu>(&library, &decks, seed);
    });
}

impl Watched for Swu {
    type Ledger = Ledger;

    fn check(game: &Game, decks: &[Deck], ledger: &mut Ledger) {
        ledger.read(game);
        no_card_is_lost_or_doubled(game, decks);
        if game.decision().is_some_and(|decision| decision.context.is_main()) {
            the_table_is_in_order(game);
        }
        SEATS.into_iter().for_each(|seat| a_view_shows_no_hidden_card(game, seat, ledger));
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

#[derive(Default)]
pub struct Ledger {
    read: usize,
    /// The cards that an effect has shown to each player.
    shown: PerSeat<BTreeSet<CardId>>,
    /// The damage on each base, by the log.
    damage: PerSeat<i64>,
}

impl Ledger {
    fn read(&mut self, game: &Game) {
        let base_of = |card: CardId| SEATS.into_iter().find(|seat| game.base(*seat) == card);
        for entry in game.log().skip(self.read) {
            assert!(!game.describe(entry, None).is_empty());
            match &entry.event {
                Logged::Looked { player, cards } => self.shown[*player].extend(cards),
                Logged::Revealed(cards) => SEATS.iter().for_each(|seat| self.shown[*seat].extend(cards)),
                // A card is shown before it is paid for (6.2.1).
                Logged::Played { card, .. } => SEATS.iter().for_each(|seat| self.shown[*seat].extend([card])),
                Logged::Damaged { target, amount, .. } => {
                    base_of(*target).into_iter().for_each(|seat| self.damage[seat] += i64::from(*amount));
                }
                Logged::Healed { card, amount } => {
                    base_of(*card).into_iter().for_each(|seat| self.damage[seat] -= i64::from(*amount));
                }
                _ => {}
            }
        }
        self.read = game.log_len();
        for seat in SEATS {
            assert_eq!(
                i64::from(game.damage(game.base(seat))),
                self.damage[seat],
                "a base changed without a line in the log"
            );
            assert!(game.ready_resources(seat) <= game.resources(seat));
        }
    }
}

fn no_card_is_lost_or_doubled(game: &Game, decks: &[Deck]) {
    let piles = [Position::Deck, Position::Hand, Position::Discard];
    let places =
        piles.into_iter().chain([Position::Resource, Position::BaseZone]).chain(Arena::ALL.map(Position::Arena));
    let mut found = Vec::new();
    for (seat, place) in places.flat_map(|place| SEATS.map(|seat| (seat, place))) {
        for id in game.cards_in(seat, place) {
            assert_eq!(game.position(id), place);
            let face = &game.card(id).face;
            assert!(!piles.contains(&place) || game.owner(id) == seat, "{} is in another's {place:?}", face.title);
            let stays_in_play = face.token || matches!(face.card_type, CardType::Leader | CardType::Base);
            assert!(place.is_face_up() || !stays_in_play, "{} is in {place:?}", face.title);
            found.push(id);
            found.extend(game.upgrades(id).into_iter().chain(game.captured(id)));
        }
    }
    found.extend(game.ids().filter(|id| game.position(*id) == Position::SetAside && game.card(*id).face.token));
    found.sort();
    let lost: Vec<_> =
        game.ids().filter(|id| !found.contains(id)).map(|id| (&game.card(id).name, game.position(id))).collect();
    assert!(found.into_iter().eq(game.ids()), "{lost:?}");
    let dealt: Vec<_> = decks.iter().flat_map(|deck| [&deck.leaders, &deck.bases, &deck.cards]).flatten().collect();
    for (index, id) in game.ids().enumerate() {
        assert!(dealt.get(index).map_or(game.card(id).face.token, |card| **card == game.card_index(id)));
    }
}

/// Between actions no unit has lethal damage, no player has two copies of a unique card, and no base is destroyed.
fn the_table_is_in_order(game: &Game) {
    let in_play: Vec<_> = game.ids().filter(|id| game.position(*id).is_face_up()).collect();
    let endures = |id: &CardId| walk::any(&game.card(*id).abilities, |rule: &Rule| matches!(rule, Rule::Endure(_)));
    let mut uniques = BTreeSet::new();
    for &id in &in_play {
        let (card, has_hp) =
            (game.card(id), game.position(id).arena().is_some() || SEATS.map(|it| game.base(it)).contains(&id));
        let (damage, hp) = (i64::from(game.damage(id)), i64::from(game.stats(id).hp));
        assert!(!has_hp || damage < hp || game.ids().any(|id| endures(&id)), "{}: {damage} damage, {hp} HP", card.name);
        let copy = (game.controller(id), &card.face.title, &card.face.subtitle);
        assert!(!card.face.unique || uniques.insert(copy), "a player has two of {}", card.name);
    }
}

fn a_view_shows_no_hidden_card(game: &Game, seat: Seat, ledger: &Ledger) {
    let view = game.view(seat);
    let is_secret = |id: CardId| {
        let is_hidden = match game.position(id) {
            Position::Deck => true,
            Position::Hand | Position::Resource => game.controller(id) != seat,
            _ => false,
        };
        is_hidden && !ledger.shown[seat].contains(&id)
    };
    let offered = view.decision.iter().flat_map(|decision| &decision.options).filter_map(|option| match option {
        Move::Card(id) => Some(*id),
        Move::Play(play) => Some(play.card),
        _ => None,
    });
    let sight = game.sight(seat);
    let in_sight = game.ids().filter(|id| sight.card(*id).is_some());
    for id in view.cards.iter().map(|card| card.id).chain(offered).chain(in_sight) {
        assert!(!is_secret(id), "{seat:?} sees {} in {:?}", game.card(id).name, game.position(id));
    }
    assert!(view.decision.is_none_or(|decision| decision.player == seat));
}
