use cardc_compiler::{fold, is_english};
use cardc_source::Diagnostic;

use crate::card::Card;
use crate::code::lint;
use crate::{Finding, Survey, words};

lint! {
    /// A card's name is spelt otherwise in its other versions, its own text or its image.
    ///
    /// Versions that differ by a letter are different characters to the rules: they neither stack nor contest. Of two
    /// spellings, the one with less to back it is reported. So is a word of a name that nearly matches a subtype and is no
    /// English word. The fix renames the card, so it is only a suggestion.
    Warning "misspelt-name"
}

fn check(card: &Card, survey: &Survey) -> Vec<Finding> {
    let Some(meant) = meant(card, survey) else { return Vec::new() };
    let key = fold(&meant);
    let mut witnesses = Vec::new();
    if key != card.key && card.image().is_some_and(|image| image.key == key) {
        witnesses.push("its image".to_owned());
    }
    if text_has(card, &meant) {
        witnesses.push("its text".to_owned());
    }
    let other = survey.titled(&key).find(|other| other.title == meant);
    witnesses.extend(other.map(|other| format!("the card {}", other.name())));
    let message = match &witnesses[..] {
        [] => format!("the name \"{}\" looks like a misspelling of \"{meant}\"", card.title),
        _ => format!("the name \"{}\" is spelt \"{meant}\" in {}", card.title, words::listed(&witnesses)),
    };
    let name = &card.record.name;
    let mut warning = Diagnostic::warning(NAME, name.span(), message).help(format!("did you mean \"{meant}\"?"));
    if name.text().starts_with(&card.title) {
        warning = warning.fix(name.span_of(0..card.title.len()), &meant);
    }
    // The compiler takes the name to be right, and would have the text follow it.
    let follows_name = |known: &&Diagnostic| {
        known.fix.as_ref().is_some_and(|fix| card.title.contains(&fix.replacement) && !meant.contains(&fix.replacement))
    };
    vec![Finding::instead_of(warning, card.diagnostics.iter().copied().filter(follows_name))]
}

pub(super) fn is_misspelt(card: &Card, survey: &Survey) -> bool {
    meant(card, survey).is_some_and(|meant| fold(&meant) != card.key)
}

fn meant(card: &Card, survey: &Survey) -> Option<String> {
    by_image_and_text(card)
        .or_else(|| by_other_cards(card, survey))
        .or_else(|| by_punctuation(card, survey))
        .or_else(|| by_subtype(card, survey))
}

fn by_image_and_text(card: &Card) -> Option<String> {
    let image = card.image().filter(|image| image.key != card.key)?;
    let ours = words::of(&card.title);
    let mut differing = ours.iter().zip(&image.words).filter(|(ours, theirs)| fold(ours.text) != fold(theirs));
    let (wrong, right) = differing.next().filter(|_| ours.len() == image.words.len())?;
    let meant = [&card.title[..wrong.range.start], right, &card.title[wrong.range.end..]].concat();
    let is_near = differing.next().is_none() && wrong.text.len() < 100 && strsim::osa_distance(wrong.text, right) <= 2;
    (is_near && text_has(card, &meant)).then_some(meant)
}

fn by_other_cards(card: &Card, survey: &Survey) -> Option<String> {
    let is_meant = |other: &&Card| {
        if card.key.len().abs_diff(other.key.len()) > 1 || card.version.is_some() != other.version.is_some() {
            return false;
        }
        let pairs = card.title.split([' ', '-']).map(fold).zip(other.title.split([' ', '-']).map(fold));
        let Some((ours, theirs)) = pairs.into_iter().find(|(ours, theirs)| ours != theirs) else { return false };
        let is_name = |word: &str| {
            word.len() >= 4 && word.chars().all(char::is_alphabetic) && !word.chars().all(|c| "ivx".contains(c))
        };
        if !(is_name(&ours) && is_name(&theirs) && card.key.len() >= 6 && words::are_one_edit_apart(&ours, &theirs)) {
            return false;
        }
        let image = card.image();
        let image_says = |key: &String| image.as_ref().is_some_and(|image| image.key == *key);
        let is_witnessed = text_has(card, &other.title) && !image_says(&card.key) || image_says(&other.key);
        // Two characters each have a version (A), where two spellings of one share out the letters.
        let Some((one, two)) = survey.title(&card.key).zip(survey.title(&other.key)) else { return false };
        let share_letters = card.version.is_some() && one.versions.is_disjoint(&two.versions);
        let (is_word, is_other_word) = (is_english(&ours), is_english(&theirs));
        let is_weaker = (one.backing, other.index) < (two.backing, card.index);
        is_witnessed
            || share_letters && !(is_word && is_other_word) && is_weaker
            || !is_word && is_other_word && survey.titles_with(&ours) <= 1
    };
    survey.one_word_apart(card).into_iter().find(is_meant).map(|other| other.title.clone())
}

/// Versions whose titles differ only in case, accents or punctuation.
fn by_punctuation(card: &Card, survey: &Survey) -> Option<String> {
    let usual = &survey.cards[survey.title(&card.key)?.usual.filter(|_| card.version.is_some())?];
    // A curly apostrophe is a fault of its own.
    (usual.title != card.title && usual.title.replace('’', "'") != card.title.replace('’', "'"))
        .then(|| usual.title.clone())
}

fn by_subtype(card: &Card, survey: &Survey) -> Option<String> {
    words::of(&card.title).into_iter().filter(|word| word.text.len() >= 7).find_map(|word| {
        let is_near = |known: &&str| {
            known.len() >= 7
                && !fold(word.text).starts_with(&fold(known))
                && !known.starts_with(word.text)
                && words::are_one_edit_apart(known, word.text)
        };
        let meant = survey.declared_around(word.text).find(is_near)?;
        let is_strange = !survey.declared_subtypes.contains(word.text) && !is_english(word.text);
        is_strange.then(|| [&card.title[..word.range.start], meant, &card.title[word.range.end..]].concat())
    })
}

/// Whether the text has a word of `title` that the card's own title lacks.
fn text_has(card: &Card, title: &str) -> bool {
    let plain = |word: &words::Word| word.text.trim_end_matches("'s").to_owned();
    let [own, text] = [&card.title, card.text.text()].map(|text| words::of(text).iter().map(plain).collect::<Vec<_>>());
    words::of(title).iter().map(plain).any(|word| !own.contains(&word) && text.contains(&word))
}
