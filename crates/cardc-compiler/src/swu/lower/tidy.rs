//! Puts an ability in its one form, and checks what shows only in the whole of it.

use cardc_ir::swu::{
    Ability, AbilityKind, Action, Change, Continuous, Damage, Effect, Event, Modifier, Period, Reference, Selector, Swu,
};
use cardc_ir::walk::{self, Drive, DriveMut};

use super::{Lowered, unbound};
use crate::english::{Slots, forget, renumber};
use crate::parse::Phrase;

pub(super) fn tidy(ability: &mut Ability) {
    let needed = Slots::of::<Swu>(ability).read();
    forget::<Swu>(ability, &needed);
    walk::each_mut(ability, |effect: &mut Effect| {
        if let Effect::Tally { action, slot } = effect
            && !needed.contains(slot)
        {
            *effect = Effect::Do(action.clone());
        }
        // What takes only a word to avoid is a choice between two effects.
        if let Effect::May { player, effect: word, then: Some(then), otherwise: Some(otherwise) } = effect
            && word.steps().is_empty()
        {
            *effect = Effect::OneOf { player: player.clone(), options: vec![(**otherwise).clone(), (**then).clone()] };
        }
    });
    // Of several targets, "it" is the one whose damage is being worked out.
    walk::each_mut(ability, |damage: &mut Damage| {
        if !walk::any(&damage.amount, |test: &Selector| {
            matches!(test, Selector::Compare { .. } | Selector::Past(_)) && speaks_of_each(test)
        }) {
            walk::each_mut(&mut damage.amount, |it: &mut Reference| {
                if *it == Reference::Affected {
                    *it = Reference::Candidate;
                }
            });
        }
    });
    flatten(ability);

    walk::each_mut_inner_first(ability, |effect: &mut Effect| {
        if let Effect::Sequence(steps) = effect {
            steps.dedup_by(|next, before| match (before, next) {
                (Effect::Lasting { continuous, duration }, Effect::Lasting { continuous: more, duration: same }) => {
                    duration == same && merge(continuous, more)
                }
                _ => false,
            });
            *effect = Effect::sequence(std::mem::take(steps));
        }
    });
    renumber(ability);
    walk::each_mut_inner_first(ability, |selector: &mut Selector| match selector {
        Selector::And(parts) => *selector = Selector::and(std::mem::take(parts)),
        Selector::Or(parts) => *selector = Selector::or(std::mem::take(parts)),
        _ => {}
    });
}

/// Takes each sequence out of the one that it stands in.
pub(super) fn flatten(root: &mut impl DriveMut) {
    walk::each_mut_inner_first(root, |effect: &mut Effect| {
        if let Effect::Sequence(steps) = effect {
            *effect = Effect::sequence(std::mem::take(steps));
        }
    });
}

/// Joins two constant abilities that work in one place, if their effects can be joined.
pub(super) fn merge_constants(first: &mut Ability, second: &mut Ability) -> bool {
    match (&mut first.kind, &mut second.kind) {
        (AbilityKind::Static(effects), AbilityKind::Static(more)) if first.works == second.works => {
            effects.first_mut().zip(more.first_mut()).is_some_and(|(effect, more)| merge(effect, more))
        }
        _ => false,
    }
}

/// Joins two effects that change the same objects under the same condition.
fn merge(first: &mut Continuous, second: &mut Continuous) -> bool {
    match (&mut first.modifier, &mut second.modifier) {
        (Modifier::Objects { objects, changes }, Modifier::Objects { objects: same, changes: more })
            if objects == same && first.condition == second.condition =>
        {
            changes.append(more);
            true
        }
        _ => false,
    }
}

pub(super) fn check(ability: &Ability, phrase: Phrase) -> Lowered<()> {
    if walk::any(ability, |action: &Action| speaks_of_each(action)) {
        return phrase
            .refuse("this is done to several cards at once, so \"it\" is none of them; begin with \"For each\"");
    }
    let is_astray = |it: &Continuous| matches!(it.modifier, Modifier::Rule(_)) && speaks_of_each(it);
    if walk::any(ability, is_astray) {
        return phrase.refuse(
            "a rule for several units can't ask something of each; describe them, as in \"each damaged unit\"",
        );
    }
    if walk::any(ability, |it: &Effect| matches!(it, Effect::May { effect, .. } if effect.steps().is_empty())) {
        return phrase.refuse("say what happens \"if they do\"");
    }
    if walk::any(ability, lacks_attack) {
        return unbound(phrase, "there is no attack for \"this attack\" to mean");
    }
    Ok(())
}

/// Whether an action or an event speaks of "this attack" and makes none, or a trigger that no attack can bring does.
fn lacks_attack(ability: &Ability) -> bool {
    let mut own = ability.clone();
    walk::each_mut(&mut own, |change: &mut Change| *change = Change::Parameter);
    let is_outside = |event: &Event| matches!(event, Event::At(_) | Event::Plays { .. } | Event::Deploys { .. });
    let is_apart = match &own.kind {
        AbilityKind::Played(_) => true,
        AbilityKind::Triggered(triggered) => is_outside(&triggered.event),
        AbilityKind::Keyword(_) | AbilityKind::Static(_) | AbilityKind::Frame(_) => false,
    };
    let attacks = walk::any(&own, |action: &Action| matches!(action, Action::Attack(_)))
        || walk::any(&own, |event: &Event| matches!(event, Event::Attacks { .. }));
    is_apart && !attacks && walk::any(&own, |period: &Period| *period == Period::Attack)
}

fn speaks_of_each(root: &impl Drive) -> bool {
    walk::any(root, |it: &Reference| *it == Reference::Affected)
}
