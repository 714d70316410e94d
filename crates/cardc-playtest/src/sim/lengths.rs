//! How long the games were.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::Serialize;

/// The turns of the games that finished.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Lengths {
    pub mean: f64,
    pub median: u32,
    pub shortest: u32,
    pub longest: u32,
    pub counts: Vec<GamesOfLength>,
    /// What the game calls a turn.
    #[serde(skip)]
    pub turn: &'static str,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct GamesOfLength {
    pub turns: u32,
    pub games: u64,
}

impl Lengths {
    pub(super) fn new(counts: &BTreeMap<u32, u64>, turn: &'static str) -> Option<Self> {
        let (games, mut so_far) = (counts.values().sum::<u64>(), 0);
        let (median, _) = counts.iter().find(|(_, count)| {
            so_far += **count;
            2 * so_far >= games
        })?;
        Some(Self {
            mean: counts.iter().map(|(turns, games)| u64::from(*turns) * games).sum::<u64>() as f64 / games as f64,
            median: *median,
            shortest: *counts.keys().next()?,
            longest: *counts.keys().next_back()?,
            counts: counts.iter().map(|(&turns, &games)| GamesOfLength { turns, games }).collect(),
            turn,
        })
    }

    /// The games in at most so many classes, each with its turns as a label, such as `7` or `6–10`. The last class may
    /// take all of the longest 1%, as `31+`, so that those do not squeeze the rest.
    pub fn classes(&self, most: u32) -> Vec<(String, u64)> {
        let games = |turns: Range<u32>| -> u64 {
            self.counts.iter().filter(|count| turns.contains(&count.turns)).map(|count| count.games).sum()
        };
        let is_tail = |turns: &u32| 100 * games(*turns..u32::MAX) <= games(0..u32::MAX);
        let width_up_to = |end: u32, classes: u32| (end - self.shortest).div_ceil(classes.max(1));
        let tail = (self.shortest + 1..=self.longest).find(is_tail).filter(|_| self.longest - self.shortest >= most);
        let width = tail.map_or(width_up_to(self.longest + 1, most), |tail| width_up_to(tail, most.saturating_sub(1)));
        let class = |(index, first): (u32, u32)| match first + width - 1 {
            last if index + 1 == most && last < self.longest => (format!("{first}+"), games(first..u32::MAX)),
            last if last == first => (first.to_string(), games(first..last + 1)),
            last => (format!("{first}–{last}"), games(first..last + 1)),
        };
        (0..most).zip((self.shortest..=self.longest).step_by(width as usize)).map(class).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_few_long_games_share_the_last_class() {
        let classes = |counts: &[(u32, u64)]| {
            let classes = Lengths::new(&counts.iter().copied().collect(), "turn").unwrap().classes(4);
            classes.iter().map(|(turns, games)| format!("{turns}: {games}")).collect::<Vec<_>>()
        };
        assert_eq!(classes(&[(2, 100), (3, 300), (4, 97), (9, 2), (80, 1)]), ["2: 100", "3: 300", "4: 97", "5+: 3"]);
        assert_eq!(classes(&[(2, 1), (3, 1), (8, 1)]), ["2–3: 2", "4–5: 0", "6–7: 0", "8–9: 1"]);
        assert_eq!(classes(&[(7, 5)]), ["7: 5"]);
    }
}
