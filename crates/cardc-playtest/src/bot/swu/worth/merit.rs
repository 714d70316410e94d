//! What an ability is worth in no position: its forecast on a typical table.

use cardc_interp::{AbilityId, ChangeCode, ContinuousId, Form, ModifierCode, PlayedCode, TriggerCode};
use cardc_ir::swu::{Action, Alteration, Event, Reference, Role, Rule, Selector, Stat, Swu, Timing, Trait};
use cardc_ir::walk;
use cardc_swu::Library;

use super::lasting::Span;
use super::scene::{FALLEN, SUBJECT};
use super::{BASE_DAMAGE, Book, Entry, Forecast, Frame, SHIELD, Scene, appraise};
use crate::bot::forecast::DEEPEST;

/// How many attacks a unit makes, and how many rounds it lasts.
const ATTACKS: f32 = 1.5;
const ROUNDS: f32 = 1.5;
/// An action ability is not always worth its cost, nor is that always at hand.
const USE: f32 = 0.6;
/// No one occasion of an ability counts for more, even if it wins the game.
const GREATEST: f32 = 8.0;

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::bot) struct Merit {
    /// As its card is played or deployed.
    pub arrival: f32,
    /// For each attack by its bearer.
    pub attack: f32,
    pub each_round: f32,
    /// As its bearer is defeated.
    pub defeat: f32,
    /// What it adds to the stats or abilities of cards, which show it once it is in play.
    pub shown: f32,
    /// The power that it adds while its bearer attacks.
    pub raid: f32,
    pub guards: bool,
    pub spills: bool,
    pub strikes_first: bool,
    /// It defeats upgrades of the defender.
    pub strips: bool,
    /// It prevents damage to the unit that its bearer is on.
    pub absorbs: bool,
    /// Its effect is an attack.
    pub begins_attack: bool,
}

/// When a trigger happens.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Occasion {
    Arrival,
    Attack,
    Defeat,
    Round,
}

impl Merit {
    /// What it adds to a card that is in play.
    pub fn ongoing(&self) -> f32 {
        ATTACKS * (self.attack + BASE_DAMAGE * self.raid) + ROUNDS * self.each_round
    }

    /// What it adds to a card that is about to be played, but for what happens as it arrives.
    pub fn lasting(&self) -> f32 {
        self.ongoing() + self.shown + 0.7 * self.defeat + if self.absorbs { SHIELD } else { 0.0 }
    }

    pub fn total(&self) -> f32 {
        self.arrival + self.lasting()
    }

    pub(super) fn add(&mut self, other: &Self, factor: f32) {
        self.arrival += factor * other.arrival;
        self.attack += factor * other.attack;
        self.each_round += factor * other.each_round;
        self.defeat += factor * other.defeat;
        self.shown += factor * other.shown;
        self.raid += factor * other.raid;
        self.guards |= other.guards;
        self.spills |= other.spills;
        self.strikes_first |= other.strikes_first;
        self.strips |= other.strips;
        self.absorbs |= other.absorbs;
        self.begins_attack |= other.begins_attack;
    }
}

pub(super) fn of(library: &Library, book: &Book, ability: AbilityId) -> Merit {
    Forecast::new(Scene::typical(library, book)).appraise(ability, &Frame::new(SUBJECT, SUBJECT, true))
}

