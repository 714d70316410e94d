//! What is worked out once about each card.

use std::collections::BTreeMap;

use cardc_interp::AbilityId;
use cardc_ir::swtcg::{AbilityKind, Amount, Card, CardType, Keyword, Mode, Pick, Pool, Quantity, Selector, Works};
use cardc_ir::{Node, walk};

use super::{AbilityIndex, unique_name};
use crate::offer::Openings;
use crate::state::Happenings;

#[derive(Debug)]
pub(crate) struct CardIndex {
    pub abilities: Vec<AbilityId>,
    /// Each place where one of its abilities, or one of its keywords' abilities, works.
    pub works: Vec<Works>,
    /// The name that it has in the rules for unique cards.
    pub unique_name: Option<String>,
    /// The past events that it asks about.
    pub recalls: Happenings,
    /// For a Battle card or a Mission, at least the chances in which it can be played.
    pub openings: Openings,
    /// It can bear on the game while it is not in play, other than by being played.
    pub is_restless: bool,
    /// The [`initials`] of its subtypes.
    pub subtype_initials: u64,
    pub is_unit: bool,
    pub is_subordinate: bool,
}

/// `printed` are the abilities of each card.
pub(super) fn index(pool: &Pool, printed: Vec<Vec<AbilityId>>, abilities: &[AbilityIndex]) -> Vec<CardIndex> {
    let keywords = keywords_recall(pool);
    let index = |(card, printed): (&Card, Vec<AbilityId>)| {
        let (face, own) = (&card.face, || printed.iter().map(|id| &abilities[id.index()]));
        let mut works: Vec<Works> = own().flat_map(|it| it.places.iter().copied()).collect();
        works.sort();
        works.dedup();
        let is_played = face.is(CardType::Battle) || face.is(CardType::Mission);
        let is_effect =
            |kind: &AbilityKind| matches!(kind, AbilityKind::Played(it) if it.timing.mode != Mode::Activated);
        CardIndex {
            unique_name: face.version.as_ref().map(|_| unique_name(pool, &face.title).clone()),
            recalls: recalls(&card.abilities, &keywords),
            openings: match own().filter(|_| is_played).map(|it| it.openings).collect() {
                all if face.is(CardType::Battle) => all,
                all => all - Openings::GENERAL - Openings::ATTACK,
            },
            is_restless: face.is_trap()
                || works.iter().any(|it| works_out_of_play(*it))
                || is_played && !card.abilities.iter().all(|it| is_effect(&it.kind)),
            subtype_initials: face.subtypes.iter().map(|word| initials(word)).fold(0, |all, one| all | one),
            is_unit: face.is_unit(),
            is_subordinate: face.is_subordinate(),
            works,
            abilities: printed,
        }
    };
    pool.cards.iter().zip(printed).map(index).collect()
}

/// A bit for the first two letters of the phrase, in either case. Most cards without a subtype lack its bit.
#[inline]
pub(crate) fn initials(phrase: &str) -> u64 {
    match phrase.as_bytes() {
        [first, second, ..] if *second != b' ' => {
            1 << ((u32::from(first & 31) * 7 + u32::from(second & 31)) % u64::BITS)
        }
        _ => 0,
    }
}

fn works_out_of_play(works: Works) -> bool {
    match works {
        Works::Normally | Works::InReserve | Works::InPlay | Works::InStack => false,
        Works::InHand | Works::InDiscardPile | Works::Unbuilt | Works::Everywhere => true,
    }
}

/// The keywords that ask about past events, by themselves or through others.
fn keywords_recall(pool: &Pool) -> BTreeMap<&str, Happenings> {
    let (mut found, mut has_grown) = (BTreeMap::new(), true);
    while std::mem::take(&mut has_grown) {
        for keyword in &pool.keywords {
            let events = recalls(keyword, &found);
            let known = found.entry(keyword.name.as_str()).or_default();
            has_grown |= !known.contains(events);
            *known |= events;
        }
    }
    found
}

fn recalls(node: &impl Node, keywords: &BTreeMap<&str, Happenings>) -> Happenings {
    let mut events = Happenings::empty();
    walk::each(node, |amount: &Amount| {
        if let Amount::Times(event) | Amount::Quantity(Quantity::TimesLastTurn(event)) = amount {
            events |= Happenings::matching(event);
        }
    });
    walk::each(node, |selector: &Selector| {
        if let Selector::Past(event) = selector {
            events |= Happenings::matching(event);
        }
    });
    walk::each(node, |used: &Keyword| events |= keywords.get(used.name.as_str()).copied().unwrap_or_default());
    // A Subordinate from the supply may ask about anything.
    if walk::any(node, |pick: &Pick| matches!(pick, Pick::FromSupply { .. })) { Happenings::all() } else { events }
}
