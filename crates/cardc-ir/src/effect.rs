use derive_visitor::{Drive, DriveMut};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Amount, Condition, Continuous, Duration, Game, Keyword, Player, Selector, Slot, Triggered};

/// Something that happens once. An effect does as much as it can; a cost does all or is not paid.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
#[serde(bound = "", deny_unknown_fields)]
pub enum Effect<G: Game> {
    /// In order. It never holds exactly one effect, nor another sequence.
    Sequence(Vec<Effect<G>>),
    /// The only way in which a player picks something for an action to act on.
    Choose {
        player: Player<G>,
        choice: Choice<G>,
        slot: Slot,
        /// An option is legal only if this holds with `slot` bound to it, and to it with all that was picked before it.
        such_that: Option<Box<Condition<G>>>,
    },
    /// `player` decides whether `effect` happens. It is offered only if it could be paid as a cost or, where nothing
    /// hangs on it, if its first step could. "Unless" is a `May` with only `otherwise`.
    May {
        player: Player<G>,
        effect: Box<Effect<G>>,
        then: Option<Box<Effect<G>>>,
        otherwise: Option<Box<Effect<G>>>,
    },
    /// `cost` is paid if it can be paid in full, and then `then` happens.
    Must {
        cost: Box<Effect<G>>,
        then: Option<Box<Effect<G>>>,
    },
    If {
        condition: Condition<G>,
        then: Box<Effect<G>>,
        otherwise: Option<Box<Effect<G>>>,
    },
    /// `player` picks one. In a cost, only those that can be paid are offered.
    OneOf {
        player: Player<G>,
        options: Vec<Effect<G>>,
    },
    /// Once for each object that is selected at the start, with `slot` bound to it.
    ForEach {
        objects: Selector<G>,
        slot: Slot,
        effect: Box<Effect<G>>,
    },
    /// Once, and again until the condition holds after it.
    Repeat {
        effect: Box<Effect<G>>,
        until: Condition<G>,
    },
    /// Once for each player, in the game's order of precedence, with `slot` bound to that player.
    ForEachPlayer {
        slot: Slot,
        effect: Box<Effect<G>>,
    },
    /// Keeps the slots. A [`Modifier::Objects`](crate::Modifier::Objects) keeps the objects and amounts that it finds
    /// now; a rule keeps its amounts but selects afresh. Conditions are always tested afresh.
    Lasting {
        continuous: Box<Continuous<G>>,
        duration: Duration<G>,
    },
    /// Waits for later events, with a copy of the slots, whatever becomes of its source.
    Delayed {
        trigger: Box<Triggered<G>>,
        /// If false, it goes away when it has triggered.
        repeats: bool,
        expires: Duration<G>,
    },
    /// Cancels the event that is about to happen and that this ability answers.
    Instead,
    /// The effect of a [`Definition::Action`](crate::Definition::Action).
    Keyword(Keyword<G>),
    /// In a keyword's definition, the effect or cost that the card prints.
    Parameter,
    Do(G::Action),
    /// Does `action`, and binds `slot` to how much it did: damage prevented, cards discarded, the total of a roll.
    /// For a payment that is the unchanged cost.
    Tally {
        action: G::Action,
        slot: Slot,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
#[serde(bound = "", deny_unknown_fields)]
pub enum Choice<G: Game> {
    /// Binds a list. If there are too few, an effect takes all that there are. Choosing among cards that the player
    /// cannot see shows nothing of them.
    Objects {
        among: Selector<G>,
        count: Count<G>,
        at_random: bool,
    },
    /// Binds a number, 0 or more. In a cost, only numbers that leave the rest payable are offered.
    Number {
        up_to: Option<Amount<G>>,
    },
    Player,
    Game(G::Choice),
}

/// How many objects a choice takes.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
#[serde(bound = "")]
pub enum Count<G: Game> {
    Exactly(Amount<G>),
    UpTo(Amount<G>),
    /// "Any number" is at least 0.
    AtLeast(Amount<G>),
    Between(Amount<G>, Amount<G>),
}

impl<G: Game> Effect<G> {
    /// The effects in order, in the one form that the IR allows.
    pub fn sequence(effects: impl IntoIterator<Item = Self>) -> Self {
        let effects = effects.into_iter();
        let mut steps = Vec::with_capacity(effects.size_hint().0);
        effects.for_each(|step| if let Self::Sequence(inner) = step { steps.extend(inner) } else { steps.push(step) });
        match <[Self; 1]>::try_from(steps) {
            Ok([only]) => only,
            Err(steps) => Self::Sequence(steps),
        }
    }

    /// The steps of a sequence, or this effect alone.
    pub fn steps(&self) -> &[Self] {
        if let Self::Sequence(steps) = self { steps } else { std::slice::from_ref(self) }
    }

    pub fn into_steps(self) -> Vec<Self> {
        if let Self::Sequence(steps) = self { steps } else { vec![self] }
    }

    /// The action, if this effect is one.
    pub fn action(&self) -> Option<&G::Action> {
        if let Self::Do(action) | Self::Tally { action, .. } = self { Some(action) } else { None }
    }

    /// The effects directly inside this one that happen as it resolves, so not that of a delayed trigger.
    pub fn branches(&self) -> Vec<&Self> {
        match self {
            Self::Sequence(effects) | Self::OneOf { options: effects, .. } => effects.iter().collect(),
            Self::May { effect, then, otherwise, .. } => {
                [Some(&**effect), then.as_deref(), otherwise.as_deref()].into_iter().flatten().collect()
            }
            Self::Must { cost: first, then: second } | Self::If { then: first, otherwise: second, .. } => {
                [Some(&**first), second.as_deref()].into_iter().flatten().collect()
            }
            Self::ForEach { effect, .. } | Self::Repeat { effect, .. } | Self::ForEachPlayer { effect, .. } => {
                vec![effect]
            }
            Self::Choose { .. }
            | Self::Lasting { .. }
            | Self::Delayed { .. }
            | Self::Instead
            | Self::Keyword(_)
            | Self::Parameter
            | Self::Do(_)
            | Self::Tally { .. } => Vec::new(),
        }
    }
}