/// An appraisal never reads the book, since a keyword or a token may lead back to itself.
impl Forecast<'_> {
    /// That of an ability which this one grants or makes.
    pub(super) fn merit(&self, ability: AbilityId, frame: &Frame) -> Merit {
        if self.scene.sight.is_some() {
            return *self.scene.book.ability(self.scene.library, ability);
        }
        let own = Frame::new(SUBJECT, SUBJECT, true);
        self.appraise(ability, &Frame { parameter: frame.parameter, depth: frame.depth + 1, ..own })
    }

    pub(super) fn token(&self, name: &str, frame: &Frame) -> Entry {
        let Scene { library, book, sight, .. } = self.scene;
        match library.token(name) {
            Some(card) if sight.is_some() => *book.card(library, card),
            Some(card) => appraise(library, card, |ability| self.merit(ability, frame)),
            None => Entry::default(),
        }
    }

    fn appraise(&self, ability: AbilityId, frame: &Frame) -> Merit {
        let (code, mut merit) = (self.scene.library.code(), Merit::default());
        if frame.depth >= DEEPEST || !self.burns() {
            return merit;
        }
        match &code[ability].form {
            Form::Keyword(used) => {
                let Some(inner) = self.call(used, frame) else { return merit };
                code.unfolds_to(ability).iter().for_each(|part| merit.add(&self.appraise(*part, &inner), 1.0));
            }
            Form::Static(parts) => parts.iter().for_each(|part| merit.add(&self.constant(*part, frame), 1.0)),
            Form::Triggered(trigger) => merit = self.triggered(&code[*trigger], frame),
            Form::Played(played) => merit = self.activated(played, frame),
        }
        merit
    }

    fn constant(&self, id: ContinuousId, frame: &Frame) -> Merit {
        let (part, none) = (&self.scene.library.code()[id], Merit::default());
        let worth = self.continuous(id, Span::Life, &mut frame.clone()).clamp(-GREATEST, GREATEST);
        match &part.modifier {
            ModifierCode::Objects { objects, changes } => {
                let attacking = |property: &Trait| matches!(property, Trait::Attacking { target: None, using: None });
                let is_raid =
                    is_bearer(objects) && (walk::any(objects, attacking) || walk::any(&part.condition, attacking));
                match &changes[..] {
                    [ChangeCode::Game { change: Alteration::Add(Stat::Power, by), .. }] if is_raid => {
                        Merit { raid: self.amount(by, frame), ..none }
                    }
                    _ if is_bearer(objects) => Merit { shown: worth, ..none },
                    _ => Merit { each_round: worth / ROUNDS, ..none },
                }
            }
            ModifierCode::Rule { rule, .. } => {
                let is_sure = |units: &Selector| is_bearer(units) && part.condition.is_none();
                Merit {
                    each_round: worth / ROUNDS,
                    guards: matches!(rule, Rule::Guard(units) if is_sure(units)),
                    spills: matches!(rule, Rule::SpillDamage(units) if is_sure(units)),
                    strikes_first: matches!(rule, Rule::StrikeFirst(units) if is_sure(units)),
                    ..none
                }
            }
        }
    }

    fn triggered(&self, trigger: &TriggerCode<Swu>, frame: &Frame) -> Merit {
        let (code, mut merit) = (self.scene.library.code(), Merit::default());
        if matches!(&trigger.event, Event::WouldDamage { target, .. } if is_bearer(target) && *target != Selector::THIS)
        {
            return Merit { absorbs: true, ..merit };
        }
        let own = frame.own != matches!(trigger.event, Event::ForOpponent(_));
        let has_fallen = matches!(&trigger.event, Event::Defeated { card, .. } if *card == Selector::THIS);
        let this = if has_fallen { FALLEN } else { frame.this };
        let worth = self.set_off(trigger, &mut Frame { own, this, ..*frame }).clamp(-GREATEST, GREATEST);
        each_occasion(&trigger.event, &mut |occasion, times| {
            *match occasion {
                Occasion::Arrival => &mut merit.arrival,
                Occasion::Attack => &mut merit.attack,
                Occasion::Defeat => &mut merit.defeat,
                Occasion::Round => &mut merit.each_round,
            } += times * worth;
        });
        let of_defender = |role: &Role| *role == Role::Defender;
        let is_on_defender = |it: &Trait| matches!(it, Trait::On(unit) if walk::any(&**unit, of_defender));
        merit.strips =
            code.any_action(trigger.effect, |it| matches!(it, Action::Defeat(it) if walk::any(it, is_on_defender)));
        merit.begins_attack = code.any_action(trigger.effect, |it| matches!(it, Action::Attack(_)));
        merit
    }

    fn activated(&self, played: &PlayedCode<Swu>, frame: &Frame) -> Merit {
        let (worth, none) = (self.played(played, played.effect, frame).clamp(0.0, GREATEST), Merit::default());
        match played.timing {
            Timing::Event => Merit { arrival: worth, ..none },
            Timing::Action { .. } => Merit { each_round: USE * worth, ..none },
            Timing::EpicAction => Merit { shown: USE * worth, ..none },
        }
    }
}

/// Whether it means only the card that has the ability, or the unit which that is on.
fn is_bearer(selector: &Selector) -> bool {
    let is_it = |test: &Selector| matches!(test, Selector::Is(Reference::This | Reference::Role(Role::Attached)));
    selector.conjuncts().iter().any(is_it)
}

/// Tells each occasion of the event, with how often it happens on that occasion.
pub(super) fn each_occasion(event: &Event, tell: &mut dyn FnMut(Occasion, f32)) {
    let of = |selector: &Selector, own: Occasion, times: f32, others: f32| {
        if is_bearer(selector) { (own, times) } else { (Occasion::Round, others) }
    };
    let (occasion, times) = match event {
        Event::Either(events) => return events.iter().for_each(|event| each_occasion(event, tell)),
        Event::ForOpponent(event) => return each_occasion(event, tell),
        Event::Nth(_, event) => return each_occasion(event, &mut |occasion, times| tell(occasion, 0.5 * times)),
        Event::Plays { card, .. } | Event::Deploys { leader: card, .. } | Event::EntersPlay(card) => {
            of(card, Occasion::Arrival, 1.0, 0.6)
        }
        Event::Attaches { upgrade, .. } => of(upgrade, Occasion::Arrival, 1.0, 0.2),
        Event::Attacks { attacker, target: None } => of(attacker, Occasion::Attack, 1.0, 0.7),
        Event::Attacks { attacker, target: Some(_) } => of(attacker, Occasion::Attack, 0.5, 0.5),
        Event::CompletesAttack(attacker) => of(attacker, Occasion::Attack, 0.8, 0.6),
        Event::AttacksAndDefeats { attacker, .. } => of(attacker, Occasion::Attack, 0.4, 0.4),
        Event::Damages { source: Some(source), .. } => of(source, Occasion::Attack, 0.6, 0.5),
        Event::Defeated { card, .. } | Event::WouldBeDefeated(card) | Event::LeavesPlay(card) => {
            of(card, Occasion::Defeat, 1.0, 0.6)
        }
        Event::At(_) | Event::Draws { .. } | Event::Readies(_) => (Occasion::Round, 1.0),
        Event::Damages { source: None, .. } | Event::WouldDamage { .. } => (Occasion::Round, 0.5),
        Event::Creates { .. }
        | Event::Healed(_)
        | Event::Discards { .. }
        | Event::Detaches { .. }
        | Event::Uses { .. } => (Occasion::Round, 0.25),
        Event::Captured(_) | Event::WouldBeCaptured(_) => (Occasion::Round, 0.03),
    };
    tell(occasion, times);
}
