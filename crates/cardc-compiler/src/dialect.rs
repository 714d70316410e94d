//! What the shared passes need of one game's language.

use std::borrow::Cow;

use cardc_formats::CardRecord;
use cardc_ir::{Ability, Game, KeywordDefinition, Parameter, Played};
use cardc_source::Excerpt;

use crate::english::Lowered;
use crate::fields::Fault;
use crate::parse::Line;
use crate::phrasebook::Phrasebook;
use crate::refusal::{Refusal, Slip};
use crate::words::{Lexed, Words};

pub(crate) type Face<D> = <<D as Dialect>::Game as Game>::Face;
/// The abilities of a text, with what should be put right in it.
pub(crate) type Abilities<G> = (Vec<Ability<G>>, Vec<Slip>);

/// A game's language. A value holds the names that the text of one pool can use.
pub(crate) trait Dialect: Sized {
    type Game: Game;

    /// What the heading of a keyword's definition can have before and after the name. The first that fits counts.
    const HEADINGS: &[(Parameter, &str, &str)];

    fn words() -> &'static Words;
    fn examples() -> &'static [cardc_cards::File];
    fn phrasebook() -> &'static Phrasebook;

    /// What the card prints outside its text.
    fn face(record: &CardRecord) -> Result<Face<Self>, Fault>;
    /// All of the card's text.
    fn text(record: &CardRecord) -> Cow<'_, Excerpt>;

    /// The shipped names, and what the cards add.
    fn new<'f>(faces: impl Iterator<Item = &'f Face<Self>>) -> Self;
    /// The error goes on a sentence that begins with the name.
    fn declare_subtype(&mut self, name: &str) -> Result<(), &'static str>;
    fn declare_counter(&mut self, name: &str) -> Result<(), &'static str>;
    fn has_keyword(&self, name: &str) -> bool;
    /// Whether a keyword can be told from the word of the language that is its folded name.
    fn can_share_word(key: &str, parameter: Parameter) -> bool;
    fn add_keyword(&mut self, name: &str, parameter: Parameter);

    /// The names for which the grammar reads a placeholder such as `$sub`, in any order.
    fn spellings<'s>(&'s self, placeholder: &str, face: Option<&'s Face<Self>>) -> Vec<&'s str>;

    /// `face` is that of the card whose text it is; a keyword's definition has none.
    fn lex(&self, text: &str, face: Option<&Face<Self>>) -> Result<Lexed, Refusal>;
    fn lower(lines: &[Line], context: &Context<Self>) -> Lowered<Abilities<Self::Game>>;
    /// The effect of a keyword that stands after a cost, if these abilities define one.
    fn as_action(abilities: &[Ability<Self::Game>]) -> Option<Played<Self::Game>>;
}

/// What a text is read against.
pub(crate) struct Context<'a, D: Dialect> {
    pub vocabulary: &'a D,
    pub keywords: &'a [KeywordDefinition<D::Game>],
    pub face: Option<&'a Face<D>>,
    pub subject: Subject,
}

/// Whose text it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    Card,
    Keyword(Parameter),
}

/// The names that a pool's files declare, sorted.
pub(crate) struct Declared {
    pub subtypes: Vec<String>,
    pub counters: Vec<String>,
}
