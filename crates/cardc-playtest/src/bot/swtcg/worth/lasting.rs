//! What a continuous effect is worth to the bot for as long as it lasts.

use cardc_interp::{AbilityId, ChangeCode, ContinuousId, Form, ModifierCode};
use cardc_ir::swtcg::{Alteration, Amount, Duration, Loss, Moment, Period, Stat, Swtcg};
use cardc_swtcg::Seen;

use super::{Bits, DIE, FAVOUR, Forecast, Frame, Merit, SOME, each, merit, sign};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Span {
    Attack,
    Turn,
    Game,
}

/// How often a unit will attack and be attacked, and how many turns it will stay.
#[derive(Clone, Copy, Default)]
pub(super) struct Exposure {
    pub attacks: f32,
    pub defences: f32,
    pub turns: f32,
}

/// The rest of an ordinary unit's stay.
pub(super) const LIFETIME: Exposure = Exposure { attacks: 1.7, defences: 1.5, turns: 2.2 };

impl Span {
    pub fn of(duration: &Duration) -> Self {
        match duration {
            Duration::Until(Moment::End(Period::Attack | Period::BeforeAttackDice)) => Self::Attack,
            Duration::Until(_) => Self::Turn,
            Duration::While(_) | Duration::Forever => Self::Game,
        }
    }

    pub fn turns(self) -> f32 {
        match self {
            Self::Attack => 0.0,
            Self::Turn => 1.0,
            Self::Game => LIFETIME.turns,
        }
    }
}

