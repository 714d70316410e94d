//! Scenarios, decks, bots, played games, simulations, odds and staged trials.
//!
//! Internal to cardc: it may change in any release. Depend on `cardc-api`.

pub mod bot;
pub mod deck;
pub mod engine;
mod log;
pub mod matchup;
pub mod names;
pub mod odds;
pub mod play;
pub mod protocol;
pub mod scenario;
pub mod sim;
#[cfg(test)]
mod test_pool;
pub mod trial;

pub use cardc_interp::Seat;

/// All that a game brings to be played here. Each part has one implementation for each game, in a module of its name.
pub trait Playtest: engine::Engine + deck::Decks + bot::Tactics + sim::Simulated + protocol::Told {}

impl<G: deck::Decks + bot::Tactics + sim::Simulated + protocol::Told> Playtest for G {}
