//! Compile the printed text of trading cards, and play it.
//!
//! This is the one public library of cardc: a program that is written against it keeps working in later releases. It does
//! no IO. You hand over each file as an [`Input`], and get plain data back. No type is generic over the game.
//!
//! ```
//! # #[cfg(feature = "compiler")] {
//! use cardc_api::{CompileOptions, Game, GameOptions, Input, Pool, compile};
//!
//! let cards = "
//! card Rim Picket
//!   side: Neutral
//!   type: Space - Starfighter
//!   cost: 3
//!   stats: 50/2/2
//!   | When this unit attacks, draw a card.
//! ";
//! let compiled = compile(&[Input::new("rim.cards", cards)], &CompileOptions::default())?;
//! assert!(compiled.diagnostics.is_empty());
//!
//! // A pool is stored as JSON, and loading it needs no parser.
//! let pool = Pool::load(&Input::new("rim.pool.json", compiled.pool.to_json()))?;
//! let deck = pool.deck(&Input::new("deck.txt", "40 Rim Picket"))?;
//!
//! let mut options = GameOptions::default();
//! options.humans = vec![pool.seats()[0]];
//! options.max_turns = 2;
//! let mut game = Game::start(&pool, [&deck, &deck], &options)?;
//! while let Some(decision) = game.decision() {
//!     assert_eq!(decision.seat.key, "dark");
//!     game.choose(decision.default.unwrap_or(0))?;
//! }
//! assert_eq!(game.ending().map(|ending| ending.turns), Some(2));
//! # }
//! # Ok::<(), cardc_api::InputError>(())
//! ```
//!
//! Faults come in two kinds. A [`Diagnostic`] is a fault within a file, and the work goes on around it. An [`InputError`]
//! is a file or an argument that can't be used at all. Codes and keys are stable, and English may be reworded.
//!
//! # Without the parser
//!
//! The feature `compiler` is on by default, and brings `compile`. With `default-features = false`, the library only loads
//! and plays pools. `examples/embed.rs` is such a program.

#![warn(missing_docs)]

#[cfg(feature = "compiler")]
mod compile;
mod deck;
mod game;
mod input;
mod pool;

pub use cardc_core::{
    AbilityExplanation as Ability, Board as View, CardExplanation as Card, DeckFault, Diagnostic, Edit, Ending,
    InputError, KeywordExplanation as Keyword, Piece, Place, PlayerArea, Repair, Roll, Seat, Severity, Zone, ZoneKind,
};
#[cfg(feature = "compiler")]
pub use compile::{CompileOptions, Compiled, Edition, compile};
pub use deck::Deck;
pub use game::{Bot, Decision, Game, GameOptions};
pub use input::Input;
pub use pool::{GameKind, Pool};
