//! The TCG's part of a simulation.

mod assumptions;
mod log;
mod uses;

use cardc_ir::swtcg::{Ability, Affiliation, CardType, Pool, Swtcg};
use cardc_swtcg::Game;

use super::{Assumption, Marks, Simulated, Swap};
use crate::deck::Decks;
use crate::deck::swtcg::{Deck, side_name};
use crate::engine::Engine;
use crate::matchup::Matchup;

impl Simulated for Swtcg {
    type Deed = uses::Deed;

    fn listed(deck: &Deck) -> impl Iterator<Item = usize> {
        deck.all()
    }

    fn deed(ability: &Ability, pool: &Pool) -> Option<uses::Deed> {
        uses::deed(ability, pool)
    }

    fn read_log(game: &Game, marks: &mut Marks<Self>) {
        log::read(game, marks);
    }

    fn replaced(pool: &Pool, deck: &Deck, replace: impl Fn(usize) -> usize) -> Deck {
        let replaced = |list: &[usize]| list.iter().copied().map(&replace).collect();
        Deck::new(pool, replaced(&deck.cards), replaced(&deck.outside))
    }

    fn check_swap(pool: &Pool, matchup: &Matchup<Self>, swap: &Swap<Self>) -> Result<(), String> {
        let (old, new) = (&pool.cards[swap.old], &pool.cards[swap.new]);
        let (given, changed) = (&matchup.decks[swap.deck], &swap.matchup.decks[swap.deck]);
        let mixes = [Affiliation::Neutral, given.side, old.face.side].contains(&new.face.side);
        let keeps_seats = Self::seating(&swap.matchup.decks).is_ok_and(|seats| seats == matchup.seats);
        if !(mixes || given.side == Affiliation::Neutral && keeps_seats) {
            let (side, deck) = (side_name(new.face.side), side_name(given.side));
            let seat = Self::seat_name(matchup.seats[swap.deck]).name;
            return Err(format!("{} is a {side} card, and can't go in {seat}'s {deck} deck", new.name));
        }
        if changed.clone().for_play(pool).cards != changed.cards {
            return Err(format!("{} is a Subordinate or an Event, and can't go in a main deck", new.name));
        }
        let kind = if old.face.is(CardType::Event) { CardType::Event } else { CardType::Resource };
        if changed.outside != given.outside && !new.face.is(kind) {
            let kind = kind.name();
            return Err(format!("{} starts outside the deck, so only another {kind} can take its place", old.name));
        }
        Ok(())
    }

    fn assumptions(pool: &Pool, cards: impl Iterator<Item = usize>) -> Vec<Assumption> {
        assumptions::bearing_on(pool, cards)
    }

    fn rules(pool: &Pool) -> &'static str {
        pool.setting.rules.name()
    }
}
