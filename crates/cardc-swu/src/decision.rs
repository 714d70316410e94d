//! What a game asks of its players, and where else it stops.

use std::sync::Arc;

use cardc_interp::{CardId, Seat, Source};
use cardc_ir::swu::Arena;
use serde::{Deserialize, Serialize};

use crate::Step;

/// A choice that one player must make. It is answered with an index into `options`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Decision {
    pub player: Seat,
    pub context: Context,
    /// Never empty.
    pub options: Vec<Move>,
    /// The index of what a player does who says nothing: pass, decline, stop picking, take the only option, keep the
    /// listed order. `None` for an open choice.
    pub default: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Context {
    /// The player's turn: `Play`, `Attack`, `Use`, `TakeInitiative`, `Pass`.
    Action,
    /// Which of the player's waiting abilities comes next: `Resolve`.
    Triggers,
    /// An effect asks, or the rules do if there is no `source`.
    Question { source: Option<Source>, keyword: Option<Arc<str>>, question: Question },
}

/// Things are picked one at a time. Where a question has `picked`, it counts the picks so far, so above 0 the decision
/// continues the one before it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Question {
    /// Who begins with the initiative: `Player`.
    FirstPlayer,
    /// `Accept` for a new hand, `Decline` to keep this one.
    Mulligan,
    /// Cards of the hand to make resources, in setup or the regroup phase: `Card`, and `Done` once there are enough.
    Resource { picked: u32, min: u32, max: u32 },
    /// Whose waiting abilities resolve first: `Player`.
    FirstToResolve,
    /// A "may", or an "unless" cost: `Accept`, `Decline`.
    May,
    /// From `min` to `max` cards in all: `Card`, `Hidden`, and `Done` once there are enough.
    Cards { picked: u32, min: u32, max: u32 },
    /// Which card comes next on a deck, from the top down: `Card`.
    Order { picked: u32 },
    /// One of the options of a "choose one" or a cost: `Option`.
    OneOf,
    /// `Number`.
    Number,
    /// How to share out what is `left`: `Assign`, and `Done` if some may be left over.
    Divide { share: Share, picked: u32, left: u32 },
    /// An attack that an effect gives: `Attack`.
    Attack,
    /// How to play the card that an effect plays: `Play`.
    Play,
    /// Units to defeat so that `card` costs less: `Card`, and `Done` once the rest can be paid.
    Exploit { card: CardId, picked: u32, max: u32 },
    /// Which of several replacement effects on `card` comes first: `Resolve`.
    Replacement(CardId),
    /// Which ability an effect uses: `Resolve`.
    Ability,
    /// Which copy of a unique card is defeated: `Card`.
    Duplicate,
    /// `Arena`.
    Arena,
    /// `Player`.
    Player,
    /// The name of a card, or another word: `Name`.
    Name,
}

/// The modified action to which a question leads straight on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Errand {
    Attack,
    Play,
}

/// What is shared out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Share {
    Damage,
    IndirectDamage,
    Healing,
}

/// One option of a [`Decision`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Move {
    Pass,
    TakeInitiative,
    Accept,
    Decline,
    /// Pick no more.
    Done,
    Play(Play),
    /// The `defender` is a unit or a base.
    Attack {
        attacker: CardId,
        defender: CardId,
    },
    /// An action ability, such as the one that deploys a leader.
    Use(Usable),
    /// A triggered ability, delayed effect or replacement effect of `card`.
    Resolve {
        card: CardId,
        source: Source,
        keyword: Option<Arc<str>>,
    },
    Card(CardId),
    /// A card that the player cannot see, by its place among the options.
    Hidden(u32),
    Number(u32),
    /// Counted from 0 in the order of the text.
    Option(usize),
    Assign {
        to: CardId,
        amount: u32,
    },
    Arena(Arena),
    Player(Seat),
    Name(String),
}

/// One way to play a card.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Play {
    pub card: CardId,
    /// The unit that it goes on, if it is played as an upgrade.
    pub on: Option<CardId>,
    /// The resources that it takes, before any units are exploited.
    pub cost: u32,
    /// The keyword that lets it be played this way.
    pub keyword: Option<Arc<str>>,
    /// Which of the rules that let the card be played in another way is used.
    pub way: Option<u8>,
}

/// An action ability that can be used now.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Usable {
    /// The card that has it. It is a granted ability if `source` names another card.
    pub card: CardId,
    pub source: Source,
    /// The keyword from whose definition it comes.
    pub keyword: Option<Arc<str>>,
    /// Its index in [`Game::abilities`](crate::Game::abilities) of `card`.
    pub index: usize,
    /// Its effect can deploy a leader.
    pub deploys: bool,
    /// Its condition is false, so that it would only be paid for or used up (6.4.0.F).
    pub is_idle: bool,
}

/// Where a pausing game stops without a decision. [`Game::resume`](crate::Game::resume) goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Checkpoint {
    /// What triggers at the start of the phase has resolved. In the regroup phase, no card is drawn yet.
    StepStarted(Step),
    /// An attack is over, with all that it triggered.
    AttackEnded,
    /// A player's action is over, with all that it triggered. A pass is an action.
    ActionEnded,
    /// The phase's effects have expired, and what triggers at its end has resolved.
    StepEnded(Step),
}

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    Won(Seat),
    /// Both players lost at once.
    Draw,
    /// The effects of these cards set one another off without end.
    EndlessLoop(Vec<CardId>),
}

impl Context {
    /// Whether it is a player's turn, and not part of something that is under way.
    pub fn is_main(&self) -> bool {
        *self == Self::Action
    }

    pub fn question(&self) -> Option<&Question> {
        if let Self::Question { question, .. } = self { Some(question) } else { None }
    }
}
