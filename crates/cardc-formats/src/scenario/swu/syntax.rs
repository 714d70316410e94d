use crate::scenario::{AbilityName, CardName};

/// `given` lines come before all others.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Statement {
    Given(Fact),
    Move(Player, Move),
    Cannot(Player, Move),
    Until(Until),
    Expect(Expect),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expect {
    Fact(Fact),
    /// How many cards a zone holds, whatever they are.
    Count(Player, Zone, u32),
    Power(CardName, i32),
    Hp(CardName, i32),
    /// All that the card has, each with its total number.
    Keywords(CardName, Vec<(String, Option<i32>)>),
    Controller(CardName, Player),
    Zone(CardName, Zone),
    Winner(Winner),
}

/// What can be both given and expected.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fact {
    Phase(Phase),
    Initiative(Player),
    Active(Player),
    Fixture(Fixture, CardName),
    /// The whole content of one of [`Zone::LISTED`], a deck top first.
    Zone(Player, Zone, Vec<Item>),
    ReadyResources(Player, u32),
    Damage(CardName, u32),
    Exhausted(CardName, bool),
    Upgrades(CardName, Vec<CardName>),
    Captives(CardName, Vec<CardName>),
    Owner(CardName, Player),
}

/// An entry of a zone's list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    Card(CardName),
    Blanks(u32),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Move {
    Play(Play),
    Attack {
        target: CardName,
        attacker: CardName,
    },
    Use {
        card: CardName,
        ability: Option<AbilityName>,
    },
    Deploy {
        leader: CardName,
        on: Option<CardName>,
    },
    TakeInitiative,
    Pass,
    Accept,
    Decline,
    Choose(Vec<Choice>),
    /// The whole of one division.
    Assign(Vec<(u32, CardName)>),
    /// A card's title.
    Name(String),
    /// That player's triggers resolve first.
    First(Player),
    Resolve {
        card: CardName,
        ability: Option<AbilityName>,
    },
    Mulligan,
    Resource(Vec<CardName>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Play {
    pub card: CardName,
    /// The keyword by which it is played.
    pub using: Option<String>,
    pub as_pilot: bool,
    pub on: Option<CardName>,
    pub exploiting: Vec<CardName>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Choice {
    /// `option N` of a list, counted from 1.
    Option(u32),
    Number(u32),
    /// A card, player, arena or aspect. Only the decision can tell which, so it is not among the line's card names.
    Named(CardName),
}

/// A card that is named by its place: `one base`, `two leader`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fixture {
    Base(Player),
    Leader(Player),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Until {
    ActionEnds,
    RegroupPhase,
    NextRound,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Setup,
    Action,
    Regroup,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zone {
    Ground,
    Space,
    Hand,
    Deck,
    Discard,
    Resources,
    BaseZone,
    Attached,
    Captured,
    SetAside,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    One,
    Two,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Winner {
    Player(Player),
    Draw,
    /// The game goes on.
    None,
}
