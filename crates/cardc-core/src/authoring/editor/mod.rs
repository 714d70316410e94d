//! Cards as they are being typed: what the studio and the language server are made of.
//!
//! An [`Editor`] compiles only the cards that it is asked about. The others lend their names and keywords, so it
//! answers quickly even in a large pool, and says the same as [`Project::lint`](crate::Project::lint).
//!
//! ```
//! use cardc_core::Input;
//! use cardc_core::editor::Editor;
//!
//! let card = |text: &str| Input::new("rim.cards", format!("card Raid\n  side: Dark\n  type: Battle\n  | {text}\n"));
//! let mut editor = Editor::open(&[card("Pay 1 Force -> Draw a card.")], None)?;
//! assert!(editor.check("rim.cards")?.is_empty());
//!
//! editor.update(&card("Pay 1 Force -> Draw a crad."))?;
//! assert_eq!(editor.check("rim.cards")?[0].place.words, "crad");
//! # Ok::<(), cardc_core::InputError>(())
//! ```
//!
//! Offsets and ranges count bytes of a file's decoded text, as those of an [`Edit`](crate::Edit) do.

mod check;
mod complete;
mod draft;
mod form;
mod lookup;
mod outline;

use std::collections::{BTreeMap, BTreeSet};

use cardc_compiler::{Assistant, Wanted, fold};
use cardc_formats::{CardRecord, SetFile, read_set};
use cardc_lint::Finding;
use cardc_source::{FileId, Sources};

use crate::authoring::gathered::Gathered;
use crate::games::{AnyCards, Language, with_cards, with_game};
use crate::{Edition, GameKind, Input, InputError};
pub use complete::Completion;
pub use draft::{CheckedDraft, Draft};
pub use form::{Entry, Facets, Field, FieldKind, Form};
pub use lookup::{Definition, Hover};
pub use outline::{Sort, Symbol, SymbolKind, Term};

/// The files of one pool, any of which can be given new content.
#[derive(Debug)]
pub struct Editor {
    sources: Sources,
    sets: Vec<SetFile>,
    /// The first source of each set. Those of pools come last.
    origins: Vec<FileId>,
    /// How many sets are not made from a pool.
    editable: usize,
    ruleset: (GameKind, Edition),
    /// The keywords and the lexicon of the files as they are now, once they have been needed.
    words: Option<AnyCards>,
    checked: BTreeMap<FileId, check::Checked>,
}

/// Some cards, compiled and linted.
struct Analysis {
    cards: AnyCards,
    findings: Vec<Finding>,
}

impl Editor {
    /// Takes what [`Project::compile`](crate::Project::compile) takes.
    pub fn open(inputs: &[Input], rules: Option<Edition>) -> Result<Self, InputError> {
        let mut gathered = Gathered::read(inputs)?;
        let (ruleset, editable) = (gathered.ruleset(rules)?, gathered.sets.len());
        gathered.unpack_pools();
        let Gathered { sources, sets, origins, .. } = gathered;
        Ok(Self { sources, sets, origins, editable, ruleset, words: None, checked: BTreeMap::new() })
    }

    pub fn game(&self) -> GameKind {
        self.ruleset.0
    }

    /// The names of the inputs that are sets or pools.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.origins.iter().map(|file| self.sources.path(*file))
    }

    /// The decoded text of a file, unless it is a spreadsheet or a pool.
    pub fn text(&self, file: &str) -> Option<&str> {
        self.source(file).ok().map(|(_, id)| self.sources.text(id))
    }

    /// Gives the file of the input's name its content.
    pub fn update(&mut self, input: &Input) -> Result<(), InputError> {
        let (set, file) = self.source(&input.name)?;
        input.check_size()?;
        self.sources.replace(file, &input.bytes).map_err(|error| input.error(error.to_string()))?;
        (self.sets[set], self.words) = (read_set(&self.sources, file), None);
        Ok(())
    }

    fn analyse(&self, sources: &mut Sources, is_wanted: Wanted) -> Analysis {
        // Some lints compare a card's meaning with that of its other printings.
        let title = |card: &CardRecord| self.title_key(card.name.text());
        let titles: BTreeSet<_> = self.records().filter(|card| is_wanted(card)).map(title).collect();
        let (cards, _, diagnostics) =
            AnyCards::compile(self.ruleset, sources, &self.sets, &|card| titles.contains(&title(card)));
        Analysis { findings: cards.lint(sources, &self.sets, &diagnostics, is_wanted), cards }
    }

    fn compile(&self, is_wanted: Wanted) -> AnyCards {
        AnyCards::compile(self.ruleset, &mut self.sources.clone(), &self.sets, is_wanted).0
    }

    /// Makes sure of `words`, and gives them with the editor for reading.
    fn with_words<T>(&mut self, read: impl FnOnce(&Self, &AnyCards) -> T) -> T {
        let words = self.words.take().unwrap_or_else(|| self.compile(&|_| false));
        let result = read(self, &words);
        self.words = Some(words);
        result
    }

    fn records(&self) -> impl Iterator<Item = &CardRecord> {
        self.sets.iter().flat_map(|set| &set.cards)
    }

    /// The same for all versions and printings of a card.
    fn title_key(&self, name: &str) -> String {
        fold(with_game!(self.game(), G => G::title_of)(name).split('{').next().unwrap_or(name))
    }

    /// The index of a file's set.
    fn set_of(&self, file: &str) -> Result<usize, InputError> {
        self.files()
            .position(|name| name == file)
            .ok_or_else(|| InputError::new(file, "this file is not among the sets"))
    }

    /// The same with its source, for a file of text.
    fn source(&self, file: &str) -> Result<(usize, FileId), InputError> {
        let set = self.set_of(file)?;
        let is_text = set < self.editable && !self.sources.is_sheet(self.origins[set]);
        is_text.then_some((set, self.origins[set])).ok_or_else(|| InputError::new(file, "this file is not text"))
    }
}

impl AnyCards {
    fn assistant(&self) -> &dyn Assistant {
        with_cards!(self, cards => &*cards.lexicon)
    }
}
