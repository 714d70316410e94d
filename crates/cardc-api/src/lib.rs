//! Compile trading-card text and play it.
//!
//! This is the one public library of cardc. It does no IO: a front end hands over each file as an [`Input`], and gets
//! plain data back. No type here is generic over the game: a [`Project`] is of the one [game](GameKind) that its files tell.
//!
//! ```
//! use cardc_api::{Input, Project};
//!
//! let text = "
//! card Rim Picket
//!   side: Dark
//!   type: Space - Starfighter
//!   cost: 3
//!   stats: 50/2/2
//!   | Critical Hit 1
//! ";
//! let project = Project::compile(&[Input::new("rim.cards", text)], None)?;
//! assert!(!project.has_errors());
//! assert_eq!(project.explain(&["Rim Picket"])?.cards[0].english, ["Critical Hit 1"]);
//! # Ok::<(), cardc_api::InputError>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | tell the game | [`Project::game`], [`Project::example`] |
//! | compile files | [`Project::compile`], then [`Project::diagnostics`], [`Project::summary`], [`Project::pool`] |
//! | compile one text box | [`TextBox::check`] |
//! | lint, and mend what is safe to mend | [`Project::lint`], [`Fixes::find`], [`Config`], [`Baseline`], [`Code`] |
//! | lay out or convert a file | [`Layout::of`], [`Conversion::new`] |
//! | check, complete and save cards as they are typed | [`editor::Editor`] |
//! | find cards by mechanic | [`Project::search`] |
//! | see what was understood | [`Project::explain`] |
//! | run scenarios | [`Project::test`] |
//! | see each ability at work | [`Project::try_cards`] |
//! | read and check a deck | [`Project::deck`], [`Project::play_formats`], [`PlayFormat::find`] |
//! | play | [`Game::new`] |
//! | let another program play | [`Session::start`] |
//! | play many games | [`sim::Simulation::new`], then [`sim::Report::page`] |
//! | work out the odds of an attack | [`Attack::odds`], [`Project::duel`] |
//! | compare two versions | [`Diff::new`] |
//!
//! Faults come in two kinds. A [`Diagnostic`] is a fault within a file, and the work goes on around it. An
//! [`InputError`] is a file or an argument that can't be used at all.

mod baseline;
mod config;
mod convert;
mod deck;
mod diagnostic;
mod diff;
pub mod editor;
mod explain;
mod fix;
mod format;
mod game;
mod games;
mod gathered;
mod input;
mod keyword;
mod lint;
mod odds;
mod pool;
mod project;
mod scenario;
mod search;
mod seat;
mod select;
mod session;
pub mod sim;
mod starter;
mod summary;
mod text_box;
mod trial;

pub use baseline::Baseline;
pub use cardc_formats::Game as GameKind;
pub use cardc_ir::swtcg::Edition;
pub use cardc_playtest::bot::Kind as Bot;
pub use cardc_playtest::odds::{Attack, Bearing, Odds, TooLarge};
pub use cardc_source::Severity;
pub use config::{Config, Scope};
pub use convert::{Conversion, SetFormat};
pub use deck::{Deck, DeckFault, Identity, PlayFormat};
pub use diagnostic::{Diagnostic, Place};
pub use diff::{CardChange, CardVersion, Diff, FieldChange};
pub use explain::{AbilityExplanation, CardExplanation, Explanation, KeywordExplanation, Repair};
pub use fix::{FixedFile, Fixes};
pub use format::Layout;
pub use game::{Board, Ending, Game, GameOptions, Piece, PlayerArea, Prompt, Roll, Zone, ZoneKind};
pub use input::{Input, InputError};
pub use lint::{Code, Edit};
pub use odds::{Duel, DuelAbility, Duelist};
pub use project::{Project, Refusal, RefusedCard};
pub use scenario::{ScenarioFailure, ScenarioResult, TestRun};
pub use search::{AbilityMatch, CardMatch, MechanicMatch, Query, SearchTerm};
pub use seat::Seat;
pub use session::{Message, Session};
pub use starter::Starter;
pub use summary::{BlockingPhrase, SetSummary, Summary, Tally};
pub use text_box::{CheckedText, TextBox};
pub use trial::{AbilityTrial, CardTrial, Trials};
