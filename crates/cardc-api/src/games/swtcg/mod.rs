//! The Star Wars TCG.

mod face;
mod form;
mod mechanics;
mod menu;
mod play;
mod search;
mod table;

use cardc_cards::File;
use cardc_compiler::{Compiled, Lexicon, Wanted};
use cardc_formats::{CardRecord, SetFile};
use cardc_ir::swtcg::{Ability, AbilityKind, Card, Definition, Edition, Face, KeywordDefinition, Pool, Setting, Swtcg};
use cardc_lint::{Compilation, Finding};
use cardc_printer::Details;
use cardc_source::Sources;

use super::{Fields, Language};
use crate::GameKind;
use crate::editor::{Facets, FieldKind};

impl Language for Swtcg {
    const KIND: GameKind = GameKind::Swtcg;
    const EXAMPLE_SET: &[File] = cardc_cards::EXAMPLE_SET;
    const EXAMPLE_DECKS: &[File] = cardc_cards::EXAMPLE_DECKS;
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

    fn edition(setting: &Setting) -> Option<Edition> {
        Some(setting.rules)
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

    fn flaw(face: &Face) -> Option<&'static str> {
        face.types.is_empty().then_some("has no type")
    }

    fn english(card: &Card, pool: &Pool) -> Vec<String> {
        cardc_printer::swtcg::english_of_card(card, pool)
    }

    fn details(ability: &Ability, pool: &Pool) -> Details {
        cardc_printer::swtcg::details(ability, pool)
    }

    fn printed_text(card: &Card) -> String {
        card.text.clone()
    }

    fn fields(face: &Face) -> Fields {
        face::fields(face).into()
    }

    fn nameless(face: &Face) -> Face {
        Face { title: String::new(), version: None, ..face.clone() }
    }

    fn choices(key: &str) -> Vec<String> {
        form::choices(key)
    }

    fn facets(card: &CardRecord) -> Option<Facets> {
        form::facets(card)
    }

    fn title_of(name: &str) -> &str {
        name.split_once('(').map_or(name, |(title, _)| title)
    }

    fn made_up_face(type_line: &str) -> Vec<(&'static str, String)> {
        face::made_up(type_line)
    }
}
