//! A noun phrase that has been read, before any choice is made.

use cardc_ir::swu::{Amount, Count, Selector};

use super::predicates::{Joint, Plays};
use super::references::Mention;
use super::{Lowered, ONE};
use crate::parse::Phrase;

/// A noun phrase, before anything is chosen.
#[derive(Clone)]
pub(super) struct Noun<'t> {
    pub phrase: Phrase<'t>,
    pub selector: Selector,
    pub quantifier: Quantifier,
    pub head: &'static str,
    pub plural: bool,
    pub at_random: bool,
    /// What must hold of the objects together.
    pub joint: Vec<Joint>,
    /// The phrase is of cards as they are played, as in "each unit you play".
    pub plays: Option<Plays>,
    /// The mention that it points back at.
    pub source: Option<Mention>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Quantifier {
    Known,
    Every,
    Count(Count),
    AllBut(Amount),
    No,
    First,
    Next(u32),
}

pub(super) const A: Quantifier = Quantifier::Count(Count::Exactly(ONE));

impl<'t> Noun<'t> {
    pub fn new(phrase: Phrase<'t>, selector: Selector, quantifier: Quantifier) -> Self {
        let (joint, plays, source) = (Vec::new(), None, None);
        Self { phrase, selector, quantifier, head: "", plural: false, at_random: false, joint, plays, source }
    }

    pub fn of(phrase: Phrase<'t>, mention: Mention) -> Self {
        let known = Self::new(phrase, mention.selector.clone(), Quantifier::Known);
        Self { head: mention.head, plural: mention.plural, source: Some(mention), ..known }
    }

    pub fn mention(&self) -> Mention {
        let plain = Mention::new(self.selector.clone(), self.head, self.plural);
        match &self.source {
            // "This unit from your hand" is "it" wherever it goes.
            Some(source) if !self.plural && self.quantifier == Quantifier::Known => {
                Mention { salient: true, is_choice: false, ..source.clone() }
            }
            Some(source) => Mention { description: source.description.clone(), role: source.role, ..plain },
            None => plain,
        }
    }

    pub fn narrowed(self, test: Selector) -> Self {
        Self { selector: Selector::and([self.selector, test]), ..self }
    }

    /// The selector, unless the phrase says more than a selector can.
    pub fn plain(self) -> Lowered<Selector> {
        let is_plain = matches!(self.quantifier, Quantifier::Known | Quantifier::Every) || self.quantifier == A;
        if !is_plain || self.at_random || !self.joint.is_empty() || self.plays.is_some() {
            return self.phrase.refuse("only a plain description can stand here, with \"a\" or \"each\"");
        }
        Ok(self.selector)
    }

    /// To divide something among any number of units is to divide it among them all.
    pub fn divided_among(mut self) -> Self {
        if self.quantifier == Quantifier::Count(Count::AtLeast(Amount::Number(0))) {
            self.quantifier = Quantifier::Every;
        }
        self
    }
}
