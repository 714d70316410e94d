//! Finds the wording that the language does have, nearest to one that it does not.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::LazyLock;

/// The sentences of the example set, with their words and pairs of words.
static SENTENCES: LazyLock<Vec<(&str, BTreeSet<String>)>> = LazyLock::new(|| {
    let lines = cardc_cards::EXAMPLE_SET.iter().flat_map(|file| file.rows()).filter_map(|row| row.strip_prefix("| "));
    let sentences = lines.flat_map(|line| line.split_inclusive(". ")).map(str::trim);
    sentences.filter(|sentence| sentence.ends_with(['.', '"'])).map(|sentence| (sentence, features(sentence))).collect()
});

/// The example sentence that is most like the sentence of `text` in which `range` starts.
pub(crate) fn nearest(text: &str, range: &Range<usize>) -> Option<&'static str> {
    let start = text.get(..range.start)?.rfind(['.', '|']).map_or(0, |stop| stop + 1);
    let wanted = features(text[start..].split(['.', '|']).next()?);
    let likeness =
        |known: &BTreeSet<String>| 1000 * wanted.intersection(known).count() / (wanted.len() + known.len() + 1);
    SENTENCES.iter().max_by_key(|(_, known)| likeness(known)).map(|(sentence, _)| *sentence)
}

fn features(sentence: &str) -> BTreeSet<String> {
    let lower = sentence.to_lowercase();
    let words: Vec<&str> = lower.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 1).collect();
    words.iter().map(|word| (*word).to_owned()).chain(words.windows(2).map(|pair| pair.join(" "))).collect()
}
