//! Matches the IR's patterns of events and moments against what happens.

use cardc_interp::{Context, Evaluate, KeywordId, Object, Scope, TriggerId, Value};
use cardc_ir::Slot;
use cardc_ir::swtcg::{Cause, Counter, Dice, Event, Moment, Period, Player, Selector};

use super::Board;
use crate::Step;
use crate::state::{Fight, Happened, Occurrence, Span, When, seat_of, signed};

/// The objects that an event's selectors remember.
type Remembered = Vec<(Slot, Object)>;

impl Board<'_> {
    /// The scope in which the trigger resolves, if this sets it off.
    pub fn hears(&self, trigger: TriggerId, scope: &Scope, occurrence: &Occurrence) -> Option<Scope> {
        let trigger = &self.library.code[trigger];
        let mut remembered = Vec::new();
        if !self.is_event(&trigger.event, occurrence, scope.context(), &mut remembered) {
            return None;
        }
        let mut scope = scope.clone();
        for (slot, object) in remembered {
            scope.bind(slot, Value::Objects(vec![object]));
        }
        if scope.marks.event != 0 {
            scope.marks.earlier_event = scope.marks.event;
        }
        scope.marks.event = occurrence.stamp;
        scope.triggering = occurrence.amount.map_or(scope.triggering, signed);
        scope.actor = occurrence.actor.map(seat_of).or(scope.actor);
        self.allows(&trigger.condition, scope.context()).then_some(scope)
    }

    pub(super) fn is_event(
        &self,
        event: &Event,
        occurrence: &Occurrence,
        context: Context,
        found: &mut Remembered,
    ) -> bool {
        if let Event::Either(events) = event {
            return events.iter().any(|event| {
                found.clear();
                self.is_event(event, occurrence, context, found)
            });
        }
        let mut is = |selector: &Selector, object: &Object| {
            if let Selector::Remember { slot, .. } = selector {
                found.push((*slot, *object));
            }
            self.test(selector, *object, context)
        };
        let is_side = |player: &Player, side| self.is_player(player, seat_of(side), context);
        let by = |player: &Player| occurrence.actor.is_some_and(|side| is_side(player, side));
        let what = &occurrence.what;
        match event {
            Event::Either(_) => false,
            Event::At(moment) => matches!(what, Happened::At(when) if self.is_moment(moment, *when, context)),
            Event::BuildRoll => matches!(what, Happened::BuildRoll),
            Event::WouldAttack { unit } => matches!(what, Happened::WouldAttack(it) if is(unit, it)),
            Event::Attacks { attacker, defender } => matches!(what, Happened::Attacks { fight, redirected }
                if is(attacker, &fight.attacker) && defender.as_ref().map_or(!redirected, |it| is(it, &fight.defender))),
            Event::AttackEnds { attacker } => matches!(what, Happened::AttackEnds(it) if is(attacker, it)),
            Event::Rolled(Dice::Build) => matches!(what, Happened::Rolled(None)),
            Event::Rolled(Dice::Attack { attacker, defender }) => matches!(what, Happened::Rolled(Some(fight))
                if is(attacker, &fight.attacker) && is(defender, &fight.defender)),
            Event::Natural { attacker, defender, face, before_rerolls: early } => {
                matches!(what, Happened::Natural { fight, dice, before_rerolls }
                    if early == before_rerolls && dice.contains(face) && is(attacker, &fight.attacker) && is(defender, &fight.defender))
            }
            Event::HitsCounted { attacker } => matches!(what, Happened::HitsCounted(it) if is(attacker, it)),
            Event::WouldDamage { source: from, target: to } => matches!(what, Happened::WouldDamage { source, target }
                if from.as_ref().is_none_or(|from| source.is_some_and(|it| is(from, &it))) && is(to, target)),
            Event::Damages { source: from, target: to } => matches!(what, Happened::Damages { source, target }
                if from.as_ref().is_none_or(|from| source.is_some_and(|it| is(from, &it))) && is(to, target)),
            Event::WouldDiscard { card: wanted, from, cause } | Event::Discarded { card: wanted, from, cause } => {
                let ((Event::WouldDiscard { .. }, Happened::WouldDiscard { card, blows })
                | (Event::Discarded { .. }, Happened::Discarded { card, blows })) = (event, what)
                else {
                    return false;
                };
                self.is_in(*card, from, context)
                    && is(wanted, card)
                    && cause.as_ref().is_none_or(|cause| match cause {
                        Cause::Damage(source) => blows.iter().filter_map(|blow| blow.source).any(|it| is(source, &it)),
                        Cause::Card(source) => blows
                            .iter()
                            .filter_map(|blow| blow.source)
                            .chain(occurrence.agent)
                            .any(|it| is(source, &it)),
                        Cause::Attack(source) => {
                            blows.iter().any(|blow| blow.is_attack && blow.source.is_some_and(|it| is(source, &it)))
                        }
                        Cause::EffectOf(player) => {
                            by(player) || blows.iter().filter_map(|blow| blow.effect_of).any(|it| is_side(player, it))
                        }
                    })
            }
            Event::Deploys { player, unit: wanted, to, using: keyword } => {
                matches!(what, Happened::Deploys { unit, using }
                if by(player)
                    && is(wanted, unit)
                    && to.as_ref().is_none_or(|place| self.is_in(*unit, place, context))
                    && self.is_keyword(keyword.as_ref(), *using))
            }
            Event::Plays { player, card } => matches!(what, Happened::Plays(it) if by(player) && is(card, it)),
            Event::Activates { player, unit } => matches!(what, Happened::Activates(it) if by(player) && is(unit, it)),
            Event::Draws { player, card } => matches!(what, Happened::Draws(it) if by(player) && is(card, it)),
            Event::Retreats { player, unit } => matches!(what, Happened::Retreats(it) if by(player) && is(unit, it)),
            Event::Untaps { unit } => matches!(what, Happened::Untaps(it) if is(unit, it)),
            Event::Attaches { player, equipment: card, unit: host } => {
                matches!(what, Happened::Attaches { equipment, unit }
                if by(player) && is(card, equipment) && is(host, unit))
            }
            Event::Reveals { player, card } => matches!(what, Happened::Reveals(it) if by(player) && is(card, it)),
            Event::Prevents { player, target } => {
                matches!(what, Happened::Prevents(it) if by(player) && is(target, it))
            }
            Event::Counters { player, counter: kind, added: adds, on: card } => {
                matches!(what, Happened::Counters { on, counter, added }
                if added == adds && (kind == counter || *kind == Counter::Any) && by(player) && is(card, on))
            }
            Event::Puts { player, unit, to } => {
                matches!(what, Happened::Puts(it) if by(player) && self.is_in(*it, to, context) && is(unit, it))
            }
            Event::Arrives { player, unit, to } => {
                matches!(what, Happened::Arrives(it) if by(player) && self.is_in(*it, to, context) && is(unit, it))
            }
            Event::Looks { player, cards } => {
                matches!(what, Happened::Looks(seen) if by(player) && seen.iter().any(|it| is(cards, it)))
            }
            Event::Disrupts { player } => matches!(what, Happened::Disrupts if by(player)),
            Event::Holds(condition) => matches!(what, Happened::Holds if self.holds(condition, context)),
            Event::Gains { player, resource } => matches!(what, Happened::Gains(it) if it == resource && by(player)),
        }
    }

    /// Without a name, any keyword passes, and so does none.
    pub(super) fn is_keyword(&self, name: Option<&String>, keyword: Option<KeywordId>) -> bool {
        name.is_none_or(|name| keyword.is_some_and(|keyword| *self.library.code[keyword].name == **name))
    }

    pub fn is_dice(&self, dice: &Dice, fight: Option<Fight>, context: Context) -> bool {
        match dice {
            Dice::Build => fight.is_none(),
            Dice::Attack { attacker, defender } => fight.is_some_and(|fight| {
                self.test(attacker, fight.attacker, context) && self.test(defender, fight.defender, context)
            }),
        }
    }

    pub fn is_moment(&self, moment: &Moment, when: When, context: Context) -> bool {
        match (moment, when) {
            (Moment::Start(period), When::Start(span)) | (Moment::End(period), When::End(span)) => {
                self.is_period(period, span, context)
            }
            (Moment::Start(_), When::End(_)) | (Moment::End(_), When::Start(_)) => false,
        }
    }

    pub(super) fn is_period(&self, period: &Period, span: Span, context: Context) -> bool {
        let is = |player, side| self.is_player(player, seat_of(side), context);
        match period {
            Period::Turn => span == Span::Turn,
            Period::NextTurn => span == Span::Turn && self.table.turn > context.scope.marks.turn,
            Period::UntapStep(player) => matches!(span, Span::Untap(side) if is(player, side)),
            Period::BuildStep(player) => matches!(span, Span::Build(side) if is(player, side)),
            Period::RetreatStep(player) => matches!(span, Span::Retreat(side) if is(player, side)),
            Period::BattlePhase => span == Span::BattlePhase,
            Period::BattleStep(wanted) => matches!(span, Span::Battle(arena)
                if wanted.as_ref().is_none_or(|wanted| self.arena(wanted, context) == Some(arena))),
            Period::Attack => span == Span::Attack,
            Period::BeforeAttackDice => span == Span::BeforeAttackDice,
        }
    }

    /// All that is going on now.
    pub(super) fn spans(&self) -> Vec<Span> {
        let mut spans = match self.table.step {
            Step::Setup => return Vec::new(),
            Step::Ready => self.table.untapping.map(Span::Untap).into_iter().collect(),
            Step::Build(side) => vec![Span::Build(side)],
            Step::Retreat(side) => vec![Span::Retreat(side)],
            Step::BattleStart | Step::TurnEnd => vec![Span::BattlePhase],
            Step::Battle(arena) => vec![Span::BattlePhase, Span::Battle(arena)],
        };
        spans.push(Span::Turn);
        if let Some(attack) = &self.table.attack {
            spans.push(Span::Attack);
            spans.extend(attack.dice.is_none().then_some(Span::BeforeAttackDice));
        }
        spans
    }
}
