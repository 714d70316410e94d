use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Ability, Game, KeywordDefinition};

/// The version of the pool format.
pub const FORMAT: u32 = 1;

/// Compiled cards, with all that is needed to play them or to compile them again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(bound = "")]
pub struct Pool<G: Game> {
    pub format: u32,
    /// [`Game::NAME`].
    pub game: String,
    pub setting: G::Setting,
    /// Sorted by name.
    pub keywords: Vec<KeywordDefinition<G>>,
    /// Sorted by set, then name.
    pub cards: Vec<Card<G>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(bound = "", deny_unknown_fields)]
pub struct Card<G: Game> {
    /// As the source spells it, with version and tags.
    pub name: String,
    pub set: String,
    /// The printed text box, with ` | ` between its lines.
    pub text: String,
    /// The text that was compiled in place of `text`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub errata: Option<String>,
    /// The source's other fields as written, by lower-case name.
    pub fields: BTreeMap<String, String>,
    pub face: G::Face,
    pub abilities: Vec<Ability<G>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub repairs: Vec<Repair>,
    /// Text in parentheses that was left out because it only restates a rule.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reminders: Vec<String>,
}

/// A slip in the printed text, and the words that were compiled in its place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Repair {
    pub printed: String,
    pub read_as: String,
}

impl<G: Game> Card<G> {
    /// A card that no file gave: it has no set, no text and no abilities.
    pub fn bare(name: impl Into<String>, face: G::Face) -> Self {
        let (set, text, errata, fields, abilities, repairs, reminders) = Default::default();
        Self { name: name.into(), set, text, errata, fields, face, abilities, repairs, reminders }
    }
}

impl<G: Game> Pool<G> {
    /// A pool of other cards under the same setting and keywords.
    pub fn with_cards(&self, cards: Vec<Card<G>>) -> Self {
        let Self { format, game, setting, keywords, .. } = self;
        Self { format: *format, game: game.clone(), setting: setting.clone(), keywords: keywords.clone(), cards }
    }

    pub fn keyword(&self, name: &str) -> Option<&KeywordDefinition<G>> {
        self.keywords.iter().find(|keyword| keyword.name == name)
    }
}
