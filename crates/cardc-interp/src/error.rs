//! What a game refuses.

use crate::CardId;

/// An answer that the game does not take. The game is unchanged.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ChoiceError {
    #[error("the game is not waiting for a decision")]
    NoDecision,
    #[error("there is no option {index}: the options are numbered from 0 to {last}")]
    NoSuchOption { index: usize, last: usize },
    #[error("that move is not among the options")]
    NotOffered,
}

/// Why a game cannot begin or be restored.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct SetupError {
    /// The card at fault.
    pub card: Option<CardId>,
    pub message: String,
}
