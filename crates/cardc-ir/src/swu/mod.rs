//! The vocabulary of Star Wars: Unlimited.
//!
//! Where the shared IR says "this turn" of past events it means this phase, and "once per turn" is once each round.
//! An object is any card or token, bases and leaders included. Rule numbers are those of the comprehensive rules 4.0.
//!
//! A player may pick fewer objects than a choice asks for if they are in a hidden zone and must pass a test that the
//! other players could not check, as in a search or in "play a unit from your hand".

mod action;
mod event;
mod face;
mod frame;
mod property;
mod rule;

use derive_visitor::{Drive, DriveMut};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use crate::Share;
pub use action::{Action, Attack, Damage, DeckPosition, Destination, Pick, Play, Reusable};
pub use event::{DamageKind, Event, Moment, Period};
pub use face::{Arena, Aspect, Bonus, CardType, Face, Setting, Token};
pub use frame::{Frame, Timing, Works};
pub use property::{
    Alteration, ArenaRef, Attribute, Fact, Fate, Kind, Measure, Quantity, Role, Seat, Stat, Trait, Zone,
};
pub use rule::{CostChange, Deed, Harm, PlayPattern, Rule, Which};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, Drive, DriveMut,
)]
pub struct Swu;

impl crate::Game for Swu {
    const NAME: &'static str = "swu";

    type Face = Face;
    type Setting = Setting;
    type Works = Works;
    type Frame = Frame;
    type Timing = Timing;
    type Action = Action;
    type Event = Event;
    type Moment = Moment;
    type Rule = Rule;
    type Change = Alteration;
    type Trait = Trait;
    type Role = Role;
    type Seat = Seat;
    type Measure = Measure;
    type Quantity = Quantity;
    type Fact = Fact;
    type Choice = Pick;

    fn cost_of(rule: &Rule) -> Option<&Effect> {
        if let Rule::Tax { cost, .. } | Rule::MayPlay { cost: Some(cost), .. } = rule { Some(cost) } else { None }
    }
}

pub type Ability = crate::Ability<Swu>;
pub type AbilityKind = crate::AbilityKind<Swu>;
pub type Amount = crate::Amount<Swu>;
pub type Argument = crate::Argument<Swu>;
pub type Card = crate::Card<Swu>;
pub type Change = crate::Change<Swu>;
pub type Choice = crate::Choice<Swu>;
pub type Condition = crate::Condition<Swu>;
pub type Continuous = crate::Continuous<Swu>;
pub type Count = crate::Count<Swu>;
pub type Definition = crate::Definition<Swu>;
pub type Duration = crate::Duration<Swu>;
pub type Effect = crate::Effect<Swu>;
pub type Extent = crate::Extent<Swu>;
pub type Keyword = crate::Keyword<Swu>;
pub type KeywordDefinition = crate::KeywordDefinition<Swu>;
pub type Loss = crate::Loss<Swu>;
pub type Modifier = crate::Modifier<Swu>;
pub type Played = crate::Played<Swu>;
pub type Player = crate::Player<Swu>;
pub type Pool = crate::Pool<Swu>;
pub type Reference = crate::Reference<Swu>;
pub type Selector = crate::Selector<Swu>;
pub type Triggered = crate::Triggered<Swu>;
