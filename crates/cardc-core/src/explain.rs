//! What the compiler understood of a card.

use cardc_ir::{Card, KeywordDefinition, Pool};
use serde::Serialize;

use crate::games::{Supported, filled, with_cards};
use crate::{InputError, Project, RefusedCard, keyword};

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    pub cards: Vec<CardExplanation>,
    /// The cards that were asked for by name, and did not compile.
    pub refused: Vec<RefusedCard>,
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CardExplanation {
    pub name: String,
    pub set: String,
    /// What it prints outside its text boxes, each field after its name.
    #[serde(serialize_with = "crate::games::as_map")]
    pub face: Vec<(&'static str, String)>,
    /// The printed text boxes as one, with ` | ` between their lines.
    pub text: String,
    /// The text that was compiled in place of `text`.
    pub errata: Option<String>,
    /// One string for each ability, written from its meaning alone.
    pub english: Vec<String>,
    /// One for each string of `english`.
    pub abilities: Vec<AbilityExplanation>,
    pub repairs: Vec<Repair>,
    /// Text in parentheses that was left out because it only restates a rule.
    pub reminders: Vec<String>,
    pub keywords: Vec<KeywordExplanation>,
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct AbilityExplanation {
    /// When it can be played.
    pub window: Option<String>,
    /// How often it can be played.
    pub limit: Option<String>,
    /// Where the card must be for it to work.
    pub works: Option<String>,
    pub targets: Vec<String>,
}

/// A slip in the printed text, and the words that were compiled in its place.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Repair {
    pub printed: String,
    pub read_as: String,
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct KeywordExplanation {
    /// Such as `Evade X`.
    pub keyword: String,
    /// `cumulative`, `layered` or `isolated`.
    pub copies: &'static str,
    pub definition: String,
}

impl Project {
    /// Explains the named cards, or with no names every card that compiled.
    ///
    /// A name stands for all cards that have it, and one without a version letter or a subtitle for all versions. `Name {SET}` keeps
    /// to one set. A name that no card has is an error.
    pub fn explain(&self, names: &[impl AsRef<str>]) -> Result<Explanation, InputError> {
        let selection = self.select(names)?;
        let cards = with_cards!(&self.cards, all => {
            selection.cards.iter().map(|&card| CardExplanation::new(&all.pool.cards[card], &all.pool)).collect()
        });
        Ok(Explanation { cards, refused: selection.refused })
    }
}

impl AbilityExplanation {
    /// All of it, each part after its name.
    pub fn details(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let single = [("window", &self.window), ("limit", &self.limit), ("works", &self.works)];
        let single = single.into_iter().filter_map(|(name, value)| Some((name, value.as_deref()?)));
        single.chain(self.targets.iter().map(|target| ("target", target.as_str())))
    }
}

impl KeywordExplanation {
    pub(crate) fn new<G: Supported>(keyword: &KeywordDefinition<G>) -> Self {
        Self { keyword: keyword::header(keyword), copies: keyword::copies(keyword), definition: keyword.text.clone() }
    }
}

impl CardExplanation {
    pub(crate) fn new<G: Supported>(card: &Card<G>, pool: &Pool<G>) -> Self {
        let abilities =
            card.abilities.iter().map(|ability| G::details(ability, pool)).map(|details| AbilityExplanation {
                window: details.window,
                limit: details.limit,
                works: details.works,
                targets: details.targets,
            });
        let repairs =
            card.repairs.iter().cloned().map(|repair| Repair { printed: repair.printed, read_as: repair.read_as });
        let keywords = keyword::used_in(&card.abilities, pool).into_iter().map(KeywordExplanation::new);
        Self {
            name: card.name.clone(),
            set: card.set.clone(),
            face: filled(G::fields(&card.face)),
            text: G::printed_text(card),
            errata: card.errata.clone(),
            english: G::english(card, pool),
            abilities: abilities.collect(),
            repairs: repairs.collect(),
            reminders: card.reminders.clone(),
            keywords: keywords.collect(),
        }
    }
}
