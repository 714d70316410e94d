//! The English of the TCG.
//!
//! The printer keeps the structure of the IR and names things outright: "the chosen unit" where a card says "it", and
//! [brackets] where plain English could be read in two ways.

mod abilities;
mod actions;
mod amounts;
mod choices;
mod conditions;
mod continuous;
mod details;
mod effects;
mod events;
mod heads;
mod keywords;
mod names;
mod nouns;
mod qualifiers;
mod rules;
mod subordinates;
mod time;

use cardc_ir::swtcg::{Ability, AbilityKind, Card, Face, KeywordDefinition, Mode, Player, Pool};

pub use actions::tally_verb;
pub use details::details;
use names::Names;
pub use nouns::vehicle;

/// The English of an ability of a unit.
pub fn english(ability: &Ability, pool: &Pool) -> String {
    Printer::new(pool, None).ability(ability)
}

/// The English of each of the card's abilities.
pub fn english_of_card(card: &Card, pool: &Pool) -> Vec<String> {
    let is_way =
        |ability: &Ability| matches!(&ability.kind, AbilityKind::Played(played) if played.timing.mode == Mode::Card);
    let line = |(index, ability)| {
        let or = if is_way(ability) && card.abilities[..index].iter().any(is_way) { "Or: " } else { "" };
        format!("{or}{}", Printer::new(pool, Some(&card.face)).ability(ability))
    };
    card.abilities.iter().enumerate().map(line).collect()
}

#[derive(Clone)]
struct Printer<'a> {
    keywords: &'a [KeywordDefinition],
    face: Option<&'a Face>,
    /// Whether the text belongs to another card, as in quotes.
    granted: bool,
    /// The player to whom a verb with no subject speaks.
    actor: Player,
    /// Whether the clause is a cost or follows "may", where "pay X" lets the player name X.
    optional: bool,
    /// Whether the latest trigger is on damage that would be done.
    damage_is_pending: bool,
    names: Names,
    /// What the choices so far have been among.
    targets: Vec<String>,
}

impl<'a> Printer<'a> {
    fn new(pool: &'a Pool, face: Option<&'a Face>) -> Self {
        let (names, targets) = (Names::default(), Vec::new());
        Self {
            keywords: &pool.keywords,
            face,
            granted: false,
            actor: Player::You,
            optional: false,
            damage_is_pending: false,
            names,
            targets,
        }
    }
}
