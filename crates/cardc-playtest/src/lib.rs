//! Scenarios, decks, bots, played games and staged trials.

pub mod bot;
pub mod deck;
pub mod names;
pub mod odds;
pub mod play;
pub mod scenario;
#[cfg(test)]
mod test_pool;
pub mod trial;
