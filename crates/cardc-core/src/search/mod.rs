//! Finding cards by what they do. A search reads the IR, and never the printed text.

mod bound;
mod filter;
mod mechanic;
mod searched;
mod terms;

use std::collections::BTreeSet;

use cardc_ir::swtcg::Printed;
use cardc_ir::{Card, Pool};
use serde::Serialize;

use crate::games::{Supported, filled, with_cards};
use crate::{InputError, Project};
use filter::MechanicTest;
pub(crate) use filter::{FaceFilters, FaceTest, each, numbers, one_of, test, unasked};
pub(crate) use mechanic::Step;
use mechanic::{Found, Mechanic};
pub(crate) use searched::Searched;
pub(crate) use terms::{Term, terms};

/// What to search for. A card must match every string of every list, and commas in a string part alternatives.
///
/// A number is tested by `4`, `4+`, `4-`, `2..4`, `>4`, `>=4`, `<4`, `<=4`, `!=4`, or `X` for one that varies.
#[derive(Clone, Debug, Default)]
pub struct Query {
    /// Such as `Evade` or `Evade 2+`.
    pub keywords: Vec<String>,
    /// [`Project::search_terms`] lists the names of triggers and effects.
    pub triggers: Vec<String>,
    pub effects: Vec<String>,
    /// Effects that stand in a cost.
    pub pays: Vec<String>,
    /// In Unlimited, traits.
    pub subtypes: Vec<String>,
    pub types: Vec<String>,
    /// Only in the TCG, as is `speed`.
    pub sides: Vec<String>,
    /// Only in Unlimited, as are `arenas`.
    pub aspects: Vec<String>,
    pub arenas: Vec<String>,
    pub cost: Vec<String>,
    pub speed: Vec<String>,
    pub power: Vec<String>,
    pub health: Vec<String>,
    /// One ability must match all keywords, triggers, effects and costs.
    pub same_ability: bool,
    /// What the definitions of a card's keywords do does not count.
    pub skip_definitions: bool,
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CardMatch {
    pub name: String,
    pub set: String,
    /// As in a [`CardExplanation`](crate::CardExplanation).
    #[serde(serialize_with = "crate::games::as_map")]
    pub face: Vec<(&'static str, String)>,
    /// Those that matched. There are none if the query asks only about the face.
    pub abilities: Vec<AbilityMatch>,
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct AbilityMatch {
    /// Among the card's abilities, from 1.
    pub number: usize,
    pub english: String,
    pub matches: Vec<MechanicMatch>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct MechanicMatch {
    /// `keyword`, `trigger`, `effect` or `pays`.
    pub kind: &'static str,
    pub name: String,
    /// A keyword's number, if it is fixed.
    pub value: Option<i32>,
    /// Where it stands, outermost first: "inside Pilot", "granted", "after a cost". Empty if it is simply printed.
    pub route: Vec<String>,
}

/// A name that a [`Query`] can hold.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SearchTerm {
    /// `keyword`, `trigger` or `effect`.
    pub kind: &'static str,
    pub name: String,
    /// Empty for a keyword.
    pub meaning: &'static str,
    /// How many cards a search for it alone finds.
    pub cards: usize,
}

impl Project {
    /// The cards that compiled and match, by set and name. A name or number that means nothing is an error.
    pub fn search(&self, query: &Query) -> Result<Vec<CardMatch>, InputError> {
        with_cards!(&self.cards, cards => search(&cards.pool, query))
    }

    /// Every keyword, trigger and effect that can be searched for.
    pub fn search_terms(&self) -> Vec<SearchTerm> {
        with_cards!(&self.cards, cards => search_terms(&cards.pool))
    }
}

fn search<G: Supported>(pool: &Pool<G>, query: &Query) -> Result<Vec<CardMatch>, InputError> {
    let (of_face, mechanics) = (G::face_filters(query, pool)?, filter::mechanic_filters(query, pool)?);
    let fits = |card: &&Card<G>| of_face.iter().all(|tests| tests.iter().any(|passes| passes(&card.face)));
    let matched = |card: &Card<G>| {
        Some(CardMatch {
            abilities: abilities(card, pool, &mechanics, query)?,
            name: card.name.clone(),
            set: card.set.clone(),
            face: filled(G::fields(&card.face)),
        })
    };
    Ok(pool.cards.iter().filter(fits).filter_map(matched).collect())
}

fn search_terms<G: Supported>(pool: &Pool<G>) -> Vec<SearchTerm> {
    let of_card = |card: &Card<G>| -> BTreeSet<_> {
        let found = card.abilities.iter().flat_map(|ability| mechanic::of(ability, pool));
        found.map(|found| MechanicMatch::new(&found)).map(|found| (found.kind, found.name)).collect()
    };
    let cards: Vec<_> = pool.cards.iter().map(of_card).collect();
    let keywords = filter::keyword_names(pool).into_iter().map(|name| ("keyword", name.to_owned(), ""));
    let triggers = G::TRIGGERS.iter().map(|(trigger, meaning)| ("trigger", trigger.name(), *meaning));
    let effects = G::EFFECTS.iter().map(|(act, meaning)| ("effect", act.name(), *meaning));
    let term = |(kind, name, meaning)| {
        let key = (kind, name);
        SearchTerm { kind, meaning, cards: cards.iter().filter(|has| has.contains(&key)).count(), name: key.1 }
    };
    keywords.chain(triggers).chain(effects).map(term).collect()
}

/// The abilities that match, if the card passes every filter.
fn abilities<G: Supported>(
    card: &Card<G>,
    pool: &Pool<G>,
    filters: &[Vec<MechanicTest>],
    query: &Query,
) -> Option<Vec<AbilityMatch>> {
    if filters.is_empty() {
        return Some(Vec::new());
    }
    let passes = |tests: &[MechanicTest], found: &Found| tests.iter().any(|test| test.passes(&found.mechanic));
    let is_wanted = |found: &Found| {
        !(query.skip_definitions && found.is_defined) && filters.iter().any(|tests| passes(tests, found))
    };
    let wanted = |ability| mechanic::of(ability, pool).into_iter().filter(is_wanted).collect::<Vec<_>>();
    let mut found: Vec<_> = card.abilities.iter().map(wanted).collect();
    let has = |own: &[Found], tests: &[MechanicTest]| own.iter().any(|found| passes(tests, found));
    if query.same_ability {
        found.iter_mut().filter(|own| !filters.iter().all(|tests| has(own, tests))).for_each(Vec::clear);
    }
    if !filters.iter().all(|tests| found.iter().any(|own| has(own, tests))) {
        return None;
    }
    let numbered = (1..).zip(G::english(card, pool)).zip(found).filter(|(_, own)| !own.is_empty());
    let abilities = numbered.map(|((number, english), own)| {
        let mut matches = Vec::new();
        for found in own.iter().map(MechanicMatch::new) {
            if !matches.contains(&found) {
                matches.push(found);
            }
        }
        AbilityMatch { number, english, matches }
    });
    Some(abilities.collect())
}

impl MechanicMatch {
    fn new(found: &Found) -> Self {
        let (kind, name, value) = match &found.mechanic {
            Mechanic::Keyword(name, Some(Printed::Number(number))) => ("keyword", name.clone(), Some(*number)),
            Mechanic::Keyword(name, Some(Printed::Variable) | None) => ("keyword", name.clone(), None),
            Mechanic::Trigger(trigger) => ("trigger", trigger.name(), None),
            Mechanic::Effect(act) => ("effect", act.name(), None),
            Mechanic::Cost(act) => ("pays", act.name(), None),
        };
        Self { kind, name, value, route: found.route.clone() }
    }
}
