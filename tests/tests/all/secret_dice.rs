//! What each player's view shows of an attack by a unit with Cunning. No scenario can see that.

use cardc_core::Edition;
use cardc_ir::swtcg::{Arena, Counter, Side};
use cardc_swtcg::{CardId, Chance, Context, Game, Library, Move, Position, Setup, Step, View};

use crate::fixture;

const CARDS: &str = "\
card Fox
  side: Dark
  type: Ground - Walker
  cost: 4
  stats: 50/3/4
  | Cunning

card Dodger
  side: Light
  type: Ground - Tank
  cost: 4
  stats: 10/1/9
  | Pay 1 Force -> Evade 2
";

/// Each roll with its number of hits.
const ROLLS: [([u8; 3], u32); 3] = [([1, 2, 3], 0), ([1, 2, 5], 1), ([4, 5, 6], 3)];

#[test]
fn the_defender_sees_neither_the_dice_nor_the_damage_in_the_prevention_chance() {
    let views = ROLLS.map(|(dice, _)| prevention_chance(dice).0.view(Side::Light));
    for view in &views {
        assert!(view.attack.as_ref().unwrap().dice.is_empty() && view.roll.is_none(), "{view:#?}");
        assert_eq!(pending(view), 3, "each secret die counts as a hit");
        assert_eq!(*view, views[0], "the view depends on the roll");
    }
}

#[test]
fn the_attacker_sees_both_and_the_true_damage_is_done() {
    for (dice, hits) in ROLLS {
        let (mut game, defender) = prevention_chance(dice);
        let view = game.view(Side::Dark);
        assert_eq!(pending(&view), hits);
        assert_eq!(view.attack.unwrap().dice, dice);
        game.make(&Move::Pass).unwrap();
        assert_eq!(game.counters(defender, &Counter::Damage), hits);
    }
}

#[test]
fn the_defenders_sample_of_the_game_has_dice_of_its_own() {
    let damage = |dice, seed| {
        let (game, defender) = prevention_chance(dice);
        let mut sample = game.sight(Side::Light).sample(seed);
        sample.make(&Move::Pass).unwrap();
        sample.counters(defender, &Counter::Damage)
    };
    let samples = [1, 2, 3, 4].map(|seed| ROLLS.map(|(dice, _)| damage(dice, seed)));
    assert!(samples.iter().all(|damage| damage.iter().all(|it| *it == damage[0])), "{samples:?}");
    assert!(samples.iter().any(|damage| *damage != samples[0]), "{samples:?}");
}

fn pending(view: &View) -> u32 {
    view.pending.iter().map(|damage| damage.amount).sum()
}

/// The game at Light's first decision in the prevention chance, and the defender.
fn prevention_chance(dice: [u8; 3]) -> (Game, CardId) {
    let pool = fixture::pool(&fixture::project("cunning.cards", CARDS, Edition::Current));
    let mut setup = Setup::new(Step::Battle(Arena::Ground));
    let [attacker, defender] = [("Fox", Side::Dark), ("Dodger", Side::Light)].map(|(name, side)| {
        let card = pool.cards.iter().position(|card| card.name == name).unwrap();
        setup.place(card, side, Position::Arena(Arena::Ground))
    });
    setup.force[Side::Light] = 1;
    setup.dice = Some(dice.to_vec());
    let mut game = Game::from_setup(Library::new(pool), &setup).unwrap();
    game.make(&Move::Attack { attacker, defender }).unwrap();
    let decision = game.decision().unwrap();
    assert_eq!((decision.player, &decision.context), (Side::Light, &Context::Chance(Chance::Prevention)));
    (game, defender)
}
