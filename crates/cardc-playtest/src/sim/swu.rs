//! Unlimited's part of a simulation.

use cardc_ir::swu::{Ability, AbilityKind, CardType, Pool, Rule, Selector, Swu};
use cardc_ir::walk;
use cardc_swu::{Entry, Game, Logged, Position, SEATS};

use super::uses::definition;
use super::{Assumption, Marks, Simulated, Swap};
use crate::deck::swu::{Deck, is_deck_card};
use crate::matchup::Matchup;

/// A card is played in the way that this keyword allows.
pub struct PlayedBy(String);

impl Simulated for Swu {
    type Deed = PlayedBy;

    fn listed(deck: &Deck) -> impl Iterator<Item = usize> {
        deck.leaders.iter().chain(&deck.bases).chain(&deck.cards).copied()
    }

    fn deed(ability: &Ability, pool: &Pool) -> Option<PlayedBy> {
        let AbilityKind::Keyword(used) = &ability.kind else { return None };
        let plays_itself =
            |rule: &Rule| matches!(rule, Rule::MayPlay { cards, .. } if cards.conjuncts().contains(&Selector::THIS));
        definition(&used.name, pool)
            .iter()
            .any(|part| walk::any(part, plays_itself))
            .then(|| PlayedBy(used.name.clone()))
    }

    /// A leader and a base count as drawn. A leader counts as played once it is deployed.
    fn read_log(game: &Game, marks: &mut Marks<Self>) {
        for seat in SEATS {
            game.leader(seat).into_iter().chain([game.base(seat)]).for_each(|card| marks.drawn(card));
            marks.played(game.base(seat));
        }
        game.log().for_each(|entry| read(game, entry, marks));
    }

    fn replaced(_: &Pool, deck: &Deck, replace: impl Fn(usize) -> usize) -> Deck {
        let [leaders, bases, cards] =
            [&deck.leaders, &deck.bases, &deck.cards].map(|part| part.iter().copied().map(&replace).collect());
        Deck { leaders, bases, cards, sideboard: deck.sideboard.clone() }
    }

    fn check_swap(pool: &Pool, _: &Matchup<Self>, swap: &Swap<Self>) -> Result<(), String> {
        let (old, new) = (&pool.cards[swap.old], &pool.cards[swap.new]);
        let kind = old.face.card_type.name().to_lowercase();
        match is_deck_card(&old.face) {
            true if is_deck_card(&new.face) => Ok(()),
            true => Err(format!("{} is a leader, a base or a token, and can't go among a deck's cards", new.name)),
            false if old.face.card_type == new.face.card_type => Ok(()),
            false => Err(format!("{} is the deck's {kind}, so only another {kind} can take its place", old.name)),
        }
    }

    /// The comprehensive rules cover all that the engine does.
    fn assumptions(_: &Pool, _: impl Iterator<Item = usize>) -> Vec<Assumption> {
        Vec::new()
    }

    fn rules(_: &Pool) -> &'static str {
        "4.0"
    }
}

fn read(game: &Game, entry: &Entry, marks: &mut Marks<Swu>) {
    if let Some(cause) = entry.cause {
        match entry.event {
            Logged::Triggered { .. } => marks.triggered(cause),
            Logged::Activated { .. } => marks.used(cause),
            _ if entry.cost || entry.is_effect() => marks.used(cause),
            _ => {}
        }
    }
    match &entry.event {
        Logged::Drew { cards, .. } => cards.iter().for_each(|card| marks.drawn(*card)),
        Logged::Moved { card, from: Position::Deck, to: Position::Hand, .. } => marks.drawn(*card),
        Logged::Played { card, keyword, .. } => {
            marks.played(*card);
            marks.did(*card, |PlayedBy(name)| keyword.as_deref() == Some(name));
            if game.card(*card).face.card_type == CardType::Event {
                let is_text = |ability: &Ability| matches!(ability.kind, AbilityKind::Played(_));
                let text = game.card(*card).abilities.iter().position(is_text);
                text.into_iter().for_each(|ability| marks.used(cardc_interp::Source { card: *card, ability }));
            }
        }
        Logged::Deployed { card, .. } => marks.played(*card),
        Logged::Moved { card, to, .. } if to.is_face_up() => marks.played(*card),
        _ => {}
    }
}
