//! The abilities whose use shows in a game's log only as a move.

use cardc_ir::swtcg::{Ability, AbilityKind, Frame, Modifier, Pool, Reference, Rule, Selector};

use crate::sim::uses::definition;

/// Something that a card does, and that only an ability lets it do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Deed {
    Boards,
    /// With that keyword.
    Attacks(String),
    DividesHits,
    IsCompletedWithForce,
}

pub(super) fn deed(ability: &Ability, pool: &Pool) -> Option<Deed> {
    let name = match &ability.kind {
        AbilityKind::Frame(Frame::Pilot { .. }) => return Some(Deed::Boards),
        AbilityKind::Keyword(used) => &used.name,
        AbilityKind::Static(_)
        | AbilityKind::Triggered(_)
        | AbilityKind::Played(_)
        | AbilityKind::Frame(Frame::Switch(_)) => return None,
    };
    let [Ability { kind: AbilityKind::Static(parts), .. }] = definition(name, pool) else { return None };
    let [cardc_ir::Continuous { modifier: Modifier::Rule(rule), .. }] = &parts[..] else { return None };
    let is_this = |selector: &Selector| *selector == Selector::Is(Reference::This);
    if matches!(rule, Rule::MayAttack { attacker, power: Some(_), .. } if is_this(attacker)) {
        Some(Deed::Attacks(name.clone()))
    } else if matches!(rule, Rule::DivideHits { attacker, .. } if is_this(attacker)) {
        Some(Deed::DividesHits)
    } else {
        matches!(rule, Rule::CompleteWithForce { cards, .. } if is_this(cards)).then_some(Deed::IsCompletedWithForce)
    }
}
