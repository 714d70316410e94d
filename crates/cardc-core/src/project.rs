//! One pool, with what compiling it has found.

use cardc_formats::SetFile;
use cardc_source::Sources;
use serde::Serialize;

use crate::games::{AnyCards, with_cards};
use crate::scenario::FiledScenario;
use crate::{Diagnostic, GameKind, Input, InputError, pool};

/// Some files, compiled as one pool: the cards that compiled, those that did not, and the scenarios.
#[derive(Debug)]
pub struct Project {
    pub(crate) sources: Sources,
    pub(crate) cards: AnyCards,
    pub(crate) scenarios: Vec<FiledScenario>,
    pub(crate) refused: Vec<RefusedCard>,
    pub(crate) diagnostics: Vec<Diagnostic>,
    pub(crate) for_lints: ForLints,
}

/// What a project keeps only so that it can be linted on demand.
#[derive(Debug, Default)]
pub(crate) struct ForLints {
    /// Without their scenarios. Those that were made from pools come last.
    pub sets: Vec<SetFile>,
    /// How many of them a user can edit.
    pub editable: usize,
    pub diagnostics: Vec<cardc_source::Diagnostic>,
}

/// A card that did not compile, and is not in the pool.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RefusedCard {
    pub name: String,
    /// Empty if the card's row or block could not be read.
    pub set: String,
    pub kind: Refusal,
    #[serde(skip)]
    pub errors: Vec<Diagnostic>,
    #[serde(skip)]
    pub(crate) phrases: Vec<String>,
}

/// Which of three things keeps a card from compiling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Refusal {
    /// The card is wrong as it stands, in any wording.
    Mistake,
    /// The card may be fine, but the language does not have its wording.
    Wording,
    /// The card is understood, and the rules of the game do not allow it.
    Rules,
}

impl Project {
    /// Takes a pool as it is.
    pub fn load(input: &Input) -> Result<Self, InputError> {
        let mut sources = Sources::new();
        let file = input.decode(&mut sources)?;
        if !pool::is_like_pool(&sources, file) {
            return Err(input.error("this is no pool; `cardc build` makes one of set files"));
        }
        let cards = pool::read(sources.text(file)).map_err(|cause| input.error(cause))?;
        let (sources, scenarios, refused, diagnostics, for_lints) = Default::default();
        Ok(Self { sources, cards, scenarios, refused, diagnostics, for_lints })
    }

    pub fn game(&self) -> GameKind {
        self.cards.game()
    }

    /// The errors and warnings of reading and compiling, in the order of the files. [`lint`](Self::lint) adds the lints.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// How many cards compiled.
    pub fn card_count(&self) -> usize {
        with_cards!(&self.cards, cards => cards.pool.cards.len())
    }

    pub fn refused(&self) -> &[RefusedCard] {
        &self.refused
    }

    /// The cards that compiled. As JSON, this is a pool file.
    pub fn pool(&self) -> &(impl Serialize + use<>) {
        &self.cards
    }

    /// The name and set of each card that compiled, and then of each that did not.
    pub(crate) fn names(&self) -> impl Iterator<Item = (&str, &str)> {
        let compiled: Vec<_> = with_cards!(&self.cards, cards => {
            cards.pool.cards.iter().map(|card| (card.name.as_str(), card.set.as_str())).collect()
        });
        compiled.into_iter().chain(self.refused.iter().map(|card| (card.name.as_str(), card.set.as_str())))
    }
}
