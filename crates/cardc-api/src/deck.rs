use crate::{DeckFault, Diagnostic};

/// A deck list, as [`Pool::deck`](crate::Pool::deck) has read it.
#[derive(Clone, Debug)]
pub struct Deck(pub(crate) cardc_core::Deck);

impl Deck {
    /// Lines that can't be read, unknown cards, and cards that did not compile.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0.diagnostics
    }

    /// The deck rules that it breaks.
    pub fn faults(&self) -> &[DeckFault] {
        &self.0.faults
    }

    /// Whether every line names a card of the pool. Such a deck can be played, even if it breaks deck rules.
    pub fn is_playable(&self) -> bool {
        self.0.is_playable()
    }

    /// Whether it is playable, and breaks no deck rule.
    pub fn is_legal(&self) -> bool {
        self.0.is_legal()
    }
}
