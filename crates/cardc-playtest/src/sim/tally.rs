//! Whole counts over games. Tallies add up alike in any order, and take the same room for any number of games.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

/// Of the games that did not finish, so many are kept for a replay.
const KEPT: usize = 3;

/// One game. Its cards and abilities are numbered as the tally's are.
pub(super) struct Record {
    pub game: u32,
    /// The deck that won.
    pub winner: Option<usize>,
    pub is_draw: bool,
    pub turns: u32,
    pub decisions: u64,
    /// The cards that set one another off without end, if that stopped the game.
    pub endless_loop: Option<Vec<usize>>,
    pub cards: Vec<CardMarks>,
    pub abilities: Vec<AbilityMarks>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct CardMarks {
    pub deck: usize,
    pub drawn: bool,
    pub played: bool,
    pub used: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct AbilityMarks {
    pub triggered: bool,
    pub used: bool,
}

#[derive(Default)]
pub(super) struct Tally {
    pub games: u64,
    pub wins: PerDeck,
    pub draws: u64,
    pub endless_loops: u64,
    pub decisions: u64,
    /// The finished games, by their turns.
    pub lengths: BTreeMap<u32, u64>,
    /// Drawn, played and used.
    pub cards: Vec<[Share; 3]>,
    /// The games in which it was triggered, and those in which it was used.
    pub abilities: Vec<[u64; 2]>,
    pub loop_cards: BTreeSet<usize>,
    pub samples: Samples,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Share {
    pub games: u64,
    pub wins: u64,
}

/// A count for each deck.
#[derive(Default)]
pub(super) struct PerDeck(BTreeMap<usize, u64>);

/// Games by their numbers. Of several that would do, the earliest are kept.
#[derive(Default)]
pub(super) struct Samples {
    /// By the deck that won.
    pub first_wins: BTreeMap<usize, u32>,
    /// Each with its turns in front.
    pub shortest: Option<(u32, u32)>,
    pub longest: Option<(Reverse<u32>, u32)>,
    pub unfinished: BTreeSet<u32>,
    pub endless_loops: BTreeSet<u32>,
}

/// The games of a run. With a change to one deck, each was played both ways.
#[derive(Default)]
pub(super) struct Totals {
    pub given: Tally,
    pub changed: Tally,
    /// For each deck, the games that it won only with the change.
    pub gained: PerDeck,
    /// Those that it won only without.
    pub lost: PerDeck,
}

impl Totals {
    pub fn add(&mut self, given: &Record, changed: Option<&Record>) {
        self.given.add(given);
        let Some(changed) = changed else { return };
        self.changed.add(changed);
        if given.winner != changed.winner {
            changed.winner.into_iter().for_each(|deck| self.gained.add(deck, 1));
            given.winner.into_iter().for_each(|deck| self.lost.add(deck, 1));
        }
    }

    pub fn merge(mut self, other: Self) -> Self {
        self.given.merge(other.given);
        self.changed.merge(other.changed);
        self.gained.merge(other.gained);
        self.lost.merge(other.lost);
        self
    }
}

impl Tally {
    fn add(&mut self, record: &Record) {
        self.games += 1;
        self.decisions += record.decisions;
        record.winner.into_iter().for_each(|deck| self.wins.add(deck, 1));
        self.draws += u64::from(record.is_draw);
        if record.winner.is_some() || record.is_draw {
            *self.lengths.entry(record.turns).or_default() += 1;
        }
        self.endless_loops += u64::from(record.endless_loop.is_some());
        self.loop_cards.extend(record.endless_loop.iter().flatten());
        self.make_room(record.cards.len(), record.abilities.len());
        for (shares, marks) in self.cards.iter_mut().zip(&record.cards) {
            for (share, is_marked) in shares.iter_mut().zip([marks.drawn, marks.played, marks.used]) {
                share.games += u64::from(is_marked);
                share.wins += u64::from(is_marked && record.winner == Some(marks.deck));
            }
        }
        for (games, marks) in self.abilities.iter_mut().zip(&record.abilities) {
            add_each(games, [marks.triggered, marks.used].map(u64::from));
        }
        self.samples.merge(Samples::of(record));
    }

    fn merge(&mut self, other: Self) {
        self.games += other.games;
        self.wins.merge(other.wins);
        self.draws += other.draws;
        self.endless_loops += other.endless_loops;
        self.decisions += other.decisions;
        other.lengths.into_iter().for_each(|(turns, games)| *self.lengths.entry(turns).or_default() += games);
        self.make_room(other.cards.len(), other.abilities.len());
        for (own, other) in self.cards.iter_mut().flatten().zip(other.cards.into_iter().flatten()) {
            *own = Share { games: own.games + other.games, wins: own.wins + other.wins };
        }
        self.abilities.iter_mut().zip(other.abilities).for_each(|(own, other)| add_each(own, other));
        self.loop_cards.extend(other.loop_cards);
        self.samples.merge(other.samples);
    }

    fn make_room(&mut self, cards: usize, abilities: usize) {
        self.cards.resize(self.cards.len().max(cards), Default::default());
        self.abilities.resize(self.abilities.len().max(abilities), Default::default());
    }
}

impl PerDeck {
    pub fn of(&self, deck: usize) -> u64 {
        self.0.get(&deck).copied().unwrap_or(0)
    }

    fn add(&mut self, deck: usize, count: u64) {
        *self.0.entry(deck).or_default() += count;
    }

    fn merge(&mut self, other: Self) {
        other.0.into_iter().for_each(|(deck, count)| self.add(deck, count));
    }
}

impl Samples {
    fn of(record: &Record) -> Self {
        let (game, mut samples) = (record.game, Self::default());
        match (record.winner, &record.endless_loop) {
            (Some(deck), _) => {
                samples.first_wins.insert(deck, game);
                (samples.shortest, samples.longest) = (Some((record.turns, game)), Some((Reverse(record.turns), game)));
            }
            (None, Some(_)) => samples.endless_loops = [game].into(),
            (None, None) if record.is_draw => {}
            (None, None) => samples.unfinished = [game].into(),
        }
        samples
    }

    fn merge(&mut self, other: Self) {
        for (deck, game) in other.first_wins {
            self.first_wins.entry(deck).and_modify(|own| *own = game.min(*own)).or_insert(game);
        }
        keep_least(&mut self.shortest, other.shortest);
        keep_least(&mut self.longest, other.longest);
        for (own, other) in [(&mut self.unfinished, other.unfinished), (&mut self.endless_loops, other.endless_loops)] {
            own.extend(other);
            while own.len() > KEPT {
                own.pop_last();
            }
        }
    }
}

fn add_each(own: &mut [u64; 2], other: [u64; 2]) {
    *own = [own[0] + other[0], own[1] + other[1]];
}

fn keep_least<T: Ord>(own: &mut Option<T>, other: Option<T>) {
    *own = own.take().into_iter().chain(other).min();
}
