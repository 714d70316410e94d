//! Ordinary words in their canonical form, which carries the same meaning in fewer spellings.

use std::borrow::Cow;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::vocabulary::GRAMMAR_WORDS;

/// Phrases that mean the same as a canonical one.
pub(super) const PHRASES: &[(&[&str], &str)] = &[
    (&["his", "or", "her"], "their"),
    (&["he", "or", "she"], "they"),
    (&["her", "or", "his"], "their"),
    (&["him", "or", "her"], "them"),
    (&["each", "time"], "when"),
    (&["another", "one", "of"], "another of"),
];

/// Words that mean the same as a canonical one, and whether they are plural nouns or third-person verbs.
pub(super) const FORMS: &[(&str, &str, bool)] = &[
    ("an", "a", false),
    ("are", "is", false),
    ("were", "was", false),
    ("has", "have", true),
    ("had", "have", false),
    ("dice", "die", true),
    ("deal", "do", false),
    ("deals", "do", true),
    ("dealt", "done", false),
    ("fewer", "less", false),
    ("whenever", "when", false),
    ("begins", "start", true),
    ("beginning", "start", false),
    ("place", "put", false),
    ("beneath", "under", false),
    ("underneath", "under", false),
    ("multi-arena", "multi arena", false),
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
    ("partially-built", "partially built", false),
    ("re-roll", "reroll", false),
    ("force-activated", "force activated", false),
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

/// The canonical form of a lower-case word, and whether the word was inflected.
pub(crate) fn canonical(word: &str) -> Option<(&'static str, bool)> {
    static KNOWN: LazyLock<FxHashMap<&str, (&str, bool)>> = LazyLock::new(|| {
        let own = GRAMMAR_WORDS.iter().map(|word| (*word, (*word, false)));
        own.chain(FORMS.iter().map(|(spelt, form, inflected)| (*spelt, (*form, *inflected)))).collect()
    });
    KNOWN.get(word).copied().or_else(|| {
        let stem = singulars(word).find_map(|stem| GRAMMAR_WORDS.get(&*stem))?;
        (stem.len() > 1).then_some((*stem, true))
    })
}

/// What the word could be the plural of.
pub(super) fn singulars(word: &str) -> impl Iterator<Item = Cow<'_, str>> {
    const ENDINGS: &[(&str, &str)] = &[("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ren", "")];
    let endings = if word.ends_with(['s', 'n']) { ENDINGS } else { &[] };
    endings.iter().filter_map(|(plural, singular)| {
        let stem = word.strip_suffix(plural)?;
        Some(if singular.is_empty() { stem.into() } else { [stem, singular].concat().into() })
    })
}
