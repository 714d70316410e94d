//! Unlimited's part of a forecast.

use cardc_interp::{Code, ContinuousId, TriggerCode};
use cardc_ir::Slot;
use cardc_ir::swu::{Action, Arena, Duration, Fact, Measure, Pick, Quantity, Role, Seat, Stat, Swu, Trait};
use cardc_swu::{Seen, Step, Underway};

use super::lasting::Span;
use super::{Bits, Bound, Forecast, Frame, Scene, Set, each, merit, sign};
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
        let me = self.scene.seat(true);
        (frame.own, frame.parameter) = (underway.controller() == me, underway.parameter() as f32);
        frame.is_cost = underway.pays_for.is_some();
        for slot in (0..SLOTS).map(Slot) {
            let cards = underway.cards(slot).fold(0, |bits, card| bits | self.scene.include(card));
            let bound = (cards != 0).then(|| Bound::Cards(Set::of(cards)));
            let bound = bound.or_else(|| Some(Bound::Number(underway.number(slot)? as f32)));
            let bound = bound.or_else(|| Some(Bound::Player(underway.player(slot)? == me)));
            let bound = bound.or_else(|| Some(Bound::Arena(underway.arena(slot)? as usize)));
            frame.bind(slot, bound.unwrap_or(Bound::Nothing));
        }
        frame
    }
}

impl Scenery for Scene<'_> {
    type Game = Swu;

    fn code(&self) -> &Code<Swu> {
        self.library.code()
    }

    fn is_real(&self) -> bool {
        self.sight.is_some()
    }

    fn all(&self) -> Bits {
        self.sets.all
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
        self.ready_resources(own) as f32
    }

    fn measured(&self, measure: &Measure, bit: Bits) -> Option<i32> {
        self.card(bit)?.measure(measure)
    }

    fn typical_measure(measure: &Measure) -> i32 {
        match measure {
            Measure::Stat(Stat::Power | Stat::Hp) | Measure::RemainingHp | Measure::Cost | Measure::Paid => 3,
            Measure::Damage => 1,
        }
    }

    fn role(&self, role: &Role, frame: &Frame) -> Bits {
        match role {
            Role::Attacker => self.attacker,
            Role::Defender => self.defender & self.sets.units,
            Role::Attached => frame.host,
        }
    }

    /// Before an attack has begun, it is the bot that means to make one.
    fn is_own_seat(&self, seat: &Seat) -> Option<bool> {
        Some((self.attacker == 0 || self.is_own(self.attacker)) == (*seat == Seat::Attacking))
    }

    fn likeliest(&self, bits: Bits, frame: &Frame) -> Bits {
        [bits & frame.this, bits & self.sets.units, bits].into_iter().find_map(|bits| each(bits).next()).unwrap_or(0)
    }

    fn having(forecast: &Forecast, property: &Trait, within: Bits, frame: &Frame) -> Set {
        forecast.having(property, within, frame)
    }

    fn quantity(_: &Forecast, quantity: &Quantity, _: &Frame) -> Option<f32> {
        match quantity {
            Quantity::Variety { .. } | Quantity::Total(_) | Quantity::ExcessDamage => None,
        }
    }

    fn fact(forecast: &Forecast, fact: &Fact, frame: &Frame) -> Option<bool> {
        let (scene, sight) = (&forecast.scene, forecast.scene.sight?);
        match fact {
            Fact::HasInitiative(player) => Some(sight.initiative() == scene.seat(forecast.is_me(player, frame)?)),
            Fact::InitiativeTaken => Some(sight.is_initiative_taken()),
            Fact::DuringActionPhase => Some(sight.step() == Step::Action),
            Fact::SameArena(units) => {
                let units = forecast.filter(units, scene.sets.units, frame).bits;
                Some(scene.sets.arenas.iter().any(|arena| units & !arena == 0))
            }
            Fact::Alike { .. } | Fact::Distinct { .. } => None,
        }
    }

    fn choice(
        _: &Forecast,
        choice: &Pick,
        best: impl Fn(&mut dyn Iterator<Item = Bound>) -> Bound,
        frame: &Frame,
    ) -> (Bound, f32) {
        match choice {
            Pick::Arena => (best(&mut (0..Arena::ALL.len()).map(Bound::Arena)), 0.0),
            Pick::Name => (Bound::Nothing, 0.0),
            Pick::Opponent => (Bound::Player(!frame.own), 0.0),
        }
    }

    fn action(forecast: &Forecast, action: &Action, frame: &mut Frame) -> (f32, f32) {
        forecast.action(action, frame)
    }

    fn lasting(forecast: &Forecast, id: ContinuousId, duration: &Duration, frame: &mut Frame) -> f32 {
        forecast.continuous(id, Span::of(duration), frame)
    }

    fn likelihood(trigger: &TriggerCode<Swu>) -> f32 {
        let mut likelihood = 0.0;
        merit::each_occasion(&trigger.event, &mut |_, times| likelihood += times);
        f32::min(likelihood, 1.0)
    }

    /// A replacement spares a card of the ability's controller.
    fn instead(_: &Forecast, frame: &Frame) -> f32 {
        sign(frame.own) * 2.0
    }
}
