//! Files to one pool.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use cardc_compiler::{Compiled, Lexicon, RefusalKind};
use cardc_formats::SetFile;
use cardc_ir::swtcg::{Edition, Pool};
use cardc_source::Sources;
use cardc_swtcg::Library;
use serde::Serialize;

use crate::input::{Content, Stems};
use crate::scenario::FiledScenario;
use crate::{Diagnostic, Input, InputError, pool};

/// Some files, compiled as one pool: the cards that compiled, those that did not, and the scenarios.
#[derive(Debug)]
pub struct Project {
    pub(crate) sources: Sources,
    pub(crate) pool: Pool,
    pub(crate) scenarios: Vec<FiledScenario>,
    refused: Vec<RefusedCard>,
    diagnostics: Vec<Diagnostic>,
    library: OnceLock<Arc<Library>>,
    pub(crate) for_lints: ForLints,
}

/// What a project keeps only so that it can be linted on demand.
#[derive(Debug)]
pub(crate) struct ForLints {
    /// Without their scenarios. Those that were made from pools come last.
    pub sets: Vec<SetFile>,
    /// How many of them a user can edit.
    pub editable: usize,
    pub lexicon: Lexicon,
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

/// Files that are read but not yet compiled.
#[derive(Default)]
pub(crate) struct Gathered {
    pub sources: Sources,
    pub sets: Vec<SetFile>,
    pools: Vec<(String, Pool)>,
    warnings: Vec<cardc_source::Diagnostic>,
}

impl Project {
    /// Compiles set files, `.cards` files and pools together, so that their cards see one another's names.
    ///
    /// Without `rules`, a pool keeps its edition, and all else has the current one. A pool that stands alone under its
    /// own edition is used as it is; any other is compiled again from the text and fields that it keeps.
    pub fn compile(inputs: &[Input], rules: Option<Edition>) -> Result<Self, InputError> {
        Gathered::read(inputs)?.compile(rules)
    }

    /// The example set that is built in.
    pub fn example(rules: Option<Edition>) -> Result<Self, InputError> {
        Self::compile(&cardc_cards::EXAMPLE_SET.iter().map(Input::embedded).collect::<Vec<_>>(), rules)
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
        self.pool.cards.len()
    }

    pub fn refused(&self) -> &[RefusedCard] {
        &self.refused
    }

    /// The cards that compiled. As JSON, this is a pool file.
    pub fn pool(&self) -> &(impl Serialize + use<>) {
        &self.pool
    }

    pub(crate) fn library(&self) -> &Arc<Library> {
        self.library.get_or_init(|| Library::new(self.pool.clone()))
    }

    fn new(sources: Sources, compiled: Compiled, mut sets: Vec<SetFile>, editable: usize) -> Self {
        let scenarios = sets.iter_mut().flat_map(take_scenarios).collect();
        let diagnostics: Vec<_> = compiled.diagnostics.iter().map(|found| Diagnostic::new(found, &sources)).collect();
        let mut errors = BTreeMap::<&str, Vec<Diagnostic>>::new();
        for error in diagnostics.iter().filter(|diagnostic| diagnostic.is_error()) {
            if let Some(card) = &error.card {
                errors.entry(card).or_default().push(error.clone());
            }
        }
        // Namesakes share their errors; a few of those are enough to show why.
        let errors_of = |name: &str| errors.get(name).into_iter().flatten().take(20).cloned().collect();
        let refused = compiled.refused.into_iter().map(|card| RefusedCard {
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
        let for_lints = ForLints { sets, editable, lexicon: compiled.lexicon, diagnostics: compiled.diagnostics };
        Self { sources, pool: compiled.pool, scenarios, refused, diagnostics, library: OnceLock::new(), for_lints }
    }
}

fn take_scenarios(set: &mut SetFile) -> Vec<FiledScenario> {
    let scenarios = std::mem::take(&mut set.scenarios);
    // A scenario belongs to the set of the card above it.
    let cards = if scenarios.is_empty() { Vec::new() } else { set.cards.clone() };
    FiledScenario::all_of(SetFile { scenarios, cards, ..SetFile::default() })
}

impl Gathered {
    pub fn read(inputs: &[Input]) -> Result<Self, InputError> {
        let (mut gathered, mut stems) = (Self::default(), Stems::default());
        for input in inputs {
            match input.read(&mut gathered.sources, &mut stems)? {
                Content::Set(set) => gathered.sets.push(set),
                Content::Pool(pool) => gathered.pools.push((input.name.clone(), pool)),
                Content::PassedOver(warning) => gathered.warnings.extend(warning),
            }
        }
        Ok(gathered)
    }

    pub fn compile(mut self, rules: Option<Edition>) -> Result<Project, InputError> {
        let rules = rules.map_or_else(|| self.rules_of_pools(), Ok)?;
        let editable = self.sets.len();
        let stands_alone = self.sets.is_empty() && self.pools.len() == 1;
        let mut compiled = match self.pools.pop_if(|(_, pool)| stands_alone && pool.setting.rules == rules) {
            Some((_, pool)) => {
                Compiled { pool, refused: Vec::new(), diagnostics: Vec::new(), lexicon: Lexicon::default() }
            }
            None => {
                for (name, pool) in &self.pools {
                    self.sets.push(pool::to_set(name, pool, &self.sets, &mut self.sources));
                }
                cardc_compiler::compile(&mut self.sources, &self.sets, rules)
            }
        };
        compiled.diagnostics.extend(self.warnings);
        Ok(Project::new(self.sources, compiled, self.sets, editable))
    }

    fn rules_of_pools(&self) -> Result<Edition, InputError> {
        let Some((first, pool)) = self.pools.first() else { return Ok(Edition::default()) };
        match self.pools.iter().find(|(_, other)| other.setting.rules != pool.setting.rules) {
            Some((name, _)) => {
                Err(InputError::new(name, format!("this pool has other rules than {first}; say which rules to use")))
            }
            None => Ok(pool.setting.rules),
        }
    }
}
