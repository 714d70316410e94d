//! Runs the shared effect IR against any game's engine.
//!
//! A pool is lowered once into [`Code`], whose nodes have ids, so that all that is suspended is plain data. The engine
//! answers questions about its state as a [`Host`], and drives a [`Run`], which returns a [`Request`] whenever a player
//! must choose or the game must act. Nothing here changes a game.
//!
//! It also holds what every engine needs around that: ids of cards, the [`Log`], the [`Answers`] of a waiting task and
//! the count of [`Laps`].
//!
//! Internal to cardc: it may change in any release. Depend on `cardc-api`.

mod answers;
mod card;
mod choice;
mod code;
mod error;
mod evaluate;
mod generator;
mod held;
mod host;
mod laps;
mod lasting;
mod log;
mod lower;
mod memo;
mod number;
mod reach;
mod run;
mod scope;
#[cfg(test)]
mod tests;
mod trial;

pub use answers::{Answers, Division, Going, Stop, first_accepted, offered_numbers};
pub use card::{CardId, Source, source_of};
pub use code::{
    AbilityCode, AbilityId, ChangeCode, Choose, Code, ContinuousCode, ContinuousId, Form, KeywordId, KeywordUse,
    ModifierCode, Op, OpId, PlayedCode, TriggerCode, TriggerId,
};
pub use error::{ChoiceError, SetupError};
pub use evaluate::{Evaluate, Referred, is_known};
pub use generator::Generator;
pub use held::{Held, expand_keywords};
pub use host::{Dialect, Host, Mode};
pub use laps::{Laps, MOST_LAPS};
pub use lasting::{Delayed, Lasting};
pub use log::{Log, counted, listed, loss};
pub use memo::Memo;
pub use number::{count_of, signed, unsigned};
pub use reach::{each_action, leading_options, named_number};
pub use run::{Acted, Reply, Request, Run};
pub use scope::{Context, Key, Marks, Object, Origin, Scope, Seat, Value};
pub use trial::{can_pay, can_play};
