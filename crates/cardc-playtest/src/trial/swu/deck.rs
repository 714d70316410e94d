//! An ability that changes the rules for decks is tried in the deck check, and not in a game.

use cardc_ir::swu::{AbilityKind, CardType, Frame, Pool, Swu};

use super::stage::plain_card;
use crate::deck::Decks;
use crate::deck::swu::{Deck, is_deck_card};
use crate::trial::Trial;
use crate::trial::twin::parts;

/// Far more than any deck needs.
const MAX_CARDS: usize = 400;

/// `None` if the ability is not about decks.
pub(super) fn try_rule(pool: &Pool, card: usize, ability: usize) -> Option<Trial> {
    let subject = &pool.cards[card];
    let rule = parts(&subject.abilities[ability], pool).into_iter().find_map(|part| match &part.kind {
        AbilityKind::Frame(frame @ (Frame::DeckSize(_) | Frame::Copies(_))) => Some(frame),
        _ => None,
    })?;
    let mut cards = vec![subject.clone(), plain_card("Leader", CardType::Leader), plain_card("Base", CardType::Base)];
    cards.extend((1..=MAX_CARDS).map(|number| plain_card(&format!("Stand-in {number}"), CardType::Event)));
    let with = pool.with_cards(cards);
    let mut without = with.clone();
    without.cards[0].abilities.remove(ability);

    let part = |card_type, stand_in| vec![if subject.face.card_type == card_type { 0 } else { stand_in }];
    let deck = |cards: Vec<usize>| Deck {
        leaders: part(CardType::Leader, 1),
        bases: part(CardType::Base, 2),
        cards,
        sideboard: Vec::new(),
    };
    let (own, others) = (usize::from(is_deck_card(&subject.face)), 3..3 + MAX_CARDS);
    let mut decks = (0..MAX_CARDS).rev().map(|count| match rule {
        Frame::Copies(_) => deck(std::iter::repeat_n(0, own * count).chain(others.clone().take(60)).collect()),
        _ => deck(std::iter::repeat_n(0, own).chain(others.clone().take(count)).collect()),
    });
    let verdict = |pool: &Pool, deck: &Deck| Swu::faults(pool, deck, None).into_iter().next().map(|it| it.message);
    let found = decks.find_map(|deck| match (verdict(&with, &deck), verdict(&without, &deck)) {
        (None, Some(fault)) => Some((deck, format!("With it, the deck is legal. Without it, {fault}."))),
        (Some(fault), None) => Some((deck, format!("With it, {fault}. Without it, the deck is legal."))),
        (None, None) | (Some(_), Some(_)) => None,
    });
    let position = found.iter().map(|(deck, _)| {
        let copies = deck.cards.iter().filter(|card| **card == 0).count().max(1);
        format!("A premier deck of {} cards is checked, with {copies} of {}.", deck.cards.len(), subject.name)
    });
    Some(Trial {
        fired: found.is_some(),
        position: position.collect(),
        log: Vec::new(),
        remark: found.is_none().then(|| "the deck check allows the same decks without it".to_owned()),
        evidence: found.into_iter().map(|(_, line)| line).collect(),
        attempts: 0,
    })
}
