//! All that the commands, the language server and the studio do, for any game. It does no IO: a front end hands over each
//! file as an [`Input`], and gets plain data back. A [`Project`] is of the one [game](GameKind) that its files tell.
//!
//! Faults come in two kinds. A [`Diagnostic`] is a fault within a file, and the work goes on around it. An
//! [`InputError`] is a file or an argument that can't be used at all.
//!
//! `cardc-api` hands on some types of this crate as they are. Their public fields and methods must stay.

// Each game brings all its parts, whether or not `authoring` is there to use them.
#![cfg_attr(not(feature = "compiler"), allow(dead_code))]

#[cfg(feature = "compiler")]
mod authoring;
mod deck;
mod diagnostic;
mod diff;
mod explain;
mod game;
mod games;
mod input;
mod keyword;
mod odds;
mod pool;
mod project;
mod scenario;
mod schema;
mod search;
mod seat;
mod select;
mod session;
pub mod sim;
mod summary;
mod trial;

#[cfg(feature = "compiler")]
pub use authoring::*;
pub use cardc_formats::Game as GameKind;
pub use cardc_ir::swtcg::Edition;
pub use cardc_playtest::bot::Kind as Bot;
pub use cardc_playtest::odds::{Attack, Bearing, Odds, TooLarge};
pub use cardc_source::Severity;
pub use deck::{Deck, DeckFault, Identity, PlayFormat};
pub use diagnostic::{Diagnostic, Edit, Place, shortened};
pub use diff::{CardChange, CardVersion, Diff, FieldChange};
pub use explain::{AbilityExplanation, CardExplanation, Explanation, KeywordExplanation, Repair};
pub use game::{Board, Ending, Game, GameOptions, Piece, PlayerArea, Prompt, Roll, Zone, ZoneKind};
pub use input::{Input, InputError};
pub use odds::{Duel, DuelAbility, Duelist};
pub use project::{Project, Refusal, RefusedCard};
pub use scenario::{ScenarioFailure, ScenarioResult, TestRun};
pub use schema::pool_schema;
pub use search::{AbilityMatch, CardMatch, MechanicMatch, Query, SearchTerm};
pub use seat::Seat;
pub use session::{Message, Session};
pub use summary::{BlockingPhrase, SetSummary, Summary, Tally};
pub use trial::{AbilityTrial, CardTrial, Trials};

/// Enough for a thread that compiles or plays, both of which recurse. Windows gives a main thread only 1 MB.
pub const STACK_BYTES: usize = 64 << 20;
