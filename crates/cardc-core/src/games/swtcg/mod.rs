//! The Star Wars TCG.

#[cfg(feature = "compiler")]
mod compiling;
mod face;
#[cfg(feature = "compiler")]
mod form;
mod mechanics;
mod menu;
mod play;
mod search;
mod table;

use cardc_cards::File;
use cardc_ir::swtcg::{Ability, Card, Edition, Face, Pool, Setting, Swtcg};
use cardc_printer::Details;

use super::{Fields, Language};
use crate::GameKind;

impl Language for Swtcg {
    const KIND: GameKind = GameKind::Swtcg;
    const EXAMPLE_SET: &[File] = cardc_cards::EXAMPLE_SET;
    const EXAMPLE_DECKS: &[File] = cardc_cards::EXAMPLE_DECKS;

    fn edition(setting: &Setting) -> Option<Edition> {
        Some(setting.rules)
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

    fn title_of(name: &str) -> &str {
        name.split_once('(').map_or(name, |(title, _)| title)
    }
}
