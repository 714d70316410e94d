use derive_visitor::{Drive, DriveMut};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Ability, Amount, Change, Condition, Effect, Game, Modifier, Played, Player, Selector, walk};

/// A use of a keyword. The pool holds its [`KeywordDefinition`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
#[serde(bound = "", deny_unknown_fields)]
pub struct Keyword<G: Game> {
    pub name: String,
    pub argument: Argument<G>,
}

/// What a card prints after a keyword. It is read with the slots of the ability in which it stands, not those of
/// the definition.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
#[serde(bound = "", deny_unknown_fields)]
pub enum Argument<G: Game> {
    None,
    /// Stands for [`Amount::Parameter`]. After a cost, it is worked out once, as the ability resolves.
    Number(Amount<G>),
    /// Stands for [`Effect::Parameter`]. It is an effect or a cost, as the definition's [`Parameter`] says.
    Effect(Box<Effect<G>>),
    /// Stands for [`Change::Parameter`]. Of several lists, a lasting effect lets its player pick one.
    Grants(Vec<Vec<Change<G>>>),
    /// Stands for [`Selector::Parameter`].
    Cards(Selector<G>),
    /// Stands for [`Condition::Parameter`], with the number that the card prints before it.
    Condition {
        number: Option<Amount<G>>,
        condition: Box<Condition<G>>,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
#[serde(bound = "", deny_unknown_fields)]
pub struct KeywordDefinition<G: Game> {
    pub name: String,
    pub parameter: Parameter,
    pub copies: Copies,
    /// The source of `definition`, so that a later release can compile it again.
    pub text: String,
    pub definition: Definition<G>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
#[serde(bound = "")]
pub enum Definition<G: Game> {
    /// The keyword stands alone, as [`AbilityKind::Keyword`](crate::AbilityKind::Keyword).
    Abilities(Vec<Ability<G>>),
    /// The keyword stands after a cost, as [`Effect::Keyword`]. The card's ability is offered only while this
    /// `only_if` holds too. `cost` is the one that the compiler assumes when a card prints none, and is not paid again.
    Action(Played<G>),
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, Drive, DriveMut,
)]
pub enum Parameter {
    None,
    Number,
    Effect,
    Cost,
    /// A cost that the card prints before the keyword, with an arrow.
    Activation,
    Ability,
    Cards,
    Condition,
    NumberAndCondition,
}

impl Parameter {
    /// What a definition's heading has before and after the keyword's name.
    pub const HEADINGS: [(Self, &str, &str); 9] = [
        (Self::Activation, "[cost] -> ", ""),
        (Self::NumberAndCondition, "", " X: [condition]"),
        (Self::Number, "", " X"),
        (Self::Effect, "", ": [effect]"),
        (Self::Cost, "", ": [cost]"),
        (Self::Ability, "", ": [ability]"),
        (Self::Cards, "", ": [cards]"),
        (Self::Condition, "", ": [condition]"),
        (Self::None, "", ""),
    ];

    pub fn heading(self, name: &str) -> String {
        let form = Self::HEADINGS.into_iter().find(|(parameter, ..)| *parameter == self);
        form.map_or(name.into(), |(_, before, after)| format!("{before}{name}{after}"))
    }

    pub fn has_number(self) -> bool {
        matches!(self, Self::Number | Self::NumberAndCondition)
    }
}

impl<G: Game> Argument<G> {
    pub fn number(&self) -> Option<&Amount<G>> {
        match self {
            Self::Number(number) => Some(number),
            Self::Condition { number, .. } => number.as_ref(),
            Self::None | Self::Effect(_) | Self::Grants(_) | Self::Cards(_) => None,
        }
    }

    /// A definition's abilities with this in the place of their parameter, unless it is one that is passed as they run.
    pub fn fill(&self, definition: &[Ability<G>]) -> Option<Vec<Ability<G>>> {
        let mut abilities = definition.to_vec();
        match self {
            Self::None | Self::Number(_) | Self::Effect(_) => return None,
            Self::Cards(cards) => walk::each_mut_inner_first(&mut abilities, |selector: &mut Selector<G>| {
                if *selector == Selector::Parameter {
                    selector.clone_from(cards);
                }
            }),
            Self::Condition { condition, .. } => {
                walk::each_mut_inner_first(&mut abilities, |found: &mut Condition<G>| {
                    if *found == Condition::Parameter {
                        found.clone_from(condition);
                    }
                })
            }
            Self::Grants(lists) => {
                walk::each_mut_inner_first(&mut abilities, |effect: &mut Effect<G>| {
                    if lists.len() > 1
                        && matches!(effect, Effect::Lasting { .. })
                        && walk::any(effect, |it: &Change<G>| *it == Change::Parameter)
                    {
                        let options = lists.iter().map(|list| granting(effect.clone(), list)).collect();
                        *effect = Effect::OneOf { player: Player::You, options };
                    }
                });
                abilities = granting(abilities, &lists.concat());
            }
        }
        Some(abilities)
    }
}

fn granting<G: Game, T: DriveMut>(mut root: T, list: &[Change<G>]) -> T {
    walk::each_mut_inner_first(&mut root, |modifier: &mut Modifier<G>| {
        if let Modifier::Objects { changes, .. } = modifier {
            let filled = |change| if change == Change::Parameter { list.to_vec() } else { vec![change] };
            *changes = std::mem::take(changes).into_iter().flat_map(filled).collect();
        }
    });
    root
}

/// How several copies of a keyword on one object combine.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, Drive, DriveMut,
)]
pub enum Copies {
    /// They act as one copy, whose number is their sum.
    Cumulative,
    /// Each is an ability of its own.
    Layered,
    /// Further copies do nothing.
    Isolated,
}
