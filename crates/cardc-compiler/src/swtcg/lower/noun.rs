//! A noun phrase as it has been read: which objects, and how many of them.

use cardc_ir::swtcg::{Amount, Count, Difference, Measure, Player, Selector};

use super::Lowered;
use super::amounts::ONE;
use super::mentions::{Grip, Mention};
use crate::parse::Phrase;

#[derive(Clone)]
pub(super) struct Noun<'t> {
    pub phrase: Phrase<'t>,
    pub selector: Selector,
    /// What the text has said of known objects.
    pub described: Option<Selector>,
    pub quantifier: Quantifier,
    pub plural: bool,
    pub at_random: bool,
    pub chooser: Option<Player>,
    /// So many are picked in each arena.
    pub per_arena: bool,
    /// No two of those that are picked may share it.
    pub distinct: Option<Difference>,
    /// All that are picked must share it.
    pub alike: Option<cardc_ir::swtcg::Attribute>,
    /// The most that a measure of those that are picked may add up to.
    pub budget: Option<(Measure, Amount)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Quantifier {
    /// Objects that the ability already knows.
    Known,
    /// "Each", "all", or a bare plural.
    Every,
    /// "A" or "one of": a pick in an effect, and any such object in a pattern.
    One,
    No,
    /// A bare number, which in a condition means at least so many.
    Number(Amount),
    MoreThan(Amount),
    Count(Count),
}

/// What a noun ranges over when it names no place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Range {
    Play,
    /// Cards, wherever they are.
    Cards,
    /// The phrase only tests objects that something else has found.
    Test,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Position {
    Subject,
    Object,
}

impl<'t> Noun<'t> {
    pub fn new(phrase: Phrase<'t>, selector: Selector, quantifier: Quantifier) -> Self {
        Self {
            phrase,
            selector,
            described: None,
            quantifier,
            plural: false,
            at_random: false,
            chooser: None,
            per_arena: false,
            distinct: None,
            alike: None,
            budget: None,
        }
    }

    pub fn of(phrase: Phrase<'t>, mention: &Mention) -> Self {
        let quantifier = if mention.grip == Grip::Vague { Quantifier::One } else { Quantifier::Known };
        let described = Some(mention.described.clone());
        Self { plural: mention.plural, described, ..Self::new(phrase, mention.selector.clone(), quantifier) }
    }

    /// How many a player picks, if the phrase calls for a pick.
    pub fn count(&self) -> Option<Count> {
        match &self.quantifier {
            Quantifier::Known | Quantifier::Every | Quantifier::No => None,
            Quantifier::One => Some(Count::Exactly(ONE)),
            Quantifier::Number(amount) => Some(Count::Exactly(amount.clone())),
            Quantifier::MoreThan(amount) => Some(Count::AtLeast(crate::english::plus(amount.clone(), ONE))),
            Quantifier::Count(count) => Some(count.clone()),
        }
    }

    /// Whether it has words that only make sense of a pick.
    pub fn says_how_to_pick(&self) -> bool {
        self.at_random
            || self.chooser.is_some()
            || self.distinct.is_some()
            || self.alike.is_some()
            || self.budget.is_some()
    }

    /// The phrase as a pattern, in which "a unit" and "units" both mean any unit.
    pub fn pattern(self) -> Lowered<Selector> {
        if self.says_how_to_pick() {
            return self.phrase.refuse("nothing is chosen here");
        }
        match self.quantifier {
            Quantifier::Known | Quantifier::Every | Quantifier::One | Quantifier::Count(Count::AtLeast(ONE)) => {
                Ok(self.selector)
            }
            _ => self.phrase.refuse("a number of objects has no meaning here"),
        }
    }
}
