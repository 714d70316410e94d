//! The vocabulary of the Star Wars TCG.

mod action;
mod event;
mod face;
mod frame;
mod place;
mod property;
mod rule;
mod time;
mod timing;
mod works;

use derive_visitor::{Drive, DriveMut};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use crate::Share;
pub use action::{Action, Counter, Damage, Pick, PreventionBar, Resource, Response};
pub use event::{Cause, Dice, Event};
pub use face::{Affiliation, CardType, Edition, Face, Printed, Setting, Side, Subordinate};
pub use frame::{Frame, Works};
pub use place::{Arena, ArenaRef, DeckPosition, Destination, Place, StackPosition};
pub use property::{
    Alteration, Attribute, Copied, Difference, Extreme, Fact, Feature, Kind, Measure, Quantity, Role, Stat, Trait,
};
pub use rule::{DamagePattern, Deed, Rule};
pub use time::{Moment, Period};
pub use timing::{Limit, Mode, Timing, Window, default_windows, natural_limit, natural_windows, natural_windows_at};
pub use works::natural_works;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, Drive, DriveMut,
)]
pub struct Swtcg;

impl crate::Game for Swtcg {
    const NAME: &'static str = "swtcg";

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
    type Seat = Side;
    type Measure = Measure;
    type Quantity = Quantity;
    type Fact = Fact;
    type Choice = Pick;

    fn cost_of(rule: &Rule) -> Option<&Effect> {
        if let Rule::Tax { cost, .. } | Rule::MayPlay { cost: Some(cost), .. } = rule { Some(cost) } else { None }
    }
}

pub type Ability = crate::Ability<Swtcg>;
pub type AbilityKind = crate::AbilityKind<Swtcg>;
pub type Amount = crate::Amount<Swtcg>;
pub type Argument = crate::Argument<Swtcg>;
pub type Card = crate::Card<Swtcg>;
pub type Change = crate::Change<Swtcg>;
pub type Choice = crate::Choice<Swtcg>;
pub type Condition = crate::Condition<Swtcg>;
pub type Continuous = crate::Continuous<Swtcg>;
pub type Count = crate::Count<Swtcg>;
pub type Definition = crate::Definition<Swtcg>;
pub type Duration = crate::Duration<Swtcg>;
pub type Effect = crate::Effect<Swtcg>;
pub type Extent = crate::Extent<Swtcg>;
pub type Keyword = crate::Keyword<Swtcg>;
pub type KeywordDefinition = crate::KeywordDefinition<Swtcg>;
pub type Loss = crate::Loss<Swtcg>;
pub type Modifier = crate::Modifier<Swtcg>;
pub type Played = crate::Played<Swtcg>;
pub type Player = crate::Player<Swtcg>;
pub type Pool = crate::Pool<Swtcg>;
pub type Reference = crate::Reference<Swtcg>;
pub type Selector = crate::Selector<Swtcg>;
pub type Triggered = crate::Triggered<Swtcg>;
