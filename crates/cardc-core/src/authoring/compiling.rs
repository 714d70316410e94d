//! What compiling needs from each game, and a project made of its result.

use std::collections::BTreeMap;
use std::fmt::Debug;

use cardc_cards::File;
use cardc_compiler::{Assistant, Compiled, RefusalKind, Refused, Wanted};
use cardc_formats::{CardRecord, SetFile};
use cardc_ir::{KeywordDefinition, Pool};
use cardc_lint::{Compilation, Finding};
use cardc_source::{Diagnostic, Sources};

use super::editor::{Facets, FieldKind};
use super::gathered::Gathered;
use crate::games::{AnyCards, Cards, Language, with_game};
use crate::project::ForLints;
use crate::scenario::FiledScenario;
use crate::{Edition, GameKind, Input, InputError, Project, Refusal, RefusedCard};

pub(crate) trait Compiling: Language {
    /// The files that the compiler brings to every pool.
    const STANDARD_KEYWORDS: &[File];
    /// The files of a new set: its cards, its scenarios and its decks, each with its path in the project.
    const STARTER: &[File];
    /// The type of a card of which only the text is given.
    const USUAL_TYPE: &str;
    /// The usual fields of a card, in the order of a form.
    const FORM: &[(&str, &str, FieldKind)];

    type Lexicon: Assistant + Debug + Default + Send + Sync;

    fn compile(
        sources: &mut Sources,
        sets: &[SetFile],
        rules: Edition,
        is_wanted: Wanted,
    ) -> Compiled<Self, Self::Lexicon>;

    fn lint(compilation: Compilation<Self, Self::Lexicon>, is_wanted: Wanted) -> Vec<Finding>;

    /// The subtypes and the counters that a pool's files declared, if it keeps them.
    fn declared(setting: &Self::Setting) -> [&[String]; 2];

    /// The cost that is assumed where a card prints the keyword with none, in English.
    fn assumed_cost(keyword: &KeywordDefinition<Self>, pool: &Pool<Self>) -> Option<String>;

    /// The values that the game itself gives the field with this key.
    fn choices(key: &str) -> Vec<String>;

    /// `None` while a field is at fault.
    fn facets(card: &CardRecord) -> Option<Facets>;

    /// The fields that a card with this type line needs, made up.
    fn made_up_face(type_line: &str) -> Vec<(&'static str, String)>;
}

impl AnyCards {
    /// Gives the refused cards and the diagnostics too.
    pub fn compile(
        (game, rules): (GameKind, Edition),
        sources: &mut Sources,
        sets: &[SetFile],
        is_wanted: Wanted,
    ) -> (Self, Vec<Refused>, Vec<Diagnostic>) {
        with_game!(game, G => {
            let Compiled { pool, refused, diagnostics, lexicon } = G::compile(sources, sets, rules, is_wanted);
            (Cards::new(pool, lexicon).into(), refused, diagnostics)
        })
    }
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

    pub(crate) fn new(sources: Sources, cards: AnyCards, refused: Vec<Refused>, mut for_lints: ForLints) -> Self {
        let scenarios = for_lints.sets.iter_mut().flat_map(take_scenarios).collect();
        let diagnostics: Vec<_> =
            for_lints.diagnostics.iter().map(|found| crate::Diagnostic::new(found, &sources)).collect();
        let mut errors = BTreeMap::<&str, Vec<_>>::new();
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
