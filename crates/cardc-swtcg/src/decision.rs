//! What a game asks of its players, and where else it stops.

use std::sync::Arc;

use cardc_ir::swtcg::{Arena, CardType, Side};
use serde::{Deserialize, Serialize};

use crate::{CardId, Source, Step};

/// A choice that one player must make. It is answered with an index into `options`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Decision {
    pub player: Side,
    pub context: Context,
    /// Never empty.
    pub options: Vec<Move>,
    /// The index of what a player does who says nothing: pass, decline, stop picking, tap without attacking, take the
    /// only option, keep the listed order, prevent the most, not raise. `None` for an open choice.
    pub default: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Context {
    /// Putting units into battle before the first turn: `Deploy`, `Build`, or `Pass` to stop for good.
    Setup,
    /// The build step: `Build`, `Deploy`, `Complete`, `Relocate`, `Pilot`, `Equip`, `Detach`, `Rearrange`, `Use`,
    /// `Play`, or `Pass` to end the step.
    Build,
    /// The retreat step: `Retreat`, or `Pass` to end the step.
    Retreat,
    /// It is the turn of the player's fastest untapped units: `Attack`, `Tap`, `TakeTurn`, `Use`, `Play`.
    WouldAttack,
    /// A chance to play or pass: `Play`, `Use`, `Deploy` or `Complete` for Force, `Pass`.
    Chance(Chance),
    /// Which held trigger comes next: `Resolve`, `Draw`.
    Triggers,
    /// An effect asks, or the rules do if there is no `source`.
    Question { source: Option<Source>, keyword: Option<Arc<str>>, question: Question },
}

/// A chance to play or pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Chance {
    /// As the current step starts.
    Start,
    General,
    Attack,
    Reroll,
    Prevention,
    Disrupt,
    Discard,
    /// A unit has come into an arena.
    Arrival,
    /// As the current step ends.
    End,
}

/// Things are picked one at a time. Where a question has `picked`, it counts the picks so far, so above 0 the decision
/// continues the one before it. A range of over 1,000 numbers is offered as its lowest 999 and its highest.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Question {
    /// Cards to discard and replace: `Card`, `Done`.
    Mulligan { picked: u32 },
    /// A "may", or an "unless" cost: `Accept`, `Decline`.
    May,
    /// From `min` to `max` cards in all: `Card`, `Hidden`, and `Done` once there are enough.
    Cards { picked: u32, min: u32, max: u32 },
    /// Which card comes next, such as onto a deck or to be rolled against: `Card`, `Hidden`.
    Order { picked: u32 },
    /// One of the options of a "choose one" or a cost: `Option`.
    OneOf,
    /// `Number`.
    Number,
    /// How much damage to prevent on that unit: `Number`.
    Prevent(CardId),
    /// Which of several instances of pending damage to lessen: `Damage`.
    Instance,
    /// How many build counters to put on that card: `Number`.
    BuildCounters(CardId),
    /// The player's total bid in the contest of these cards: `Number`. The lowest is no raise.
    Bid { own: CardId, other: CardId, other_bid: u32 },
    /// A bid that the other player does not see: `Number`.
    SecretBid,
    /// Which contest comes first: `Card`, the Dark Side's of each pair.
    Contest,
    /// Dice to roll again, `max` in all: `Die`, and `Done` once there are enough.
    Reroll { picked: u32, max: u32 },
    /// Hits to move from the defender to one other unit: `Assign`, or `Done` to move none.
    DivideHits,
    /// How to share out the `left` damage, dice or counters: `Assign`.
    Divide { picked: u32, left: u32 },
    /// An attack that an effect offers: `Attack`, and `Decline` if it is optional.
    Attack,
    /// Whether to complete a Trap whose trigger has happened: `Complete`, `Decline`.
    Trap,
    /// `Arena`.
    Arena,
    /// `Player`.
    Player,
    /// `Type`.
    Type,
    /// A subtype, a title or a kind of counter: `Name`.
    Name,
    /// Whether to leave that unit tapped in the untap step: `Accept`, `Decline`.
    StayTapped(CardId),
    /// Which of two unique cards of one name to give up: `Card`. The dearer one costs the difference in Force.
    Duplicate,
    /// Which Pilot or Equipment leaves a unit that carries too many: `Card`.
    Unload(CardId),
}

