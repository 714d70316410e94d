//! The typed effect IR, each game's vocabulary and the pool format.
//!
//! The IR holds meaning only: no source text, no spans, no game state. The doc comment of a node is its
//! specification, for the compiler that writes it and the engine that runs it.
//!
//! Internal to cardc: it may change in any release. Depend on `cardc-api`.

mod ability;
mod amount;
mod condition;
mod continuous;
mod effect;
mod game;
mod keyword;
pub mod limits;
mod pool;
mod selector;
pub mod swtcg;
pub mod swu;
pub mod walk;

pub use ability::{Ability, AbilityKind, Played, Triggered};
pub use amount::{Amount, Comparison, Extent, Rounding, Share};
pub use condition::Condition;
pub use continuous::{Change, Continuous, Duration, Loss, Modifier};
pub use effect::{Choice, Count, Effect};
pub use game::{Game, Node};
pub use keyword::{Argument, Copies, Definition, Keyword, KeywordDefinition, Parameter};
pub use pool::{Card, FORMAT, Pool, Repair};
pub use selector::{Player, Reference, Selector, Slot};
