//! The names in a line that must be those of cards.

use super::{Choice, Destination, Expect, Fact, Given, Move, Statement};
use crate::scenario::CardName;

impl Statement {
    pub(super) fn names(&self) -> Vec<&CardName> {
        match self {
            Self::Given(Given::Fact(fact)) | Self::Expect(Expect::Fact(fact)) => fact.card_names(),
            Self::Move(_, action) | Self::Cannot(_, action) => action.card_names(),
            Self::Expect(Expect::Stat(card, ..) | Expect::Zone(card, _)) => vec![card],
            Self::Expect(Expect::Stopped(cards)) => cards.iter().collect(),
            Self::Given(Given::Step(_))
            | Self::Expect(Expect::Step(_) | Expect::Winner(_))
            | Self::Dice(_)
            | Self::Until(_) => Vec::new(),
        }
    }
}

impl Fact {
    fn card_names(&self) -> Vec<&CardName> {
        match self {
            Self::Force(..) | Self::BuildPoints(..) => Vec::new(),
            Self::Zone(_, _, cards) => cards.iter().collect(),
            Self::Damage(card, _)
            | Self::BuildCounters(card, _)
            | Self::Counters(card, ..)
            | Self::Tapped(card, _)
            | Self::Controller(card, _) => vec![card],
            Self::Pilots(card, cards)
            | Self::Equipment(card, cards)
            | Self::Beneath(card, cards)
            | Self::Under(card, cards) => [card].into_iter().chain(cards).collect(),
        }
    }
}

impl Move {
    fn card_names(&self) -> Vec<&CardName> {
        match self {
            Self::Attack { defender, attacker } => vec![defender, attacker],
            Self::Equip { card, unit }
            | Self::Move { card, to: Destination::Unit(unit) }
            | Self::Deploy { card, host: Some(unit), .. } => vec![card, unit],
            Self::Play { card, .. }
            | Self::Use { card, .. }
            | Self::Deploy { card, host: None, .. }
            | Self::Complete { card, .. }
            | Self::Build { card, .. }
            | Self::Move { card, to: Destination::Arena(_) | Destination::BuildZone }
            | Self::Retreat(card)
            | Self::Detach(card)
            | Self::Rearrange(card)
            | Self::Assign { card, .. }
            | Self::Resolve { card, .. }
            | Self::Put { card, .. } => vec![card],
            Self::Mulligan(cards) => cards.iter().collect(),
            Self::Choose(choices) => choices
                .iter()
                .filter_map(|choice| if let Choice::Ability(_, card) = choice { card.as_ref() } else { None })
                .collect(),
            Self::Accept | Self::Decline | Self::Reroll(_) | Self::Bid(_) | Self::ResolveDraw => Vec::new(),
        }
    }
}
