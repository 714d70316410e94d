//! Star Wars: Unlimited.

mod face;
mod form;
mod ids;
mod mechanics;
mod menu;
mod play;
mod search;
mod table;

use cardc_cards::File;
use cardc_compiler::swu::Lexicon;
use cardc_compiler::{Compiled, Wanted};
use cardc_formats::swu::Boxes;
use cardc_formats::{CardRecord, SetFile};
use cardc_ir::swtcg::Edition;
use cardc_ir::swu::{Ability, Card, CardType, Face, KeywordDefinition, Pool, Setting, Swu};
use cardc_lint::{Compilation, Finding};
use cardc_printer::Details;
use cardc_source::Sources;

use super::{Fields, Language};
use crate::GameKind;
use crate::editor::{Facets, FieldKind};

impl Language for Swu {
    const KIND: GameKind = GameKind::Swu;
    const EXAMPLE_SET: &[File] = cardc_cards::SWU_EXAMPLE_SET;
    const EXAMPLE_DECKS: &[File] = cardc_cards::SWU_EXAMPLE_DECKS;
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

    fn edition(_: &Setting) -> Option<Edition> {
        None
    }

    fn declared(_: &Setting) -> [&[String]; 2] {
        [&[], &[]]
    }

    /// No keyword of this game stands after a cost.
    fn assumed_cost(_: &KeywordDefinition, _: &Pool) -> Option<String> {
        None
    }

    fn flaw(face: &Face) -> Option<&'static str> {
        (face.card_type == CardType::Unit && face.arena.is_none()).then_some("is a unit with no arena")
    }

    fn english(card: &Card, pool: &Pool) -> Vec<String> {
        cardc_printer::swu::english_of_card(card, pool)
    }

    fn details(ability: &Ability, pool: &Pool) -> Details {
        cardc_printer::swu::details(ability, pool)
    }

    fn printed_text(card: &Card) -> String {
        let [epic, back] = ["epic", "back"].map(|field| card.fields.get(field).map_or("", String::as_str));
        Boxes::join(&card.text, epic, back, matches!(card.face.card_type, CardType::Leader | CardType::Base))
    }

    fn fields(face: &Face) -> Fields {
        face::fields(face)
    }

    fn nameless(face: &Face) -> Face {
        let mut traits = face.traits.clone();
        traits.sort();
        Face { title: String::new(), subtitle: None, traits, ..face.clone() }
    }

    fn choices(key: &str) -> Vec<String> {
        form::choices(key)
    }

    fn facets(card: &CardRecord) -> Option<Facets> {
        form::facets(card)
    }

    fn title_of(name: &str) -> &str {
        name.split_once(", ").map_or(name, |(title, _)| title)
    }

    fn made_up_face(type_line: &str) -> Vec<(&'static str, String)> {
        face::made_up(type_line)
    }
}
