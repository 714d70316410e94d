//! The TCG's own spellings of ordinary words.

use std::sync::LazyLock;

use cardc_grammar::Language;

use crate::words::{Form, Words};

pub(crate) static WORDS: LazyLock<Words> = LazyLock::new(|| Words::new(Language::Swtcg, FORMS));

/// Phrases that mean the same as a canonical one.
pub(super) const PHRASES: &[(&[&str], &str)] = &[
    (&["his", "or", "her"], "their"),
    (&["he", "or", "she"], "they"),
    (&["her", "or", "his"], "their"),
    (&["him", "or", "her"], "them"),
    (&["each", "time"], "when"),
    (&["another", "one", "of"], "another of"),
];

const FORMS: &[Form] = &[
    ("had", "have", false),
    ("dice", "die", true),
    ("deal", "do", false),
    ("deals", "do", true),
    ("dealt", "done", false),
    ("multi-arena", "multi arena", false),
    ("partially-built", "partially built", false),
    ("re-roll", "reroll", false),
    ("force-activated", "force activated", false),
];

/// The canonical form of a lower-case word, and whether the word was inflected.
pub(crate) fn canonical(word: &str) -> Option<(&'static str, bool)> {
    WORDS.canonical(word)
}
