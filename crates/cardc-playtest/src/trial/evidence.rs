//! What one game has shown of an ability.

use std::collections::BTreeSet;

use cardc_interp::Source;

use super::attempt::Tried;
use super::payoff::Payoffs;
use super::twin::Difference;

pub(super) struct Evidence<'p, G: Tried> {
    source: Source,
    payoffs: &'p Payoffs<G>,
    /// How much of the log has been read.
    read: usize,
    /// What the ability offered at the latest decision, such as an attack. The log puts that down to the player.
    offered: Option<G::Payoff>,
    seen: BTreeSet<G::Payoff>,
    has_changed_abilities: bool,
    has_changed_play: bool,
    lines: Vec<String>,
}

impl<'p, G: Tried> Evidence<'p, G> {
    pub fn new(source: Source, payoffs: &'p Payoffs<G>) -> Self {
        let (seen, lines) = (BTreeSet::new(), Vec::new());
        Self {
            source,
            payoffs,
            read: 0,
            offered: None,
            seen,
            has_changed_abilities: false,
            has_changed_play: false,
            lines,
        }
    }

    /// Takes the first line of each kind that the ability is for and that it caused.
    pub fn read_log(&mut self, game: &G::Game) {
        for entry in G::log(game).skip(self.read) {
            let line = G::read(entry);
            let Some(payoff) = line.payoff.filter(|_| !line.is_cost) else { continue };
            let is_offered = self.offered.take_if(|offered| *offered == payoff).is_some();
            if line.cause != Some(self.source) && !is_offered {
                continue;
            }
            let is_granted = self.payoffs.granted.contains(&payoff);
            if (is_granted || self.payoffs.own.contains(&payoff)) && self.seen.insert(payoff) {
                self.has_changed_play |= is_granted;
                self.lines.push(G::describe_entry(game, entry));
            }
        }
        self.read = G::log_len(game);
        self.offered = G::decision(game).and_then(|decision| G::offered_by(decision, self.source));
    }

    pub fn note(&mut self, difference: Difference) {
        let (is_known, line) = match difference {
            Difference::Abilities(line) => (&mut self.has_changed_abilities, line),
            Difference::Play(line) => (&mut self.has_changed_play, line),
        };
        if !std::mem::replace(is_known, true) {
            self.lines.push(line);
        }
    }

    /// Whether a static or lasting effect has done more than give or take an ability.
    pub fn has_changed_play(&self) -> bool {
        self.has_changed_play
    }

    /// 0 if the ability has not fired.
    pub fn weight(&self) -> usize {
        2 * (self.seen.len() + usize::from(self.has_changed_play)) + usize::from(self.has_changed_abilities)
    }

    pub fn is_complete(&self) -> bool {
        self.weight() > 0
            && self.payoffs.own.is_subset(&self.seen)
            && (self.has_changed_play || !self.payoffs.is_continuous)
    }

    pub fn into_lines(self) -> Vec<String> {
        self.lines
    }
}
