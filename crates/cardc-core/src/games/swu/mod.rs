//! Star Wars: Unlimited.

#[cfg(feature = "compiler")]
mod compiling;
mod face;
#[cfg(feature = "compiler")]
mod form;
mod ids;
mod mechanics;
mod menu;
mod play;
mod search;
mod table;

use cardc_cards::File;
use cardc_formats::swu::Boxes;
use cardc_ir::swtcg::Edition;
use cardc_ir::swu::{Ability, Card, CardType, Face, Pool, Setting, Swu};
use cardc_printer::Details;

use super::{Fields, Language};
use crate::GameKind;

impl Language for Swu {
    const KIND: GameKind = GameKind::Swu;
    const EXAMPLE_SET: &[File] = cardc_cards::SWU_EXAMPLE_SET;
    const EXAMPLE_DECKS: &[File] = cardc_cards::SWU_EXAMPLE_DECKS;

    fn edition(_: &Setting) -> Option<Edition> {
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

    fn title_of(name: &str) -> &str {
        name.split_once(", ").map_or(name, |(title, _)| title)
    }
}
