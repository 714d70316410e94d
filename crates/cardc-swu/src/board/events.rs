//! Matches occurrences against the events that abilities name.

use cardc_interp::{Context, Evaluate, Object, Scope, Seat};
use cardc_ir::Slot;
use cardc_ir::swu::{CardType, DamageKind, Event, Player, Selector};

use super::Board;
use super::traits::is_in;
use crate::state::{Happenings, Occurrence, Snap, What};

/// The slots that a match binds.
type Binds = smallvec::SmallVec<[(Slot, Object); 2]>;

impl<'g> Board<'g> {
    /// The board on which the occurrence's objects are as they were.
    pub fn during<'o>(&self, occurrence: &'o Occurrence) -> Board<'o>
    where
        'g: 'o,
    {
        Board { during: Some(occurrence), playing: None, is_boarding: false, is_strict: false, ..*self }
    }

    /// Such events of this phase.
    pub(super) fn past(&self, event: &Event, context: Context) -> impl Iterator<Item = &'g Occurrence> {
        let kinds = Happenings::matching(event);
        self.table.history[self.table.phase_start..].iter().filter(move |it| {
            kinds.intersects(it.what.kind()) && self.during(it).is_event(event, it, context, &mut Binds::new())
        })
    }

    /// Whether the occurrence is such an event. If so, the scope gets what it tells.
    pub fn sets_off(&self, event: &Event, occurrence: &Occurrence, scope: &mut Scope) -> bool {
        let mut binds = Binds::new();
        if !self.during(occurrence).is_event(event, occurrence, scope.context(), &mut binds) {
            return false;
        }
        binds.into_iter().for_each(|(slot, object)| scope.bind_object(slot, object));
        scope.triggering = occurrence.amount.map_or(scope.triggering, cardc_interp::signed);
        scope.actor = occurrence.player.or(scope.actor);
        (scope.marks.earlier_event, scope.marks.event) = (scope.marks.event, occurrence.moment);
        true
    }

    fn is_event(&self, event: &Event, occurrence: &Occurrence, context: Context, binds: &mut Binds) -> bool {
        let Occurrence { what, subject, other, .. } = occurrence;
        let by = |player: &Player| {
            *player == Player::Anyone
                || occurrence.player.is_some_and(|seat: Seat| self.is_player(player, seat, context))
        };
        let is_as = |wanted: &Option<CardType>| {
            wanted.is_none_or(|wanted| {
                subject.is_some_and(|it| self.type_of(self.look(it.object, context.scope)) == wanted)
            })
        };
        let mut takes = |selector: &Selector, party: &Option<Snap>| {
            let Some(object) = party.map(|it| it.object).filter(|it| self.test(selector, *it, context)) else {
                return false;
            };
            if let Selector::Remember { slot, .. } = selector {
                binds.push((*slot, object));
            }
            true
        };
        match event {
            Event::Either(events) => events.iter().any(|event| {
                let mut own = Binds::new();
                let is_match = self.is_event(event, occurrence, context, &mut own);
                binds.extend(own.into_iter().filter(|_| is_match));
                is_match
            }),
            Event::ForOpponent(event) => self.is_event(event, occurrence, context, binds),
            Event::Nth(number, event) => {
                let mut so_far = self.past(event, context).take_while(|it| it.moment <= occurrence.moment);
                let nth = so_far.nth(number.saturating_sub(1) as usize);
                let object = |it: &Occurrence| it.subject.map(|snap| snap.object);
                nth.is_some_and(|it| it.moment == occurrence.moment && object(it) == object(occurrence))
                    && self.is_event(event, occurrence, context, binds)
            }
            Event::At(moment) => *what == What::At(*moment),
            Event::Plays { player, card, card_type, using, from, onto } => {
                let What::Plays { using: keyword, from: source } = *what else { return false };
                by(player)
                    && takes(card, subject)
                    && is_as(card_type)
                    && using.as_ref().is_none_or(|name| self.library.is_keyword(keyword, name))
                    && from.is_none_or(|zone| is_in(source, zone))
                    && onto.as_ref().is_none_or(|unit| takes(unit, other))
            }
            Event::Deploys { player, leader, card_type } => {
                *what == What::Deploys && by(player) && is_as(card_type) && takes(leader, subject)
            }
            Event::Creates { player, token } => *what == What::Creates && by(player) && takes(token, subject),
            Event::EntersPlay(card) => *what == What::EntersPlay && takes(card, subject),
            Event::LeavesPlay(card) => *what == What::LeavesPlay && takes(card, subject),
            Event::Attacks { attacker, target } => {
                *what == What::Attacks && takes(attacker, subject) && target.as_ref().is_none_or(|it| takes(it, other))
            }
            Event::CompletesAttack(attacker) => *what == What::CompletesAttack && takes(attacker, subject),
            Event::AttacksAndDefeats { attacker, defender } => {
                *what == What::AttacksAndDefeats && takes(attacker, subject) && takes(defender, other)
            }
            Event::Defeated { card, by: player } => *what == What::Defeated && by(player) && takes(card, subject),
            Event::WouldBeDefeated(card) => *what == What::WouldBeDefeated && takes(card, subject),
            Event::Captured(card) => *what == What::Captured && takes(card, subject),
            Event::WouldBeCaptured(card) => *what == What::WouldBeCaptured && takes(card, subject),
            Event::Damages { player, source, target, kind } => {
                matches!(what, What::Damaged(dealt) if is_of_kind(*dealt, *kind))
                    && by(player)
                    && takes(target, subject)
                    && source.as_ref().is_none_or(|source| takes(source, other))
            }
            Event::WouldDamage { target, kind } => {
                matches!(what, What::WouldBeDamaged(dealt) if is_of_kind(*dealt, *kind)) && takes(target, subject)
            }
            Event::Healed(card) => *what == What::Healed && takes(card, subject),
            Event::Draws { player } => *what == What::Draws && by(player),
            Event::Discards { player, card, from } => {
                matches!(what, What::Discarded { from: source } if from.is_none_or(|zone| is_in(*source, zone)))
                    && by(player)
                    && takes(card, subject)
            }
            Event::Readies(card) => *what == What::Readies && takes(card, subject),
            Event::Attaches { upgrade, unit } => {
                *what == What::Attaches && takes(upgrade, subject) && takes(unit, other)
            }
            Event::Detaches { upgrade, unit } => {
                *what == What::Detaches && takes(upgrade, subject) && takes(unit, other)
            }
            Event::Uses { player, ability } => *what == What::Uses(*ability) && by(player),
        }
    }
}

fn is_of_kind(dealt: DamageKind, wanted: Option<DamageKind>) -> bool {
    match wanted {
        None => true,
        Some(DamageKind::NonCombat) => dealt != DamageKind::Combat,
        Some(DamageKind::Combat | DamageKind::Indirect) => wanted == Some(dealt),
    }
}
