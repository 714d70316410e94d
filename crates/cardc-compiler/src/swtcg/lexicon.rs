//! What a pool knows of words and names, for those who would read its text again with a change.

use cardc_ir::swtcg::{Ability, Face, KeywordDefinition};
use cardc_source::{Diagnostic, Excerpt};

use super::lex;
use crate::swtcg::vocabulary::Vocabulary;

#[derive(Debug)]
pub struct Lexicon(pub(crate) Vocabulary);

impl Default for Lexicon {
    fn default() -> Self {
        Self(Vocabulary::new([]))
    }
}

impl Lexicon {
    /// The abilities that `text` gives a card with that face. It takes no time over why a text is refused.
    pub fn read(&self, text: &str, face: &Face, keywords: &[KeywordDefinition]) -> Option<Vec<Ability>> {
        crate::text_box::attempt(text, &self.0, face, keywords)
    }

    /// The slips that show in the words alone, whether or not they parse.
    pub fn slips(&self, text: &Excerpt, face: &Face) -> Vec<Diagnostic> {
        let slips = lex::lex(text.text(), &self.0, Some(face)).map(|lexed| lexed.slips).unwrap_or_default();
        slips.iter().map(|slip| slip.diagnostic(text)).collect()
    }

    /// The words of the language, keywords and subtypes that are one edit away.
    pub fn neighbours(&self, word: &str) -> Vec<String> {
        lex::neighbours(word, &self.0)
    }

    /// Whether the word is one of the language's, in any of its forms.
    pub fn has_word(&self, word: &str) -> bool {
        lex::canonical(&word.to_lowercase()).is_some()
    }

    /// The subtypes that cardc knows without any card, some of which have several words.
    pub fn shipped_subtypes() -> impl Iterator<Item = &'static str> {
        cardc_cards::SUBTYPES.entries()
    }
}
