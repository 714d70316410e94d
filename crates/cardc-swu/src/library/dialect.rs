//! What the interpreter must know to lower this game's IR.

use cardc_interp::{Dialect, is_known};
use cardc_ir::Game as _;
use cardc_ir::swu::{
    AbilityKind, Alteration, Amount, Change, Continuous, CostChange, Duration, Effect, Frame, KeywordDefinition,
    Modifier, Moment, Period, Pool, Rule, Selector, Swu, Trait,
};
use cardc_ir::walk;

pub(super) struct Unlimited;

impl Dialect<Swu> for Unlimited {
    /// Frames are read where they apply.
    fn frame(_: &Frame) -> Vec<Continuous> {
        Vec::new()
    }

    /// A keyword that a play gives is a lasting effect of the card on itself.
    fn rule_effect(rule: &Rule) -> Option<Effect> {
        let Rule::Cost { change: CostChange::Gain(keyword), .. } = rule else { return Swu::cost_of(rule).cloned() };
        let changes = vec![Change::Grant(AbilityKind::Keyword(keyword.clone()).into())];
        let continuous =
            Continuous { condition: None, modifier: Modifier::Objects { objects: Selector::THIS, changes } };
        Some(Effect::Lasting {
            continuous: Box::new(continuous),
            duration: Duration::Until(Moment::End(Period::Phase)),
        })
    }

    fn rule_amount(rule: &Rule) -> Option<&Amount> {
        if let Rule::Cost { change: CostChange::Add(amount), .. }
        | Rule::DefeatToPay { up_to: amount, .. }
        | Rule::MoreIndirect(amount) = rule
        {
            Some(amount)
        } else {
            None
        }
    }

    fn change_amount(change: &Alteration) -> Option<&Amount> {
        match change {
            Alteration::Add(_, amount) => Some(amount),
            Alteration::Subtype(_) | Alteration::Leader | Alteration::CannotGainAbilities => None,
        }
    }

    fn may_be_negative(_: &KeywordDefinition) -> bool {
        false
    }
}

/// The pool as it is lowered. A known card that has left play answers with its last controller, so where a selector
/// asks whose pile it lies in, it asks for the owner.
pub(super) fn prepared(pool: &Pool) -> Pool {
    let mut pool = pool.clone();
    for card in &mut pool.cards {
        walk::each_mut_inner_first(&mut card.abilities, |selector: &mut Selector| {
            let Selector::And(parts) = selector else { return };
            if parts.iter().any(is_known) && parts.iter().any(|part| matches!(part, Selector::Has(Trait::In(_)))) {
                for part in parts {
                    if let Selector::ControlledBy(player) = part {
                        *part = Selector::Has(Trait::OwnedBy(player.clone()));
                    }
                }
            }
        });
    }
    pool
}
