//! What an ability's English leaves unsaid because the rules supply it.

use cardc_ir::swtcg::{Ability, AbilityKind, Pool, Works};

use super::Printer;
use super::time::limit;
use crate::Details;

pub fn details(ability: &Ability, pool: &Pool) -> Details {
    let mut printer = Printer::new(pool, None);
    printer.ability(ability);
    let (window, limit) = match &ability.kind {
        AbilityKind::Played(played) => {
            let windows: Vec<String> = played.timing.windows.iter().map(|window| printer.window(window)).collect();
            (Some(windows.join(" or ")), Some(limit(played.timing.limit)))
        }
        AbilityKind::Triggered(trigger) if trigger.once_per_turn => (None, Some("once per turn")),
        _ => (None, None),
    };
    let works = match ability.works {
        Works::Normally => None,
        Works::InReserve => Some("face up in the build zone"),
        Works::InPlay => Some("in an arena or the build zone"),
        Works::InStack => Some("in play, or anywhere in a stack"),
        Works::InHand => Some("in the hand"),
        Works::InDiscardPile => Some("in the discard pile"),
        Works::Unbuilt => Some("in the hand, or partially built"),
        Works::Everywhere => Some("everywhere"),
    };
    Details { window, limit: limit.map(str::to_owned), works: works.map(str::to_owned), targets: printer.targets }
}
