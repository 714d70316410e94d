//! How an ability comes to be used.

use cardc_ir::{Ability, AbilityKind, Change, Definition, Game, Pool, walk};

use super::AbilityKind as Kind;

pub(super) fn kind<G: Game>(ability: &Ability<G>, pool: &Pool<G>) -> Kind {
    let mut strongest = match &ability.kind {
        AbilityKind::Played(_) => return Kind::Chosen,
        AbilityKind::Triggered(_) => return Kind::Triggered,
        AbilityKind::Keyword(used) => {
            definition(&used.name, pool).iter().map(|inner| kind(inner, pool)).max().unwrap_or(Kind::Static)
        }
        AbilityKind::Static(_) | AbilityKind::Frame(_) => Kind::Static,
    };
    if strongest == Kind::Static {
        // The log names the ability that grants as the cause of what the granted one does.
        walk::each(ability, |change: &Change<G>| {
            if let Change::Grant(granted) = change {
                strongest = strongest.max(kind(granted, pool));
            }
        });
    }
    strongest
}

pub(super) fn definition<'p, G: Game>(keyword: &str, pool: &'p Pool<G>) -> &'p [Ability<G>] {
    match pool.keyword(keyword).map(|keyword| &keyword.definition) {
        Some(Definition::Abilities(abilities)) => abilities,
        Some(Definition::Action(_)) | None => &[],
    }
}
