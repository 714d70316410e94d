//! What a continuous effect is worth for as long as it lasts.

use cardc_interp::{ChangeCode, ContinuousId, ModifierCode};
use cardc_ir::swu::{Alteration, CostChange, Deed, Duration, Loss, Moment, Period, Rule, Selector, Stat, Swu, Which};

use super::{Bits, FAVOUR, Forecast, Frame, HP, POWER, sign};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::bot) enum Span {
    Attack,
    /// At most the rest of the round.
    Phase,
    Life,
}

impl Span {
    pub fn of(duration: &Duration) -> Self {
        match duration {
            Duration::Until(Moment::End(Period::Attack)) => Self::Attack,
            Duration::Until(_) => Self::Phase,
            Duration::While(_) | Duration::Forever => Self::Life,
        }
    }

    /// Of what it would be worth for good.
    fn share(self) -> f32 {
        if self == Self::Life { 1.0 } else { 0.4 }
    }
}

impl Forecast<'_> {
    pub fn continuous(&self, id: ContinuousId, span: Span, frame: &mut Frame) -> f32 {
        let part = &self.scene.library.code()[id];
        let chance = |frame: &Frame| part.condition.as_ref().map_or(1.0, |it| self.chance(it, frame));
        match &part.modifier {
            ModifierCode::Objects { objects, changes } => {
                let objects = self.select(objects, frame);
                self.sum(objects, |bit| {
                    let frame = frame.affecting(bit);
                    let gain: f32 = changes.iter().map(|change| self.change(change, bit, span, &frame)).sum();
                    sign(self.scene.is_own(bit)) * chance(&frame) * gain
                })
            }
            ModifierCode::Rule { rule, .. } => chance(frame) * self.rule(rule, span, frame),
        }
    }

    /// What the unit's controller gains by a change to one of its stats.
    pub fn stat(&self, stat: Stat, by: f32, bit: Bits, span: Span) -> f32 {
        let (scene, piece) = (&self.scene, self.scene.piece(bit));
        let by = if stat == Stat::Power && bit & scene.sets.units != 0 { by.max(-piece.power as f32) } else { by };
        match stat {
            Stat::Hp if by < 0.0 && bit & scene.sets.units != 0 && -by >= piece.left as f32 => -piece.loss(),
            Stat::Hp if span == Span::Life => HP * by,
            Stat::Hp => 0.2 * HP * by,
            Stat::Power if span == Span::Life => POWER * by,
            Stat::Power if self.will_fight(bit) => by * scene.base_price(!scene.is_own(bit)),
            Stat::Power => 0.1 * POWER * by,
        }
    }

    fn will_fight(&self, bit: Bits) -> bool {
        bit & (self.scene.sets.ready | self.scene.attacker | self.scene.defender) != 0
    }

    /// What the card's controller gains.
    fn change(&self, change: &ChangeCode<Swu>, bit: Bits, span: Span, frame: &Frame) -> f32 {
        let piece = self.scene.piece(bit);
        match change {
            ChangeCode::Grant(ability) => {
                let merit = self.merit(*ability, frame);
                // What a card gains as it is played works as it arrives.
                let arrival = if bit & self.scene.sets.in_play == 0 { merit.arrival } else { 0.0 };
                let attack = merit.attack + self.stat(Stat::Power, merit.raid, bit, span);
                let passing = 0.6 * merit.each_round + 0.3 * (merit.defeat + merit.shown);
                arrival
                    + if span == Span::Life {
                        merit.lasting()
                    } else {
                        passing + attack * f32::from(self.will_fight(bit))
                    }
            }
            ChangeCode::Lose(Loss::AllBut(_)) => -span.share() * (piece.merit.ongoing() + piece.merit.defeat),
            ChangeCode::Lose(Loss::Keyword(_) | Loss::Ability(_)) => {
                -span.share() * piece.merit.ongoing().clamp(0.0, 1.0)
            }
            ChangeCode::Game { change, .. } => match change {
                Alteration::Add(stat, by) => self.stat(*stat, self.amount(by, frame), bit, span),
                Alteration::Subtype(_) | Alteration::Leader => 0.1,
                Alteration::CannotGainAbilities => -0.1,
            },
        }
    }

    fn rule(&self, rule: &Rule, span: Span, frame: &Frame) -> f32 {
        let (scene, favour) = (&self.scene, sign(frame.own) * FAVOUR);
        // `gain` is what the controller of each unit gains.
        let on = |units: &Selector, gain: &dyn Fn(Bits) -> f32| {
            self.sum(self.filter(units, scene.sets.in_play, frame), |bit| sign(scene.is_own(bit)) * gain(bit))
        };
        let in_attacks = |units: &Selector, worth: f32| {
            on(units, &|bit| if span == Span::Life { worth } else { 0.7 * worth * f32::from(self.will_fight(bit)) })
        };
        match rule {
            Rule::Cost { plays, change } => {
                let saved = match change {
                    CostChange::Add(amount) => -self.amount(amount, frame),
                    CostChange::Free => 3.0,
                    CostChange::IgnorePenalty(_) => 0.5,
                    CostChange::EntersReady | CostChange::Gain(_) => 1.0,
                    CostChange::LoseAbilities => -1.0,
                };
                let times = if let Which::Next(_) = plays.which { 0.5 } else { span.share() };
                self.for_player(&plays.player, frame, |_| saved * times)
            }
            Rule::Tax { plays, .. } => self.for_player(&plays.player, frame, |_| -span.share()),
            Rule::MayPlay { player, .. } => self.for_player(player, frame, |_| FAVOUR),
            Rule::Guard(units) => on(units, &|bit| span.share() * 0.2 * scene.piece(bit).left.min(6) as f32),
            Rule::StrikeFirst(units) => in_attacks(units, 1.0),
            Rule::SpillDamage(units) | Rule::Reach { attackers: units, .. } => in_attacks(units, 0.4),
            Rule::IgnoreGuards(units) => in_attacks(units, 0.25),
            Rule::Endure(units) => on(units, &|_| span.share() * 2.0),
            Rule::EntersReady(_) => 3.0 * favour,
            Rule::DefeatToPay { .. }
            | Rule::ExtraPilots { .. }
            | Rule::AssignIndirect { .. }
            | Rule::MoreIndirect(_) => favour,
            Rule::Forbid(Deed::Attack { attacker: Some(units), target: None }) => on(units, &|bit| {
                -scene.strike(bit) * if span == Span::Life { 2.0 } else { f32::from(self.will_fight(bit)) }
            }),
            Rule::Forbid(Deed::Attack { attacker: Some(units), target: Some(_) }) => in_attacks(units, -0.3),
            Rule::Forbid(Deed::Attack { attacker: None, target: Some(units) } | Deed::Harm { objects: units, .. }) => {
                on(units, &|bit| 0.2 * span.share() * scene.piece(bit).worth)
            }
            Rule::Forbid(Deed::Ready(units) | Deed::ReadyInRegroup(units)) => {
                on(units, &|bit| -scene.strike(bit) * if span == Span::Life { 1.5 } else { 0.8 })
            }
            Rule::Forbid(Deed::Play { player, .. }) => self.for_player(player, frame, |_| -span.share()),
            Rule::Forbid(Deed::Attack { attacker: None, target: None } | Deed::Heal(_)) => favour * span.share(),
        }
    }
}
