//! What can be typed at a place.

use std::collections::BTreeSet;

use cardc_formats::CardRecord;
use cardc_formats::edit::{self, Spot};
use cardc_source::Span;

use super::{Editor, Sort};
use crate::InputError;
use crate::games::AnyCards;

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Completion {
    pub words: String,
    pub sort: Sort,
    /// How many bytes before the cursor it replaces.
    pub replaces: usize,
    /// The definition of a keyword.
    pub meaning: Option<String>,
}

impl Editor {
    /// In card text, what the grammar allows next, the likeliest first. Elsewhere, the words of the file's format, the
    /// usual values of a field, or the names of cards.
    pub fn complete(&mut self, file: &str, offset: usize) -> Result<Vec<Completion>, InputError> {
        let (set, id) = self.source(file)?;
        let cursor = Span::new(id, offset..offset);
        Ok(match edit::spot(&self.sources, self.game(), cursor) {
            Spot::Text(typed) => self.with_words(|editor, words| words.complete(&typed, editor.card_at(set, cursor))),
            Spot::Word(typed, words) => finishing(&typed, words, Sort::Label),
            Spot::Value(typed, key) => {
                let last = typed.rsplit([',', '/']).next().unwrap_or_default().trim_start();
                finishing(last, self.choices(&key), Sort::Word)
            }
            Spot::Name(typed) => {
                let names: BTreeSet<_> = self.records().map(|card| card.name.to_string()).collect();
                let starts = [0].into_iter().chain(typed.match_indices([' ', '"']).map(|(at, _)| at + 1));
                let begun = starts.map(|start| &typed[start..]).filter(|begun| !begun.is_empty());
                let mut found = begun.map(|begun| finishing(begun, names.iter().cloned(), Sort::Name));
                found.find(|names| !names.is_empty()).unwrap_or_default()
            }
            Spot::Elsewhere => Vec::new(),
        })
    }
}

fn finishing(typed: &str, words: impl IntoIterator<Item = String>, sort: Sort) -> Vec<Completion> {
    let lower = typed.to_lowercase();
    let fitting = words.into_iter().filter(|words| words.to_lowercase().starts_with(&lower));
    fitting.map(|words| Completion { words, sort, replaces: typed.len(), meaning: None }).collect()
}

impl AnyCards {
    pub(super) fn complete(&self, typed: &str, card: Option<&CardRecord>) -> Vec<Completion> {
        let keywords = self.keywords();
        let public = |cardc_compiler::Completion { words, sort, replaces }| {
            let keyword = keywords.iter().find(|(name, _)| sort == cardc_compiler::Sort::Keyword && *name == words);
            let meaning = keyword.map(|(_, it)| format!("{}: {}", it.keyword, it.definition));
            Completion { words, sort: Sort::of(sort), replaces, meaning }
        };
        self.assistant().complete(typed, card).into_iter().map(public).collect()
    }
}
