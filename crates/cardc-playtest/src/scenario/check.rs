//! Compares what an `expect` line says with what is there.

use std::fmt::Display;

use cardc_formats::scenario::{CardName, Line};
use cardc_interp::CardId;

use super::cast::Cast;
use super::{Checked, Failure, Scripted};

pub(super) struct Check<'a, G: Scripted> {
    pub game: &'a G::Game,
    pub cast: &'a Cast<'a, G>,
    pub line: &'a Line,
}

impl<G: Scripted> Check<'_, G> {
    /// The same cards in any order.
    pub fn cards(&self, names: &[CardName], found: &[CardId]) -> Checked<()> {
        let mut left = found.to_vec();
        let (numbered, bare): (Vec<_>, Vec<_>) = names.iter().partition(|name| name.copy.is_some());
        let all_there = numbered.into_iter().chain(bare).all(|name| {
            let index = left.iter().position(|&id| self.cast.lists(self.game, name, id));
            index.map(|index| left.swap_remove(index)).is_some()
        });
        self.listed(all_there && left.is_empty(), names, found)
    }

    pub fn cards_in_order(&self, names: &[CardName], found: &[CardId]) -> Checked<()> {
        let is_in_order = names.iter().zip(found).all(|(name, &id)| self.cast.lists(self.game, name, id));
        self.listed(is_in_order && names.len() == found.len(), names, found)
    }

    pub fn subject(&self, name: &CardName) -> Checked<CardId> {
        self.cast.subject(self.game, self.line, name)
    }

    pub fn same<T: PartialEq + Display>(&self, expected: T, found: T) -> Checked<()> {
        if expected == found { Ok(()) } else { Err(Failure::at(self.line, expected.to_string(), found.to_string())) }
    }

    pub fn yes_or_no(&self, expected: bool, found: bool) -> Checked<()> {
        let word = |is_so| if is_so { "yes" } else { "no" };
        self.same(word(expected), word(found))
    }

    fn listed(&self, holds: bool, names: &[CardName], found: &[CardId]) -> Checked<()> {
        if holds {
            return Ok(());
        }
        let found = found.iter().map(|&id| self.cast.name_of(self.game, id));
        Err(Failure::at(self.line, list(names.iter().map(CardName::to_string)), list(found)))
    }
}

pub(super) fn list(names: impl Iterator<Item = String>) -> String {
    let names: Vec<String> = names.collect();
    if names.is_empty() { "no cards".to_owned() } else { names.join(", ") }
}
