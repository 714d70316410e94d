//! Finds the names that are one slip of the fingers from a word, without going through them all.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

/// Whether one letter is added, dropped or changed, or two have changed places.
pub fn are_one_edit_apart(one: &str, other: &str) -> bool {
    if one.len().abs_diff(other.len()) > 4 {
        return false;
    }
    // What the two have alike at either end is set aside, so that the distance is seldom worked out.
    let alike = |pair: (char, char)| (pair.0 == pair.1).then_some(pair.0.len_utf8());
    let head: usize = one.chars().zip(other.chars()).map_while(alike).sum();
    let tail: usize = one[head..].chars().rev().zip(other[head..].chars().rev()).map_while(alike).sum();
    let (one, other) = (&one[head..one.len() - tail], &other[head..other.len() - tail]);
    one.chars().nth(2).is_none() && other.chars().nth(2).is_none() && strsim::osa_distance(one, other) == 1
}

/// Values under their spellings. Two spellings that are one edit apart are equal once each has lost at most one letter,
/// so a value is filed under each such form of its own.
#[derive(Debug)]
pub struct Near<T> {
    values: Vec<T>,
    /// The hash of a form and the place of its value, sorted.
    forms: Vec<(u32, u32)>,
    /// Where the forms of each [`bucket`] start. A binary search would wait on memory at each step.
    starts: Vec<u32>,
}

/// Only so many letters of a spelling count.
const LETTERS: usize = 48;

impl<T> Near<T> {
    pub fn new(entries: impl IntoIterator<Item = (impl AsRef<str>, T)>) -> Self {
        let (mut values, mut filed) = (Vec::new(), Vec::new());
        for (place, (spelling, value)) in (0..).zip(entries) {
            filed.extend(forms(spelling.as_ref()).map(|form| (form, place)));
            values.push(value);
        }
        filed.sort_unstable_by_key(|(form, _)| *form);
        let buckets = filed.len() / 4 + 1;
        let mut starts = Vec::with_capacity(buckets);
        for (index, (form, _)) in (0..).zip(&filed) {
            starts.resize(bucket(*form, buckets) + 1, index);
        }
        starts.resize(buckets, filed.len() as u32);
        Self { values, forms: filed, starts }
    }

    /// In the order of the entries: all whose spelling is this one or one edit from it, and a few others.
    pub fn around(&self, spelling: &str) -> impl Iterator<Item = &T> + use<'_, T> {
        let filed_under = |form| {
            let first = self.starts[bucket(form, self.starts.len())] as usize;
            let onward = self.forms[first..].iter().skip_while(move |(other, _)| *other < form);
            onward.take_while(move |(other, _)| *other == form).map(|(_, place)| *place)
        };
        let mut places: Vec<u32> = forms(spelling).flat_map(filed_under).collect();
        places.sort_unstable();
        places.dedup();
        places.into_iter().map(|place| &self.values[place as usize])
    }
}

/// Which of so many equal ranges a hash lies in.
fn bucket(form: u32, buckets: usize) -> usize {
    ((u64::from(form) * buckets as u64) >> u32::BITS) as usize
}

/// The hashes of a spelling without each of its letters in turn, and of the whole.
fn forms(spelling: &str) -> impl Iterator<Item = u32> {
    let counted = spelling.char_indices().nth(LETTERS).map_or(spelling, |(end, _)| &spelling[..end]);
    let mut form = Vec::with_capacity(counted.len());
    let gaps = counted.char_indices().map(|(at, letter)| (at, at + letter.len_utf8()));
    gaps.chain([(0, 0)]).map(move |(start, end)| {
        form.clear();
        form.extend_from_slice(&counted.as_bytes()[..start]);
        form.extend_from_slice(&counted.as_bytes()[end..]);
        FxBuildHasher.hash_one(&form) as u32
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// All words of up to four of three letters, which are of different widths.
    fn words() -> Vec<String> {
        let mut words = vec![String::new()];
        for place in 0..40 {
            words.extend(['a', 'é', '→'].map(|letter| format!("{}{letter}", words[place])));
        }
        words
    }

    #[test]
    fn no_word_within_one_edit_is_missed() {
        for lead in [0, LETTERS - 2] {
            let words: Vec<String> = words().iter().map(|word| "x".repeat(lead) + word).collect();
            let near = Near::new(words.iter().map(|word| (word, word)));
            for word in &words {
                let found: Vec<&String> = near.around(word).copied().collect();
                for other in &words {
                    let distance = strsim::osa_distance(&word[lead..], &other[lead..]);
                    assert_eq!(are_one_edit_apart(&word[lead..], &other[lead..]), distance == 1, "{word}, {other}");
                    assert!(distance > 1 || found.contains(&other), "{word}, {other}");
                }
            }
        }
    }

    #[test]
    fn far_words_are_left_out() {
        let near = Near::new(["picket", "packet", "walker", "pickets"].map(|word| (word, word)));
        assert_eq!(near.around("pikcet").copied().collect::<Vec<_>>(), ["picket"]);
    }
}
