//! One card of one deck, replaced by another.

use cardc_interp::Seat;
use cardc_ir::Pool;

use super::Simulated;
use crate::matchup::Matchup;
use crate::names;

/// The new card takes the old one's places in the list, so that a seed shuffles both decks alike.
#[derive(Clone, Debug)]
pub struct Swap<G: Simulated> {
    pub(super) matchup: Matchup<G>,
    pub(super) deck: usize,
    pub(super) old: usize,
    pub(super) new: usize,
    pub(super) copies: u32,
    /// Another deck that holds the old card, and keeps it.
    pub(super) keeper: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SwapError {
    #[error("{0} is in neither deck")]
    InNeitherDeck(String),
    #[error("{0} is not in {1}'s deck")]
    NotInDeck(String, &'static str),
    #[error("the deck has several different cards of this name; write one of: {}", .0.join(", "))]
    Several(Vec<String>),
    /// The new card can't take the old one's place.
    #[error("{0}")]
    Misfit(String),
}

impl<G: Simulated> Swap<G> {
    /// `old` holds the cards that a name can stand for. Without a `seat`, the first deck that has one of them is changed.
    /// Without a `new` card, the old one is put back.
    pub fn new(
        pool: &Pool<G>,
        matchup: &Matchup<G>,
        (name, old): (&str, &[usize]),
        new: Option<usize>,
        seat: Option<Seat>,
    ) -> Result<Self, SwapError> {
        let is_old = |card: &usize| old.contains(card);
        let held: Vec<Vec<_>> = matchup.decks.iter().map(|deck| G::listed(deck).filter(is_old).collect()).collect();
        let mut holders = (0..held.len()).filter(|deck| !held[*deck].is_empty());
        let index = seat.map_or(holders.clone().next().unwrap_or(0), |seat| matchup.deck_at(seat));
        let Some(&first) = held[index].first() else {
            let not_in = |seat| SwapError::NotInDeck(name.into(), G::seat_name(seat).name);
            return Err(seat.map_or(SwapError::InNeitherDeck(name.into()), not_in));
        };
        if held[index].iter().any(|card| !names::mean_the_same(&pool.cards[first], &pool.cards[*card])) {
            let held = old.iter().filter(|card| held[index].contains(card));
            return Err(SwapError::Several(held.map(|card| names::with_set(&pool.cards[*card])).collect()));
        }
        let mut changed = matchup.clone();
        changed.decks[index] =
            G::replaced(pool, &matchup.decks[index], |card| new.filter(|_| is_old(&card)).unwrap_or(card));
        let (old, new) = (first, new.unwrap_or(first));
        let copies = held[index].len().try_into().unwrap_or(u32::MAX);
        let swap =
            Self { matchup: changed, deck: index, old, new, copies, keeper: holders.find(|deck| *deck != index) };
        G::check_swap(pool, matchup, &swap).map(|()| swap).map_err(SwapError::Misfit)
    }
}
