//! Finds the wording that the language does have, nearest to one that it does not.

use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

/// The sentences of a game's example set.
#[derive(Default)]
pub(crate) struct Phrasebook {
    /// Each with the number of its features.
    sentences: Vec<(&'static str, usize)>,
    /// The sentences that have each feature, under its hash.
    holders: FxHashMap<u64, Vec<usize>>,
}

impl Phrasebook {
    pub fn new(examples: &[cardc_cards::File]) -> Self {
        let lines = examples.iter().flat_map(|file| file.rows()).filter_map(|row| row.strip_prefix("| "));
        let sentences = lines.flat_map(|line| line.split_inclusive(". ")).map(str::trim);
        let mut book = Self::default();
        for (place, sentence) in sentences.filter(|sentence| sentence.ends_with(['.', '"'])).enumerate() {
            let features = features(&sentence.to_lowercase());
            book.sentences.push((sentence, features.len()));
            features.into_iter().for_each(|feature| book.holders.entry(feature).or_default().push(place));
        }
        book
    }

    /// The example sentence that is most like the sentence of `text` in which `range` starts.
    pub fn nearest(&self, text: &str, range: &Range<usize>) -> Option<&'static str> {
        let start = text.get(..range.start)?.rfind(['.', '|']).map_or(0, |stop| stop + 1);
        let sentence = text[start..].split(['.', '|']).next()?.to_lowercase();
        let wanted = features(&sentence);
        let Self { holders, sentences } = self;
        let mut shared = vec![0; sentences.len()];
        wanted.iter().filter_map(|feature| holders.get(feature)).flatten().for_each(|place| shared[*place] += 1);
        let best = (0..sentences.len())
            .max_by_key(|place| 1000 * shared[*place] / (wanted.len() + sentences[*place].1 + 1))?;
        Some(sentences[best].0)
    }
}

/// The hash of each word, and of each two words in a row.
fn features(lower: &str) -> FxHashSet<u64> {
    let words: Vec<&str> = lower.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 1).collect();
    words.windows(1).chain(words.windows(2)).map(|feature| FxBuildHasher.hash_one(feature)).collect()
}
