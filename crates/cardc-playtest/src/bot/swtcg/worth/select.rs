//! The pieces of a scene that have one of the TCG's traits, as far as the bot can tell.

use cardc_ir::swtcg::{Arena, ArenaRef, Extreme, Kind, Measure, Place, Selector, Trait};
use cardc_swtcg::{Position, Step};

use super::{Bits, Forecast, Frame, Set, each};
use crate::bot::forecast::MOST_FOUND;

impl Forecast<'_> {
    pub(super) fn arena(&self, arena: &ArenaRef, frame: &Frame) -> Option<Arena> {
        match (arena, self.scene.sight.map(|sight| sight.step())) {
            (ArenaRef::Named(arena), Some(_)) => Some(*arena),
            (ArenaRef::Slot(slot), Some(_)) => frame.get(*slot).arena().map(|index| Arena::ALL[index]),
            (ArenaRef::Of(card), _) => self.scene.arena_of(self.refer(card, frame).bits),
            (ArenaRef::Battle, Some(Step::Battle(arena))) => Some(arena),
            (ArenaRef::Battle, Some(_)) => None,
            (ArenaRef::Named(_) | ArenaRef::Slot(_) | ArenaRef::Battle, None) => Some(Arena::Ground),
        }
    }

    pub(super) fn having(&self, property: &Trait, within: Bits, frame: &Frame) -> Set {
        let scene = &self.scene;
        let by_sight = |within| Set::judged(within, |bit| scene.card(bit)?.has(property));
        let fights = |role: Bits, other: Bits, test: &Option<Box<Selector>>| match test {
            // A lasting effect waits for attacks to come.
            _ if role == 0 && scene.sight.is_some() => Set::perhaps(scene.units),
            Some(test) if self.filter(test, other, frame).bits == 0 => Set::of(0),
            Some(_) | None => Set::of(role),
        };
        let deck = |player| Set::of(scene.at(Position::Deck) & self.controlled_by(player, frame));
        let carried = scene.in_play & !scene.units;
        match property {
            Trait::Kind(Kind::Card) => Set::of(within),
            Trait::Kind(Kind::Unit) => Set::of(scene.units),
            Trait::Kind(Kind::UnitOrPilot) => Set::of(scene.units | scene.pilots),
            Trait::Kind(Kind::Location | Kind::Equipment) => by_sight(within & carried),
            Trait::In(place) => self.in_place(place, frame),
            Trait::PartiallyBuilt => Set::of(scene.at(Position::PartiallyBuilt)),
            Trait::Attacking { defender, .. } => fights(scene.attacker, scene.defender, defender),
            Trait::Defending { attacker } => fights(scene.defender, scene.attacker, attacker),
            Trait::Top { player, count } | Trait::Bottom { player, count } => {
                deck(player).at_most(self.amount(count, frame))
            }
            Trait::TopUntil { player, .. } => deck(player).at_most(MOST_FOUND),
            Trait::Carrying(cargo) if scene.sight.is_some() => {
                Set::of(each(self.filter(cargo, carried, frame).bits).fold(0, |hosts, bit| hosts | scene.host(bit)))
            }
            Trait::On(unit) => Set::judged(within & carried, |bit| {
                scene.sight.map(|_| self.filter(unit, scene.host(bit), frame).bits != 0)
            }),
            Trait::Most { extreme, measure, among } => self.extremes(*extreme, measure, among, within, frame),
            Trait::OpenTo(attacker) => Set::of(scene.foes(self.refer(attacker, frame).bits)),
            Trait::HarmableBy(_) => Set::of(scene.units),
            Trait::Fits(_) => Set::perhaps(scene.units & scene.of_side(frame.own)),
            Trait::Carrying(_) | Trait::LastAttackedBy(_) | Trait::NotedBy(_) => Set::perhaps(scene.units),
            // Such cards are as good as discarded.
            Trait::FaceDownUnder(_) | Trait::StackedUnder(_) | Trait::SetAside => {
                Set::perhaps(scene.at(Position::Discard) & scene.of_side(frame.own)).at_most(1.0)
            }
            Trait::Type(_)
            | Trait::UnitType
            | Trait::ForArena(_)
            | Trait::Side(_)
            | Trait::Subtype(_)
            | Trait::Named(_)
            | Trait::TitleHas(_)
            | Trait::MultiArena
            | Trait::Chosen(_)
            | Trait::Keyword(_)
            | Trait::Unique
            | Trait::Tapped
            | Trait::Doomed
            | Trait::FreeToUntap
            | Trait::PilotOf(_)
            | Trait::Shares(..) => by_sight(within),
        }
    }

    fn in_place(&self, place: &Place, frame: &Frame) -> Set {
        let scene = &self.scene;
        Set::of(match place {
            Place::Arena(arena) => match self.arena(arena, frame) {
                Some(arena) => scene.arenas[arena as usize],
                None => return Set::perhaps(scene.in_arenas()),
            },
            Place::AnyArena => scene.in_arenas(),
            Place::BuildZone => scene.in_play & !scene.in_arenas() | scene.at(Position::PartiallyBuilt),
            Place::Play => scene.in_play,
            Place::Hand => scene.at(Position::Hand),
            Place::Deck => scene.at(Position::Deck),
            Place::DiscardPile => scene.at(Position::Discard),
        })
    }

    fn extremes(&self, extreme: Extreme, measure: &Measure, among: &Selector, within: Bits, frame: &Frame) -> Set {
        let measured = |bit| self.scene.card(bit)?.measure(measure);
        let others = each(self.filter(among, self.scene.all, frame).bits).filter_map(measured);
        match extreme {
            Extreme::Lowest => {
                let lowest = others.min();
                Set::judged(within, |bit| Some(measured(bit)? <= lowest?))
            }
            Extreme::Highest => {
                let highest = others.max();
                Set::judged(within, |bit| Some(measured(bit)? >= highest?))
            }
        }
    }
}
