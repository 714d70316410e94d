//! The TCG's part of a forecast.

use cardc_interp::{Code, ContinuousId, TriggerCode};
use cardc_ir::Slot;
use cardc_ir::swtcg::{Action, Duration, Fact, Measure, Pick, Quantity, Role, Side, Stat, Swtcg, Trait};
use cardc_swtcg::{Position, Seen, Underway};

use super::lasting::Span;
use super::{Bits, Bound, Forecast, Frame, SOME, Scene, Set, each, merit, sign, unit};
use crate::bot::forecast::{FUEL, SLOTS, Scenery};

impl Forecast<'_> {
    /// Begins the forecast of an ability of that card.
    pub fn frame(&mut self, bearer: Seen) -> Frame<'static> {
        self.fuel.set(FUEL);
        let this = self.scene.include(bearer);
        Frame::new(this, self.scene.host(this), self.scene.is_own(this))
    }

    /// Takes up an ability that is under way, with the choices that were made for it.
    pub fn resume(&mut self, underway: &Underway) -> Frame<'static> {
        let mut frame = underway.bearer().map_or(Frame::new(0, 0, true), |bearer| self.frame(bearer));
        let is_me = |side| side == self.scene.side(true);
        (frame.own, frame.parameter) = (is_me(underway.controller()), underway.parameter() as f32);
        frame.is_cost = underway.pays_for.is_some();
        for slot in (0..SLOTS).map(Slot) {
            let cards = underway.cards(slot).fold(0, |bits, card| bits | self.scene.include(card));
            let bound = (cards != 0).then(|| Bound::Cards(Set::of(cards)));
            let bound = bound.or_else(|| Some(Bound::Number(underway.number(slot)? as f32)));
            let bound = bound.or_else(|| Some(Bound::Player(underway.player(slot)? == self.scene.side(true))));
            frame.bind(
                slot,
                bound.or_else(|| underway.arena(slot).map(|it| Bound::Arena(it as usize))).unwrap_or(Bound::Nothing),
            );
        }
        frame
    }
}

