use crate::scenario::{AbilityName, CardName};

/// `given` lines come before all lines but `dice`, and no `expect` comes without an `until` since the last move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Statement {
    Given(Given),
    /// The faces of dice to come, each from 1 to 6.
    Dice(Vec<u8>),
    Move(Player, Move),
    Cannot(Player, Move),
    Until(Until),
    Expect(Expect),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Given {
    Step(Step),
    Fact(Fact),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expect {
    Step(Step),
    Fact(Fact),
    /// A current total.
    Stat(CardName, Stat, i32),
    Zone(CardName, Zone),
    Winner(Option<Player>),
    /// An endless loop among these cards has stopped the game.
    Stopped(Vec<CardName>),
}

/// What can be both given and expected.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fact {
    Force(Player, u32),
    BuildPoints(Player, u32),
    /// A zone's whole content, a deck top first. An arena's list holds its owner's Location too.
    /// [`Zone::OutOfGame`] is never given.
    Zone(Player, Zone, Vec<CardName>),
    Damage(CardName, u32),
    BuildCounters(CardName, u32),
    /// `CARD KIND counters`, with the kind in lower case.
    Counters(CardName, String, u32),
    Tapped(CardName, bool),
    Controller(CardName, Player),
    Pilots(CardName, Vec<CardName>),
    Equipment(CardName, Vec<CardName>),
    /// The other versions in its stack.
    Beneath(CardName, Vec<CardName>),
    /// The cards face down under it.
    Under(CardName, Vec<CardName>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Move {
    Attack {
        defender: CardName,
        attacker: CardName,
    },
    Play {
        card: CardName,
        enhanced: bool,
        /// Only in a way that an ability allows, such as Meditate. Without it, that is the last resort.
        other_cost: bool,
    },
    Use {
        card: CardName,
        ability: Option<AbilityName>,
    },
    /// Never [`Placement::FaceDown`].
    Deploy {
        card: CardName,
        place: Option<Placement>,
        /// The unit that it goes beneath, if the line names it.
        host: Option<CardName>,
        other_cost: bool,
    },
    Complete {
        card: CardName,
        enhanced: bool,
        arena: Option<Arena>,
        other_cost: bool,
    },
    /// Puts build counters on a card from the hand, or on a partly built one.
    Build {
        counters: u32,
        card: CardName,
    },
    Move {
        card: CardName,
        to: Destination,
    },
    Retreat(CardName),
    Equip {
        card: CardName,
        unit: CardName,
    },
    Detach(CardName),
    /// Brings the card to the top of its stack.
    Rearrange(CardName),
    Accept,
    /// Says no to, or passes, the player's next decision that can be declined.
    Decline,
    Choose(Vec<Choice>),
    Assign {
        amount: u32,
        card: CardName,
    },
    /// The faces of the dice to roll again.
    Reroll(Vec<u8>),
    Bid(u32),
    /// Picks this held trigger next.
    Resolve {
        card: CardName,
        ability: Option<AbilityName>,
    },
    /// Picks the draw next.
    ResolveDraw,
    Mulligan(Vec<CardName>),
    /// Puts a card into play during setup. Never [`Placement::BuildZone`].
    Put {
        card: CardName,
        place: Option<Placement>,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Choice {
    /// `option N` of a "choose one", counted from 1.
    Option(u32),
    Number(u32),
    /// `ability N`, counted from 1, or `ability N of CARD`.
    Ability(u32, Option<CardName>),
    /// A card, arena, subtype, card type or player. Only the decision can tell which, as "Space" shows, so
    /// it is not among the line's card names. See [`Arena::from_name`] and [`Player::from_name`].
    Named(CardName),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    OnTop,
    Beneath,
    Arena(Arena),
    BuildZone,
    FaceDown,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Destination {
    Unit(CardName),
    Arena(Arena),
    BuildZone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Until {
    AttackEnds,
    StepEnds,
    TurnEnds,
    NextChoice,
    Step(Step),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// The game starts at the mulligan, from the given hands and unshuffled decks.
    Setup,
    Ready,
    Build(Player),
    Retreat(Player),
    /// The start of the battle phase.
    Battle,
    ArenaBattle(Arena),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Zone {
    Arena(Arena),
    BuildZone,
    Hand,
    Deck,
    Discard,
    OutOfGame,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arena {
    Space,
    Ground,
    Character,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    Dark,
    Light,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stat {
    Speed,
    Power,
    Health,
}
