use std::ops::Bound;

use cardc_compiler::{fold, is_english};
use cardc_source::{Diagnostic, Excerpt};

use crate::card::Card;
use crate::code::lint;
use crate::words::{self, Word};
use crate::{Finding, Survey, finding, swu};

lint! {
    /// A subtype, or in Unlimited a trait, nearly matches a known one.
    ///
    /// A card with the subtype `Imperail` is missed by all that looks for an Imperial. A subtype is known if cardc ships it,
    /// a set declares it, or more cards print it. If the new one is meant, declare it in a `.cards` file, as in
    /// `subtypes: Rebec`. The fix changes what the card is, so it is only a suggestion.
    Warning "misspelt-subtype", swtcg: check, swu: check_swu
}

fn check(card: &Card, survey: &Survey) -> Vec<Finding> {
    let mut faults = Vec::new();
    if let (Some(line), Some(face)) = (&card.record.subtype, &card.face) {
        for word in words::of(line.text()).iter().filter(|word| face.subtypes.iter().any(|own| own == word.text)) {
            faults.extend(meant(word.text, survey).map(|meant| fault(line, word, meant)));
        }
    }
    // In a text box, the compiler takes a word too short to repair for the name of some card.
    let is_strange = |word: &&Word| {
        word.text.len() == 4
            && word.text.starts_with(char::is_uppercase)
            && !survey.subtypes.contains_key(word.text)
            && survey.titles_with(&fold(word.text)) == 0
    };
    for word in card.words.iter().filter(is_strange) {
        let meant = survey.declared_around(word.text).find(|known| known.len() >= 4 && is_slip_for(word.text, known));
        faults.extend(
            meant
                .filter(|_| !survey.declared_subtypes.contains(word.text) && !is_english(word.text))
                .map(|meant| fault(card.text, word, meant)),
        );
    }
    finding::all(faults)
}

fn check_swu(card: &swu::Card, survey: &swu::Survey) -> Vec<Finding> {
    let (Some(line), Some(face)) = (&card.front().record.subtype, &card.face) else { return Vec::new() };
    let of_trait = |own: &String| {
        let is_meant =
            |known: &&str| own.strip_suffix('s') == Some(known) || is_slip_for(own, known) && !is_english(own);
        let meant = survey.traits_better_known_than(own).find(is_meant)?;
        let start = line.text().to_ascii_lowercase().find(&own.to_ascii_lowercase())?;
        Some(fault(line, &Word { text: own, range: start..start + own.len() }, meant))
    };
    finding::all(face.traits.iter().filter_map(of_trait))
}

fn fault(within: &Excerpt, word: &Word, meant: &str) -> Diagnostic {
    let span = within.span_of(word.range.clone());
    Diagnostic::warning(NAME, span, format!("the subtype \"{}\" looks like a misspelling of \"{meant}\"", word.text))
        .help(format!("write \"{meant}\", or declare the new one with \"subtypes: {}\" in a .cards file", word.text))
        .fix(span, meant)
}

fn meant<'s>(word: &str, survey: &'s Survey) -> Option<&'s str> {
    if survey.declared_subtypes.contains(word) || word.len() < 4 {
        return None;
    }
    let count = survey.subtypes.get(word).copied().unwrap_or(1);
    let is_known = |known: &&str| {
        survey.declared_subtypes.contains(known)
            || survey.subtypes.get(*known).is_some_and(|theirs| *theirs >= 2 * count)
    };
    let known: Vec<&str> =
        survey.subtypes_around(word).filter(|known| known.len().abs_diff(word.len()) <= 1).filter(is_known).collect();
    let is_respelling = |known: &&str| fold(known) == fold(word) || word.strip_suffix('s') == Some(known);
    // A people is named for its place by an ending.
    let is_derived = |known: &str| {
        [(word, known), (known, word)].into_iter().any(|(long, short)| match long.strip_prefix(short) {
            Some("n") => short.ends_with('a'),
            ending => ending == Some("i"),
        })
    };
    let is_misspelling = |known: &&str| {
        is_slip_for(word, known)
            && !is_derived(known)
            && (words::are_transposed(word, known) && word.len() > 5 || !is_english(word))
    };
    known
        .iter()
        .copied()
        .find(is_respelling)
        .or_else(|| known.iter().copied().find(is_misspelling))
        .or_else(|| garbled(word, survey))
}

/// The known subtype that a long word is two edits from, with the same beginning and end.
fn garbled<'s>(word: &str, survey: &'s Survey) -> Option<&'s str> {
    let (head, tail) = (word.get(..3)?, word.get(word.len() - 2..).filter(|_| (8..40).contains(&word.len()))?);
    let is_near = |known: &&str| known.ends_with(tail) && strsim::osa_distance(known, word) == 2;
    let from_head = survey.declared_subtypes.range::<str, _>((Bound::Included(head), Bound::Unbounded));
    from_head.copied().take_while(|known| known.starts_with(head)).find(is_near).filter(|_| !is_english(word))
}

/// One changed letter makes another short name too easily.
fn is_slip_for(word: &str, known: &str) -> bool {
    words::are_one_edit_apart(word, known)
        && known.len() >= 4
        && (word.len() > 4 || word.len() < known.len() || words::are_transposed(word, known))
}
