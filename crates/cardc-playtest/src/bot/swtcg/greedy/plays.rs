//! Cards and abilities that are played for their effect.

use cardc_interp::{AbilityId, Form, Op, OpId, PlayedCode};
use cardc_ir::swtcg::{AbilityKind, Arena, CardType, Mode, Swtcg};
use cardc_swtcg::{Chance, Context, Move, Position, Price, Seen, Spot};

use super::{Judge, NEVER};
use crate::bot::swtcg::worth::{Bits, each};

/// Less than this is not worth doing, so that nothing free and idle is repeated.
const LEAST: f32 = 0.02;
/// The part of its usual worth that a card must bring, or else it is kept for a better time.
const PATIENCE: f32 = 0.25;
/// Equipment outlives its unit.
const REUSE: f32 = 1.4;
const MOST_RESERVE: f32 = 6.0;

impl<'a> Judge<'a> {
    /// The worth of a `Use`, `Play`, `Equip` or `Complete`, or of a `Deploy` for Force, less all its costs.
    pub(super) fn play(&mut self, option: &Move) -> f32 {
        let net = self.net(option);
        // Most plays fail without it, so the reserve is worked out late.
        if net > 0.0 && self.forecast().scene.reserve == 0.0 && self.keep_reserve() { self.net(option) } else { net }
    }

    /// Keeps Force back for preventing damage and for disrupting, unless that is what it is asked for. Returns whether
    /// there is any to keep.
    pub(super) fn keep_reserve(&mut self) -> bool {
        let is_answer = matches!(self.decision.context, Context::Chance(Chance::Prevention | Chance::Disrupt));
        if is_answer || self.sight.pending().next().is_some() {
            return false;
        }
        let (book, library) = (self.book, self.sight.library());
        let in_hand = self.sight.hand().map(|card| self.entry(card)).filter(|entry| !entry.is_unit);
        let for_cards = in_hand.map(|entry| entry.merit.answer_cost).fold(0.0, f32::max);
        let forecast = self.forecast();
        let scene = &forecast.scene;
        let cost = |card: Seen| card.abilities().map(|it| book.ability(library, it).answer_cost).fold(0.0, f32::max);
        let is_exposed =
            |bit: &Bits| scene.will_fight(*bit) && scene.foes(*bit) & (scene.untapped | scene.attacker) != 0;
        let for_units: f32 =
            each(scene.units & scene.own).filter(is_exposed).filter_map(|it| scene.card(it)).map(cost).sum();
        // An answer that cannot be paid for is not waited for.
        let force = scene.force(true);
        forecast.scene.reserve = (for_units + if for_cards <= force { for_cards } else { 0.0 }).min(MOST_RESERVE);
        forecast.scene.reserve > 0.0
    }

    /// The card that a `Use`, `Play` or `Complete` is of, and the first ability that it plays.
    pub(super) fn played(&self, option: &Move) -> Option<(Seen<'a>, &'a PlayedCode<Swtcg>)> {
        match option {
            Move::Use(usable) | Move::Equip { ability: usable, .. } => {
                let card = self.card(usable.card)?;
                Some((card, self.code_of(card.abilities().nth(usable.index)?)?))
            }
            Move::Play { card, ability, .. } => {
                let card = self.card(*card)?;
                Some((card, self.code_of(*card.printed_abilities().get(*ability)?)?))
            }
            Move::Complete { card, enhanced, .. } => {
                let card = self.card(*card)?;
                Some((card, self.effects(card, *enhanced).next()?))
            }
            _ => None,
        }
    }

    fn net(&mut self, option: &Move) -> f32 {
        let all = self.forecast().scene.all;
        let net = self.gain(option).map_or(NEVER, |gain| gain - LEAST);
        self.forecast().scene.keep(all);
        net
    }

    fn gain(&mut self, option: &Move) -> Option<f32> {
        Some(match *option {
            Move::Use(_) | Move::Play { .. } => {
                let (card, played) = self.played(option)?;
                let kept = if matches!(option, Move::Play { .. }) { self.kept(card) } else { 0.0 };
                let frame = self.forecast().frame(card);
                self.forecast().played(played, played.effect, &frame) - kept
            }
            Move::Equip { unit, .. } => {
                let (card, played) = self.played(option)?;
                if card.position().host().is_some() {
                    return None;
                }
                let (unit, forecast) = (self.card(unit)?, self.forecast());
                let mut frame = forecast.frame(card);
                frame.is_cost = true;
                played.cost.map_or(0.0, |cost| forecast.effect(cost, &mut frame)) + REUSE * self.equipped(card, unit)
            }
            Move::Deploy { card, to: Spot::Arena(_), price } => {
                let card = self.card(card).filter(|card| self.namesake(*card, true).is_none())?;
                self.entry(card).worth - 0.8 * card.build_counters() as f32 - self.price(card, price)
            }
            Move::Complete { card, to, enhanced, price } => {
                let card = self.card(card)?;
                let gain = match to {
                    None => self.mission(card, enhanced) - self.kept(card),
                    Some(Spot::Arena(arena)) => self.location(card, arena),
                    Some(Spot::BuildZone) if self.namesake(card, true).is_some() => return None,
                    Some(Spot::BuildZone) if card.face().is(CardType::Equipment) => self.equipment(card)?,
                    Some(Spot::BuildZone) => self.fixture(card)?,
                    Some(Spot::OnTop(top)) => self.entry(card).worth - self.entry(self.card(top)?).worth,
                    Some(Spot::Beneath(_)) => 0.2,
                };
                gain - self.price(card, price)
            }
            _ => return None,
        })
    }

