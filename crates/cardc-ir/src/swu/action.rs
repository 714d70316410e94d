use derive_visitor::{Drive, DriveMut};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Amount, Arena, Aspect, CardType, Extent, Player, Reference, Selector, Share};

/// Something that an effect or a cost does. Its tally is the number of objects that it acted on, unless it says
/// otherwise. A player that stands for several, such as [`Opponent`](crate::Player::Opponent), means each of them.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
#[serde(deny_unknown_fields)]
pub enum Action {
    /// Its tally is the damage dealt.
    Damage(Damage),
    /// The player divides it among their base and units. It can't be prevented. Its tally is the damage dealt.
    IndirectDamage {
        amount: Amount,
        player: Player,
    },
    /// Its tally is the damage healed.
    Heal {
        amount: Extent,
        targets: Selector,
        share: Share,
    },
    /// Of the damage that this replacement effect answers. Its tally is the damage prevented.
    Prevent(Extent),
    /// The damage that this replacement effect answers goes to that object instead.
    Redirect(Reference),
    Defeat(Selector),
    Exhaust(Selector),
    Ready(Selector),
    /// Exhausts that many resources, which is its tally. Only a cost of playing a card has `aspects`, which stand in
    /// for the card's own.
    Pay {
        player: Player,
        amount: Amount,
        aspects: Vec<Aspect>,
    },
    /// From the top of the deck. Each card that is missing deals 3 damage to the player's base.
    Draw {
        player: Player,
        count: Amount,
    },
    /// Their owner draws these cards, from wherever in the deck they are.
    DrawCards(Selector),
    Discard(Selector),
    Move {
        cards: Selector,
        to: Destination,
    },
    Reveal(Selector),
    Look {
        player: Player,
        cards: Selector,
    },
    /// The ability's controller looks at the cards, which are then [searched](super::Fate::Searched), and sees them until
    /// the ability has resolved. Cards from the top of a deck go to its bottom in a random order, and a deck that is
    /// searched whole is shuffled. That is done at once, so what is found is taken from there.
    Search(Selector),
    /// The player makes that many of the token unit with this title.
    Create {
        player: Player,
        token: String,
        count: Amount,
    },
    /// Each of the units gets that many of the token upgrade with this title.
    Give {
        token: String,
        count: Amount,
        to: Selector,
    },
    Capture {
        captor: Reference,
        units: Selector,
    },
    Rescue(Selector),
    TakeControl {
        player: Player,
        objects: Selector,
    },
    /// An upgrade moves to the unit, or a unit becomes an upgrade on it.
    Attach {
        card: Selector,
        to: Reference,
    },
    /// Deploys the leader that has the ability, as a unit or as an upgrade on that unit.
    Deploy {
        onto: Option<Reference>,
    },
    Play(Play),
    Attack(Attack),
    /// The ability's controller resolves one such ability of each object, or all of them.
    Use {
        abilities: Reusable,
        of: Selector,
        all: bool,
    },
    /// Resolves once more the ability whose [use](super::Event::Uses) triggered this one.
    UseAgain,
    /// The ability's controller takes another action after this one.
    ExtraAction,
    LoseGame(Player),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
#[serde(deny_unknown_fields)]
pub struct Damage {
    /// It may mention [`Candidate`](crate::Reference::Candidate), which is each target. All of it is dealt at once.
    pub amount: Extent,
    pub targets: Selector,
    pub share: Share,
    /// The unit that deals it, if that is not the card with the ability. Nothing is dealt if it is not in play.
    pub source: Option<Reference>,
    pub unpreventable: bool,
}

/// A modified Play a Card action (7.1.6), for each card in turn, from wherever it is.
///
/// What the card gains as it is played is a lasting effect that stands before this action. Such an effect of the same
/// ability follows the card into play, and so does a reference to it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
#[serde(deny_unknown_fields)]
pub struct Play {
    pub player: Player,
    pub cards: Selector,
    /// The type as which it must be played. "Play an upgrade" lets a unit be played by Piloting, and "a unit" does not.
    pub card_type: Option<CardType>,
    /// The keyword by which it must be played.
    pub using: Option<String>,
    /// It must be played as an upgrade on such a unit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub onto: Option<Selector>,
    /// Taken from its cost.
    pub discount: Option<Amount>,
    pub free: bool,
    pub ignore_penalty: bool,
    pub enters_ready: bool,
}

/// A modified Attack With a Unit action (7.1.6). It is carried out whole, with its triggers, before the ability goes on.
///
/// What holds "for this attack" is a lasting or delayed effect that stands before this action. It waits for this
/// attack, even within another, and is dropped if there is none. Several attackers attack one after another.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
#[serde(deny_unknown_fields)]
pub struct Attack {
    pub attacker: Selector,
    pub even_if_exhausted: bool,
    /// It can attack only such a unit or base.
    pub target: Option<Selector>,
}

/// A hand or a deck is always the owner's.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
#[serde(deny_unknown_fields)]
pub enum Destination {
    Hand,
    /// The player who moves several cards picks their order, unless it is random.
    Deck {
        position: DeckPosition,
        random_order: bool,
    },
    /// Into play as that player's resource, exhausted.
    Resources(Player),
    /// A unit changes arenas. A unit or leader that is an upgrade is detached, and becomes a ready unit there.
    Arena(Arena),
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, Drive, DriveMut,
)]
pub enum DeckPosition {
    Top,
    Bottom,
}

/// A kind of triggered ability that an effect can use.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, Drive, DriveMut,
)]
pub enum Reusable {
    WhenDefeated,
    /// One whose event is [`ForOpponent`](super::Event::ForOpponent).
    Bounty,
}

/// A choice of something other than objects, a number or a player.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, Drive, DriveMut,
)]
pub enum Pick {
    Arena,
    /// A card's title.
    Name,
    /// Binds a player.
    Opponent,
}
