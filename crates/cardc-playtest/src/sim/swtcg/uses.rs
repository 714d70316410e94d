//! How the use of an ability shows in a game's log.

use cardc_ir::swtcg::{Ability, AbilityKind, Change, Definition, Frame, Modifier, Pool, Reference, Rule, Selector};
use cardc_ir::walk;

use crate::sim::AbilityKind as Kind;

#[derive(Clone, Debug)]
pub(super) struct Use {
    pub kind: Kind,
    /// The move by which it is used, if the log does not name the ability as the cause.
    pub by: Option<Deed>,
}

/// Something that a card does, and that only an ability lets it do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Deed {
    Boards,
    /// With that keyword.
    Attacks(String),
    DividesHits,
    IsCompletedWithForce,
}

impl Use {
    pub fn of(ability: &Ability, pool: &Pool) -> Self {
        let by = deed(ability, pool);
        Self { kind: if by.is_some() { Kind::Chosen } else { kind(ability, pool) }, by }
    }
}

fn kind(ability: &Ability, pool: &Pool) -> Kind {
    let mut strongest = match &ability.kind {
        AbilityKind::Played(_) => return Kind::Chosen,
        AbilityKind::Triggered(_) => return Kind::Triggered,
        AbilityKind::Keyword(used) => {
            definition(&used.name, pool).iter().map(|inner| kind(inner, pool)).max().unwrap_or(Kind::Static)
        }
        AbilityKind::Static(_) | AbilityKind::Frame(Frame::Pilot { .. } | Frame::Switch(_)) => Kind::Static,
    };
    if strongest == Kind::Static {
        // The log names the ability that grants as the cause of what the granted one does.
        walk::each(ability, |change: &Change| {
            if let Change::Grant(granted) = change {
                strongest = strongest.max(kind(granted, pool));
            }
        });
    }
    strongest
}

fn deed(ability: &Ability, pool: &Pool) -> Option<Deed> {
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

fn definition<'p>(keyword: &str, pool: &'p Pool) -> &'p [Ability] {
    match pool.keyword(keyword).map(|keyword| &keyword.definition) {
        Some(Definition::Abilities(abilities)) => abilities,
        Some(Definition::Action(_)) | None => &[],
    }
}
