//! One card of one deck, replaced by another.

use cardc_ir::swtcg::{Affiliation, CardType, Pool, Side};

use crate::deck::{self, Deck};
use crate::matchup::Matchup;
use crate::names;

/// The new card takes the old one's places in the list, so that a seed shuffles both decks alike.
#[derive(Clone, Debug)]
pub struct Swap {
    pub(super) matchup: Matchup,
    pub(super) deck: usize,
    pub(super) old: usize,
    pub(super) new: usize,
    pub(super) copies: u32,
    pub(super) other_deck_keeps_it: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SwapError {
    #[error("{0} is in neither deck")]
    InNeitherDeck(String),
    #[error("{0} is not in {seat}'s deck", seat = .1.name())]
    NotInDeck(String, Side),
    #[error("the deck has several different cards of this name; write one of: {}", .0.join(", "))]
    Several(Vec<String>),
    #[error("{card} is a {side} card, and can't go in {seat}'s {deck} deck")]
    WrongSide { card: String, side: &'static str, seat: &'static str, deck: &'static str },
    #[error("{0} is a Subordinate or an Event, and can't go in a main deck")]
    NoDeckCard(String),
    #[error("{old} starts outside the deck, so only another {kind} can take its place")]
    Outside { old: String, kind: &'static str },
}

impl Swap {
    /// `old` holds the cards that a name can stand for. Without a `seat`, the first deck that has one of them is changed.
    /// Without a `new` card, the old one is put back.
    pub fn new(
        pool: &Pool,
        matchup: &Matchup,
        (name, old): (&str, &[usize]),
        new: Option<usize>,
        seat: Option<Side>,
    ) -> Result<Self, SwapError> {
        let is_old = |card: &usize| old.contains(card);
        let held = matchup.decks.each_ref().map(|deck| deck.all().filter(is_old).collect::<Vec<_>>());
        let index = seat.map_or(usize::from(held[0].is_empty()), |seat| matchup.deck_at(seat));
        let Some(&first) = held[index].first() else {
            return Err(
                seat.map_or(SwapError::InNeitherDeck(name.into()), |seat| SwapError::NotInDeck(name.into(), seat))
            );
        };
        if held[index].iter().any(|card| !names::mean_the_same(&pool.cards[first], &pool.cards[*card])) {
            let held = old.iter().filter(|card| held[index].contains(card));
            return Err(SwapError::Several(held.map(|card| names::with_set(&pool.cards[*card])).collect()));
        }
        let given = &matchup.decks[index];
        let replaced = |list: &[usize]| list.iter().map(|card| new.filter(|_| is_old(card)).unwrap_or(*card)).collect();
        let mut changed = matchup.clone();
        changed.decks[index] = Deck::new(pool, replaced(&given.cards), replaced(&given.outside));
        let (old, new) = (first, new.unwrap_or(first));
        let copies = held[index].len().try_into().unwrap_or(u32::MAX);
        let swap =
            Self { matchup: changed, deck: index, old, new, copies, other_deck_keeps_it: !held[1 - index].is_empty() };
        swap.check(pool, given).map(|()| swap)
    }

    fn check(&self, pool: &Pool, given: &Deck) -> Result<(), SwapError> {
        let (old, new, changed) = (&pool.cards[self.old], &pool.cards[self.new], &self.matchup.decks[self.deck]);
        let mixes = [Affiliation::Neutral, given.side, old.face.side].contains(&new.face.side);
        let keeps_seats = deck::seats(&self.matchup.decks[0], &self.matchup.decks[1]) == Ok(self.matchup.seats);
        if !(mixes || given.side == Affiliation::Neutral && keeps_seats) {
            let (side, deck) = (deck::side_name(new.face.side), deck::side_name(given.side));
            let seat = self.matchup.seats[self.deck].name();
            return Err(SwapError::WrongSide { card: new.name.clone(), side, seat, deck });
        }
        if changed.clone().for_play(pool).cards != changed.cards {
            return Err(SwapError::NoDeckCard(new.name.clone()));
        }
        let kind = if old.face.is(CardType::Event) { CardType::Event } else { CardType::Resource };
        if changed.outside != given.outside && !new.face.is(kind) {
            return Err(SwapError::Outside { old: old.name.clone(), kind: kind.name() });
        }
        Ok(())
    }
}
