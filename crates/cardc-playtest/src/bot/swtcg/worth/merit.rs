//! What an ability is worth in no position: its forecast on a typical table.

use std::cell::Cell;

use cardc_interp::{AbilityId, ContinuousId, Form, ModifierCode, Op, OpId, PlayedCode};
use cardc_ir::swtcg::{
    AbilityKind, Action, Amount, Destination, Dice, Event, Limit, Mode, Moment, Period, Reference, Resource, Role,
    Selector, Swtcg, Window,
};
use cardc_swtcg::Library;

use super::lasting::{Exposure, LIFETIME, Span};
use super::scene::{SUBJECT, Stance};
use super::{Book, DIE, FAVOUR, Forecast, Frame, Scene};
use crate::bot::forecast::{DEEPEST, FUEL};

/// An activated ability is not always worth its cost, nor is that always at hand.
const USE: f32 = 0.7;
/// No one occasion of an ability counts for more, even if it wins the game.
const GREATEST: f32 = 8.0;

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::bot) struct Merit {
    /// For each attack by its bearer.
    attack: f32,
    /// For each attack on its bearer.
    defence: f32,
    each_turn: f32,
    once: f32,
    /// The attack dice that it is as good as, and those of an attacker that it cancels, beyond what the rules show.
    pub edge: f32,
    pub guard: f32,
    /// The Force that it needs to prevent damage or to disrupt.
    pub answer_cost: f32,
}

/// When a trigger happens, and how often in each attack or each turn.
pub(super) struct Occasion {
    by: By,
    pub times: f32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum By {
    Attack,
    Defence,
    Turn,
    Life,
}

impl Merit {
    pub fn total(&self) -> f32 {
        self.over(LIFETIME) + self.once
    }

    pub(super) fn over(&self, exposure: Exposure) -> f32 {
        self.attack * exposure.attacks + self.defence * exposure.defences + self.each_turn * exposure.turns
    }

    pub(super) fn add(&mut self, other: &Self, factor: f32) {
        self.attack += factor * other.attack;
        self.defence += factor * other.defence;
        self.each_turn += factor * other.each_turn;
        self.once += factor * other.once;
        self.edge += factor * other.edge;
        self.guard += factor * other.guard;
        self.answer_cost = self.answer_cost.max(other.answer_cost);
    }

    fn by(by: By, worth: f32) -> Self {
        let (none, worth) = (Self::default(), worth.clamp(-GREATEST, GREATEST));
        match by {
            By::Attack => Self { attack: worth, edge: worth / DIE / 2.0, ..none },
            By::Defence => Self { defence: worth, guard: worth / DIE / 2.0, ..none },
            By::Turn => Self { each_turn: worth, ..none },
            By::Life => Self { once: worth, ..none },
        }
    }
}

pub(super) fn of(library: &Library, book: &Book, ability: AbilityId) -> Merit {
    Appraiser { library, book, fuel: &Cell::new(4 * FUEL) }.ability(ability, &Frame::new(SUBJECT, SUBJECT, true))
}

/// That of an ability which another one grants.
pub(super) fn nested(outer: &Forecast, ability: AbilityId, frame: &Frame) -> Merit {
    let appraiser = Appraiser { library: outer.scene.library, book: outer.scene.book, fuel: &outer.fuel };
    let frame = Frame { parameter: frame.parameter, depth: frame.depth + 1, ..Frame::new(SUBJECT, SUBJECT, true) };
    appraiser.ability(ability, &frame)
}

struct Appraiser<'a> {
    library: &'a Library,
    book: &'a Book,
    fuel: &'a Cell<u32>,
}

