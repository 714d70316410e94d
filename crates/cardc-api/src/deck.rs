//! Reading a deck, and holding it against the deck rules.

use cardc_formats::{DeckList, read_deck};
use cardc_ir::swtcg::Side;
use cardc_playtest::deck::{self, Fault};
use cardc_source::Sources;
use serde::{Serialize, Serializer};

use crate::{Diagnostic, Input, InputError, Project, pool};

/// A deck list whose names have been looked up in one project.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Deck {
    pub file: String,
    /// The side that has more of its cards. A Neutral deck has none.
    #[serde(serialize_with = "side_name")]
    pub side: Option<Side>,
    /// How many cards the main deck lists.
    pub cards: u32,
    /// Faults in the list: lines that can't be read, unknown cards, and cards that did not compile.
    pub diagnostics: Vec<Diagnostic>,
    /// The deck rules that it breaks. While the list has errors, those that need a full count are left out.
    pub faults: Vec<DeckFault>,
    #[serde(skip)]
    pub(crate) list: DeckList,
}

/// A deck rule that a deck breaks.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct DeckFault {
    /// Kebab-case, and named for the fault.
    pub code: &'static str,
    pub message: String,
}

impl Deck {
    /// Whether every line names a card that compiled. Such a deck can be played, even if it breaks deck rules.
    pub fn is_playable(&self) -> bool {
        !self.diagnostics.iter().any(Diagnostic::is_error)
    }

    pub fn is_legal(&self) -> bool {
        self.is_playable() && self.faults.is_empty()
    }
}

impl Project {
    /// Reads a text list or a `.dek` file.
    pub fn deck(&self, input: &Input) -> Result<Deck, InputError> {
        let mut sources = Sources::new();
        let file = input.decode(&mut sources)?;
        if pool::is_like_pool(sources.text(file)) {
            return Err(input.error("this is JSON, not a deck list"));
        }
        let (list, mut found) = read_deck(&sources, file);
        if let Some(wrong_file) = found.iter().find(|fault| fault.code == "not-a-deck") {
            return Err(input.error(&wrong_file.message));
        }
        let refused: Vec<&str> = self.refused().iter().map(|card| card.name.as_str()).collect();
        let resolved = deck::resolve(&self.pool, &list, &refused).unwrap_or_else(|errors| {
            let mut known = list.clone();
            known.entries.retain(|entry| errors.iter().all(|error| error.span != entry.span));
            found.extend(errors.into_iter().map(|error| self.with_missing_set(error, &list)));
            deck::resolve(&self.pool, &known, &refused).unwrap_or_else(|_| deck::Deck::new(&self.pool, Vec::new()))
        });
        found.sort_by_key(|fault| fault.span);

        let is_whole = !found.iter().any(cardc_source::Diagnostic::is_error);
        let is_certain =
            |fault: &Fault| is_whole || matches!(fault, Fault::TooManyCopies { .. } | Fault::MixedSides { .. });
        let faults = deck::check(&self.pool, &resolved).into_iter().filter(is_certain);
        let main = list.entries.iter().filter(|entry| entry.section == cardc_formats::Section::Main);
        Ok(Deck {
            file: input.name.clone(),
            side: resolved.side,
            cards: main.map(|entry| entry.count).sum(),
            diagnostics: found.iter().map(|fault| Diagnostic::new(fault, &sources)).collect(),
            faults: faults.map(|fault| DeckFault { code: fault.code(), message: fault.to_string() }).collect(),
            list,
        })
    }

    fn with_missing_set(&self, error: cardc_source::Diagnostic, list: &DeckList) -> cardc_source::Diagnostic {
        let set = list.entries.iter().find(|entry| entry.span == error.span).and_then(|entry| entry.set.as_ref());
        let is_missing = |set: &&String| !self.pool.cards.iter().any(|card| card.set.eq_ignore_ascii_case(set));
        match set.filter(is_missing) {
            Some(set) if error.help.is_none() => {
                error.help(format!("its set is {set}; add that set's file to the paths"))
            }
            Some(_) | None => error,
        }
    }

    /// The names are looked up afresh, since the deck may have been read for another project.
    pub(crate) fn cards_of(&self, deck: &Deck) -> Result<deck::Deck, InputError> {
        let error = |message: &str| InputError::new(&deck.file, message);
        if let Some(fault) = deck.diagnostics.iter().find(|fault| fault.is_error()) {
            return Err(error(&fault.message));
        }
        let refused: Vec<&str> = self.refused().iter().map(|card| card.name.as_str()).collect();
        deck::resolve(&self.pool, &deck.list, &refused)
            .map_err(|faults| error(faults.first().map_or("", |fault| &fault.message)))
    }
}

/// `"dark"`, `"light"` or null.
pub(crate) fn side_name<S: Serializer>(side: &Option<Side>, serializer: S) -> Result<S::Ok, S::Error> {
    side.map(|side| side.name().to_lowercase()).serialize(serializer)
}
