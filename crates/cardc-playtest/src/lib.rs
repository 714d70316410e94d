//! Scenarios, decks, bots, played games, simulations, odds and staged trials.

pub mod bot;
pub mod deck;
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
