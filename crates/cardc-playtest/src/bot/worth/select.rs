//! The pieces of a scene that a selector means, as far as the bot can tell.

use cardc_ir::swtcg::{Arena, ArenaRef, Extreme, Kind, Measure, Place, Player, Reference, Role, Selector, Trait};
use cardc_swtcg::{Position, Step};

use super::scene::{PILES, each};
use super::{Bits, Bound, Forecast, Frame};

/// The chance that a card passes a test that the bot cannot make.
const DOUBT: f32 = 0.6;
/// A test by identity is taken to find no more cards than this in a pile.
const MOST_FOUND: f32 = 2.0;

#[derive(Clone, Copy, Debug)]
pub(in crate::bot) struct Set {
    pub bits: Bits,
    /// Those of them that surely belong.
    sure: Bits,
    /// It has no more than so many cards of a pile.
    most: f32,
}

impl Set {
    pub fn of(bits: Bits) -> Self {
        Self { bits, sure: bits, most: f32::MAX }
    }

    pub fn at_most(self, most: f32) -> Self {
        Self { most: self.most.min(most), ..self }
    }

    pub(super) fn is_sure(self) -> bool {
        self.sure == self.bits
    }

    fn perhaps(bits: Bits) -> Self {
        Self { sure: 0, ..Self::of(bits) }
    }

    fn and(self, other: Self) -> Self {
        Self { bits: self.bits & other.bits, sure: self.sure & other.sure, most: self.most.min(other.most) }
    }

    fn or(self, other: Self) -> Self {
        let most = match (self.bits & PILES, other.bits & PILES) {
            (0, _) => other.most,
            (_, 0) => self.most,
            _ => (self.most + other.most).min(f32::MAX),
        };
        Self { bits: self.bits | other.bits, sure: self.sure | other.sure, most }
    }

    fn judged(within: Bits, test: impl Fn(Bits) -> Option<bool>) -> Self {
        let mut set = Self::of(0);
        for bit in each(within) {
            let verdict = test(bit);
            set.bits |= if verdict == Some(false) { 0 } else { bit };
            set.sure |= if verdict == Some(true) { bit } else { 0 };
        }
        set
    }
}

impl Forecast<'_> {
    /// Binds what the selector remembers.
    pub(super) fn select(&self, selector: &Selector, frame: &mut Frame) -> Set {
        let set = self.filter(selector, self.scene.all, frame);
        if let Selector::Remember { slot, .. } = selector {
            frame.bind(*slot, Bound::Cards(set));
        }
        set
    }

    /// How many cards of the set the bit stands for, on average.
    pub(super) fn weight(&self, set: Set, bit: Bits) -> f32 {
        match (bit & PILES != 0, bit & set.sure != 0) {
            (false, true) => 1.0,
            (false, false) => DOUBT,
            (true, true) => self.scene.pile_size(bit).min(set.most),
            (true, false) => DOUBT * self.scene.pile_size(bit).min(set.most).min(MOST_FOUND),
        }
    }

    pub(super) fn sum(&self, set: Set, worth: impl Fn(Bits) -> f32) -> f32 {
        each(set.bits).map(|bit| self.weight(set, bit) * worth(bit)).sum()
    }

    pub(super) fn filter(&self, selector: &Selector, within: Bits, frame: &Frame) -> Set {
        let all = Set::of(within);
        match selector {
            _ if within == 0 => all,
            Selector::Is(reference) => all.and(self.refer(reference, frame)),
            // The costly tests are then made of one side's cards only.
            Selector::And(parts) => {
                let is_cheap = |part: &&Selector| matches!(part, Selector::ControlledBy(_));
                let parts = parts.iter().filter(is_cheap).chain(parts.iter().filter(|part| !is_cheap(part)));
                parts.fold(all, |set, part| set.and(self.filter(part, set.bits, frame)))
            }
            Selector::Or(parts) => parts.iter().fold(Set::of(0), |set, it| set.or(self.filter(it, within, frame))),
            Selector::Not(inner) => {
                let set = self.filter(inner, within, frame);
                // The rest of a pile is still there when some of it is left out.
                let left_out = if set.most < f32::MAX { !PILES } else { Bits::MAX };
                Set { bits: within & !(set.sure & left_out), sure: within & !(set.bits & left_out), ..all }
            }
            Selector::Has(property) => all.and(self.having(property, within, frame)),
            Selector::ControlledBy(player) => Set::of(within & self.controlled_by(player, frame)),
            Selector::Compare { measure, comparison, amount } => Set::judged(within, |bit| {
                let limit = self.exact(amount, &Frame { affected: bit, ..*frame })?;
                Some(comparison.holds(self.scene.card(bit)?.measure(measure)?, limit))
            }),
            Selector::Past(_) | Selector::Parameter => Set::perhaps(within),
            Selector::Remember { selector, .. } => self.filter(selector, within, frame),
        }
    }

    pub(super) fn refer(&self, reference: &Reference, frame: &Frame) -> Set {
        let scene = &self.scene;
        Set::of(match reference {
            Reference::This | Reference::Grantor => frame.this,
            Reference::Slot(slot) => return if let Bound::Cards(set) = frame.get(*slot) { set } else { Set::of(0) },
            Reference::Candidate | Reference::Affected => frame.affected,
            Reference::Role(Role::Attacker) => scene.attacker,
            Reference::Role(Role::Defender) => scene.defender,
            Reference::Role(Role::Equipped | Role::Piloted) => frame.host,
            Reference::Role(Role::Answered) => match scene.sight.and_then(|sight| sight.disruptable()) {
                Some(answered) => scene.find(answered.card.id()),
                None => scene.attacker,
            },
            Reference::Role(Role::Arriving) => each(scene.foes(frame.this)).next().unwrap_or(0),
        })
    }

    /// Whether it is the bot, or `None` if it could be either player.
    pub(super) fn is_me(&self, player: &Player, frame: &Frame) -> Option<bool> {
        match player {
            Player::You => Some(frame.own),
            Player::Opponent => Some(!frame.own),
            Player::Anyone | Player::Triggering => None,
            Player::Slot(slot) => frame.get(*slot).player(),
            Player::Seat(side) => self.scene.sight.map(|sight| sight.side() == *side),
            Player::ControllerOf(card) | Player::OwnerOf(card) => {
                each(self.refer(card, frame).bits).next().map(|bit| self.scene.is_own(bit))
            }
        }
    }

    pub(super) fn arena(&self, arena: &ArenaRef, frame: &Frame) -> Option<Arena> {
        match (arena, self.scene.sight.map(|sight| sight.step())) {
            (ArenaRef::Named(arena), Some(_)) => Some(*arena),
            (ArenaRef::Slot(slot), Some(_)) => frame.get(*slot).arena(),
            (ArenaRef::Of(card), _) => self.scene.arena_of(self.refer(card, frame).bits),
            (ArenaRef::Battle, Some(Step::Battle(arena))) => Some(arena),
            (ArenaRef::Battle, Some(_)) => None,
            (ArenaRef::Named(_) | ArenaRef::Slot(_) | ArenaRef::Battle, None) => Some(Arena::Ground),
        }
    }

    fn controlled_by(&self, player: &Player, frame: &Frame) -> Bits {
        self.is_me(player, frame).map_or(self.scene.all, |own| self.scene.of_side(own))
    }

    fn having(&self, property: &Trait, within: Bits, frame: &Frame) -> Set {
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
