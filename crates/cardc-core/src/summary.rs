//! How much of a pool compiles, and what holds the rest back.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::diagnostic::shortened;
use crate::{Project, Refusal, RefusedCard};

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// In the order of their codes. Cards whose row or block could not be read are under an empty code.
    pub sets: Vec<SetSummary>,
    pub total: Tally,
    /// All of them, the one that blocks the most cards first.
    pub phrases: Vec<BlockingPhrase>,
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SetSummary {
    pub set: String,
    #[serde(flatten)]
    pub tally: Tally,
}

/// A count of cards. The last three are the kinds of [`Refusal`], and add up to `refused`.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Tally {
    pub cards: usize,
    pub compiled: usize,
    pub refused: usize,
    pub mistake: usize,
    pub wording: usize,
    pub rules: usize,
}

/// Words at which errors point.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BlockingPhrase {
    /// In lower case.
    pub phrase: String,
    /// How many cards it blocks.
    pub cards: usize,
    /// How many of them have no error at any other phrase.
    pub alone: usize,
    /// One of them.
    pub example: String,
}

impl Project {
    pub fn summary(&self) -> Summary {
        self.summary_of(|_, _| true)
    }

    /// Of the cards whose name and set pass.
    pub(crate) fn summary_of(&self, is_counted: impl Fn(&str, &str) -> bool) -> Summary {
        let compiled = self.names().take(self.card_count()).filter(|(name, set)| is_counted(name, set));
        let refused: Vec<_> = self.refused().iter().filter(|card| is_counted(&card.name, &card.set)).collect();
        let kinds = refused.iter().map(|card| (card.set.as_str(), Some(card.kind)));
        let (mut sets, mut total) = (BTreeMap::<&str, Tally>::new(), Tally::default());
        for (set, refusal) in compiled.map(|(_, set)| (set, None)).chain(kinds) {
            sets.entry(set).or_default().count(refusal);
            total.count(refusal);
        }
        let sets = sets.into_iter().map(|(set, tally)| SetSummary { set: set.to_owned(), tally }).collect();
        Summary { sets, total, phrases: blocking_phrases(&refused) }
    }
}

fn blocking_phrases(refused: &[&RefusedCard]) -> Vec<BlockingPhrase> {
    let mut blocking = BTreeMap::new();
    for card in refused {
        let phrases: BTreeSet<String> = card.phrases.iter().map(|phrase| plain(phrase)).collect();
        for phrase in phrases.iter().filter(|phrase| !phrase.is_empty()) {
            let first = || BlockingPhrase { phrase: phrase.clone(), cards: 0, alone: 0, example: card.name.clone() };
            let entry = blocking.entry(phrase.clone()).or_insert_with(first);
            entry.cards += 1;
            entry.alone += usize::from(phrases.len() == 1);
        }
    }
    let mut ranked: Vec<_> = blocking.into_values().collect();
    ranked.sort_by_key(|phrase| Reverse((phrase.cards, phrase.alone)));
    ranked
}

fn plain(phrase: &str) -> String {
    shortened(phrase, 120).split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

impl Tally {
    fn count(&mut self, refusal: Option<Refusal>) {
        self.cards += 1;
        self.refused += usize::from(refusal.is_some());
        *match refusal {
            None => &mut self.compiled,
            Some(Refusal::Mistake) => &mut self.mistake,
            Some(Refusal::Wording) => &mut self.wording,
            Some(Refusal::Rules) => &mut self.rules,
        } += 1;
    }
}
