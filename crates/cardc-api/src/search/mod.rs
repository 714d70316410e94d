//! Finding cards by what they do. A search reads the IR, and never the printed text.

mod bound;
mod filter;
mod mechanic;
mod names;

use std::collections::BTreeSet;

use cardc_compiler::english_of_card;
use cardc_ir::swtcg::{Card, Pool, Printed};
use serde::Serialize;

use crate::{InputError, Project, face};
use filter::{Filters, MechanicTest};
use mechanic::{Found, Mechanic};
use names::{Act, Trigger};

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
    pub subtypes: Vec<String>,
    pub types: Vec<String>,
    pub sides: Vec<String>,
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
    /// The side, type line, cost and stats, each after its name.
    #[serde(serialize_with = "face::serialize")]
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
        let filters = Filters::read(query, &self.pool)?;
        let fits = |card: &&Card| filters.face.iter().all(|tests| tests.iter().any(|test| test.passes(&card.face)));
        let matched = |card: &Card| {
            Some(CardMatch {
                abilities: abilities(card, &self.pool, &filters.mechanics, query)?,
                name: card.name.clone(),
                set: card.set.clone(),
                face: face::fields(&card.face).into_iter().filter_map(|(name, value)| Some((name, value?))).collect(),
            })
        };
        Ok(self.pool.cards.iter().filter(fits).filter_map(matched).collect())
    }

    /// Every keyword, trigger and effect that can be searched for.
    pub fn search_terms(&self) -> Vec<SearchTerm> {
        let of_card = |card: &Card| -> BTreeSet<_> {
            let found = card.abilities.iter().flat_map(|ability| mechanic::of(ability, &self.pool));
            found.map(|found| MechanicMatch::new(&found)).map(|found| (found.kind, found.name)).collect()
        };
        let cards: Vec<_> = self.pool.cards.iter().map(of_card).collect();
        let keywords = filter::keyword_names(&self.pool).into_iter().map(|name| ("keyword", name.to_owned(), ""));
        let triggers = Trigger::ALL.iter().map(|(trigger, meaning)| ("trigger", trigger.name(), *meaning));
        let effects = Act::ALL.iter().map(|(act, meaning)| ("effect", act.name(), *meaning));
        let term = |(kind, name, meaning)| {
            let key = (kind, name);
            SearchTerm { kind, meaning, cards: cards.iter().filter(|has| has.contains(&key)).count(), name: key.1 }
        };
        keywords.chain(triggers).chain(effects).map(term).collect()
    }
}

/// The abilities that match, if the card passes every filter.
fn abilities(card: &Card, pool: &Pool, filters: &[Vec<MechanicTest>], query: &Query) -> Option<Vec<AbilityMatch>> {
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
    let numbered = (1..).zip(english_of_card(card, pool)).zip(found).filter(|(_, own)| !own.is_empty());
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
