//! The names in a line that stand for cards.

use super::{Expect, Fact, Item, Move, Play, Statement};
use crate::scenario::CardName;

impl Statement {
    pub(super) fn names(&self) -> Vec<&CardName> {
        match self {
            Self::Given(fact) | Self::Expect(Expect::Fact(fact)) => fact.names(),
            Self::Move(_, action) | Self::Cannot(_, action) => action.names(),
            Self::Expect(
                Expect::Power(card, _)
                | Expect::Hp(card, _)
                | Expect::Keywords(card, _)
                | Expect::Controller(card, _)
                | Expect::Zone(card, _),
            ) => vec![card],
            Self::Expect(Expect::Count(..) | Expect::Winner(_)) | Self::Until(_) => Vec::new(),
        }
    }
}

impl Fact {
    fn names(&self) -> Vec<&CardName> {
        match self {
            Self::Phase(_) | Self::Initiative(_) | Self::Active(_) | Self::ReadyResources(..) => Vec::new(),
            Self::Zone(_, _, items) => {
                items.iter().filter_map(|item| if let Item::Card(card) = item { Some(card) } else { None }).collect()
            }
            Self::Fixture(_, card) | Self::Damage(card, _) | Self::Exhausted(card, _) | Self::Owner(card, _) => {
                vec![card]
            }
            Self::Upgrades(card, cards) | Self::Captives(card, cards) => [card].into_iter().chain(cards).collect(),
        }
    }
}

impl Move {
    fn names(&self) -> Vec<&CardName> {
        match self {
            Self::Play(Play { card, on, exploiting, .. }) => [card].into_iter().chain(on).chain(exploiting).collect(),
            Self::Attack { target, attacker } => vec![target, attacker],
            Self::Use { card, .. } | Self::Resolve { card, .. } => vec![card],
            Self::Deploy { leader, on } => [leader].into_iter().chain(on).collect(),
            Self::Assign(shares) => shares.iter().map(|(_, card)| card).collect(),
            Self::Resource(cards) => cards.iter().collect(),
            Self::TakeInitiative
            | Self::Pass
            | Self::Accept
            | Self::Decline
            | Self::Choose(_)
            | Self::Name(_)
            | Self::First(_)
            | Self::Mulligan => Vec::new(),
        }
    }
}