    /// The unique card in play of that side that has the same name.
    pub(super) fn namesake(&self, card: Seen, own: bool) -> Option<Seen<'a>> {
        card.face().version.as_ref()?;
        self.sight.in_play().find(|it| self.is_own(*it) == own && it.id() != card.id() && it.is_namesake(card))
    }

    fn price(&mut self, card: Seen, price: Price) -> f32 {
        // A cost that stands in for the card's own is taken to be about half as much.
        let other = if price.way.is_some() { 0.4 * self.entry(card).cost as f32 } else { 0.0 };
        let forecast = self.forecast();
        other + forecast.scene.point_price * price.build_points as f32 + forecast.force_price(price.force as f32)
    }

    /// What it is worth to keep a Battle card or Mission for later.
    fn kept(&self, card: Seen) -> f32 {
        let is_spare = !matches!(card.position(), Position::Hand | Position::PartiallyBuilt);
        if is_spare { 0.0 } else { (PATIENCE * self.entry(card).worth).min(0.8) }
    }

    fn mission(&mut self, card: Seen<'a>, enhanced: bool) -> f32 {
        if card.face().is_trap() {
            return self.entry(card).worth;
        }
        let (effects, forecast) = (self.effects(card, enhanced), self.forecast());
        let frame = forecast.frame(card);
        effects.map(|played| forecast.played(played, played.effect, &frame)).sum()
    }

    fn location(&mut self, card: Seen, arena: Arena) -> f32 {
        let is_replaced = |it: &Seen| it.position() == Position::Arena(arena) && it.face().is(CardType::Location);
        let (replaced, forecast) = (self.sight.in_play().find(is_replaced), self.forecast());
        let mut in_force = |card| {
            let frame = forecast.frame(card);
            forecast.scene.arenas[arena as usize] |= frame.this;
            forecast.in_force(card, &frame)
        };
        // It outlives the units that are there now.
        REUSE * (in_force(card) - replaced.map_or(0.0, in_force))
    }

    /// A Resource or a Campaign. A second Resource would replace the first.
    fn fixture(&mut self, card: Seen) -> Option<f32> {
        let is_resource = |it: Seen| it.face().is(CardType::Resource);
        let is_second = is_resource(card) && self.sight.in_play().any(|it| is_resource(it) && self.is_own(it));
        let entry = self.entry(card);
        (!is_second).then_some((2.0 * entry.worth).max(entry.cost as f32))
    }

    /// What it brings on the best unit, less about a build point to attach it.
    fn equipment(&mut self, card: Seen) -> Option<f32> {
        let sight = self.sight;
        let is_unit = |it: &Seen| matches!(it.position(), Position::Arena(_)) && it.face().is_unit();
        let units = sight.in_play().filter(|it| it.controller() == sight.side() && is_unit(it) && card.suits(*it));
        let best = units.map(|unit| self.equipped(card, unit)).reduce(f32::max)?;
        Some(REUSE * best - self.forecast().scene.point_price)
    }

    /// Of units that it does as much for, the sturdiest is best.
    fn equipped(&mut self, card: Seen, unit: Seen) -> f32 {
        let (health, forecast) = (unit.stats().health.unwrap_or(0) as f32 - unit.damage() as f32, self.forecast());
        let mut frame = forecast.frame(card);
        frame.host = forecast.scene.find(unit.id());
        forecast.in_force(card, &frame) * (0.8 + 0.05 * health.clamp(0.0, 8.0))
    }

    /// What the Pilot's abilities would bring to the unit.
    pub(super) fn piloted(&mut self, pilot: Seen, unit: Seen) -> f32 {
        let (code, forecast) = (self.sight.library().code(), self.forecast());
        let mut frame = forecast.frame(pilot);
        frame.host = forecast.scene.find(unit.id());
        let is_pilot = |it: &&AbilityId| matches!(code[**it].source.kind, AbilityKind::Frame(_));
        let abilities = pilot.printed_abilities().iter().filter(is_pilot);
        abilities.map(|ability| forecast.ability_in_force(*ability, &frame)).fold(0.0, f32::max)
    }

    /// The option of a "choose one" with which a play begins.
    pub(super) fn leading_option(&mut self, option: usize) -> Option<f32> {
        let (card, played) = self.played(self.sight.making()?)?;
        let frame = self.forecast().frame(card);
        Some(self.forecast().played(played, *played.options.get(option)?, &frame))
    }

    pub(super) fn op(&self, op: OpId) -> &'a Op<Swtcg> {
        &self.sight.library().code()[op]
    }

    fn effects(&self, card: Seen<'a>, enhanced: bool) -> impl Iterator<Item = &'a PlayedCode<Swtcg>> + use<'a> {
        let (code, mode) = (self.sight.library().code(), if enhanced { Mode::Enhanced } else { Mode::Card });
        card.printed_abilities().iter().filter_map(move |ability| match &code[*ability].form {
            Form::Played(played) if played.timing.mode == mode => Some(played),
            Form::Played(_) | Form::Keyword(_) | Form::Static(_) | Form::Triggered(_) => None,
        })
    }

    fn code_of(&self, ability: AbilityId) -> Option<&'a PlayedCode<Swtcg>> {
        if let Form::Played(played) = &self.sight.library().code()[ability].form { Some(played) } else { None }
    }
}
