//! Puts an ability's slots in their one form: only those that are read are bound, and they count up from 0.

use cardc_ir::Slot;
use cardc_ir::swtcg::{
    Ability, AbilityKind, Action, Amount, Change, Continuous, Duration, Effect, Frame, Kind, Reference, Selector,
    Swtcg, Trait, Triggered,
};
use cardc_ir::walk::{self, Drive, DriveMut};

use super::Variable;
use super::census::Census;
use crate::english::{Slots, forget, renumber};

/// The slots that `root` binds, once for each binding.
pub(super) fn bound(root: &impl Drive) -> Vec<Slot> {
    Slots::of::<Swtcg>(root).bound()
}

/// The slots that `root` reads.
pub(super) fn read(root: &impl Drive) -> Vec<Slot> {
    Slots::of::<Swtcg>(root).read()
}

/// Writes out each variable that a "where" clause has defined. The rounds are bounded, since two can define each other.
pub(super) fn substitute(root: &mut impl DriveMut, variables: &[Variable]) {
    for variable in variables.iter().chain(variables) {
        let Some(value) = &variable.value else { continue };
        let placeholder = Amount::Slot(variable.slot);
        if read(value).contains(&variable.slot) {
            continue;
        }
        walk::each_mut(root, |amount: &mut Amount| match amount {
            Amount::Multiple(factor, inner) if **inner == placeholder => *amount = value.clone().times(*factor),
            _ if *amount == placeholder => *amount = value.clone(),
            _ => {}
        });
    }
}

/// A draw binds no cards, so where later words speak of them, a look at them comes first and does.
pub(super) fn follow_draws(root: &mut (impl Drive + DriveMut), draws: &[(Slot, Slot)]) {
    if draws.is_empty() {
        return;
    }
    let needed = read(root);
    for (tally, cards) in draws.iter().filter(|(_, cards)| needed.contains(cards)) {
        let mut done = false;
        let mut with_look = |step: Effect| match &step {
            Effect::Tally { action: Action::Draw { player, count }, slot }
                if slot == tally && !std::mem::replace(&mut done, true) =>
            {
                let top =
                    Box::new(Selector::Has(Trait::Top { player: player.clone(), count: Box::new(count.clone()) }));
                vec![
                    Effect::Do(Action::Look {
                        player: player.clone(),
                        cards: Selector::Remember { selector: top, slot: *cards },
                    }),
                    step,
                ]
            }
            _ => vec![step],
        };
        walk::each_mut(root, |effect: &mut Effect| {
            *effect = Effect::sequence(effect.steps().iter().cloned().flat_map(&mut with_look))
        });
    }
}

pub(super) fn without_memory(root: &mut impl DriveMut) {
    forget::<Swtcg>(root, &[]);
}

pub(super) fn tidy(ability: &mut Ability, census: &Census) {
    let needed = census.slots.read();
    if census.slots.remembered.iter().any(|slot| !needed.contains(slot)) {
        forget::<Swtcg>(ability, &needed);
    }
    walk::each_mut(ability, |effect: &mut Effect| {
        if let Effect::Must { cost, then: None } = effect
            && **cost != Effect::Parameter
        {
            *effect = (**cost).clone();
        }
        if let Effect::Sequence(steps) = effect {
            let plain = |step| match step {
                Effect::Must { cost, then: None } if *cost != Effect::Parameter => *cost,
                step => step,
            };
            *effect = Effect::sequence(std::mem::take(steps).into_iter().map(plain));
        }
        if let Effect::Delayed { trigger, expires, .. } = effect {
            settle_condition(trigger, *expires != Duration::Forever);
        }
        if let Effect::Tally { action, slot } = effect
            && !needed.contains(slot)
        {
            *effect = Effect::Do(action.clone());
        }
    });
    if census.has_grant {
        turn_inward(ability);
    }
    if !census.slots.is_empty() {
        renumber(ability);
    }
    walk::each_mut(ability, |selector: &mut Selector| {
        if let Selector::And(parts) = selector
            && parts.len() > 2
        {
            // All that is known is a card, and each Pilot is a unit.
            let is_known = parts.iter().any(|part| matches!(part, Selector::Is(_)));
            let is_pilot = parts.contains(&Selector::Has(Trait::Keyword(Frame::PILOT.into())));
            parts.retain(|part| {
                !(is_known && *part == Selector::Has(Trait::Kind(Kind::Card))
                    || is_pilot && *part == Selector::Has(Trait::UnitType))
            });
        }
        if let Selector::And(parts) | Selector::Or(parts) = selector {
            parts.sort();
        }
    });
}

/// A "where" outside the quotes speaks of the affected unit, which inside them is "this unit".
fn turn_inward(ability: &mut Ability) {
    walk::each_mut(ability, |change: &mut Change| {
        if let Change::Grant(Ability { kind: kind @ (AbilityKind::Played(_) | AbilityKind::Triggered(_)), .. }) = change
            && !walk::any(kind, |_: &Continuous| true)
        {
            walk::each_mut(kind, |reference: &mut Reference| {
                if *reference == Reference::Affected {
                    *reference = Reference::This
                }
            });
        }
    });
}

/// A delayed trigger that `expires` can wait for its condition. One that does not gets only the next event.
fn settle_condition(trigger: &mut Triggered, expires: bool) {
    let effect = std::mem::replace(&mut trigger.effect, Effect::Instead);
    trigger.effect = match (effect, trigger.condition.take()) {
        (Effect::If { condition, then, otherwise: None }, None) if expires => {
            trigger.condition = Some(condition);
            *then
        }
        (effect, Some(condition)) if !expires => Effect::If { condition, then: Box::new(effect), otherwise: None },
        (effect, condition) => {
            trigger.condition = condition;
            effect
        }
    };
}