impl Forecast<'_> {
    /// What the static and triggered abilities of an Equipment, a Location or the like would bring from now on.
    pub fn in_force(&self, card: Seen, frame: &Frame) -> f32 {
        let worth = |ability: &AbilityId| match &self.scene.library.code()[*ability].form {
            Form::Static(_) => self.ability_in_force(*ability, frame),
            Form::Keyword(_) | Form::Triggered(_) | Form::Played(_) => {
                sign(frame.own) * self.scene.book.ability(self.scene.library, *ability).total()
            }
        };
        card.printed_abilities().iter().map(worth).sum()
    }

    /// What a static ability or a frame would bring from now on.
    pub fn ability_in_force(&self, ability: AbilityId, frame: &Frame) -> f32 {
        let Form::Static(parts) = &self.scene.library.code()[ability].form else { return 0.0 };
        parts.iter().map(|part| self.continuous(*part, Span::Game, &mut frame.clone())).sum()
    }

    pub(super) fn continuous(&self, id: ContinuousId, span: Span, frame: &mut Frame) -> f32 {
        let continuous = &self.scene.library.code()[id];
        // What does not hold now may come to.
        let chance = |frame: &Frame| continuous.condition.as_ref().map_or(1.0, |it| self.chance(it, frame).max(0.2));
        match &continuous.modifier {
            ModifierCode::Rule { rule, .. } => chance(frame) * self.rule(rule, span, frame),
            ModifierCode::Objects { objects, changes } => {
                let set = self.select(objects, frame);
                let silences = changes.iter().any(|change| matches!(change, ChangeCode::Lose(Loss::AllBut(_))));
                let silenced = each(if silences { set.bits & self.scene.in_play & !self.scene.units } else { 0 });
                let lost: f32 = silenced.map(|bit| sign(self.scene.is_own(bit)) * self.scene.piece(bit).worth).sum();
                let mut total = -lost * span.turns() / LIFETIME.turns;
                for bit in each(set.bits & self.scene.units & !self.scene.ignored) {
                    frame.affected = bit;
                    let exposure = self.exposure(bit, span, frame.is_delayed);
                    if exposure.attacks + exposure.defences + exposure.turns > 0.0 {
                        let worth: f32 = changes.iter().map(|it| self.change(it, bit, span, exposure, frame)).sum();
                        total += self.weight(set, bit) * chance(frame) * worth;
                    }
                }
                total
            }
        }
    }

    pub(super) fn exposure(&self, bit: Bits, span: Span, is_delayed: bool) -> Exposure {
        let scene = &self.scene;
        let is = |role: Bits| f32::from(bit & role != 0);
        match span {
            _ if bit & scene.units & !scene.ignored == 0 => Exposure::default(),
            Span::Attack | Span::Turn if is_delayed => Exposure { attacks: 0.8, defences: 0.6, turns: span.turns() },
            Span::Attack => Exposure { attacks: is(scene.attacker), defences: is(scene.defender), turns: 0.0 },
            Span::Turn if !scene.will_fight(bit) => Exposure { turns: 0.3, ..Exposure::default() },
            Span::Turn => {
                let foes = scene.foes(bit);
                let friends = scene.foes(foes & foes.wrapping_neg()).count_ones().max(1) as f32;
                let coming = ((foes & scene.untapped).count_ones() as f32 / friends).min(1.5);
                let attacks = is(scene.attacker) + 0.85 * is(scene.untapped);
                Exposure { attacks, defences: is(scene.defender) + coming, turns: 1.0 }
            }
            Span::Game if scene.foes(bit) == 0 => Exposure { attacks: 1.0, defences: 0.8, ..LIFETIME },
            Span::Game => LIFETIME,
        }
    }

    fn change(&self, change: &ChangeCode<Swtcg>, bit: Bits, span: Span, exposure: Exposure, frame: &Frame) -> f32 {
        let owner = sign(self.scene.is_own(bit));
        let alteration = match change {
            ChangeCode::Grant(ability) => return owner * self.granted(*ability, frame).over(exposure),
            ChangeCode::Lose(_) => {
                let share = (exposure.attacks + exposure.defences) / (LIFETIME.attacks + LIFETIME.defences);
                return -owner * 0.7 * share * self.scene.piece(bit).merit;
            }
            ChangeCode::Game { change, .. } => change,
        };
        match alteration {
            Alteration::Add(stat, amount) => self.stat(*stat, self.amount(amount, frame), bit, span, exposure, frame),
            // A card that sets its own stat has it in place of a printed number.
            Alteration::Set(..) if bit == frame.this && span == Span::Game => 0.0,
            Alteration::Set(stat, amount) => {
                let unit = self.scene.piece(bit);
                let now = [unit.speed, unit.power, unit.left.saturating_add(unit.damage)][*stat as usize];
                self.stat(*stat, self.amount(amount, frame) - now as f32, bit, span, exposure, frame)
            }
            Alteration::Control(player) => {
                let (unit, taker) = (self.scene.piece(bit), sign(self.is_me(player, frame).unwrap_or(frame.own)));
                (taker - owner) * if span == Span::Game { unit.worth } else { unit.attack() * exposure.attacks }
            }
            Alteration::Subtype(_)
            | Alteration::ChosenSubtype(_)
            | Alteration::ChosenAbility(_)
            | Alteration::CannotLose(_)
            | Alteration::UnitType(_)
            | Alteration::Copy { .. } => owner * FAVOUR * exposure.turns,
            Alteration::LoseSubtype(_) | Alteration::CannotGain(_) => -owner * FAVOUR * exposure.turns / 2.0,
        }
    }

    fn stat(&self, stat: Stat, by: f32, bit: Bits, span: Span, exposure: Exposure, frame: &Frame) -> f32 {
        let (scene, owner) = (&self.scene, sign(self.scene.is_own(bit)));
        match stat {
            Stat::Power if span == Span::Attack && bit == scene.attacker && !frame.is_delayed => {
                self.strike(scene.defender, by) - self.strike(scene.defender, 0.0)
            }
            Stat::Power if by >= 0.0 => owner * by * DIE * exposure.attacks,
            Stat::Power => owner * by.max(-scene.piece(bit).power as f32) * DIE * exposure.attacks,
            Stat::Speed if span == Span::Attack => 0.0,
            Stat::Speed => owner * 0.008 * by.clamp(-50.0, 50.0) * exposure.attacks,
            Stat::Health if by < 0.0 && -by >= scene.piece(bit).left as f32 => -owner * scene.piece(bit).worth,
            Stat::Health if span == Span::Game => owner * 0.4 * by,
            Stat::Health => owner * 0.15 * by * exposure.defences,
        }
    }

    fn granted(&self, ability: AbilityId, frame: &Frame) -> Merit {
        let scene = &self.scene;
        // The book is still being written while the typical table is read.
        if scene.sight.is_none() {
            return merit::nested(self, ability, frame);
        }
        let known = *scene.book.ability(scene.library, ability);
        match &scene.library.code()[ability].form {
            Form::Keyword(used) => match &used.number {
                None | Some(Amount::Number(_)) => known,
                Some(number) => {
                    let mut scaled = Merit::default();
                    scaled.add(&known, self.natural(number, frame) / SOME);
                    scaled
                }
            },
            Form::Static(_) | Form::Triggered(_) | Form::Played(_) => known,
        }
    }
}
