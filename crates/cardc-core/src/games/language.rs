//! What the commands that read cards need from each game.

use cardc_cards::File;
use cardc_ir::swtcg::Edition;
use cardc_ir::{Ability, Card, Pool};
use cardc_playtest::names::Titled;
use cardc_printer::Details;

use crate::GameKind;

/// Each field of a face by name, with no value where the card has none.
pub(crate) type Fields = Vec<(&'static str, Option<String>)>;

/// A game's card text: its example set, and how a card is put into words.
pub(crate) trait Language: Titled {
    const KIND: GameKind;
    const EXAMPLE_SET: &[File];
    const EXAMPLE_DECKS: &[File];

    /// `None` if the game has one edition.
    fn edition(setting: &Self::Setting) -> Option<Edition>;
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
}