impl Scenery for Scene<'_> {
    type Game = Swtcg;

    fn code(&self) -> &Code<Swtcg> {
        self.library.code()
    }

    fn is_real(&self) -> bool {
        self.sight.is_some()
    }

    fn all(&self) -> Bits {
        self.all
    }

    fn of_side(&self, own: bool) -> Bits {
        self.of_side(own)
    }

    fn is_seen(&self, bit: Bits) -> bool {
        self.card(bit).is_some()
    }

    fn pile_size(&self, pile: Bits) -> f32 {
        self.pile_size(pile)
    }

    fn means(&self, own: bool) -> f32 {
        self.force(own)
    }

    fn measured(&self, measure: &Measure, bit: Bits) -> Option<i32> {
        self.card(bit)?.measure(measure)
    }

    fn typical_measure(measure: &Measure) -> i32 {
        match measure {
            Measure::Stat(Stat::Speed) | Measure::Printed(Stat::Speed) => 40,
            Measure::Stat(Stat::Power | Stat::Health)
            | Measure::Printed(Stat::Power | Stat::Health)
            | Measure::BuildCost
            | Measure::PrintedBuildCost => 4,
            Measure::RemainingHealth | Measure::ForceCost | Measure::RemainingBuildCost => 3,
            Measure::Counters(_) | Measure::ExtraBuildCounters | Measure::StackSize => 1,
        }
    }

    fn role(&self, role: &Role, frame: &Frame) -> Bits {
        match role {
            Role::Attacker => self.attacker,
            Role::Defender => self.defender,
            Role::Equipped | Role::Piloted => frame.host,
            Role::Answered => match self.sight.and_then(|sight| sight.disruptable()) {
                Some(answered) => self.find(answered.card.id()),
                None => self.attacker,
            },
            Role::Arriving => each(self.foes(frame.this)).next().unwrap_or(0),
        }
    }

    fn is_own_seat(&self, side: &Side) -> Option<bool> {
        self.sight.map(|sight| sight.side() == *side)
    }

    /// An enemy, if possible.
    fn likeliest(&self, bits: Bits, frame: &Frame) -> Bits {
        [bits & self.foes(frame.this), bits & self.units, bits]
            .into_iter()
            .find_map(|bits| each(bits).next())
            .unwrap_or(0)
    }

    fn having(forecast: &Forecast, property: &Trait, within: Bits, frame: &Frame) -> Set {
        forecast.having(property, within, frame)
    }

    fn quantity(forecast: &Forecast, quantity: &Quantity, frame: &Frame) -> Option<f32> {
        let side = |player| forecast.is_me(player, frame).map(|own| forecast.scene.side(own));
        match quantity {
            Quantity::Force(player) => Some(forecast.scene.sight?.force(side(player)?) as f32),
            Quantity::BuildPoints(player) => Some(forecast.scene.sight?.build_points(side(player)?) as f32),
            Quantity::BuildRoll
            | Quantity::Hits
            | Quantity::AttackDamage
            | Quantity::TimesLastTurn(_)
            | Quantity::Variety { .. } => None,
        }
    }

    fn fact(forecast: &Forecast, fact: &Fact, frame: &Frame) -> Option<bool> {
        match fact {
            Fact::Controls { player, arena } => {
                let holder = forecast.scene.sight?.holder(forecast.arena(arena, frame)?);
                Some(holder == Some(forecast.scene.side(forecast.is_me(player, frame)?)))
            }
            Fact::TappedToAttack => Some(true),
            Fact::During(_) | Fact::Alike { .. } | Fact::Distinct { .. } => None,
        }
    }

    fn choice(
        forecast: &Forecast,
        choice: &Pick,
        best: impl Fn(&mut dyn Iterator<Item = Bound>) -> Bound,
        frame: &Frame,
    ) -> (Bound, f32) {
        match choice {
            Pick::Arena(arenas) => (best(&mut arenas.iter().map(|arena| Bound::Arena(*arena as usize))), 0.0),
            Pick::Subordinates { count, card } => {
                (Bound::Nothing, forecast.natural(count, frame) * unit::printed_worth(&card.face, 0.0))
            }
            Pick::FromSupply { count, .. } => (Bound::Nothing, forecast.natural(count, frame) * SOME),
            Pick::HighestBidder => (Bound::Player(forecast.scene.force(true) >= forecast.scene.force(false)), 0.0),
            Pick::Subtype(_) | Pick::Type(_) | Pick::AnySubtype | Pick::Ability { .. } | Pick::Title => {
                (Bound::Nothing, 0.0)
            }
        }
    }

    fn action(forecast: &Forecast, action: &Action, frame: &mut Frame) -> (f32, f32) {
        forecast.action(action, frame)
    }

    fn lasting(forecast: &Forecast, id: ContinuousId, duration: &Duration, frame: &mut Frame) -> f32 {
        forecast.continuous(id, Span::of(duration), frame)
    }

    fn likelihood(trigger: &TriggerCode<Swtcg>) -> f32 {
        merit::occasion(&trigger.event).times.min(1.0)
    }

    /// A replacement saves what it is about from damage or a discard, or else takes a turn to attack.
    fn instead(forecast: &Forecast, frame: &Frame) -> f32 {
        let scene = &forecast.scene;
        let slots = frame.slots.iter().map(|bound| if let Bound::Cards(set) = bound { set.bits } else { 0 });
        let named = slots.fold(frame.this, |all, bits| all | bits) & !scene.at(Position::Hand);
        let is_attacker = scene.sight.is_none() && frame.this == scene.attacker;
        let signed = |bit, worth: f32| sign(scene.is_own(bit)) * worth;
        if let Some((bit, damage)) = forecast.threats(named, frame).next().filter(|_| !is_attacker) {
            return signed(bit, scene.piece(bit).harm(damage));
        }
        match each(named & scene.units).find(|bit| scene.piece(*bit).left <= 0) {
            Some(bit) => signed(bit, scene.piece(bit).worth),
            None => -signed(frame.this, forecast.lost_attack(frame.this)),
        }
    }
}
