//! Files to one pool.

use std::collections::BTreeMap;

use cardc_compiler::{RefusalKind, Refused};
use cardc_formats::SetFile;
use cardc_ir::swtcg::Edition;
use cardc_source::Sources;
use serde::Serialize;

use crate::games::{AnyCards, with_cards};
use crate::gathered::Gathered;
use crate::scenario::FiledScenario;
use crate::{Diagnostic, GameKind, Input, InputError};

/// Some files, compiled as one pool: the cards that compiled, those that did not, and the scenarios.
#[derive(Debug)]
pub struct Project {
    pub(crate) sources: Sources,
    pub(crate) cards: AnyCards,
    pub(crate) scenarios: Vec<FiledScenario>,
    refused: Vec<RefusedCard>,
    diagnostics: Vec<Diagnostic>,
    pub(crate) for_lints: ForLints,
}

/// What a project keeps only so that it can be linted on demand.
#[derive(Debug)]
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
    /// Compiles set files, `.cards` files and pools together, so that their cards see one another's names. They tell the
    /// game, and must all be of one.
    ///
    /// Only the TCG takes `rules`. Without them, a pool keeps its edition, and all else has the current one. A pool that stands alone under its
    /// own edition is used as it is; any other is compiled again from the text and fields that it keeps.
    pub fn compile(inputs: &[Input], rules: Option<Edition>) -> Result<Self, InputError> {
        Gathered::read(inputs)?.compile(rules)
    }

    /// The example set that is built in.
    pub fn example(game: GameKind, rules: Option<Edition>) -> Result<Self, InputError> {
        Self::compile(&Input::example_set(game), rules)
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

    pub(crate) fn new(sources: Sources, cards: AnyCards, refused: Vec<Refused>, mut for_lints: ForLints) -> Self {
        let scenarios = for_lints.sets.iter_mut().flat_map(take_scenarios).collect();
        let diagnostics: Vec<_> = for_lints.diagnostics.iter().map(|found| Diagnostic::new(found, &sources)).collect();
        let mut errors = BTreeMap::<&str, Vec<Diagnostic>>::new();
        for error in diagnostics.iter().filter(|diagnostic| diagnostic.is_error()) {
            if let Some(card) = &error.card {
                errors.entry(card).or_default().push(error.clone());
            }
        }
        // Namesakes share their errors; a few of those are enough to show why.
        let errors_of = |name: &str| errors.get(name).into_iter().flatten().take(20).cloned().collect();
        let refused = refused.into_iter().map(|card| RefusedCard {
            errors: errors_of(&card.name),
            kind: match card.kind {
                RefusalKind::Mistake => Refusal::Mistake,
                RefusalKind::Wording => Refusal::Wording,
                RefusalKind::Rules => Refusal::Rules,
            },
            name: card.name,
            set: card.set,
            phrases: card.phrases,
        });
        let mut refused: Vec<_> = refused.collect();
        refused.sort_by(|a, b| (&a.set, &a.name).cmp(&(&b.set, &b.name)));
        Self { sources, cards, scenarios, refused, diagnostics, for_lints }
    }
}

fn take_scenarios(set: &mut SetFile) -> Vec<FiledScenario> {
    let scenarios = std::mem::take(&mut set.scenarios);
    // A scenario belongs to the set of the card above it.
    let cards = if scenarios.is_empty() { Vec::new() } else { set.cards.clone() };
    FiledScenario::all_of(SetFile { scenarios, cards, ..SetFile::default() })
}
