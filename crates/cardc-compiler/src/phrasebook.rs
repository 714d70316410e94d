//! Finds the wording that the language does have, nearest to one that it does not.

use std::ops::Range;
use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};

/// A word and an empty one, or two words in a row.
type Feature<'t> = (&'t str, &'t str);

/// The sentences of the example set, each as it is written and in lower case.
static SENTENCES: LazyLock<Vec<(&str, String)>> = LazyLock::new(|| {
    let lines = cardc_cards::EXAMPLE_SET.iter().flat_map(|file| file.rows()).filter_map(|row| row.strip_prefix("| "));
    let sentences = lines.flat_map(|line| line.split_inclusive(". ")).map(str::trim);
    sentences.filter(|sentence| sentence.ends_with(['.', '"'])).map(|it| (it, it.to_lowercase())).collect()
});

#[derive(Default)]
struct Index {
    /// The sentences that have each feature.
    holders: FxHashMap<Feature<'static>, Vec<usize>>,
    /// How many features each sentence has.
    sizes: Vec<usize>,
}

static INDEX: LazyLock<Index> = LazyLock::new(|| {
    let mut index = Index::default();
    for (place, (_, lower)) in SENTENCES.iter().enumerate() {
        let features = features(lower);
        index.sizes.push(features.len());
        features.into_iter().for_each(|feature| index.holders.entry(feature).or_default().push(place));
    }
    index
});

/// The example sentence that is most like the sentence of `text` in which `range` starts.
pub(crate) fn nearest(text: &str, range: &Range<usize>) -> Option<&'static str> {
    let start = text.get(..range.start)?.rfind(['.', '|']).map_or(0, |stop| stop + 1);
    let sentence = text[start..].split(['.', '|']).next()?.to_lowercase();
    let wanted = features(&sentence);
    let Index { holders, sizes } = &*INDEX;
    let mut shared = vec![0; sizes.len()];
    wanted.iter().filter_map(|feature| holders.get(feature)).flatten().for_each(|place| shared[*place] += 1);
    let best = (0..sizes.len()).max_by_key(|place| 1000 * shared[*place] / (wanted.len() + sizes[*place] + 1))?;
    Some(SENTENCES[best].0)
}

fn features(lower: &str) -> FxHashSet<Feature<'_>> {
    let words: Vec<&str> = lower.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 1).collect();
    words.iter().map(|word| (*word, "")).chain(words.windows(2).map(|pair| (pair[0], pair[1]))).collect()
}
