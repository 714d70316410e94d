use derive_visitor::{Drive, DriveMut};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Amount, Arena, ArenaRef, CardType, Destination, Dice, Extent, Place, Player, Selector, Share, Subordinate,
};

/// A primitive step of an effect or a cost. Its tally is the amount, or the number of objects, that it truly changed.
///
/// As a cost it needs at least one object, and must be able to change each in full: tapping needs an untapped unit.
/// The units in a cost are the payer's own unless its selector names a controller.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
#[serde(deny_unknown_fields)]
pub enum Action {
    /// Nothing happens unless all can be paid. Cost changes apply to it in a cost.
    Pay {
        player: Player,
        resource: Resource,
        amount: Amount,
    },
    /// Build points last until that player's build step ends, or the turn does.
    Gain {
        player: Player,
        resource: Resource,
        amount: Amount,
    },
    Lose {
        player: Player,
        resource: Resource,
        amount: Amount,
    },
    Draw {
        player: Player,
        count: Amount,
    },
    /// From anywhere. A card in play gets its discard chance.
    Discard {
        cards: Selector,
    },
    /// A card that comes into play is controlled by `player`, untapped unless `tapped` says otherwise. A unit that is
    /// in play already keeps its controller, and its state unless `tapped` says otherwise.
    Move {
        player: Player,
        cards: Selector,
        to: Destination,
        tapped: Option<bool>,
    },
    Shuffle {
        player: Player,
    },
    /// `player` looks through those zones of `owner`.
    Search {
        player: Player,
        owner: Player,
        places: Vec<Place>,
    },
    Look {
        player: Player,
        cards: Selector,
    },
    /// Both players see the cards, which stay where they are.
    Reveal {
        player: Player,
        cards: Selector,
    },
    Tap {
        cards: Selector,
    },
    Untap {
        cards: Selector,
    },
    /// Neither taps nor untaps.
    Retreat {
        player: Player,
        units: Selector,
    },
    Damage(Damage),
    /// Lessens the damage that is pending on each unit of `to`, from sources of `from` if given. A choice that is made
    /// for `to` offers only units with such damage. A trigger that resolves before the prevention chance waits for it.
    Prevent {
        extent: Extent,
        to: Selector,
        from: Option<Selector>,
    },
    PutCounters {
        counter: Counter,
        amount: Amount,
        on: Selector,
    },
    RemoveCounters {
        counter: Counter,
        extent: Extent,
        from: Selector,
        share: Share,
    },
    MoveCounters {
        counter: Counter,
        extent: Extent,
        from: Selector,
        to: Selector,
    },
    /// Negates what was just played, if it is one of these. The ability is offered only when it is.
    Disrupt(Vec<Response>),
    /// Dice that are no attack and do no damage. Its tally is their total.
    Roll {
        player: Player,
        dice: Amount,
    },
    /// `player` picks which of the dice just rolled, if they match, are rolled again. `UpTo` includes none.
    Reroll {
        player: Player,
        dice: Dice,
        extent: Extent,
    },
    /// More attack dice are rolled, and join the roll.
    AddDice(Amount),
    /// The attack does that much more damage to its defender. These are not hits, so they cannot be divided.
    AddDamage(Amount),
    /// That unit becomes the defender, if the attacker can attack it.
    Redirect {
        to: Selector,
    },
    /// The attack goes straight to its end.
    EndAttack,
    /// When the current attack and all that waits for its end are over, or at once if there is none, the unit's
    /// controller declares an attack with it on one of `defenders` that it can attack. It does not tap, nor need to be
    /// untapped.
    Attack {
        attacker: Selector,
        defenders: Selector,
        optional: bool,
    },
    /// The arena gets another battle step this turn, when the current step is over.
    RepeatBattle(ArenaRef),
    /// The arena has no battle step this turn, unless that has started.
    SkipBattle(ArenaRef),
    /// The ability's bearer keeps the objects for its other abilities, in place of any that it kept before. It loses one
    /// that moves, unless this same effect moves it.
    Note {
        objects: Selector,
    },
    Win {
        player: Player,
    },
}

/// One source damages each target, and all of it shares one prevention chance.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
#[serde(deny_unknown_fields)]
pub struct Damage {
    pub source: Option<Selector>,
    pub targets: Selector,
    pub amount: Amount,
    /// `amount` is a number of dice, rolled for each target.
    pub dice: bool,
    pub share: Share,
    pub bar: Option<PreventionBar>,
}

/// The damage can't be prevented.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
#[serde(deny_unknown_fields)]
pub struct PreventionBar {
    /// Only this keyword is barred.
    pub keyword: Option<String>,
    /// The bar does not hold for such a target.
    pub except: Option<Selector>,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, Drive, DriveMut,
)]
pub enum Resource {
    Force,
    BuildPoints,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
pub enum Counter {
    Damage,
    Build,
    /// In lower case. It means only what cards say of it.
    Named(String),
    /// Of any type. Whoever removes or moves some picks which, and so does whoever puts some: damage counters,
    /// or a kind that a card in either deck names.
    Any,
}

/// What a disrupt can answer.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
pub enum Response {
    /// Such a Battle card that is played, or Mission or Location that is completed.
    Card(Selector),
    /// An activated ability of such a card.
    Ability(Selector),
    /// An attack by such a unit.
    Attack(Selector),
    Deployment(Selector),
    /// A card or ability that was itself played in a disrupt chance.
    Disrupt,
}

/// A choice of something other than objects, a number or a player.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
#[serde(deny_unknown_fields)]
pub enum Pick {
    Arena(Vec<Arena>),
    Subtype(Vec<String>),
    Type(Vec<CardType>),
    /// Any subtype of a card in either deck.
    AnySubtype,
    /// One of the abilities that are printed on those cards.
    Ability {
        of: Selector,
        activated: bool,
    },
    /// Any title of a card in either deck.
    Title,
    /// Both players bid Force in secret. The higher bidder pays the bid and is bound as a player; the chooser wins a
    /// tie.
    HighestBidder,
    /// No choice: binds that many new Subordinates of the player, which are set aside until the effect moves them. If
    /// the pool has a Subordinate of that title and those stats, they have its side, version and subtypes too.
    Subordinates {
        count: Amount,
        card: Box<Subordinate>,
    },
    /// The same, but the player picks each from the pool's Subordinates that pass the test.
    FromSupply {
        count: Amount,
        among: Selector,
    },
}

impl Counter {
    /// The name of the counters on a Resource, which its text calls just counters.
    pub const RESOURCE: &str = "resource";
}
