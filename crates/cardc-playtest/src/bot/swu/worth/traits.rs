//! The cards of a scene that have one of Unlimited's traits, as far as the bot can tell.

use cardc_ir::swu::{ArenaRef, Fate, Kind, Selector, Trait, Zone};
use cardc_swu::Position;

use super::scene::{DECKS, RESOURCES};
use super::{Bits, Forecast, Frame, PILES, Set, each};

impl Forecast<'_> {
    pub(super) fn having(&self, property: &Trait, within: Bits, frame: &Frame) -> Set {
        let (scene, sets) = (&self.scene, &self.scene.sets);
        let fights = |role: Bits, other: Bits, test: &Option<Box<Selector>>| match test {
            // A lasting effect waits for attacks to come.
            _ if role == 0 => Set::perhaps(sets.units),
            Some(test) if self.filter(test, other, frame).bits == 0 => Set::of(0),
            Some(_) | None => Set::of(role),
        };
        let hosted = |cards: Bits, unit: &Selector| {
            Set::judged(within & cards, |bit| scene.sight.map(|_| self.filter(unit, scene.host(bit), frame).bits != 0))
        };
        let captured = || each(within).filter(|bit| bit & sets.in_play == 0 && scene.host(*bit) != 0).sum::<Bits>();
        match property {
            Trait::Kind(Kind::Unit) => Set::of(sets.units),
            Trait::Kind(Kind::Upgrade) => Set::of(sets.upgrades),
            Trait::Kind(Kind::Base) => Set::of(sets.bases),
            Trait::Kind(Kind::Resource) => Set::of(scene.at(Position::Resource)),
            Trait::Kind(Kind::InPlay) => Set::of(sets.in_play),
            Trait::Kind(Kind::Card) => Set::of(within),
            Trait::In(Zone::Hand) => Set::of(scene.at(Position::Hand)),
            Trait::In(Zone::Deck) => Set::of(scene.at(Position::Deck)),
            Trait::In(Zone::DiscardPile) => Set::of(scene.at(Position::Discard)),
            Trait::In(Zone::Captured) => Set::of(captured()),
            Trait::InArena(arena) => {
                self.arena(arena, frame).map_or(Set::perhaps(sets.units), |it| Set::of(sets.arenas[it]))
            }
            Trait::OwnedBy(player) => Set::of(self.controlled_by(player, frame)),
            Trait::Exhausted => Set::of(sets.in_play & !sets.ready).or(Set::perhaps(RESOURCES)),
            Trait::Attacking { target, .. } => fights(scene.attacker, scene.defender, target),
            Trait::Defending { attacker } => fights(scene.defender, scene.attacker, attacker),
            Trait::Carrying(cargo) if scene.sight.is_some() => {
                Set::of(each(self.filter(cargo, sets.upgrades, frame).bits).fold(0, |all, bit| all | scene.host(bit)))
            }
            Trait::On(unit) => hosted(sets.upgrades, unit),
            Trait::GuardedBy(unit) => hosted(captured(), unit),
            Trait::Carrying(_) | Trait::Fits(_) | Trait::Guarding => Set::perhaps(sets.units),
            Trait::Top { player, count } => {
                Set::of(DECKS & self.controlled_by(player, frame)).at_most(self.natural(count, frame))
            }
            Trait::ThisWay(Fate::Searched) => Set::of(scene.at(Position::Deck) & scene.of_side(frame.own)),
            Trait::ThisWay(Fate::Discarded | Fate::Drawn | Fate::Revealed) => {
                Set::perhaps(DECKS & scene.of_side(frame.own)).at_most(1.0)
            }
            // What the ability has not done yet, it may not do at all.
            Trait::ThisWay(Fate::Created | Fate::Damaged | Fate::Defeated | Fate::Exhausted | Fate::Exploited) => {
                Set::perhaps(each(sets.units & !frame.this & !PILES).next().unwrap_or(0))
            }
            Trait::Type(_)
            | Trait::Subtype(_)
            | Trait::Aspect(_)
            | Trait::Named(_)
            | Trait::ChosenName(_)
            | Trait::Keyword(_)
            | Trait::AnyKeyword
            | Trait::WhenDefeated
            | Trait::Unique
            | Trait::Token
            | Trait::Leader
            | Trait::OddCost
            | Trait::Shares(..) => Set::judged(within, |bit| scene.card(bit)?.has(property)),
        }
    }

    fn arena(&self, arena: &ArenaRef, frame: &Frame) -> Option<usize> {
        match arena {
            ArenaRef::Named(arena) => Some(*arena as usize),
            ArenaRef::Slot(slot) => frame.get(*slot).arena(),
            ArenaRef::Of(card) => self.scene.arena_of(self.refer(card, frame).bits).map(|arena| arena as usize),
        }
    }
}
