use cardc_ir::swtcg::CardType::{self, Battle, Character, Ground, Space};
use cardc_ir::swtcg::{Affiliation, Arena, Card, Side};

use super::{Deck, Fault, SameSide, check, seats};
use crate::test_pool::{card, costing, pool};

/// One copy each of that many different cards of each type line.
fn singles(counts: &[(usize, &[CardType])]) -> Vec<(usize, Card)> {
    let types = counts.iter().flat_map(|&(count, types)| std::iter::repeat_n(types, count));
    types.enumerate().map(|(index, types)| (1, card(&format!("Card {index}"), "RIM", types))).collect()
}

fn faults(list: Vec<(usize, Card)>) -> Vec<Fault> {
    let copies = list.iter().enumerate().flat_map(|(index, (count, _))| std::iter::repeat_n(index, *count)).collect();
    let pool = pool(list.into_iter().map(|(_, card)| card));
    check(&pool, &Deck::new(&pool, copies, Vec::new()), None)
}

/// The faults of a legal deck to which these cards are added.
fn faults_with(extra: impl IntoIterator<Item = (usize, Card)>) -> Vec<Fault> {
    let mut list = singles(&[(12, &[Space]), (12, &[Ground]), (12, &[Character]), (24, &[Battle])]);
    list.extend(extra);
    faults(list)
}

fn too_many(count: usize, names: &[&str]) -> Vec<Fault> {
    vec![Fault::TooManyCopies { names: names.iter().map(|name| name.to_string()).collect(), count }]
}

#[test]
fn a_deck_at_each_limit_is_legal() {
    assert_eq!(faults_with([]), []);
    assert_eq!(faults_with([(4, card("Feint", "RIM", &[Battle]))]), []);
    assert_eq!(faults(singles(&[(24, &[Space]), (12, &[Ground]), (24, &[Character])])), []);
}

#[test]
fn all_faults_come_at_once() {
    let mut list = singles(&[(12, &[Space]), (12, &[Ground])]);
    list.push((5, card("Doorman", "RIM", &[Character])));
    (list[0].1.face.side, list[24].1.face.side) = (Affiliation::Dark, Affiliation::Light);
    let fewest = (Arena::Character, 5);
    let expected = [
        Fault::TooFewCards { least: 60, count: 29 },
        Fault::TooFewUnits(29),
        Fault::TooFewForArena { arena: Arena::Character, count: 5 },
        Fault::Lopsided { most: (Arena::Space, 12), fewest },
        Fault::Lopsided { most: (Arena::Ground, 12), fewest },
        Fault::TooManyCopies { names: vec!["Doorman".into()], count: 5 },
        Fault::MixedSides { own: Affiliation::Light, side: Affiliation::Dark, strays: vec!["Card 0".into()] },
    ];
    assert_eq!(faults(list), expected);
}

#[test]
fn a_multi_arena_unit_counts_in_each_arena_but_as_one_unit_card() {
    let list = singles(&[(12, &[Space, Ground]), (12, &[Character]), (36, &[Battle])]);
    assert_eq!(faults(list), [Fault::TooFewUnits(24)]);
}

#[test]
fn a_promo_or_starter_printing_is_a_copy_of_its_card() {
    let unique = [(3, card("Kessa (A)", "RIM", &[Space])), (2, card("Kessa (A) (Promo)", "GIFT", &[Space]))];
    assert_eq!(faults_with(unique), too_many(5, &["Kessa (A)", "Kessa (A) (Promo)"]));
    let common = [(4, card("Picket", "RIM", &[Space])), (1, costing(2, card("Picket (Starter)", "RIM", &[Space])))];
    assert_eq!(faults_with(common), too_many(5, &["Picket", "Picket (Starter)"]));
}

#[test]
fn a_reprint_is_a_copy_but_another_version_or_a_mere_namesake_is_not() {
    let picket = |set| card("Picket", set, &[Space]);
    assert_eq!(faults_with([(3, picket("RIM")), (3, picket("CORE"))]), too_many(6, &["Picket"]));
    assert_eq!(faults_with([(3, picket("RIM")), (3, costing(2, picket("CORE")))]), []);
    assert_eq!(faults_with([(4, card("Kessa (A)", "RIM", &[Space])), (4, card("Kessa (B)", "RIM", &[Space]))]), []);
}

#[test]
fn a_neutral_or_yuuzhan_vong_deck_takes_the_seat_that_is_left() {
    let deck = |side| Deck { cards: Vec::new(), outside: Vec::new(), side };
    let (dark, light, neutral) = (deck(Affiliation::Dark), deck(Affiliation::Light), deck(Affiliation::Neutral));
    assert_eq!(seats(&light, &dark), Ok([Side::Light, Side::Dark]));
    assert_eq!(seats(&neutral, &dark), Ok([Side::Light, Side::Dark]));
    assert_eq!(seats(&neutral, &neutral), Ok([Side::Dark, Side::Light]));
    assert_eq!(seats(&light, &light), Err(SameSide(Side::Light)));
    let vong = deck(Affiliation::YuuzhanVong);
    assert_eq!(seats(&vong, &dark), Ok([Side::Light, Side::Dark]));
    assert_eq!(seats(&light, &vong), Ok([Side::Light, Side::Dark]));
    assert_eq!(seats(&neutral, &vong), Ok([Side::Light, Side::Dark]));
    assert_eq!(seats(&vong, &neutral), Ok([Side::Dark, Side::Light]));
}