/// One option of a [`Decision`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Move {
    Pass,
    Accept,
    Decline,
    /// Pick no more.
    Done,
    Attack {
        attacker: CardId,
        defender: CardId,
    },
    /// Tap the unit instead of attacking.
    Tap(CardId),
    /// Of several equally fast units, let this one go next. It stands in for the `Attack` and `Tap` of a unit whose
    /// turn sets off a trigger; they are offered once the trigger has resolved.
    TakeTurn(CardId),
    /// Play a Battle card. `ability` indexes its printed abilities.
    Play {
        card: CardId,
        ability: usize,
        enhanced: bool,
        /// As in a [`Price`].
        way: Option<u8>,
    },
    Use(Usable),
    /// Play the ability that attaches the Equipment, with `unit` as its choice. A pausing game also offers it as a
    /// `Use`, which then asks for the unit.
    Equip {
        ability: Usable,
        unit: CardId,
    },
    /// Put build counters on a card from the hand or a partially built one. A question asks how many, except in setup,
    /// where it takes all that are left.
    Build(CardId),
    /// Deploy a unit from the hand or the build zone, spending just what is needed. In setup, put it into battle.
    Deploy {
        card: CardId,
        to: Spot,
        price: Price,
    },
    /// Complete a Mission (`to` is `None`), a Location or an Equipment, spending just what is needed.
    Complete {
        card: CardId,
        to: Option<Spot>,
        enhanced: bool,
        price: Price,
    },
    /// Move a unit into an arena, or a Pilot off its unit: `to` is an arena or the build zone.
    Relocate {
        card: CardId,
        to: Spot,
    },
    Pilot {
        pilot: CardId,
        unit: CardId,
    },
    Detach(CardId),
    /// Bring a card to the top of its stack.
    Rearrange {
        card: CardId,
        price: Price,
    },
    Retreat(CardId),
    /// Resolve a held trigger of `card`.
    Resolve {
        card: CardId,
        source: Source,
        keyword: Option<Arc<str>>,
    },
    /// Take the build step's draw, which is pooled with the triggers of its start.
    Draw,
    Card(CardId),
    /// A card that the player cannot see, by its place among the options.
    Hidden(u32),
    Number(u32),
    /// Counted from 0 in the order of the text.
    Option(usize),
    /// A die that shows this face.
    Die(u8),
    Assign {
        to: CardId,
        amount: u32,
    },
    Damage(Pending),
    Arena(Arena),
    Player(Side),
    Type(CardType),
    Name(String),
}

/// An activated ability that can be played now.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Usable {
    /// The card that has it. It is a granted ability if `source` names another card.
    pub card: CardId,
    pub source: Source,
    /// The keyword after its cost, or the one from whose definition it comes.
    pub keyword: Option<Arc<str>>,
    /// Its index in [`Game::abilities`](crate::Game::abilities) of `card`.
    pub index: usize,
}

/// Where a card is deployed, completed or moved to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Spot {
    Arena(Arena),
    BuildZone,
    OnTop(CardId),
    Beneath(CardId),
}

/// What a move costs now, beyond the build counters that are already on the card.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Price {
    pub build_points: u32,
    pub force: u32,
    /// Which of the rules that let the card be played in another way is used.
    pub way: Option<u8>,
}

/// An instance of damage that can still be prevented.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Pending {
    pub source: Option<CardId>,
    pub target: CardId,
    pub amount: u32,
}

/// Where a pausing game stops without a decision. [`Game::resume`](crate::Game::resume) goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Checkpoint {
    /// The step's start-of-step effects are done, with its start chance and any contests. For the ready phase that is
    /// before anything untaps.
    StepStarted(Step),
    /// An attack is over, even a disrupted one, with all that waits for its end, but before an attack that follows
    /// from it.
    AttackEnded,
    StepEnded(Step),
    /// After the check for a winner. [`Game::outcome`](crate::Game::outcome) already has the winner, if there is one.
    TurnEnded,
}

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    Won(Side),
    /// The effects of these cards set one another off without end.
    EndlessLoop(Vec<CardId>),
    /// A roll of `needed` dice found only `left` scripted ones.
    OutOfDice {
        needed: u32,
        left: u32,
    },
}

impl Context {
    /// Whether it is one of a step's main decisions, and not part of something that is under way.
    pub fn is_main(&self) -> bool {
        match self {
            Self::Setup | Self::Build | Self::Retreat | Self::WouldAttack => true,
            Self::Chance(chance) => *chance == Chance::General,
            Self::Question { question, .. } => matches!(question, Question::Mulligan { picked: 0 }),
            Self::Triggers => false,
        }
    }

    pub fn question(&self) -> Option<&Question> {
        if let Self::Question { question, .. } = self { Some(question) } else { None }
    }
}

impl Chance {
    pub fn name(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::General => "general",
            Self::Attack => "attack",
            Self::Reroll => "reroll",
            Self::Prevention => "prevention",
            Self::Disrupt => "disrupt",
            Self::Discard => "discard",
            Self::Arrival => "arrival",
            Self::End => "end",
        }
    }
}

impl Price {
    pub(crate) fn of_points(build_points: u32) -> Self {
        Self { build_points, ..Self::default() }
    }
}
