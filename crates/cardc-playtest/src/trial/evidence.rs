//! What one game has shown of an ability.

use std::collections::BTreeSet;

use cardc_swtcg::{Context, Game, Question, Source};

use super::payoff::{Payoff, Payoffs};
use super::twin::Difference;

pub(super) struct Evidence<'p> {
    source: Source,
    payoffs: &'p Payoffs,
    /// How much of the log has been read.
    read: usize,
    /// Whether the latest decision was on an attack that the ability offers.
    offers_attack: bool,
    seen: BTreeSet<Payoff>,
    has_changed_abilities: bool,
    has_changed_play: bool,
    lines: Vec<String>,
}

impl<'p> Evidence<'p> {
    pub fn new(source: Source, payoffs: &'p Payoffs) -> Self {
        let (seen, lines) = (BTreeSet::new(), Vec::new());
        Self {
            source,
            payoffs,
            read: 0,
            offers_attack: false,
            seen,
            has_changed_abilities: false,
            has_changed_play: false,
            lines,
        }
    }

    /// Takes the first line of each kind that the ability is for and that it caused.
    pub fn read_log(&mut self, game: &Game) {
        for entry in game.log().skip(self.read).filter(|entry| !entry.cost) {
            let Some(payoff) = Payoff::of_line(&entry.event) else { continue };
            let is_offered_attack = payoff == Payoff::Attack && std::mem::take(&mut self.offers_attack);
            if entry.cause != Some(self.source) && !is_offered_attack {
                continue;
            }
            let is_granted = self.payoffs.granted.contains(&payoff);
            if (is_granted || self.payoffs.own.contains(&payoff)) && self.seen.insert(payoff) {
                self.has_changed_play |= is_granted;
                self.lines.push(game.describe(entry, None).trim().to_owned());
            }
        }
        self.read = game.log_len();
        self.offers_attack = game.decision().is_some_and(|decision| matches!(decision.context, Context::Question { source, question: Question::Attack, .. } if source == Some(self.source)));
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
