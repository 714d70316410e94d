//! Where a card must be for an ability to work, if its text does not say.

use super::{
    Ability, AbilityKind, Alteration, Change, Condition, Continuous, Deed, Definition, Effect, Event,
    KeywordDefinition, Mode, Modifier, Place, Reference, Role, Rule, Selector, Trait, Works,
};
use crate::walk;

/// Where an ability works when its card does not say: where it would have to be to do what it says.
pub fn natural_works(kind: &AbilityKind, keywords: &[KeywordDefinition]) -> Works {
    let found = match kind {
        AbilityKind::Static(effects) => effects.iter().find_map(|effect| of_continuous(effect, keywords)),
        AbilityKind::Triggered(trigger) => {
            of_event(&trigger.event).or_else(|| trigger.condition.as_ref().and_then(of_condition)).or_else(|| {
                let is_own_discard =
                    matches!(&trigger.event, Event::Discarded { card: Selector::Is(Reference::This), .. });
                trigger.effect.steps().first().filter(|_| !is_own_discard).and_then(of_own_card)
            })
        }
        AbilityKind::Played(played) => (played.cost.as_ref().and_then(of_own_card))
            .or_else(|| played.only_if.as_ref().and_then(of_condition))
            .or_else(|| {
                played.effect.steps().first().filter(|_| played.timing.mode == Mode::Activated).and_then(of_own_card)
            }),
        AbilityKind::Keyword(_) | AbilityKind::Frame(_) => None,
    };
    found.unwrap_or_default()
}

fn is_for_unbuilt(keyword: &str, keywords: &[KeywordDefinition]) -> bool {
    let definition = keywords.iter().find(|known| known.name == keyword).map(|known| &known.definition);
    matches!(definition, Some(Definition::Abilities(abilities)) if abilities.iter().all(|ability| ability.works == Works::Unbuilt))
}

fn of_continuous(effect: &Continuous, keywords: &[KeywordDefinition]) -> Option<Works> {
    let own = match &effect.modifier {
        Modifier::Objects { objects: Selector::Is(Reference::This), changes } => {
            changes.iter().find_map(|change| match change {
                Change::Game(Alteration::Subtype(_) | Alteration::UnitType(_)) if effect.condition.is_none() => {
                    Some(Works::Everywhere)
                }
                Change::Grant(Ability { kind: AbilityKind::Keyword(keyword), .. })
                    if is_for_unbuilt(&keyword.name, keywords) =>
                {
                    Some(Works::Unbuilt)
                }
                _ => None,
            })
        }
        Modifier::Rule(Rule::Cost { deed, .. } | Rule::Waive(deed) | Rule::Forbid(deed)) => match deed {
            Deed::Play { cards: Selector::Is(Reference::This), .. } => Some(Works::Unbuilt),
            Deed::Enter { cards: Selector::Is(Reference::This), .. }
            | Deed::Disrupt { cards: Selector::Is(Reference::This) } => Some(Works::Everywhere),
            Deed::Board { cards: Selector::Is(Reference::This), .. }
            | Deed::Untap { units: Selector::Is(Reference::This) } => Some(Works::InPlay),
            _ => None,
        },
        Modifier::Rule(
            Rule::StackRoom { units: own, .. } | Rule::MayStack { units: own, .. } | Rule::MayBoard { cards: own, .. },
        ) => (*own == Selector::THIS).then_some(Works::InPlay),
        Modifier::Rule(Rule::CostIs { cards, .. }) => (*cards == Selector::THIS).then_some(Works::Unbuilt),
        Modifier::Rule(_) | Modifier::Objects { .. } => None,
    };
    let as_pilot = walk::any(effect, |has: &Trait| *has == Trait::Carrying(Box::new(Selector::THIS)))
        || walk::any(effect, |role: &Role| *role == Role::Piloted);
    own.or_else(|| effect.condition.as_ref().and_then(of_condition)).or(as_pilot.then_some(Works::InPlay))
}

fn of_event(event: &Event) -> Option<Works> {
    match event {
        Event::Either(events) => events.iter().find_map(of_event),
        Event::Discarded { card: Selector::Is(Reference::This), from, .. } => {
            of_place(from).filter(|_| *from != Place::Play)
        }
        Event::Draws { card: Selector::Is(Reference::This), .. }
        | Event::Reveals { card: Selector::Is(Reference::This), .. } => Some(Works::Everywhere),
        _ => walk::any(event, |role: &Role| *role == Role::Piloted).then_some(Works::InPlay),
    }
}

fn of_condition(condition: &Condition) -> Option<Works> {
    match condition {
        Condition::And(parts) | Condition::Or(parts) => parts.iter().find_map(of_condition),
        Condition::Is { subject: Reference::This, test } => of_test(test),
        _ => None,
    }
}

/// Where the effect expects to find this card, as in "Discard this card from your hand".
fn of_own_card(effect: &Effect) -> Option<Works> {
    let mut found = None;
    walk::each(effect, |selector: &Selector| {
        if selector.conjuncts().contains(&Selector::THIS) {
            found = found.take().or_else(|| of_test(selector));
        }
    });
    found
}

fn of_test(test: &Selector) -> Option<Works> {
    match test {
        Selector::And(parts) | Selector::Or(parts) => parts.iter().find_map(of_test),
        Selector::Has(Trait::In(place)) => of_place(place),
        Selector::Has(Trait::PartiallyBuilt) => Some(Works::Unbuilt),
        Selector::Has(Trait::On(_)) => Some(Works::InPlay),
        _ => None,
    }
}

fn of_place(place: &Place) -> Option<Works> {
    match place {
        Place::Hand => Some(Works::InHand),
        Place::DiscardPile => Some(Works::InDiscardPile),
        Place::Deck => Some(Works::Everywhere),
        Place::BuildZone | Place::Play => Some(Works::InPlay),
        Place::Arena(_) | Place::AnyArena => None,
    }
}
