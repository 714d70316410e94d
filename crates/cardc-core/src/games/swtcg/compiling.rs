//! Compiling and linting the cards of the TCG.

use cardc_cards::File;
use cardc_compiler::{Compiled, Lexicon, Wanted};
use cardc_formats::{CardRecord, SetFile};
use cardc_ir::swtcg::{AbilityKind, Definition, KeywordDefinition, Pool, Setting, Swtcg};
use cardc_lint::{Compilation, Finding};
use cardc_source::Sources;

use super::{face, form};
use crate::Edition;
use crate::authoring::Compiling;
use crate::editor::{Facets, FieldKind};

impl Compiling for Swtcg {
    const STANDARD_KEYWORDS: &[File] =
        &[cardc_cards::KEYWORDS, cardc_cards::HOTH_KEYWORDS, cardc_cards::CURRENT_KEYWORDS];
    const STARTER: &[File] = &[
        File { name: "cards/set.cards", text: include_str!("starter/set.cards") },
        File { name: "cards/scenarios.cards", text: include_str!("starter/scenarios.cards") },
        File { name: "decks/dark.txt", text: include_str!("starter/dark.txt") },
        File { name: "decks/light.txt", text: include_str!("starter/light.txt") },
    ];
    const USUAL_TYPE: &str = "Character";
    const FORM: &[(&str, &str, FieldKind)] = form::FIELDS;

    type Lexicon = Lexicon;

    fn compile(sources: &mut Sources, sets: &[SetFile], rules: Edition, is_wanted: Wanted) -> Compiled {
        cardc_compiler::compile(sources, sets, rules, is_wanted)
    }

    fn lint(compilation: Compilation, is_wanted: Wanted) -> Vec<Finding> {
        cardc_lint::lint(compilation, is_wanted)
    }

    fn declared(setting: &Setting) -> [&[String]; 2] {
        [&setting.subtypes, &setting.counters]
    }

    /// A pool keeps this cost only as IR, so it is printed back.
    fn assumed_cost(keyword: &KeywordDefinition, pool: &Pool) -> Option<String> {
        let Definition::Action(played) = &keyword.definition else { return None };
        played.cost.as_ref()?;
        let english = cardc_printer::swtcg::english(&AbilityKind::Played(played.clone()).into(), pool);
        english.split_once(" -> ").map(|(cost, _)| cost.to_owned())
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
