//! The card that each line of a deck list names.

use std::collections::BTreeSet;

use cardc_formats::DeckEntry;
use cardc_ir::Pool;
use cardc_source::Diagnostic;

use crate::names::{self, Index, NameError, Titled, fold, split_set};

/// A guess reads the whole pool, and a list with more unknown names than this is of another one.
const MOST_GUESSES: usize = 100;

pub(super) struct Lookup<'p, G: Titled> {
    pool: &'p Pool<G>,
    index: Index<'p, G>,
    /// The names of the cards that did not compile.
    refused: BTreeSet<&'p str>,
    /// The same, folded and without their sets.
    refused_spellings: BTreeSet<String>,
    guesses: usize,
}

impl<'p, G: Titled> Lookup<'p, G> {
    pub fn new(pool: &'p Pool<G>, refused: &[&'p str]) -> Self {
        let refused_spellings = refused.iter().map(|name| fold(split_set(name).0)).collect();
        let refused = refused.iter().copied().collect();
        Self { pool, index: Index::new(pool), refused, refused_spellings, guesses: 0 }
    }

    /// An index into the pool's `cards`.
    pub fn card(&mut self, entry: &DeckEntry) -> Result<usize, Box<Diagnostic>> {
        let (name, error) = (&entry.name, |code, message| Diagnostic::error(code, entry.span, message));
        let found = names::one_of(self.pool, name, self.index.namesakes(name), entry.set.as_deref());
        let found = found.map_err(|several| error("ambiguous-card", several.to_string()))?;
        if !found.is_some_and(|card| self.is_settled(entry, card))
            && self.refused_spellings.contains(&fold(split_set(name).0))
        {
            let error = error("refused-card", format!("{name} did not compile, and can't be played"));
            return Err(Box::new(error.help("`cardc check` on its set shows what is wrong with the card")));
        }
        found.ok_or_else(|| Box::new(error("unknown-card", self.unknown(name).to_string())))
    }

    /// A namesake from another set must not stand in for a card that was refused.
    fn is_settled(&self, entry: &DeckEntry, card: usize) -> bool {
        let card = &self.pool.cards[card];
        match split_set(&entry.name).1.or(entry.set.as_deref()) {
            Some(set) => card.set.eq_ignore_ascii_case(set),
            None => card.name == entry.name || !self.refused.contains(entry.name.as_str()),
        }
    }

    fn unknown(&mut self, name: &str) -> NameError {
        self.guesses += 1;
        if self.guesses > MOST_GUESSES {
            return NameError::Unknown { name: name.to_owned(), nearest: None };
        }
        names::unknown(self.pool, name)
    }
}
