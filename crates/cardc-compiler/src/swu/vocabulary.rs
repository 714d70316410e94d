//! The names that card text can use: traits, keywords, tokens and the titles of cards.

use std::sync::OnceLock;

use cardc_ir::Parameter;
use cardc_ir::swu::{Aspect, CardType, Face};
use rustc_hash::FxHashMap;

use super::lex::WORDS;
use crate::near::Near;
use crate::words::{self, fold};

/// Each map goes from a [`fold`]ed name to the name as it is spelt.
#[derive(Debug, Default)]
pub(crate) struct Vocabulary {
    pub traits: FxHashMap<String, String>,
    pub keywords: FxHashMap<String, (String, Parameter)>,
    pub tokens: FxHashMap<String, (String, CardType)>,
    pub titles: FxHashMap<String, String>,
    /// The index for misspelt words, made when the first is met.
    near: OnceLock<Near<String>>,
}

impl Vocabulary {
    /// The shipped traits, and what the cards add.
    pub fn new<'f>(faces: impl Iterator<Item = &'f Face>) -> Self {
        let mut vocabulary = Self::default();
        cardc_cards::SWU_TRAITS.entries().for_each(|name| vocabulary.add_trait(name));
        for face in faces {
            face.traits.iter().for_each(|name| vocabulary.add_trait(name));
            vocabulary.titles.entry(fold(&face.title)).or_insert_with(|| face.title.clone());
            if face.token {
                vocabulary.tokens.insert(fold(&face.title), (face.title.clone(), face.card_type));
            }
        }
        vocabulary
    }

    pub fn add_trait(&mut self, name: &str) {
        self.traits.entry(fold(name)).or_insert_with(|| name.to_owned());
        self.near = OnceLock::new();
    }

    pub fn add_keyword(&mut self, name: &str, parameter: Parameter) {
        self.keywords.insert(fold(name), (name.to_owned(), parameter));
        self.near = OnceLock::new();
    }

    /// The words of the language and of its names that are one edit away.
    pub fn neighbours(&self, word: &str) -> Vec<String> {
        let index = || {
            let named = self.keywords.values().map(|(name, _)| name).chain(self.tokens.values().map(|(name, _)| name));
            let names = named.chain(self.traits.values()).flat_map(|name| name.split(' '));
            WORDS.index(names.chain(Aspect::ALL.iter().map(|aspect| -> &str { aspect.name() })))
        };
        words::neighbours(word, self.near.get_or_init(index))
    }
}
