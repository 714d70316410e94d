use std::fmt;
use std::sync::Arc;

use cardc_core::Project;

use crate::{Card, Deck, Input, InputError, Seat};

/// Compiled cards of one game. A clone is cheap, and shares them.
#[derive(Clone)]
pub struct Pool(pub(crate) Arc<Project>);

/// The games that cardc knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GameKind {
    /// The Star Wars Trading Card Game.
    Swtcg,
    /// Star Wars: Unlimited.
    Swu,
}

impl Pool {
    /// Reads what `cardc build` or [`to_json`](Self::to_json) has written, in this release or an earlier one.
    ///
    /// ```
    /// use cardc_api::{Input, Pool};
    ///
    /// let error = Pool::load(&Input::new("rim.pool.json", r#"{"format": 99}"#)).unwrap_err();
    /// assert!(error.to_string().starts_with("rim.pool.json: this pool has format 99, which is newer"));
    /// ```
    ///
    /// # Errors
    ///
    /// If the file is no pool, is damaged, or has a newer format.
    pub fn load(input: &Input) -> Result<Self, InputError> {
        Ok(Self(Project::load(&input.0)?.into()))
    }

    /// The text of a pool file.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self.0.pool()).expect("a pool has only text for keys") + "\n"
    }

    /// The game of its cards.
    pub fn game(&self) -> GameKind {
        match self.0.game() {
            cardc_core::GameKind::Swtcg => GameKind::Swtcg,
            cardc_core::GameKind::Swu => GameKind::Swu,
        }
    }

    /// The seats of its game, in their order.
    pub fn seats(&self) -> Vec<Seat> {
        self.0.all_seats()
    }

    /// What is printed on each card and what was understood, by set and name.
    pub fn cards(&self) -> Vec<Card> {
        self.0.explain(&[""; 0]).map(|all| all.cards).unwrap_or_default()
    }

    /// Reads a deck, and holds it against the game's deck rules. It may be a text list, a table, a LackeyCCG `.dek` file or
    /// a deck builder's JSON.
    ///
    /// # Errors
    ///
    /// If the file is no deck at all. Faults in its lines are the deck's [diagnostics](Deck::diagnostics).
    pub fn deck(&self, input: &Input) -> Result<Deck, InputError> {
        self.0.deck(&input.0, None).map(Deck)
    }
}

impl fmt::Debug for Pool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pool").field("game", &self.game()).field("cards", &self.0.card_count()).finish()
    }
}
