//! How an engine's tasks wait for players.
//!
//! A task asks all its questions before it changes anything. When it has to wait for an answer it is put back, and is
//! later run again from its start with the answers so far.

use serde::{Deserialize, Serialize};

use crate::{CardId, Object, Value};

/// A longer range of numbers is offered as its lowest ones and its highest.
pub(crate) const MOST_NUMBERS: i32 = 1000;

/// The task cannot go on: a player must decide, or the game is over.
pub struct Stop;

pub type Going<T = ()> = Result<T, Stop>;

/// The answers that the current task has had.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Answers<A> {
    pub given: Vec<A>,
    read: usize,
}

impl<A> Default for Answers<A> {
    fn default() -> Self {
        Self { given: Vec::new(), read: 0 }
    }
}

impl<A: Clone> Answers<A> {
    /// The task runs from its start.
    pub fn rewind(&mut self) {
        self.read = 0;
    }

    /// The task is done.
    pub fn clear(&mut self) {
        self.given.clear();
        self.read = 0;
    }

    /// Whether the next question has not been answered.
    pub fn is_spent(&self) -> bool {
        self.read >= self.given.len()
    }

    pub fn read(&mut self) -> Going<A> {
        self.read += 1;
        self.given.get(self.read - 1).cloned().ok_or(Stop)
    }
}

/// The numbers that are offered of a range.
pub fn offered_numbers(least: u32, most: u32) -> impl Iterator<Item = u32> {
    (least..most).take(MOST_NUMBERS as usize - 1).chain([most])
}

/// A total that is being shared out among cards that can each take so much, one card at a time.
pub struct Division {
    room: Vec<(CardId, u32)>,
    pub left: u32,
    pub shares: Vec<(CardId, u32)>,
}

impl Division {
    pub fn new(total: u32, room: Vec<(CardId, u32)>) -> Self {
        let mut division = Self { room, left: total, shares: Vec::new() };
        division.left = division.all_room().min(total.into()) as u32;
        division
    }

    /// Each share that can come next. If `in_full`, only those that leave room for the rest.
    pub fn options(&self, in_full: bool) -> impl Iterator<Item = (CardId, u32)> {
        let (all_room, due) = (self.all_room(), if in_full { u64::from(self.left) } else { 0 });
        self.room.iter().filter(|(_, own)| *own > 0).flat_map(move |&(to, own)| {
            let least = due.saturating_sub(all_room - u64::from(own)).max(1) as u32;
            offered_numbers(least, own.min(self.left)).map(move |amount| (to, amount))
        })
    }

    pub fn assign(&mut self, to: CardId, amount: u32) {
        self.room.retain(|(card, _)| *card != to);
        self.shares.push((to, amount));
        self.left = self.left.saturating_sub(amount);
    }

    fn all_room(&self) -> u64 {
        self.room.iter().map(|(_, room)| u64::from(*room)).sum()
    }
}

/// A choice at random: up to `most` of the shuffled objects, less each that would make the choice illegal.
pub fn first_accepted(shuffled: Vec<Object>, most: usize, accepts: impl Fn(Value) -> bool) -> Value {
    let mut picked = Vec::new();
    for object in shuffled {
        if picked.len() < most && accepts(Value::Objects([&picked[..], &[object]].concat())) {
            picked.push(object);
        }
    }
    Value::Objects(picked)
}
