//! The cards of a file, each as the fields of a form.

use std::collections::{BTreeMap, BTreeSet};

use cardc_formats::edit::{self, keys_of, shown_value};
use cardc_formats::{CardRecord, FileKind, file_kind};
use serde::Serialize;

use super::Editor;
use crate::InputError;
use crate::authoring::Compiling;
use crate::games::with_game;

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Form {
    /// Those that the file has room for.
    pub fields: Vec<Field>,
    /// Those that could be read, in the order of the file.
    pub cards: Vec<Entry>,
    /// Why no card can be written back, if none can.
    pub obstacle: Option<&'static str>,
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Field {
    pub key: String,
    pub label: String,
    pub kind: FieldKind,
    /// The game's values, and those that any card has.
    pub choices: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum FieldKind {
    Line,
    /// One of its choices.
    Word,
    /// Several words.
    List,
    /// A number or a letter.
    Number,
    /// Card text, with a line for each ability.
    Text,
    /// A line that has no bearing on the game.
    Extra,
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Entry {
    pub set: String,
    /// The fields that are not empty, by key.
    pub values: BTreeMap<String, String>,
    /// `None` while a field is at fault.
    pub facets: Option<Facets>,
}

/// What a card is counted under, in one spelling.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Facets {
    /// Its side, or in Unlimited its aspects.
    pub sides: Vec<String>,
    pub card_type: String,
    /// `None` if it prints none or an X, and for a leader, whose cost is never paid.
    pub cost: Option<i32>,
}

impl Editor {
    pub fn form(&self, file: &str) -> Result<Form, InputError> {
        let set = self.set_of(file)?;
        let entry = |card: &CardRecord| Entry {
            set: card.set.clone(),
            values: keys_of(card)
                .map(|key| (key.to_owned(), shown_value(card, key)))
                .filter(|(_, it)| !it.is_empty())
                .collect(),
            facets: with_game!(self.game(), G => G::facets(card)),
        };
        let cards = self.sets[set].cards.iter().map(entry).collect();
        Ok(Form { fields: self.fields(set), cards, obstacle: self.obstacle(set) })
    }

    pub(super) fn obstacle(&self, set: usize) -> Option<&'static str> {
        let of_pool = (set >= self.editable).then_some("it is a pool, which is built from set files");
        of_pool.or_else(|| edit::obstacle(&self.sources, self.origins[set]))
    }

    /// The game's values for a field, and then those that the cards use.
    pub(super) fn choices(&self, key: &str) -> Vec<String> {
        let mut choices = with_game!(self.game(), G => G::choices(key));
        let used = self.records().filter(|_| !choices.is_empty()).map(|card| shown_value(card, key));
        let others: BTreeSet<_> = used.filter(|value| !value.is_empty() && !choices.contains(value)).collect();
        choices.extend(others);
        choices
    }

    fn fields(&self, set: usize) -> Vec<Field> {
        let (file, usual) = (self.origins[set], with_game!(self.game(), G => G::FORM));
        // Nothing is written into a sheet, and the sheets of one file may differ.
        let is_table =
            matches!(file_kind(&self.sources, file), FileKind::Lackey | FileKind::Csv) && self.obstacle(set).is_none();
        let columns = edit::columns(&self.sources, file).filter(|_| is_table);
        let has_room = |key: &str| {
            let key = if ["epic", "back"].contains(&key) { "text" } else { key };
            columns.as_ref().is_none_or(|columns| columns.iter().any(|(own, _)| own == key))
        };
        let field = |key: &str, label: &str, kind| Field {
            key: key.into(),
            label: label.into(),
            kind,
            choices: self.choices(key),
        };
        let mut fields: Vec<_> =
            usual.iter().filter(|(key, ..)| has_room(key)).map(|(key, label, kind)| field(key, label, *kind)).collect();
        let others = columns.clone().unwrap_or_else(|| {
            let keys: BTreeSet<_> =
                self.sets[set].cards.iter().flat_map(|card| &card.others).map(|(key, _)| key).collect();
            keys.into_iter().map(|key| (key.clone(), key.clone())).collect()
        });
        let is_extra = |key: &str| !["set", "subtitle"].contains(&key) && usual.iter().all(|(own, ..)| *own != key);
        fields.extend(
            others.iter().filter(|(key, _)| is_extra(key)).map(|(key, label)| field(key, label, FieldKind::Extra)),
        );
        fields
    }
}
