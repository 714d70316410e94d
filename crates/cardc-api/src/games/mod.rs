//! What the commands need from each game.
//!
//! Every command is written once, over [`Supported`]. A further game implements it in a folder here, and gets a variant of
//! [`AnyCards`] and an arm in each of the two macros.

mod menu;
mod playable;
mod swtcg;
mod swu;

use std::fmt::Debug;
use std::sync::{Arc, OnceLock};

use cardc_cards::File;
use cardc_compiler::{Compiled, Details};
use cardc_formats::SetFile;
use cardc_ir::swtcg::{Edition, Swtcg};
use cardc_ir::swu::Swu;
use cardc_ir::{Ability, Card, KeywordDefinition, Pool};
use cardc_lint::{Compilation, Finding};
use cardc_playtest::names::Titled;
use cardc_source::{FileId, Sources};
use serde::{Serialize, Serializer};

use crate::{GameKind, Seat};
pub(crate) use menu::Item;
pub(crate) use playable::Playable;

/// Each field of a face by name, with no value where the card has none.
pub(crate) type Fields = Vec<(&'static str, Option<String>)>;

/// A game's card text: how it is compiled, linted and put into words.
pub(crate) trait Language: Titled {
    const KIND: GameKind;
    const EXAMPLE_SET: &[File];
    const EXAMPLE_DECKS: &[File];
    /// The files that the compiler brings to every pool.
    const STANDARD_KEYWORDS: &[File];
    /// The files of a new set: its cards, its scenarios and its decks, each with its path in the project.
    const STARTER: &[File];
    /// The type of a card of which only the text is given.
    const USUAL_TYPE: &str;

    type Lexicon: Debug + Default;

    fn compile(sources: &mut Sources, sets: &[SetFile], rules: Edition) -> Compiled<Self, Self::Lexicon>;
    fn lint(compilation: Compilation<Self, Self::Lexicon>, is_wanted: &dyn Fn(FileId) -> bool) -> Vec<Finding>;

    /// `None` if the game has one edition.
    fn edition(setting: &Self::Setting) -> Option<Edition>;
    /// The subtypes and the counters that a pool's files declared, if it keeps them.
    fn declared(setting: &Self::Setting) -> [&[String]; 2];
    /// The cost that is assumed where a card prints the keyword with none, in English.
    fn assumed_cost(keyword: &KeywordDefinition<Self>, pool: &Pool<Self>) -> Option<String>;
    /// What a face lacks that the engine counts on, as in "has no type".
    fn flaw(face: &Self::Face) -> Option<&'static str>;

    /// One string for each ability.
    fn english(card: &Card<Self>, pool: &Pool<Self>) -> Vec<String>;
    fn details(ability: &Ability<Self>, pool: &Pool<Self>) -> Details;
    /// All text boxes as one, with ` | ` between their lines.
    fn printed_text(card: &Card<Self>) -> String;
    fn fields(face: &Self::Face) -> Fields;
    /// Equal for two faces that differ only in their names, or in an order that means nothing.
    fn nameless(face: &Self::Face) -> Self::Face;
    /// A name without its version, tags or subtitle.
    fn title_of(name: &str) -> &str;
    /// The fields that a card with this type line needs, made up.
    fn made_up_face(type_line: &str) -> Vec<(&'static str, String)>;
}

pub(crate) trait Supported: Language + crate::search::Searched {}

impl<G: Language + crate::search::Searched> Supported for G {}

/// The cards that compiled.
#[derive(Debug)]
pub(crate) struct Cards<G: Supported> {
    pub pool: Pool<G>,
    pub lexicon: G::Lexicon,
    library: OnceLock<Arc<dyn std::any::Any + Send + Sync>>,
}

#[derive(Debug)]
pub(crate) enum AnyCards {
    Swtcg(Cards<Swtcg>),
    Swu(Cards<Swu>),
}

/// Evaluates `$body` with `$cards` as the [`Cards`] of whichever game an [`AnyCards`] holds.
macro_rules! with_cards {
    ($any:expr, $cards:ident => $body:expr) => {
        match $any {
            $crate::games::AnyCards::Swtcg($cards) => $body,
            $crate::games::AnyCards::Swu($cards) => $body,
        }
    };
}

/// Evaluates `$body` with `$game` as the type that a [`GameKind`] stands for.
macro_rules! with_game {
    ($kind:expr, $game:ident => $body:expr) => {
        match $kind {
            $crate::GameKind::Swtcg => {
                type $game = cardc_ir::swtcg::Swtcg;
                $body
            }
            $crate::GameKind::Swu => {
                type $game = cardc_ir::swu::Swu;
                $body
            }
        }
    };
}

/// As [`with_cards`], for the games that have an engine. `$body` is a `Result`.
macro_rules! with_playable {
    ($any:expr, $cards:ident => $body:expr) => {
        match $any {
            $crate::games::AnyCards::Swtcg($cards) => $body,
            $crate::games::AnyCards::Swu(_) => Err($crate::InputError::new("swu", "this game has no engine")),
        }
    };
}

pub(crate) use {with_cards, with_game, with_playable};

impl<G: Supported> Cards<G> {
    pub fn new(pool: Pool<G>, lexicon: G::Lexicon) -> Self {
        Self { pool, lexicon, library: OnceLock::new() }
    }

    fn game(&self) -> GameKind {
        G::KIND
    }

    fn edition(&self) -> Option<Edition> {
        G::edition(&self.pool.setting)
    }
}

impl<G: Playable> Cards<G> {
    pub fn library(&self) -> Arc<G::Library> {
        let kept = Arc::clone(self.library.get_or_init(|| G::library(self.pool.clone())));
        kept.downcast().unwrap_or_else(|_| G::library(self.pool.clone()))
    }

    pub fn seats(&self) -> Vec<Seat> {
        G::seats().map(Seat::at::<G>).collect()
    }

    pub fn formats(&self) -> &'static [&'static str] {
        G::FORMATS
    }
}

impl AnyCards {
    pub fn game(&self) -> GameKind {
        with_cards!(self, cards => cards.game())
    }

    pub fn edition(&self) -> Option<Edition> {
        with_cards!(self, cards => cards.edition())
    }

    /// The cards, if they are of that game.
    pub fn of<G: Supported>(&self) -> Option<&Cards<G>> {
        with_cards!(self, cards => (cards as &dyn std::any::Any).downcast_ref())
    }
}

impl From<Cards<Swtcg>> for AnyCards {
    fn from(cards: Cards<Swtcg>) -> Self {
        Self::Swtcg(cards)
    }
}

impl From<Cards<Swu>> for AnyCards {
    fn from(cards: Cards<Swu>) -> Self {
        Self::Swu(cards)
    }
}

/// As a pool file.
impl Serialize for AnyCards {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        with_cards!(self, cards => cards.pool.serialize(serializer))
    }
}

/// The fields that have a value.
pub(crate) fn filled(fields: Fields) -> Vec<(&'static str, String)> {
    fields.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
}

pub(crate) fn as_map<S: Serializer>(fields: &[(&'static str, String)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(fields.iter().map(|(name, value)| (name, value)))
}
