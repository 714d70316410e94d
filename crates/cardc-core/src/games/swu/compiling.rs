//! Compiling and linting the cards of Unlimited.

use cardc_cards::File;
use cardc_compiler::swu::Lexicon;
use cardc_compiler::{Compiled, Wanted};
use cardc_formats::{CardRecord, SetFile};
use cardc_ir::swu::{KeywordDefinition, Pool, Setting, Swu};
use cardc_lint::{Compilation, Finding};
use cardc_source::Sources;

use super::{face, form};
use crate::Edition;
use crate::authoring::Compiling;
use crate::editor::{Facets, FieldKind};

impl Compiling for Swu {
    const STANDARD_KEYWORDS: &[File] = &[cardc_cards::SWU_KEYWORDS];
    const STARTER: &[File] = &[
        File { name: "cards/set.cards", text: include_str!("starter/set.cards") },
        File { name: "cards/scenarios.cards", text: include_str!("starter/scenarios.cards") },
        File { name: "decks/wardens.txt", text: include_str!("starter/wardens.txt") },
        File { name: "decks/raiders.txt", text: include_str!("starter/raiders.txt") },
    ];
    const USUAL_TYPE: &str = "Unit";
    const FORM: &[(&str, &str, FieldKind)] = form::FIELDS;

    type Lexicon = Lexicon;

    fn compile(sources: &mut Sources, sets: &[SetFile], _: Edition, is_wanted: Wanted) -> Compiled<Self, Lexicon> {
        cardc_compiler::swu::compile(sources, sets, is_wanted)
    }

    fn lint(compilation: Compilation<Self, Lexicon>, is_wanted: Wanted) -> Vec<Finding> {
        cardc_lint::swu::lint(compilation, is_wanted)
    }

    fn declared(_: &Setting) -> [&[String]; 2] {
        [&[], &[]]
    }

    /// No keyword of this game stands after a cost.
    fn assumed_cost(_: &KeywordDefinition, _: &Pool) -> Option<String> {
        None
    }

    fn choices(key: &str) -> Vec<String> {
        form::choices(key)
    }

    fn facets(card: &CardRecord) -> Option<Facets> {
        form::facets(card)
    }

    fn made_up_face(type_line: &str) -> Vec<(&'static str, String)> {
        face::made_up(type_line)
    }
}
