//! What it is worth to play a card.

use cardc_interp::{AbilityId, Form};
use cardc_ir::swu::{CardType, Stat, Timing, Works};
use cardc_swu::Seen;

use super::lasting::Span;
use super::merit::{Occasion, each_occasion};
use super::{Bits, Forecast, Frame, each, sign};
use crate::bot::forecast::FUEL;

/// An upgrade is lost with its unit, so it is worth less than the same stats on a unit of their own.
const CARRIED: f32 = 0.75;

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::bot) struct Entrance {
    /// What happens at once.
    pub now: f32,
    /// What stays in play.
    pub later: f32,
}

impl Forecast<'_> {
    /// With a `host`, the card is played as an upgrade on that unit.
    pub fn entrance(&mut self, card: Seen, host: Bits) -> Entrance {
        let (sets, face) = (self.scene.sets, card.face());
        let this = self.scene.suppose_played(card, host);
        let (frame, scene) = (Frame::new(this, host, true), &self.scene);
        self.fuel.set(FUEL);
        let works = if host != 0 && face.card_type != CardType::Upgrade { Works::AsUpgrade } else { Works::Normally };
        let code = scene.library.code();
        let abilities = card.printed_abilities().iter().copied().filter(|it| code[*it].source.works == works);
        let now = abilities.clone().map(|ability| self.arrival(ability, &frame)).sum();
        let mut entrance = Entrance { now, later: 0.0 };
        if host != 0 {
            let bonus = face.upgrade.map_or((0.0, 0.0), |bonus| (bonus.power as f32, bonus.hp as f32));
            let side = sign(scene.is_own(host));
            let stats =
                self.stat(Stat::Power, bonus.0, host, Span::Life) + self.stat(Stat::Hp, bonus.1, host, Span::Life);
            let granted: f32 = abilities.map(|ability| self.carried(ability, &frame)).sum();
            entrance.now += side * self.stat(Stat::Power, bonus.0, host, Span::Phase);
            entrance.later = (CARRIED + 0.02 * scene.piece(host).left.min(10) as f32) * (side * stats + granted);
        } else if face.card_type == CardType::Unit {
            let entry = scene.entry(card);
            entrance.later = entry.worth - entry.merit.arrival;
        }
        if face.unique {
            let is_copy = |bit: &Bits| {
                scene.card(*bit).is_some_and(|it| it.face().title == face.title && it.face().subtitle == face.subtitle)
            };
            let copy = each(sets.in_play & sets.own).find(is_copy);
            entrance.later -= copy.map_or(0.0, |copy| scene.loss(copy).min(entrance.later));
        }
        self.scene.restore(sets);
        entrance
    }

    /// What the ability does as its card is played.
    fn arrival(&self, ability: AbilityId, frame: &Frame) -> f32 {
        let code = self.scene.library.code();
        match &code[ability].form {
            Form::Keyword(used) => self
                .call(used, frame)
                .map_or(0.0, |inner| code.unfolds_to(ability).iter().map(|part| self.arrival(*part, &inner)).sum()),
            Form::Triggered(trigger) => {
                let mut arrives = false;
                each_occasion(&code[*trigger].event, &mut |occasion, _| arrives |= occasion == Occasion::Arrival);
                if arrives { self.set_off(&code[*trigger], &mut frame.clone()) } else { 0.0 }
            }
            Form::Played(played) if played.timing == Timing::Event => self.played(played, played.effect, frame),
            Form::Played(_) | Form::Static(_) => 0.0,
        }
    }

    /// What an upgrade's ability is worth on its unit.
    fn carried(&self, ability: AbilityId, frame: &Frame) -> f32 {
        match &self.scene.library.code()[ability].form {
            Form::Static(parts) => parts.iter().map(|it| self.continuous(*it, Span::Life, &mut frame.clone())).sum(),
            // It was appraised on a unit of its own side.
            Form::Keyword(_) | Form::Triggered(_) | Form::Played(_) => {
                sign(self.scene.is_own(frame.host)) * self.merit(ability, frame).lasting()
            }
        }
    }
}
