//! Ordinary words in their canonical form, which carries the same meaning in fewer spellings.

use std::borrow::Cow;

use cardc_grammar::Language;
use rustc_hash::{FxHashMap, FxHashSet};

use super::fold;
use crate::near::Near;

/// A word, the canonical words that mean the same, and whether it is a plural noun or a third-person verb.
pub(crate) type Form = (&'static str, &'static str, bool);

/// The words of one game's language.
pub(crate) struct Words {
    pub language: Language,
    /// Whether its published text spells icons with braces and tags, and sets off a keyword with a long dash.
    pub has_markup: bool,
    /// Those that the grammar spells out.
    own: FxHashSet<&'static str>,
    known: FxHashMap<&'static str, (&'static str, bool)>,
}

impl Words {
    /// `forms` are the game's, beside those of English.
    pub fn new(language: Language, forms: &[Form]) -> Self {
        let own: FxHashSet<&str> = language.words().collect();
        let forms = ENGLISH.iter().chain(forms).map(|(spelt, form, inflected)| (*spelt, (*form, *inflected)));
        let known = own.iter().map(|word| (*word, (*word, false))).chain(forms).collect();
        Self { language, has_markup: language == Language::Swu, own, known }
    }

    /// Whether the grammar spells out just this word.
    pub fn has(&self, word: &str) -> bool {
        self.own.contains(word)
    }

    /// The canonical form of a lower-case word, and whether the word was inflected.
    pub fn canonical(&self, word: &str) -> Option<(&'static str, bool)> {
        self.known.get(word).copied().or_else(|| {
            let stem = singulars(word).find_map(|stem| self.own.get(&*stem))?;
            (stem.len() > 1).then_some((*stem, true))
        })
    }

    /// Whether a set can declare the name. The error goes on a sentence that begins with it.
    pub fn check_subtype(&self, name: &str) -> Result<(), &'static str> {
        let is_word = |word: &str| {
            word.starts_with(char::is_alphabetic) && word.chars().all(|c| c.is_alphanumeric() || "-'’".contains(c))
        };
        if !name.starts_with(char::is_uppercase) || !name.split(' ').all(is_word) || name.split(' ').count() > 3 {
            return Err("is no subtype, which has one to three words and begins with a capital");
        } else if self.has(fold(name).as_str()) {
            return Err("is a word of the language already");
        }
        Ok(())
    }

    /// These words and those of some names, each under its singular and its plural in lower case.
    pub fn index<'n>(&self, named: impl Iterator<Item = &'n str>) -> Near<String> {
        let known = self.known.keys().map(|word| -> &'n str { word }).chain(named).filter(|known| known.len() > 2);
        Near::new(known.flat_map(|known| ["", "s"].map(|ending| (known.to_lowercase() + ending, known.to_owned()))))
    }
}

const ENGLISH: &[Form] = &[
    ("an", "a", false),
    ("are", "is", false),
    ("were", "was", false),
    ("has", "have", true),
    ("fewer", "less", false),
    ("whenever", "when", false),
    ("begins", "start", true),
    ("beginning", "start", false),
    ("place", "put", false),
    ("beneath", "under", false),
    ("underneath", "under", false),
    ("towards", "toward", false),
    ("he", "it", false),
    ("she", "it", false),
    ("him", "it", false),
    ("his", "its", false),
    ("himself", "itself", false),
    ("herself", "itself", false),
    ("it's", "it is", false),
    ("he's", "it is", false),
    ("she's", "it is", false),
    ("that's", "that is", false),
    ("there's", "there is", false),
    ("they're", "they is", false),
    ("you're", "you is", false),
    ("you'll", "you will", false),
    ("can't", "can not", false),
    ("cannot", "can not", false),
    ("don't", "do not", false),
    ("doesn't", "do not", true),
    ("isn't", "is not", false),
    ("aren't", "is not", false),
    ("wasn't", "was not", false),
    ("hasn't", "have not", true),
    ("haven't", "have not", false),
    ("facedown", "face down", false),
    ("face-down", "face down", false),
    ("faceup", "face up", false),
    ("face-up", "face up", false),
    ("these", "those", false),
    ("zero", "0", false),
    ("one", "1", false),
    ("two", "2", false),
    ("three", "3", false),
    ("four", "4", false),
    ("five", "5", false),
    ("six", "6", false),
    ("seven", "7", false),
    ("eight", "8", false),
    ("nine", "9", false),
    ("ten", "10", false),
];

/// What the word could be the plural of.
pub(crate) fn singulars(word: &str) -> impl Iterator<Item = Cow<'_, str>> {
    const ENDINGS: &[(&str, &str)] = &[("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ren", "")];
    let endings = if word.ends_with(['s', 'n']) { ENDINGS } else { &[] };
    endings.iter().filter_map(|(plural, singular)| {
        let stem = word.strip_suffix(plural)?;
        Some(if singular.is_empty() { stem.into() } else { [stem, singular].concat().into() })
    })
}
