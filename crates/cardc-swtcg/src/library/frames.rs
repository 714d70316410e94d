use cardc_interp::Dialect;
use cardc_ir::swtcg::{
    Alteration, Amount, Continuous, Frame, KeywordDefinition, Modifier, Reference, Role, Rule, Selector, Swtcg,
};
use cardc_ir::walk;

/// The shared IR that stands inside this game's nodes.
pub(super) struct Frames;

impl Dialect<Swtcg> for Frames {
    /// Of a Switch's parts, the board applies only the one for the unit's arena.
    fn frame(frame: &Frame) -> Vec<Continuous> {
        let on = |reference, changes: &Vec<_>| Continuous {
            condition: None,
            modifier: Modifier::Objects { objects: Selector::Is(reference), changes: changes.clone() },
        };
        match frame {
            Frame::Pilot { changes, .. } => vec![on(Reference::Role(Role::Piloted), changes)],
            Frame::Switch(parts) => parts.iter().map(|changes| on(Reference::This, changes)).collect(),
        }
    }

    fn rule_amount(rule: &Rule) -> Option<&Amount> {
        match rule {
            Rule::MayAttack { power, .. } => power.as_ref(),
            Rule::Cost { by: amount, .. }
            | Rule::AddToDice { amount, .. }
            | Rule::CostIs { amount, .. }
            | Rule::AttackDice { dice: amount, .. }
            | Rule::CompleteWithForce { counters: amount, .. } => Some(amount),
            Rule::Forbid(_)
            | Rule::Tax { .. }
            | Rule::MustAttack { .. }
            | Rule::Waive(_)
            | Rule::MayPlay { .. }
            | Rule::MayStack { .. }
            | Rule::StackRoom { .. }
            | Rule::SecretDice { .. }
            | Rule::DoubleCounters { .. }
            | Rule::PreventAnyway { .. }
            | Rule::AttackFirst { .. }
            | Rule::PreventDamage(_)
            | Rule::HitOnlyOn { .. }
            | Rule::DivideHits { .. }
            | Rule::ExtraPilots { .. }
            | Rule::CarryAtMost { .. }
            | Rule::MayBoard { .. }
            | Rule::MayStayTapped { .. }
            | Rule::Expose { .. }
            | Rule::WinSpeedTies { .. }
            | Rule::BattleOrder(_)
            | Rule::Control { .. } => None,
        }
    }

    fn change_amount(change: &Alteration) -> Option<&Amount> {
        match change {
            Alteration::Add(_, amount) | Alteration::Set(_, amount) => Some(amount),
            Alteration::Subtype(_)
            | Alteration::ChosenSubtype(_)
            | Alteration::UnitType(_)
            | Alteration::Control(_)
            | Alteration::LoseSubtype(_)
            | Alteration::ChosenAbility(_)
            | Alteration::CannotGain(_)
            | Alteration::CannotLose(_)
            | Alteration::Copy { .. } => None,
        }
    }

    /// The glossary gives only a change to dice a negative total. A definition that takes the size of its number
    /// expects one too.
    fn may_be_negative(keyword: &KeywordDefinition) -> bool {
        walk::any(keyword, |rule: &Rule| matches!(rule, Rule::AddToDice { .. }))
            || walk::any(
                keyword,
                |amount: &Amount| matches!(amount, Amount::Difference(left, _) if **left == Amount::Parameter),
            )
    }
}