impl Appraiser<'_> {
    fn ability(&self, ability: AbilityId, frame: &Frame) -> Merit {
        let (code, mut merit) = (self.library.code(), Merit::default());
        let Some(fuel) = self.fuel.get().checked_sub(1).filter(|_| frame.depth < DEEPEST) else { return merit };
        self.fuel.set(fuel);
        match &code[ability].form {
            Form::Keyword(used) => {
                let inner = Forecast::new(Scene::typical(self.library, self.book, Stance::Idle)).call(used, frame);
                let Some(inner) = inner else { return merit };
                for ability in used.filled.as_ref().unwrap_or(&code[used.keyword].abilities) {
                    merit.add(&self.ability(*ability, &inner), 1.0);
                }
            }
            Form::Static(parts) => {
                // A Switch has one part in force at a time, and a Pilot's works only while the Pilot does not fight.
                let is_frame = matches!(code[ability].source.kind, AbilityKind::Frame(_));
                parts.iter().for_each(|part| merit.add(&self.part(*part, frame), if is_frame { 0.3 } else { 1.0 }));
            }
            Form::Triggered(trigger) => {
                let trigger = &code[*trigger];
                let events =
                    if let Event::Either(all) = &trigger.event { all } else { std::slice::from_ref(&trigger.event) };
                for Occasion { by, times } in events.iter().map(occasion) {
                    let worth = self.on_table(by.stance(), |forecast| forecast.set_off(trigger, &mut frame.clone()));
                    merit.add(&Merit::by(by, worth), times);
                }
            }
            Form::Played(played) => merit = self.played(played, frame),
        }
        merit
    }

    fn part(&self, part: ContinuousId, frame: &Frame) -> Merit {
        let in_force = |forecast: &mut Forecast, span| forecast.continuous(part, span, &mut frame.clone());
        let mut merit = Merit::default();
        for by in [By::Attack, By::Defence] {
            merit.add(&Merit::by(by, self.on_table(by.stance(), |it| in_force(it, Span::Attack))), 1.0);
        }
        // The rules already tell the dice, and what they add to them.
        merit.edge = 0.0;
        let is_rule = matches!(self.library.code()[part].modifier, ModifierCode::Rule { .. });
        merit.guard *= if is_rule { 0.0 } else { 2.0 };
        let on_others = self.on_table(Stance::Idle, |forecast| {
            forecast.scene.ignored = SUBJECT;
            in_force(forecast, Span::Turn)
        });
        merit.add(&Merit::by(By::Turn, on_others), USE);
        merit
    }

    fn played(&self, played: &PlayedCode<Swtcg>, frame: &Frame) -> Merit {
        let net = |by: By| self.on_table(by.stance(), |forecast| forecast.played(played, played.effect, frame));
        let (mut by, mut worth) = (By::Turn, 0.0);
        for window in &played.timing.windows {
            let ways: &[By] = match window {
                Window::General => &[By::Turn, By::Attack, By::Defence],
                Window::Attack | Window::Reroll => &[By::Attack, By::Defence],
                Window::Prevention => &[By::Defence],
                Window::WouldAttack | Window::Disrupt | Window::Arrival | Window::Build(_) | Window::At(_) => {
                    &[By::Turn]
                }
                Window::Discard => &[By::Life],
            };
            for (way, found) in ways.iter().map(|way| (*way, net(*way))) {
                if found > worth {
                    (by, worth) = (way, found);
                }
            }
        }
        let answers = played.timing.windows.iter().any(|window| matches!(window, Window::Prevention | Window::Disrupt));
        let answer_cost = played.cost.filter(|_| answers).map_or(0.0, |cost| self.force_in(cost));
        // To have the choice is worth something, but for the one that only attaches its card.
        let attaches = |action: &Action| matches!(action, Action::Move { to: Destination::Onto(_), .. });
        let least = if self.library.code().any_action(played.effect, attaches) { 0.0 } else { FAVOUR / 2.0 };
        let merit = match (played.timing.mode, played.timing.limit) {
            (Mode::Card, _) | (Mode::Activated, Limit::OncePerGame) => Merit::by(By::Life, worth),
            // The plain way to play the card has been counted.
            (Mode::Enhanced, _) => Merit::by(By::Life, 0.2 * worth),
            (
                Mode::Activated,
                Limit::OncePerTurn | Limit::OncePerAttack | Limit::OncePerOccasion | Limit::Unlimited,
            ) => Merit::by(by, (USE * worth).max(least)),
        };
        Merit { answer_cost, ..merit }
    }

    fn force_in(&self, cost: OpId) -> f32 {
        match &self.library.code()[cost] {
            Op::Sequence(steps) => steps.iter().map(|step| self.force_in(*step)).sum(),
            Op::Do { action, .. } => match **action {
                Action::Pay { resource: Resource::Force, amount: Amount::Number(force), .. } => force as f32,
                Action::Pay { resource: Resource::Force, .. } => super::SOME,
                _ => 0.0,
            },
            _ => 0.0,
        }
    }

    fn on_table(&self, stance: Stance, read: impl FnOnce(&mut Forecast) -> f32) -> f32 {
        let mut forecast = Forecast::new(Scene::typical(self.library, self.book, stance));
        forecast.fuel.set(self.fuel.get());
        let worth = read(&mut forecast);
        self.fuel.set(forecast.fuel.get());
        worth
    }
}

