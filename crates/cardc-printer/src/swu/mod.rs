//! The English of Unlimited. It is the game's own wording, but says "the chosen unit" where a card says "it".

mod abilities;
mod actions;
mod amounts;
mod conditions;
mod continuous;
mod effects;
mod events;
mod heads;
mod names;
mod nouns;
mod playing;
mod qualifiers;
mod rules;

use cardc_ir::swu::{Ability, AbilityKind, Card, CardType, Effect, Face, Player, Pool, Timing, Works};

use crate::Details;
pub use actions::participle;
use names::Names;

/// The English of an ability of a unit.
pub fn english(ability: &Ability, pool: &Pool) -> String {
    Printer::new(pool, None, ability.works).line(ability)
}

/// The English of each of the card's abilities, each with the heading of its side.
pub fn english_of_card(card: &Card, pool: &Pool) -> Vec<String> {
    card.abilities.iter().map(|ability| Printer::new(pool, Some(&card.face), ability.works).line(ability)).collect()
}

pub fn details(ability: &Ability, pool: &Pool) -> Details {
    let mut printer = Printer::new(pool, None, ability.works);
    printer.ability(ability);
    let (window, limit) = match &ability.kind {
        AbilityKind::Played(played) => match played.timing {
            Timing::Event => (Some("as the event is played"), None),
            Timing::Action { once_each_round, any_player } => (
                Some(if any_player { "as any player's action" } else { "as your action" }),
                once_each_round.then_some("once each round"),
            ),
            Timing::EpicAction => (Some("as your action"), Some("once in a game")),
        },
        AbilityKind::Triggered(trigger) => (None, trigger.once_per_turn.then_some("once each round")),
        AbilityKind::Keyword(_) | AbilityKind::Static(_) | AbilityKind::Frame(_) => (None, None),
    };
    let works = match ability.works {
        Works::Normally => None,
        Works::Deployed => Some("while deployed as a unit"),
        Works::AsUpgrade => Some("while in play as an upgrade"),
        Works::WhilePlayed => Some("while the card is being played"),
        Works::InDiscardPile => Some("in the discard pile"),
        Works::InResources => Some("as a resource"),
    };
    let [window, limit, works] = [window, limit, works].map(|words| words.map(str::to_owned));
    Details { window, limit, works, targets: printer.targets }
}

#[derive(Clone)]
struct Printer<'a> {
    pool: &'a Pool,
    /// The noun after "this".
    this: &'static str,
    works: Works,
    /// The player to whom a verb with no subject speaks.
    actor: Player,
    mood: Mood,
    names: Names<'a>,
    /// What the choices so far have been among.
    targets: Vec<String>,
    /// The step with whose words the ability ends.
    ending: Option<&'a Effect>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mood {
    /// "A unit" is a choice.
    Effect,
    /// The effect is a constant ability, and needs no duration.
    Static,
    /// A condition, an amount or an event, in which "a unit" is any unit.
    Test,
}

impl<'a> Printer<'a> {
    fn new(pool: &'a Pool, face: Option<&Face>, works: Works) -> Self {
        let this = match (works, face.map_or(CardType::Unit, |face| face.card_type)) {
            (Works::AsUpgrade, _) | (_, CardType::Upgrade) => "upgrade",
            (Works::Deployed, _) | (_, CardType::Unit) => "unit",
            (_, CardType::Event) => "event",
            (_, CardType::Leader) => "leader",
            (_, CardType::Base) => "base",
        };
        Self {
            pool,
            this,
            works,
            actor: Player::You,
            mood: Mood::Effect,
            names: Names::default(),
            targets: Vec::new(),
            ending: None,
        }
    }

    fn in_mood<T>(&mut self, mood: Mood, print: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.mood, mood);
        let printed = print(self);
        self.mood = outer;
        printed
    }

    fn speaking_to<T>(&mut self, actor: &Player, print: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.actor, actor.clone());
        let printed = print(self);
        self.actor = outer;
        printed
    }
}
