//! What the commands that read cards need from each game.

use std::fmt::Debug;

use cardc_cards::File;
use cardc_compiler::{Assistant, Compiled, Wanted};
use cardc_formats::{CardRecord, SetFile};
use cardc_ir::swtcg::Edition;
use cardc_ir::{Ability, Card, KeywordDefinition, Pool};
use cardc_lint::{Compilation, Finding};
use cardc_playtest::names::Titled;
use cardc_printer::Details;
use cardc_source::Sources;

use crate::GameKind;
use crate::editor::{Facets, FieldKind};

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
    /// The values that the game itself gives the field with this key.
    fn choices(key: &str) -> Vec<String>;

    /// `None` while a field is at fault.
    fn facets(card: &CardRecord) -> Option<Facets>;

    /// A name without its version, tags or subtitle.
    fn title_of(name: &str) -> &str;
    /// The fields that a card with this type line needs, made up.
    fn made_up_face(type_line: &str) -> Vec<(&'static str, String)>;
}