impl By {
    fn stance(self) -> Stance {
        match self {
            Self::Attack => Stance::Attacking,
            Self::Defence => Stance::Defending,
            Self::Turn | Self::Life => Stance::Idle,
        }
    }
}

pub(super) fn occasion(event: &Event) -> Occasion {
    let is_bearer = |selector: &Selector| {
        let bearers = [Reference::This, Reference::Role(Role::Equipped), Reference::Role(Role::Piloted)];
        selector.conjuncts().iter().any(|test| matches!(test, Selector::Is(it) if bearers.contains(it)))
    };
    let in_attack =
        |defender: Option<&Selector>| if defender.is_some_and(is_bearer) { By::Defence } else { By::Attack };
    let (by, times) = match event {
        Event::Either(events) => (By::Turn, events.iter().map(|event| occasion(event).times).sum()),
        Event::At(Moment::Start(period) | Moment::End(period)) => match period {
            Period::Attack | Period::BeforeAttackDice => (By::Attack, 1.0),
            Period::Turn
            | Period::NextTurn
            | Period::UntapStep(_)
            | Period::BuildStep(_)
            | Period::RetreatStep(_)
            | Period::BattlePhase
            | Period::BattleStep(_) => (By::Turn, 1.0),
        },
        Event::BuildRoll | Event::Rolled(Dice::Build) => (By::Turn, 1.0),
        Event::WouldAttack { .. } | Event::AttackEnds { .. } | Event::HitsCounted { .. } => (By::Attack, 1.0),
        Event::Attacks { defender, .. } => (in_attack(defender.as_ref()), 1.0),
        Event::Rolled(Dice::Attack { defender, .. }) => (in_attack(Some(defender)), 1.0),
        // About every other attack shows a given face.
        Event::Natural { defender, .. } => (in_attack(Some(defender)), 0.5),
        Event::WouldDamage { target, .. } | Event::Damages { target, .. } | Event::Prevents { target, .. } => {
            (in_attack(Some(target)), 0.7)
        }
        Event::WouldDiscard { card, .. } | Event::Discarded { card, .. } if is_bearer(card) => (By::Life, 0.7),
        Event::Deploys { unit: card, .. }
        | Event::Plays { card, .. }
        | Event::Puts { unit: card, .. }
        | Event::Arrives { unit: card, .. }
        | Event::Attaches { equipment: card, .. }
            if is_bearer(card) =>
        {
            (By::Life, 1.0)
        }
        Event::WouldDiscard { .. }
        | Event::Discarded { .. }
        | Event::Deploys { .. }
        | Event::Plays { .. }
        | Event::Arrives { .. }
        | Event::Activates { .. }
        | Event::Draws { .. }
        | Event::Untaps { .. }
        | Event::Gains { .. } => (By::Turn, 0.5),
        Event::Puts { .. }
        | Event::Attaches { .. }
        | Event::Retreats { .. }
        | Event::Reveals { .. }
        | Event::Counters { .. }
        | Event::Looks { .. }
        | Event::Disrupts { .. }
        | Event::Holds(_) => (By::Turn, 0.2),
    };
    Occasion { by, times }
}
