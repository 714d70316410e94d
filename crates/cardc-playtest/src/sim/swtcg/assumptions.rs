//! The rules that we assume, as `docs/assumptions.md` lists them, and the cards that rest on each.

use std::collections::BTreeSet;

use cardc_ir::swtcg::{
    Affiliation, Card, CardType, Definition, Effect, Keyword, KeywordDefinition, Pick, Played, Pool,
};
use cardc_ir::walk::{self, Drive};

use crate::sim::Assumption;

type Test = fn(&Card, &Pool) -> bool;

const RULES: [(&str, &str, Test); 7] = [
    (
        "Subordinates",
        "The supply is unlimited. A Subordinate costs 0, enters untapped, and goes back to the supply when it leaves play.",
        |card, pool| takes_subordinates(&card.abilities, pool),
    ),
    (
        "Resources",
        "A Resource is built like Equipment and works in the build zone. A player has one in play at most.",
        |card, _| card.face.is(CardType::Resource),
    ),
    ("Events", "An Event is face up from before setup, and is never removed.", |card, _| card.face.is(CardType::Event)),
    (
        "Traps",
        "A Trap that is fully built may be completed when its trigger happens, and is then discarded.",
        |card, _| card.face.is_trap(),
    ),
    ("Campaigns", "A completed Campaign stays in the build zone, and works each turn.", |card, _| {
        card.face.is_campaign()
    }),
    (
        "Traits and Skills",
        "A Trait attaches by its own trigger, and a Skill by Equip. Both are Equipment.",
        |card, _| {
            card.face.is(CardType::Equipment)
                && card.face.subtypes.iter().any(|word| word == "Trait" || word == "Skill")
        },
    ),
    ("The Yuuzhan Vong", "They are a third side, and take the seat that the other deck leaves.", |card, _| {
        card.face.side == Affiliation::YuuzhanVong
    }),
];

/// `cards` are indices into the pool's `cards`.
pub(super) fn bearing_on(pool: &Pool, cards: impl Iterator<Item = usize>) -> Vec<Assumption> {
    let cards: Vec<&Card> = cards.map(|card| &pool.cards[card]).collect();
    let assumption = |topic: String, rule: String, test: &dyn Fn(&Card) -> bool| {
        let names: BTreeSet<_> = cards.iter().filter(|card| test(card)).map(|card| card.name.clone()).collect();
        (!names.is_empty()).then(|| Assumption { topic, rule, cards: names.into_iter().collect() })
    };
    let types = RULES.map(|(topic, rule, test)| assumption(topic.into(), rule.into(), &|card| test(card, pool)));
    let costs = pool.keywords.iter().map(|keyword| {
        let rule =
            format!("Where a card prints no cost before {}, it has that of the keyword's definition.", keyword.name);
        assumption(format!("The cost of {}", keyword.name), rule, &|card| assumes_cost(card, keyword))
    });
    types.into_iter().chain(costs).flatten().collect()
}

fn takes_subordinates(root: &impl Drive, pool: &Pool) -> bool {
    let through = |used: &Keyword| pool.keyword(&used.name).is_some_and(|it| takes_subordinates(&it.definition, pool));
    walk::any(root, |pick: &Pick| matches!(pick, Pick::Subordinates { .. } | Pick::FromSupply { .. }))
        || walk::any(root, through)
}

/// The IR is the same where a card prints that very cost, so the text must tell: it has the keyword without an arrow.
fn assumes_cost(card: &Card, keyword: &KeywordDefinition) -> bool {
    let Definition::Action(Played { cost: assumed @ Some(_), .. }) = &keyword.definition else { return false };
    let has_that_cost = |played: &Played| {
        played.cost == *assumed && matches!(&played.effect, Effect::Keyword(used) if used.name == keyword.name)
    };
    let text = card.errata.as_ref().unwrap_or(&card.text).to_lowercase();
    let has_arrow = |(at, _): (usize, &str)| text[..at].trim_end().ends_with(['>', '→']);
    walk::any(&card.abilities, has_that_cost) && !text.match_indices(&keyword.name.to_lowercase()).all(has_arrow)
}
